"""Faces: an image, a cell of a sheet, or layers of shapes, text and images."""

from msgspec.structs import replace

from pot.model.face import Face, Shape, Text
from pot.package.files import Files
from pot.package.layers import Body, read_layer
from pot.package.limits import MAX_LAYERS, MAX_SIDES
from pot.package.values import Value


class Faces:
    """Numbers the faces of a game. Equal faces get one number, so a back gives nothing away."""

    def __init__(self, files: Files) -> None:
        self.all: list[Face] = []
        self._numbers: dict[Face, int] = {}
        self._backs: dict[Face, int] = {}
        self.files = files

    def one(self, value: Value, body: Body) -> int:
        return self._number(self._read(value, body, ()))

    def back(self, value: Value, body: Body) -> int:
        """Backs that differ only in name are one, under the first name, or each would betray its piece."""
        face = self._read(value, body, ())
        if (look := replace(face, name="")) not in self._backs:
            self._backs[look] = self._number(face)
        return self._backs[look]

    def several(self, value: Value, body: Body) -> list[int]:
        """A list of faces, of which any may stand for many by `each`."""
        numbers = []
        for entry in value.entries():
            for _, fields in entry["each"].combinations(MAX_SIDES):
                numbers.append(self._number(self._read(entry.knowing(fields), body, ("each",))))
            if len(numbers) > MAX_SIDES:
                value.fault(f"a piece may have at most {MAX_SIDES} faces")
                break
        return numbers

    def plain(self, name: str, body: Body) -> int:
        """The face of a piece that has no art yet."""
        width, height = body.width, body.height
        paper = Shape(body.outline, body.frame, "#fffdf7", "#5f5a54", corner=body.corner)
        label = Text(name, (width * 0.15, height * 0.15, width * 0.7, height * 0.7), min(width, height) / 5)
        return self._number(body.face((paper, label)))

    def _read(self, value: Value, body: Body, extra: tuple[str, ...]) -> Face:
        name = value["name"].name()
        if value.is_mapping and "layers" not in value:
            return body.face(read_layer(value, body, self.files, ("name", *extra)), name)
        if value.is_mapping:
            value.allow(("layers", "name", *extra))
            value = value["layers"]
        entries = value.entries()
        if len(entries) > MAX_LAYERS:
            value.fault(f"a face may have at most {MAX_LAYERS} layers")
        layers = [layer for entry in entries[:MAX_LAYERS] for layer in read_layer(entry, body, self.files)]
        return body.face(tuple(layers), name)

    def _number(self, face: Face) -> int:
        number = self._numbers.setdefault(face, len(self.all))
        if number == len(self.all):
            self.all.append(face)
        return number
