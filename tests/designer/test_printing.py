import signal
import sys
from itertools import combinations
from threading import Event
from time import sleep

import pytest
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QProgressDialog, QPushButton

from pot.art import Painter
from pot.cli import main, progress
from pot.model.face import Face, Shape
from pot.package import load
from pot_designer.printing import contact, pdf
from pot_designer.printing.cutouts import Cutout, cutouts
from pot_designer.printing.dialog import PrintDialog
from pot_designer.printing.layout import MARGIN, PAPERS, pages

pytestmark = pytest.mark.usefixtures("qapp")
A4 = PAPERS["a4"]
CARD = Cutout("card", Face(63, 88, ()), Face(63, 88, (), name="back"))


@pytest.fixture
def game(tmp_path):
    (tmp_path / "package.yaml").write_text("""
format: 1
name: Small
pieces:
  cards: {each: {n: 1..5}, count: 2, in: deck, back: {shape: rect, fill: blue}}
  coin: {size: 20, outline: round}
  die: {size: 16, die: true, faces: {each: {n: 1..3}, text: "{n}"}}
containers: {deck: {facing: down}, bank: {supply: coin}}
""")
    return str(tmp_path)


@pytest.mark.parametrize("paper", PAPERS.values())
@pytest.mark.parametrize("bleed", [0, 2, 5])
def test_pieces_keep_their_size_and_clear_the_edge_and_each_other(paper, bleed):
    wanted = [CARD] * 11 + [Cutout("chit", Face(20, 30, ()))] * 40 + [Cutout("mat", Face(250, 100, ()))]
    fronts = pages(wanted, paper, bleed)[::2]
    assert sum(len(page.placed) for page in fronts) == len(wanted)
    for page in fronts:
        boxes = [QRectF(*each.box).adjusted(0.01, 0.01, -0.01, -0.01) for each in page.placed]
        assert all(sorted(p.box[2:]) == sorted((p.face.width, p.face.height)) for p in page.placed)
        assert all(QRectF(0, 0, *paper).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN).contains(b) for b in boxes)
        bled = [box.adjusted(-bleed, -bleed, bleed, bleed) for box in boxes]
        assert not any(a.intersects(b) for a, b in combinations(bled, 2))


@pytest.mark.parametrize(("paper", "fit"), [(A4, 9), (PAPERS["letter"], 8)])
def test_each_back_lies_behind_its_front(paper, fit):
    laid = pages([CARD] * 10, paper, 2)
    assert [len(page.placed) for page in laid] == [fit, fit, 10 - fit, 10 - fit]
    for front, back in zip(laid[2].placed, laid[3].placed, strict=True):
        assert back.box == pytest.approx((paper[0] - front.box[0] - front.box[2], *front.box[1:]))
        assert (back.face, back.turn) == (CARD.back, -front.turn)


def test_a_board_is_tiled_whole_and_no_tile_backs_another():
    laid = pages([CARD, Cutout("Map", Face(500, 350, ()))], A4, 2)[2:]
    assert [page.placed[0].part for page in laid[::2]] == [
        (x, y, 250, 175) for y in (0, 175) for x in (0, 250)
    ]
    assert laid[2].caption == "Map: row 1 of 2, column 2 of 2"
    assert not any(page.placed for page in laid[1::2])


def test_supplies_and_every_face_of_a_die_are_printed(game):
    names = [each.name for each in cutouts(load(game).game(), {5: 0, 6: 1}, supply=4, backs=True)]
    assert names == ["coin"] * 4 + ["die"] * 3


def test_the_bleed_has_the_colour_of_the_edge(game):
    whole = 0, 0, 20, 20
    image = pdf._picture(Painter(load(game)), 2, Face(20, 20, (Shape("rect", whole, "#ff0000"),)), whole, ())
    assert (image.width(), image.pixelColor(2, 2).name()) == (283, "#ff0000")


@pytest.mark.parametrize(
    ("options", "count", "box"), [([], 4, b"595"), (["--paper", "Letter", "--no-backs"], 2, b"612")]
)
def test_the_pdf_has_its_pages_and_a_terminal_sees_progress(
    game, tmp_path, capsys, monkeypatch, options, count, box
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "monotonic", iter(range(1000)).__next__)
    assert main(["print", game, "-o", str(tmp_path / "a.pdf"), *options]) == 0
    data = (tmp_path / "a.pdf").read_bytes()
    assert data.count(b"/MediaBox [0 0 " + box) == count
    assert f"Pages: {count - 1} of {count}" in capsys.readouterr().err


