"""Before 3.51.3, SQLite loses later commits if its log starts afresh just as a checkpoint begins."""

import _sqlite3
import ctypes
import sqlite3
import sys
from contextlib import closing

import pytest

from pot_server import writer
from pot_server.club import moderation
from pot_server.sqlite import connect, is_sound
from pot_server.store import Store
from tests.server.test_timing import Reactor

_FILE_POINTER, _METHODS, _UNFETCH = 7, 19, 18
Pointer = ctypes.c_void_p


def on_unfetch(sql, call):
    """A checkpoint calls this method of its file once it has read the log's header. Keep what is returned."""
    control, file = ctypes.CDLL(_sqlite3.__file__).sqlite3_file_control, ctypes.POINTER(Pointer)()
    handle = Pointer.from_address(id(sql) + object.__basicsize__)
    assert control(handle, b"main", _FILE_POINTER, ctypes.byref(file)) == sqlite3.SQLITE_OK
    methods = (Pointer * _METHODS).from_buffer_copy(ctypes.string_at(file[0], 8 * _METHODS))
    hook = ctypes.CFUNCTYPE(ctypes.c_int)(lambda: call() or sqlite3.SQLITE_OK)
    methods[_UNFETCH], file[0] = ctypes.cast(hook, Pointer), ctypes.addressof(methods)
    return methods, hook


@pytest.mark.skipif(
    sys.platform != "linux" or not hasattr(_sqlite3, "__file__"), reason="it reaches into SQLite's library"
)
def test_a_move_that_is_stored_just_as_a_checkpoint_begins_loses_none(tmp_path, monkeypatch):
    def move(count):
        for _ in range(count):
            moves.append(len(moves).to_bytes(2) * 300)
            store.append([(1, len(moves), moves[-1])], [])

    def interrupt():
        begun.append(True)
        move(1 if len(begun) == 2 else 0)

    def watched(path):
        sql = connect(path)
        sql.execute("SELECT 1 FROM entries").fetchall()
        move(1)  # The method is called only if the log has changed since the last read.
        hooks.append(on_unfetch(sql, interrupt))
        return sql

    reactor, store, moves, begun, hooks = Reactor(), Store(tmp_path), [], [], []
    journals = writer.Writer(reactor, store)
    monkeypatch.setattr(writer, "connect", watched)
    move(20)
    journals.wrote(writer._CHECKPOINT_PAGES + 1)
    reactor.until(lambda: not journals._checkpoint)
    move(40)
    journals.stop()

    assert len(begun) >= 2
    with closing(Store(tmp_path)) as again:
        assert again.entries(1, 0, len(moves)) == moves
    assert is_sound(store.path)


def test_only_the_server_checkpoints_the_clubs_file(tmp_path):
    with closing(moderation.open_database(tmp_path, Reactor())) as served:
        size = served.path.stat().st_size
        with closing(moderation.open_database(tmp_path)) as admin:
            admin.now(lambda sql: sql.execute("CREATE TABLE large AS SELECT zeroblob(5000000)"))
        assert served.path.stat().st_size == size
        served.now(lambda sql: sql.execute("CREATE TABLE small (a)"))
        assert served.path.stat().st_size > size
