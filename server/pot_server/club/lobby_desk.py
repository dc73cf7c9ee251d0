"""Answers at `/lobby`: the greetings, and then a member's calls, one at a time."""

import logging
from collections import deque
from typing import TYPE_CHECKING

from msgspec import Raw

from pot.errors import PotError
from pot.protocol import lobby, messages
from pot.protocol.lobby import Answer, Denied, Enter, Entered, Knock, LogIn, Register, Reset, Upload, Visit
from pot.protocol.messages import Goodbye
from pot_server.club.accounts import Account
from pot_server.club.requests import FOR_MEMBERS, Requests
from pot_server.decoding import MALFORMED, read_greeting, why_malformed
from pot_server.line import Line
from pot_server.owners import Unavailable
from pot_server.sql import Sql, SqlError, public_cause

if TYPE_CHECKING:
    from pot_server.club.club import Club

_WAITING_BYTES = 1 << 17
_CALL_PRICE = 10
"""Of a line's allowance."""

_log = logging.getLogger(__name__)


class LobbyDesk:
    def __init__(self, line: Line, club: "Club") -> None:
        self._line = line
        self._club = club
        self._member = 0
        self._session = ""
        self._calls: deque[bytes] = deque()
        """The first is being answered."""

    async def greet(self, data: bytes | bytearray) -> None:
        line, club, admission = self._line, self._club, self._club.admission
        match greeting := read_greeting(data, lobby.greetings):
            case Enter():
                await self._enter(greeting.session)
                return
            case Knock():
                line.send(admission.about)
                club.warm_up()
            case Register():
                line.send(await admission.register(line, greeting))
            case LogIn():
                line.send(await admission.log_in(line, greeting))
            case Reset():
                line.send(await admission.reset(line, greeting))
                await club.effects.act()
            case Visit():
                line.send(await admission.visit(line, greeting))
            case Upload():
                await self._upload(greeting)
        line.expect_goodbye()

    def leave(self) -> None:
        self._club.shelves.abandon(self._line)
        self._club.broadcaster.remove(self._line)
        self._club.presence.prune(self._member)

    async def _upload(self, request: Upload) -> None:
        line, club = self._line, self._club
        account = await club.db.read(lambda sql: club.authenticate(sql, request.session))
        if account.role == "guest":
            raise PotError(FOR_MEMBERS)
        club.presence.add(account, line, request.session)
        line.send(lobby.Uploaded(await club.shelves.receive(line, account, request)))
        club.change("shelf")

    async def _enter(self, session: str) -> None:
        def look(sql: Sql) -> tuple[Account, Entered]:
            account = club.authenticate(sql, session)
            return account, club.entered(sql, account.id)

        line, club = self._line, self._club
        account, entered = await club.db.read(look)
        if not line.closed:
            self._member, self._session, line.hear = account.id, session, self._hear
            club.presence.add(account, line, session)
            club.greet(line, entered)

    def _hear(self, data: bytes | bytearray, binary: bool) -> None:
        line = self._line
        line.allowance -= _CALL_PRICE
        self._calls.append(bytes(data))
        if sum(len(each) + 100 for each in self._calls) > _WAITING_BYTES:
            line.dismiss(Goodbye.RETRY, "Too much was asked at once.")
        elif len(self._calls) == 1:
            line.run(self._work())

    async def _work(self) -> None:
        while self._calls and not self._line.closed:
            await self._answer(self._calls[0])
            self._calls.popleft()

    async def _answer(self, data: bytes) -> None:
        line, club = self._line, self._club
        try:
            call = lobby.calls.decode(data)
        except MALFORMED as error:
            line.send(Denied(*why_malformed(data, error)))
            return
        # Asked anew each time, so that a role that was just taken away allows nothing more.
        account = await club.db.read(lambda sql: club.authenticate(sql, self._session))
        requests = Requests(club, line, account, self._session)
        try:
            line.send(Answer(call.seq, Raw(messages.encode(await requests.answer(call.request)))))
        except (PotError, Unavailable) as error:
            line.send(Denied(call.seq, str(error)))
        except SqlError as error:
            _log.error("Could not answer a %s: %s", type(call.request).__name__, error)
            line.send(Denied(call.seq, f"The server could not store that. {public_cause(error)}"))
        if requests.has_effects:
            await club.effects.act()  # After the answer, as it may end this link.
