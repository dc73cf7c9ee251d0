"""The creatures that swim. They face right."""

from collections.abc import Sequence

from tools.art.cards.geometry import (
    along,
    both,
    flatten,
    oval,
    place,
    polyline,
    symmetric,
    warp,
    write,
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
    eye,
    face,
    fin,
    glow,
    limb,
    rod,
    solid,
    sparks,
    spines,
    spots,
    weed,
)

_BACK = "M100 0C85 -115 -30 -150 -100 -15"
_BODY = _BACK + "L-100 15C-30 150 85 115 100 0Z"
_BELLY = "M97 18Q0 70 -100 15C-30 150 80 115 97 18Z"


def _stripe(first: int, last: int) -> str:
    """Between two of the sixteen steps along the back."""
    top = flatten(_BACK)[first : last + 1]
    under = [p.conjugate() for p in reversed(top)]
    behind, ahead = ([("Q", [end.real - 18 + 0j, end])] for end in (under[0], top[0]))
    return polyline(top) + write(behind) + "L" + polyline(under)[1:] + write(ahead) + "Z"


def fish(
    length: float,
    height: float,
    colour: str,
    fins: str,
    stripes: Sequence[tuple[int, int]] = (),
    paint: str = FOAM,
    brow: int = 0,
) -> str:
    def sized(d: str) -> str:
        return warp(d, lambda p: complex(p.real * length, p.imag * height) / 100)

    size, head = length / 130, complex(length * 0.64, -height * 0.2)
    return (
        group(fin(25 + 0j, "M-85 -78Q-45 0 -85 78", fins), -length, size)
        + fin(length * 0.3 + 0j, sized("M35 -92C10 -165 -45 -150 -75 -75"), fins)
        + fin(0j, sized("M5 95Q-25 150 -60 95"), fins)
        + solid(sized(_BODY), colour)
        + fill(sized(_BELLY), FOAM, 0.4)
        + "".join(shape(sized(_stripe(*each)), paint, 4, INK) for each in stripes)
        + line(sized(_BODY), INK, 6)
        + group(fin(0j, "M-58 -2Q-62 38 -28 48", fins), complex(length * 0.22, height * 0.15), size)
        + eye(head, 20 * size, brow)
        + line(place("M0 0Q-14 12 -30 3", complex(length * 0.95, height * 0.2), size), INK, 5)
    )


def fry() -> str:
    return group(fish(105, 62, GOLD, ORANGE) + eye(62 - 14j, 25), 45, 1.2, -10)


def jester() -> str:
    points = (
        ("M0 0Q-20 -70 -75 -45", VIOLET, -78 - 42j),
        ("M20 4Q50 -65 95 -25", GREEN, 97 - 22j),
        ("M10 4Q5 -50 22 -85", RED, 22 - 87j),
    )
    cap = "".join(limb(d, colour, 46, 30, 4) + disc(end, 11, GOLD, 4, INK) for d, colour, end in points)
    body = fish(150, 92, ORANGE, mix(ORANGE, RED, 0.5), ((5, 7), (10, 12), (15, 16)))
    return group(body + group(cap + rod("M-24 6L44 10", GOLD, 10), 70 - 88j, 1, 18), 45 + 35j, 1, -6)


def skimmer() -> str:
    far = fin(50 - 20j, "M70 -175Q10 -170 -30 -120", AQUA)
    wing = fin(55 + 5j, "M-25 -185Q-120 -150 -135 -55", mix(AQUA, FOAM, 0.5))
    wake = line("M-250 130Q-200 100 -160 105M-200 165Q-120 115 -40 115M60 120L130 95", FOAM, 8)
    return wake + group(far + fish(150, 46, BLUE, AQUA) + wing, 65 + 25j, 1.1, -16)


def puffer() -> str:
    body = oval(0, 135, 128)
    return group(
        spines(body, SAND, 44, 38)
        + fin(-100 + 0j, "M-205 -65Q-228 -5 -195 40", ORANGE)
        + fin(100 + 0j, "M205 -65Q228 -5 195 40", ORANGE)
        + solid(body, GOLD)
        + fill("M-126 34Q0 0 126 34C95 156 -95 156 -126 34Z", FOAM, 0.7)
        + spots(BROWN, 10, -96j, -50 - 92j, 50 - 92j, -108 - 20j, 108 - 20j, -22 - 72j, 24 - 74j)
        + face(-15j, 1.9, cross=True),
        25 - 5j,
    )


