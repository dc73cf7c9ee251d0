"""What the two sorts of workbook share: a zip of XML, whose cells are gathered within bounds.

The libraries for them give values without their formats, or fill memory before a limit can be checked.
"""

from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from pot.errors import PotError
from pot_designer.importing.tabletop.zipped import Zipped

Rows = list[list[str]]
MOST_ROWS = 200_000
MOST_CELLS = 3_000_000
MOST_TEXT = 20_000_000
"""Characters in a workbook's cells, or bytes in a text file."""
MOST_TAGS = 5_000_000


class Book:
    def __init__(self, path: Path, left: Counter[str]) -> None:
        self.sheets: dict[str, Rows] = {}
        self.left = left
        self._path, self._zip = path, Zipped(path)
        self._parts = {name.lower(): name for name in self._zip.entries}
        self._filled: list[tuple[range, range, str]] = []
        self._merged: list[tuple[range, int]] = []
        self._height = self._width = self._cells = self._text = self._tags = 0

    def has(self, part: str) -> bool:
        return part.lower() in self._parts

    def elements(self, part: str) -> Iterator[Element]:
        """Each as it ends, with its tag's namespace taken off. Raises ValueError and ParseError."""
        if not self.has(part):
            raise ValueError(f"it lacks {part}")
        data = self._zip.read(self._parts[part.lower()]) or b""
        self._tags += data.count(b"<")
        if self._tags > MOST_TAGS:
            self._zip.refuse(f"it has more than {MOST_TAGS:,} XML tags. Save the sheet of cards as CSV")
        if b"<!DOCTYPE" in data:
            raise ValueError(f"{part} has a DOCTYPE")
        for _, element in iterparse(BytesIO(data)):
            element.tag = element.tag.rpartition("}")[2]
            yield element

    def put(self, down: range, across: range, text: str) -> None:
        """Fills those rows and columns of the present sheet, from 0."""
        if down.stop > self._height or across.stop > self._width:
            self._height, self._width = max(self._height, down.stop), max(self._width, across.stop)
            require_small(self._path, self._height, self._cells + self._height * self._width)
        self.spend(len(down) * len(across) * len(text))
        self._filled.append((down, across, text))

    def merge(self, down: range, column: int) -> None:
        self._merged.append((down, column))

    def spend(self, characters: int) -> None:
        self._text += characters
        if self._text > MOST_TEXT:
            self._zip.refuse(f"its cells hold more than {MOST_TEXT:,} characters")

    def end_sheet(self, name: str, hidden: bool = False) -> None:
        rows = [[""] * self._width for _ in range(self._height)]
        for down, across, text in self._filled:
            for row in down:
                rows[row][across.start : across.stop] = [text] * len(across)
        # A merged cell speaks for each card beside it, but a row with nothing else is no card.
        used = list(map(any, rows))
        for down, column in self._merged:
            if down.start < self._height and column < self._width:
                text, below = rows[down.start][column], range(down.start + 1, min(down.stop, self._height))
                self.spend(len(below) * (len(text) or 1))
                for row in filter(used.__getitem__, below):
                    rows[row][column] = text
        if hidden:
            self.left[f"hidden sheets: {name}"] += 1
        else:
            self.sheets[name] = rows
        self._cells += self._height * self._width
        self._filled, self._merged, self._height, self._width = [], [], 0, 0


def require_small(path: Path, rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        raise PotError(
            f"{path} spans more than {MOST_ROWS:,} rows or {MOST_CELLS:,} cells. "
            "Clear any stray cell far from the cards, or save their sheet alone."
        )
