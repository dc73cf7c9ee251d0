"""Who is present, and which tables are in play, by process. What a dead process claimed is struck out."""

from collections.abc import Collection, Mapping

from pot.protocol.lobby import PAGE, ListPeople
from pot_server.club import names
from pot_server.club.schema import PRESENCE, one
from pot_server.sql import Sql

_IN_PLAY = "(present > 0 OR unsettled = 1)"


def begin_alone(sql: Sql) -> None:
    """With SQLite no other process serves, and a temporary twin of the table spares the disk."""
    sql.execute(f"CREATE TEMP TABLE presence {PRESENCE}")
    sql.execute("CREATE INDEX temp.presence_sorted ON presence (sort, account)")
    sql.execute("CREATE INDEX temp.presence_by_account ON presence (account)")
    for process in processes(sql):
        bury(sql, process)


def note(sql: Sql, process: int, changed: Collection[int], sorts: Mapping[int, str]) -> None:
    """Of the members who have `changed`, those with a name to sort by are here, and the rest have gone."""
    sql.executemany(
        "DELETE FROM presence WHERE process = ? AND account = ?", [(process, each) for each in changed]
    )
    sql.executemany("INSERT INTO presence VALUES (?, ?, ?)", [(process, *each) for each in sorts.items()])


def page(sql: Sql, request: ListPeople) -> list[int]:
    start = names.folded(request.starting)
    rows = sql.execute(
        "SELECT DISTINCT sort, account FROM presence WHERE sort > ? AND sort BETWEEN ? AND ? "
        f"ORDER BY sort, account LIMIT {PAGE}",
        [names.folded(request.after), start, start + "\U0010ffff"],
    )
    return [member for _, member in rows]


def elsewhere(sql: Sql, process: int, members: list[int]) -> set[int]:
    """Those of them who are connected to another process."""
    among = ",".join("?" * len(members)) or "NULL"
    rows = sql.execute(
        f"SELECT account FROM presence WHERE process != ? AND account IN ({among})", [process, *members]
    )
    return {member for (member,) in rows}


def keep(sql: Sql, process: int | None, table: str, present: int) -> None:
    sql.execute("UPDATE listings SET keeper = ?, present = ? WHERE id = ?", [process, present, table])


def processes(sql: Sql) -> set[int]:
    """All that claim anything. It steps through the indexes, so a crowd makes it no dearer."""
    found = set()
    for query in (
        "SELECT min(process) FROM presence WHERE process > ?",
        f"SELECT min(keeper) FROM listings WHERE keeper > ? AND {_IN_PLAY}",
    ):
        process = -(2**63)
        while (process := one(sql, query, process)) is not None:
            found.add(process)
    return found


def bury(sql: Sql, process: int) -> None:
    sql.execute("DELETE FROM presence WHERE process = ?", [process])
    sql.execute(f"UPDATE listings SET keeper = NULL, present = 0 WHERE keeper = ? AND {_IN_PLAY}", [process])


def orphans(sql: Sql) -> list[str]:
    """The tables where a game may have ended, with nobody left to rate it."""
    return [table for (table,) in sql.execute(f"SELECT id FROM listings WHERE keeper IS NULL AND {_IN_PLAY}")]
