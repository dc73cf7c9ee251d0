"""Faces: an image, a cell of a sheet, or layers of shapes, text and images."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

from msgspec.structs import replace

from pot.model.face import Face, Frame, Layer, Outline, Picture, Shape, Text
from pot.package.files import Files
from pot.package.limits import MAX_KINDS, MAX_LAYERS, MAX_SIDES, MAX_SIZE
from pot.package.values import Value

OUTLINES: tuple[Outline, ...] = get_args(Outline)
_IMAGE = ("image", "sheet", "cell", "frame")
_WRITING = ("frame", "size", "colour", "bold", "align")


@dataclass(frozen=True, slots=True)
class Body:
    """What all the faces of one piece share."""

    width: float
    height: float
    outline: Outline = "rect"
    corner: float = 0
    marks: Collection[str] = ()

    @property
    def frame(self) -> Frame:
        return 0, 0, self.width, self.height

    def face(self, layers: tuple[Layer, ...], name: str = "") -> Face:
        """Without what cannot be seen, which would still tell two faces apart."""
        seen = tuple(each for each in layers if not isinstance(each, Text) or each.mark or each.text.strip())
        corner = self.corner if self.outline == "rect" else 0
        return Face(self.width, self.height, seen, self.outline, corner, name)


class Faces:
    """Numbers the faces of a game. Equal faces get one number, so a back gives nothing away."""

    def __init__(self, files: Files) -> None:
        self.all: list[Face] = []
        self._numbers: dict[Face, int] = {}
        self._backs: dict[Face, int] = {}
        self._files = files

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
            return body.face(self._layer(value, body, ("name", *extra)), name)
        if value.is_mapping:
            value.allow(("layers", "name", *extra))
            value = value["layers"]
        entries = value.entries()
        if len(entries) > MAX_LAYERS:
            value.fault(f"a face may have at most {MAX_LAYERS} layers")
        layers = [layer for entry in entries[:MAX_LAYERS] for layer in self._layer(entry, body, ())]
        return body.face(tuple(layers), name)

    def _number(self, face: Face) -> int:
        number = self._numbers.setdefault(face, len(self.all))
        if number == len(self.all):
            self.all.append(face)
        return number

    def _layer(self, value: Value, body: Body, extra: tuple[str, ...]) -> tuple[Layer, ...]:
        """One layer; or none, so that an empty field leaves its image out."""
        value.report.spend(2)
        if not value.is_mapping:
            return (Picture(file, body.frame),) if (file := self._files.picture(value)) else ()
        frame = _frame(value["frame"], body)
        match value.one_of("image", "shape", "text", "mark"):
            case "image":
                value.allow(_IMAGE + extra)
                file = self._files.picture(value["image"])
                return (Picture(file, frame, *_cell(value)),) if file else ()
            case "shape":
                value.allow(("shape", "frame", "fill", "stroke", "line", "corner", *extra))
                return (_shape(value, frame, body),)
            case "text" | "mark":
                value.allow(("text", "mark", *_WRITING, *extra))
                return (_text(value, frame, body),)
        value.allow((*_IMAGE, "shape", "text", "mark", "layers", *_WRITING[1:], "fill", "stroke", *extra))
        value.fault("a layer needs one of 'image', 'shape', 'text' and 'mark'")
        return ()


def _frame(value: Value, body: Body) -> Frame:
    if not (parts := value.parts("left", "top", "width", "height")):
        return body.frame
    left, top = (part.number(0, -MAX_SIZE, MAX_SIZE) for part in parts[:2])
    width, height = (part.number(1, 0.1, MAX_SIZE) for part in parts[2:])
    return left, top, width, height


def _cell(value: Value) -> tuple[tuple[int, int], int]:
    columns, rows = [part.integer(1, 1, 200) for part in value["sheet"].parts("columns", "rows")] or (1, 1)
    cells = columns * rows
    cell = value["cell"].integer(int(value.scope.get("index", 1)) if cells > 1 else 1, 1, MAX_KINDS)
    if cell > cells:
        value["cell"].fault(f"a sheet of {columns} x {rows} has no cell {cell}")
    return (columns, rows), min(cell, cells) - 1


def _shape(value: Value, frame: Frame, body: Body) -> Shape:
    return Shape(
        value["shape"].choice(OUTLINES, "rect"),
        frame,
        fill=value["fill"].colour(),
        stroke=value["stroke"].colour(),
        line=value["line"].number(0.3, 0, 100),
        corner=value["corner"].number(0 if "frame" in value else body.corner, 0, MAX_SIZE),
    )


def _text(value: Value, frame: Frame, body: Body) -> Text:
    mark = value["mark"].name()
    if mark and mark not in body.marks:
        value["mark"].fault(f"the piece has no mark '{mark}'", mark, body.marks)
    return Text(
        value["text"].text(),
        frame,
        size=value["size"].number(4, 0.5, 1000),
        colour=value["colour"].colour("#000000"),
        bold=value["bold"].flag(),
        align=value["align"].choice(("left", "centre", "right"), "centre"),
        mark=mark,
    )
