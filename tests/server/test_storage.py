"""Databases migrate themselves, and nobody can fill the disk or the memory."""

import sqlite3
from contextlib import closing

import pytest

from pot import package
from pot.client import background, host, join
from pot.client.connection import RefusedError
from pot.client.opening import open_table
from pot.engine.consent import Propose
from pot.errors import PotError
from pot.model import requests
from pot.protocol.invite import Endpoint
from pot_server import writer
from pot_server.database import Database
from pot_server.journals import census
from pot_server.server import Server
from pot_server.settings import MB, Settings
from pot_server.store import Store
from tests.serving import eventually, write_game


class Inside:
    """A server in this process, so that a test can set its limits and sweep it."""

    def __init__(self, folder):
        self.folder = folder
        self.server = self.do(lambda: Server(background.reactor(), folder))
        self.tables = self.server.tables
        self.do(lambda: self.server.listen(Endpoint("127.0.0.1", 0)))

    def do(self, action):
        async def work():
            result = action()
            return await result if hasattr(result, "__await__") else result

        return background.run(work).result(30)

    def open(self, game):
        return self.do(
            lambda: open_table(background.reactor(), self.server.invite(), package.load(game), 2, {})
        )

    def sweep(self):
        self.do(self.tables.sweep)

    def count(self, file, rows):
        with closing(sqlite3.connect(self.folder / f"{file}.sqlite")) as sql:
            return sql.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    def size(self):
        with closing(sqlite3.connect(self.folder / "pot.sqlite")) as sql:
            both = "SELECT entry FROM entries UNION ALL SELECT snapshot FROM snapshots"
            [(real,)] = sql.execute(f"SELECT sum(length(entry)) FROM ({both})")
            assert census(sql)[0][2] == real
            return real


@pytest.fixture
def inside(tmp_path):
    inside = Inside(tmp_path / "data")
    yield inside
    inside.do(inside.server.stop)


def test_migrations_apply_once_and_wholly_or_not_at_all(tmp_path):
    path, first = tmp_path / "some.sqlite", "CREATE TABLE a (b); INSERT INTO a VALUES ('x;y')"
    Database(path, [first]).close()
    with pytest.raises(PotError, match="no such table: c"):
        Database(path, [first, "DELETE FROM a", "DROP TABLE c"])
    with closing(Database(path, [first, "INSERT INTO a VALUES (2)"])) as database:
        assert database.now(lambda sql: sql.execute("SELECT b FROM a").fetchall()) == [("x;y",), (2,)]
    with pytest.raises(PotError, match="newer POT"):
        Database(path, [first])


def test_a_full_table_refuses_moves_but_can_be_saved(inside, game):
    with join(str(inside.open(game))) as player:
        player.ask(requests.Draw("chips", 1000, to="table"))
        for _ in range(2):
            player.ask(requests.Rotate([piece.handle for piece in player.table[-1000:]], 90))
        player.draw("deck")
        assert inside.count("pot", "snapshots") > 1
        assert list(inside.server.writer.sizes.values()) == [inside.size()]

        inside.tables.limits = Settings(table_mb=(inside.size() - 1) / MB)
        inside.sweep()
        with pytest.raises(RefusedError, match="stored all that the server allows"):
            player.draw("deck")
        player.ask(Propose("save"))
        assert len(player.hand) == 1
        assert list(inside.server.writer.sizes.values()) == [inside.size()]


def test_a_revision_counts_against_the_tables_limit(inside, tmp_path):
    inside.tables.limits = Settings(table_mb=0.1)
    with host(write_game(tmp_path / "game"), server=str(inside.server.invite()), playtest=True) as player:
        with pytest.raises(PotError, match="stored all that the server allows"):
            player.revise(package.load(write_game(tmp_path / "game", ballast=100_000)))
        assert player.draw("deck")


def test_on_a_nearly_full_disk_nothing_new_is_taken_and_then_play_waits(inside, game, monkeypatch):
    with join(str(inside.open(game))) as player:
        monkeypatch.setattr(inside.tables, "free_disk", lambda: 150 * MB)
        inside.sweep()
        for attempt in lambda: inside.open(game), lambda: inside.do(lambda: inside.tables.shelve(b"zip")):
            with pytest.raises(PotError, match="disk is nearly full"):
                attempt()
        player.draw("deck")

        monkeypatch.setattr(inside.tables, "free_disk", lambda: 50 * MB)
        inside.sweep()
        with pytest.raises(TimeoutError):
            player.ask(requests.Draw("deck"), timeout=0.2)
        assert inside.server.writer.trouble == "the disk is nearly full"
        monkeypatch.undo()
        inside.sweep()
        player.wait_until(lambda: len(player.hand) == 2)


def test_packages_in_memory_are_bounded_and_an_idle_table_makes_way(inside, tmp_path):
    games = [write_game(tmp_path / name, ballast=200_000) for name in "ab"]
    inside.tables.limits = Settings(packages_mb=1)
    invite = str(inside.open(games[0]))
    with join(invite) as player:
        hand = player.draw("deck")
        with pytest.raises(PotError, match="no memory to spare"):
            inside.open(games[1])
    eventually(lambda: inside.sweep() or not inside.tables.rooms)
    inside.open(games[1])
    inside.sweep()
    with join(invite, token=player.token) as back:
        assert back.hand == hand


def test_a_package_stays_while_it_is_shelved_or_a_table_uses_it(inside, game):
    tables, loaded = inside.tables, package.load(game)
    with pytest.raises(PotError, match=r"not a \.pot file"):
        inside.do(lambda: tables.shelve(b"no zip"))
    checked = inside.do(lambda: tables.shelve(loaded.zipped()))
    assert (checked.hash, checked.name, checked.seats) == (loaded.hash, "Trial", loaded.seats)

    def close(invite):
        inside.do(lambda: tables.delete(invite.table))
        inside.sweep()
        eventually(lambda: not inside.count("pot", "tables"))

    invite = inside.open(game)
    with join(str(invite)) as player:
        player.draw("deck")
        close(invite)
        with pytest.raises(PotError, match="has been closed"):
            player.wait_until(lambda: False)
    with pytest.raises(PotError, match="no longer has this table"):
        join(str(invite))
    assert inside.count("pot", "entries") == inside.count("pot", "snapshots") == 0

    invite = inside.open(game)
    inside.do(lambda: tables.unshelve(loaded.hash))
    assert inside.count("packages", "parts") == 1
    close(invite)
    eventually(lambda: not inside.count("packages", "parts"))


def test_the_write_ahead_log_does_not_grow_without_end(inside, game, monkeypatch):
    monkeypatch.setattr(writer, "_CHECKPOINT_PAGES", 30)
    with join(str(inside.open(game))) as player:
        for _ in range(300):
            player.shuffle("deck")
    assert (inside.folder / "pot.sqlite-wal").stat().st_size < inside.size()


def test_stopping_stores_what_is_queued_but_leaves_no_gap(tmp_path):
    class Waiting:
        dropped = False

    class Stalled:
        def callLater(self, *call):
            pass

    stopping = writer.Writer(Stalled(), Store(tmp_path))
    for row in (1, 1, b"a"), (1, 2, b"b"), (2, 2, b"follows one that failed"):
        stopping.append(Waiting(), row, None)
    stopping.stop()
    with closing(Store(tmp_path)) as store:
        assert (store.last_index(1), store.last_index(2)) == (2, 0)
