"""`pot admin`, beside a real server and without one."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from random import Random
from threading import Event
from time import sleep
from zipfile import ZipFile

import pytest

from pot import package
from pot.cli import main
from pot.client import host, join
from pot.client.club import Lobby, log_in, register, reset, upload
from pot.errors import PotError
from pot.model import requests
from pot.protocol.invite import Invite
from pot.protocol.lobby import CreateTable, ListShelf, ListTables, Said
from pot_server.data_folder import RESTORING
from pot_server.store import Store
from tests.client.test_verify import end
from tests.serving import Served, eventually, write_game

PASSWORD = "a long password"


@pytest.fixture
def admin(capsys):
    def run(folder, *words):
        status = main(["admin", "--json", *map(str, words), "--data", str(folder)])
        printed = capsys.readouterr()
        if status:
            raise PotError(printed.err)
        return json.loads(printed.out)

    return run


def back_up(folder, file, *options):
    """In a process of its own, since it lowers its priority."""
    command = [sys.executable, "-m", "pot", "admin", "backup", file, "--data", folder, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def test_a_club_is_moderated_while_it_runs_and_while_it_is_stopped(own_server, admin, capsys):
    folder = own_server.folder
    club = admin(folder, "invite")["invite"]
    assert admin(folder, "invite", "server")["invite"] == own_server.invite
    with Lobby(register(club, "bob", PASSWORD).result()) as bob:
        table = bob.ask(CreateTable("tic-tac-toe", title="Noughts")).table
        [row] = admin(folder, "tables")
        assert (row["table"], row["title"], row["host"]) == (table, "Noughts", "bob")
        admin(folder, "notice", "Closing at ten")
        assert bob.wait_for(Said).remarks[-1].text == "Closing at ten"
        admin(folder, "close", table)
        eventually(lambda: not admin(folder, "tables"))
        admin(folder, "ban", "bob", "--reason", "Spam")
        with pytest.raises(PotError, match=r"banned.*Spam"):
            bob.wait_for(type(None))
    assert main(["admin", "--data", str(folder), "bans"]) == 0
    heading, line = capsys.readouterr().out.splitlines()
    assert line.index("Spam") == heading.index("BAN")
    for words, complaint in (
        (["ban", "nobody"], "Nobody here has the name"),
        (["close", table], "There is no table"),
        (["invite", "relay"], "not a relay"),
    ):
        with pytest.raises(PotError, match=complaint):
            admin(folder, *words)

    own_server.stop()
    admin(folder, "unban", "bob")
    admin(folder, "promote", "bob")
    code, renewed = admin(folder, "reset", "bob")["code"], admin(folder, "invite", "--renew")["invite"]
    own_server.start()
    with Lobby(reset(renewed, "bob", code, "another password").result()) as bob:
        assert bob.me.role == "admin"
    with pytest.raises(PotError, match="invite"):
        register(club, "late", PASSWORD).result()


def test_a_folder_with_no_server_is_named_and_left_alone(tmp_path, admin):
    with pytest.raises(PotError, match=r"no server's data in .* --database"):
        admin(tmp_path / "typo", "users")
    assert not (tmp_path / "typo").exists()


def test_the_operators_invites_can_be_withdrawn_and_a_tables_players_get_their_own(tmp_path, game, admin):
    with Served(tmp_path / "data", str(game), "--relay") as served:
        invite = partial(admin, served.folder, "invite")
        with join(invite("table")["invite"]) as guest, join(invite("host")["invite"]) as owner:
            assert (guest.mirror.me.host, owner.mirror.me.host) == (False, True)
        old, new = invite("relay")["invite"], invite("relay", "--renew")["invite"]
        with host(game) as home:
            with pytest.raises(PotError, match="not know that invite"):
                home.server.use_relay(Invite.parse(old))
            assert home.server.use_relay(Invite.parse(new)).relay
        new = invite("server", "--renew")["invite"]
        with pytest.raises(PotError, match="not know that invite"):
            served.open(game)
        served.invite = new
        assert served.open(game)


def test_a_backup_taken_under_load_restores_every_table(own_server, game, tmp_path, admin):
    folder, file, stop = own_server.folder, tmp_path / "backup.zip", Event()
    club = admin(folder, "invite")["invite"]
    login = register(club, "ada", PASSWORD).result()
    shelved = upload(login, package.load(write_game(tmp_path / "shelved", ballast=600_000))).result()
    with Lobby(login) as ada:
        listed = ada.ask(CreateTable(shelved.game)).table
    invites = [own_server.open(game, 2) for _ in range(6)]

    def chips(player):
        return sum(player.name_of(piece) == "chip" for piece in player.table)

    def play(player):
        while not stop.is_set():
            player.ask(requests.Draw("chips", to="table", at=(300, 300)))
            sleep(0.02)

    with ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        players = [stack.enter_context(join(invite)) for invite in invites]
        hands, least = [each.draw("deck", 2) for each in players], list(map(chips, players))
        playing = [pool.submit(play, each) for each in players]
        try:
            back_up(folder, file, "--speed", "4")
        finally:
            stop.set()
        assert [each.result() for each in playing] == [None] * 6
        most = list(map(chips, players))
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(PotError, match="Another server is using"):
        admin(folder, "restore", file, "--replace")
    own_server.kill()
    shutil.rmtree(folder)

    assert admin(folder, "restore", file) == {"tables": 7, "users": 1, "replaced": None}
    own_server.start()
    for invite, player, hand, before, after in zip(invites, players, hands, least, most, strict=True):
        with join(invite, token=player.token) as back:
            assert back.hand == hand
            assert before < chips(back) < after
            assert back.draw("deck")
    with Lobby(log_in(club, "ada", PASSWORD).result()) as ada, ada.join(listed) as seat:
        assert [each.table for each in ada.ask(ListTables())] == [listed]
        assert shelved in ada.ask(ListShelf()).games
        assert seat.draw("deck")
    assert own_server.log == ""


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    """A stopped server with a table of cards, a seat's token there, and a backup."""
    scratch = tmp_path_factory.mktemp("kept")
    with Served(scratch / "data") as served, join(invite := served.open("cards", 2)) as player:
        back_up(served.folder, scratch / "backup.zip", "--speed", "0")
        player.shuffle("deck")
        seen = [player.name_of(card) for card in player.draw("deck", 12)]
    return served, invite, player.token, seen, scratch / "backup.zip"


