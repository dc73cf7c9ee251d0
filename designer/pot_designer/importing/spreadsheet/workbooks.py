"""An XLSX or ODS file's visible sheets, with numbers as they are shown where that is known."""

from collections.abc import Sequence
from datetime import date, time, timedelta
from io import BytesIO
from pathlib import Path

import ironcalc
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from pot.errors import PotError
from pot_designer.importing.imported import Imported
from pot_designer.importing.spreadsheet.opendocument import extent, show_as_saved

_FORMATTED = (int, float, date, time, timedelta)
_MOST_CELLS = 3_000_000


def workbook(path: Path, data: bytes, made: Imported) -> dict[str, list[list[str]]]:
    found = {}
    merges = b"xl/workbook." in data  # The library refuses to look for them in an ODS file.
    cells = 0
    _require_small(path, extent(data))  # The library fills an ODS file's cells as it opens it.
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        formats = _formats(path) if merges else None
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                made.left[f"hidden sheets: {about.name}"] += 1
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
            cells += (sheet.end[0] + 1) * (sheet.end[1] + 1) if sheet.end else 0
            _require_small(path, cells)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            found[about.name] = [[_text(cell) for cell in row] for row in rows]
            if formats:
                _as_shown(formats, about.name, rows, found[about.name])
            made.left[f"cells of {about.name} that show a formula's error"] = sum(
                isinstance(cell, CellError) for row in rows for cell in row
            )
            made.left[f"merged cells of {about.name}, which fill only their first row"] = sum(
                first[0] != last[0] for first, last in (merges and sheet.merged_cell_ranges) or ()
            )
    except CalamineError as error:
        raise PotError(f"{path} is damaged, has a password or is not a workbook: {error}.") from error
    if not (formats or show_as_saved(data, found)):
        made.guesses.append(
            "Numbers and dates lose their format, so 50% is 0.5 (to keep it, save the sheet as CSV)"
        )
    return found


def _require_small(path: Path, cells: int) -> None:
    if cells > _MOST_CELLS:
        raise PotError(
            f"{path} spans {cells:,} cells; the most is {_MOST_CELLS:,}. "
            "Clear any stray cell far from the cards, or save their sheet as CSV."
        )


def _text(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case CellError():
            return cell.value
        case float():
            return f"{cell:.15g}"
        case _:
            return str(cell)


def _formats(path: Path) -> ironcalc.Model | None:
    """A second reading of the file, by a library that knows number formats but refuses more files."""
    try:
        return ironcalc.load_from_xlsx(str(path))
    except KeyboardInterrupt:
        raise
    except BaseException:  # Its panics are no Exception.
        return None


def _as_shown(
    formats: ironcalc.Model, name: str, values: Sequence[Sequence[object]], texts: list[list[str]]
) -> None:
    names = [sheet["name"] for sheet in formats.get_worksheets_properties()]
    for down, row in enumerate(values if name in names else ()):
        for across, value in enumerate(row):
            if isinstance(value, _FORMATTED) and not isinstance(value, bool):
                cell = names.index(name), down + 1, across + 1
                if (shown := formats.get_formatted_cell_value(*cell)) != texts[down][across]:
                    pattern = formats.get_cell_style(*cell)["num_fmt"].lower()
                    # The library shortens long plain numbers, and garbles fractions.
                    if pattern not in ("general", "@") and "?/" not in pattern and not shown.startswith("#"):
                        texts[down][across] = shown
