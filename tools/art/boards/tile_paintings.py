"""The little paintings on mahjong tiles: the bird, the flowers and the seasons."""

from .brush import paint
from .svg import around, circle, ellipse, line, place, polar, polygon, shape

RED, GREEN, BLUE, IVORY = "#c01d1d", "#12753a", "#173f8c", "#fcf8ec"
GOLD, PINK, BARK, LIME = "#e0a11b", "#e2557e", "#55331b", "#58a33c"


def _ink(script: str, colour: str, weight: float) -> str:
    return shape(paint(script, weight), colour, fill_rule="nonzero")


def _petal(length: float, width: float, colour: str) -> str:
    path = f"M0 0Q{width:g} {-length * 0.55:g} 0 {-length:g}Q{-width:g} {-length * 0.55:g} 0 0Z"
    return shape(path, colour, stroke=IVORY, stroke_width=1.6)


def bird() -> str:
    """A peacock on a bamboo perch, its train hanging behind."""
    eye = ellipse(0, -112, 12, 16, GOLD) + ellipse(0, -113, 7.5, 10, BLUE) + circle(0, -115, 3, IVORY)
    plume = shape(
        "M0 0C8-40 22-90 20-116C18-144-18-144-20-116C-22-90-8-40 0 0Z", GREEN, stroke=IVORY, stroke_width=3
    )
    train = [
        place(22, 8, plume, line("M0-20V-96", IVORY, 1.6), eye, turn=turn, scale=scale)
        for turn, scale in ((38, 0.8), (66, 0.66), (100, 0.62), (132, 0.8), (156, 1))
    ]
    body = (
        "M-46-98C-34-118-10-110-12-88C-14-66-14-56 4-42C26-26 40 0 42 30C10 52-44 44-58 4C-68-28-40-54-40-76"
    )
    body += "C-40-82-46-86-48-88Z"
    wing = "M-30-22C-4-38 28-8 40 36C2 38-42 16-30-22Z"
    return (
        "".join(train)
        + line("M-98 100L14 92", GREEN, 12)
        + line("M-74 89l1 18M-6 85l1 18", GREEN, 6)
        + _ink("l -72,102 -80,124 -96,144; l -70,102 -62,126 -58,150; l -68,102 -46,116 -28,136", LIME, 17)
        + line("M-28 36L-34 64L-46 93M-8 40L-14 66L-24 91M-54 94h18M-32 92h17", RED, 4.5)
        + shape(body, BLUE, stroke=IVORY, stroke_width=3)
        + shape(wing, RED, stroke=IVORY, stroke_width=3)
        + line("M-18-10Q-6 14 22 27M-4-14Q8 6 26 17", IVORY, 2.4)
        + shape("M-45-99L-70-88L-45-86Z", GOLD)
        + circle(-32, -95, 5.5, IVORY)
        + circle(-33, -95, 2.8, "#111111")
        + line("M-27-109l-8-22M-25-109l4-25M-23-108l15-19", GREEN, 2.5)
        + "".join(circle(x, y, 5, RED) for x, y in ((-36, -134), (-20, -138), (-6, -130)))
    )


def _plum() -> str:
    blossom = around(5, circle(0, -16, 13, PINK, stroke=IVORY, stroke_width=1.6))
    blossom += around(5, line("M0 0V-14", IVORY, 2)) + circle(0, 0, 6, GOLD)
    blossoms = ((-48, 24, 1.15), (48, 38, 1.25), (-4, -42, 1), (22, 108, 0.85))
    return (
        _ink("p -78,140 -44,92 -8,62 -2,0 -30,-84", BARK, 20)
        + _ink("p -20,72 40,50 92,-4; p -34,84 -58,30 -88,-26; p -50,102 10,112 80,100", BARK, 11)
        + "".join(place(x, y, blossom, turn=x, scale=scale) for x, y, scale in blossoms)
        + "".join(circle(x, y, 8, RED) for x, y in ((-84, -22), (88, -2), (76, 100), (-28, -80)))
    )


def _orchid() -> str:
    bloom = around(5, _petal(42, 19, "#7a3da8")) + circle(0, 0, 7, GOLD)
    return (
        _ink("l -6,142 -40,50 -100,22; l 0,142 34,50 100,14; l 2,142 50,92 102,106", GREEN, 16)
        + _ink("l -4,142 -48,102 -98,112; l 0,142 8,50 36,-24", LIME, 14)
        + line("M-2 138Q-8 30-36-30M-2 138Q10 80 44 50", GREEN, 4)
        + place(-38, -36, bloom, turn=-15, scale=1.15)
        + place(50, 44, bloom, turn=20, scale=0.85)
        + place(-42, 52, bloom, turn=5, scale=0.7)
    )


