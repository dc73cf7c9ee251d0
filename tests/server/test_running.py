"""`pot serve` as docs/running-a-club.md describes it."""

import json
import logging
import re
import shutil
import ssl
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest
from prometheus_client.parser import text_string_to_metric_families

from pot.client import host, join
from pot.client.club import Lobby, register
from pot.engine.players import Say
from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from pot_server import operator_invites
from pot_server.advice import _whereabouts, advice
from pot_server.club import moderation
from pot_server.logs import JsonLines
from pot_server.settings import add_options, chosen
from tests.nginx import Nginx

MANUAL = (Path(__file__).parents[2] / "docs" / "running-a-club.md").read_text()


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def settings(*options):
    add_options(parser := ArgumentParser())
    return chosen(parser.parse_args(map(str, options)))


@contextmanager
def serving(*options):
    """Gives the process, what it printed, and its first line of log."""
    command = [sys.executable, "-m", "pot", "serve", "--listen", "127.0.0.1:0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            started = json.loads(process.stderr.readline())
            yield process, process.stdout.read1().decode(), started
        finally:
            process.kill()


def invites(printed):
    return re.findall(r"pot1://\S+", printed)


def test_the_manuals_file_is_read_and_options_win_over_it(tmp_path):
    (file := tmp_path / "pot.yaml").write_text(example("yaml") + "relay: yes\ntable-mb: 7\n")
    read = settings("--config", file, "--name", "007")
    assert (read.name, read.public, read.relay, read.table_mb) == (
        "007",
        ("games.example.org:7654",),
        True,
        7,
    )
    file.write_text("name: no\ndata: here\nrelay: on")
    read = settings("--config", file, "--no-relay")
    assert (read.name, read.folder, read.relay) == ("no", tmp_path / "here", False)


def test_every_fault_in_the_file_gets_its_line(tmp_path):
    (file := tmp_path / "pot.yaml").write_text(
        "acess: open\nlisten: 80\nlog: all\nfree-mb: -1\nplain: {a: b}\n"
    )
    with pytest.raises(PotError) as raised:
        settings("--config", file)
    assert str(raised.value).replace(str(file), "").splitlines() == [
        ":1: there is no setting 'acess'; did you mean 'access'?",
        ":2: listen: '80' is not an address: write HOST:PORT, such as 127.0.0.1:7654.",
        ":3: log: choose from info, warning, error",
        ":4: free-mb: expected a whole number, 0 or more",
        ":5: plain: expected yes or no",
    ]
    with pytest.raises(PotError, match="--table-mb: expected a whole number"):
        settings("--table-mb", "lots")
    with pytest.raises(PotError, match="give both"):
        settings("--key", "key.pem")


def test_a_line_of_the_log_hides_secrets_and_escapes_a_clients_text():
    error = KeyError("ace of spades")
    record = logging.makeLogRecord(
        {
            "msg": "Saw %s",
            "args": ("ab" * 16,),
            "who": "a\n\x1b\u2028b pot1://x/y",
            "exc_info": (KeyError, error, None),
        }
    )
    line = JsonLines().format(record)
    assert line.isascii() and line.isprintable() and "spades" not in line
    read = json.loads(line)
    assert (read["message"], read["who"], read["error"]) == (
        "Saw [hidden]",
        "a\n\x1b\u2028b [hidden]",
        "KeyError",
    )


def test_a_club_from_its_first_start_to_its_second(tmp_path, game):
    with serving("--data", tmp_path, "--metrics", "127.0.0.1:0") as (process, printed, started):
        operator, club, admin = invites(printed)
        logins = [
            register(each, name, "a password").result() for each, name in ((admin, "ada"), (club, "bob"))
        ]
        with Lobby(logins[0]) as ada, Lobby(logins[1]) as bob:
            assert (ada.me.role, bob.me.role) == ("admin", "member")
        with host(game, server=operator) as player:
            player.ask(Say("between us"))
            anyone = ssl._create_unverified_context()
            assert urlopen(f"https://{started['listen']}/health", context=anyone).read() == b"ok\n"
            with pytest.raises(OSError, match="404"):
                urlopen(f"https://{started['listen']}/metrics", context=anyone)
            page = urlopen(f"http://{started['metrics']}/metrics").read().decode()
            process.terminate()
            assert process.wait(10) == 0
        log = process.stderr.read().decode()
    figures = {
        each.name: each.value for kind in text_string_to_metric_families(page) for each in kind.samples
    }
    assert (figures["pot_players"], figures["pot_entries_total"], figures["pot_healthy"]) == (1, 2, 1)
    assert all(name in page for name in re.findall(r"`(pot_\w+)`", MANUAL))
    assert [json.loads(line)["message"] for line in log.splitlines()][-2:] == ["Opened a table", "Stopped"]
    assert not re.search(r"between us|a password|\[hidden\]|[0-9a-f]{32}", log)

    with serving("--data", tmp_path) as (_, printed, started):
        assert not invites(printed) and "metrics" not in started
        assert f"pot admin --data {tmp_path} invite" in printed


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        (["--config", "pot.yaml"], "--config pot.yaml"),
        (
            ["--config", "pot.yaml", "--database", "postgresql://a:secret@b/c"],
            "--database postgresql://a@b/c",
        ),
        (["--data", "x", "--database", "postgresql://a:secret@b/c"], "--database postgresql://a@b/c"),
    ],
)
def test_the_hint_leads_pot_admin_to_the_same_database(tmp_path, monkeypatch, options, hint):
    monkeypatch.chdir(tmp_path)
    Path("pot.yaml").write_text("database: postgresql://pot:secret@db/pot")
    add_options(parser := ArgumentParser())
    args = parser.parse_args(options)
    assert " ".join(_whereabouts(chosen(args), args)) == hint


