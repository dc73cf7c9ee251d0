import pytest

from tests.package.making import Maker


@pytest.fixture
def make(tmp_path):
    return Maker(tmp_path / "game")
