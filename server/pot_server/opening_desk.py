"""Answers at `/tables`: opens a table for the bearer of the server's own invite."""

from pot.errors import PotError
from pot.package import MAX_BYTES
from pot.protocol import messages
from pot.protocol.messages import Open, Opened
from pot_server.decoding import read_greeting
from pot_server.line import Line
from pot_server.membership import Membership
from pot_server.tables import Tables


class OpeningDesk:
    def __init__(self, line: Line, tables: Tables, club: Membership | None) -> None:
        self._club = club
        self._line = line
        self._tables = tables

    async def greet(self, data: bytes | bytearray) -> None:
        line, tables = self._line, self._tables
        if not isinstance(request := read_greeting(data, messages.from_client), Open):
            raise PotError("Greet /tables/ID with hello, and /tables with open.")
        if not tables.admits(request.secret, await self._club.renewal("server") if self._club else ""):
            raise PotError("This server does not know that invite. Ask the host for a new one.")
        shelved = await tables.package(request.package)
        if not shelved:
            if request.size > MAX_BYTES:
                raise PotError(f"A package may have {MAX_BYTES >> 20} MB at most.")
            shelved = await tables.unzip(await line.fetch(request.size))
            if shelved.package.hash != request.package:
                raise PotError("That package does not have the hash that was named.")
        saved = await line.fetch(request.saved, saved=True)
        table = await tables.open(
            shelved, request.seats, request.options, saved=saved, playtest=request.playtest
        )
        line.send(Opened(table, tables.secret(table)))
        line.expect_goodbye()

    def leave(self) -> None:
        pass
