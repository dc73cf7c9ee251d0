"""The editor's window as a whole: opening, the outline, the clipboard, the text, saving and playing."""

# ruff: noqa: F811

import pytest
from PySide6.QtCore import QProcess, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableWidget, QToolButton

from pot.errors import PotError
from pot.package import load
from pot.protocol.invite import Invite
from pot_designer.editing import browsing
from pot_designer.editing.commands import COMMANDS
from pot_designer.editing.document import Document
from pot_designer.editing.forms.form import Field, Form
from pot_designer.editing.forms.rulebook import RuleBook
from pot_designer.importing.dialog import ImportDialog
from tests.designer.drafter import (  # noqa: F401
    Drafter,
    app,
    dialog_of,
    draft,
    drop_files,
    no_errors_in_slots,
    studio,
)
from tests.designer.sheets import BIRDS, Desk
from tests.table.sitter import LEFT, PLAIN, Sitter, press, until

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="%d"/></svg>'
ART = {"art/king.svg": SVG % 4, "art/pawn.svg": SVG % 2}
GAME = """\
format: 1
name: Test
pieces:
  men:
    size: 30
    face: art/{key}.svg
    kinds:
      king: {at: b1}
      pawn: {in: tray}
grids:
  squares: {columns: 2, rows: 1, step: 60}
containers:
  tray: {at: [-150, 0], accepts: men}
"""


def art_of(document):
    game, files = document.game, document.package.files
    return {kind.key: files[game.faces[kind.faces[0]].layers[0].file] for kind in game.kinds}


def save_in(me, folder):
    until(lambda: dialog_of(me.window))
    me.key("Ctrl+A")
    me.type(f"{folder}\r")


def test_a_board_game_is_built_from_nothing_saved_and_played_by_two(app, studio, tmp_path):
    studio.begin(None)
    press(studio.welcome, "New game")
    me = Drafter(studio.windows[0])
    me.fill("Name", "Corners")
    me.add("Board")
    me.add("Square grid")
    me.fill("Columns", "3")
    me.fill("Rows", "3")
    for corner in (-100, -100), (100, 100):
        me.drag(me.handle("fit", corner), corner)
    me.add("Token")
    me.fill("Name", "Runner")
    me.drag("token", me.point("a1"))
    me.key("Ctrl+D")
    me.fill("Name", "Chaser")
    me.drag("token-2", me.point("c3"))
    me.add("Die")
    me.choose("die", "Repeat for every seat")
    me.key("Ctrl+S")
    save_in(me, tmp_path / "corners")
    until(lambda: not me.document.modified)
    saved = load(tmp_path / "corners")
    assert (saved.name, len(saved.game().starts)) == ("Corners", 5)

    press(me.window, "Play with friends")
    host = Sitter(until(lambda: me.window.playtest.visit))
    guest = Sitter(app.join(Invite.parse(host.visit.ticket.invite)))
    assert guest.channel.mirror.package.hash == saved.hash
    host.drag("a1", "b1")
    until(lambda: guest.on("b1") == ["Runner"])
    guest.drag("c3", "c2")
    until(lambda: host.on("c2") == ["Chaser"])

    me.outline("pieces", "token")
    me.fill("Name", "Hare")
    me.key("Ctrl+S")
    until(lambda: guest.on("b1") == ["Hare"])


def test_copies_keep_their_art_in_the_same_game_and_in_another(draft):
    me = draft(GAME, ART)
    me.click("king")
    me.key("Ctrl+D")
    assert art_of(me.document)["king-2"] == ART["art/king.svg"]
    assert me.thing("king-2").pose[:2] == (40, 10)
    me.outline("pieces", "men")
    me.key("Ctrl+D")
    assert art_of(me.document)["pawn-2"] == ART["art/pawn.svg"]
    me.key("Ctrl+X")
    assert list(art_of(me.document)) == ["king", "pawn", "king-2"]

    other = draft("format: 1\nname: Other\npieces:\n  own: {face: art/pawn.svg}\n", {"art/pawn.svg": SVG % 9})
    other.click((150, 0))
    other.key("Ctrl+V")

    assert not other.document.faults
    assert sorted(art_of(other.document).values()) == [SVG % 2, SVG % 4, SVG % 9]
    assert "no tray" in other.said


def test_a_family_whose_art_is_named_by_template_keeps_it_where_the_name_is_taken(draft):
    me = draft(GAME, ART)
    me.outline("pieces", "men")
    me.key("Ctrl+C")
    other = draft("format: 1\nname: Other\npieces:\n  own: {face: art/pawn.svg}\n", {"art/pawn.svg": SVG % 9})
    other.click((150, 0))
    other.key("Ctrl+V")

    assert art_of(other.document) == {"own": SVG % 9, "king": SVG % 4, "pawn": SVG % 2}