def test_a_restore_keeps_the_data_that_it_replaces_and_repeats_no_shuffle(kept, admin):
    served, invite, token, seen, file = kept
    with pytest.raises(PotError, match="--replace"):
        admin(served.folder, "restore", file)
    aside = admin(served.folder, "restore", file, "--replace")["replaced"]
    assert admin(aside, "tables")[0]["entries"] == admin(served.folder, "tables")[0]["entries"] + 2
    served.start()
    with served, join(invite, token=token) as player:
        player.shuffle("deck")
        assert [player.name_of(card) for card in player.draw("deck", 12)] != seen


def test_a_game_that_was_not_played_past_the_backup_is_not_called_forged(own_server, game, tmp_path, admin):
    with join(own_server.open(game, 2)) as ann, join(ann.invite) as bob:
        ann.shuffle("deck")
        own_server.stop()
        back_up(own_server.folder, tmp_path / "backup.zip", "--speed", "0")
        admin(own_server.folder, "restore", tmp_path / "backup.zip", "--replace")
        own_server.start()
        for player in ann, bob, ann, bob:
            player.draw("chips")
        end(ann, bob)
        verdict = bob.verify()
    assert (verdict.fault, verdict.lucky) == ("", 2)
    assert len(verdict.doubts) == 1 and "a restore from a backup" in verdict.doubts[0]


def test_a_damaged_or_newer_backup_changes_nothing(kept, tmp_path, admin):
    data, rng, bad, folder = kept[-1].read_bytes(), Random(0), tmp_path / "bad.zip", tmp_path / "data"
    Store(folder).close()
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    cuts = [rng.randrange(100, len(data) - 1000) for _ in range(5)]
    for harmed in (
        b"",
        *(data[:at] for at in cuts),
        *(data[:at] + b"\xff" * 99 + data[at + 99 :] for at in cuts),
    ):
        bad.write_bytes(harmed)
        with pytest.raises(PotError, match="damaged"):
            admin(folder, "restore", bad, "--replace")

    with ZipFile(kept[-1]) as archive:
        archive.extractall(tmp_path / "newer")
    with closing(sqlite3.connect(tmp_path / "newer" / "club.sqlite")) as sql:
        sql.execute("PRAGMA user_version = 99")
    with pytest.raises(PotError, match="newer POT"):
        admin(
            folder, "restore", shutil.make_archive(tmp_path / "newer", "zip", tmp_path / "newer"), "--replace"
        )
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before

    (folder / RESTORING).touch()
    with pytest.raises(PotError, match="cut short"):
        Store(folder)
