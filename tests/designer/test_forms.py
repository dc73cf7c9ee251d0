"""The property panel, driven by its real widgets."""

import random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from pot.errors import PotError
from pot_designer.editing.document import Document
from pot_designer.editing.forms.form import Row
from pot_designer.editing.forms.panel import Properties
from pot_designer.editing.forms.words import spelt, understood

GAME = """\
format: 1
name: Trial
players: [2, 2..3]
seats: [South, North]
pieces:
  board: {size: 200, board: true}
  men:
    size: 20  # as sold
    fields: {side: white}
    kinds:
      king: {at: a1}
      pawn: {at: a2..c2, size: [10, 12]}
  cards:
    rows: cards.csv
    count: "{count}"
    in: deck
    back: {shape: rect, fill: blue}
  dice: {set: dice, only: d6, at: [150, 0]}
grids:
  squares: {on: board, columns: 3, rows: 3, step: 60}
containers:
  deck: {at: [-150, 0], accepts: cards}
  tricks: {per-seat: true, at: [0, 160]}
setup:
  - shuffle: deck
"""
KING, PAWN = (("pieces", "men", "kinds", key) for key in ("king", "pawn"))
GOBLIN = ("pieces", "cards", "kinds", "goblin")
BOARD, GRID, DECK = ("pieces", "board"), ("grids", "squares"), ("containers", "deck")
EVERYTHING = [(), ("table",), ("hand",), ("setup",), ("seats", 0), ("seats", 2), ("pieces", "men")]
EVERYTHING += [("pieces", "cards"), ("pieces", "dice"), KING, PAWN, GOBLIN, BOARD, GRID, DECK]


class Panel:
    def __init__(self):
        sheet = b"name,count,cost\ngoblin,3,1\ntroll,1,4\n"
        self.document = Document.untitled({"package.yaml": GAME.encode(), "cards.csv": sheet})
        self.document.settle()
        self.widget = Properties(self.document)
        self.widget.resize(300, 600)
        self.widget.show()
        self.widget.activateWindow()
        QApplication.processEvents()

    def select(self, *paths):
        self.document.select(paths)

    def find(self, name, sort=QWidget):
        (found,) = (
            each
            for each in self.widget.findChildren(sort)
            if each.isVisible() and each.accessibleName() == name
        )
        return found

    def row(self, label):
        return next(
            each for each in self.widget.findChildren(Row) if each.isVisible() and each.field.label == label
        )

    def type(self, name, text):
        box = self.find(name, QLineEdit)
        box.setFocus()
        box.selectAll()
        QTest.keyClick(box, Qt.Key_Backspace)
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key_Return)

    def choose(self, name, text):
        combo = self.find(name, QComboBox)
        combo.setCurrentIndex(combo.findText(text))
        assert combo.currentText() == text
        combo.activated.emit(combo.currentIndex())

    def click(self, name):
        self.find(name, QAbstractButton).click()

    def enter(self, name, row, column, text):
        cells = self.find(name)
        cells.setCurrentCell(row, column)
        cells.editItem(cells.item(row, column))
        box = next(each for each in cells.findChildren(QLineEdit) if each.isVisible())
        box.setText(text)
        QTest.keyClick(box, Qt.Key_Return)
        QApplication.processEvents()

    def get(self, path):
        self.document.settle()
        assert not self.document.faults
        return self.document.get(path)


@pytest.fixture
def panel(qapp):
    made = Panel()
    yield made
    made.document.settle()
    made.document.close()
    made.widget.close()


def test_looking_and_tabbing_through_every_form_writes_nothing_and_every_stop_has_a_name(panel):
    for selection in [[path] for path in EVERYTHING] + [[KING, PAWN], [BOARD, DECK], [BOARD, ("seats", 0)]]:
        panel.select(*selection)
        for _ in range(30):
            panel.widget.focusNextChild()
            if stop := QApplication.focusWidget():
                assert stop.accessibleName() or stop.text()

    assert panel.document.text == GAME
    assert panel.document.undo_stack.count() == 0


