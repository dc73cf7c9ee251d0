"""What the storage logic asks of a database. It is written as for SQLite, and `postgres` translates."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn, Protocol

SqlError = sqlite3.Error
"""What either database raises."""


class Away(sqlite3.OperationalError):
    """PostgreSQL cannot be reached. A commit that was under way may have been made, or not."""

    def __init__(self) -> None:
        super().__init__("its database cannot be reached")


def is_damage(error: Exception) -> bool:
    """Whether an SQLite file is spoilt, so that trying again is no use."""
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def public_cause(error: Exception) -> str:
    """What a client may be told of why the server failed."""
    return "Its disk is full." if _code(error) == sqlite3.SQLITE_FULL else "Its log has the cause."


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


class Rows(Protocol):
    @property
    def rowcount(self) -> int: ...
    def fetchone(self) -> Any: ...
    def fetchall(self) -> list[Any]: ...
    def __iter__(self) -> Iterator[Any]: ...


class Sql(Protocol):
    """A query marks its values with `?`, `?1` or `:name`."""

    def execute(self, query: str, values: Any = ..., /) -> Rows: ...
    def executemany(self, query: str, rows: Iterable[Any], /) -> object: ...
    def close(self) -> None: ...
    def __enter__(self) -> "Sql": ...
    def __exit__(self, kind: Any, error: Any, trace: Any, /) -> Any:
        """Ends any transaction: with a commit, unless there is an error."""


class OnlyReading:
    """An `Sql` that refuses to write. SQLite's `query_only` would have every statement compiled again."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def execute(self, query: str, values: Any = (), /) -> Rows:
        if not query.lstrip().startswith("SELECT"):
            self._refuse(query)
        return self._sql.execute(query, values)

    def executemany(self, query: str, rows: Iterable[Any], /) -> NoReturn:
        self._refuse(query)

    def close(self) -> NoReturn:
        self._refuse("close")

    def __enter__(self) -> NoReturn:
        self._refuse("BEGIN")

    def __exit__(self, kind: Any, error: Any, trace: Any, /) -> NoReturn:
        self._refuse("COMMIT")

    def _refuse(self, query: str) -> NoReturn:
        raise sqlite3.ProgrammingError(f"a job that may only read tried this: {query}")


Migration = str | Callable[[Sql], object]
"""Statements parted by semicolons, or a function. A released one never changes: add another."""


def migrate(sql: Sql, steps: Sequence[Migration]) -> None:
    for step in steps:
        if isinstance(step, str):
            run_script(sql, step)
        else:
            step(sql)


def run_script(sql: Sql, script: str) -> None:
    """Unlike `executescript`, this stays within the caller's transaction."""
    statement = ""
    for part in script.split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            sql.execute(statement)
            statement = ""
