"""Flat stand-ins for the simulator's models, whose shapes are not in a save."""

import re

from pot.package.limits import MAX_SIDES
from pot_designer.importing.tabletop.looks import (
    Entry,
    labelled,
    rgb,
    size,
    title,
)
from pot_designer.importing.tabletop.loose import Loose, clamp
from pot_designer.importing.tts.pose import UNIT, scale, snap_points

_CHIPS = {"10": "#3d7fd9", "50": "#3fa65b", "1000": "#e6b422"}
_MARKUP = re.compile(r"\[(/?(b|i|u|s|sub|sup)|[0-9a-f]{6}|[0-9a-f]{8}|-)\]", re.IGNORECASE)
_LANGUAGE = re.compile(r"\{([a-z]{2}(?:-[a-z]{2})?)\}", re.IGNORECASE)
# A save gives only scales. These are estimates of what it scales, in its units, by how the type begins.
_SPANS = {
    **{"Checker_Board": 15.5, "Chess_Board": 15.5, "Custom_Board": 17, "Custom_Tile": 2, "Custom_Token": 3},
    **dict.fromkeys(("Go_Board", "reversi_board", "backgammon_board", "Pachisi_board"), 17),
    **{"Chinese_Checkers_Board": 17, "CardBot_Board": 17, "Chess": 1.5, "go_game_piece": 0.8},
    **{"Checker": 1.4, "Notecard": 4, "Tablet": 8, "Bowl": 4, "Custom_PDF": 3, "Digital_Clock": 3},
    **{"Calculator": 3, "MP3_Player": 3},
}
_ROUND = (
    *("Checker_red", "Checker_black", "Checker_white", "CheckerStack", "Bowl", "Player"),
    *("go_game_piece", "backgammon_piece", "reversi_chip", "Chinese_Checkers_Piece"),
)
UNNAMED = ("Checker", "Block", "go_game_piece", "backgammon_piece", "Chinese_Checkers_Piece")
_SHADES = {"black": "#26282c", "white": "#f3efe4", "brown": "#7a4a26"}
CHESS = dict(zip(("King", "Queen", "Rook", "Bishop", "Knight", "Pawn"), "♚♛♜♝♞♟", strict=True))
_MESH_COIN, _MESH_BOARD, _MESH_CHIP = 3, 4, 5


def sort_of(thing: Loose) -> str:
    return thing["Name"].text("Card" if "CardID" in thing else "Object")[:40]


def plain(text: Loose) -> str:
    """Without its markup and, if it has translations, in English or else the first."""
    before, *tagged = _LANGUAGE.split(text.text())
    translations = {} if before else dict(zip(tagged[::2], tagged[1::2], strict=True))
    return _MARKUP.sub("", translations.get("en") or next(iter(translations.values()), text.text())).strip()


def is_board(thing: Loose) -> bool:
    return (
        sort_of(thing).lower().endswith("board") or thing["CustomMesh"]["TypeIndex"].integer() == _MESH_BOARD
    )


def name_of(thing: Loose) -> str:
    return plain(thing["Nickname"]) or sort_of(thing).removeprefix("Custom_").replace("_", " ")


def tint(thing: Loose) -> str:
    if shade := _SHADES.get(sort_of(thing).rpartition("_")[2]):
        return shade  # It is in the model, and the tint is left white.
    return rgb(*(thing["ColorDiffuse"][channel].number(1) for channel in "rgba"))


def flat(thing: Loose, outline: str = "", aspect: float = 0) -> Entry:
    sort, name = sort_of(thing), name_of(thing)
    disc = sort.startswith(_ROUND) or thing["CustomMesh"]["TypeIndex"].integer() in (_MESH_COIN, _MESH_CHIP)
    outline = outline or ("round" if disc else "rect")
    span = UNIT * next((span for start, span in _SPANS.items() if sort.startswith(start)), 1)
    across, down = scale(thing)
    width, height = max(span * across * (aspect or 1), 10), max(span * down, 10)
    if not aspect:
        # With no picture its shape is unknown, but it reaches at least to its snap points.
        for x, y in snap_points(thing):
            width, height = max(width, 2 * abs(x) + UNIT), max(height, 2 * abs(y) + UNIT)
    extent = size(width, height)
    label = plain(thing["Nickname"]) if sort.startswith(UNNAMED) else name
    if sort in ("Notecard", "3DText"):
        label = plain(thing["Text"]["Text"]) or f"{name}\n{plain(thing['Description'])}"
    face = labelled(label, extent, tint(thing), outline)
    return {"name": title(name), "size": extent, "outline": outline, "face": face}


def chip(value: str) -> Entry:
    if value in ("1", "5", "25", "100", "500"):
        return {"set": "chips", "only": f"chip-{value}"}
    face = labelled(value, size(39, 39), _CHIPS.get(value, "#8a8f98"), "round")
    return {"name": title(f"{value} chip"), "size": size(39, 39), "outline": "round", "face": face}


def plain_die(thing: Loose) -> Entry:
    coin = sort_of(thing) == "Quarter"
    sides = dict(enumerate((4, 6, 8, 10, 12, 20))).get(
        thing["CustomImage"]["CustomDice"]["Type"].integer(1), 6
    )
    values = [each["Value"].text(str(n)) for n, each in enumerate(thing["RotationValues"].entries(), 1)]
    values = values[: MAX_SIDES - 1]
    if len(values) < 2:
        values = ["Heads", "Tails"] if coin else [str(number + 1) for number in range(sides)]
    outline, extent = "round" if coin else "rect", size(24, 24)
    faces = [
        {"name": title(value), "layers": labelled(value, extent, tint(thing), outline)} for value in values
    ]
    shape = {"size": extent, "outline": outline, "corner": 3}
    return {"name": title(name_of(thing)), **shape, "die": True, "faces": faces}


def chequered(extent: list[float], checkers: bool) -> list[Entry]:
    """The simulator sets checkers out on the squares that are light in chess."""
    width, height = extent[0] / 8, extent[1] / 8
    dark = [(column, row) for row in range(8) for column in range(8) if (row + column) % 2 != checkers]
    frames = [
        [round(column * width, 2), round(row * height, 2), *size(width, height)] for column, row in dark
    ]
    squares = [{"shape": "rect", "fill": "#a97d55", "frame": frame} for frame in frames]
    return [*labelled("", extent, "#efdcb8"), *squares]


def chessman(thing: Loose) -> Entry:
    role, side = sort_of(thing)[6:], "black" if thing["MaterialIndex"].integer() % 2 else "white"
    look: Entry = flat(thing, "round") | {"name": title(plain(thing["Nickname"]), f"{side} {role.lower()}")}
    paper, label = labelled(CHESS[role], look["size"], _SHADES[side], "round")
    return look | {"face": [paper, label | {"size": clamp(min(look["size"]) * 0.7, 2, 100)}]}


def reversible(thing: Loose) -> Entry:
    look = {key: value for key, value in flat(thing).items() if key != "face"}
    sides = [labelled("", look["size"], _SHADES[side], "round") for side in ("white", "black")]
    return look | {"faces": [{"layers": layers} for layers in sides]}
