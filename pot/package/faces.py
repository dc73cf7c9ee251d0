"""Faces: an image, a cell of a sheet, or layers of shapes, text and images."""

from msgspec.structs import replace

from pot.model.face import Face, Layer, Shape, Text
from pot.package.layers import Body, read_layer
from pot.package.limits import MAX_LAYERS, MAX_SIDES
from pot.package.memo import Memo
from pot.package.values import Value


class Side:
    """A face that knows its hash, which takes as long to work out as all else in reusing a kind."""

    __slots__ = ("_hash", "face")

    def __init__(self, face: Face) -> None:
        self.face = face
        self._hash = hash(face)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Side) and self.face == other.face


class Faces:
    """Numbers the faces of a game. Equal faces get one number, so a back gives nothing away."""

    def __init__(self, base: "Faces | None" = None) -> None:
        self.all: list[Face] = base.all.copy() if base else []
        self._numbers: dict[Side, int] = base._numbers.copy() if base else {}
        self._backs: dict[Side, int] = base._backs.copy() if base else {}

    def number(self, side: Side) -> int:
        number = self._numbers.setdefault(side, len(self.all))
        if number == len(self.all):
            self.all.append(side.face)
        return number

    def back(self, side: Side) -> int:
        """Backs that differ only in name are one, under the first name, or each would betray its piece."""
        look = Side(replace(side.face, name="")) if side.face.name else side
        if (number := self._backs.get(look)) is None:
            number = self._backs[look] = self.number(side)
        return number


def read_face(value: Value, memo: Memo, body: Body, extra: tuple[str, ...] = ()) -> Side:
    name = value["name"].name()
    if value.is_mapping and "layers" not in value:
        return Side(body.face(memo.recall(_layer, value, (), body, ("name", *extra)), name))
    if value.is_mapping:
        value.allow(("layers", "name", *extra))
        value = value["layers"]
    entries = value.entries()
    if len(entries) > MAX_LAYERS:
        value.fault(f"a face may have at most {MAX_LAYERS} layers")
    layers = [layer for entry in entries[:MAX_LAYERS] for layer in memo.recall(_layer, entry, (), body, ())]
    return Side(body.face(tuple(layers), name))


def read_faces(value: Value, memo: Memo, body: Body) -> list[Side]:
    """A list of faces, of which any may stand for many by `each`."""
    sides = []
    for entry in value.entries():
        for _, fields in entry["each"].combinations(MAX_SIDES):
            sides.append(read_face(entry.knowing(fields), memo, body, ("each",)))
        if len(sides) > MAX_SIDES:
            value.fault(f"a piece may have at most {MAX_SIDES} faces")
            break
    return sides


def plain_face(name: str, body: Body) -> Side:
    """The face of a piece that has no art yet."""
    width, height = body.width, body.height
    paper = Shape(body.outline, body.frame, "#fffdf7", "#5f5a54", corner=body.corner)
    label = Text(name, (width * 0.15, height * 0.15, width * 0.7, height * 0.7), min(width, height) / 5)
    return Side(body.face((paper, label)))


def _layer(value: Value, memo: Memo, body: Body, extra: tuple[str, ...]) -> tuple[Layer, ...]:
    return read_layer(value, body, memo.files, extra)
