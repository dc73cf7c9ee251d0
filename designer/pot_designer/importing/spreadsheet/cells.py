"""A spreadsheet's file as rows of text."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import pairwise
from pathlib import Path

import chardet

from pot.errors import PotError
from pot.package.text import composed
from pot_designer.importing.cards.rows import EXPORTED
from pot_designer.importing.imported import Imported
from pot_designer.importing.spreadsheet.book import MOST_TEXT, Rows, require_small
from pot_designer.importing.spreadsheet.memory import Memory
from pot_designer.importing.spreadsheet.workbooks import workbook

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_FENCE = re.compile(r"\A```\w*\n|\n```\s*\Z")
"""Of a sheet that was copied from a chat."""
# What spreadsheets save. With every encoding to choose from, a sheet with few accents is misread.
_SAVED = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949")
_SEPARATORS = [",", ";", "\t", "|"]
_WESTERN = "Windows-1252"
_CLEAR_LEAD = 1.15
"""How much likelier than the commonest old encoding another must be."""
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3}")
"""Western accents seldom come three in a row."""


def sheets(path: Path, memory: Memory, made: Imported) -> dict[str, Rows]:
    """By name, those that are not empty. A text file has one, with no name."""
    if path.suffix.lower() in (".xlsx", ".ods"):
        found = workbook(path, made)
    else:
        if path.stat().st_size > MOST_TEXT:
            raise PotError(f"{path} is larger than {MOST_TEXT:,} bytes. Split the sheet.")
        data = path.read_bytes()
        memory.encoding = _encoding(path, data, memory.encoding, made.guesses)
        text = StringIO(data.decode(memory.encoding, "replace"), newline=None).read().replace("\0", "")
        found = {"": _lines(path, _FENCE.sub("\n", text).rstrip("\n"), memory)}
    stripped = {
        name: [[cell and tidied(cell) for cell in row] for row in rows] for name, rows in found.items()
    }
    return {name: rows for name, rows in stripped.items() if any(map(any, rows))}


def tidied(cell: str) -> str:
    """As a package may hold it, but for its length."""
    return composed(_CONTROL.sub("", cell).strip())


def _encoding(path: Path, data: bytes, earlier: str, guesses: list[str]) -> str:
    """The earlier one holds while it fits, as guessing is slow and may change with a single word."""
    if earlier in _SAVED and b"\0" not in data:
        for usual in "utf-8-sig", earlier.replace("utf-16", "utf-8"):
            with suppress(UnicodeError):
                data.decode(usual)
                return usual
    likely = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_SAVED
    )
    if not (encoding := likely[0]["encoding"]):
        raise PotError(f"{path} is not a text file, whatever its name says.")
    if not (data.isascii() or encoding.lower().startswith("utf")):
        western = next((each["confidence"] for each in likely if each["encoding"] == _WESTERN), 0)
        if western * _CLEAR_LEAD > likely[0]["confidence"] and not _OTHER_SCRIPT.search(data):
            encoding = _WESTERN
        words = re.split(r"[\s,;|]+", data.decode(encoding, "replace"))
        shown = list(dict.fromkeys(word[:20] for word in words if not word.isascii()))[:3]
        guesses.append(
            f"The encoding: {encoding}, as in {', '.join(shown)} (if that is wrong, save the sheet as UTF-8)"
        )
    name = codecs.lookup(encoding).name
    return "utf-8-sig" if name == "utf-8" or (data.isascii() and not name.startswith("utf")) else name


def _separator(path: Path, text: str, memory: Memory) -> str:
    """The earlier one holds while it still parts two of the headings."""
    start = text[:10_000]
    pairs = (memory.separator.join(pair) for pair in pairwise(memory.headings) if all(pair))
    bare = start.replace('"', "").casefold()
    if memory.separator in _SEPARATORS and any(pair in bare for pair in pairs):
        return memory.separator
    if start.startswith(",".join(EXPORTED)):
        return ","
    usual = "\t" if path.suffix.lower() == ".tsv" else ","
    if not (text.strip() and any(each in start for each in _SEPARATORS if each != usual)):
        return usual
    from clevercsv.detect import Detector  # It goes through all of Unicode as it loads.

    dialect = Detector().detect(start, delimiters=_SEPARATORS)
    return (dialect and dialect.delimiter) or usual


def _lines(path: Path, text: str, memory: Memory) -> Rows:
    delimiter = memory.separator = _separator(path, text, memory)
    # Strict, or one stray quote would swallow every row after it.
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: Rows = []
    try:
        rows.extend(_bounded(path, reader))
    except csv.Error as error:
        if delimiter == "\t":  # Many programs write tabs with no quoting at all.
            return list(_bounded(path, (line.rstrip("\n").split("\t") for line in StringIO(text))))
        cause = "a quotation mark is stray or never closed, or a cell is far too long"
        raise PotError(f"{path}, row {len(rows) + 1}: {cause}.") from error
    return rows


def _bounded(path: Path, rows: Iterable[list[str]]) -> Iterator[list[str]]:
    width = 1
    for height, row in enumerate(rows, 1):
        width = max(width, len(row))
        require_small(path, height, height * width)
        yield row
