import ironcalc
import pytest

from pot.errors import PotError
from pot_designer.importing import spreadsheet
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.spreadsheet.workbooks import workbook
from tests.designer.tabletops import zipped
from tests.designer.workbooks import cell, ods, row, rows, xlsx


def read(path):
    made = Imported({})
    return workbook(path, made), "\n".join(made.report())


@pytest.mark.parametrize(
    ("pattern", "value", "shown"),
    [
        ("General", 123456789012, "123456789012"),
        ("General", 0.1 + 0.2, "0.3"),
        ("@", 0.00001, "0.00001"),
        ("000", 7, "007"),
        (9, 0.5, "50%"),
        ("0", 2.5, "3"),
        ("0", -0.2, "0"),
        ("0.00", 2.675, "2.68"),
        ("#.##", 0.5, ".5"),
        ("00-00", 1234, "12-34"),
        ('"#"000', 3, "#003"),
        ('General" VP"', -3, "-3 VP"),
        ("+0;-0;0", 2, "+2"),
        ("+0;-0;0", -2, "-2"),
        ("+0;-0;0", 0, "0"),
        ("0;-0;", 0, "0"),
        ("#,##0_);[Red](#,##0)", -1234567, "(1,234,567)"),
        ("#,##0.00\\ [$€-407]", 3, "3.00 €"),
        ('0.0,"k"', 12345, "12.3k"),
        ('[>1]0" cards";0" card"', 1, "1 card"),
        ("0.00E+00", 12345, "1.23E+04"),
        (12, 0.25, "1/4"),
        (12, 1.5, "1 1/2"),
        (12, 2, "2"),
        ("?/4", 1.5, "6/4"),
        (20, 1.5 / 24, "1:30"),
        ("m:ss", 90 / 86400, "1:30"),
        ("mm:ss.0", 90.5 / 86400, "01:30.5"),
        ("[h]:mm", 25.5 / 24, "25:30"),
        (18, 0.6, "2:24 PM"),
        (14, 45365, "2024-03-14"),
        (14, 1e9, "1000000000"),
        ("m/d", 45294, "1/3"),
        ("[$-409]dddd, mmmm d, yyyy;@", 45365, "Thursday, March 14, 2024"),
    ],
)
def test_a_number_comes_as_it_is_shown(tmp_path, pattern, value, shown):
    path = xlsx(tmp_path / "a.xlsx", {"A": rows(f'<c s="1"><v>{value}</v></c>')}, pattern)
    assert read(path)[0] == {"A": [[shown]]}


def test_an_old_macs_dates_count_from_1904(tmp_path):
    sheets = {"A": rows('<c s="1"><v>43903</v></c>')}
    path = xlsx(tmp_path / "a.xlsx", sheets, "d mmm yy", about='<workbookPr date1904="1"/>')
    assert read(path)[0] == {"A": [["14 Mar 24"]]}


def test_another_programs_workbook_gives_its_formulas_results(tmp_path):
    book = ironcalc.create("cards")
    for column, typed in enumerate(["Owl", "50%", "=1+2", "=1=1", '="a"&"b"', "=1/0", '=""'], 27):
        book.set_user_input(0, 2, column, typed)
    book.evaluate()
    book.save_to_xlsx(str(tmp_path / "a.xlsx"))
    sheets, report = read(tmp_path / "a.xlsx")
    assert sheets["Sheet1"][1] == [*[""] * 26, "Owl", "50%", "3", "TRUE", "ab", "#DIV/0!"]
    assert "that show a formula's error: 1" in report


def test_styled_text_is_joined_without_its_readings(tmp_path):
    strings = "<si><r><t>Barn </t></r><r><t>owl_x000A__x005F_x0041_</t></r><rPh><t>fu</t></rPh></si>"
    path = xlsx(tmp_path / "a.xlsx", {"A": rows('<c t="s" s="1"><v>0</v></c>')}, '"A "@', strings)
    assert read(path)[0] == {"A": [["A Barn owl\n_x0041_"]]}