def _chrysanthemum() -> str:
    leaf = "".join(
        place(0, 0, _petal(size, 24, GREEN), turn=turn) for turn, size in ((-32, 48), (32, 48), (0, 72))
    )
    head = around(18, _petal(74, 19, "#d97a12")) + around(14, _petal(55, 17, GOLD), start=9)
    head += around(10, _petal(33, 14, "#d97a12")) + circle(0, 0, 9, RED)
    stem = line("M-12 40Q-6 100 6 144", GREEN, 7)
    return stem + place(-2, 120, leaf, turn=-82) + place(0, 116, leaf, turn=66) + place(-12, 12, head)


def _bamboo() -> str:
    spray = _ink("l 0,0 30,2 66,16; l 0,2 24,24 46,54; l -2,2 -2,30 4,62", GREEN, 18)
    return (
        _ink("h -34,142 -36,84; h -36,68 -34,6; h -33,-10 -26,-72", GREEN, 24)
        + _ink("h 10,142 14,100; h 16,88 23,44; h 25,32 36,-12", LIME, 15)
        + line("M-50 76h28M-48-2h28", BARK, 4)
        + place(-26, -22, spray, turn=-12)
        + place(28, 56, spray, turn=-8)
        + place(-44, 22, spray, turn=78, scale=0.85)
    )


def _spring() -> str:
    """A swallow under a willow."""
    swallow = _ink("l 0,0 -30,-34 -22,-78; l 0,0 42,18 62,58", BLUE, 28) + _ink(
        "l -34,24 0,0 36,-28", BLUE, 30
    )
    swallow += _ink("p 22,-18 44,-44 54,-72; p 22,-18 52,-28 82,-28", BLUE, 10)
    swallow += circle(-22, 16, 12, BLUE) + shape("M-30 16L-44 32L-24 27Z", RED) + circle(-25, 14, 2.6, IVORY)
    leaves = "".join(
        place(x + side * 1.5, y, _petal(34, 12, LIME if side > 0 else GREEN), turn=180 + side * 28)
        for x, rows in ((-76, range(-50, 110, 26)), (-36, range(-66, -10, 26)))
        for y in rows
        for side in (-1, 1)
    )
    return line("M-76-66V112M-36-78V-10", GREEN, 3) + leaves + place(18, 70, swallow, scale=1.02)


def _summer() -> str:
    """A lotus on a pond."""
    fan = ((-74, 74), (74, 74), (-48, 86), (48, 86), (-22, 96), (22, 96), (0, 100))
    lotus = "".join(place(0, 0, _petal(size, 40, PINK), turn=turn) for turn, size in fan)
    pad = ellipse(0, 0, 46, 18, GREEN) + line("M-32-3L32 3M-18 11L18-11M-14-11L14 11", LIME, 2.4)
    return (
        line("M-4 44Q-10 90-2 124", GREEN, 7)
        + place(-4, 46, lotus)
        + place(-56, 92, pad, turn=-6)
        + place(52, 100, pad, turn=6)
        + line("M-84 134q14-10 28 0t28 0t28 0t28 0t28 0t28 0", BLUE, 5)
    )


def _autumn() -> str:
    """Maple leaves."""
    lobes = ((-116, 46), (-76, 74), (-38, 92), (0, 104), (38, 92), (76, 74), (116, 46))
    edge = [(0.0, 6.0)]
    for turn, size in lobes:
        edge += [
            polar(size * share, turn + step) for share, step in ((0.45, -19), (0.68, -13), (1, 0), (0.68, 13))
        ]
    veins = "".join(polygon([(0, 0), polar(size * 0.75, turn)]) for turn, size in lobes)
    ribs = line(veins, "#ffd9a0", 2) + line("M0 0Q0 30 12 52", BARK, 5)
    large = place(-12, 44, shape(polygon(edge), "#cf3f17"), ribs, turn=-14, scale=1.08)
    return large + place(62, 106, shape(polygon(edge), GOLD), ribs, turn=130, scale=0.42)


def _winter() -> str:
    """Snowflakes."""
    arm = line("M0 0V-84M-17-72L0-58L17-72M-22-52L0-34L22-52", "#2a6cb8", 7)
    flake = around(6, arm) + around(6, _petal(28, 14, BLUE), start=30)
    return place(0, 34, flake) + place(-80, 126, flake, scale=0.22) + place(80, 126, flake, scale=0.22)


FLOWERS = {"梅": _plum, "蘭": _orchid, "菊": _chrysanthemum, "竹": _bamboo}
SEASONS = {"春": _spring, "夏": _summer, "秋": _autumn, "冬": _winter}
