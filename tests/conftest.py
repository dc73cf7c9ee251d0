import gc
import os
from itertools import count

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def qapp():
    from PySide6.QtWidgets import QApplication

    gc.disable()  # As the running app does: only the windows' thread may free their objects.
    return QApplication.instance() or QApplication([])


_tests = count()


@pytest.fixture(autouse=True)
def collect():
    yield
    if not gc.isenabled():
        gc.collect(1 if next(_tests) % 40 else 2)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own tables, settings or cache."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("POT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_router(monkeypatch):
    """No test looks for a router on the real network. Those that need one make a network of their own."""
    monkeypatch.setattr("miniupnpc.UPnP", lambda **options: pytest.fail("a test looked for the real router"))
