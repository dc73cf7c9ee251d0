import zipfile

import pytest
from PySide6.QtGui import QImage

from pot.errors import PotError
from pot.model.face import Picture, Shape, Text
from pot_designer.importing import spreadsheet
from pot_designer.importing.imported import Choices
from tests.designer.samples import sample

CLEAN = 'Name,Qty,Cost,Text\nCafé,2,007,"Draw, then it’s your turn"\nOwl,,no,{T}: 1:30\nFox,0,none,\n'


@pytest.fixture
def imported(tmp_path_factory):
    """The game and the report, from a path or from a file's content."""

    def run(source, name="deck.csv", **choices):
        folder = tmp_path_factory.mktemp("sheet")
        if isinstance(source, str | bytes):
            (folder / name).write_bytes(source.encode() if isinstance(source, str) else source)
            source = folder / name
        made = spreadsheet.read(source, Choices(**choices))
        return made.write(folder / "out").game(), "\n".join(made.report())

    return run


def cards(game):
    return {
        kind.key: (sum(start.kind == number for start in game.starts), kind.fields)
        for number, kind in enumerate(game.kinds)
    }


def layers(game, key, sort):
    (kind,) = (kind for kind in game.kinds if kind.key == key)
    return [layer for layer in game.faces[kind.faces[0]].layers if isinstance(layer, sort)]


@pytest.mark.parametrize(
    ("name", "rows", "copies"),
    [
        ("squib-deck.xlsx", 52, 111),
        ("protograf-counters.xlsx", 200, 200),
        ("cider-cards.csv", 11, 54),
        ("cardmaker-sample2.csv", 4, 19),
        ("sections.tsv", 48, 87),
        ("cp1252-multiline.csv", 29, 29),
        ("semicolons.csv", 57, 57),
        ("repeated-rows.csv", 32, 32),
        ("nandeck-small.csv", 4, 4),
    ],
)
def test_a_real_sheet_gives_its_cards(imported, name, rows, copies):
    game, report = imported(sample(f"spreadsheets/{name}"))
    assert len(game.starts) == copies
    assert f"Rows of cards: {rows}\n" in report
    assert not any("\ufffd" in text for kind in game.kinds for text in kind.fields.values())
    assert len({kind.back_face for kind in game.kinds}) == 1


def test_sections_become_a_field(imported):
    game, _ = imported(sample("spreadsheets/sections.tsv"))
    sizes = {}
    for count, fields in cards(game).values():
        sizes[fields["section"]] = sizes.get(fields["section"], 0) + count
    assert list(sizes.values()) == [18, 20, 17, 20, 7, 5]


def test_cells_stay_as_typed(imported):
    game, _ = imported(CLEAN)
    found = {key: (count, fields["cost"]) for key, (count, fields) in cards(game).items()}
    assert found == {"café": (2, "007"), "owl": (1, "no"), "fox": (0, "none")}
    assert "{T}: 1:30" in [layer.text for layer in layers(game, "owl", Text)]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("Owl", "O\0wl\x1b"),
        CLEAN.encode("cp1252"),
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace(",", ";").replace("; then", ", then"),
        "My game,,,\nVersion,3,,\n\n" + CLEAN.replace("\nOwl", "\n,,,\nOwl") + "Total,3,,\n",
        CLEAN.replace("Name,Qty,Cost,Text", " NAME ,qty,COST,text").replace(",2,", ",2.0,"),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_cards(imported, saved):
    assert cards(imported(saved)[0]) == cards(imported(CLEAN)[0])


def workbook(path, *rows, after=""):
    """A cell that starts with # is a formula's error."""

    def cell(text):
        return f'<c t="{"e" if text.startswith("#") else "str"}"><v>{text}</v></c>'

    link = '<Relationships><Relationship Id="r" Type="{}" Target="{}"/></Relationships>'
    sort = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    data = "".join(f"<row>{''.join(map(cell, row.split(',')))}</row>" for row in rows)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", link.format(f"{sort}/officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format(f"{sort}/worksheet", "worksheets/a.xml"))
        sheets = '<sheets><sheet name="A" r:id="r"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{sort}">{sheets}</workbook>')
        book.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{data}</sheetData>{after}</worksheet>")
    return path


def test_a_broken_formula_is_not_a_count_of_one(imported, tmp_path):
    with pytest.raises(PotError, match="Row 2: '#REF!'"):
        imported(workbook(tmp_path / "a.xlsx", "Name,Qty", "Owl,#REF!", "Fox,2"))


