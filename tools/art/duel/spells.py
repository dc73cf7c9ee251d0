"""The pictures of the spells."""

from tools.art.cards.geometry import along, both, oval, place, polar, ribbon, ring, smooth, spiral, symmetric
from tools.art.cards.svg import disc, fill, group, line, mix, shape

from .fishes import fish
from .sea import (
    AQUA,
    BLUE,
    BRANCHES,
    BROWN,
    FOAM,
    GOLD,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    SAND,
    VIOLET,
    eye,
    fin,
    glow,
    limb,
    pearl,
    rod,
    solid,
    sparks,
    spots,
)


def _cloud(colour: str, size: float, *places: complex) -> str:
    puffs = "".join(oval(at, size * (1 - i % 3 * 0.16)) for i, at in enumerate(places))
    return line(puffs, INK, 11) + solid(puffs, colour, 0)


def harpoon() -> str:
    head = solid("M255 0L135 -58L158 -14L95 -34L110 0L95 34L158 14L135 58Z", "#dbe7f2") + line(
        "M120 0L235 0", GREY, 4
    )
    rope = rod("M-205 0C-260 110 -110 60 -130 130C-140 170 -60 190 -10 140", SAND, 7)
    rush = line("M-120 -45L50 -45M-40 -75L70 -75M-50 48L55 48", FOAM, 6)
    shaft = rod("M-215 0L110 0", BROWN, 20) + rod("M70 -14L70 14M88 -14L88 14M-200 -14L-200 14", GOLD, 9)
    return glow(170 - 85j, 170, FOAM) + group(rush + rope + shaft + head, 15 - 15j, 1, -27)


def riptide() -> str:
    streams = (
        ("M-300 175C-60 215 265 170 245 -10C230 -170 20 -200 -110 -135", BLUE, 72),
        ("M-290 125C-70 175 205 135 190 -5C178 -120 30 -150 -70 -105", AQUA, 52),
        ("M-240 80C-60 130 150 105 142 0C136 -70 60 -100 0 -88", FOAM, 26),
    )
    art = "".join(
        limb(d, colour, 4, width, width, 3) + line(along(d, "M-26 0L26 0", 130), FOAM, 5)
        for d, colour, width in streams
    )
    swept = group(fish(105, 62, ORANGE, RED) + eye(64 - 14j, 26), -5 + 5j, 0.85, 20, mirror=True)
    return art + swept + spots(FOAM, 11, -130 - 105j, -100 - 75j, -135 - 160j, -160 + 30j, -195 + 5j)


def armour() -> str:
    shield = symmetric("M0 -170Q60 -125 130 -130C140 20 100 120 0 178")
    coral = rod(both(place(BRANCHES, 95 + 110j, 1.5, 35)), PINK, 17)
    crest = rod(place(BRANCHES, 85j, 1.05) + "M0 85L0 -50", RED, 15)
    return glow(20, 280, FOAM) + group(
        coral + solid(shield, GOLD) + solid(place(shield, scale=0.83), SAND, 4) + crest + pearl(-88j, 20),
        20 - 5j,
    )


def squall() -> str:
    bolt = "M10 -90L-65 45L-5 35L-40 190L100 -5L35 5L90 -90Z"
    rain = "".join(f"M{x} {x % 70 - 20}L{x - 28} {x % 70 + 55}" for x in (-200, -150, -105, 150, 190, 240))
    cloud = _cloud("#6b74a8", 72, 20 - 135j, -120 - 95j, 205 - 92j, 115 - 118j, -55 - 108j, 50 - 85j)
    return glow(20 + 50j, 220, GOLD) + line(rain, AQUA, 6) + solid(bolt, GOLD) + cloud


def moon_pearl() -> str:
    lid = fin(105j, "M-185 20C-230 -235 230 -235 185 20", VIOLET)
    dish = solid("M-195 75Q0 20 195 75Q150 175 0 172Q-150 175 -195 75Z", VIOLET) + solid(
        oval(80j, 165, 38), PINK, 4
    )
    return group(
        lid + dish + glow(10j, 190, FOAM) + pearl(15j, 72) + sparks(FOAM, 75 - 55j, -95 - 10j, 115 + 20j), 25
    )


