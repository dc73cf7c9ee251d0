"""Huge images, with a small one standing in."""

import shutil

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter

from pot import folders
from pot.art import Painter
from tests.art.test_painter import COLOURS, raster

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(autouse=True)
def small_is_huge(monkeypatch):
    monkeypatch.setattr("pot.art.pictures.HUGE", 100)
    monkeypatch.setattr("pot.art.levels.TILE", 16)


@pytest.fixture
def board(make):
    return make("pieces: {a: {size: 100, face: a.png}}", {"a.png": raster(size=100)})


def corner(painter, board):
    return painter.image(board.game().faces[0], 1).pixelColor(90, 90).name()


def stores():
    return list((folders.cache() / "levels").iterdir())


def test_a_close_up_has_every_pixel_across_the_tiles_seams(make):
    source = QImage(101, 67, QImage.Format.Format_RGB32)
    for n in range(101 * 67):
        source.setPixel(n % 101, n // 101, 0xFF000000 | n * 2654435761 % 2**24)
    source.save(buffer := QBuffer(), "png")
    package = make("pieces: {a: {size: [101, 67], face: a.png}}", {"a.png": bytes(buffer.data().data())})
    image = QImage(40, 30, source.format())
    with QPainter(image) as painter:
        painter.translate(-61, -37)
        Painter(package).paint(painter, package.game().faces[0])
    assert image == source.copy(61, 37, 40, 30)


@pytest.mark.parametrize("scale", [0.05, 0.3, 1, 3])
def test_a_cell_shows_nothing_of_its_neighbours_at_any_level(make, scale):
    text = "pieces: {a: {each: {n: 1..4}, size: 50, face: {image: a.png, sheet: [2, 2]}}}"
    package = make(text, {"a.png": raster(size=128)})
    for face, colour in zip(package.game().faces, COLOURS, strict=True):
        image = Painter(package).image(face, scale)
        assert {image.pixelColor(n, n).name() for n in range(image.width())} == {colour}


def test_it_is_decoded_once_and_not_kept_in_memory(board, monkeypatch):
    first = Painter(board)
    assert corner(first, board) == COLOURS[3]
    assert first.pictures.used < 4 * 100 * 100
    monkeypatch.delattr("pot.art.levels.decode")
    assert corner(Painter(board), board) == COLOURS[3]


def test_a_cache_that_is_spoilt_or_cleared_is_made_again(board):
    corner(painter := Painter(board), board)
    (store,) = stores()
    store.write_bytes(store.read_bytes()[:200] + bytes(3000) + store.read_bytes()[3200:])
    assert corner(painter, board) == COLOURS[3]
    shutil.rmtree(folders.cache())
    assert corner(painter, board) == COLOURS[3]
    assert stores() == [store]


def test_it_is_drawn_even_if_the_cache_cannot_be_written(board):
    folders.cache().write_text("not a folder")
    assert corner(Painter(board), board) == COLOURS[3]


def test_old_levels_make_room(board, make, monkeypatch):
    monkeypatch.setattr("pot.art.levels.MAX_DISK", 1)
    other = make("pieces: {a: {size: 100, face: a.png}}", {"a.png": raster(size=50)})
    for each in board, other:
        corner(Painter(each), each)
    assert len(stores()) == 1


def test_a_small_file_with_many_pixels_is_not_quick(board, make):
    flat = make("pieces: {a: {face: a.png}}", {"a.png": raster(size=1100)})
    assert len(flat.files["a.png"]) < 100_000
    assert [Painter(each).quick(each.game().faces[0]) for each in (board, flat)] == [True, False]
