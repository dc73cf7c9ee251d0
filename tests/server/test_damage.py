"""A data folder that has come to harm: the fault is named, and what is left stays as it is."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pot.cli import main
from pot.errors import PotError
from pot.protocol.invite import Invite
from pot_server import backup
from pot_server.identity import OwnKey
from pot_server.sqlite import unusable
from pot_server.store import Store
from pot_server.zips import Zips
from tests.server.inside import on_reactor, running
from tests.server.test_journal import complaint, heed_permissions, linux_only
from tests.serving import Served

TABLES = {"pot.sqlite": "entries", "packages.sqlite": "parts", "club.sqlite": "listings"}


@pytest.fixture
def folder(tmp_path):
    """As a killed club left it."""
    shutil.unpack_archive(Path(__file__).parents[1] / "stored" / "1" / "data.zip", tmp_path / "data")
    return tmp_path / "data"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def spoil(path, table=None):
    """Overwrite the first page of one table."""
    with closing(sqlite3.connect(path)) as sql:
        table = table or TABLES[path.name]
        [(page,)] = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
        [(size,)] = sql.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["gone", "empty"])
@pytest.mark.parametrize("name", TABLES)
def test_a_lost_database_is_not_begun_anew(folder, name, harm, capsys):
    harm(folder / name)
    before = contents(folder)
    with pytest.raises(PotError, match=f"{name}: it is empty or missing"):
        Store(folder)
    assert main(["admin", "users", "--data", str(folder)]) == 1
    assert f"{name}: it is empty or missing" in capsys.readouterr().err
    assert contents(folder) == before


def test_a_stopped_club_misses_its_accounts_and_its_key_and_can_be_given_a_new_key(folder, capsys):
    with Served(folder) as served:
        assert served.stop() == 0
    for name in "club.sqlite", "key.pem":
        aside = (folder / name).rename(folder.with_name(name))
        with pytest.raises(PotError, match=f"{name}: it is empty or missing.*pot admin restore"):
            Store(folder)
        assert not (folder / name).exists()
        aside.rename(folder / name)
    (folder / "key.pem").unlink()
    assert main(["admin", "new-key", "--data", str(folder)]) == 0
    with closing(Store(folder)):
        assert OwnKey(folder).pin != Invite.parse(served.invite).key
        assert main(["admin", "new-key", "--data", str(folder)]) == 1
    assert "Another server is using" in capsys.readouterr().err


@pytest.mark.parametrize("name", TABLES)
def test_a_damaged_database_does_not_replace_a_good_backup(folder, name, tmp_path):
    (target := tmp_path / "club.zip").write_bytes(b"earlier")
    spoil(folder / name)
    with pytest.raises(PotError, match=f"{name} is damaged, so no backup"):
        backup.back_up(folder, target, 0, lambda *_: None)
    assert target.read_bytes() == b"earlier"


def test_a_damaged_package_is_told_to_whoever_asks_for_it(folder):
    spoil(folder / "packages.sqlite")
    with closing(Zips(folder)) as zips, pytest.raises(PotError, match="copy of this game is damaged"):
        zips.get(zips.db.sql.execute("SELECT hash FROM packages").fetchall()[0][0])


@pytest.mark.parametrize("table", ["listings", "facts"])
def test_damaged_accounts_are_not_served_however_many_there_are(folder, table):
    with closing(sqlite3.connect(path := folder / "club.sqlite")) as sql, sql:
        sql.execute("INSERT INTO pictures VALUES ('ballast', 0, zeroblob(11000000))")
    spoil(path, table)
    assert re.search(
        f"Cannot use {re.escape(str(path))}: it is damaged.*pot admin restore", complaint(folder)
    )


@linux_only
def test_a_read_only_database_is_named(folder):
    (path := folder / "packages.sqlite").chmod(0o400)
    assert f"{path}: this user may not write" in complaint(folder, preexec_fn=heed_permissions)


def test_a_full_disk_is_called_that_whatever_sqlite_calls_it(tmp_path, monkeypatch):
    error, usage = sqlite3.OperationalError("disk I/O error"), shutil.disk_usage(tmp_path)
    assert "I/O error" in str(unusable(tmp_path / "pot.sqlite", error))
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=0))
    assert "its disk is full" in str(unusable(tmp_path / "pot.sqlite", error))


@linux_only
def test_a_server_whose_folder_was_replaced_under_it_stores_nothing(folder, caplog):
    with running(folder) as server:
        shutil.copytree(folder.rename(folder.with_name("lost")), folder)
        on_reactor(server.sweep)
        assert server.writer.cramped
    assert "the data folder has gone" in caplog.text


@linux_only
def test_a_club_whose_data_is_deleted_under_it_stops(folder):
    with Served(folder) as served:
        (folder / "pot.sqlite").unlink()
        assert served.process.wait(15) == 1
    assert f"The data in {folder} has gone" in served.log


def test_a_backup_makes_its_folder_and_is_not_one(folder, tmp_path):
    backup.back_up(folder, tmp_path / "backups" / "club.zip", 0, lambda *_: None)
    with pytest.raises(PotError, match="is a folder"):
        backup.back_up(folder, tmp_path / "backups", 0, lambda *_: None)
