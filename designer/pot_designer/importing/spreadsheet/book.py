"""What the two sorts of workbook share: a zip of XML, whose cells are gathered within bounds.

No library serves: calamine gives no number formats, and aborts on a long text that many cells share;
openpyxl is slower, finds no sheets in a Strict workbook, and reads no ODS.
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
MOST_HELD = 500_000
"""Elements in memory at once."""
_ADVICE = "Save the sheet of cards as CSV"


class Book:
    def __init__(self, path: Path, left: Counter[str]) -> None:
        self.sheets: dict[str, Rows] = {}
        self.left = left
        self._path, self._zip = path, Zipped(path)
        self._parts = {name.lower(): name for name in self._zip.entries}
        self._rows: Rows = []
        self._merged: list[tuple[range, int]] = []
        self._height = self._width = self._cells = self._text = self._tags = 0

    def has(self, part: str) -> bool:
        return part.lower() in self._parts

    def elements(self, part: str, *tags: str) -> Iterator[Element]:
        """All, or those with the tags, as each ends, without namespaces. Raises ValueError and ParseError.

        Those with the tags are emptied after their turn.
        """
        if not self.has(part):
            raise ValueError(f"it lacks {part}")
        data = self._zip.read(self._parts[part.lower()]) or b""
        self._tags += data.count(b"<")
        if self._tags > MOST_TAGS or data.count(b"=") > 2 * MOST_TAGS:
            self._zip.refuse(
                f"it has more than {MOST_TAGS:,} XML tags, or twice as many attributes. {_ADVICE}"
            )
        if b"<!DOCTYPE" in data.replace(b"\0", b""):  # It may be UTF-16.
            raise ValueError(f"{part} has a DOCTYPE")
        most, local = MOST_HELD, dict[str, str]()
        for read, (_, element) in enumerate(iterparse(BytesIO(data))):
            if read >= most:
                self._zip.refuse(
                    f"it has more than {MOST_HELD:,} elements in a row or outside them. {_ADVICE}"
                )
            if (tag := local.get(element.tag)) is None:
                tag = local[element.tag] = element.tag.rpartition("}")[2]
            element.tag = tag
            if tag in tags:
                yield element
                most += len(list(element.iter()))
                element.clear()
            elif not tags:
                yield element

    def put(self, row: int, column: int, text: str) -> None:
        """Fills a cell of the present sheet, counting from 0."""
        if row >= self._height or column >= self._width:
            self._grow(max(row + 1, self._height), max(column + 1, self._width))
        self.spend(len(text))
        self._rows[row][column] = text

    def _grow(self, height: int, width: int) -> None:
        require_small(self._path, height, self._cells + height * width)
        if more := [""] * (width - self._width):
            for row in self._rows:
                row += more
        self._rows += ([""] * width for _ in range(height - self._height))
        self._height, self._width = height, width

    def merge(self, down: range, column: int) -> None:
        self._merged.append((down, column))

    def spend(self, characters: int) -> None:
        self._text += characters
        if self._text > MOST_TEXT:
            self._zip.refuse(f"its cells hold more than {MOST_TEXT:,} characters")

    def end_sheet(self, name: str, hidden: bool = False) -> None:
        rows = self._rows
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
        self._rows, self._merged, self._height, self._width = [], [], 0, 0


def require_small(path: Path, rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        raise PotError(
            f"{path} spans more than {MOST_ROWS:,} rows or {MOST_CELLS:,} cells. "
            "Clear any stray cell far from the cards, or save their sheet alone."
        )
