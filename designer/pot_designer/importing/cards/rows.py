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
_START = r"(?:\A|(?<=[;\t\n]))"
"""A spreadsheet that expects other separators begins a new cell after each."""
_FORMULA = r"""(?=['"]*(?!-\d+(?:\.\d+)?\Z)[=+\-@\t\r])"""
_BARE, _GUARD = re.compile(_START + _FORMULA), re.compile(f"{_START}'{_FORMULA}")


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
    """With the apostrophes that keep a spreadsheet from running it as a formula."""
    return _BARE.sub("'", cell)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell) if "'" in cell else cell
