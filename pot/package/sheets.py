"""A package's CSV file as rows of named cells.

Every player must get the same cards from the same bytes, so nothing here is guessed by likelihood.
"""

import codecs
import csv
import re
from collections.abc import Iterator
from io import StringIO
from unicodedata import is_normalized

from msgspec import Struct

from pot.package.faults import Report
from pot.package.limits import MAX_FIELDS, MAX_KINDS, MAX_NAME, MAX_SHEET, MAX_TEXT
from pot.package.text import CONTROL, composed
from pot.package.tree import Unreadable

_QUOTED = re.compile(r'"[^"]*"')
_FIRST_LINE = re.compile(r'(?:"[^"]*+"|[^\n])*+')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
TOTAL = re.compile(r"(sum|(grand |sub-?)?totals?( cards)?):?", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_HEADINGS = "the first line must name the columns"


class Row(Struct, gc=False):
    file: str
    line: int
    cells: dict[str, str]


def read_sheet(data: bytes, file: str, report: Report) -> list[Row]:
    """The rows that are not empty, up to the first fault that leaves nothing to go on."""
    rows: list[Row] = []
    try:
        lines = _lines(_text(data), report)
        headings = _headings(*next(lines, (1, [])))
        width, gaps = len(headings), "" in headings
        for line, cells in lines:
            if len(rows) == MAX_KINDS:
                raise Unreadable(line, f"more than {MAX_KINDS:,} rows")
            if len(cells) != width or gaps:
                _check_headed(line, cells, headings)
                cells += [""] * (width - len(cells))
            if max(map(len, cells)) > MAX_TEXT:
                raise Unreadable(line, f"a cell is longer than {MAX_TEXT:,} characters")
            if rows and _is_total(cells):
                report.add(file, line, "this row looks like a total; remove it, or give the card a key")
                continue
            named = dict(zip(headings, cells, strict=False))
            named.pop("", None)
            rows.append(Row(file, line, named))
    except Unreadable as error:
        report.add(file, *error.args)
    report.allow_rows(len(rows))
    return rows


def _is_total(cells: list[str]) -> bool:
    """Only that word and numbers. A card that is called so has a key as well, or some text."""
    word, *rest = filter(None, cells)
    return bool(rest and TOTAL.fullmatch(word)) and all(map(_NUMBER.fullmatch, rest))


def _text(data: bytes) -> str:
    if len(data) > MAX_SHEET:
        raise Unreadable(0, f"the file is larger than {MAX_SHEET:,} bytes")
    if data.startswith(_WORKBOOKS):
        raise Unreadable(0, "this is a workbook; save it as CSV UTF-8")
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(line, "this line is not in UTF-8; save the sheet as CSV UTF-8") from error
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if control := CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Unreadable(line, "text may not hold control characters; save the sheet as CSV UTF-8")
    return text


def _lines(text: str, report: Report) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row that has any, with the line on which it starts."""
    report.spend(len(text) // 100 + text.count("\n"))
    if text[:4].lower() == "sep=" and text[5:6] == "\n":  # Excel's way to name the separator.
        text = text[5:]
    top = _FIRST_LINE.match(text.lstrip(",;\t \n"))
    separator = max(",;\t", key=_QUOTED.sub("", top[0] if top else "").count)
    # Strict, or one stray quote would swallow every row after it.
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line, is_composed = 1, is_normalized("NFC", text)
    try:
        for cells in reader:
            report.spend(len(cells) // 8)
            if not is_composed:
                cells = list(map(composed, cells))
            if any(cells := list(map(str.strip, cells))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(line, "a quotation mark is stray or never closed, or a cell is too long") from error


def _headings(line: int, cells: list[str]) -> list[str]:
    if not cells:
        raise Unreadable(line, f"the file is empty; {_HEADINGS}")
    # These two decide which card a row is, so a capital letter must not hide them.
    headings = [cell.lower() if cell.lower() in ("key", "name") else cell for cell in cells]
    while not headings[-1]:
        headings.pop()
    if len(headings) > MAX_FIELDS:
        raise Unreadable(line, f"more than {MAX_FIELDS} columns")
    for heading in filter(None, headings):
        if len(heading) > MAX_NAME:
            raise Unreadable(line, f"a heading is longer than {MAX_NAME} characters; {_HEADINGS}")
        if headings.count(heading) > 1:
            raise Unreadable(line, f"two columns are headed '{heading}'")
    return headings


def _check_headed(line: int, cells: list[str], headings: list[str]) -> None:
    for column, cell in enumerate(cells):
        if cell and not (column < len(headings) and headings[column]):
            advice = f"{_HEADINGS}, and a cell that holds the separator needs quotes"
            raise Unreadable(line, f"'{cell[:40]}' is in column {column + 1}, which has no heading; {advice}")