def test_a_run_of_typing_is_one_step_that_changes_only_its_value(panel):
    panel.select(("pieces", "men"))
    panel.type("Size: width", "125")

    assert panel.document.text == GAME.replace("size: 20  #", "size: 125  #")
    panel.document.undo_stack.undo()
    assert panel.document.text == GAME
    assert panel.find("Size: width").text() == "20"


def test_typing_goes_on_undisturbed_when_the_game_is_rebuilt(panel):
    panel.select(PAWN)
    box = panel.find("Position")
    box.setFocus()
    box.selectAll()
    for key in "[1,2] , [30,4]":
        QTest.keyClicks(box, key)
        panel.document.settle()

    assert box.hasFocus() and box.text() == "[1,2] , [30,4]"
    assert panel.get((*PAWN, "at")) == [["1", "2"], ["30", "4"]]


def test_a_familys_value_is_a_placeholder_that_can_be_gone_back_to(panel):
    panel.select(KING)
    assert (panel.find("Size: width").text(), panel.find("Size: width").placeholderText()) == ("", "20")

    panel.select(PAWN)
    panel.click("Reset size")
    assert panel.get(PAWN) == {"at": "a2..c2"}


def test_one_part_of_a_pair_changes_for_all_selected_and_each_keeps_the_other(panel):
    panel.select(KING, PAWN)
    assert panel.find("Size: height").placeholderText() == "Mixed"
    panel.type("Size: height", "30")

    assert [panel.get((*path, "size")) for path in (KING, PAWN)] == [["20", "30"], ["10", "30"]]
    assert panel.document.undo_stack.count() == 1


def test_a_fault_shows_beside_its_own_field_though_others_share_the_line(panel):
    panel.select(GRID)
    panel.type("Rows", "many")
    panel.document.settle()

    assert "many" in panel.row("Rows").fault.text()
    assert panel.row("Columns").fault.isHidden() and panel.widget.fault.isHidden()


