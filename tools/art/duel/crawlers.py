"""The creatures with shells and arms, and the two heroes."""

from tools.art.cards.geometry import (
    both,
    flip,
    oval,
    place,
    polar,
    polyline,
    ring,
    smooth,
    spiral,
    star,
    symmetric,
)
from tools.art.cards.svg import disc, fill, group, line, mix, shape

from .sea import (
    AQUA,
    BLUE,
    BROWN,
    FOAM,
    GOLD,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    SAND,
    VIOLET,
    arm,
    eye,
    face,
    glow,
    limb,
    pearl,
    rod,
    solid,
    sparks,
    spots,
)

_CLAW = "M0 0C-55 -20 -55 -95 -12 -120Q-18 -80 0 -58Q20 -80 18 -112C58 -85 52 -20 0 0Z"


def _stalk(root: complex, at: complex, colour: str, brow: int = 0) -> str:
    return rod(polyline([root, at]), colour, 10) + eye(at, 19, brow)


def crab() -> str:
    legs = both("M70 60Q150 40 185 115M70 75Q130 75 145 150M55 90Q95 110 98 165")
    buckler = (
        disc(0, 78, GOLD, 6, INK)
        + solid(oval(0, 60), BLUE, 4)
        + fill(star(8, 54, 24), FOAM)
        + pearl(0, 20, GOLD)
    )
    return group(
        rod(legs + both("M90 30Q160 25 165 -35"), RED, 15)
        + _stalk(-35 - 20j, -42 - 75j, RED, 1)
        + _stalk(35 - 20j, 42 - 75j, RED, -1)
        + solid(place(_CLAW, 165 - 25j, 1.25, 8), RED)
        + solid(symmetric("M0 -40Q80 -42 125 15Q115 105 0 108"), RED)
        + spots(SAND, 8, -15j, -40 - 8j, 40 - 8j)
        + line("M-30 38Q0 62 30 38", INK, 6)
        + group(buckler, -140 + 35j),
        20 - 5j,
    )


def shrimp() -> str:
    coral = mix(PINK, ORANGE, 0.5)
    plates = "".join(
        solid(place(oval(0, 30 + i * 4, 32), -65 + 45j + polar(78, 100 + i * 30), 1, 100 + i * 30), coral)
        for i in range(6)
    )
    return (
        line("M50 -60Q30 -190 -90 -170M60 -55Q110 -170 220 -165", INK, 5)
        + rod("M-20 0L-25 60L-5 80M10 0L15 60L35 78M35 -5Q55 55 95 45", coral, 8)
        + solid("M-70 115L5 95Q22 130 0 165Z", RED)
        + plates
        + solid("M-55 -70Q30 -100 115 -50Q60 25 -40 12Q-68 -25 -55 -70Z", coral)
        + eye(38 - 48j, 19, 1)
        + solid(place(_CLAW, 80 + 48j, 1.15, 85), RED)
        + glow(240 + 35j, 85, GOLD)
        + shape(place(star(9, 50, 22), 238 + 35j), FOAM, 4, GOLD)
    )


def snail() -> str:
    tower = (
        "M-70 -30L-62 -120L-78 -130L-78 -175L-50 -175L-50 -155L-25 -155L-25 -175L5 -175L5 -155"
        "L30 -155L30 -175L58 -175L58 -130L42 -120L50 -30Z"
    )
    return group(
        _stalk(140 + 30j, 130 - 45j, GREEN)
        + _stalk(165 + 30j, 190 - 35j, GREEN)
        + solid("M-200 160Q-100 100 70 100Q100 95 108 50C118 -5 200 0 198 60Q198 165 110 168Z", "#a5d86a")
        + line("M145 65Q165 85 182 62", INK, 5)
        + solid(tower, "#b9c4d6")
        + shape(place("M-12 20L-12 -5Q0 -25 12 -5L12 20Z", -10 - 108j), GOLD, 4, INK)
        + solid(oval(-15 + 35j, 112, 104), ORANGE)
        + line(spiral(-12 + 38j, 98, 60, 2.2), mix(ORANGE, INK, 0.6), 7),
        20,
    )


