"""Kinds from the rows of a sheet."""

import random

import pytest

from pot.model.face import Text
from pot.package import from_zip
from pot.package.faults import Report
from pot.package.values import COLOURS
from tests.package.making import svg

SHEET = (
    'key,name,type,cost,count\ngob,Gobelin rusé,unit,1,3\nkni,"Knight, 1; 2",unit,4,\nbolt,Bolt,spell,2,2\n'
)


def deck(more=""):
    return f"pieces: {{cards: {{rows: c.csv, {more}}}}}"


def keys(package):
    return [kind.key for kind in package.game().kinds]


def placed(game):
    return [game.kinds[start.kind].key for start in game.starts]


def test_each_row_makes_a_kind_and_a_blank_count_is_the_default(make):
    package = make(deck("count: '{count}', face: {text: '{name}: {cost}'}"), {"c.csv": SHEET})
    game = from_zip(package.zipped()).game()
    assert placed(game) == ["gob"] * 3 + ["kni"] + ["bolt"] * 2
    assert game.kinds[1].fields == {
        "key": "kni",
        "name": "Knight, 1; 2",
        "type": "unit",
        "cost": "4",
        "count": "",
    }
    assert game.faces[game.kinds[2].faces[0]].layers == (Text("Bolt: 2", (0, 0, 63, 88)),)
    assert package.origins()[3].path == ("pieces", "cards", "kinds", "kni")


@pytest.mark.parametrize("cell", ["007", "no", "1:30", "=1+1", "{name}", "{{", "none", "1..3"])
def test_a_cell_stays_as_typed(make, cell):
    game = make(deck("face: {text: '{a}'}"), {"c.csv": f"name,a\nx,{cell}"}).game()
    assert game.kinds[0].fields["a"] == game.faces[0].layers[0].text == cell


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode("utf-8-sig"),
        SHEET.replace("\n", "\r\n"),
        SHEET.replace("\n", "\r"),
        SHEET.replace(",", ";").replace("Knight;", "Knight,"),
        SHEET.replace(",", "\t").replace("Knight\t", "Knight,").encode("utf-16"),
        "sep=,\n" + SHEET,
        ",,,,\n\n" + SHEET.replace("\n", ",,\n,,,,\n\n"),
        SHEET.replace("key,name", "Key, NAME ").replace("4,\n", "4\n").replace("é", "e\u0301"),
    ],
    ids=range(8),
)
def test_a_sheet_gives_the_same_cards_however_it_is_saved(make, saved):
    assert make(deck(), {"c.csv": saved}).game().kinds == make(deck(), {"c.csv": SHEET}).game().kinds


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        (SHEET.encode("cp1252"), "c.csv:2: this line is not in UTF-8"),
        (SHEET.encode("utf-16-le").replace(b"\xe9", b"e"), "c.csv:1: text may not hold control"),
        (b"PK\3\4", "c.csv: this is a workbook"),
        ("", "c.csv:1: the file is empty"),
        ('name,a\nx,"two\nlines"\ny,"open\nz,1', "c.csv:4: a quotation mark is stray"),
        ("My cards,,\nname,a,b\nx,1,2", "c.csv:2: 'a' is in column 2, which has no heading"),
        ("name,a\nx,1,2", "c.csv:2: '2' is in column 3, which has no heading"),
        ("name,a,a\nx,1,2", "c.csv:1: two columns are headed 'a'"),
        ("name,a\nx,1\n\nx,2", "c.csv:4: two kinds have the key 'x'; the other is at c.csv:2"),
        ("name,a\nx,1\n,2", "c.csv:3: the row needs a key or a name"),
        ("key\na:b", "c.csv:2: the key 'a:b' must have no ':'"),
        ("title\nx", "package.yaml:3: the first line of 'c.csv' must head a column 'name' or 'key'"),
    ],
    ids=range(12),
)
def test_a_sheet_that_cannot_be_read_names_the_cause_and_the_line(make, sheet, fault):
    assert make.faults(deck(), {"c.csv": sheet}).startswith(fault)


def test_a_fault_is_laid_at_the_cell_or_the_template_that_causes_it(make):
    files = {"c.csv": "name,n,art\na,1,a.svg\nb,many,b.svg\nc,many,a.svg", "a.svg": svg()}
    faults = make.faults(deck("count: '{n}', face: ['{art}', {text: '{name} {cots}'}]"), files).splitlines()
    starts = [
        "c.csv:3: column 'art': 'b.svg' is missing",
        "c.csv:3: column 'n': 'count' must be a whole number",
        "c.csv:4: column 'n': 'count' must be a whole number",
        "package.yaml:3: {cots} is not a field",
    ]
    assert [fault[: len(start)] for fault, start in zip(faults, starts, strict=True)] == starts


def test_a_missing_sheet_gets_a_hint(make):
    assert "'c.csv' is missing; did you mean 'cs.csv'?" in make.faults(deck(), {"cs.csv": SHEET})


def test_a_key_comes_from_its_cell_or_the_pattern_or_the_name_but_never_the_order(make):
    files = {"c.csv": "key,name,n\nk,One,1\n,Event: Flood,2"}
    assert keys(make(deck(), files)) == ["k", "Event Flood"]
    assert keys(make(deck("key: 'n{n}'"), files)) == ["k", "n2"]
    assert "{index} is not a field" in make.faults(deck("key: 'n{index}'"), files)


