import random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from pot.art import Painter
from pot.model.face import ICON
from pot_designer.editing.document import Document
from pot_designer.editing.layout import actions
from pot_designer.editing.layout.editor import LayoutEditor
from tests.package.making import svg

Key, Held = Qt.Key, Qt.KeyboardModifier
DECK = """\
pieces:
  cards:
    rows: cards.csv
    face:
      - {shape: rect, fill: white}  # the paper
      # The title.
      - {text: '{name}', frame: [5, 5, 40, 10]}
      - {text: '{rules}', frame: [5, 50, 53, 20]}
"""
SHEET = f"name,rules,ink\nAnt,Pay [coin],red\nBee,{'Very long rules. ' * 60},blue\nCat,,green\n"
FACE = ("pieces", "cards", "face")


@pytest.fixture
def opened(qapp):
    editors = []

    def open_(text=DECK, path=("pieces", "cards"), sheet=SHEET):
        files = {"package.yaml": f"format: 1\nname: T\n{text}", "cards.csv": sheet, "a.svg": svg()}
        document = Document.untitled({name: data.encode() for name, data in files.items()})
        editors.append(editor := LayoutEditor(document))
        editor.resize(1100, 600)
        editor.show()
        editor.open(path)
        editor.settle()
        assert not document.faults
        return editor, document

    yield open_
    for editor in editors:
        editor.settle()
        editor.bench.document.close()
        editor.close()


def drag(editor, start, end, held=Held.NoModifier, release=True):
    easel, left = editor.easel, Qt.MouseButton.LeftButton
    first, last = (easel.to_pixels.map(QPointF(*at)) for at in (start, end))
    sorts = QMouseEvent.Type
    steps = (sorts.MouseButtonPress, first), (sorts.MouseMove, last), (sorts.MouseButtonRelease, last)
    for sort, at in steps[: 2 + release]:
        QApplication.sendEvent(easel, QMouseEvent(sort, at, at, left, left, held))


def menu_of(parent, name):
    button = next(each for each in parent.findChildren(QToolButton) if each.accessibleName() == name)
    button.menu().aboutToShow.emit()
    return {action.text().partition("\t")[0]: action for action in button.menu().actions()}


def test_a_drag_snaps_to_the_centre_and_changes_only_its_own_numbers(opened):
    editor, document = opened()
    before = document.text
    drag(editor, (20, 10), (26.2, 30))
    assert document.text == before.replace("[5, 5, 40, 10]", "[11.5, 25, 40, 10]")
    document.undo_stack.undo()
    assert document.text == before
    drag(editor, (20, 10), (26.2, 30), Held.AltModifier)
    assert document.get((*FACE, 1, "frame")) == ["11.2", "25", "40", "10"]


def test_a_handle_resizes_and_escape_cancels(opened):
    editor, document = opened()
    drag(editor, (20, 10), (20, 10))
    drag(editor, (45, 15), (57.6, 25))
    assert document.get((*FACE, 1, "frame")) == ["5", "5", "53", "20"]
    drag(editor, (5, 5), (31.5, 20), Held.ShiftModifier)
    assert document.get((*FACE, 1, "frame")) == ["31.5", "15", "26.5", "10"]
    drag(editor, (40, 20), (30, 33), release=False)
    assert editor.easel.face.layers[1].frame[1] == 28
    QTest.keyClick(editor.easel, Key.Key_Escape)
    assert (editor.easel.face.layers[1].frame[1], document.undo_stack.count()) == (15, 2)


def test_a_band_chooses_layers_and_keys_arrange_them_with_their_comments(opened):
    editor, document = opened()
    drag(editor, (1, 1), (62, 80))
    assert editor.bench.chosen == [1, 2]
    for _ in range(3):
        QTest.keyClick(editor.easel, Key.Key_Down)
    assert [document.get((*FACE, at, "frame", 1)) for at in (1, 2)] == ["6.5", "51.5"]
    assert document.undo_stack.count() == 1
    editor.stack.list.setCurrentRow(2, editor.stack.list.selectionModel().SelectionFlag.ClearAndSelect)
    QTest.keyClick(editor.stack.list, Key.Key_BracketRight, Held.ControlModifier)
    assert "10]}\n      - {shape: rect, fill: white}  # the paper\n" in document.text
    QTest.keyClick(editor.easel, Key.Key_D, Held.ControlModifier)
    assert (len(document.get(FACE)), editor.bench.chosen) == (4, [2])
    QTest.keyClick(editor.easel, Key.Key_Delete)
    assert len(document.get(FACE)) == 3


