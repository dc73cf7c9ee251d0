"""Each limit that the manual states for an import, at it and just past it."""

import json
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest
from PySide6.QtGui import QImage

from pot.cli import main
from pot.errors import PotError
from pot_designer.importing import pcio, spreadsheet, tts, vassal, vtt
from pot_designer.importing.cards import art as card_art
from pot_designer.importing.imported import Choices
from pot_designer.importing.spreadsheet import book, cells, rows
from pot_designer.importing.tabletop import art, layout, loose, tally
from pot_designer.importing.tabletop import zipped as zips
from tests.designer import workbooks
from tests.designer.tabletops import png, zipped
from tests.designer.test_vassal import slot, svg

MANUAL = "".join(page.read_text("utf-8") for page in Path(__file__).parents[2].glob("docs/importing*.md"))


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)


def file(name, text):
    Path(name).write_text(text)
    return Path(name)


def sheet(text, **choices):
    return spreadsheet.read(file("a.csv", text), Choices(**choices))


def excel(*lines):
    return spreadsheet.read(workbooks.xlsx(Path("a.xlsx"), {"A": workbooks.rows(*lines)}), Choices())


def repeated(down, across):
    cell = workbooks.cell("a", f'table:number-columns-repeated="{across}"')
    path = workbooks.ods(Path("a.ods"), workbooks.row(cell, about=f'table:number-rows-repeated="{down}"'))
    return spreadsheet.read(path, Choices(heading_row=0))


def tags(count):
    excel("Owl")
    with ZipFile("a.xlsx") as parts:
        others = sum(parts.read(name).count(b"<") for name in parts.namelist())
    return excel("Owl," + "<c/>" * (count - others))


def save(*things, size=0):
    return tts.read(file("a.json", json.dumps({"ObjectStates": things}).ljust(size)), Choices())


def bags(depth):
    return {"Name": "Bag", "ContainedObjects": [bags(depth - 1)]} if depth else {"Name": "Chip_5"}


def room(files=1, unzipped=0, size=0):
    members = {"widgets.json": b'[{"type": "hand"}]'.ljust(unzipped)} | {f"{n}": b"" for n in range(1, files)}
    path = zipped(Path("a.pcio"), members)
    path.write_bytes(path.read_bytes().rjust(size))
    return pcio.read(path, Choices())


def chain(link, depth):
    widgets = {f"w{n}": {link: f"w{n + 1}"} for n in range(depth)} | {f"w{depth}": {"text": "End"}}
    return vtt.read(zipped(Path("a.vtt"), {"0.json": widgets}), Choices())


def heirs(properties):
    widgets = {
        "a": {"type": "pile"} | dict.fromkeys(range(properties - 2), 1),
        "b": {"type": "pile", "inheritFrom": "a"},
    }
    return vtt.read(zipped(Path("a.vtt"), {"0.json": widgets}), Choices())


def module(inside="", size=0, bare=False, **images):
    text = f"<GameModule><DiceButton/>{inside}</GameModule>".ljust(size)
    members = {"buildFile": text.encode()} | {f"images/{name}": data for name, data in images.items()}
    return vassal.read(file("a.xml", text) if bare else zipped(Path("a.vmod"), members), Choices())


def prototypes(depth):
    each = '<PrototypeDefinition name="{}">+/null/{}/</PrototypeDefinition>'
    chained = "".join(
        each.format(n, f"prototype;{n + 1}" if n < depth else "cmt") for n in range(1, depth + 1)
    )
    return module(chained + slot("a", "prototype;1"))


def loses(imported, words):
    return any(words in what for what in +imported.left)