def herald() -> str:
    spine = "M-5 -105C-75 -70 45 -10 -5 65C-35 110 -65 165 -10 172C35 175 38 120 0 128"
    horn = solid("M95 -88L165 -92Q200 -100 218 -140Q240 -80 218 -20Q200 -62 165 -68L95 -68Z", GOLD)
    return group(
        fin(-10 + 10j, "M-95 -45Q-130 5 -92 65", AQUA)
        + spines("M-48 -55C-80 -120 -30 -175 35 -148", GOLD, 34, 26)
        + limb(spine, PINK, 60, 112, 48, 26, 9)
        + line("M12 -25L44 -38M20 0L56 -4M20 25L55 30M10 48L38 62", mix(PINK, INK, 0.4), 4)
        + horn
        + solid("M-50 -110C-45 -170 45 -165 52 -108L108 -95L108 -62L30 -62C-20 -50 -52 -70 -50 -110Z", PINK)
        + eye(10 - 112j, 18),
        -15,
    ) + sparks(FOAM, 245 + 20j, 150 + 30j, 200 + 70j)


def angel() -> str:
    veils = solid("M60 -60Q10 -190 -130 -185Q-55 -130 -75 -30L-75 30Q-55 130 -130 178Q10 180 60 60Z", GOLD)
    halo = rod(place(oval(0, 48, 14), 105 - 125j, 1, 18), GOLD, 9)
    body = fish(118, 98, FOAM, GOLD, ((6, 7), (9, 10), (12, 13)), BLUE)
    return (
        glow(40, 260, FOAM) + group(veils + body + halo, 50) + sparks(FOAM, 235 - 30j, 205 + 80j, -170 + 90j)
    )


def mother() -> str:
    young = fish(105, 62, GOLD, ORANGE)
    shoal = (group(young, at, 0.36, -8) for at in (-150 + 135j, 10 + 150j, 170 + 130j, 225 - 140j))
    return group(
        fish(150, 92, VIOLET, PINK) + spots(PINK, 11, -20 - 55j, -60 - 30j, 20 - 45j, -95 - 8j, -25 - 22j),
        40 - 35j,
    ) + "".join(shoal)


def fencer() -> str:
    sail = fin(0j, "M65 -50C55 -190 -60 -150 -110 -40", VIOLET)
    blade = solid("M125 -14L285 -6L125 10Z", FOAM, 5) + rod("M135 -30Q152 -2 135 26", GOLD, 7)
    return group(
        sail + fish(135, 54, BLUE, VIOLET, ((9, 10), (12, 13)), AQUA, 1) + blade, -15 + 45j, 1.08, -24
    ) + sparks(FOAM, 245 - 95j)


def angler() -> str:
    jaws = shape("M148 -22Q90 5 35 22Q80 105 165 55Z", "#5a1030", 6, INK)
    teeth = spines("M150 -22L45 18", FOAM, 27, 22) + spines("M50 42Q100 95 165 52", FOAM, 32, 24)
    lure = (
        rod("M50 -95C70 -200 200 -215 215 -125", VIOLET, 7)
        + glow(215 - 100j, 130, GOLD)
        + disc(215 - 105j, 24, "#fff6c0", 4, INK)
    )
    body = fish(140, 115, mix(VIOLET, BLUE, 0.3), AQUA, brow=1)
    return group(
        body
        + jaws
        + teeth
        + eye(82 - 42j, 27, 1, GOLD)
        + lure
        + spots(AQUA, 7, -30 - 60j, -60 - 40j, -85 - 15j),
        -5 + 35j,
    )


def _head(colour: str) -> str:
    """Of an eel or a serpent."""
    return (
        shape("M0 -5L88 -5L72 40L0 35Z", "#5a1030", 4, INK)
        + spines("M98 -4L15 6", FOAM, 17, 19)
        + solid(
            "M-45 -25C-20 -65 60 -52 102 -18Q108 -4 90 -4L12 12L78 36Q82 52 55 54C0 58 -65 40 -45 -25Z",
            colour,
        )
        + eye(18 - 24j, 15, 1, GOLD)
    )