def test_text_and_colours_are_bound_to_columns_and_typing_is_one_step(opened):
    editor, document = opened()
    menu_of(editor, "Add text")["ink"].trigger()
    colours = menu_of(editor, "Take “Colour” from a column")
    assert [*colours] == ["ink"]
    colours["ink"].trigger()
    page = editor.properties.editors["text"].page
    QTest.keyClick(page, Key.Key_End)
    QTest.keyClicks(page, " <b>")
    editor.settle()
    assert document.undo_stack.count() == 3
    last = editor.bench.cards[2].fronts[0].layers[-1]
    assert (last.text, last.colour) == ("green <b>", "#3fa65b")


def test_an_icon_is_given_to_a_word_of_the_sheet_or_added_to_the_text(opened, tmp_path):
    editor, document = opened()
    (file := tmp_path / "Gold.svg").write_text(svg())
    editor.bench.choose([2])
    assert "Picture for [coin]…" in menu_of(editor, "Add an icon")
    editor.properties.add_icon(file, "coin")
    editor.properties.add_icon(file)
    editor.settle()
    assert document.get((*FACE, 2, "text")) == "{rules} [gold]"
    assert editor.easel.face.layers[2].text == f"Pay {ICON} {ICON}"
    failures = []
    document.failed.connect(failures.append)
    editor.properties.add_icon(tmp_path / "gone.png")
    assert (failures, document.undo_stack.count()) == (["gone.png is not a file"], 2)


def test_cards_with_tiny_text_are_flagged_found_and_cleared(opened):
    editor, _ = opened()
    proofs = editor.proofs
    proofs.only_cramped.click()
    assert [card.name for card in proofs.model.cards] == ["Bee"]
    QTest.mouseClick(proofs.view.viewport(), Qt.MouseButton.LeftButton, pos=QPointF(30, 30).toPoint())
    assert editor.bench.card.name == "Bee"
    assert "shrunk to" in editor.stack.list.item(0).text()
    editor.bench.change("Grow", {2: {"frame": [0, 0, 63, 88]}})
    editor.settle()
    assert len(proofs.model.cards) == 3
    assert not proofs.model.cramped


def test_only_cards_in_sight_are_drawn_and_a_changed_row_redraws_one(opened, monkeypatch):
    drawn, image = [], Painter.image
    monkeypatch.setattr(
        Painter, "image", lambda self, face, *more: drawn.append(face) or image(self, face, *more)
    )
    sheet = "name,rules\n" + "".join(f"Card {n},Rule {n}\n" for n in range(200))
    editor, document = opened(sheet=sheet)
    assert 5 < len(drawn) < 30
    drawn.clear()
    with document.editing("Change a row") as edit:
        edit.write_file("cards.csv", sheet.replace("Rule 2\n", "New\n").encode())
    editor.settle()
    assert [face.layers[-1].text for face in drawn] == ["New"]


def test_a_picture_that_changes_under_its_old_name_is_drawn_again(opened):
    editor, document = opened("pieces: {cards: {face: a.svg}}")
    with document.editing("Repaint") as edit:
        edit.write_file("a.svg", svg('<rect width="10" height="10" fill="#00ff00"/>').encode())
    editor.settle()
    assert editor.easel.grab().toImage().pixelColor(editor.easel.rect().center()).name() == "#00ff00"


def test_a_row_takes_a_layout_of_its_own_and_gives_it_back(opened):
    editor, document = opened(path=("pieces", "cards", "kinds", "Cat"))
    before = document.text
    editor.sharing.click()
    drag(editor, (20, 10), (20, 30))
    editor.settle()
    assert [card.fronts[0].layers[1].frame[1] for card in editor.bench.cards] == [5, 5, 25]
    editor.sharing.click()
    assert document.text == before


