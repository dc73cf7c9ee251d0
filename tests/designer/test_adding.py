"""The palette, the Add menu and dropped pictures."""

import random
from itertools import combinations

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog, QWidget

from pot.art import proving
from pot.package import load
from pot.package.sources import installed
from pot_designer.editing.adding.files import add_files
from pot_designer.editing.adding.guessing import guess, is_back, name_and_count
from pot_designer.editing.adding.offers import ADDITIONS, from_set
from pot_designer.editing.adding.palette import Palette
from pot_designer.editing.adding.sheet import SheetDialog
from pot_designer.editing.document import Document
from pot_designer.editing.forms.art import read_picture
from tests.art.test_proving import DOTS
from tests.package.making import svg

CENTRE = ("table", 0, 0)
READY = {text: add for text, add in ADDITIONS if not text.endswith("…")}


@pytest.fixture
def parent(qapp):
    widget = QWidget()
    yield widget
    widget.close()


@pytest.fixture
def document(qapp):
    made = Document.untitled({"package.yaml": b"format: 1\nname: New\npieces: {}\n"})
    yield made
    made.settle()
    made.close()


def game_of(document):
    document.settle()
    assert not document.faults
    return document.game


def until(done):
    for _ in range(4000):
        if done():
            return
        QTest.qWait(5)
    pytest.fail("it never happened")


def drop(parent, document, *paths):
    add_files(parent, document, paths, CENTRE)
    until(lambda: not parent.findChild(QProgressDialog))


def picture(file, width=63, height=88, dpi=96):
    image = QImage(width, height, QImage.Format_RGB32)
    image.fill(random.Random(file.name).randrange(0x202020, 0xE0E0E0))
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
    assert image.save(str(file))
    return file


@pytest.mark.parametrize("area", ["table", "hand"])
def test_everything_lands_free_and_selected_in_one_step_and_without_a_fault(parent, document, area):
    assert {f"{name.capitalize()} set" for name in installed("pot.sets")} < set(READY)
    for number, add in enumerate(random.Random(area).sample(list(READY.values()), len(READY)), 1):
        before = document.selection
        add(parent, document, (area, 0, 0))
        game = game_of(document)
        assert document.undo_stack.count() == number
        assert document.selection not in ([], before) and document.get(document.selection[0])

    place = area.replace("hand", "hand:1")
    lying = [
        (each, game.faces[game.kinds[each.kind].faces[0]]) for each in game.starts if each.place == place
    ]
    lying += [(each, each) for each in game.containers.values() if each.area == place]
    assert len(lying) > 20
    for (a, one), (b, other) in combinations(lying, 2):
        assert 2 * abs(a.x - b.x) > one.width + other.width or 2 * abs(a.y - b.y) > one.height + other.height


@pytest.mark.parametrize("grid", ["Square grid", "Hex grid", "Listed points"])
def test_a_grid_is_fitted_to_the_selected_board(parent, document, grid):
    READY["Board"](parent, document, CENTRE)
    with document.editing("Stretch") as edit:
        edit.set(("pieces", "board", "size"), [400, 200])
    READY[grid](parent, document, CENTRE)

    (made,) = game_of(document).grids
    assert made.board == 0
    assert 120 < max(abs(x) for x, _ in made.points.values()) < 200
    assert 60 < max(abs(y) for _, y in made.points.values()) < 100


def test_a_new_grid_does_not_take_the_names_of_points_that_pieces_start_on(parent):
    document = Document.untitled(load("chess").files)
    for _ in range(2):
        READY["Square grid"](parent, document, CENTRE)

    assert len(game_of(document).grids) == 5
    document.close()


def test_a_sets_deck_is_shuffled_and_what_is_added_again_gets_another_copy(parent, document):
    for add in [READY["German set"], from_set("dice", "d6").add] * 2 + [READY["Dice set"]]:
        add(parent, document, CENTRE)

    game = game_of(document)
    assert sum(each.place == "deck" for each in game.starts) == 64
    assert [(step.action, step.source) for step in game.setup] == [("shuffle", "deck")]
    assert len({(each.x, each.y) for each in game.starts if game.kinds[each.kind].key == "d6"}) == 2


def test_the_palette_shows_pictures_and_adds_by_mouse_and_by_keyboard(document):
    palette = Palette(document)
    palette.show()
    palette.set_name.setCurrentText("Dice set")
    until(lambda: palette.singles.count() and not palette.sets.item(0).icon().isNull())
    assert not any(palette.own.item(row).icon().isNull() for row in range(palette.own.count()))

    QTest.mouseClick(
        palette.own.viewport(), Qt.LeftButton, pos=palette.own.visualItemRect(palette.own.item(0)).center()
    )
    palette.singles.setCurrentRow(0)
    QTest.keyClick(palette.singles, Qt.Key_Return)
    assert [kind.key for kind in game_of(document).kinds] == ["card", "d6"]
    palette.close()