def test_deleting_mends_what_referred_to_it(draft):
    me = draft(GAME, ART)
    me.outline("grids", "squares")
    me.outline("containers", "tray", modifiers=Qt.KeyboardModifier.ControlModifier)
    me.key("Del")

    assert not me.document.faults
    assert [(start.place, start.x) for start in me.document.game.starts] == [("table", 30), ("table", -150)]


def test_a_sheets_rows_are_listed_by_the_page_filtered_and_copied_one_by_one(draft):
    rows = "name,cost\n" + "".join(f"Card {n},{n}\n" for n in range(450))
    text = 'format: 1\nname: T\npieces:\n  cards: {rows: c.csv, in: deck, face: {text: "{cost}"}}\n'
    me = draft(text + "containers: {deck: {}}\n", {"c.csv": rows.encode()})
    cards = me.window.outline.rows["pieces", "cards"]
    assert (cards.childCount(), cards.child(200).text(0)) == (201, "250 more…")

    me.key("Ctrl+F")
    me.type("card 449")
    me.outline("pieces", "cards", "kinds", "Card 449")
    me.key("Ctrl+D")

    assert me.document.game.kinds[-1].fields == {"name": "Card 449", "cost": "449"}
    assert len(me.document.game.kinds) == 451


def test_a_typed_fault_is_listed_and_leads_to_its_thing_and_line(draft):
    me = draft(GAME, ART)
    me.click("tray")
    me.key("Ctrl+3", "End", "Left")
    me.type(", sise: 4")
    me.key("Ctrl+1")
    problems = me.window.problems.list
    assert problems.item(0).text().startswith("Line 13, in tray: unknown key 'sise'")
    me.drag("king", (100, 50))
    assert "Mend that" in me.said

    QTest.mouseClick(problems.viewport(), LEFT, PLAIN, problems.visualItemRect(problems.item(0)).center())
    assert me.document.selection == [("containers", "tray")]
    assert me.window.text.textCursor().blockNumber() == 12
    me.key("Ctrl+Z")

    assert me.window.text.toPlainText() == me.document.text == GAME
    assert not problems.isVisible()


def test_closing_asks_first_and_a_save_that_fails_keeps_the_window(draft, studio, tmp_path):
    me = draft(GAME, ART)
    me.click("tray")
    me.key("Right", "Ctrl+W")
    press(dialog_of(me.window), "Cancel")
    (tmp_path / "file").touch()
    me.window.document.folder = tmp_path / "file" / "game"
    me.key("Ctrl+W")
    press(dialog_of(me.window), "Save")
    assert "Cannot write" in until(lambda: dialog_of(me.window)).text()
    press(dialog_of(me.window), "Close")
    me.window.document.folder = None

    me.key("Ctrl+W")
    press(dialog_of(me.window), "Save")
    until(lambda: dialog_of(me.window))
    me.key("Ctrl+A")
    me.type(f"{tmp_path / 'kept'}\r")

    assert not studio.windows
    assert load(tmp_path / "kept").game().containers["tray"].x == -149


def test_the_command_line_edits_a_folder_and_copies_all_else(studio, tmp_path):
    (tmp_path / "package.yaml").write_text("format: 1\nname: Own\npieces: {a: {}}\n")
    (tmp_path / "t.pot").write_bytes(load("dice").zipped())
    for game in tmp_path, tmp_path / "package.yaml", tmp_path / "t.pot":
        studio.begin(str(game))

    assert [window.document.folder for window in studio.windows] == [tmp_path, None]
    studio.windows[1].document.save_as(tmp_path / "copy")
    assert not (tmp_path / "copy" / "sets").exists()
    assert load(tmp_path / "copy").hash == load("dice").hash
    with pytest.raises(PotError, match="did you mean 'chess'"):
        studio.begin("ches")


