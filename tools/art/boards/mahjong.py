"""Mahjong tiles: ivory faces on amber backs."""

from collections.abc import Iterable

from .hanzi import NUMERALS, character
from .svg import (
    Pictures,
    around,
    box,
    circle,
    ellipse,
    group,
    line,
    linear,
    outline,
    picture,
    place,
    ring,
    shape,
    text,
)
from .tile_paintings import BLUE, FLOWERS, GREEN, IVORY, RED, SEASONS, bird

AMBER_EDGE, INDEX = "#8f560f", "#4b463c"
COLOURS = {"r": RED, "g": GREEN, "b": BLUE}
Spot = tuple[float, float]


def _rows(columns: Iterable[float], rows: Iterable[float]) -> list[Spot]:
    across = list(columns)
    return [(x, y) for y in rows for x in across]


# The radius, the places and their colours. All leave the top left corner to the index.
DOTS: dict[int, tuple[float, list[Spot], str]] = {
    2: (54, _rows([0], [-56, 76]), "gb"),
    3: (42, [(-54, -66), (0, 14), (54, 94)], "brg"),
    4: (44, _rows([-52, 52], [-50, 78]), "bggb"),
    5: (38, [*_rows([-58, 58], [-62, 98]), (0, 18)], "bggbr"),
    6: (36, _rows([-44, 44], [-78, 32, 110]), "ggrrrr"),
    7: (30, [(-64, -74), (0, -50), (64, -26), *_rows([-40, 40], [52, 118])], "gggrrrr"),
    8: (31, _rows([-38, 38], [-88, -20, 48, 116]), "b" * 8),
    9: (33, _rows([-72, 0, 72], [-66, 20, 106]), "bbbrrrggg"),
}
# The length of a stick, the places and their colours.
BAMBOO: dict[int, tuple[float, list[Spot], str]] = {
    2: (118, _rows([0], [-62, 76]), "gg"),
    3: (118, [(0, -62), (-52, 76), (52, 76)], "ggg"),
    4: (112, _rows([-46, 46], [-46, 84]), "gggg"),
    5: (112, [*_rows([-64, 64], [-46, 84]), (0, 19)], "ggggr"),
    6: (112, _rows([-66, 0, 66], [-46, 84]), "g" * 6),
    7: (82, [(0, -84), *_rows([-66, 0, 66], [12, 106])], "rgbggbg"),
    9: (76, _rows([-66, 0, 66], [-64, 22, 108]), "grg" * 3),
}


def _tile(index: str, *face: str, ink: str = INDEX) -> str:
    return picture(
        26,
        35,
        box(0, 0, 260, 350, AMBER_EDGE, rx=30),
        box(0, -3.5, 257, 340, linear((0, "#fffdf5"), (1, "#cfc4a6")), rx=28.5),
        box(-1, -5, 243, 325, linear((0, "#fffffb"), (1, "#f3ecd8")), rx=23),
        *face,
        text(-86 if index == "W" else -93, -136, index, 54, ink),
    )


def _coin(colour: str) -> str:
    """Of radius 50."""
    petals = around(6, circle(0, -20, 8.5, colour))
    return circle(0, 0, 50, colour) + circle(0, 0, 37, IVORY) + petals + circle(0, 0, 8, colour)


def _great_coin() -> str:
    petal = shape("M0-40Q17-54 0-72Q-17-54 0-40Z", BLUE)
    rim = circle(0, 0, 102, GREEN) + around(24, circle(0, -90, 5.5, IVORY)) + circle(0, 0, 78, IVORY)
    return place(0, 12, rim, around(12, petal), place(0, 0, _coin(RED), scale=0.74), scale=1.04)


def _dots(number: int) -> str:
    if number == 1:
        return _great_coin()
    radius, spots, colours = DOTS[number]
    return "".join(
        place(x, y, _coin(COLOURS[colour]), scale=radius / 50)
        for (x, y), colour in zip(spots, colours, strict=True)
    )


