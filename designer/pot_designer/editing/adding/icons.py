"""The palette's pictures, drawn as faces are."""

from collections.abc import Iterable
from itertools import product
from math import cos, pi, sin
from typing import Any

from PySide6.QtGui import QImage

from pot.art import Painter
from pot.package import Package
from pot_designer.editing.adding.things import PIECES
from pot_designer.editing.forms.shared import package_of

_LINE, _BLUE, _PAPER = "#7d8794", "#2f5d8a", "#fffdf7"


def _shape(shape: str, frame: Iterable[float], fill: str | None = None, **more: object) -> dict[str, Any]:
    layer = {"shape": shape, "frame": [round(each, 2) for each in frame], "stroke": _LINE, "line": 1.2}
    return layer | ({"fill": fill} if fill else {}) | more


def _cards(*fills: str) -> list[dict[str, Any]]:
    return [_shape("rect", (11 - 3 * n, 7 - 3 * n, 23, 32), fill, corner=2) for n, fill in enumerate(fills)]


def _scene(left: float, top: float, width: float, height: float) -> list[dict[str, Any]]:
    return [
        _shape("rect", (left, top, width, height), "#a9d3f0"),
        _shape("rect", (left, top + height * 0.6, width, height * 0.4), "#5fa565"),
        _shape("round", (left + width * 0.55, top + height * 0.15, 8, 8), "yellow", line=0),
    ]


_DRAWN = {
    "squares": [
        _shape("rect", (2 + 11.5 * x, 2 + 11.5 * y, 12.7, 12.7)) for x, y in product(range(3), repeat=2)
    ],
    "hexes": [_shape("hex", (x, y, 19, 22)) for x, y in ((1.5, 1), (19.5, 1), (10.5, 17))],
    "points": [
        _shape("round", (16 + 14 * sin(n * pi / 3), 16 + 14 * cos(n * pi / 3), 8, 8)) for n in range(6)
    ],
    "deck": _cards(_BLUE, _BLUE, _BLUE),
    "discards": [
        *_cards(_PAPER, _PAPER),
        {"text": "7", "frame": [8, 4, 23, 32], "size": 18, "colour": "red"},
    ],
    "row": [_shape("rect", (0.6 + 13.4 * x, 11, 12, 18), _PAPER, corner=1) for x in range(3)],
    "bag": [_shape("round", (4, 9, 32, 30), "brown"), _shape("rect", (13, 2, 14, 9), "brown", corner=3)],
    "supply": [_shape("round", (x, y, 20, 20), "yellow") for x, y in ((1, 18), (19, 18), (10, 3))],
    "pictures": _scene(5, 5, 30, 30),
    "map": _scene(0, 6, 40, 28),
    "folder": [
        _shape("rect", (1, 5, 17, 10), "#d9a93f", corner=2),
        _shape("rect", (1, 10, 38, 26), "#efc55f", corner=2),
    ],
    "sheet": [
        _shape("rect", (1 + 13 * x, 3 + 17 * y, 12, 16), _BLUE) for x, y in product(range(3), range(2))
    ],
}


def own_icons(pixels: int) -> dict[str, QImage]:
    drawn = {key: {"size": 40, "face": layers} for key, layers in _DRAWN.items()}
    return fronts(package_of(PIECES | drawn), pixels)


def fronts(package: Package, pixels: int, most: int | None = None) -> dict[str, QImage]:
    """A picture of each kind, by its key."""
    game, painter = package.game(), Painter(package)
    faces = {kind.key: game.faces[kind.faces[-1 if kind.die else 0]] for kind in game.kinds[:most]}
    return {key: painter.image(face, pixels / max(face.width, face.height)) for key, face in faces.items()}