def jelly() -> str:
    threads = "".join(f"M{x} 0C{x - 45} 70 {x * 1.3 + 40} 100 {x * 1.3 - 10} 175" for x in (-92, -55, 55, 92))
    frills = "".join(
        limb(f"M{x} 0C{x - 50} 70 {x + 45} 120 {x - 10} 190", PINK, 30, 24, 3) for x in (-28, 28)
    )
    bell = symmetric("M0 -165C85 -165 130 -90 128 -5Q105 28 82 2Q55 34 28 6Q14 22 0 22")
    art = line(threads, AQUA, 6) + frills + solid(bell, PINK) + glow(-75j, 105, "#fff0a0")
    return (
        glow(30 - 50j, 260, GOLD)
        + group(art + line("M-92 -75Q-80 -125 -35 -140", FOAM, 9) + face(-60j, 1.25), 30 - 10j, 1, 10)
        + sparks(GOLD, 230 - 90j, -160 + 70j, 215 + 70j)
    )


def urchin() -> str:
    quills = shape(star(22, 190, 85), mix(VIOLET, INK, 0.35), 4, INK) + solid(
        place(star(17, 155, 85), angle=8), VIOLET, 4
    )
    tips = fill(ring(oval(0, 6), 22, 186), AQUA)
    return group(quills + tips + solid(oval(0, 95), VIOLET) + face(-8j, 1.55, cross=True), 25 + 5j)


def turtle() -> str:
    skin = "#a9c76a"
    plates = "M-95 -55L-55 -15L30 -15L75 -60M-55 -15L-80 50M30 -15L60 50M-55 -15L-35 -95M30 -15L15 -98"
    moss = "M-110 -55C-70 -135 50 -140 95 -55Q65 -35 45 -62Q20 -35 -10 -66Q-40 -40 -62 -64Q-85 -40 -110 -55Z"
    return group(
        limb("M-110 55Q-170 80 -210 130", skin, 40, 52, 6)
        + solid("M100 0Q140 -10 155 -45C185 -90 262 -60 255 -10Q245 28 180 32Q150 62 100 60Z", skin)
        + eye(205 - 32j, 16)
        + line("M252 -2Q225 12 200 2M186 -56L222 -54", INK, 5)
        + solid("M-165 55C-150 -155 125 -155 140 55Z", BROWN)
        + line(plates, INK, 5)
        + solid(moss, GREEN, 5)
        + spots(PINK, 10, -30 - 98j, 25 - 92j, -70 - 76j)
        + rod("M-165 55Q-10 80 140 55", "#e3bb6a", 20)
        + limb("M85 75Q60 150 -35 165", skin, 46, 60, 6),
        -5 - 5j,
    )


def nautilus() -> str:
    beard = "".join(
        limb(
            f"M70 {50 + i * 12}C130 {30 + i * 25} 150 {70 + i * 28} {225 - i * 22} {15 + i * 40}",
            PINK,
            28,
            20,
            4,
        )
        for i in range(5)
    )
    bands = ring("M-15 0Q-22 40 8 72Q2 35 17 0Z", 11, 138)
    return (
        glow(-20, 250, AQUA)
        + group(
            beard
            + solid(oval(-35 - 15j, 142), SAND)
            + fill(place(bands, -35 - 15j), "#d1602e")
            + line(oval(-35 - 15j, 142) + spiral(-35 - 15j, 78, 40, 1.7), INK, 6)
            + solid(oval(80 + 58j, 58, 52), PINK)
            + solid("M15 30Q60 -60 165 5Q100 35 15 30Z", VIOLET)
            + eye(92 + 58j, 22),
            10 - 10j,
        )
        + sparks(FOAM, 215 - 120j, 250 - 55j, 165 - 165j)
    )