def test_dropped_pictures_become_pieces_there_and_a_sheet_is_imported(draft, tmp_path):
    image = QImage(60, 60, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    image.save(str(tmp_path / "coin.png"))
    (tmp_path / "cards.csv").write_text("name,count\nGoblin,2\n")
    me = draft(GAME, ART)

    drop_files(me.window, [tmp_path / "coin.png"], me.at((130, -60)))
    until(lambda: me.get("pieces", "coin"))
    assert [float(each) for each in me.get("pieces", "coin", "at")] == pytest.approx([130, -60], abs=2)

    drop_files(me.window, [tmp_path / "cards.csv"], me.at((0, 50)))
    dialog = until(lambda: dialog_of(me.window))
    assert isinstance(dialog, ImportDialog)
    until(dialog.go.isEnabled)
    press(dialog, "Add the deck")
    until(lambda: "Goblin" in {kind.name for kind in me.document.game.kinds})


def test_work_that_a_crash_left_is_offered_on_the_first_page(studio):
    crashed = Document.untitled()
    with crashed.editing("Name it") as edit:
        edit.set(("name",), "Lost")
    crashed.settle()
    crashed._keeper._lock.unlock()  # As the end of its process would.

    press(studio.greet(), "Recover")

    assert studio.windows[0].document.get(("name",)) == "Lost"


def test_the_start_window_passes_on_a_sheet_and_a_copy(app, tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(QProcess, "startDetached", lambda _, words: (not started.append(words[3:]), 1))
    (tmp_path / "cards.csv").write_text("name\nGoblin\n")
    app.show_start()
    until(lambda: app.start.package)

    drop_files(app.start, [tmp_path / "cards.csv"])
    assert until(lambda: started).pop() == ["design", str(tmp_path / "cards.csv")]
    press(app.start, "Design from a copy")
    assert load(until(lambda: started).pop()[1]).hash == app.start.package.hash


def test_no_two_commands_share_a_key():
    keys = [key.strip() for command in COMMANDS if command.key for key in command.key.split(";")]
    assert len(keys) == len(set(keys))


def test_what_is_typed_reaches_the_game_after_a_pause_with_no_other_key(draft):
    me = draft(GAME, ART)
    me.key("Ctrl+3", "Ctrl+End")
    me.type("about: Typed")

    assert until(lambda: me.get("about")) == "Typed"


def test_delete_and_duplicate_act_on_layers_while_the_layout_editor_is_in_front(draft):
    me = draft(
        "format: 1\nname: T\npieces:\n  coin: {at: [0, 0], face: [{shape: round, fill: red}, {text: A}]}\n"
    )
    tools = {command.tool: action for command, action in me.window.menus.actions.items()}
    me.double_click("coin")
    me.window.faces.settle()
    assert not tools["delete"].isEnabled()

    me.window.faces.bench.choose([1])
    me.click(me.window.menus.toolbar.widgetForAction(tools["duplicate"]))
    assert me.get("pieces", "coin", "face")[1:] == [{"text": "A"}] * 2
    me.window.faces.settle()
    me.click(me.window.menus.toolbar.widgetForAction(tools["delete"]))
    assert me.get("pieces", "coin", "face")[1:] == [{"text": "A"}]

    me.key("Ctrl+1")
    me.click(me.window.menus.toolbar.widgetForAction(tools["delete"]))
    assert not me.get("pieces")


def test_a_game_that_opens_with_a_fault_counts_no_seats(draft):
    me = draft(GAME.replace("accepts: men", "per-seat: true, sise: 3"), ART)

    assert me.window.outline.rows["containers", "tray"].text(1) == ""


def test_a_game_that_opens_with_a_fault_has_its_name_and_choosers_start_beside_it(studio, tmp_path):
    (folder := tmp_path / "pegs").mkdir()
    (folder / "package.yaml").write_text("format: 1\nname: Pegs\npieces: {peg: {sise: 3}}\n")
    window = Drafter(studio.edit(Document(folder))).window
    assert window.windowTitle().startswith("Pegs (pegs)")
    assert browsing.near(window.properties) == tmp_path
    browsing.chosen(window.additions, folder / "peg.png")
    studio.browse(window)
    assert dialog_of(window).directory().path() == str(folder)
    dialog_of(window).reject()


def test_the_properties_of_a_large_selection_are_read_once_the_nudging_stops(draft, monkeypatch):
    me = draft("format: 1\nname: Pegs\npieces:\n" + "".join(f"  p{n}: {{at: [0, 0]}}\n" for n in range(12)))
    me.key("Ctrl+A")
    read = []
    monkeypatch.setattr(
        Field, "shown", lambda field, entry, shown=Field.shown: read.append(1) or shown(field, entry)
    )
    with me.document.editing("Nudge") as edit:
        for n in range(12):
            edit.set(("pieces", f"p{n}", "at"), [1, 0])
    assert not read
    rows = [row for form in me.window.properties.findChildren(Form) for row in form.rows]
    until(lambda: any(row.editor.shown.own == ["1", "0"] for row in rows))


def test_the_game_is_exported_as_it_stands_whole_or_as_a_sheet_of_one_container(draft, tmp_path):
    me = draft(GAME, ART)
    me.choose(None, "File", "Export a .pot file…")
    save_in(me, tmp_path / "mine.pot")
    until(lambda: "Exported" in me.said)
    assert load(tmp_path / "mine.pot").hash == me.document.package.hash

    me.choose(None, "File", "Export a CSV spreadsheet of", "Tray")
    save_in(me, sheet := tmp_path / "tray.csv")
    until(lambda: "tray.csv" in me.said)
    assert [line.partition(",")[0] for line in sheet.read_text("utf-8-sig").splitlines()] == ["key", "pawn"]


def test_a_problem_that_a_field_shows_leads_to_that_field(draft):
    me = draft(GAME.replace("step: 60", "step: wide").replace("at: b1", "at: [0, 0]"), ART)
    me.key("F8")

    assert me.window.tabs.currentWidget() is me.window.canvas
    assert me.window.focusWidget().text() == "wide"


@pytest.mark.parametrize(("count", "last"), [(200, "Card 199"), (201, "1 more…")])
def test_the_outline_lists_two_hundred_rows_at_a_time(draft, count, last):
    rows = "name\n" + "".join(f"Card {n}\n" for n in range(count))
    me = draft("format: 1\nname: T\npieces:\n  cards: {rows: c.csv, in: box}\n", {"c.csv": rows.encode()})
    cards = me.window.outline.rows["pieces", "cards"]
    assert cards.child(cards.childCount() - 1).text(0) == last


def test_what_a_saved_sheet_changed_is_not_wiped_out_by_the_tables_answer(studio, tmp_path):
    (desk := Desk(tmp_path)).imports(BIRDS)
    me = Drafter(studio.edit(Document(desk.game)))
    me.key("F5")
    until(lambda: not (me.window.playtest.busy or me.window.sheets.busy))
    desk.sheet.write_text(BIRDS.replace("Owl,2,3", "Owl,2,4"))
    until(lambda: "up to date" in me.said)
    assert me.said == "birds.csv: Changed: Owl.\nThe table is up to date."


@pytest.mark.parametrize("key", ["Ctrl+S", "Ctrl+W"])
def test_saving_and_closing_take_in_a_field_that_has_not_been_left(studio, tmp_path, key):
    (tmp_path / "package.yaml").write_text("format: 1\nname: Test\npieces: {coin: {size: 30}}\n")
    me = Drafter(studio.edit(Document(tmp_path)))
    me.outline("pieces", "coin")
    me.begin_filling("Key", "ducat")
    me.key(key)
    if key == "Ctrl+W":
        press(dialog_of(me.window), "Save")
    assert [kind.key for kind in load(tmp_path).game().kinds] == ["ducat"]


def test_the_rule_book_asks_before_it_discards_what_was_written(draft):
    me = draft("format: 1\nname: Test\npieces: {}\n")
    until(lambda: me.window.properties.findChild(RuleBook)).findChildren(QToolButton)[-1].click()
    book = dialog_of(me.window)
    book.page.insertPlainText("Pay 3\xa0€.")
    QTest.keyClick(book, Qt.Key.Key_Escape)
    assert book.isVisible()
    dialog_of(book).reject()
    press(book, "Keep")
    assert me.document.read("rules.md").decode().endswith("Pay 3\xa0€.")

    me.window.properties.findChild(RuleBook).findChildren(QToolButton)[-1].click()
    book = dialog_of(me.window)
    book.page.insertPlainText("Never mind.")
    book.close()
    press(dialog_of(book), "Discard")
    assert not dialog_of(me.window) and b"Never" not in me.document.read("rules.md")


def test_typing_in_a_layers_text_keeps_its_no_break_spaces(draft):
    me = draft('format: 1\nname: Test\npieces: {card: {face: {text: "3\xa0€"}}}\n')
    me.window.open_thing(("pieces", "card"))
    me.window.faces.settle()
    me.window.faces.bench.choose([0])
    me.window.faces.properties.start_editing()
    me.key("End", "Shift+Return")
    me.type("each")
    assert me.get("pieces", "card", "face", "text") == "3\xa0€\neach"


def test_repeating_for_every_seat_is_seen_however_true_is_spelt(draft):
    me = draft("format: 1\nname: Test\npieces: {}\ncontainers: {tray: {at: [0, 150], per-seat: True}}\n")
    assert me.window.outline.rows["containers", "tray"].text(1) == "×2"
    me.outline("containers", "tray")
    me.key("Ctrl+G")
    assert me.get("containers", "tray", "per-seat") is None


def test_saving_takes_in_a_cell_that_is_being_typed_into(studio, tmp_path):
    (tmp_path / "package.yaml").write_text("format: 1\nname: Test\npieces: {coin: {fields: {cost: 1}}}\n")
    me = Drafter(studio.edit(Document(tmp_path)))
    me.outline("pieces", "coin")
    cells = next(
        each for each in me.window.properties.findChildren(QTableWidget) if each.accessibleName() == "Fields"
    )
    cells.setFocus()
    cells.setCurrentCell(0, 1)
    me.key("7", "Ctrl+S")
    assert load(tmp_path).game().kinds[0].fields["cost"] == "7"
