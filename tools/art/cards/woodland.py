"""The animals on the German aces and the little landscapes under the number cards."""

from .geometry import along, blend, both, oval, place, ribbon, scatter, symmetric
from .ornament import LEAF, jewel
from .svg import (
    BLUE,
    BROWN,
    CREAM,
    GOLD,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    RED,
    cord,
    dark,
    disc,
    fill,
    group,
    line,
    pale,
    shape,
)

_GRASS = "#8fbb58"


def _bead(at: complex, radius: float = 5) -> str:
    return disc(at, radius, INK) + disc(at - radius * (0.3 + 0.3j), radius * 0.33, PAPER)


def swan() -> str:
    def wing(at: complex, angle: float, colour: str) -> str:
        feathers = "".join(
            shape(
                ribbon(f"M-24 52Q{-10 + 12 * i} {-40 + 16 * i} {70 + 12 * i} {-70 + 20 * i}", 20, 36, 32, 2),
                colour,
                2,
            )
            for i in range(5, -1, -1)
        )
        return group(
            feathers + shape("M-36 64C-56 10 0 -14 36 6Q24 14 44 26Q26 30 40 48Q10 76 -36 64Z", colour, 2),
            at,
            1,
            angle,
        )

    body = (
        "M-102 -84C-96 -124 -34 -128 -28 -76C-24 -36 -74 0 -66 30C-40 10 60 50 140 20C126 80 80 100 20 100"
        "L-60 100C-124 84 -112 24 -84 -14C-60 -46 -48 -64 -56 -82C-62 -92 -72 -74 -92 -68Z"
    )
    return (
        wing(-2 - 6j, -18, "#dde6f0")
        + shape(body, PAPER)
        + wing(8 + 12j, 0, PAPER)
        + shape("M-102 -86L-128 -52Q-106 -58 -90 -68Z", ORANGE, 2)
        + fill("M-104 -86L-84 -91L-89 -68Z", INK)
        + _bead(-82 - 90j, 4)
        + shape(place("M-16 0L-22 -24L-8 -12L0 -30L8 -12L22 -24L16 0Z", -72 - 112j, 1, -12), GOLD, 2)
        + shape(
            "M-146 96Q-110 80 -74 96Q-37 80 0 96Q37 80 74 96Q110 80 146 96C90 160 -90 160 -146 96Z",
            pale(BLUE, 0.35),
        )
        + line("M-90 114Q-64 104 -38 114M-10 124Q16 114 42 124M56 110Q76 102 96 110", PAPER, 3)
    )


def _turf() -> str:
    mound = shape("M-146 100Q0 70 146 100C90 160 -90 160 -146 100Z", _GRASS)
    return mound + line(along("M-120 112Q0 132 120 112", "M-5 -7L0 2L1 -9M0 2L7 -6", 34), GREEN, 2)


def boar() -> str:
    hide = "#6d5344"
    body = (
        "M-142 18L-104 -14C-84 -56 -40 -78 6 -66C60 -62 122 -52 124 4C124 30 116 40 122 62L118 100L100 100"
        "L100 68Q84 60 76 44Q30 60 -14 50L-26 100L-46 100L-44 48Q-84 58 -132 44Z"
    )
    bristles = along("M-90 -30C-50 -90 20 -62 90 -46", "M-9 6L9 -20L9 6Z", 12)
    return (
        _turf()
        + shape(
            "M-50 30L-80 62L-72 90L-56 86L-58 66L-20 44ZM60 30L58 66L50 96L68 96L84 62L96 30Z", dark(hide)
        )
        + cord("M120 -14C146 -34 150 -2 136 -6C128 -14 146 -32 152 -30", hide, 3)
        + shape(bristles, dark(hide), 1.5)
        + shape(body, hide)
        + line(scatter(oval(36 - 8j, 84, 52), "M-7 -2Q2 -2 8 4", 22, 6), pale(hide), 1.8)
        + line("M-44 -22Q-30 14 -56 40M76 44Q62 14 80 -6M-126 36Q-104 38 -92 24", INK, 2)
        + shape(place(LEAF, -66 - 28j, 1.5, 24), pale(hide, 0.15), 2)
        + shape(place(oval(0, 8, 16), -138 + 31j, 1, -18), "#dc9c92", 2)
        + shape("M-110 38Q-130 22 -118 -4Q-114 18 -100 30Z", PAPER, 1.8)
        + disc(-88 - 6j, 7, CREAM)
        + _bead(-89 - 6j)
        + fill("M-44 90L-24 90L-26 102L-49 102ZM100 90L119 90L118 102L96 102Z", INK)
    )


