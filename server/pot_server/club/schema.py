"""The club's database. Functions that take an `Sql` run inside one of its transactions."""

from pathlib import Path
from typing import Any, Literal

from pot_server.database import Database
from pot_server.sql import Migration, Sql

FILE = "club.sqlite"

_MEMBER = "BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE"
PRESENCE = (
    "(process BIGINT NOT NULL, account BIGINT NOT NULL, sort TEXT NOT NULL, PRIMARY KEY (process, account))"
)
MIGRATIONS: list[Migration] = [
    f"""
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE effects (number INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, subject TEXT NOT NULL);

CREATE TABLE accounts (
    id BIGINT PRIMARY KEY, login TEXT NOT NULL UNIQUE, name TEXT NOT NULL, display TEXT NOT NULL,
    sort TEXT NOT NULL, role TEXT NOT NULL, password TEXT NOT NULL, created DOUBLE PRECISION NOT NULL,
    seen DOUBLE PRECISION NOT NULL, about TEXT NOT NULL DEFAULT '', avatar TEXT NOT NULL DEFAULT '', ban TEXT
);
CREATE INDEX accounts_sorted ON accounts (sort);
CREATE INDEX accounts_by_role ON accounts (role, seen);
CREATE TABLE looks (look TEXT PRIMARY KEY, account {_MEMBER});
CREATE INDEX looks_by_account ON looks (account);
CREATE TABLE tokens (
    hash TEXT PRIMARY KEY, account {_MEMBER}, kind TEXT NOT NULL, expires DOUBLE PRECISION NOT NULL
);
CREATE INDEX tokens_by_account ON tokens (account, kind, expires);
CREATE TABLE pictures (id TEXT PRIMARY KEY, account {_MEMBER}, data BLOB NOT NULL);
CREATE INDEX pictures_by_account ON pictures (account);
CREATE TABLE friends (account {_MEMBER}, other {_MEMBER}, state TEXT NOT NULL, PRIMARY KEY (account, other));
CREATE INDEX friends_by_other ON friends (other);
CREATE TABLE remarks (
    number INTEGER PRIMARY KEY AUTOINCREMENT, time DOUBLE PRECISION NOT NULL,
    author BIGINT REFERENCES accounts ON DELETE CASCADE, name TEXT NOT NULL, text TEXT NOT NULL
);

CREATE TABLE games (
    id TEXT PRIMARY KEY, owner {_MEMBER}, name TEXT NOT NULL, versions INTEGER NOT NULL, UNIQUE (owner, name)
);
CREATE TABLE versions (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, version INTEGER NOT NULL, package TEXT NOT NULL,
    size BIGINT NOT NULL, picture TEXT NOT NULL, card BLOB NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, version)
);
CREATE INDEX versions_by_package ON versions (package);

CREATE TABLE listings (
    number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
    payer BIGINT NOT NULL, audience BIGINT NOT NULL, game TEXT NOT NULL, package TEXT NOT NULL,
    vacant INTEGER NOT NULL, card BLOB NOT NULL
);
CREATE INDEX listings_all ON listings (audience, number);
CREATE INDEX listings_by_game ON listings (audience, game, number);
CREATE INDEX listings_vacant ON listings (audience, vacant, number);
CREATE INDEX listings_vacant_by_game ON listings (audience, game, vacant, number);
CREATE INDEX listings_by_payer ON listings (payer);
CREATE INDEX listings_by_package ON listings (package);
CREATE TABLE places (
    account BIGINT NOT NULL, listing INTEGER NOT NULL REFERENCES listings ON DELETE CASCADE,
    place TEXT NOT NULL, PRIMARY KEY (account, listing)
);
CREATE INDEX places_by_listing ON places (listing)
""",
    f"""
ALTER TABLE listings ADD COLUMN unsettled INTEGER NOT NULL DEFAULT 0;
CREATE INDEX listings_unsettled ON listings (id) WHERE unsettled = 1;
CREATE TABLE results (
    number INTEGER PRIMARY KEY AUTOINCREMENT, listing TEXT NOT NULL, entry BIGINT NOT NULL,
    UNIQUE (listing, entry)
);
CREATE TABLE history (
    account {_MEMBER}, result BIGINT NOT NULL, public INTEGER NOT NULL, card BLOB NOT NULL,
    PRIMARY KEY (account, result)
);
CREATE TABLE ratings (
    account {_MEMBER}, game TEXT NOT NULL, game_name TEXT NOT NULL,
    mu DOUBLE PRECISION NOT NULL, sigma DOUBLE PRECISION NOT NULL, rating INTEGER NOT NULL,
    rated INTEGER NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL, drawn INTEGER NOT NULL,
    PRIMARY KEY (account, game)
);
CREATE INDEX ratings_in_order ON ratings (game, rating DESC, account, rated)
""",
    f"""
CREATE TABLE presence {PRESENCE};
CREATE INDEX presence_sorted ON presence (sort, account);
CREATE INDEX presence_by_account ON presence (account);
ALTER TABLE listings ADD COLUMN present INTEGER NOT NULL DEFAULT 0;
ALTER TABLE listings ADD COLUMN keeper BIGINT;
DROP INDEX listings_unsettled;
CREATE INDEX listings_in_play ON listings (keeper) WHERE present > 0 OR unsettled = 1
""",
    "CREATE INDEX history_by_result ON history (result)",
]

Effect = Literal["changed", "gone", "close", "leave", "concede", "settle", "shelf"]
"""An account or its sessions changed; it was banned or deleted; a table is to go; a member is to leave one,
or to give up its game; its listing and results are to be written now; a package may go."""


def open_database(folder: Path, reactor: Any = None, url: str = "") -> Database:
    """A server gives its `reactor`."""
    database = Database(folder / FILE, MIGRATIONS, reactor, url=url, much_read=bool(reactor))
    if not (reactor or url):
        # With checkpoints from two processes, the file would be open to SQLite's "WAL-reset bug".
        database.sql.execute("PRAGMA wal_autocheckpoint = 0")
    return database


def one(sql: Sql, query: str, *values: object) -> Any:
    """The first column of the first row, or None."""
    row = sql.execute(query, values).fetchone()
    return row[0] if row else None


def cause(sql: Sql, effect: Effect, subject: object) -> int:
    """Leave word for the server, which acts on it within a second, or when it next starts."""
    return int(
        one(sql, "INSERT INTO effects (kind, subject) VALUES (?, ?) RETURNING number", effect, str(subject))
    )


def fact(sql: Sql, name: str) -> str:
    return one(sql, "SELECT value FROM facts WHERE name = ?", name) or ""


def set_fact(sql: Sql, name: str, value: str) -> None:
    sql.execute(
        "INSERT INTO facts VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = ?", [name, value, value]
    )
