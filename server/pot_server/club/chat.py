"""The lobby's chat and the club's notices. Only the latest are kept."""

from time import time

from pot.errors import PotError
from pot.package import printable
from pot.protocol.lobby import MAX_CHAT, PAGE
from pot.protocol.lobby_rows import Remark
from pot_server.club.schema import one
from pot_server.sql import Sql

KEPT = 200
NOTICES_KEPT = 3


def say(sql: Sql, author: int | None, name: str, text: str) -> None:
    """With no author it is a notice, which chat does not crowd out."""
    if not (words := " ".join(printable(text).split())):
        raise PotError("There is nothing to say.")
    if len(words) > MAX_CHAT:
        raise PotError(f"That is too long: the most is {MAX_CHAT} characters.")
    sql.execute(
        "INSERT INTO remarks (time, author, name, text) VALUES (?, ?, ?, ?)", [time(), author, name, words]
    )
    alike = f"FROM remarks WHERE author IS {'NOT' if author else ''} NULL"
    oldest = f"SELECT number {alike} ORDER BY number DESC LIMIT 1 OFFSET ?"
    sql.execute(f"DELETE {alike} AND number <= ({oldest})", [KEPT if author else NOTICES_KEPT])


def latest(sql: Sql) -> int:
    return one(sql, "SELECT max(number) FROM remarks") or 0


def since(sql: Sql, number: int = 0, most: int = PAGE) -> list[Remark]:
    """The notices, and the latest of the chat."""
    rows = sql.execute(
        "SELECT number, time, coalesce(author, 0), name, text FROM remarks WHERE number > ? "
        "AND (author IS NULL OR number > (SELECT max(number) FROM remarks) - ?) ORDER BY number",
        [number, most],
    )
    return [Remark(*row) for row in rows]
