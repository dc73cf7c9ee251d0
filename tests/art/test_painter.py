import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QBuffer, QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from pot.art import Painter, outline
from pot.art.decoding import decode
from pot.art.painter import MAX_IMAGE
from pot.art.pictures import Pictures
from pot.model.face import Face, Picture
from pot.package import bundled, load
from tests.package.making import png_header, svg

pytestmark = pytest.mark.usefixtures("qapp")
COLOURS = ["#ff0000", "#00ff00", "#0000ff", "#ffff00"]


def raster(form="png", size=40):
    """Four quarters, in COLOURS."""
    image = QImage(size, size, QImage.Format.Format_RGB32)
    half = size // 2
    with QPainter(image) as painter:
        for n, colour in enumerate(COLOURS):
            painter.fillRect(n % 2 * half, n // 2 * half, half, half, QColor(colour))
    buffer = QBuffer()
    image.save(buffer, form)
    return bytes(buffer.data().data())


def drawing():
    cells = (
        f'<rect x="{n % 2 * 5}" y="{n // 2 * 5}" width="5" height="5" fill="{c}"/>'
        for n, c in enumerate(COLOURS)
    )
    return svg("".join(cells))


def inked(image):
    return [
        (x, y) for x in range(image.width()) for y in range(image.height()) if image.pixelColor(x, y).alpha()
    ]


@pytest.fixture
def draw(make):
    def draw(keys, files=None, scale=2, marks=None):
        package = make(f"pieces: {{a: {{size: 20, {keys}}}}}", files)
        return Painter(package).image(package.game().faces[0], scale, marks)

    return draw


@pytest.mark.parametrize("form", ["png", "jpg"])
def test_a_raster_picture_is_clipped_smoothly_to_the_outline(draw, form):
    image = draw(f"outline: round, face: a.{form}", {f"a.{form}": raster(form)})
    assert (image.width(), image.height(), image.format()) == (
        40,
        40,
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    assert image.pixelColor(1, 1).alpha() == 0
    assert image.pixelColor(10, 10).red() > 240
    assert any(0 < image.pixelColor(x, 5).alpha() < 255 for x in range(40))


@pytest.mark.parametrize("scale", [0.2, 5])
@pytest.mark.parametrize("file", ["a.png", "a.svg"])
def test_a_cell_shows_nothing_of_its_neighbours(draw, file, scale):
    files = {"a.png": raster(), "a.svg": drawing()}
    for cell, colour in enumerate(COLOURS, 1):
        image = draw(f"face: {{image: {file}, sheet: [2, 2], cell: {cell}}}", files, scale)
        assert {image.pixelColor(n, n).name() for n in range(image.width())} == {colour}


def test_a_colours_last_pair_is_its_alpha(draw):
    assert draw("face: {shape: rect, fill: '#ff000080'}").pixelColor(9, 9).getRgb() == (255, 0, 0, 128)


@pytest.mark.parametrize("text", ["many words " * 20, "Unbreakable"])
def test_text_shrinks_into_its_frame(draw, text):
    xs, ys = zip(
        *inked(draw(f"face: {{text: {text}, size: 9, frame: [5, 5, 10, 10]}}", scale=4)), strict=True
    )
    assert 19 <= min(xs + ys) <= max(xs + ys) <= 60
    assert max(xs) - min(xs) > 30


def test_markup_is_drawn_as_it_is_written(draw):
    assert inked(draw("face: {text: <b></b>}"))


def test_a_mark_shows_its_present_value(draw):
    assert draw("marks: {m: 0}, face: {mark: m}", marks={"m": 17}) == draw("face: {text: 17}")


def test_a_broken_image_is_a_labelled_placeholder(draw):
    first, second = (draw(f"face: {name}", {name: png_header(9, 9)}, 8) for name in ("a.png", "b.png"))
    assert first.pixelColor(12, 12).name() == "#f3e3e3"
    assert first != second


def test_qt_is_never_left_to_guess_a_format():
    assert decode(svg().encode(), png=True).isNull()
    assert decode(svg().encode(), png=False).isNull()


def test_a_pngs_comments_are_never_unpacked():
    chunk = b"zTXtComment\0\0" + zlib.compress(b"x" * 1000)
    comment = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    data = raster()[:33] + comment + raster()[33:]
    assert QImage.fromData(data).textKeys()
    assert decode(data, png=True) == QImage.fromData(raster())
    assert not decode(data, png=True).textKeys()


def test_a_skin_changes_what_is_drawn_and_an_unknown_one_nothing(make):
    files = {"a.svg": svg(), "b.png": raster()}
    package = make("pieces: {a: {size: 20, face: a.svg}}\nskins: {Bright: {a.svg: b.png}}", files)
    drawn = [Painter(package, skin).image(package.game().faces[0], 2) for skin in ("", "Other", "Bright")]
    assert [image.pixelColor(30, 30).name() for image in drawn] == ["#ff0000", "#ff0000", COLOURS[3]]


def test_decoded_images_stay_within_the_memory_given(make):
    files = {f"{n}.png": raster(size=100 + 2 * n) for n in range(9)}
    package = make("pieces: {a: {each: {n: 0..8}, face: '{n}.png'}}", files)
    painter = Painter(package, memory=120_000)
    for face in package.game().faces * 2:
        assert painter.image(face, 1).pixelColor(9, 9).name() == COLOURS[0]
        assert 0 < painter.pictures.used <= 120_000


def test_a_vast_face_is_drawn_smaller(make):
    image = Painter(make("pieces: {}")).image(Face(10_000, 10, ()), 1000)
    assert 0 < image.width() * image.height() <= MAX_IMAGE


def test_threads_draw_what_the_main_thread_does():
    package = load("dice")
    faces, shared = package.game().faces * 3, Painter(package, memory=100_000)
    with ThreadPoolExecutor(3) as pool:
        images = list(pool.map(lambda face: shared.image(face, 1), faces))
    assert images == [shared.image(face, 1) for face in faces]


def test_paint_works_in_millimetres_and_leaves_the_painter_alone(make):
    package = make("pieces: {a: {size: 10, outline: round, face: a.png}}", {"a.png": raster()})
    image = QImage(50, 50, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(4, 4)
        Painter(package).paint(painter, package.game().faces[0], None)
        assert not painter.hasClipping()
    assert image.pixelColor(30, 30).name() == COLOURS[3]
    assert image.pixelColor(1, 1).alpha() == image.pixelColor(45, 20).alpha() == 0


def test_a_hexagon_points_along_its_longer_side():
    assert outline(Face(60, 52, (), "hex")).contains(QPointF(17, 1))
    assert not outline(Face(52, 60, (), "hex")).contains(QPointF(17, 1))


@pytest.mark.parametrize("name", bundled())
def test_qt_can_read_all_the_bundled_art(name):
    files = load(name).files
    pictures, image = Pictures(files), QImage(9, 9, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        assert all(pictures.draw(painter, Picture(path, (0, 0, 9, 9))) for path in files if ".svg" in path)
