"""A club goes from SQLite to PostgreSQL, and by a backup to either."""

import re
import socket
from contextlib import closing
from functools import partial

import psycopg
import pytest
from cryptography import x509

from pot.client import join
from pot.client.club import Lobby
from pot.errors import PotError
from pot.model import requests
from pot.protocol import tls
from pot.protocol.lobby import CreateTable, ListTables
from pot_server import backup, moving
from pot_server.club import moderation
from pot_server.identity import OwnKey, own_key
from pot_server.postgres import cause
from pot_server.store import Store
from tests.club.clubhouse import Clubhouse
from tests.many.service import MANUAL
from tests.nginx import Nginx
from tests.postgres import sql
from tests.server.test_admin import admin  # noqa: F401
from tests.server.test_databases import opened
from tests.serving import Served


def test_invites_sessions_and_seats_outlast_a_move(tmp_path, game, database, admin):  # noqa: F811
    with Clubhouse(tmp_path) as club:
        served, login = club.served, club.login(name="ada")
        there = partial(admin, served.folder, "--database", database)
        with Lobby(login) as ada:
            listed = ada.ask(CreateTable("tic-tac-toe")).table
        with join(invite := served.open(game, 2), token="a" * 32) as player:
            player.ask(requests.Draw("deck"))
            seen = player.seat, sorted(map(player.name_of, player.table), key=str)
        with pytest.raises(PotError, match="Another server is using"):
            there("move")
        with pytest.raises(PotError, match="no server's data in postgresql"):
            there("users")
        served.stop()
    listings = [admin(served.folder, task) for task in ("users", "tables", "invite")]
    files = {path: path.read_bytes() for path in served.folder.iterdir()}
    assert there("move")["tables"] == 2
    assert {path: path.read_bytes() for path in files} == files
    assert [there(task) for task in ("users", "tables", "invite")] == listings
    with pytest.raises(PotError, match="holds a club already"):
        there("move")

    with (
        Served(tmp_path / "elsewhere", "--database", database, "--listen", f"127.0.0.1:{served.port}"),
        Lobby(login) as ada,
        join(invite, token="a" * 32) as player,
    ):
        assert (player.seat, sorted(map(player.name_of, player.table), key=str)) == seen
        player.ask(requests.Draw("deck"))
        newer = ada.ask(CreateTable("tic-tac-toe")).table
        assert [each.table for each in ada.ask(ListTables())] == [newer, listed]
        for words in ["notice", "Hello"], ["reset", "ada"], ["close", listed], ["invite", "server"]:
            there(*words)
        there("ban", "ada", "--reason", "Spam")
        with pytest.raises(PotError, match=r"banned.*Spam"):
            ada.wait_for(type(None))


@pytest.fixture
def folder(tmp_path):
    with (
        closing(Store(folder := tmp_path / "club")) as store,
        closing(moderation.open_database(folder)) as club,
    ):
        store.append([(opened(store, "a"), 1, b"move")], [])
        club.now(lambda sql: moderation.announce(sql, "Tabs\\t and \\N stay"))
    OwnKey(folder)
    return folder


def test_a_folder_that_was_moved_is_not_used_by_mistake(folder, tmp_path, database, admin):  # noqa: F811
    admin(folder, "backup", file := tmp_path / "backup.zip")
    admin(folder, "move", "--database", database)
    for mistake in (
        partial(admin, folder, "backup", file),
        partial(admin, folder, "bans"),
        partial(Store, folder),
    ):
        with pytest.raises(PotError, match=r"has moved to postgresql://.*--database"):
            mistake()
    (folder / "moved").rename(kept := tmp_path / "moved")
    assert admin(folder, "bans") == []
    kept.rename(folder / "moved")
    admin(folder, "restore", file, "--replace")
    assert admin(folder, "bans") == []


def test_a_database_of_another_user_is_refused_with_the_remedy(folder, database):
    sql(database, "CREATE ROLE lodger LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    with pytest.raises(PotError, match="must own the database"):
        moving.move(folder, re.sub(r"//[^@]*@", "//lodger@", database))


def test_a_missing_password_is_told_in_plain_words():
    error = psycopg.OperationalError("connection failed: fe_sendauth: no password supplied")
    assert "~/.pgpass" in cause(error)


def test_the_manuals_nginx_shows_the_old_key_to_those_who_pin_it(folder, tmp_path):
    whole, pinned = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[:2]
    block = re.search(r"    server \{\n(?:.*\n){4}((?s:.*))\}", whole)
    copy = "server {" + pinned.replace("7654", "443").replace("/var/lib/pot", str(folder)) + block[1]
    with Nginx(tmp_path) as nginx:
        nginx.run(re.sub(r"10\.0\.0\.\d", "127.0.0.1", whole[: block.end(1)]) + copy + "}")
        with (
            socket.create_connection(("127.0.0.1", nginx.port)) as link,
            tls.pinning().wrap_socket(link, server_hostname=tls.PINNED_NAME) as secured,
        ):
            shown = x509.load_der_x509_certificate(secured.getpeercert(True))
    assert tls.pin(shown.public_key()) == OwnKey(folder).pin


def test_a_copy_that_differs_is_not_kept(folder, database):
    moderation.open_database(folder, url=database).close()
    sql(database, "ALTER TABLE remarks ALTER time TYPE real")
    with pytest.raises(PotError, match="copy of remarks differs"):
        moving.move(folder, database)
    assert not moving.has_club(database) and not sql(database, "SELECT 1 FROM entries")


def test_a_backup_of_postgresql_restores_to_either_database(folder, tmp_path, postgres, database, admin):  # noqa: F811
    moving.move(folder, database)
    sql(database, "UPDATE tables SET owner = 7")
    backup.back_up(folder, file := tmp_path / "backup.zip", 0, lambda *_: None, url=database)
    with pytest.raises(PotError, match="holds a club already"):
        admin(folder, "restore", file, "--database", database)
    assert admin(folder, "rekey", "--database", database) == {"tables": 1}
    for url in "", postgres.create():
        assert admin(tmp_path / "back", "restore", file, "--database", url)["tables"] == 1
        with closing(Store(tmp_path / "back", url)) as store:
            assert own_key(store.db).pin == OwnKey(folder).pin
            assert store.load("a").header.restored
            assert (store.load("a").entries, store.owner_of("a")) == ([b"move"], 0)
