"""A host's server that loads before it has a table."""

import subprocess
import sys

from pot.client import standby
from pot.client.hosting import HomeServer
from pot.client.standby import standing_by


def test_the_next_table_takes_the_server_that_stands_by_and_keeps_it(tmp_path):
    with standing_by("tic-tac-toe"):
        [waiting] = standby._waiting
        home = HomeServer(tmp_path / "a földer\nof two lines")
    try:
        assert home.process is waiting
        assert waiting.poll() is None
        assert (home.folder / "key.pem").exists()
    finally:
        home.stop()


def test_one_that_is_not_used_is_ended_and_was_told_no_private_address():
    with standing_by("https://example.org/secret.pot"):
        [waiting] = standby._waiting

    assert waiting.poll() is not None
    assert waiting.args[-1] == "--child"


def test_one_that_died_while_waiting_is_passed_over():
    with standing_by():
        [dead] = standby._waiting
        dead.kill()
        dead.wait()
        with standby.take() as taken:
            assert taken is not dead
            taken.kill()


def test_it_can_be_started_before_anything_slow_is_loaded():
    code = "import sys, pot.cli.play; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout

    assert not {"PySide6", "twisted", "msgspec", "pot.package"} & set(loaded.split())
