"""Mahjong tiles: ivory faces on jade backs."""

from collections.abc import Iterable

from .hanzi import NUMERALS, character
from .svg import (
    Pictures,
    around,
    box,
    circle,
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

JADE, INDEX = "#1c8a63", "#4b463c"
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
    9: (33, _rows([-70, 0, 70], [-66, 20, 106]), "bbbrrrggg"),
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
        box(0, 0, 260, 350, "#14694b", rx=30),
        box(0, -3.5, 257, 340, linear((0, "#fffdf5"), (1, "#cfc4a6")), rx=28.5),
        box(-1, -5, 243, 325, linear((0, "#fffffb"), (1, "#f3ecd8")), rx=23),
        *face,
        text(-95, -137, index, 52, ink),
    )


def _coin(colour: str) -> str:
    """Of radius 50."""
    petals = around(6, circle(0, -20, 8.5, colour))
    return circle(0, 0, 50, colour) + circle(0, 0, 37, IVORY) + petals + circle(0, 0, 8, colour)


def _great_coin() -> str:
    petal = shape("M0-40Q17-54 0-72Q-17-54 0-40Z", BLUE)
    rim = circle(0, 0, 102, GREEN) + around(24, circle(0, -90, 5.5, IVORY)) + circle(0, 0, 78, IVORY)
    return place(0, 12, rim, around(12, petal), place(0, 0, _coin(RED), scale=0.74))


def _dots(number: int) -> str:
    if number == 1:
        return _great_coin()
    radius, spots, colours = DOTS[number]
    return "".join(
        place(x, y, _coin(COLOURS[colour]), scale=radius / 50)
        for (x, y), colour in zip(spots, colours, strict=True)
    )


def _stick(length: float, colour: str) -> str:
    end = length / 2 - 6
    joints = [box(0, y, 36, 12, colour, rx=6) for y in (-end, 0, end)]
    groove = f"M0 {11 - end:g}V-11M0 11V{end - 11:g}"
    return box(0, 0, 24, length - 6, colour) + "".join(joints) + line(groove, IVORY, 5)


def _bamboo(number: int) -> str:
    if number == 1:
        return place(0, 0, bird())
    if number == 8:
        # A W above an M.
        stick = _stick(112, GREEN)
        halo = box(0, 0, 32, 96, IVORY)
        slopes = [place(side * 30, 68, halo, _stick(100, GREEN), turn=side * -34) for side in (-1, 1)]
        return place(0, 20, around(2, place(-80, 66, stick), place(80, 66, stick), *slopes))
    length, spots, colours = BAMBOO[number]
    return "".join(
        place(x, y, _stick(length, COLOURS[colour])) for (x, y), colour in zip(spots, colours, strict=True)
    )


def _characters(number: int) -> str:
    # Tiles write five in its banker's form.
    numeral = NUMERALS.replace("五", "伍")[number - 1]
    return character(numeral, 10, -82, (146, 112), BLUE, 12) + character("萬", 2, 66, (176, 164), RED, 9)


def _white_dragon() -> str:
    corners = line("M-68-66L-40-94M68 66L40 94M68-66L40-94M-68 66L-40 94", BLUE, 6)
    return place(0, 18, outline(156, 222, BLUE, 12, rx=8), outline(122, 188, BLUE, 5), corners)


def _back() -> str:
    pale = "#8fdcb8"
    rosette = ring(64, pale, 3) + around(8, line("M0-14Q20-36 0-56Q-20-36 0-14", pale, 3)) + ring(7, pale, 3)
    return picture(
        26,
        35,
        box(0, 0, 260, 350, "#0d4a35", rx=30),
        box(0, -1, 256, 344, linear((0, "#63c79d"), (0.5, JADE), (1, "#0f5c41")), rx=28),
        box(-1, -3, 240, 326, linear((0, "#2da377"), (1, "#167554")), rx=22),
        outline(200, 286, pale, 3, rx=12, stroke_opacity=0.45),
        group(rosette, stroke_opacity=0.5),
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
