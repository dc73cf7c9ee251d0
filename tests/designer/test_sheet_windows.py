import json
import shutil
from pathlib import Path
from time import monotonic, sleep

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pot.package import load
from pot_designer.editing import sheets
from pot_designer.editing.document import Document
from pot_designer.editing.sheets import SheetWatcher
from pot_designer.importing.adding import deck_key
from pot_designer.importing.dialog import ImportDialog, can_import
from tests.designer.sheets import BIRDS, Desk, fields, picture


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def until(qapp):
    def wait(condition):
        deadline = monotonic() + 20
        while not condition():
            assert monotonic() < deadline
            qapp.processEvents()
            sleep(0.005)

    return wait


@pytest.fixture
def opened(until):
    """A document, its watcher and what that says."""
    documents = []

    def run(folder):
        documents.append(document := Document(folder) if folder else Document.untitled())
        watcher, said = SheetWatcher(document), []
        watcher.said.connect(said.append)
        until(lambda: not (watcher.busy or document.busy))
        return document, watcher, said

    yield run
    for document in documents:
        document.settle()
        document.close()


def cost(document, key="owl"):
    return document.package and fields(document.package).get(key, {}).get("cost")


def test_saving_the_sheet_in_any_way_or_its_art_reaches_the_document(desk, opened, until):
    picture(desk.art / "owl.png")
    desk.imports(BIRDS)
    document, _, said = opened(desk.game)
    for n in "45":  # As Excel does: the old file is moved away, and a new one takes its name.
        draft = desk.sheet.with_name("1A2B.tmp")
        draft.write_text(BIRDS.replace("Owl,2,3", f"Owl,2,{n}"))
        desk.sheet.replace(desk.sheet.with_name("old.tmp"))
        draft.replace(desk.sheet)
        until(lambda n=n: cost(document) == n)
    desk.sheet.write_text(BIRDS)
    until(lambda: cost(document) == "3")
    assert said == ["birds.csv: Changed: Owl."] * 3
    picture(desk.art / "owl.png", 9)
    until(lambda: document.package.files["art/owl.png"] == (desk.art / "owl.png").read_bytes())
    picture(desk.art / "jay.png", 7)
    until(lambda: "art/jay.png" in document.package.files)
    assert not document.modified


def test_a_half_written_sheet_removes_no_card(desk, opened, until, monkeypatch):
    desk.imports(BIRDS)
    document, _, said = opened(desk.game)
    monkeypatch.setattr(sheets, "sleep", lambda _: desk.sheet.write_text(BIRDS.replace("Owl,2,3", "Owl,2,4")))
    desk.sheet.write_text(BIRDS.partition("Jay")[0])
    until(lambda: cost(document) == "4")
    assert said == ["birds.csv: Changed: Owl."]


def test_a_sheet_that_stays_unreadable_is_told_of_and_followed_when_mended(desk, opened, until, monkeypatch):
    monkeypatch.setattr(sheets, "_RETRIES", (1,))
    desk.imports(BIRDS)
    document, _, said = opened(desk.game)
    desk.sheet.unlink()
    until(lambda: said)
    assert said[0].startswith("The cards stay as they were. Cannot read")
    desk.sheet.write_text(BIRDS.replace("Owl,2,3", "Owl,2,4"))
    until(lambda: cost(document) == "4")


def test_a_moved_game_follows_its_sheet_but_a_copy_or_a_strangers_reads_nothing(desk, opened, tmp_path, home):
    desk.imports(BIRDS)
    desk.sheet.write_text(BIRDS.replace("Owl,2,3", "Owl,2,4"))
    assert cost(opened(shutil.copytree(desk.game, tmp_path / "copy"))[0]) == "3"
    moved = desk.game.rename(tmp_path / "moved")
    (home / "imports").rename(home / "elsewhere")
    assert cost(opened(moved)[0]) == "3"
    (home / "elsewhere").rename(home / "imports")
    assert cost(opened(moved)[0]) == "4"


def test_the_dialog_shows_the_guess_takes_a_change_and_imports_by_keyboard(desk, until):
    desk.sheet.write_text(BIRDS)
    picture(desk.art / "owl.png")
    assert can_import(desk.sheet)
    assert not can_import(desk.art)
    dialog, made = ImportDialog(None, desk.sheet), []
    dialog.imported.connect(made.append)
    dialog.show()
    until(lambda: dialog.status.text() == "6 cards, 3 different. With a picture: 1.")
    assert (dialog.form.columns["count"].currentText(), dialog.preview.cards.count()) == ("Qty", 3)
    QTest.keyClick(dialog.form.columns["count"], Qt.Key.Key_End)
    until(lambda: "is not a number of copies" in dialog.status.text())
    QTest.keyClick(dialog.form.columns["count"], Qt.Key.Key_Home)
    until(lambda: dialog.status.text().startswith("3 cards"))
    assert "the cards follow" in dialog.notes.toPlainText()
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    until(lambda: made)  # The preview has told all that a report would.
    assert made == [desk.sheet.with_name("birds-game")]
    assert len(load(made[0]).game().starts) == 3


def test_a_deck_added_to_an_unsaved_game_follows_its_sheet_before_and_after_saving(desk, opened, until):
    desk.sheet.write_text(BIRDS)
    document, watcher, _ = opened(None)
    for _ in range(2):
        dialog = ImportDialog(None, desk.sheet, document)
        dialog.go.click()
        until(dialog.report.toPlainText)
        dialog.accept()
    until(lambda: not (watcher.busy or document.busy))
    assert (document.faults, len(document.game.starts), len(document.get(("containers",)))) == ((), 12, 4)
    desk.sheet.write_text(BIRDS.replace("Owl,2,3", "Owl,2,4"))
    until(lambda: cost(document, "birds-owl") == cost(document, "birds-2-owl") == "4")
    document.save_as(desk.game)
    desk.sheet.write_text(BIRDS)
    until(lambda: cost(document, "birds-owl") == "3")
    assert not document.modified


def test_a_new_picture_column_shows_at_once_and_can_be_undone(desk, opened, until):
    desk.imports("Name,Text\nOwl,Hoot at night\nJay,Steal a card\n")
    document, watcher, _ = opened(desk.game)
    picture(desk.art / "owl.png")
    desk.sheet.write_text("Name,Text,Image\nOwl,Hoot at night,art/owl.png\nJay,Steal a card,\n")
    until(lambda: "art/owl.png" in document.package.files and not watcher.busy)
    document.undo_stack.undo()
    assert "{art}" not in document.text


def test_a_further_deck_is_named_by_whole_words(qapp):
    document = Document.untitled()
    assert deck_key(document, Path("protograf-counters.xlsx")) == "protograf"
    document.settle()
    document.close()


def test_a_report_advises_the_dialogs_fields_and_not_the_commands_options(qapp, until, tmp_path):
    token = {
        "Name": "Custom_Token",
        "CustomImage": {"ImageURL": "https://example.org/a.png"},
        "Transform": {},
    }
    (file := tmp_path / "my-game.json").write_text(json.dumps({"ObjectStates": [token]}))
    dialog = ImportDialog(None, file)
    assert dialog.output.folder == tmp_path / "my-game"
    dialog.go.click()
    until(dialog.report.toPlainText)
    assert "try “Picture cache” or “Download”" in dialog.report.toPlainText()
