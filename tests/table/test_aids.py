import pytest
from PySide6.QtGui import QColor, QImage, QPalette

from pot.package import bundled, load
from pot.table.aids import pages
from tests.package.making import Maker, svg
from tests.table.sitter import until

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def make(tmp_path):
    return Maker(tmp_path / "game")


def shown(page):
    page.resize(270, 600)
    page.show()
    return page


def colours(page):
    image = page.grab().toImage()
    return {image.pixelColor(x, y).name() for x in range(0, 270, 2) for y in range(0, 200, 2)}


@pytest.mark.parametrize("name", bundled())
def test_the_bundled_pages_are_named_and_fit_the_panel(name):
    package = load(name)
    made = pages(package)
    assert [title for title, _ in made] == ["Rules", *package.aids]
    for title, page in made:
        assert shown(page).accessibleName() == title
        assert page.horizontalScrollBar().maximum() == 0


def test_markdown_loads_nothing_and_shows_html_as_typed(make, tmp_path):
    secret = QImage(60, 60, QImage.Format.Format_RGB32)
    secret.fill(QColor("#ff00ff"))
    secret.save(path := (tmp_path / "secret.png").as_posix())
    text = f"😀 ![a map]({path})\n\n| a |\n| - |\n| [![b]({path})](x) |\n\n<img src='{path}'>"
    ((_, page),) = pages(make("pieces: {}\nrules: r.md", {"r.md": text}))
    assert "#ff00ff" not in colours(shown(page))
    assert "😀 [a map]" in page.toPlainText()
    assert "\ufffc" not in page.toPlainText()
    assert "<img src=" in page.toPlainText()


def test_text_takes_its_colour_from_the_palette(make):
    ((_, page),) = pages(make("pieces: {}\naids: {A: a.md}", {"a.md": "# █\n\n| █ |\n| - |\n\n[██](x)"}))
    palette = page.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor("#202020"))
    palette.setColor(QPalette.ColorRole.Text, QColor("#ffffff"))
    page.setPalette(palette)
    seen = colours(shown(page))
    assert "#ffffff" in seen
    assert "#000000" not in seen


def test_a_small_text_cannot_ask_for_a_vast_table(make):
    text = "|a" * 100 + "|\n" + "|-" * 100 + "|\n" + "|b\n" * 1000
    ((_, page),) = pages(make("pieces: {}\nrules: r.md", {"r.md": text}))
    assert not page.document().rootFrame().childFrames()


def test_an_image_fits_the_width_and_keeps_its_proportions(make):
    tall = svg().replace("0 0 10 10", "0 0 10 30")
    ((title, page),) = pages(make("pieces: {}\naids: {Map: a.svg}", {"a.svg": tall}))
    shown(page)
    until(lambda: "#ff0000" in colours(page) and page.verticalScrollBar().maximum())
    assert (title, page.widget().height()) == ("Map", 3 * page.viewport().width())


def test_a_faulty_aid_is_reported_with_its_line(make):
    faults = make.faults("pieces: {}\naids:\n  A: a.md\n  B: b.pdf")
    assert "package.yaml:5: 'a.md' is missing" in faults
    assert "package.yaml:6: 'b.pdf' must be" in faults
