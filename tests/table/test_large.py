"""What large tables and huge pictures promise, apart from the timings of tests/bench."""

from threading import Event, current_thread, main_thread

import pytest
from PySide6.QtCore import QPointF, QRect, QSize
from PySide6.QtGui import QImage

from pot.art import levels, pictures
from pot.model import requests
from pot.protocol.messages import Pointer
from pot.table.looks import Look
from pot.table.surface import Camera
from tests.bench._table import games
from tests.bench._table.sides import Host, Ours
from tests.table.sitter import until


class Opened(Ours):
    def __init__(self, game):
        self.host = Host(game, games.laid_out(game))
        super().__init__(self.host, self.host.seated(), QSize(1000, 700))
        self.sprites = self.view.area.pieces
        self.window.tabletop.motion.enabled = False
        self.window.hints.deleteLater()

    def rest(self):
        for _ in range(3):
            until(lambda: not self.busy)

    def shown(self):
        """What is on the screen. A widget's own `grab` would paint it afresh."""
        for _ in range(3):
            until(lambda: True)
        return self._cut(self.window.screen().grabWindow(self.window.winId()))

    def true(self):
        """What the scene holds, painted from nothing."""
        self.view.thaw()
        return self._cut(self.window.grab())

    def move(self, handle, x, y):
        self.hear(self.host.play(2, requests.Move([(handle, x, y)])))

    def nearest(self, x, y):
        return min(self.sprites, key=lambda each: (self.place_of(each) - QPointF(x, y)).manhattanLength())

    def _cut(self, window):
        corner = self.view.mapTo(self.window, self.view.rect().topLeft())
        part = window.copy(self.view.rect().translated(corner))
        return part.toImage().convertToFormat(QImage.Format.Format_RGB32)


def differing(one, other):
    """How many pixels plainly differ, in green."""
    greens = (bytes(image.constBits())[1::4] for image in (one, other))
    return sum(abs(a - b) > 100 for a, b in zip(*greens, strict=True))


@pytest.fixture
def opened(app):
    made = []

    def opened(game):
        made.append(Opened(game))
        return made[-1]

    yield opened
    for each in made:
        each.close()


@pytest.fixture
def crowded(opened, tmp_path):
    table = opened(games.playing_cards(tmp_path, 500))
    table.rest()
    return table


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "HUGE", 1_000_000)
    return games.board(tmp_path, 4000, 2600)


def test_a_frozen_table_gives_way_to_a_true_one_with_what_moved_meanwhile(crowded):
    crowded.view.zoom(1.2)
    crowded.view.zoom(2)
    assert crowded.view.frozen
    crowded.move(crowded.nearest(900, 0), 30, 40)
    crowded.rest()

    assert not crowded.view.frozen
    assert differing(crowded.shown(), crowded.true()) == 0


@pytest.mark.parametrize("camera", [Camera(scale=0.6), Camera(scale=1.5, angle=90), Camera(700, 0, 1.4)])
def test_a_frozen_table_has_no_blank_where_the_camera_goes(crowded, camera):
    crowded.look(2)
    crowded.rest()
    crowded.view.zoom(1.1)
    crowded.view.aim(camera)
    assert crowded.view.frozen

    picture = crowded.view.viewport().grab().toImage()
    for left, top in (0, 0), (picture.width() - 100, picture.height() - 100):
        corner = (picture.pixelColor(left + x, top + y) for x in range(0, 100, 5) for y in range(0, 100, 5))
        assert any(colour.lightness() > 200 for colour in corner)


def test_a_pan_shows_the_true_table_and_other_players_leave_no_trails_on_it(crowded):
    crowded.look(1)
    crowded.rest()
    crowded.view._settle.timeout.disconnect()  # However slow the test, the pan goes on.
    for step in range(12):
        crowded.view.pan(QPointF(-37, 11))
        crowded.hear(Pointer(2, (200 + 9 * step, 0)))
        if step % 3 == 2:
            crowded.move(crowded.nearest(37 * step, -100), 30 * step, 40)
        crowded.shown()
    until(lambda: not crowded.busy)

    # Where two tiles meet, a card may be drawn a pixel off.
    assert differing(crowded.shown(), crowded.true()) < 200