def test_a_plain_server_is_not_told_to_listen_everywhere(tmp_path):
    plain = settings("--database", "postgresql://db/pot", "--plain", "--public", "localhost:443")
    offer = operator_invites.Offer((Endpoint("localhost", 443),), False, "")
    with closing(moderation.open_database(tmp_path)) as club:
        operator_invites.note(club.sql, offer)
        said = "".join(advice(plain, offer, Namespace(print_invites=False), club.sql))
    assert "--public" in said and "0.0.0.0" not in said


def test_a_relay_that_listens_everywhere_on_a_machine_with_no_network_is_told_what_to_do(tmp_path):
    offer = operator_invites.Offer((Endpoint("127.0.0.1", 7654),), True, "")
    with closing(moderation.open_database(tmp_path)) as club:
        operator_invites.note(club.sql, offer)
        said = advice(settings("--listen", "0.0.0.0:7654"), offer, Namespace(print_invites=False), club.sql)
    assert said[-2].endswith("invite relay") and "connect it to a network" in said[-1]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")
def test_systemd_finds_no_fault_in_the_manuals_unit(tmp_path):
    (unit := tmp_path / "pot.service").write_text(
        example("ini").replace("/opt/pot/.venv/bin/pot", sys.executable)
    )
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0 and "pot.service" not in done.stdout + done.stderr


def test_members_register_and_play_through_the_manuals_nginx(tmp_path, game, monkeypatch):
    with ExitStack() as stack:
        nginx = stack.enter_context(Nginx(tmp_path))
        monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
        port = nginx.port
        options = "--data", tmp_path / "data", "--plain", "--public", f"localhost:{port}"
        _, printed, started = stack.enter_context(serving(*options))
        site = example("nginx").replace("127.0.0.1:7654", started["listen"])
        nginx.run(f"events {{}} http {{access_log off; {site}}}")

        assert urlopen(f"https://localhost:{port}/health").read() == b"ok\n"
        operator, club, _ = invites(printed)
        assert Invite.parse(club).endpoints == (("localhost", port, ""),)
        with Lobby(register(club, "ada", "a password").result()) as ada:
            assert ada.me.name == "ada"
        with host(game, server=operator) as ann, join(ann.invite) as bob:
            ann.deal("deck", 2)
            bob.wait_until(lambda: len(bob.hand) == 2)