def test_a_formula_that_was_never_worked_out_is_not_a_count_of_one(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", {"A": rows("Name,Qty", "Owl,<c><f>1+1</f><v/></c>")})
    assert "Formulas with no result: 1" in read(path)[1]
    with pytest.raises(PotError, match=r"Row 2: '=1\+1'"):
        spreadsheet.read(path, Choices())


def test_the_zero_that_stands_in_for_a_formulas_result_is_not_a_count(tmp_path):
    sheets = {"A": rows('<c><f>1+1</f><v>0</v></c>,<c><v>0</v></c>,<c t="str"><f>C1</f></c>')}
    path = xlsx(tmp_path / "a.xlsx", sheets, about='<calcPr fullCalcOnLoad="1"/>')
    assert read(path)[0] == {"A": [["=1+1", "0", "=C1"]]}
    assert read(xlsx(path, sheets))[0] == {"A": [["0", "0", "=C1"]]}


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        (rows("_xD83D__xDE00__x30A2__xD83D_"), "😀ア\ufffd"),
        (rows('<c r="a1"><v>1</v></c>'), "1"),
        (rows("<c><v>1&#44;5</v></c>"), "1,5"),
        (rows('<c t="d" s="1"><v>2024-03-14T00:00:00Z</v></c>'), "2024-03-14"),
        (rows("Owl", '<c r="XFD1048576" t="str"><v> </v></c>,<c s="1"/>'), "Owl"),
        (rows("Owl", after='<mergeCell ref="B:C"/><mergeCell ref="$A$1:$A$1048576"/>'), "Owl"),
        ('<x:row xmlns:x="urn:any"><x:c t="b"><x:v>0</x:v></x:c></x:row>', "FALSE"),
    ],
)
def test_a_sheet_is_read_however_its_writer_spells_it(tmp_path, sheet, shown):
    assert read(xlsx(tmp_path / "a.xlsx", {"A": sheet}, 14))[0] == {"A": [[shown]]}


def test_a_doctype_is_refused_in_utf_16_too(tmp_path):
    path = zipped(tmp_path / "a.ods", {"content.xml": "<!DOCTYPE a><a/>".encode("utf-16")})
    with pytest.raises(PotError, match="has a DOCTYPE"):
        read(path)


def test_a_merged_cell_fills_the_rows_that_have_cards(tmp_path):
    merged = '<mergeCells><mergeCell ref="B1:C3"/></mergeCells>'
    excel = xlsx(tmp_path / "a.xlsx", {"A": rows("Owl,Bird", ",", "Jay", "Fox", after=merged)})
    first = row(cell("Owl"), cell("Bird", 'table:number-rows-spanned="3"'))
    for path in excel, ods(tmp_path / "a.ods", first, row(), row(cell("Jay")), row(cell("Fox"))):
        assert read(path)[0] == {"A": [["Owl", "Bird"], ["", ""], ["Jay", "Bird"], ["Fox", ""]]}


def test_the_sheet_of_cards_is_taken_before_a_longer_log_and_the_others_are_named(tmp_path):
    log = rows("Date,Change", *(f"May {day},Cheaper owls" for day in range(1, 9)))
    cards = rows("Name,Qty", "Owl,2")
    made = spreadsheet.read(xlsx(tmp_path / "a.xlsx", {"Log": log, "(Old)": cards, "Deck": cards}), Choices())
    for words in "The sheet: Deck", "Other sheets: 1 (Log", "Hidden sheets: 1 ((Old))":
        assert words in "\n".join(made.report())


def test_an_ods_files_cells_come_as_they_are_shown(tmp_path):
    note = "<office:annotation><text:p>Too high?</text:p></office:annotation>"
    style = '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    old = f'<table:table table:name="Old" table:style-name="h">{row(cell("Fox"))}</table:table>'
    cells = row(
        cell('<text:span>Barn</text:span><text:s text:c="2"/>owl</text:p><text:p>Hoots'),
        cell("50%", 'office:value="0.5" table:number-columns-repeated="2"', note),
        cell("#007", 'office:value="7"'),
        cell("###", 'office:value="12"'),
        '<table:table-cell table:number-columns-repeated="16000"/>',
    )
    rest = row(about='table:number-rows-repeated="1000000"')
    sheets, _ = read(ods(tmp_path / "a.ods", cells, rest, before=style + old))
    assert sheets == {"A": [["Barn  owl\nHoots", "50%", "50%", "#007", "12"]]}


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<c r="XFD1048576"><v>1</v></c>', "spans more than"),
        ('<c t="s"><v>9</v></c>', "is damaged"),
        ('<c r="7B"><v>1</v></c>', "a cell is called '7B'"),
        ("<c><!DOCTYPE a></c>", "has a DOCTYPE"),
    ],
)
def test_a_bad_workbook_is_refused_with_the_cause(tmp_path, xml, cause):
    with pytest.raises(PotError, match=cause):
        read(xlsx(tmp_path / "a.xlsx", {"A": rows(xml)}))