def test_the_wheel_changes_no_choice(panel):
    panel.select(DECK)
    combo = panel.find("A draw takes")
    combo.setFocus()
    wheel = QWheelEvent(
        QPointF(5, 5),
        QPointF(),
        QPoint(),
        QPoint(0, -120),
        Qt.NoButton,
        Qt.NoModifier,
        Qt.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(combo, wheel)

    assert combo.currentIndex() == 0 and panel.document.text == GAME


def test_a_row_is_changed_by_an_override_that_can_be_dropped(panel):
    panel.select(GOBLIN)
    panel.type("Count", "5")
    panel.enter("Fields", 2, 1, "9")

    assert panel.get(GOBLIN) == {"count": "5", "fields": {"cost": "9"}}
    panel.widget.drop.click()
    assert panel.document.text == GAME


def test_a_table_adds_renames_and_deletes(panel):
    panel.select(BOARD)
    panel.enter("Marks", 0, 0, "life")
    panel.enter("Marks", 0, 1, "20")
    panel.enter("Marks", 0, 0, "health")
    assert panel.get((*BOARD, "marks")) == {"health": "20"}

    QTest.keyClick(panel.find("Marks"), Qt.Key_Delete)
    assert panel.document.text == GAME


def test_a_new_key_is_followed_and_a_taken_one_is_refused(panel):
    panel.select(DECK)
    panel.type("Key", "squares")
    assert "another" in panel.row("Key").fault.text() and panel.document.text == GAME

    panel.type("Key", "stock")
    assert panel.document.text == GAME.replace("deck", "stock")
    assert panel.document.selection == [("containers", "stock")]
    assert panel.row("Key").fault.isHidden()


def test_a_half_typed_key_goes_to_the_entry_that_it_was_typed_for(panel):
    panel.select(KING)
    QTest.keyClicks(panel.find("Key"), "x")
    panel.select(PAWN)

    assert list(panel.get(KING[:-1])) == ["xking", "pawn"]
    assert panel.find("Key").text() == "pawn"


def test_faces_are_added_named_reordered_and_removed(panel, tmp_path):
    panel.select(KING)
    panel.choose("Face", "A colour and a label")
    panel.type("Face: colour", "white")
    panel.click("Add: another face")
    panel.type("Face: name", "crowned")
    panel.click("Move the face up")
    assert panel.get((*KING, "faces", 0, "name")) == "crowned"
    assert panel.get((*KING, "faces", 1, 1, "colour")) == "black"

    panel.choose("Shows", "crowned")
    panel.click("Remove the face")
    QImage(8, 8, QImage.Format_RGB32).save(str(tmp_path / "My king.bmp"))
    panel.choose("Face", "A picture")
    panel.row("Picture").editor.take(tmp_path / "My king.bmp")
    assert panel.get(KING) == {"at": "a1", "faces": ["art/my-king.png"]}


def test_a_kind_can_do_without_its_familys_back(panel):
    panel.select(GOBLIN)
    panel.choose("Back", "None: never hidden")
    assert panel.get(GOBLIN) == {"back": "none"}

    panel.click("Reset back")
    assert panel.document.text == GAME


def test_a_piece_put_into_each_seats_container_loses_its_position_and_is_repeated(panel):
    panel.select(KING)
    panel.choose("Is in", "tricks")

    assert panel.get(KING) == {"in": "tricks", "per-seat": "true"}


def test_cards_taken_from_each_seats_container_to_a_shared_one_are_no_longer_repeated(panel):
    panel.select(("pieces", "cards"))
    panel.choose("Is in", "tricks")
    panel.select(GOBLIN)
    panel.choose("Is in", "deck")
    panel.document.settle()

    places = [start.place for start in panel.document.game.starts]
    assert [places.count(each) for each in ("deck", "tricks:1", "tricks:2")] == [3, 1, 1]


def test_a_grid_made_into_a_list_keeps_its_points(panel):
    panel.select(GRID)
    panel.type("Angle", "30")
    panel.type("Position: x", "7")
    panel.document.settle()
    before = panel.document.game.grids[0].points
    panel.choose("Pattern", "Listed points")
    panel.document.settle()

    assert panel.document.get((*GRID, "points", "a1")) == ["-60", "60"]
    assert panel.document.game.grids[0].points["c3"] == pytest.approx(before["c3"], abs=0.01)


def test_a_seat_that_is_only_a_name_gains_a_colour(panel):
    panel.select(("seats", 1))
    panel.type("Colour", "pink")

    assert panel.get(("seats",)) == ["South", {"name": "North", "colour": "pink"}]


def test_steps_are_added_changed_and_reordered(panel):
    panel.select(("setup",))
    panel.click("Add: deal")
    panel.type("Deal", "all")
    panel.click("Move the step up")

    assert panel.get(("setup",)) == [{"deal": "all", "from": "deck", "to": "hand"}, {"shuffle": "deck"}]


def test_the_rules_are_written_in_a_dialog(panel):
    panel.click("Write the rules")
    dialog = panel.widget.findChild(QDialog)
    dialog.findChild(QPlainTextEdit).appendPlainText("Be kind.")
    dialog.accept()

    assert b"Be kind." in panel.document.read(panel.get(("rules",)))


def test_any_list_reads_back_as_it_was_spelt():
    rng = random.Random(1)
    words = [
        "a2..h2",
        "{cost}",
        "1..{n}",
        "-3",
        "no",
        "it's",
        "a, b",
        "tricks:2",
        "x: y",
        "#fff",
        "*",
        "é",
        "",
    ]

    def value(depth):
        if not depth or rng.random() < 0.5:
            return rng.choice(words)
        values = [value(depth - 1) for _ in range(rng.randint(2, 3))]
        return values if rng.random() < 0.6 else dict(zip("abc", values, strict=False))

    for each in (value(3) for _ in range(300)):
        assert understood(spelt(each)) == each
    with pytest.raises(PotError, match="close each bracket"):
        understood("[1, 2")


def test_a_cell_is_typed_into_undisturbed_while_its_neighbour_is_rebuilt(panel):
    panel.select(GOBLIN)
    with panel.document.editing("Save the sheet") as edit:
        edit.write_file("cards.csv", b"name,count,cost\ngoblin,2,1\n")
    cells = panel.find("Fields")
    cells.editItem(cells.item(2, 1))
    QTest.keyClicks(box := cells.findChild(QLineEdit), "77")
    panel.document.settle()

    assert (cells.item(1, 1).text(), box.text()) == ("2", "77")