@pytest.mark.parametrize(
    "entry",
    [
        "{size: 20}",
        "{face: a.svg}",
        "{face: [a.svg, {text: x}]}",
        "{face: {shape: rect, fill: red, frame: ['{players}', 0, 9, 9]}}",
        "{face: {name: Top, layers: a.svg}}",
        "{faces: a.svg}",
        "{faces: [{name: up, image: a.svg}, a.svg]}",
        "{faces: {each: {n: 1..2}, name: 'n{n}', text: '{n}'}, back: a.svg}",
        "{face: {name: N, shape: rect}, back: a.svg, kinds: {a: {face: {fill: red}, back: none}, b: {}}}",
        "{face: {shape: rect, fill: red}, kinds: {a: {face: a.svg}}}",
        "{per-seat: true, count: 0, face: {text: '{seat-name}'}}",
        "{face: a.svg}\nvariants: {when: {players: 2}, pieces: {cards: {face: {text: x}}}}",
    ],
)
def test_every_way_of_writing_a_face_can_be_edited(opened, entry):
    editor, document = opened(f"pieces:\n  cards: {entry}\n")
    bench, before = editor.bench, document.text
    for side in bench.sides[0], bench.sides[-1]:
        bench.turn(side)
        name = bench.card.face(side.number).name
        assert editor.easel.face.layers == bench.card.face(side.number).layers
        tops = [slot.frame[1] + 2 for slot in bench.slots]
        bench.choose(range(len(tops)))
        actions.nudge(bench, 0, 2, resize=False)
        actions.add_shape(bench, "hex")
        editor.settle()
        *moved, added = (built := bench.card.face(side.number)).layers
        assert not document.faults
        assert ([layer.frame[1] for layer in moved], added.outline, built.name) == (tops, "hex", name)
        assert editor.easel.face.layers == built.layers
    document.undo_stack.setIndex(0)
    assert document.text == before


def test_a_container_gets_a_background(opened):
    editor, document = opened("pieces: {}\ncontainers: {bag: {outline: round}}", ("containers", "bag"))
    menu_of(editor, "Add a shape")["Ellipse"].trigger()
    editor.settle()
    assert document.game.faces[document.game.containers["bag"].background] == editor.easel.face


def test_a_sets_piece_says_that_it_is_shared(opened):
    editor, _ = opened("pieces: {cards: {set: french, only: AS}}")
    assert "shared set “french”" in editor.note.text()
    assert "sets/french/art/" in editor.note.text()
    assert not any(button.isEnabled() for button in editor.stack.adders)


def test_a_fault_is_told_and_the_editor_outlives_any_text(opened):
    editor, document = opened()
    editor.bench.choose([1])
    for text in document.text.replace("{rules}", "{rulez}"), "pieces: [", "format: 1\nname: T\npieces: {}":
        with document.editing("Type") as edit:
            edit.set_text(text)
        editor.settle()
        assert editor.fault.isVisible() == bool(document.faults)
    assert editor.bench.card is None
    document.undo_stack.setIndex(0)
    editor.settle()
    assert len(editor.bench.slots) == 3


@pytest.mark.parametrize("seed", [4, 19])
def test_after_any_edits_the_card_on_show_is_the_card_that_is_built(opened, seed):
    family = "{face: {name: N, image: a.svg}, kinds: {a: {face: {fit: cover}}, b: {}, c: {rows: cards.csv}}}"
    editor, document = opened(f"pieces:\n  cards: {family}\n")
    bench, before, rng = editor.bench, document.text, random.Random(seed)
    steps = [
        lambda: editor.proofs.step(rng.randrange(5)),
        lambda: editor.sides.setCurrentIndex(rng.randrange(2)),
        lambda: editor.sharing.isVisible() and editor.sharing.click(),
        lambda: drag(editor, *((rng.uniform(0, 63), rng.uniform(0, 88)) for _ in "ab")),
        lambda: bench.choose(rng.sample(range(4), 2)),
        lambda: actions.add_text(bench, rng.choice(["{name}", "none", "a: #b"])),
        lambda: actions.add_image(bench, "a.svg"),
        lambda: actions.nudge(bench, 1, -1, rng.random() < 0.5),
        lambda: actions.restack(bench, rng.choice([1, -1])),
        lambda: actions.duplicate(bench),
        lambda: actions.delete(bench),
        document.undo_stack.undo,
    ]
    for _ in range(25):
        rng.choice(steps)()
        editor.settle()
        assert not document.faults, document.text
        assert editor.easel.face.layers == bench.card.face(bench.side.number).layers, document.text
    document.undo_stack.setIndex(0)
    assert document.text == before


def test_the_face_zooms_about_the_pointer_and_a_drag_still_moves_by_millimetres(opened):
    editor, document = opened()
    easel, whole = editor.easel, editor.easel.to_pixels
    at = whole.map(QPointF(31.5, 10))
    easel.zoom(3, at)
    assert easel.to_pixels.m11() == pytest.approx(3 * whole.m11())
    assert (easel.to_pixels.map(QPointF(31.5, 10)) - at).manhattanLength() < 3
    drag(editor, (20, 10), (21, 12), Held.AltModifier)
    assert document.get((*FACE, 1, "frame")) == ["6", "7", "40", "10"]
    QTest.keyClick(easel, Key.Key_0)
    assert easel.to_pixels == whole