@pytest.mark.parametrize(
    "sheet",
    [
        "Owl\nFox\nBat\nElk\nEel\n",
        "Name\nOwl\nFox\nBat\nElk\nEel\n",
        "```\nOwl\nFox\nBat\nElk\nEel\n```\n",
        "Name,Qty\nOwl,1\nFox,1\nBat,1\nElk,1\nEel,1\n```\n",
        "Owl,1\nFox,2\nBat,3\nElk,4\nEel,5\n",
        "Name,Qty\nOwl,1\nFox,\nBat,1\nElk,1\nEel,\n",
        "Name,Qty\nOwl,\nFox,\nBat,1\nElk,1\nEel,1\n",
        "Name,Qty\nOwl,1\nFox,1\nSubtotal,2\nBat,1\nElk,1\nEel,1\nTotal cards:,5\n",
    ],
)
def test_no_card_is_taken_for_a_heading_or_a_section_and_no_total_for_a_card(imported, sheet):
    game, _ = imported(sheet)
    assert [kind.name for kind in game.kinds] == ["Owl", "Fox", "Bat", "Elk", "Eel"]


def test_a_separator_outside_quotes_is_reported(imported):
    _, report = imported("Name,Text\nOwl,Hoot\nFox,Draw, then discard\nBat,Fly\n")
    assert "more cells than headings: 1 (from row 3" in report


@pytest.mark.parametrize(
    ("word", "encoding"), [("ÉÉ", "cp1252"), ("£5", "cp1252"), ("Książę", "cp1250"), ("Дракон", "cp1251")]
)
def test_an_old_encoding_is_read_from_one_word(imported, word, encoding):
    game, report = imported(f"Name,Count\n{word},2\nKnight,1\n".encode(encoding))
    assert game.kinds[0].name == word
    assert f"as in {word}" in report


