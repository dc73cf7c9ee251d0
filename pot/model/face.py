"""What one side of a piece looks like. Lengths are millimetres from the face's top left corner."""

from typing import Literal

from msgspec import Struct

Outline = Literal["rect", "round", "hex"]
Frame = tuple[float, float, float, float]
"""Left, top, width and height."""
Fit = Literal["stretch", "contain", "cover"]
Align = Literal["left", "centre", "right"]
VAlign = Literal["top", "middle", "bottom"]
ICON = "\N{OBJECT REPLACEMENT CHARACTER}"
"""Stands in a text where an icon is drawn."""
MAX_ICONS = 100
"""On one face. Each costs as much to draw as a layer."""


class Picture(Struct, frozen=True):
    """An image file of the package, or one cell of a sheet, fitted to a frame."""

    file: str
    frame: Frame
    sheet: tuple[int, int] = (1, 1)
    """Columns and rows."""
    cell: int = 0
    """Counted from 0, along the rows."""
    fit: Fit = "stretch"


class Shape(Struct, frozen=True):
    """A filled and outlined shape. A colour is `#rrggbb`, `#rrggbbaa`, or empty for none."""

    outline: Outline
    frame: Frame
    fill: str = ""
    stroke: str = ""
    line: float = 0.3
    corner: float = 0


class Text(Struct, frozen=True):
    """Plain text, wrapped and shrunk to fit its frame; or the present value of a mark."""

    text: str
    frame: Frame
    size: float = 4
    colour: str = "#000000"
    bold: bool = False
    align: Align = "centre"
    mark: str = ""
    italic: bool = False
    valign: VAlign = "middle"
    icons: tuple[str, ...] = ()
    """The image file for each ICON in the text. Their names are not kept, as they cannot be seen."""


Layer = Picture | Shape | Text


class Face(Struct, frozen=True):
    """Faces that look alike are equal, so a face's number tells no more than its picture does."""

    width: float
    height: float
    layers: tuple[Layer, ...]
    outline: Outline = "rect"
    corner: float = 0
    name: str = ""
    """What players call this side, such as "6" on a die. Most faces go by the name of their kind."""

    @property
    def marks(self) -> tuple[str, ...]:
        """The marks that this face shows."""
        return tuple(layer.mark for layer in self.layers if isinstance(layer, Text) and layer.mark)

    @property
    def files(self) -> tuple[str, ...]:
        """The images that this face shows, icons too."""
        pictures = (layer.file for layer in self.layers if isinstance(layer, Picture))
        return (
            *pictures,
            *(file for layer in self.layers if isinstance(layer, Text) for file in layer.icons),
        )

    def covers(self, x: float, y: float) -> bool:
        """Whether a point, measured from the face's centre, lies on it. A hex counts as round."""
        across, down = 2 * x / self.width, 2 * y / self.height
        return max(abs(across), abs(down)) <= 1 if self.outline == "rect" else across**2 + down**2 <= 1
