"""One layer of a face: an image, a shape or some text."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

from pot.model.face import Face, Frame, Layer, Outline, Picture, Shape, Text
from pot.package.files import Files
from pot.package.limits import MAX_KINDS, MAX_SIZE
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


def read_layer(value: Value, body: Body, files: Files, extra: tuple[str, ...] = ()) -> tuple[Layer, ...]:
    """One layer; or none, so that an empty field leaves its image out."""
    value.report.spend(2)
    if not value.is_mapping:
        return (Picture(file, body.frame),) if (file := files.picture(value)) else ()
    frame = _frame(value["frame"], body)
    match value.one_of("image", "shape", "text", "mark"):
        case "image":
            value.allow(_IMAGE + extra)
            file = files.picture(value["image"])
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
