import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def qapp():
    from PySide6.QtWidgets import QApplication

    return QApplication.instance() or QApplication([])


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own tables, settings or cache."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("POT_HOME", str(folder))
    return folder
