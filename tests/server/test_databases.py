"""The store answers alike in SQLite and in PostgreSQL, where it also fences its owners."""

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from pot.errors import PotError
from pot_server import journals
from pot_server.club import schema
from pot_server.club.schema import fact, open_database, set_fact
from pot_server.database import Database
from pot_server.identity import own_key
from pot_server.journals import Header, census
from pot_server.postgres import Session
from pot_server.sql import Away
from pot_server.store import NOBODY, NotOwner, Store
from tests.postgres import sql
from tests.serving import eventually

HEADER = Header("hash", 2, {}, b"key")


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue("database") if request.param == "postgres" else ""


def opened(store, table):
    store.zips.put("hash", b"zip")
    store.create(table, HEADER, b"set-up")
    return store.load(table).number


def test_a_table_is_stored_loaded_and_cleared_away(tmp_path, url):
    rng = random.Random(1)
    with closing(Store(tmp_path, url)) as store:
        store.zips.put("hash", zipped := rng.randbytes(300_000))
        first, second = opened(store, "a"), opened(store, "b")
        store.create("a", HEADER, b"another")
        entries = [rng.randbytes(9) for _ in range(700)]
        rows = [(first, index, each) for index, each in enumerate(entries, 1)]
        store.append([*rows[:400], (second, 1, b"\0")], [])
        store.append(rows[400:], [(first, 600, b"later")], [(2**40, first)])
        with pytest.raises(sqlite3.IntegrityError):
            store.append([(second, 2, b"new"), (first, 1, b"taken")], [])
        store.set_header(first, rekeyed := HEADER.rekeyed(3))
        identity = store.key, own_key(store.db).pin
    with closing(Store(tmp_path, url)) as store:
        assert (store.key, own_key(store.db).pin) == identity
        assert store.load("a") == (first, rekeyed, b"later", entries[600:], 2**40 + 900)
        assert store.stretch(first, 0, 600) == (b"set-up", entries[:600])
        assert census(store.db.sql) == [("b", 1, 7), ("a", 700, 2**40 + 900)]
        assert store.zips.get("hash") == zipped
        store.delete("a")
        store.delete("b")
        assert (store.load("a"), store.owner_of("a"), census(store.db.sql)) == (None, None, [])
        assert [each for each in iter(store.purge, None) if each] == ["hash", "hash"]
        store.zips.drop("hash")
        assert (store.uses("hash"), store.zips.get("hash"), store.last_index(first)) == (False, None, 0)


def test_a_club_of_the_first_release_is_brought_up_to_date(tmp_path, url, monkeypatch):
    def older(path, migrations, *others, **options):
        return Database(path, migrations[: {"pot": 3, "club": 3}[path.stem]], *others, **options)

    with monkeypatch.context() as patch:
        for module in journals, schema:
            patch.setattr(module, "Database", older)
        with closing(Store(tmp_path, url)) as store, closing(open_database(tmp_path, url=url)) as club:
            key, number = store.key, opened(store, "a")
            club.now(lambda sql: set_fact(sql, "motto", "Play on"))
            own_key(store.db)
    with closing(Store(tmp_path, url)) as store, closing(open_database(tmp_path, url=url)) as club:
        assert (store.key, store.load("a").number, fact(club.sql, "motto")) == (key, number, "Play on")
        assert not journals.has_club(store.db.sql)
        store.db.now(journals.note_club)
        assert journals.has_club(store.db.sql)
        club.sql.execute("DROP INDEX history_by_result")


@pytest.fixture
def pair(tmp_path, database):
    with closing(Store(tmp_path, database)) as one, closing(Store(tmp_path, database)) as other:
        one.owner, other.owner = 1, 2**40
        yield one, other


def test_every_write_of_a_stale_owner_is_refused(pair):
    stale, new = pair
    lost, kept = opened(stale, "lost"), opened(stale, "kept")
    assert stale.claim("lost", NOBODY) and stale.claim("kept", NOBODY)
    stale.append([(lost, 1, b"a"), (kept, 1, b"a")], [])
    assert not new.claim("lost", NOBODY)
    assert new.claim("lost", stale.owner)
    for write in (
        lambda: stale.append([(kept, 2, b"b"), (lost, 2, b"b")], []),
        lambda: stale.append([(lost, 2, b"b")], [(lost, 2, b"snapshot")], [(5, lost)]),
        lambda: stale.set_header(lost, HEADER.rekeyed(1)),
        lambda: stale.delete("lost"),
    ):
        with pytest.raises(NotOwner):
            write()
    stale.release("lost")
    assert stale.owner_of("lost") == new.owner
    assert new.load("lost") == (lost, HEADER, b"set-up", [b"a"], 7)
    assert new.last_index(kept) == 1
    new.release("lost")
    assert stale.owner_of("lost") == NOBODY


def waits_for_a_lock(url):
    eventually(lambda: sql(url, "SELECT 1 FROM pg_locks WHERE NOT granted"))


def test_a_commit_that_meets_a_claim_waits_and_is_refused(pair, database):
    stale, new = pair
    number = opened(stale, "a")
    stale.claim("a", NOBODY)
    with ThreadPoolExecutor() as pool:

        def claim(_):
            assert new.claim("a", stale.owner)
            commit = pool.submit(stale.append, [(number, 1, b"late")], [])
            waits_for_a_lock(database)
            return commit

        assert isinstance(new.db.now(claim).exception(), NotOwner)


def test_a_claim_that_meets_a_commit_waits_and_sees_it(pair, database):
    stale, new = pair
    number = opened(stale, "a")
    stale.claim("a", NOBODY)
    with ThreadPoolExecutor() as pool:

        def commit(_):
            stale.append([(number, 1, b"in time")], [])
            loaded = pool.submit(lambda: new.claim("a", stale.owner) and new.load("a"))
            waits_for_a_lock(database)
            return loaded

        assert stale.db.now(commit).result().entries == [b"in time"]


