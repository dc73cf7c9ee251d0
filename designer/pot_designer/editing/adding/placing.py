"""Gives new things keys that nothing has, and spots that nothing covers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count, product
from math import ceil, cos, dist, floor, radians, sin, sqrt
from typing import Any, NamedTuple

from pot.model.game import COMMON, Game, hand
from pot.model.geometry import Point, from_board
from pot.package.looks import CARD
from pot.package.seats import HAND
from pot.package.tree import KeyPath
from pot_designer.editing.document import Document
from pot_designer.editing.edit import Edit
from pot_designer.editing.references import roots
from pot_designer.editing.values import piece_entries, unseated
from pot_designer.importing.cards.deck import slug

At = tuple[str, float, float]
"""The area, "table" or "hand", and the point of it that is wanted."""

_GAP = 8
_LABEL = 16
"""Room for the name and the count of a container."""
_NEIGHBOURS = 30
_NO_GAME = Game("", (), {}, (), (), (), {})


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def meets(self, other: "Box") -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2
            and abs(self.y - other.y) < (self.height + other.height) / 2
        )


class Placer:
    """Adds entries within one edit. `on_boards` lets them lie on a board, as a dropped picture may."""

    def __init__(self, document: Document, edit: Edit, at: At, on_boards: bool) -> None:
        self.edit, self.game = edit, document.game or _NO_GAME
        self.origins = document.package.origins(document.seats, document.options) if document.package else ()
        self.added: list[KeyPath] = []
        self.in_hand, self._wanted = at[0] != COMMON, at[1:]
        area = hand(1) if self.in_hand else COMMON
        self._boxes = list(set(_boxes(self.game, area, on_boards)))
        fixed = edit.get((HAND if self.in_hand else COMMON, "size")) is not None
        self._area = self.game.areas.get(area) if fixed else None
        self._keys = {COMMON, HAND, "box", "none"}
        self._keys.update(unseated(kind.key) for kind in self.game.kinds)
        for root in roots(edit):
            self._keys.update(str(path[-1]) for path, _ in piece_entries(edit.get, root))
            self._keys.update(*(edit.after.source.keys((*root, each)) for each in ("grids", "containers")))

    def key(self, name: str) -> str:
        """Free among the kinds of sheets and sets too, which the text does not name."""
        stem = slug(name) or "piece"
        keys = chain([stem], (f"{stem}-{number}" for number in count(2)))
        key = next(each for each in keys if each not in self._keys)
        self._keys.add(key)
        return key

    def add(self, section: str, key: str, entry: dict[str, Any], select: bool = True) -> None:
        if section != "pieces" and self.in_hand and "on" not in entry:
            self.edit.set((HAND, "fanned"), None)
        self.edit.set((section, key), entry)
        if select:
            self.added.append((section, key))

    def place(self, size: Sequence[float]) -> dict[str, Any]:
        """The keys that put something of this size in a free spot."""
        return {"in": HAND if self.in_hand else None, "at": self.spot(size)}

    def spread(self, sizes: Sequence[Sequence[float]]) -> list[list[int]]:
        """A spot for each, in rows."""
        across, down = (ceil(max(size[axis] for size in sizes)) + _GAP for axis in (0, 1))
        columns = len(sizes) if len(sizes) <= 6 else ceil(sqrt(2 * len(sizes)))
        rows = ceil(len(sizes) / columns)
        x, y = self.spot((columns * across - _GAP, rows * down - _GAP))
        left, top = round(x - (columns - 1) * across / 2), round(y - (rows - 1) * down / 2)
        return [[left + n % columns * across, top + n // columns * down] for n in range(len(sizes))]

    def container(
        self, name: str, entry: dict[str, Any], size: Sequence[float] = CARD, select: bool = True
    ) -> str:
        key = self.key(name)
        self.add("containers", key, self.place((size[0] + _GAP, size[1] + 2 * _LABEL)) | entry, select)
        return key

    def deck(self, name: str, accepts: str | None = None, size: Sequence[float] = CARD) -> str:
        """A face-down container that is shuffled first of all, whichever variant's set-up is used."""
        key = self.container(name, {"facing": "down", "accepts": accepts}, size)
        for root in roots(self.edit):
            if self.edit.get((*root, "setup")) == "none":
                self.edit.set((*root, "setup"), [{"shuffle": key}])
            elif not root or self.edit.get((*root, "setup")) is not None:
                self.edit.insert((*root, "setup", 0), {"shuffle": key})
        return key

    def spot(self, size: Sequence[float]) -> list[int]:
        """The free one that is nearest to the wanted point, and on the table if that can be."""
        width, height = size[0] + 2 * _GAP, size[1] + 2 * _GAP
        boxes = sorted(self._boxes, key=lambda box: dist(box[:2], self._wanted) - max(box[2:]) / 2)
        xs, ys = {round(self._wanted[0])}, {round(self._wanted[1])}
        for box in boxes[:_NEIGHBOURS] + sorted(boxes, key=lambda box: box.x + box.width / 2)[-1:]:
            across, down = (box.width + width) / 2 + 0.01, (box.height + height) / 2 + 0.01
            xs |= {floor(box.x - across), ceil(box.x + across)}
            ys |= {floor(box.y - down), ceil(box.y + down)}

        def cost(point: Point) -> tuple[bool, float, float, float]:
            x, y = point
            area = self._area
            off = area is not None and (
                2 * abs(x) + size[0] > area.width or 2 * abs(y) + size[1] > area.height
            )
            # Screens are wide, so beside is better than above or below.
            return off, dist((x, 1.5 * y), (self._wanted[0], 1.5 * self._wanted[1])), -x, -y

        points = sorted(product(xs, ys), key=cost)
        x, y = next(each for each in points if not any(map(Box(*each, width, height).meets, boxes)))
        self._boxes.append(Box(x, y, size[0], size[1]))
        return [x, y]


@contextmanager
def placing(document: Document, title: str, at: At, on_boards: bool = False) -> Iterator[Placer]:
    """One undo step, after which all that was added is selected."""
    if document.busy:
        document.settle()
    with document.editing(title) as edit:
        yield (placer := Placer(document, edit, at, on_boards))
        edit.select(placer.added)


def _boxes(game: Game, area: str, on_boards: bool) -> Iterator[Box]:
    for start in set(game.starts):
        kind = game.kinds[start.kind]
        if start.place == area and not (on_boards and kind.board):
            face = game.faces[kind.faces[start.side]]
            yield _turned(start.x, start.y, face.width, face.height, start.angle)
    for each in game.containers.values():
        if each.area == area:
            x, y = (
                (each.x, each.y)
                if each.board is None
                else from_board(game.starts[each.board], each.x, each.y)
            )
            yield _turned(x, y, each.width, each.height + 2 * _LABEL, each.angle)
    for grid in () if on_boards else game.grids:
        if grid.area == area and grid.board is None and grid.points:
            xs, ys = zip(*grid.points.values(), strict=True)
            room = 1.5 * min(grid.reach, 40)
            yield Box(
                (min(xs) + max(xs)) / 2,
                (min(ys) + max(ys)) / 2,
                max(xs) - min(xs) + room,
                max(ys) - min(ys) + room,
            )


def _turned(x: float, y: float, width: float, height: float, angle: float) -> Box:
    c, s = abs(cos(radians(angle))), abs(sin(radians(angle)))
    return Box(x, y, width * c + height * s, width * s + height * c)
