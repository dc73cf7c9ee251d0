"""Which of a map's boards are in use, and where each lies, in pixels."""

from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element

from pot_designer.importing.vassal.art import Art, Image
from pot_designer.importing.vassal.grids import corners, named_points
from pot_designer.importing.vassal.module import number
from pot_designer.importing.vassal.pieces import Size
from pot_designer.importing.vassal.traits import split
from pot_designer.importing.vassal.words import line

STACKS = ("SetupStack", "DrawPile")


@dataclass
class Board:
    element: Element
    image: Image | None
    size: Size
    corner: Size | None = None
    """On its map, or None if it is not in use."""
    reversed: bool = False

    @property
    def name(self) -> str:
        return self.element.get("name", "")

    @cached_property
    def places(self) -> dict[str, Size]:
        """What a stack may name in place of a position: a point, or a zone for its centre."""
        places = {}
        for zone in self.element.iter("Zone"):
            if outline := corners(zone):
                x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*outline, strict=True))
                places[line(zone.get("name", ""))] = x, y
        return places | named_points(self.element)

    @property
    def colour(self) -> str:
        parts = [int(min(max(number(each), 0), 255)) for each in self.element.get("color", "").split(",")]
        return f"#{bytes(parts).hex()}" if len(parts) == 3 else "white"


def position(stack: Element) -> Size:
    return number(stack.get("x")), number(stack.get("y"))


def read_boards(window: Element, art: Art) -> list[Board]:
    """Those of the map's default set-up are in use, or else the first."""
    reach = _reach(window)
    boards = [_board(each, reach, art) for each in window.findall("BoardPicker/Board")]
    named = {board.name: board for board in boards}
    words = split(window.findtext("BoardPicker/setup", "").strip(), "\t")[1:]
    cells: dict[tuple[float, float], Board] = {}
    for text, column, row in zip(words[::3], words[1::3], words[2::3], strict=False):
        name, *flags = split(text, "/")
        if board := named.pop(name, None):
            board.reversed = "rev" in flags
            cells[number(row), number(column)] = board
    left = top = bottom = 0.0
    last = None
    for (rank, _), board in sorted(cells.items()) or [((0, 0), each) for each in boards[:1]]:
        if rank != last:
            left, top, last = 0, bottom, rank
        board.corner = left, top
        left, bottom = left + board.size[0], max(bottom, top + board.size[1])
    return boards


def _board(board: Element, reach: Size, art: Art) -> Board:
    if image := art.get(board.get("image", "")):
        return Board(board, image, (image.width, image.height))
    if min(size := (number(board.get("width")), number(board.get("height")))) <= 0:
        # Only the missing picture knew the size, so make room for all that lies on it.
        xs, ys = zip(reach, *(corner for zone in board.iter("Zone") for corner in corners(zone)), strict=True)
        size = max(xs) + 60, max(ys) + 60
    return Board(board, None, size)


def _reach(window: Element) -> Size:
    """How far right and down a map's stacks lie."""
    right = bottom = 440.0
    for stack in window:
        if stack.tag in STACKS:
            x, y = position(stack)
            right = max(right, x + number(stack.get("width")) / 2)
            bottom = max(bottom, y + number(stack.get("height")) / 2)
    return right, bottom