def test_a_blank_value_draws_no_box_and_one_template_serves_every_row(imported, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Cost\nOwl,3\nFox,\n")
    game, _ = imported(tmp_path / "a.csv", size=(44, 67))
    assert [len(layers(game, key, Shape)) for key in ("owl", "fox")] == [3, 2]
    assert "COST" not in [layer.text for layer in layers(game, "fox", Text)]
    assert {(face.width, face.height) for face in game.faces} == {(44, 67)}
    assert b"Owl" not in spreadsheet.read(tmp_path / "a.csv", Choices()).contents()["package.yaml"]


def test_the_sheet_and_the_heading_row_can_be_chosen(imported):
    game, _ = imported(
        "Name,Qty,Text\nBird,Flock,Call\nOwl,2,Hoot\n", heading_row=2, columns={"count": "Flock"}
    )
    assert cards(game)["owl-hoot"][0] == 2
    book = sample("spreadsheets/squib-deck.xlsx")
    longest, *others = spreadsheet.read(book, Choices()).sheets
    report = imported(book, sheet=others[0].upper(), columns={"count": ""})[1]
    assert longest in report.partition("Other sheets: ")[2]
    with pytest.raises(PotError, match=f"It has: {longest}"):
        imported(book, sheet="Nope")


def test_a_section_shows_beside_the_type(imported):
    game, _ = imported("Name,Qty,Type\nBirds,,\nOwl,1,\nJay,2,Loud\nTit,2,Shy\n")
    assert "Birds" in [layer.text for layer in layers(game, "owl", Text)]


def test_art_is_found_by_its_exact_name_first_and_however_accents_are_stored(imported, tmp_path):
    for width, name in enumerate(("1-2", "12", "Cafe\u0301"), 1):
        QImage(width, 9, QImage.Format.Format_RGB32).save(str(tmp_path / f"{name}.png"))
    game, _ = imported("name\n12\n1-2\nCafé\n", art=tmp_path)
    assert [kind.fields["art"] for kind in game.kinds] == ["art/12.png", "art/1-2.png", "art/café.png"]


def test_keys_survive_reordering_even_among_namesakes(imported):
    rows = ["Owl,1", "Owl,2", "+1,3", "-1,4", "Fox,5"]
    forward, backward = (cards(imported("\n".join(["name,cost", *each]))[0]) for each in (rows, rows[::-1]))
    assert forward == backward
    assert len(forward) == 5


def test_the_guess_is_shown_and_can_be_changed(imported):
    assert "The count column: Qty" in imported(CLEAN)[1]
    game, _ = imported(CLEAN, columns={"name": "cost", "count": "", "text": "Name"})
    assert ([kind.name for kind in game.kinds], len(game.starts)) == (["007", "no", "none"], 3)
    assert "Café" in [layer.text.split("\n")[0] for layer in layers(game, "007", Text)]
    with pytest.raises(PotError, match="The sheet has: Name, Qty"):
        imported(CLEAN, columns={"name": "Nmae"})


def test_art_keeps_its_shape_and_what_is_missing_is_labelled(imported, tmp_path):
    (tmp_path / "birds").mkdir()
    QImage(40, 20, QImage.Format.Format_RGB32).save(str(tmp_path / "birds" / "Barn_Owl.png"))
    (tmp_path / "bat.png").write_text("not a picture")
    sheet = "name,image\nOwl,C:\\art\\barn owl.PNG\nFox,fox.png\nBat,bat.png\nFire/Ice,\n"
    game, report = imported(sheet, art=tmp_path)
    (picture,) = layers(game, "owl", Picture)
    assert picture.fit == "contain"
    assert "No picture: fox.png" in [layer.text for layer in layers(game, "fox", Text)]
    assert "fox.png was not found" in report
    assert "Fire/Ice was not found" in report
    assert "bat.png is not a PNG" in report


def test_with_no_image_column_art_goes_by_name_and_a_finished_card_fills_the_face(imported, tmp_path):
    (tmp_path / "owl.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88"/>')
    game, _ = imported("name\nOwl\nFox\n", art=tmp_path)
    assert layers(game, "owl", Picture)[0].frame == (0, 0, 63, 88)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "name,qty\n", "no cards"),
        ("a.csv", "name,qty\nOwl,1\nFox,1.000\n", "Row 3: '1.000' under 'qty'"),
        ("a.csv", "name,qty\nOwl,999999\n", "999,999 cards"),
        ("a.csv", 'name,text\nOwl,"Hoot\nFox,Bark\n', "row 2: a quotation mark"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "has a password, or is an old .xls"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_used_names_the_cause(imported, name, content, cause):
    with pytest.raises(PotError, match=cause):
        imported(content, name)


def test_a_link_may_hold_escapes_that_no_file_name_can(imported):
    game, _ = imported("name,image\nOwl,http://a/%00%1bowl.png\n")
    assert game.kinds[0].fields["missing"] == "owl.png"


def test_no_picture_gets_a_name_that_windows_keeps_for_a_device(imported, tmp_path):
    QImage(1, 1, QImage.Format.Format_RGB32).save(str(tmp_path / "Con!.png"))
    assert imported("name\nCon\n", art=tmp_path)[0].kinds[0].fields["art"] == "art/con_.png"


SECTIONED = (
    "Name,Qty,Cost,Text\n{}\nOwl,1,2,Hoot\nJay,2,1,Steal\nTit,1,1,Sing\n{}\nEel,1,3,Slip\nCod,1,2,Swim\n"
)
REMARK = "these still need a playtest"


@pytest.mark.parametrize(
    ("first", "second", "sections"),
    [
        ("Birds,,,", f"Fish,,,{REMARK}", ["Birds"] * 3 + ["Fish"] * 2),
        ("Birds,(4 cards),,", "Fish,,(new),", ["Birds"] * 3 + ["Fish"] * 2),
        ("Birds,,,", f"Fish,1,,{REMARK}", ["Birds"] * 6),
        ("Birds,,,", "Fish,,,Swim", ["Birds"] * 6),
        ("Birds,,,", f"Fish,,,{REMARK}\nKoi,,1,Dive", ["Birds"] * 7),
        (f"Birds,,,\nEmu,,,{REMARK}", "Fish,,,", ["Birds"] * 4 + ["Fish"] * 2),
        (f"Emu,,,{REMARK}", "", [None] * 6),
        ("", f"Koi,,,{REMARK}", [None] * 6),
    ],
)
def test_a_section_may_have_a_remark_but_an_unfinished_card_stays_a_card(imported, first, second, sections):
    game, report = imported(SECTIONED.format(first, second))
    assert [kind.fields.get("section") for kind in game.kinds] == sections
    assert ("Remarks beside sections" in report) == (len(sections) == 5)