def eel() -> str:
    path = (
        "M-250 60C-190 200 -90 150 -80 50C-70 -70 30 -40 40 40C50 150 190 130 150 20C135 -25 95 -60 130 -100"
    )
    bolt = "M0 -50L-26 8L-4 4L-12 52L26 -12L4 -8L16 -50Z"
    bolts = "".join(
        glow(at, 75, GOLD) + solid(place(bolt, at, 1.1, turn), GOLD, 4)
        for at, turn in ((-50 - 115j, -15), (240 + 50j, 25), (-170 + 30j, -20), (-15 + 125j, 10))
    )
    return (
        bolts
        + limb(path, GREEN, 6, 52, 62, 66, 62)
        + fill(along(path, oval(0, 10, 6), 36), GOLD)
        + group(_head(GREEN), 150 - 110j, 1.05, -5)
    )


def serpent() -> str:
    teal, coil = "#22b5a5", "M-265 240C-270 10 -90 10 -100 240"
    neck = "M70 250C190 100 -90 20 -10 -80Q15 -108 65 -105"
    return (
        glow(80 - 60j, 260, VIOLET)
        + spines(coil, RED, 62, 44)
        + limb(coil, teal, 62, 72)
        + spines(neck, RED, 84, 46)
        + limb(neck, teal, 110, 92, 76)
        + line(
            along(neck, "M8 -22Q-8 -11 8 0Q-8 11 8 22", 30) + along(coil, "M6 -16Q-6 -8 6 0Q-6 8 6 16", 30),
            AQUA,
            4,
        )
        + limb("M100 -140Q70 -190 5 -195", SAND, 28, 20, 2)
        + group(_head(teal), 95 - 85j, 1.6, 8)
        + fin(55 - 75j, "M-5 -115Q-35 -65 10 -25", RED)
    )


def shark() -> str:
    body = (
        "M225 -10C150 -85 -40 -95 -165 -5L-245 -90Q-235 -25 -212 15L-238 80L-160 35C-40 105 150 100 225 -10Z"
    )
    return group(
        solid("M50 -60Q10 -145 -55 -165Q-35 -105 -55 -50Z", GREY)
        + solid(body, GREY)
        + fill("M218 -3Q60 40 -155 32C-40 100 145 96 218 -3Z", FOAM)
        + shape("M190 20Q135 32 80 18Q115 80 170 45Z", "#7a1230", 5, INK)
        + spines("M198 19Q135 32 78 19", FOAM, 18, 19)
        + solid("M40 40Q10 120 -60 140Q-35 90 -35 42", GREY)
        + line("M45 -28Q32 -5 42 18M22 -28Q9 -5 19 18M0 -26Q-12 -5 -3 16", INK, 4)
        + eye(128 - 20j, 16, 1),
        20 + 15j,
        1.05,
        6,
    )


def whale() -> str:
    body = (
        "M-150 40C-80 -90 200 -130 240 10C265 150 20 185 -130 110Q-200 75 -215 0Q-265 -10 -275 -65"
        "Q-225 -65 -200 -35Q-180 -70 -135 -65Q-140 -15 -180 2Q-172 35 -150 40Z"
    )
    fronds = "".join(
        limb(f"M0 0Q{x / 2} {y - 30} {x} {y}", GREEN, 6, 24, 2)
        for x, y in ((-75, 15), (75, 18), (-50, -25), (52, -25))
    )
    return group(
        solid(body, BLUE)
        + shape("M241 45Q120 95 -110 100C20 175 225 150 241 45Z", "#d5eef7", 5, INK)
        + line("M215 78Q130 120 20 118M180 108Q120 136 50 136", GREY, 4)
        + solid("M40 75Q10 150 -65 168Q-50 120 -35 80", BLUE)
        + eye(135 + 32j, 16)
        + rod("M95 -80Q115 -120 100 -160", BROWN, 12)
        + group(fronds, 100 - 160j)
        + weed(30 - 65j, 70, GREEN)
        + solid("M-10 -48Q70 -125 180 -55Q140 -35 110 -48Q60 -28 -10 -48Z", "#f2d48a"),
        15 + 5j,
    )


def manta() -> str:
    wings = symmetric(
        "M0 -85L28 -88Q30 -135 52 -128Q66 -110 62 -75C130 -90 200 -50 250 30C170 5 90 40 40 100L0 118"
    )
    blaze = both("M40 -25Q120 -55 190 -5Q110 -15 45 30Z")
    art = (
        limb("M0 100Q-10 190 -110 190", VIOLET, 22, 10, 2) + solid(wings, "#4a3f9e") + fill(blaze, AQUA, 0.75)
    )
    return group(art + spots(AQUA, 8, 20j, 48j, 74j) + face(-52j, 0.95), 25 - 15j, 1.02, 14)