def _starfish(colour: str, cross: bool) -> str:
    points = [
        polar(radius, i * 72 + turn - 90)
        for i in range(5)
        for radius, turn in ((185, -7), (185, 7), (58, 36))
    ]
    start = (points[-1] + points[0]) / 2
    studs = ring(oval(-88j, 10) + oval(-118j, 8) + oval(-143j, 6), 5)
    return solid(smooth([start, *points, start]) + "Z", colour) + fill(studs, SAND) + face(-10j, 1.15, cross)


def starfish() -> str:
    return (
        glow(30, 270, ORANGE)
        + group(_starfish(RED, True), 30 + 8j, 1.1, 10)
        + sparks(GOLD, 215 - 130j, -170 + 90j, 225 + 85j)
    )


def starlet() -> str:
    return group(_starfish(GOLD, False), 25 + 25j, 0.85, -14) + sparks(
        FOAM, 180 - 90j, -140 + 100j, 200 + 50j
    )


def kraken() -> str:
    arms = (
        "M50 90C180 170 290 60 225 -50C195 -100 225 -150 262 -135",
        "M50 80C150 90 175 10 145 -40C125 -80 150 -110 170 -100",
        "M25 90C60 200 170 130 215 200",
    )
    mantle = symmetric("M0 -195C110 -190 135 -70 88 -5C125 60 85 125 0 128")
    return glow(0, 290, RED) + group(
        "".join(arm(d, RED, 56) + arm(flip(d), RED, 56) for d in arms)
        + solid(mantle, RED)
        + spots(PINK, 14, 30 - 140j, 62 - 100j, 22 - 98j, -45 - 125j)
        + eye(-48 + 30j, 29, 1, GOLD)
        + eye(48 + 30j, 29, -1, GOLD)
        + solid("M-17 78L17 78L0 110Z", GOLD, 4),
        12,
    )


def _crown(colour: str, gem: str) -> str:
    points = symmetric("M0 -85L28 -35L55 -70L62 -28L92 -52L75 12L0 18")
    return solid(points, colour) + pearl(-14j, 15, gem) + pearl(-85j, 10, gem)


def queen() -> str:
    arms = ("M40 90C150 150 210 70 175 15C160 -10 135 5 148 25", "M20 100C40 200 130 200 140 140")
    lashes = both("M68 -2L90 -14M62 -14L78 -32")
    return (
        "".join(arm(d, VIOLET, 52) + arm(flip(d), VIOLET, 52) for d in arms)
        + solid(symmetric("M0 -135C135 -135 140 -10 100 45C100 110 50 130 0 130"), VIOLET)
        + spots(PINK, 16, -70 + 55j)
        + spots(PINK, 16, 70 + 55j)
        + face(12j, 1.55)
        + line(lashes, INK, 6)
        + "".join(pearl(complex(x, 132 - x * x / 230), 13, PINK) for x in range(-78, 79, 26))
        + group(_crown(GOLD, RED), -122j)
    )


def king() -> str:
    hide = "#a9826b"
    return (
        solid(symmetric("M0 40Q150 40 172 140Q110 224 0 226"), mix(BLUE, GREY, 0.2))
        + solid(symmetric("M0 -135C105 -135 125 -50 132 40C138 130 60 150 0 150"), hide)
        + solid(both("M28 70Q25 150 52 205Q72 140 70 65Z"), FOAM, 5)
        + solid(both(oval(48 + 45j, 58, 44)), SAND)
        + solid("M-30 2Q0 -14 30 2Q20 32 0 36Q-20 32 -30 2Z", "#4a3340", 5)
        + line(both("M60 38L125 25M62 52L128 58M55 64L108 88"), INK, 3)
        + eye(-50 - 42j, 20, 1)
        + eye(50 - 42j, 20, -1)
        + group(_crown("#bdeeff", BLUE), -122j)
    )
