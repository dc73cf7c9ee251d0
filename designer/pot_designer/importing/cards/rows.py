"""The CSV that a package's `rows` names, and that an export writes."""

import csv
import re
from collections.abc import Sequence
from io import StringIO

from pot.package.faults import Report
from pot.package.sheets import read_sheet

Row = dict[str, str]
EXPORTED = ["key", "name", "count"]
"""The first headings of a sheet that POT wrote."""
_FORMULA = re.compile(r"'*(?!-\d+(\.\d+)?\Z)[=+\-@\t\r]")


def written(rows: Sequence[Row]) -> str:
    fields = list({field: None for row in rows for field in row}) or EXPORTED
    text = StringIO()
    lines = [fields, *([row.get(field, "") for field in fields] for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue()


def parsed(data: bytes) -> list[Row]:
    """As a package reads them. Raises PackageError."""
    report = Report()
    rows = read_sheet(data, "", report)
    report.finish()
    return [row.cells for row in rows]


def guarded(cell: str) -> str:
    """With the apostrophe that keeps a spreadsheet from running it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