def test_an_interruption_leaves_the_earlier_file_whole(game, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(Painter, "_layers", lambda *_: signal.raise_signal(signal.SIGINT))
    (tmp_path / "a.pdf").write_text("earlier")
    assert main(["print", game, "-o", str(tmp_path / "a.pdf")]) == 130
    assert [each.read_text() for each in tmp_path.glob("a.pdf*")] == ["earlier"]
    assert not capfd.readouterr().err


def test_a_pdf_that_grows_too_large_is_refused(game, tmp_path, capsys, monkeypatch):
    whole = tmp_path / "whole.pdf"
    assert main(["print", game, "-o", str(whole)]) == 0
    monkeypatch.setattr(pdf, "_MAX_BYTES", whole.stat().st_size + 20)  # Its date and identity may differ.
    assert main(["print", game, "-o", str(whole)]) == 0
    monkeypatch.setattr(pdf, "_MAX_BYTES", whole.stat().st_size - 20)
    assert main(["print", game, "-o", str(tmp_path / "a.pdf")]) == 1
    assert "one deck at a time" in capsys.readouterr().err
    assert not list(tmp_path.glob("a.pdf*"))


def test_a_contact_sheet_shows_each_kind_of_a_deck_once(game, tmp_path, capsys):
    assert main(["print", game, "--deck", "deck", "-o", str(tmp_path / "a.png")]) == 0
    assert "5 kinds" in capsys.readouterr().out
    assert QImage(str(tmp_path / "a.png")).width() > 1000


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["-o", "a.doc"], "name a .pdf"),
        (["-o", "missing/a.pdf"], "Cannot write"),
        (["-o", "a.pdf", "--bleed", "nan"], "0 to 5"),
        (["-o", "a.pdf", "--where", "n=9"], "nothing to print"),
    ],
)
def test_a_fault_is_told_in_words(game, options, words, capsys, monkeypatch):
    monkeypatch.chdir(game)
    assert main(["print", game, *options]) == 1
    assert words in capsys.readouterr().err


def until(condition):
    for _ in range(4000):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if condition():
            return
        sleep(0.005)
    pytest.fail("it never happened")


@pytest.fixture
def dialog(game):
    made = PrintDialog(None, load(game))
    made.open()
    yield made
    until(lambda: made.caption.text() != "Drawing…")
    made.close()


def test_the_dialog_previews_the_latest_choices_and_saves_them(dialog, tmp_path):
    QTest.keyClick(dialog.what, Qt.Key.Key_Down)
    QTest.keyClick(dialog.paper, Qt.Key.Key_Down)
    QTest.keyClick(dialog.backs, Qt.Key.Key_Space)
    until(lambda: dialog.caption.text() == "Page 1 of 2")
    assert dialog.summary.text() == "10 pieces on 2 pages of Letter. Print at actual size, on one side."
    dialog.save.click()
    chooser = dialog.findChild(QFileDialog)
    chooser.setDirectory(str(tmp_path))
    chooser.accept()
    until(dialog.view.isVisible)
    assert (tmp_path / "small-deck.pdf").read_bytes().count(b"/MediaBox [0 0 612") == 2


def test_the_dialog_makes_a_contact_sheet_and_refuses_an_empty_print(dialog, tmp_path):
    dialog.what.setCurrentText("Bank")
    dialog.supply.setValue(0)
    until(lambda: not dialog.save.isEnabled())
    assert "nothing to print" in dialog.summary.text()
    dialog.form.setCurrentIndex(1)
    until(dialog.save.isEnabled)
    dialog.save_as(tmp_path / "a.png")
    until(dialog.view.isVisible)
    assert not QImage(str(tmp_path / "a.png")).isNull()


def test_cancel_leaves_no_file(dialog, tmp_path, monkeypatch):
    until(dialog.summary.text)
    begun, cancelled = Event(), Event()
    monkeypatch.setattr(pdf, "_cut_marks", lambda *_: (begun.set(), cancelled.wait(20)))
    dialog.save_as(tmp_path / "a.pdf")
    until(begun.is_set)
    dialog.findChild(QProgressDialog).findChild(QPushButton).click()
    cancelled.set()
    until(lambda: not dialog.findChild(QProgressDialog))
    assert not list(tmp_path.glob("a.pdf*"))