def hoard() -> str:
    coins = "".join(
        solid(oval(at, 25, 16), GOLD, 4)
        for at in (-85 - 5j, 80 - 8j, -40 - 25j, 35 - 28j, 0j, -180 + 150j, 185 + 150j, 205 + 128j)
    )
    return group(
        solid("M-140 10L-160 -110Q0 -200 160 -110L140 10Z", BROWN)
        + shape("M-118 10L-132 -95Q0 -165 132 -95L118 10Z", "#4a2418", 4, INK)
        + glow(-30j, 230, GOLD)
        + solid("M-135 25Q0 -105 135 25Z", GOLD)
        + coins
        + pearl(-5 - 55j, 22, RED)
        + solid("M-148 20L148 20L135 160L-135 160Z", BROWN)
        + line("M-142 70L142 70M-138 115L138 115", INK, 3)
        + rod(both("M100 25L94 155") + "M-145 24L145 24", GOLD, 15)
        + solid("M-28 25L28 25L28 75L0 95L-28 75Z", GOLD, 5)
        + line("M0 50L0 68", INK, 10),
        20,
        1,
        -4,
    ) + sparks(FOAM, 100 - 85j, -55 - 75j, 235 - 30j)


def hatching() -> str:
    def egg(at: complex) -> str:
        return pearl(at, 46, ORANGE) + eye(at - 13, 11) + eye(at + 15, 11)

    young = fish(105, 62, GOLD, ORANGE)
    eggs = "".join(map(egg, (-45 + 85j, 45 + 80j, 125 + 105j, -120 + 130j, -10 + 145j, 75 + 155j)))
    return (
        glow(60j, 250, GOLD)
        + eggs
        + "".join(group(young, at, 0.56, -22) for at in (-95 - 5j, 45 - 110j, 190 - 25j))
    )


def vent() -> str:
    jet = symmetric("M0 -200Q25 -130 60 -165Q60 -110 110 -120Q70 -40 42 55L0 55")
    cone = solid("M-170 200L-105 135L-85 90L-55 40Q0 62 55 40L80 105L115 130L175 200Z", "#514a6e")
    steam = _cloud("#e6e0f5", 46, 135 - 130j, 185 - 110j, 170 - 160j, -115 - 60j, -155 - 35j)
    cracks = line("M-30 55L-45 110L-20 140L-40 190M30 55L45 120L85 165M45 120L25 165", ORANGE, 8)
    return glow(20 - 30j, 290, RED) + group(
        steam
        + solid(jet, ORANGE)
        + fill(place(jet, 22j, 0.62), "#ffe98a")
        + cone
        + cracks
        + spots(GOLD, 10, 125 - 20j, -100 + 25j, 165 + 30j),
        20,
    )


def breaker() -> str:
    wave = (
        "M-310 230L-310 130C-170 110 -150 -165 50 -165C150 -165 200 -90 175 -35"
        "C130 -85 40 -60 45 30C50 120 180 150 310 120L310 230Z"
    )
    flow = line(
        "M-190 135C-110 60 -90 -90 30 -110M-110 160C-50 90 -60 -20 5 -65"
        "M-20 170Q-15 110 -5 60M60 150Q140 185 240 165",
        AQUA,
        8,
    )
    crest = _cloud(
        FOAM, 36, -30 - 150j, 15 - 162j, 55 - 165j, 95 - 155j, 135 - 135j, 165 - 108j, 182 - 72j, 178 - 35j
    )
    crest += line(along("M-20 -150C70 -180 190 -130 172 -40", spiral(0, 17, 200, 1), 44), BLUE, 4)
    return (
        solid(wave, BLUE)
        + flow
        + crest
        + spots(FOAM, 12, 235 - 60j, 215 + 10j, 250 - 10j, 170 + 30j, 228 - 125j)
    )


def whirlpool() -> str:
    curl = smooth([polar(15 + i * i * 2.6, i * 36) for i in range(11)])
    swirl = fill(ring(ribbon(curl, 2, 26, 44, 3, gap=30), 4), AQUA) + line(
        ring(place(curl, angle=45), 4), FOAM, 5
    )
    pool = disc(0, 235, mix(BLUE, INK, 0.2)) + swirl + glow(0, 150, INK)
    wreck = (
        solid("M-65 0L65 0L42 34L-45 34Z", BROWN, 5)
        + rod("M0 0L0 -100", BROWN, 5)
        + solid("M8 -98Q70 -55 58 -14L8 -14Z", SAND, 5)
        + solid("M-8 -85L-52 -14L-8 -14Z", RED, 5)
    )
    return f'<g transform="translate(15 10) scale(1.1 .72)">{pool}</g>' + group(wreck, 75 - 35j, 1.05, -28)
