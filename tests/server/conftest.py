import pytest

from tests.serving import Served, write_game


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("game"))


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared by the tests that leave it running. Nothing that they do may make it log an error."""
    with Served(tmp_path_factory.mktemp("server") / "data") as served:
        yield served
        assert served.process.poll() is None
        assert served.log == ""


@pytest.fixture
def own_server(tmp_path):
    with Served(tmp_path / "data") as served:
        yield served


@pytest.fixture
def invite(server, game):
    return server.open(game, 2)