def owl() -> str:
    coat = "#a06a38"
    breast = oval(34j, 48, 62)
    wing = "M48 -34C92 -10 84 70 50 104C34 60 34 10 48 -34Z"
    eyes = "".join(
        disc(x - 62j, 32, CREAM, 2) + disc(x - 62j, 19, GOLD, 2) + _bead(x * 0.94 - 62j, 11)
        for x in (-30, 30)
    )
    leaves = "".join(
        place(LEAF, at, 1.4, a)
        for at, a in ((-100 + 96j, -30), (-106 + 98j, -110), (104 + 92j, 20), (112 + 92j, 100))
    )
    return (
        shape(symmetric("M0 80L24 80L30 136L10 130L0 142"), dark(coat))
        + shape(leaves, _GRASS, 2)
        + cord("M-116 94Q0 112 120 90", BROWN, 13)
        + shape(
            symmetric("M0 -108Q30 -110 44 -104L70 -128Q76 -100 66 -84Q76 -50 60 -26C84 40 50 98 0 98"), coat
        )
        + shape(breast, CREAM, 2)
        + line(scatter(breast, "M-7 -3Q0 9 7 -3", 24, 7), coat, 2.4)
        + shape(both(wing), dark(coat, 0.2))
        + line(both(blend("M50 0Q44 40 52 84", "M60 -10Q80 30 58 80", 3)), pale(coat), 1.8)
        + eyes
        + shape(both("M0 -66Q16 -104 68 -118Q50 -92 26 -92Q8 -86 0 -66Z"), dark(coat, 0.2), 2)
        + shape("M0 -58L9 -44L0 -22L-9 -44Z", ORANGE, 2)
        + cord(both("M14 94L12 108M24 93L24 108M33 91L36 105"), GOLD, 4)
    )


def squirrel(acorn: str) -> str:
    fur = "#c9642a"
    tail = "M30 84C124 100 150 30 112 -22C96 -46 110 -62 138 -50C140 -130 30 -140 24 -66C20 -20 70 20 30 84Z"
    body = (
        "M-108 -48C-98 -80 -70 -96 -44 -86C-24 -78 -22 -56 -22 -40C30 -22 62 30 52 72Q46 98 10 98L-66 98"
        "Q-70 82 -40 80C-70 50 -76 10 -66 -24Q-100 -28 -108 -48Z"
    )
    return (
        _turf()
        + shape(tail, pale(fur, 0.12))
        + line(
            blend(
                "M56 70C84 20 30 -30 40 -70C50 -116 110 -112 126 -66",
                "M74 78C146 50 96 -10 92 -40C92 -66 108 -72 122 -62",
                5,
            ),
            dark(fur, 0.25),
            1.6,
        )
        + shape(place(LEAF, -64 - 82j, 1.3, -6), dark(fur, 0.2), 2)
        + shape(body, fur)
        + fill("M-64 -22C-72 10 -66 48 -38 78C-48 40 -30 10 -48 -24Z", CREAM)
        + shape(place(LEAF, -46 - 74j, 1.6, 16), fur, 2)
        + line("M20 20C-26 10 -44 56 -14 80L-40 80M-100 -40Q-90 -36 -82 -42", INK, 2)
        + group(acorn, -102 + 4j, 0.56, -14)
        + shape("M-26 -12Q-44 10 -84 6Q-98 14 -86 22Q-36 36 -14 6", fur, 2)
        + disc(-76 - 62j, 9, CREAM)
        + _bead(-76 - 62j, 6.5)
        + disc(-107 - 49j, 4.5, INK)
    )


def _fir(at: complex, scale: float) -> str:
    tree = symmetric("M0 -84L15 -56L8 -56L23 -30L13 -30L30 -4L4 -4L4 6")
    return shape(place(tree, at, scale), GREEN, 2)


def _house(at: complex, half: float, height: float, roof: float, colour: str) -> str:
    walls = symmetric(f"M0 {-height}L{half} {-height}L{half} 6")
    top = symmetric(f"M0 {-height - roof}L{half + 6} {-height}")
    window = f"M-5 {22 - height}L-5 {11 - height}Q0 {4 - height} 5 {11 - height}L5 {22 - height}Z"
    return group(shape(walls, PAPER, 2) + shape(top, colour, 2) + fill(window, INK), at)


def landscape(rank: str, colour: str) -> str:
    """A strip of country about 300 wide, standing on the origin: a different place for each rank."""
    if rank == "7":
        scene = _fir(-110 - 16j, 0.9) + _fir(-62 - 24j, 1.1) + _fir(66 - 22j, 0.95)
        scene += cord("M112 -14L112 -32", PAPER, 7) + shape("M92 -32C94 -60 130 -60 132 -32Z", RED, 2)
        scene += disc(105 - 42j, 3, PAPER) + disc(118 - 40j, 3, PAPER)
    elif rank == "8":
        scene = _house(-104 - 16j, 24, 32, 28, RED) + _house(-58 - 22j, 15, 58, 48, colour)
        scene += _house(62 - 22j, 26, 32, 30, RED) + _fir(114 - 14j, 0.8)
    elif rank == "9":
        sails = "".join(
            place("M0 0L0 -46L13 -46L13 -12L0 -12Z", -82 - 72j, 1, a) for a in (40, 130, 220, 310)
        )
        scene = _house(-82 - 18j, 19, 48, 22, RED) + shape(sails, CREAM, 2) + jewel(-82 - 72j, 4, RED)
        scene += shape("M42 -18C42 -76 92 -76 92 -14ZM84 -12C84 -56 126 -56 126 -8Z", GOLD, 2)
    else:
        scene = _house(-84 - 18j, 34, 30, 18, RED) + _house(-118 - 12j, 13, 54, 34, colour)
        scene += _house(-50 - 22j, 13, 54, 34, colour) + _fir(62 - 22j, 1) + _fir(108 - 16j, 0.75)
    mound = shape("M-150 0Q-140 -16 -110 -18Q0 -38 110 -18Q140 -16 150 0Q0 16 -150 0Z", _GRASS, 2)
    return scene + mound + line(along("M-130 -4Q0 -14 130 -4", "M-4 -6L0 1L4 -6", 32), GREEN, 1.8)