def test_one_row_may_be_changed_and_a_change_to_a_row_that_has_gone_is_ignored(make):
    changes = "kinds: {kni: {count: 2, name: Sir, fields: {cost: 9}}, gone: {count: 7}}"
    game = make(deck(f"face: {{text: '{{cost}}'}}, {changes}"), {"c.csv": SHEET}).game()
    assert placed(game) == ["gob", "kni", "kni", "bolt"]
    assert [face.layers[0].text for face in game.faces] == ["1", "9", "2"]
    assert game.kinds[1].name == "Sir"


def test_two_entries_may_share_out_one_sheet(make):
    text = """
        pieces:
          spells: {rows: c.csv, only: {type: spell}, size: 30}
          units: {rows: c.csv, except: [{type: spell}, kni, gone]}
        """
    game = make(text, {"c.csv": SHEET}).game()
    assert [(kind.key, game.faces[kind.faces[0]].width) for kind in game.kinds] == [("bolt", 30), ("gob", 63)]
    assert "did you mean 'spell'?" in make.faults(deck("only: {type: spel}"))


@pytest.mark.parametrize(
    ("limit", "sheet", "message"),
    [
        (20_000, lambda n: "key\n" + "a\n" * n, "20,000 rows"),
        (100, lambda n: ",".join(["key", *map(str, range(n - 1))]) + "\na", "100 columns"),
        (2_000, lambda n: "key,b\na," + "x" * n, "2,000 characters"),
    ],
    ids=range(3),
)
def test_a_limit_of_sheets(make, limit, sheet, message):
    make(deck("except: a"), {"c.csv": sheet(limit)})
    assert message in make.faults(deck("except: a"), {"c.csv": sheet(limit + 1)})


def test_a_huge_sheet_is_refused_unread(make):
    assert "larger than 8,000,000" in make.faults(deck(), {"c.csv": b"\n" * 8_000_001})
    assert "too much to build" in make.faults(deck(), {"c.csv": b"\n" * 8_000_000})


def test_a_deck_within_its_rows_allowance_loads_for_every_player_count(make, monkeypatch):
    monkeypatch.setattr("pot.package.faults.MAX_WORK", 6_000)
    layers = ["{shape: rect, frame: [1, 1, 9, 9], fill: red}"] * 17 + ["{text: '{name}', size: 5}"] * 3
    text = f"""
        players: 1..8
        pieces:
          pawn: {{per-seat: true}}
          cards: {{rows: c.csv, in: deck, face: [{", ".join(layers)}]}}
        containers: {{deck: {{accepts: cards}}}}
        """
    game = make(text, {"c.csv": "name\n" + "\n".join(map(str, range(300)))}).game(8)
    assert placed(game) == ["pawn"] * 8 + list(map(str, range(300)))


def test_a_game_may_have_no_pieces(make):
    assert make("pieces: {}").game().starts == ()


def test_the_pawns_come_in_every_seats_colour(make):
    package = make("players: 8\npieces: {men: {set: pawns, only: meeple}}")
    game = package.game()
    assert keys(package)[0] == "red-meeple"
    for seat, kind in zip(game.seats, game.kinds, strict=True):
        assert kind.fields["colour"] == next(name for name, paint in COLOURS.items() if paint == seat.colour)
    assert len(make("pieces: {men: {set: pawns}}").game().faces) == 32


def test_a_row_of_totals_is_a_fault_unless_it_has_a_key(make):
    assert make.faults(deck(), {"c.csv": SHEET + ",Total,,7,6\n"}).startswith("c.csv:5: this row looks like")
    assert keys(make(deck(), {"c.csv": SHEET + "total,Total,,7,6\n"}))[-1] == "total"


def test_a_layout_that_is_bound_to_cost_too_much_is_refused_unread(make, monkeypatch):
    monkeypatch.setattr("pot.package.faults.MAX_WORK", 1_000)
    layers = ", ".join(f"{{text: '{{n}}', frame: [{n}, 1, 9, 9]}}" for n in range(30))
    text = f"pieces: {{cards: {{rows: c.csv, face: [{layers}]}}}}"
    make(text, {"c.csv": "name,n\n" + "\n".join(f"{n},same" for n in range(50))})
    monkeypatch.delattr("pot.package.faces.read_layer")
    assert "too much to build" in make.faults(
        text, {"c.csv": "name,n\n" + "\n".join(f"{n},{n}" for n in range(50))}
    )


def test_the_work_that_is_foreseen_is_never_more_than_it_takes(make, monkeypatch):
    rng, seen = random.Random(7), []
    monkeypatch.setattr(Report, "foresee", lambda report, work: seen.append((report, work)))
    layers = [
        "{text: '{a}{b}', size: 3}",
        "{text: '{name}', if: '{a}', frame: [1, 1, 9, 9]}",
        "{shape: rect}",
    ]
    layers += ["{image: '', frame: [1, 1, 9, 9], unless: '{b}'}", "{text: '{key}', colour: red}"]
    for _ in range(20):
        face = ", ".join(rng.choices(layers, k=rng.randint(1, 30)))
        rows = "".join(
            f"{n},{rng.choice('xy')},{rng.choice(['', n])},{rng.choice('12')}\n" for n in range(20)
        )
        make(f"pieces: {{cards: {{rows: c.csv, face: [{face}]}}}}", {"c.csv": f"key,name,a,b\n{rows}"})
        report, work = seen.pop()
        assert 0 < work <= report.spent