def test_cut_marks_can_be_left_out(game, tmp_path, monkeypatch):
    monkeypatch.delattr(pdf, "_cut_marks")
    assert main(["print", game, "--card", "coin", "--no-cut-marks", "-o", str(tmp_path / "a.pdf")]) == 0


@pytest.mark.parametrize("outline", ["rect", "round"])
def test_a_face_without_pictures_is_traced_and_looks_as_its_pixels_would(game, monkeypatch, outline):
    layers = Shape("rect", (0, 0, 60, 30), "#ff0000"), Shape("rect", (0, 30, 60, 30), "#0000ff")
    page = pages([Cutout("tile", Face(60, 60, layers, outline=outline))], A4, 3)[0]
    press = pdf.Press(Painter(load(game)), A4, 3, False)
    traced = press.proof(page)
    assert press._picture.cache_info().misses == 0
    monkeypatch.setattr(pdf, "_is_plain", lambda _: False)
    pixels, (x, y, *_) = press.proof(page), page.placed[0].box
    for across, down in (-5, 10), (-2, 10), (2, 2), (30, 20), (30, 40), (62, 62), (30, 65):
        spot = round((x + across) * 6), round((y + down) * 6)
        assert traced.pixelColor(*spot) == pixels.pixelColor(*spot)


@pytest.mark.parametrize("traced", [True, False])
def test_the_bleed_of_a_thin_border_does_not_show_what_is_inside_it(game, monkeypatch, traced):
    layers = Shape("rect", (0, 0, 60, 60), "#ff0000"), Shape("rect", (1, 1, 58, 58), "#0000ff")
    page = pages([Cutout("tile", Face(60, 60, layers))], A4, 4)[0]
    monkeypatch.setattr(pdf, "_is_plain", lambda _: traced)
    proof, (x, y, *_) = pdf.Press(Painter(load(game)), A4, 4, False).proof(page), page.placed[0].box
    assert proof.pixelColor(round((x - 1) * 6), round((y + 30) * 6)).name() == "#ff0000"


@pytest.mark.parametrize(
    ("option", "within", "beyond"),
    [("--bleed", 0, -0.1), ("--bleed", 5, 5.1), ("--supply", 0, -1), ("--supply", 1000, 1001)],
)
def test_the_bleed_and_a_supply_are_taken_up_to_their_limits(game, tmp_path, option, within, beyond):
    command = ["print", game, "--deck", "deck", "-o", str(tmp_path / "a.pdf")]
    assert [main([*command, f"{option}={each}"]) for each in (within, beyond)] == [0, 1]


def test_letter_holds_nine_cards_without_bleed():
    assert len(pages([CARD] * 10, PAPERS["letter"], 0)[0].placed) == 9


@pytest.mark.parametrize(("beyond", "tiled"), [(-0.1, False), (0.1, True)])
def test_only_a_piece_that_would_cross_the_margin_is_tiled(beyond, tiled):
    mat = Cutout("mat", Face(100, A4[1] - 2 * MARGIN + beyond, ()))
    assert (len(pages([mat], A4, 2)) > 1) == tiled


def test_a_contact_sheet_shrinks_only_to_stay_within_its_pixels(game, monkeypatch):
    def pixels():
        sheet = contact.contact_sheet(package.game(), {0: 1, 1: 1}, Painter(package), lambda *_: None)
        return sheet.width() * sheet.height()

    package = load(game)
    whole = pixels()
    monkeypatch.setattr(contact, "_MOST_PIXELS", whole * 1.002)
    assert pixels() == whole
    monkeypatch.setattr(contact, "_MOST_PIXELS", whole - 1)
    assert whole * 0.99 < pixels() < whole


@pytest.mark.parametrize(("length", "whole"), [(40, True), (41, False)])
def test_a_table_of_fields_cuts_a_long_cell(tmp_path, capsys, length, whole):
    text = f"format: 1\nname: T\npieces:\n  a: {{fields: {{rules: {'x' * length}}}}}\n"
    (tmp_path / "package.yaml").write_text(text)
    assert main(["inspect", str(tmp_path), "--table"]) == 0
    assert ("x" * length in capsys.readouterr().out) == whole
