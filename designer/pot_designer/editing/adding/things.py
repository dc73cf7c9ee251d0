"""New pieces, grids and containers, made to look good as they come."""

from collections.abc import Callable
from itertools import count
from math import cos, pi, sin, sqrt
from string import ascii_lowercase
from typing import Any

from pot.model.game import Kind
from pot.package.looks import CARD
from pot.package.tree import KeyPath
from pot_designer.editing.adding.placing import Placer
from pot_designer.editing.forms.plain import plain_layers
from pot_designer.editing.values import as_list, piece_entries, unseated
from pot_designer.importing.cards.layout import INKS, Layout, back

BACK = back("")[:2]
_GRID = 240.0, 240.0

PIECES: dict[str, dict[str, Any]] = {
    "card": {
        "size": CARD,
        "corner": 3.5,
        "fields": {"text": "What it does.", "ink": INKS[0]},
        "face": Layout(text="{text}").face(),
        "back": BACK,
    },
    "token": {"size": 30, "outline": "round", "face": plain_layers("red", "{name}", 6)},
    "board": {"size": 300, "corner": 6, "board": True, "locked": True, "face": plain_layers("#dcc79a")},
    "die": {
        "size": 18,
        "corner": 3,
        "die": True,
        "faces": [{"name": n, "layers": plain_layers("#fffdf7", str(n), 11)} for n in range(1, 7)],
    },
    "counter": {
        "size": 36,
        "outline": "round",
        "marks": {"value": 0},
        "face": [
            {"shape": "round", "fill": "#fffdf7", "stroke": INKS[0], "line": 3.5},
            {"mark": "value", "size": 14, "bold": True},
        ],
    },
}
_COIN = {"size": 24, "outline": "round", "face": plain_layers("#f2c94c", "1", 11)}
_BAG = {
    "order": "random",
    "facing": "down",
    "look": "nobody",
    "size": 70,
    "outline": "round",
    "background": {"shape": "round", "fill": "brown", "stroke": "#00000050", "line": 3},
}


def piece(name: str, placer: Placer) -> None:
    entry = PIECES[name]
    size = entry["size"] if isinstance(entry["size"], tuple) else (entry["size"],) * 2
    key = placer.key(name)
    placer.add("pieces", key, {"name": key.replace("-", " ").capitalize()} | placer.place(size) | entry)


def deck(placer: Placer) -> None:
    placer.deck("deck")


def discard_pile(placer: Placer) -> None:
    placer.container("discard pile", {"facing": "up"})


def bag(placer: Placer) -> None:
    placer.container("bag", _BAG, (70, 70))


def supply(placer: Placer) -> None:
    """Of the selected piece, or else of a new coin."""
    if found := _selected(placer, lambda kind: not kind.board and ":" not in kind.key):
        key, size = str(found[0][-1]), found[2]
    else:
        key, size = placer.key("coin"), (24, 24)
        placer.add("pieces", key, _COIN, select=False)
    placer.container(f"{key} supply", {"supply": key}, size)


def square_grid(placer: Placer) -> None:
    def fitted(width: float, height: float) -> dict[str, Any]:
        columns, rows = (min(round(8 * side / min(width, height)), 26) for side in (width, height))
        across, down = round(width / columns, 2), round(height / rows, 2)
        step = across if across == down else [across, down]
        return {"columns": _columns(placer, columns), "rows": rows, "step": step}

    _grid(placer, "squares", fitted)


def card_row(placer: Placer) -> None:
    """Spaced for the game's cards."""
    faces = (placer.game.faces[kind.faces[0]] for kind in placer.game.kinds if kind.back is not None)
    width, height = max(((face.width, face.height) for face in faces), default=CARD)
    step = round(width) + 7
    entry = {"columns": _columns(placer, 5), "step": step}
    placer.add("grids", placer.key("market"), placer.place((5 * step, height)) | entry)


def hex_grid(placer: Placer) -> None:
    def fitted(width: float, height: float) -> dict[str, Any]:
        step = max(min(width, height) / 7.5, max(width, height) / 26)
        columns, rows = int(width / step - 0.499), int((height / step - 2 / sqrt(3)) / (sqrt(3) / 2)) + 1
        return {
            "hex": "rows",
            "columns": _columns(placer, max(columns, 1)),
            "rows": max(rows, 1),
            "step": round(step, 2),
        }

    _grid(placer, "hexes", fitted)


def listed_grid(placer: Placer) -> None:
    def fitted(width: float, height: float) -> dict[str, Any]:
        turns = (pi * n / 3 for n in range(6))
        return {
            "points": [[round(0.35 * width * sin(each)), round(-0.35 * height * cos(each))] for each in turns]
        }

    _grid(placer, "points", fitted)


def _grid(placer: Placer, name: str, fitted: Callable[[float, float], dict[str, Any]]) -> None:
    if not (found := _board(placer)):
        placer.add("grids", placer.key(name), placer.place(_GRID) | fitted(*_GRID))
        return
    key, repeated, size = found
    placer.add("grids", placer.key(name), {"on": key, "per-seat": repeated or None} | fitted(*size))


def _board(placer: Placer) -> tuple[str, bool, tuple[float, float]] | None:
    """The selected board, if a grid can be on it: its key, whether each seat has one, and its size."""
    if not (found := _selected(placer, lambda kind: kind.board)):
        return None
    path, kind, size = found
    copies = [
        (start, origin.seat)
        for start, origin in zip(placer.game.starts, placer.origins, strict=True)
        if origin.path[: len(path)] == path and origin.seat <= 1
    ]
    if len(copies) != 1 or copies[0][0].place not in placer.game.areas:
        return None
    return unseated(kind.key), bool(copies[0][1]), size


def _selected(
    placer: Placer, suits: Callable[[Kind], bool]
) -> tuple[KeyPath, Kind, tuple[float, float]] | None:
    for path in placer.edit.before.selection:
        for kind in placer.game.kinds if path[:1] == ("pieces",) else ():
            if unseated(kind.key) == path[-1] and suits(kind):
                face = placer.game.faces[kind.faces[0]]
                return path, kind, (face.width, face.height)
    return None


def _columns(placer: Placer, number: int) -> int | str | list[str]:
    """Other names than the usual ones, if those would leave it unclear where a piece `at: e4` starts."""
    spots = [entry.get("at") for _, entry in piece_entries(placer.edit.get)]
    words = [each for spot in spots for each in as_list(spot)]
    if not any(isinstance(each, str) and each[:1].isalpha() and "/" not in each for each in words):
        return number
    taken = {name.rstrip("0123456789") for grid in placer.game.grids for name in grid.points}
    letters = ascii_lowercase[:number]
    if taken.isdisjoint(letters):
        return number
    if taken.isdisjoint(letters.upper()):
        return f"A..{letters[-1].upper()}"
    choices = ([letter * (times + 1) for letter in letters] for times in count(1))
    return next(names for names in choices if taken.isdisjoint(names))
