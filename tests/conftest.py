import gc
import os
import sys
from inspect import signature
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import pytest

from pot.cli.loading import loading
from tests import sharing
from tests.postgres import database, postgres  # noqa: F401

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sharing.begin()


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The modules and the tests themselves stay to the end, so the collector need never go through them."""
    with loading():
        return (yield)


@pytest.fixture(scope="session")
def qapp():
    from PySide6.QtWidgets import QApplication

    gc.disable()  # As the running app does: only the windows' thread may free their objects.
    app = QApplication.instance() or QApplication([])
    yield app
    app.clipboard().clear()  # With no display, Qt would free what is on it after Python has gone, and crash.


@pytest.fixture(autouse=True)
def shared_games(request, monkeypatch):
    """A test of reading itself, or one that patches something, must see its games really read."""
    patches = "monkeypatch" in signature(request.function).parameters
    monkeypatch.setattr(sharing, "wanted", not patches and request.path.parent.name != "package")


_tests = count()


@pytest.fixture(autouse=True)
def collect():
    yield
    if not gc.isenabled():
        gc.collect(1 if next(_tests) % 40 else 2)


@pytest.fixture(autouse=True, scope="module")
def no_stray_windows():
    """Each that is left would slow every later change of theme."""
    yield
    if (widgets := sys.modules.get("PySide6.QtWidgets")) and (app := widgets.QApplication.instance()):
        from PySide6.QtCore import QEvent

        for window in app.topLevelWidgets():
            if not window.parent():
                window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Apart from pytest's own folders, all of which it lists to number each new one."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test touches the user's own tables, settings or cache."""
    folder = Path(mkdtemp(prefix="home", dir=homes))
    monkeypatch.setenv("POT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_router(monkeypatch):
    """No test looks for a router on the real network. Those that need one make a network of their own."""
    monkeypatch.setattr("miniupnpc.UPnP", lambda **options: pytest.fail("a test looked for the real router"))
