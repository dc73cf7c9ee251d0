"""The store answers alike in SQLite and in PostgreSQL, where it also fences its owners."""

import random
import sqlite3
from contextlib import closing

import pytest

from pot_server.identity import own_key
from pot_server.store import NOBODY, Header, NotOwner, Store, census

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
