"""An XLSX file's sheets, with each cell as it is shown."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
from posixpath import dirname, join, normpath, split
from string import ascii_uppercase
from xml.etree.ElementTree import Element

from pot_designer.importing.spreadsheet.book import Book
from pot_designer.importing.spreadsheet.formats import formatted, plain

# Excel writes 14 and 22 in the way of whichever machine opens the file, so here they are unambiguous.
_BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?"},
    **{13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM"},
    **{20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0"},
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
}
_PLACE = re.compile(r"\$?([A-Za-z]{1,3})\$?([1-9]\d{0,8})")
_ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
"""Units of UTF-16."""
_LETTERS = dict(enumerate(ascii_uppercase))
_TRUE = ("1", "true")


class Excel:
    def __init__(self, book: Book) -> None:
        """Fills the book. Raises ValueError, LookupError and ParseError."""
        self._book = book
        self._epoch = datetime(1899, 12, 30)
        main = next(
            (part for sort, part in self._links("").values() if sort == "officeDocument"), "a workbook"
        )
        *_, root = book.elements(main)
        if any(each.get("date1904") in _TRUE for each in root.iter("workbookPr")):
            self._epoch = datetime(1904, 1, 1)
        # A program that cannot work formulas out, such as XlsxWriter, saves 0 for each and asks for this.
        self._unworked = any(each.get("fullCalcOnLoad") in _TRUE for each in root.iter("calcPr"))
        links = self._links(main)
        parts = {sort: part for sort, part in links.values() if book.has(part)}
        self._strings = self._read_strings(parts["sharedStrings"]) if "sharedStrings" in parts else []
        self._patterns = self._read_patterns(parts["styles"]) if "styles" in parts else {}
        for sheet in root.iterfind("sheets/sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
            if not (hidden := sheet.get("state", "visible") != "visible"):
                self._read_sheet(links[link][1])
            book.end_sheet(sheet.get("name", ""), hidden)

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """By their ids, the sort and the name of each part that this one refers to."""
        return {
            each.get("Id", ""): (
                split(each.get("Type", ""))[1],
                normpath(join("/", dirname(part), each.get("Target", ""))).lstrip("/"),
            )
            for each in self._book.elements(join(dirname(part), "_rels", f"{split(part)[1]}.rels"))
        }

    def _read_strings(self, part: str) -> list[str]:
        return list(map(_text, self._book.elements(part, "si")))

    def _read_patterns(self, part: str) -> dict[str, str]:
        """By the number of a cell's style."""
        *_, root = self._book.elements(part)
        own = {
            int(each.attrib["numFmtId"]): each.get("formatCode", "") for each in root.iterfind("numFmts/*")
        }
        known = _BUILT_IN | {key: "" if code.lower() == "general" else code for key, code in own.items()}
        styles = enumerate(root.iterfind("cellXfs/xf"))
        return {str(number): known.get(int(each.get("numFmtId", 0)), "") for number, each in styles}

    def _read_sheet(self, part: str) -> None:
        row = -1
        for element in self._book.elements(part, "row", "mergeCell"):
            if element.tag == "row":
                row, column = max(int(element.get("r", row + 2)), 1) - 1, -1
                number = str(row + 1)
                for cell in element:
                    column += 1
                    # Most cells follow their neighbour, and comparing a name is quicker than reading it.
                    if (place := cell.get("r")) and place != _LETTERS.get(column, "?") + number:
                        row, column = _place(place)
                        number = str(row + 1)
                    if len(cell) and (text := self._shown(cell)).strip():
                        self._book.put(row, column, text)
            else:
                first, _, last = element.get("ref", "").partition(":")
                if _PLACE.fullmatch(first) and _PLACE.fullmatch(last):
                    top, left = _place(first)
                    self._book.merge(range(top, _place(last)[0] + 1), left)

    def _shown(self, cell: Element) -> str:
        sort, saved, pattern = cell.get("t", "n"), cell.findtext("v"), self._patterns.get(cell.get("s", "0"))
        value: float | str
        if sort == "inlineStr":
            value = "".join(map(_text, cell.findall("is")))
        elif not saved or (saved == "0" and self._unworked and cell.find("f") is not None):
            if (sort, saved) == ("str", "") or (formula := cell.findtext("f")) is None:
                return ""
            self._book.left["formulas with no result: open the file in a spreadsheet and save it"] += 1
            return f"={formula}"
        elif sort == "n":
            value = _number(saved)
        elif sort == "s":
            value = self._strings[int(saved)]
        elif sort == "b":
            return "FALSE" if saved in ("0", "false") else "TRUE"
        elif sort == "d" and "-" in saved:
            value = (datetime.fromisoformat(saved).replace(tzinfo=None) - self._epoch) / timedelta(days=1)
        else:
            value = _unescaped(saved)
        if pattern and value != "":
            return formatted(value, pattern, self._epoch)
        return value if isinstance(value, str) else plain(value)


def _text(string: Element) -> str:
    """Its runs, without the readings that Japanese text keeps beside them."""
    text = string.findtext("t", "")
    for run in string.findall("r"):
        text += run.findtext("t", "")
    return _unescaped(text)


def _unescaped(text: str) -> str:
    return _ESCAPES.sub(_characters, text) if "_x" in text else text


def _characters(escapes: re.Match[str]) -> str:
    return bytes.fromhex(re.sub("[_x]", "", escapes[0])).decode("utf-16-be", "replace")


def _number(saved: str) -> float | str:
    """Some programs write it as their language does, such as 1,5."""
    try:
        return float(saved)
    except ValueError:
        return saved


def _place(name: str) -> tuple[int, int]:
    """The row and the column of a name such as B7, from 0."""
    if not (found := _PLACE.fullmatch(name)):
        raise ValueError(f"a cell is called '{name}'")
    return int(found[2]) - 1, _column(found[1])


@lru_cache
def _column(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("@")
    return number - 1
