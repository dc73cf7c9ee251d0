"""XLSX workbooks, with damage to the cells, the styles and the other parts."""

from html import escape
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

import ironcalc

from tests.fuzz.importing import damaged_xml, damaged_zip, imports, tree

ROWS = [("Name", "Qty", "Odds", "Made"), ("Owl", "2", "50%", "2024-03-14"), ("Jay", "=B2+1", "=1/0", "TRUE")]


def _book():
    book, path = ironcalc.create("cards"), Path(mkdtemp(), "cards.xlsx")
    for down, row in enumerate(ROWS, 1):
        for across, cell in enumerate(row, 1):
            book.set_user_input(0, down, across, cell)
    book.set_cell_style(0, 2, 3, book.get_cell_style(0, 2, 3) | {"num_fmt": '[Red]+0.0" hp";-#,##0'})
    book.evaluate()
    book.save_to_xlsx(str(path))
    with ZipFile(path) as parts:
        return {name: parts.read(name) for name in parts.namelist() if not name.endswith("/")}


PARTS = _book()
STYLES = "xl/styles.xml"
CODES = [*"0#?.,/%;@*_\\ 4", *"E+ General [h] [<1] [$€-407] m mmm d yyy h ss .0 AM/PM".split()]  # noqa: SIM905
OFTEN = [*["xl/worksheets/sheet1.xml"] * 8, *[STYLES] * 3, "xl/workbook.xml", *PARTS]


def case(random):
    name = random.choice(OFTEN)
    pattern = "".join(random.choices(CODES, k=random.randint(1, 8)))
    parts = PARTS | {STYLES: PARTS[STYLES].replace(b"[Red]+0.0", escape(pattern).encode())}
    imports("cards.xlsx", damaged_zip(random, parts | {name: damaged_xml(random, tree(parts[name]))}))