def test_a_package_is_not_dropped_from_under_another_processes_table(pair):
    one, other = pair
    opened(one, "a")
    other.zips.drop("hash")
    assert one.zips.get("hash") == b"zip"
    with pytest.raises(PotError, match="Try again"):
        one.create("b", Header("dropped", 2, {}, b"key"), b"")


def test_processes_that_start_at_once_share_one_club_and_lose_no_update(tmp_path, database):
    def start(_):
        with (
            closing(Store(tmp_path, database)) as store,
            closing(open_database(tmp_path, url=database)) as club,
        ):
            for _ in range(10):
                club.now(lambda sql: set_fact(sql, "count", fact(sql, "count") + "i"))
            return store.key, own_key(store.db).pin

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(start, range(3)))) == 1
    assert sql(database, "SELECT value FROM facts") == [("i" * 30,)]
    assert not list(tmp_path.iterdir())


def test_a_read_sees_one_snapshot_takes_no_lock_and_cannot_write(tmp_path, url):
    def across_a_write(sql):
        before = fact(sql, "motto")
        other.now(lambda sql: set_fact(sql, "motto", "new"))
        return before, fact(sql, "motto")

    answers = []
    reactor = SimpleNamespace(callFromThread=lambda _, answer: answers.append(answer))
    with (
        closing(open_database(tmp_path, url=url)) as other,
        closing(open_database(tmp_path, reactor, url)) as club,
    ):
        club.read(across_a_write)
        club.read(lambda sql: sql.execute("DELETE FROM facts"))
        club.read(lambda sql: fact(sql, "motto"))
        club.finish()
    snapshot, refusal, after = answers
    assert (snapshot, after) == (("", ""), "new")
    assert "may only read tried this: DELETE FROM facts" in str(refusal)


def test_a_lost_connection_is_made_again_but_never_within_a_transaction(tmp_path, database):
    def cut():
        others = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'pot'"
        sql(database, f"SELECT pg_terminate_backend(pid) {others}")
        eventually(lambda: not sql(database, f"SELECT 1 {others}"))

    with closing(open_database(tmp_path, url=database)) as club:
        with pytest.raises(Away):
            club.now(lambda sql: (set_fact(sql, "first", "half"), cut(), set_fact(sql, "second", "half")))
        with pytest.raises(Away):
            club.now(lambda sql: (set_fact(sql, "first", "half"), cut()))
        club.now(lambda sql: set_fact(sql, "after", "whole"))
        cut()
        assert club.sql.execute("SELECT name FROM facts").fetchall() == [("after",)]


def test_a_database_that_says_nothing_is_given_up(database):
    with closing(Session(database)) as session:
        session.link.silence = 0.05
        with pytest.raises(Away):
            session.execute("SELECT pg_sleep(5)")
        assert session.execute("SELECT ?, '?'", [1]).fetchall() == [(1, "?")]


def test_the_databases_own_defaults_change_nothing(tmp_path, postgres):
    sql(postgres.url(), "CREATE DATABASE lax LOCALE_PROVIDER icu ICU_LOCALE 'en' TEMPLATE template0")
    sql(postgres.url(), "ALTER DATABASE lax SET synchronous_commit = off")
    sql(postgres.url(), "ALTER DATABASE lax SET lock_timeout = '1s'")
    with closing(open_database(tmp_path, url=postgres.url("lax"))) as club:
        assert club.sql.execute("SHOW synchronous_commit").fetchone() == ("on",)
        assert club.sql.execute("SHOW lock_timeout").fetchone() == ("0",)
        for name in (names := ["é", "a", "Z", "-b", "\U0010ffff"]):
            set_fact(club.sql, name, "")
        assert [name for (name,) in club.sql.execute("SELECT name FROM facts ORDER BY name")] == sorted(names)
        assert fact(club.sql, "a\0") == ""


def test_a_database_of_something_else_or_of_a_newer_pot_is_left_alone(tmp_path, database):
    sql(database, "CREATE TABLE invoices (total int)")
    with pytest.raises(PotError, match="not a POT database"):
        Store(tmp_path, database)
    sql(database, "DROP TABLE invoices")
    Store(tmp_path, database).close()
    sql(database, "UPDATE pot_schema SET version = version + 1")
    with pytest.raises(PotError, match="newer POT"):
        Store(tmp_path, database)


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("postgresql://pot:hunter2@{}/typo", '"typo" does not exist'),
        ("postgresql://{}/postgres?user=typo&password=hunter2", '"typo" does not exist'),
        ("postgresql://pot:hunter2%@{}/postgres", "has a fault"),
        ("postgresql://pot:x@hunter2@{}/postgres", "%40"),
        ("postgresql://pot:hunter2/x@{}/postgres", "%2F"),
        ("postgresql://pot:hunter2", "must be given as"),
        ("mysql://pot:hunter2@{}/postgres", "must be given as"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(tmp_path, postgres, url, complaint):
    with pytest.raises(PotError, match=complaint) as refusal:
        Store(tmp_path, url.format(f"127.0.0.1:{postgres.port}"))
    assert "hunter2" not in str(refusal.value)


def test_a_process_that_is_frozen_in_a_transaction_loses_it_and_its_locks(pair):
    frozen, other = pair
    number = opened(frozen, "a")
    frozen.claim("a", NOBODY)

    def freeze(_):
        frozen.append([(number, 1, b"never acknowledged")], [])
        assert other.claim("a", frozen.owner)

    with pytest.raises(Away):
        frozen.db.now(freeze)
    assert (other.owner_of("a"), other.load("a").entries) == (other.owner, [])
