"""One layer of a face: an image, a shape or some text."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from typing import get_args

from pot.model.face import (
    ICON,
    MAX_ICONS,
    Align,
    Face,
    Fit,
    Frame,
    Layer,
    Outline,
    Picture,
    Shape,
    Text,
    VAlign,
)
from pot.package.files import Files
from pot.package.limits import MAX_KINDS, MAX_SIZE
from pot.package.values import Value

OUTLINES: tuple[Outline, ...] = get_args(Outline)
FITS: tuple[Fit, ...] = get_args(Fit)
ALIGNS: tuple[Align, ...] = get_args(Align)
VALIGNS: tuple[VAlign, ...] = get_args(VAlign)
_ANY = ("frame", "if", "unless")
_WRITING = ("size", "colour", "bold", "italic", "align", "valign")
KEYS = {
    "image": ("image", "sheet", "cell", "fit", *_ANY),
    "shape": ("shape", "fill", "stroke", "line", "corner", *_ANY),
    "text": ("text", "icons", *_WRITING, *_ANY),
    "mark": ("mark", *_WRITING, *_ANY),
}
"""What each sort of layer may say."""
BRACKETED = re.compile(r"\[[^][{}\n]+\]|\{[^][{}\n]+\}")
"""What may be an icon, in a text whose blanks have been filled."""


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
    """One layer; or none, where its condition fails or an empty field leaves its image out."""
    value.report.spend(2)
    if not value.is_mapping:
        return (Picture(file, body.frame),) if (file := files.picture(value)) else ()
    if not (sort := value.one_of("image", "shape", "text", "mark")):
        value.allow(list(dict.fromkeys(chain(*KEYS.values(), ["layers"], extra))))
        value.fault("a layer needs one of 'image', 'shape', 'text' and 'mark'")
        return ()
    value.allow(KEYS[sort] + extra)
    if not _wanted(value):
        return ()
    frame = read_frame(value["frame"], body)
    if sort == "image":
        file = files.picture(value["image"])
        return (Picture(file, frame, *_cell(value), value["fit"].choice(FITS, "stretch")),) if file else ()
    return (_shape(value, frame, body) if sort == "shape" else _text(value, frame, body, files),)


def _wanted(value: Value) -> bool:
    if "if" in value and not value["if"].text().strip():
        return False
    return "unless" not in value or not value["unless"].text().strip()


def read_frame(value: Value, body: Body) -> Frame:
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


def _text(value: Value, frame: Frame, body: Body, files: Files) -> Text:
    mark = value["mark"].name()
    if mark and mark not in body.marks:
        value["mark"].fault(f"the piece has no mark '{mark}'", mark, body.marks)
    text, icons = _with_icons(value["text"].text(), value["icons"], files)
    return Text(
        text,
        frame,
        size=value["size"].number(4, 0.5, 1000),
        colour=value["colour"].colour("#000000"),
        bold=value["bold"].flag(),
        align=value["align"].choice(ALIGNS, "centre"),
        mark=mark,
        italic=value["italic"].flag(),
        valign=value["valign"].choice(VALIGNS, "middle"),
        icons=icons,
    )


def _with_icons(text: str, icons: Value, files: Files) -> tuple[str, tuple[str, ...]]:
    """The text with ICON for each icon that it names, and their files. The other icons are not read."""
    if not icons.is_mapping:
        icons.allow(())
        return text, ()
    used: list[str] = []

    def place(word: re.Match[str]) -> str:
        if (name := word[0][1:-1]) not in icons or not (file := files.picture(icons[name])):
            return word[0]
        used.append(file)
        return ICON

    text = BRACKETED.sub(place, text.replace(ICON, ""))
    if len(used) > MAX_ICONS:
        icons.fault(f"a face may show at most {MAX_ICONS} icons")
    return text, tuple(used)
