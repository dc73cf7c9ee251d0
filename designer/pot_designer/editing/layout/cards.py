"""The cards of one entry: the faces that each has, and the values that its templates see."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pot.model.face import Face
from pot.model.game import Game
from pot.package import Package
from pot.package.designs import LOOKS, PLACING, designs, leaves
from pot.package.faults import Report
from pot.package.files import Files
from pot.package.layers import OUTLINES, Body
from pot.package.rows import row_designs
from pot.package.seats import copy_name, repeated
from pot.package.sources import MANIFEST, Held
from pot.package.tree import KeyPath, Node
from pot.package.values import Value

BACK = -1
"""In place of a side's number, since cards differ in how many sides they have."""


@dataclass(slots=True)
class Card:
    """A kind of piece, or a container."""

    key: str
    name: str
    entry: KeyPath
    path: KeyPath
    """The entry, or the place for changes to its row."""
    scope: Mapping[str, str]
    fronts: tuple[Face, ...]
    back: Face | None = None
    marks: Mapping[str, int] = field(default_factory=dict)
    from_set: str = ""

    @property
    def body(self) -> Body:
        face = self.fronts[0]
        return Body(face.width, face.height, face.outline, face.corner, self.marks)

    def is_of(self, path: KeyPath) -> bool:
        """Whether the path leads to one of its families, to the card, or into it."""
        return self.path[: len(path)] == path[: len(self.path)]

    def face(self, side: int) -> Face:
        """An empty one for a side that it lacks."""
        faces = [self.back] if side == BACK else self.fronts[side : side + 1]
        return next(iter(faces), None) or self.body.face(())


def value_of(plain: Any, scope: Mapping[str, str]) -> Value:
    """What the document holds, as the loader would see it. Faults are left to the document's own build."""

    def node(value: Any) -> Node:
        if isinstance(value, dict):
            return Node({key: node(each) for key, each in value.items()}, MANIFEST, 0)
        return Node([node(each) for each in value] if isinstance(value, list) else value, MANIFEST, 0)

    return Value(node(plain), "", scope, Report())


def read_cards(
    package: Package, seats: int, options: Mapping[str, str], top: KeyPath, entry: Any
) -> list[Card]:
    """`entry` is what is written at `top`. Raises PackageError if that has run far ahead of the package."""
    game, key = package.game(seats, options), str(top[1])
    section = value_of({key: entry}, {**options, "players": str(seats)})
    if top[0] == "containers":
        return list(_containers(game, top, section[key]))
    files, cards = Files(Held(package.files)), {}
    kinds = {kind.key: kind for kind in game.kinds}

    def add(key: str, entry: KeyPath, path: KeyPath, scope: Mapping[str, str], from_set: str = "") -> None:
        if key not in cards and (kind := kinds.get(key)):
            faces = tuple(game.faces[face] for face in kind.faces)
            back = None if kind.back is None else faces[kind.back]
            scope = {**scope, "name": kind.name}
            cards[key] = Card(
                key, kind.name, entry, path, scope, faces[: kind.back], back, kind.marks, from_set
            )

    for keys, leaf in leaves(section.items(), (*LOOKS, *PLACING, "set", "rows")):
        path = (*top, *(step for key in keys[1:] for step in ("kinds", key)))
        if "set" in leaf:
            for start, origin in zip(game.starts, package.origins(seats, options), strict=True):
                if origin.path[: len(path)] == path:
                    add(game.kinds[start.kind].key, path, path, {}, leaf["set"].name())
            continue
        sheet = "rows" in leaf
        for design in row_designs(keys, leaf, files) if sheet else designs(keys, leaf):
            own = (*path, "kinds", design.key) if sheet else path
            for seat, copy in repeated(design.entry, game.seats):
                add(design.key if design.key in kinds else copy_name(design.key, seat), path, own, copy.scope)
    return list(cards.values())


def _containers(game: Game, path: KeyPath, entry: Value) -> Iterator[Card]:
    for seat, copy in repeated(entry, game.seats):
        if container := game.containers.get(copy_name(entry.key, seat)):
            outline, corner = copy["outline"].choice(OUTLINES, "rect"), copy["corner"].number()
            bare = Body(container.width, container.height, outline, corner).face(())
            face = bare if container.background is None else game.faces[container.background]
            yield Card(container.name, container.label, path, path, copy.scope, (face,))