@pytest.mark.parametrize(
    ("most", "read", "cause"),
    [
        (93, lambda n: sheet("".join(f"c{each}," for each in range(n)) + "\nOwl"), "94 columns"),
        (100_000, lambda n: sheet(f"Name,Qty\nOwl,{n}"), "100,001 cards"),
        (32, lambda n: save(bags(n)), "nested over"),
        (32, lambda n: chain("parent", n), "nested over"),
        (32, lambda n: chain("inheritFrom", n), "inherit from"),
        (100, lambda n: module("<a>" * (n - 1) + "</a>" * (n - 1)), "nested over"),
    ],
)
def test_a_small_limit_is_exact(most, read, cause):
    assert f"{most:,}" in MANUAL
    read(most)
    with pytest.raises(PotError, match=cause):
        read(most + 1)


@pytest.mark.parametrize(
    ("owners", "name", "read", "cause"),
    [
        ([cells], "MOST_TEXT", lambda n: sheet("Owl".ljust(n)), "larger than"),
        ([book], "MOST_TEXT", lambda n: excel("a" * n), "characters"),
        ([book], "MOST_TEXT", lambda n: repeated(n, 1), "characters"),
        ([book], "MOST_TAGS", tags, "XML tags"),
        ([book], "MOST_TAGS", lambda n: excel(f'Owl,<c a="{"=" * (2 * n - 2)}"/>'), "attributes"),
        ([book], "MOST_HELD", lambda n: excel("Owl" + ",<c/>" * (n - 4), "Jay"), "elements in a row"),
        ([book], "MOST_ROWS", lambda n: sheet("Owl\n" * n), "spans"),
        ([book], "MOST_ROWS", lambda n: excel(f'<c r="A{n}"><v>1</v></c>'), "spans"),
        ([book], "MOST_CELLS", lambda n: sheet("Owl".ljust(n + 2, ",")), "spans"),
        ([book], "MOST_CELLS", lambda n: repeated(n, 1), "spans"),
        ([rows], "MAX_KINDS", lambda n: sheet("".join(f"a{each}\n" for each in range(n))), "Split the"),
        (
            [import_module(f"{spreadsheet.__name__}.deck")],
            "MAX_SHEET",
            lambda n: sheet("Name,Text\na," + "b" * (n - 39)),
            "Split the",
        ),
        ([loose, tts.save], "MAX_JSON", lambda n: save(bags(0), size=n), "larger than"),
        ([tally], "MAX_PIECES", lambda n: save({"Name": "Deck", "DeckIDs": [1] * (n - 1)}), "objects"),
        ([layout], "MAX_KINDS", lambda n: save(*({"Name": f"a{each}"} for each in range(n))), "kinds"),
        ([tally], "MAX_WORK", heirs, "too much work"),
        ([vassal.table], "MAX_KINDS", lambda n: module('<DiceButton nDice="1"/>' * (n - 2)), "and dice"),
        ([vassal.table], "_MAX_LAYERS", lambda n: module(slot("a") * n), "layers"),
        ([zips], "MAX_FILES", lambda n: room(files=n), "files"),
        ([zips], "MAX_UNZIPPED", lambda n: room(unzipped=n), "when unzipped"),
        ([zips], "MAX_UNZIPPED", lambda n: room(size=n), "larger than"),
        ([vassal.module], "MAX_FILE", lambda n: module(size=n), "unzips to more"),
        ([vassal.module], "MAX_FILE", lambda n: module(size=n, bare=True), "larger than"),
        ([vassal.module], "MAX_ELEMENTS", lambda n: module("<a/>" * (n - 2)), "elements"),
        ([vassal.traits], "_MAX_TRAITS", lambda n: module(slot("a", *["cmt"] * (n - 1))), "traits"),
    ],
)
def test_a_large_limit_is_the_manuals_and_is_exact_when_lowered(monkeypatch, owners, name, read, cause):
    for owner in owners:
        assert f" {getattr(owner, name):,} " in MANUAL
        monkeypatch.setattr(owner, name, 200)
    read(200)
    with pytest.raises(PotError, match=cause):
        read(201)


