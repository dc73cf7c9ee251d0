"""The server as the child of a player who hosts."""

import os
import re
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from pot.client import host, join
from pot.client.hosting import HomeServer
from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from tests.serving import eventually


def refuses(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) != 0


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2")
def test_others_get_in_only_once_let_in_and_a_killed_server_comes_back_as_it_was(game):
    with host(game, 2) as south:
        home = south.server
        # Loopback too, but not the address that a private server listens on.
        outside = Endpoint("127.0.0.2", home.port, home.invite.key)
        assert refuses(*outside.address)
        assert {each.port for each in home.let_others_in().endpoints} == {home.port}
        with join(str(replace(Invite.parse(south.invite), endpoints=(outside,)))) as north:
            hands = south.draw("deck"), north.draw("deck")
            home.process.kill()
            north.shuffle("deck"), south.shuffle("deck")
            assert (south.hand, north.hand) == hands
    assert home.process.returncode == 0
    assert not home.folder.exists()


def test_the_server_ends_when_its_parent_is_killed(tmp_path):
    script = (
        "import sys, pathlib; from pot.client.hosting import HomeServer;"
        "print(HomeServer(pathlib.Path(sys.argv[1])).port, flush=True); input()"
    )
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        port = int(parent.stdout.readline())
        assert not refuses("127.0.0.1", port)
        parent.kill()
    eventually(lambda: refuses("127.0.0.1", port), 5)


def test_a_server_that_cannot_start_says_why(server, tmp_path):
    with pytest.raises(PotError, match=f"Cannot listen on 127.0.0.1:{server.port}"):
        HomeServer(tmp_path, server.port)


def test_the_manuals_examples_run_with_no_qt():
    manual = (Path(__file__).parents[2] / "docs" / "client.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples[0].splitlines()) < 10
    script = "\n".join([*examples, "import sys; assert 'PySide6' not in sys.modules"])
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", script], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    for printed in re.findall(r"  # prints: (.*)", manual):
        assert printed.removesuffix("…") in done.stdout


# Python runs it first, in the script and in the server's process. It fails whatever would leave the machine.
_OFFLINE = """
import os, sys

def guard(event, given):
    host = given[1] if event in ("socket.connect", "socket.sendto") else given
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        if host[0] != "127.0.0.1":
            print("reached for", host, file=sys.stderr)
            raise OSError("This machine is offline.")

sys.addaudithook(guard)
print("offline", file=sys.stderr)
"""


def test_hosting_and_joining_reach_for_no_other_machine(game, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(_OFFLINE)
    script = """
import sys
from pot.client import host, join
with host(sys.argv[1], 2) as south, join(south.invite) as north:
    assert south.draw("deck") != north.draw("deck")
"""
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script, game], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "offline\n" * 2)