def test_a_folder_is_a_deck_with_its_back_and_counts_and_bad_files_are_named(parent, document, tmp_path):
    (folder := tmp_path / "Monsters").mkdir()
    for name in "goblin x3.png", "{troll}[2].jpg", "Back Alley.bmp", "back.png":
        picture(folder / name)
    (folder / "torn.png").write_bytes(picture(folder / "torn.png").read_bytes()[:70])
    (folder / "fake.png").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    (folder / "notes.txt").write_text("Not art.")
    drop(parent, document, folder)

    game = game_of(document)
    assert sorted(game.kinds[each.kind].name for each in game.starts) == [
        "Back Alley",
        *["goblin"] * 3,
        *["{troll}"] * 2,
    ]
    assert {game.faces[kind.back_face].layers[0].file for kind in game.kinds} == {"art/monsters/back.png"}
    assert "art/monsters/back-alley.png" in document.package.files
    assert parent.findChild(QMessageBox).text().splitlines()[1:] == [
        "fake.png is not a picture that can be read",
        "torn.png is cut short",
    ]
    assert document.undo_stack.count() == 1


def test_cancelling_adds_nothing(parent, document, tmp_path):
    files = [picture(tmp_path / "card.png")] * 5000
    add_files(parent, document, files, CENTRE)
    parent.findChild(QProgressDialog).canceled.emit()
    until(lambda: not parent.findChild(QProgressDialog))

    assert document.undo_stack.count() == 0 and not parent.findChild(QMessageBox)


def test_a_sprite_sheet_is_cut_at_its_seams_without_its_blank_cells(parent, document, tmp_path):
    sheet = QImage(5 * 100, 3 * 140, QImage.Format_RGB32)
    sheet.fill(Qt.white)
    with QPainter(sheet) as painter:
        for n in range(13):
            painter.fillRect(
                QRect(n % 5 * 100, n // 5 * 140, 100, 140), QColor.fromHsv(n * 77 % 360, 200, 200)
            )
    sheet.save(str(tmp_path / "heroes.png"))
    drop(parent, document, tmp_path / "heroes.png")
    dialog = parent.findChild(SheetDialog)
    assert dialog.summary.text() == "13 cards of 63 × 88 mm. 2 blank cells are left out."
    dialog.back.click()
    dialog.add.click()
    QApplication.processEvents()

    game = game_of(document)
    assert [game.faces[kind.faces[0]].layers[0].cell for kind in game.kinds] == list(range(12))
    assert {game.faces[kind.back_face].layers[0].cell for kind in game.kinds} == {12}


def test_loose_pictures_become_a_board_a_card_and_a_token(parent, document, tmp_path):
    sizes = {"land.png": (1000, 800), "ace.png": (250, 350), "coin.png": (64, 64)}
    drop(parent, document, *(picture(tmp_path / name, *size) for name, size in sizes.items()))

    kinds = [(kind.key, kind.board, kind.back is not None) for kind in game_of(document).kinds]
    assert kinds == [("land", True, False), ("ace", False, True), ("coin", False, False)]
    assert len(document.selection) == 3


@pytest.mark.parametrize("name", ["tile.png", "tile.jpg"])
def test_a_picture_made_for_print_keeps_its_size(qapp, tmp_path, name):
    assert guess(read_picture(picture(tmp_path / name, 600, 300, dpi=300))) == ("token", (50.8, 25.4))


def test_what_a_name_says():
    counts = {"goblin x3": 3, "goblin[12]": 12, "2x goblin": 2, "goblin_X4": 4, "goblin": 1}
    assert {name: name_and_count(name) for name in counts} == {
        name: ("goblin", n) for name, n in counts.items()
    }
    assert name_and_count("box3") == ("box3", 1)
    assert [is_back(name) for name in ("Back", "card_back", "00 back", "Fall back")] == [
        True,
        True,
        True,
        False,
    ]


def test_a_row_of_cards_has_room_for_five_side_by_side(parent, document):
    READY["Row of cards"](parent, document, CENTRE)
    [grid] = game_of(document).grids
    assert sorted(x for x, _ in grid.points.values()) == [-140, -70, 0, 70, 140]


@pytest.mark.parametrize(
    ("width", "height", "dpi", "sort", "length"),
    [
        (280, 280, 139, "token", 30),
        (280, 280, 140, "token", 50.8),
        (1181, 1181, 200, "token", 150),
        (1183, 1183, 200, "board", 150.2),
        (799, 799, 96, "token", 30),
        (800, 800, 96, "board", 300),
    ],
)
def test_each_side_of_the_limits_by_which_a_picture_is_sized(
    qapp, tmp_path, width, height, dpi, sort, length
):
    assert guess(read_picture(picture(tmp_path / "a.png", width, height, dpi))) == (sort, (length, length))


@pytest.mark.parametrize(("cards", "decks"), [(7, 0), (8, 1)])
def test_eight_cards_make_a_deck(parent, document, tmp_path, cards, decks):
    drop(parent, document, *(picture(tmp_path / f"{name}.png") for name in "abcdefgh"[:cards]))
    assert len(document.get(("containers",)) or ()) == decks


def test_a_drawing_that_would_take_minutes_is_refused(parent, document, tmp_path, monkeypatch):
    monkeypatch.setattr(proving, "SECONDS", 0.1)
    (file := tmp_path / "dots.svg").write_text(svg(DOTS.format(0.002) * 10))
    drop(parent, document, file)
    assert "dots takes too long" in parent.findChild(QMessageBox).text()