def _stick(length: float, colour: str, girth: float = 15) -> str:
    """Two waisted lengths of cane between three joints."""
    end, waist = length / 2 - 6, girth * 0.45
    side = f"q{-waist:g} {end / 2:g} 0 {end:g}" * 2
    back = f"q{waist:g} {-end / 2:g} 0 {-end:g}" * 2
    cane = shape(f"M{girth:g} {-end:g}{side}H{-girth:g}{back}Z", colour)
    joints = [ellipse(0, y, girth + 4, 7, colour) for y in (-end, 0, end)]
    grooves = f"M0 {11 - end:g}V-12M0 12V{end - 11:g}"
    return (
        cane + "".join(joints) + line(grooves, IVORY, 5) + line(f"M{5 - girth:g} 0H{girth - 5:g}", IVORY, 2.5)
    )


def _eight_bamboo() -> str:
    """An M below, and the same turned over into a W above."""
    slopes = [place(side * 33, 62, _stick(100, GREEN, 12), turn=side * 38) for side in (-1, 1)]
    posts = [place(side * 88, 64, _stick(112, GREEN, 12)) for side in (-1, 1)]
    return place(0, 20, around(2, *slopes, *posts))


def _bamboo(number: int) -> str:
    if number == 1:
        return bird()
    if number == 8:
        return _eight_bamboo()
    length, spots, colours = BAMBOO[number]
    girth = 20 if number < 5 else 17
    sticks = [_stick(length, COLOURS[colour], girth) for colour in colours]
    return "".join(place(x, y, stick) for (x, y), stick in zip(spots, sticks, strict=True))


def _characters(number: int) -> str:
    # Tiles write five in its banker's form.
    numeral = NUMERALS.replace("五", "伍")[number - 1]
    return character(numeral, 10, -82, (146, 112), BLUE, 12) + character("萬", 2, 66, (176, 164), RED, 9)


def _white_dragon() -> str:
    corners = line("M-68-66L-40-94M68 66L40 94M68-66L40-94M-68 66L-40 94", BLUE, 6)
    return place(0, 18, outline(156, 222, BLUE, 12, rx=8), outline(122, 188, BLUE, 5), corners)


def _back() -> str:
    """Amber, because the usual green would be lost on the table's felt."""
    carving = "#7c4208"
    rosette = ring(66, carving, 4) + around(8, line("M0-14Q22-36 0-58Q-22-36 0-14", carving, 4))
    return picture(
        26,
        35,
        box(0, 0, 260, 350, AMBER_EDGE, rx=30),
        box(0, -1, 256, 344, linear((0, "#fad98c"), (0.5, "#d8922a"), (1, "#a8630f")), rx=28),
        box(-1, -3, 240, 326, linear((0, "#efb650"), (1, "#d38a22")), rx=22),
        group(outline(200, 286, carving, 4, rx=12), rosette, ring(7, carving, 4), stroke_opacity=0.4),
    )


def pictures() -> Pictures:
    for number in range(1, 10):
        for suit, draw in (("dots", _dots), ("bamboo", _bamboo), ("characters", _characters)):
            yield f"{suit}-{number}", _tile(str(number), draw(number))
    for wind, sign in zip(("east", "south", "west", "north"), "東南西北", strict=True):
        yield f"wind-{wind}", _tile(wind[0].upper(), character(sign, 2, 16, (200, 228), "#172a55", 11))
    yield "dragon-red", _tile("R", character("中", 2, 4, (200, 250), RED, 14), ink=RED)
    yield "dragon-green", _tile("G", character("發", 2, 16, (208, 232), GREEN, 9.5), ink=GREEN)
    # W is the west wind's, so the white dragon goes by bai.
    yield "dragon-white", _tile("B", _white_dragon(), ink=BLUE)
    for kind, paintings, ink in (("flower", FLOWERS, RED), ("season", SEASONS, BLUE)):
        for number, (sign, painting) in enumerate(paintings.items(), 1):
            title = character(sign, 68, -112, 82, ink, 8 if sign == "蘭" else 10)
            yield f"{kind}-{number}", _tile(str(number), painting(), title, ink=ink)
    yield "back", _back()
