"""Answers at `/tables/ID` in a club that takes guests, where a table's invite alone lets someone in."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from pot.protocol import messages
from pot.protocol.messages import Hello
from pot_server.club import listings
from pot_server.club.admission import guest_name
from pot_server.decoding import read_greeting
from pot_server.line import Line
from pot_server.sql import Sql
from pot_server.table_desk import TableDesk

if TYPE_CHECKING:
    from pot_server.club.club import Club


class GuestDesk(TableDesk):
    """At a listed table, someone with no session is named as a guest, and never as a member."""

    def __init__(self, line: Line, table: str, club: "Club") -> None:
        super().__init__(line, table, club.server.tables, club.tables)
        self._db = club.db

    async def greet(self, data: bytes | bytearray) -> None:
        hello = read_greeting(data, messages.from_client)
        check = self._tables.invitations.check
        if isinstance(hello, Hello) and not hello.session and check(self._table, hello.secret):
            name = await self._db.read(lambda sql: self._name(sql, hello.name))
            data = messages.encode(replace(hello, name=name))
        await super().greet(data)

    def _name(self, sql: Sql, wanted: str) -> str:
        return guest_name(sql, wanted) if listings.find(sql, self._table) else wanted
