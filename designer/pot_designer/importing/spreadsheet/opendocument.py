"""The text that an ODS file's numbers and dates show, which it keeps beside their values."""

import zlib
from collections.abc import Mapping
from io import BytesIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

_NUMBERS = ("float", "percentage", "currency", "date", "time")


def show_as_saved(data: bytes, sheets: Mapping[str, list[list[str]]]) -> bool:
    """Replaces the cells of those sheets. False if the file could not be read so."""
    return _read(data, _Cells(sheets))


def extent(data: bytes) -> int:
    """The cells from A1 to the last that is filled, over all sheets. A few bytes can fill millions."""
    _read(data, cells := _Cells({}))
    return sum(rows * columns for rows, columns in cells.ends)


def _read(data: bytes, cells: "_Cells") -> bool:
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = cells.start, cells.end
    parser.CharacterDataHandler = cells.text
    try:
        with ZipFile(BytesIO(data)) as book, book.open("content.xml") as content:
            parser.ParseFile(content)
    except (BadZipFile, KeyError, ValueError, RuntimeError, zlib.error, expat.ExpatError):
        return False
    return True


class _Cells:
    def __init__(self, sheets: Mapping[str, list[list[str]]]) -> None:
        self.ends = [(0, 0)]
        self._sheets = sheets
        self._rows: list[list[str]] = []
        # Equal neighbours are written once, so a row or a cell covers a range.
        self._down = self._across = range(0)
        self._open: list[str] = []
        self._shown: list[str] | None = None

    def start(self, tag: str, about: dict[str, str]) -> None:
        self._open.append(tag)
        if tag == "table:table":
            self._rows, self._down = self._sheets.get(about.get("table:name", ""), []), range(0)
            self.ends.append((0, 0))
        elif tag == "table:table-row":
            self._down, self._across = _after(self._down, about.get("table:number-rows-repeated")), range(0)
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._across = _after(self._across, about.get("table:number-columns-repeated"))
            self._shown = [] if about.get("office:value-type") in _NUMBERS else None
            if any(name.startswith("office:") for name in about):
                self.ends[-1] = self._down.stop, max(self.ends[-1][1], self._across.stop)

    def text(self, text: str) -> None:
        if self._shown is not None and "text:p" in self._open and "office:annotation" not in self._open:
            self._shown.append(text)

    def end(self, tag: str) -> None:
        self._open.pop()
        if tag != "table:table-cell" or not self._shown:
            return
        shown, self._shown = "".join(self._shown), None
        # A narrow column shows hashes, and a long number is shortened.
        if not shown.startswith("#") and "E+" not in shown:
            for row in self._rows[self._down.start : self._down.stop]:
                for column in range(len(row))[self._across.start : self._across.stop]:
                    row[column] = shown


def _after(last: range, repeats: str | None) -> range:
    return range(last.stop, last.stop + max(int(repeats or 1), 1))
