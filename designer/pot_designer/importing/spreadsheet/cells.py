"""A spreadsheet's file as rows of text."""

import csv
import re
from io import BytesIO, StringIO
from pathlib import Path

import chardet
from clevercsv.detect import Detector
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from pot.errors import PotError

Rows = list[list[str]]
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# What spreadsheets save. With every encoding to choose from, a sheet with few accents is misread.
_SAVED = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949")


def sheets(path: Path, guesses: list[str]) -> dict[str, Rows]:
    """By name, those that are not empty. A text file has one, with no name."""
    data = path.read_bytes()
    if path.suffix.lower() in (".xlsx", ".ods"):
        found = _workbook(path, data)
    else:
        found = {"": _lines(path, _decoded(path, data, guesses))}
    stripped = {
        name: [[_CONTROL.sub("", cell).strip() for cell in row] for row in rows]
        for name, rows in found.items()
    }
    return {name: rows for name, rows in stripped.items() if any(map(any, rows))}


def _decoded(path: Path, data: bytes, guesses: list[str]) -> str:
    if not (encoding := chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_SAVED)["encoding"]):
        raise PotError(f"{path} is not a text file, whatever its name says.")
    if not (data.isascii() or encoding.lower().startswith("utf")):
        guesses.append(f"The encoding: {encoding} (if letters look wrong, save the sheet as UTF-8)")
    return StringIO(data.decode(encoding, "replace"), newline=None).read().replace("\0", "")


def _lines(path: Path, text: str) -> Rows:
    dialect = Detector().detect(text[:10_000], delimiters=[",", ";", "\t", "|"]) if text.strip() else None
    delimiter = (dialect and dialect.delimiter) or ("\t" if path.suffix.lower() == ".tsv" else ",")
    # Strict, or one stray quote would swallow every row after it.
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: Rows = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        if delimiter == "\t":  # Many programs write tabs with no quoting at all.
            return [line.split("\t") for line in text.split("\n")]
        raise PotError(f"{path}, row {len(rows) + 1}: a quotation mark is stray or never closed.") from error
    return rows


def _workbook(path: Path, data: bytes) -> dict[str, Rows]:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        return {
            sheet.name: [
                [_text(cell) for cell in row]
                for row in book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
            ]
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except CalamineError as error:
        raise PotError(f"{path} is damaged, has a password or is not a workbook: {error}.") from error


def _text(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"
        case _:
            return str(cell)
