"""The games that each member has finished."""

from msgspec import json
from msgspec.structs import replace

from pot.protocol.lobby import PAGE, ListResults
from pot.protocol.lobby_rows import Played
from pot_server.sql import Sql

FORMER = "a former member"
_decode = json.Decoder(Played).decode


def add(sql: Sql, member: int, played: Played, public: bool) -> None:
    sql.execute(
        "INSERT INTO history VALUES (?, ?, ?, ?)", [member, played.number, public, json.encode(played)]
    )


def page(sql: Sql, viewer: int, request: ListResults) -> list[Played]:
    """Of a table that was not public, only those who played are told."""
    rows = sql.execute(
        "SELECT card FROM history AS theirs WHERE account = ? AND result < ? AND (public = 1 OR EXISTS "
        "(SELECT 1 FROM history WHERE account = ? AND result = theirs.result)) "
        f"ORDER BY result DESC LIMIT {PAGE}",
        [request.member, request.before or 2**62, viewer],
    )
    return [_decode(card) for (card,) in rows]


def forget(sql: Sql, member: int) -> None:
    """Take a member's name, whatever it was at the time, out of the others' games."""
    shared = sql.execute(
        "SELECT theirs.account, theirs.card, own.card FROM history AS own JOIN history AS theirs "
        "ON theirs.result = own.result AND theirs.account != own.account WHERE own.account = ?",
        [member],
    )
    for other, theirs, own in shared.fetchall():
        played, others = _decode(theirs), _decode(own).company
        company = [name if name in others else FORMER for name in played.company]
        sql.execute(
            "UPDATE history SET card = ? WHERE account = ? AND result = ?",
            [json.encode(replace(played, company=company)), other, played.number],
        )