def test_a_pointer_that_comes_during_a_pan_is_drawn_whole_across_two_tiles(crowded):
    crowded.look(0.3)
    crowded.rest()
    crowded.view._settle.timeout.disconnect()
    crowded.view.pan(QPointF(5, 5))
    crowded.rest()
    crowded.hear(Pointer(2, (-25 / 0.3, 100)))

    pointer = QRect(crowded.view.to_screen(QPointF(-25 / 0.3, 100)).toPoint(), QSize(50, 35))
    assert differing(crowded.shown().copy(pointer), crowded.true().copy(pointer)) < 10


def test_a_pan_paints_only_what_it_uncovers_and_the_name_plates_leave_no_trail(crowded):
    crowded.look(1)
    crowded.rest()
    crowded.view._settle.timeout.disconnect()
    painted, copy = [], crowded.view._copy
    crowded.view._copy = lambda region: (painted.extend(region), copy(region))
    for _ in range(3):
        crowded.view.pan(QPointF(-20, 20))
        crowded.shown()

    view = crowded.view.size()
    assert 0 < sum(each.width() * each.height() for each in painted) < view.width() * view.height() / 2
    assert differing(crowded.shown(), crowded.true()) < 200


def test_at_rest_the_art_has_the_screens_own_scale(crowded):
    crowded.look(0.83)
    crowded.rest()

    sprite = crowded.sprites[crowded.nearest(0, 0)]
    assert sprite.scale() * 0.83 * crowded.view.devicePixelRatioF() == pytest.approx(1, abs=1e-12)


def test_the_felt_is_whole_in_the_middle_of_a_zoom(opened, tmp_path):
    table = opened(games.playing_cards(tmp_path, 52))
    table.look(5)
    table.rest()
    table.view.fit()
    spot = table.view.to_screen(QPointF(table.view.area.area.width / 2 - 15, 0)).toPoint()
    passing = table.view.viewport().grab().toImage().pixelColor(spot)
    table.rest()

    assert passing.green() == pytest.approx(table.shown().pixelColor(spot).green(), abs=5)


def test_pieces_out_of_sight_give_their_memory_back_and_take_none_when_they_move(crowded):
    here, far = crowded.nearest(0, 0), crowded.nearest(1000, 0)
    crowded.view.aim(Camera(*crowded.place_of(here).toTuple(), 10))
    crowded.rest()
    crowded.move(far, 1000, 300)
    crowded.rest()
    assert crowded.sprites[here].pixmap().height() > 880
    assert crowded.sprites[far].pixmap().height() < 200

    crowded.view.aim(Camera(1000, 300, 10))
    crowded.rest()
    assert crowded.sprites[here].pixmap().height() < 200
    assert crowded.sprites[far].pixmap().height() > 880


def test_a_huge_picture_is_decoded_off_the_windows_thread_even_for_a_preview(opened, board, monkeypatch):
    go_on, threads, later, decode = Event(), [], [], levels.decode

    def slowly(*args):
        threads.append(current_thread())
        go_on.wait(10)
        return decode(*args)

    monkeypatch.setattr(levels, "decode", slowly)
    table = opened(board)
    until(lambda: threads)
    [sprite] = table.sprites.values()
    likeness = table.window.tabletop.sprites.pixmap(Look(sprite.look.face), 100, later.append)
    assert likeness.width() >= 100 and not later
    go_on.set()
    table.rest()

    assert later and main_thread() not in threads


def test_a_huge_board_is_sharp_when_zoomed_and_stays_so_when_its_look_changes(opened, board):
    table = opened(board)
    table.look(games.PIXELS_TO_THE_MM)
    table.rest()
    assert games.contrast(table.shown()) > 0.9

    table.window.tabletop.light(*table.sprites)
    table.rest()
    assert games.contrast(table.shown()) > 0.9