@pytest.mark.parametrize(
    ("most", "past"),
    [
        (20, lambda n: sheet("a,b\n" * (n - 1) + "Name,Qty\nOwl,1").table.heading_row != n),
        (2_000, lambda n: loses(sheet("Name,Text\nOwl," + "a" * n), "cells cut")),
        (4, lambda n: len(sheet(f"Name,Qty\nOwl,1\n{'a ' * n},\nFox,1").rows) == 2),
        (6, lambda n: "not drawn" in str(sheet(f"Name{',a' * n}\nOwl{',1' * n}").guesses)),
        (16, lambda n: loses(vtt.read(variants(n), Choices()), "limit on variants")),
        (50, lambda n: loses(prototypes(n), "too deep")),
        (8, lambda n: loses(module(roster(n)), "sides beyond")),
        (1_000, lambda n: loses(module("".join(slot(each) for each in range(n))), "palette entries beyond")),
    ],
)
def test_past_a_limit_that_does_not_refuse_something_gives_way(most, past):
    assert (past(most), past(most + 1)) == (False, True)


def variants(count):
    return zipped(Path("a.vtt"), {f"{n}.json": {"a": {"text": "A"}} for n in range(count)})


def roster(sides):
    return f"<PlayerRoster>{''.join(f'<entry>Side {n}</entry>' for n in range(sides))}</PlayerRoster>"


@pytest.mark.parametrize("over", [0, 1])
def test_art_past_a_packages_room_becomes_placeholders(monkeypatch, over):
    assert (art._ROOM, vassal.art._ROOM) == (90_000_000, 92_000_000)
    monkeypatch.setattr(art, "_ROOM", 400)
    monkeypatch.setattr(vassal.art, "_ROOM", 400)
    drawings = svg(1).ljust(200), svg(2).ljust(200 + over)
    tiles = ({"Name": "Custom_Tile", "CustomImage": {"ImageURL": f"data:,{each}"}} for each in drawings)
    pieces = slot("a", image="a") + slot("b", image="b")
    for made in save(*tiles), module(pieces, a=drawings[0].encode(), b=drawings[1].encode()):
        assert (made.came["pictures"], loses(made, "placeholders")) == (2 - over, over)


@pytest.mark.parametrize(("over", "across"), [(0, 1_401), (1, 1_400)])
def test_an_art_folder_past_80_mb_is_lightened(monkeypatch, over, across):
    monkeypatch.setattr(card_art, "MAX_CONTENT", 100_000)
    Path("owl.png").write_bytes(png(1_401, 9).ljust(80_000 + over))
    made = sheet("Owl", art=Path())
    assert QImage.fromData(made.files[made.rows[0]["art"]]).width() == across


@pytest.mark.parametrize(("size", "fits"), [("15x500", True), ("14.9x88", False), ("63x500.1", False)])
def test_a_card_is_from_15_to_500_mm(capsys, size, fits):
    command = ["import", str(file("a.csv", "Owl")), "-o", "out", "--size", size]
    if fits:
        assert main(command) == 0
    else:
        with pytest.raises(SystemExit):
            main(command)
        assert "from 15 to 500" in capsys.readouterr().err


def deck_of(*objects):
    return {"type": "deck", "faceTemplates": [{"objects": objects}]}


@pytest.mark.parametrize(
    ("model", "copy"),
    [
        (deck_of(*[{"display": False}] * 500), {"type": "card", "deck": "a"}),
        (deck_of({"css": "a:b;" * 5_000}), {"type": "card", "deck": "a"}),
        ({"faces": [{"css": "a:b;" * 50}] * 100}, {"inheritFrom": "a"}),
    ],
)
def test_too_much_drawing_is_refused_before_any_is_done(model, copy):
    told = []
    path = zipped(Path("a.vtt"), {"0.json": {"a": model} | {f"w{n}": copy for n in range(700)}})
    with pytest.raises(PotError, match="too much work"):
        vtt.read(path, Choices(progress=lambda *news: told.append(news)))
    assert told == []
