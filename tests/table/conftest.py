import sys

import pytest
from PySide6.QtGui import QImage

from pot import package
from pot.art import Painter
from pot.protocol.invite import Invite
from pot.table.app import App
from pot.table.gallery import Gallery
from tests.serving import Served
from tests.sharing import is_bundled
from tests.table.sitter import Sitter, until


@pytest.fixture(autouse=True)
def no_errors_in_slots(monkeypatch):
    """Qt prints an error in a slot and carries on, which would let a test pass."""
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: errors.append(error))
    yield
    if errors:
        raise errors[0]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("tables") / "server") as served:
        yield served


_load, _shown = Gallery._load, {}


def _load_bundled_once(gallery, source):
    """Every start window would load and draw all the bundled games again."""
    if source not in package.bundled():
        return _load(gallery, source)
    if source not in _shown:
        _shown[source] = _load(gallery, source)
    return _shown[source]


_image, _images = Painter.image, {}


def _draw_bundled_art_once(painter, face, scale, marks=None):
    """Every table would draw the same cards again, at the same few sizes."""
    art = tuple(painter._files.get(painter._skin.get(file, file)) for file in face.files)
    if not (art and all(map(is_bundled, art))) or face.width * face.height * scale**2 > 100_000:
        return _image(painter, face, scale, marks)
    if (key := (face, art, scale, *(marks or {}).items())) not in _images:
        _images[key] = _image(painter, face, scale, marks)
    return QImage(_images[key])


@pytest.fixture
def app(qapp, monkeypatch):
    monkeypatch.setattr(Painter, "image", _draw_bundled_art_once)
    monkeypatch.setattr(Gallery, "_load", _load_bundled_once)
    made = App("Ann")
    yield made
    for visit in list(made.visits):
        if visit.window:
            visit.window.leave()
    if made.start:
        until(lambda: not made.start.gallery.loading)
        made.start.close()
    until(lambda: True)


@pytest.fixture
def sit(app, server):
    """Open a game on the real server, and give a real window for each of the first players."""

    def sit(game, /, players=1, seats=None, all_seats=False, **options):
        loaded = package.load(game)
        options = {"rules": "off"} | options if loaded.referee else options
        app.name = "Ann"
        first = Sitter(
            app.play(loaded, seats or loaded.default_seats, options, all_seats, Invite.parse(server.invite))
        )
        sitters = [first]
        for app.name in ["Bob", "Cy", "Di"][: players - 1]:
            sitters.append(Sitter(app.join(Invite.parse(first.visit.ticket.invite))))
        until(lambda: all(len(each.channel.mirror.people.present) == players for each in sitters))
        return first if players == 1 else sitters

    return sit
