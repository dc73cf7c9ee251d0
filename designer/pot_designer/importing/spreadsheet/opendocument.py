"""An ODS file's sheets. It keeps the text that each cell shows beside its value."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pot_designer.importing.spreadsheet.book import Book

CONTENT = "content.xml"
_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_VALUES = [f"{_OFFICE}{sort}value" for sort in ("", "string-", "date-", "time-", "boolean-")]
_LOST = re.compile(r"#*|-?[\d.,]+E\+\d+")
"""A format may hide a number, a narrow column shows hashes, and a long number is shortened."""
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_MOST_SPACES = 100


def read_opendocument(book: Book) -> None:
    """Fills the book. Raises ValueError and ParseError."""
    hidden, down = set(), range(0)
    for element in book.elements(CONTENT, "style", "table-row", "table"):
        if element.tag == "style" and any(each.get(f"{_TABLE}display") == "false" for each in element):
            hidden.add(element.get(f"{_STYLE}name", ""))
        elif element.tag == "table-row":
            down, across = _after(down, element.get(f"{_TABLE}number-rows-repeated")), range(0)
            for cell in element:
                across = _after(across, cell.get(f"{_TABLE}number-columns-repeated"))
                if cell.tag == "table-cell" and (text := _shown(cell)).strip():
                    # From the far corner, so that one too large is refused at once.
                    for row in reversed(down):
                        for column in reversed(across):
                            book.put(row, column, text)
                    if rows := cell.get(f"{_TABLE}number-rows-spanned"):
                        book.merge(range(down.start, down.start + int(rows)), across.start)
        elif element.tag == "table":
            book.end_sheet(element.get(f"{_TABLE}name", ""), element.get(f"{_TABLE}style-name") in hidden)
            down = range(0)


def _after(last: range, repeats: str | None) -> range:
    """Equal neighbours are written once, so a row or a cell covers a range."""
    return range(last.stop, last.stop + max(int(repeats or 1), 1))


def _shown(cell: Element) -> str:
    text = "\n".join("".join(_words(paragraph)) for paragraph in cell.findall("p"))
    return next(filter(None, map(cell.get, _VALUES)), text) if _LOST.fullmatch(text) else text


def _words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in _SPACES:
            yield _SPACES[child.tag] * min(int(child.get(f"{_TEXT}c", 1)), _MOST_SPACES)
        else:
            yield from _words(child)
        yield child.tail or ""
