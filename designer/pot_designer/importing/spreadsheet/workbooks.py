"""An XLSX or ODS file's visible sheets, whichever of the two its name says."""

import re
from pathlib import Path
from xml.etree.ElementTree import ParseError

from pot.errors import PotError
from pot_designer.importing.imported import Imported
from pot_designer.importing.spreadsheet.book import Book, Rows
from pot_designer.importing.spreadsheet.excel import Excel
from pot_designer.importing.spreadsheet.opendocument import CONTENT, read_opendocument

_COMPOUND = b"\xd0\xcf\x11\xe0"
_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/A)|Err:\d+")


def workbook(path: Path, made: Imported) -> dict[str, Rows]:
    with path.open("rb") as file:
        if file.read(4) == _COMPOUND:
            raise PotError(f"{path} has a password, or is an old .xls file. Save it as a plain .xlsx.")
    book = Book(path, made.left)
    try:
        if book.has(CONTENT):
            read_opendocument(book)
        else:
            Excel(book)
    except (ValueError, LookupError, ParseError, RecursionError) as error:
        cause = str(error)[:100]
        raise PotError(f"{path} is damaged, has a password or is not a workbook: {cause}.") from error
    for name, rows in book.sheets.items():
        errors = sum(
            1 for row in rows for cell in row if cell.startswith(("#", "Err")) and _ERROR.fullmatch(cell)
        )
        made.left[f"cells of {name} that show a formula's error"] = errors
    return book.sheets
