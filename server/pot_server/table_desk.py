"""Answers at `/tables/ID`: lets a client in, and hands its messages to the room."""

from functools import partial

from pot.engine.doors import WITHDRAWN
from pot.errors import PotError
from pot.model.state import SPECTATOR, Viewer
from pot.protocol import messages
from pot.protocol.messages import (
    Ask,
    Done,
    Fetch,
    Goodbye,
    Grab,
    Hello,
    Point,
    Refused,
    Release,
    Reveal,
    Revise,
    Seek,
    Wonder,
)
from pot_server import briefing
from pot_server.channel import RATE
from pot_server.credentials import hashed
from pot_server.decoding import MALFORMED, read_greeting, why_malformed
from pot_server.joining import ration_for
from pot_server.line import Line
from pot_server.membership import Membership
from pot_server.pointing import Pointing, show_pointer
from pot_server.proofs import proof
from pot_server.rations import Ration, Rations
from pot_server.room import Room
from pot_server.tables import Tables

_OVERDRAFT = 1
"""Seconds that a join may go beyond its ration, which a crowd that fetches the game keeps just spent."""


class TableDesk:
    def __init__(self, line: Line, table: str, tables: Tables, club: Membership | None) -> None:
        self.player = 0
        self.window = ""
        self.write = line.write
        self.dismiss = line.dismiss
        self._viewer = SPECTATOR
        self._line = line
        self._table = table
        self._tables = tables
        self._club = club
        self._room: Room | None = None
        self._pointing: Pointing | None = None
        self._join_ration: Ration | None = None
        self._rations: Rations | None = None
        self._making = False

    @property
    def viewer(self) -> Viewer:
        return self._viewer

    @viewer.setter
    def viewer(self, viewer: Viewer) -> None:
        assert self._rations
        self._viewer = viewer
        self._line.ration = self._rations.watching if viewer == SPECTATOR else self._rations.playing

    @property
    def heard(self) -> float:
        return self._line.heard

    @property
    def lagging(self) -> bool:
        return self._line.lagging

    async def greet(self, data: bytes | bytearray) -> None:
        line, club = self._line, self._club
        if not isinstance(greeting := read_greeting(data, messages.from_client), Hello | Revise):
            raise PotError("Greet /tables/ID with hello, and /tables with open.")
        invitations = self._tables.invitations
        invited = invitations.check(self._table, greeting.secret)
        member = await club.admit(line, self._table, greeting.session, bool(invited)) if club else None
        if not (invited or member):
            raise PotError("This server does not know that invite. Ask the host for a new one.")
        token = member.key if member else hashed(greeting.token)
        room = await self._tables.room(self._table)
        role = invited.role if invited and invited.generation == room.sitting.doors.generation else None
        if member and not role and not room.sitting.players.with_token(token):
            # A withdrawn invite is as good as none, and the club may let a member in without one.
            if club and invited and not await club.admit(line, self._table, greeting.session, False):
                raise PotError(WITHDRAWN)
            role, room = "player", await self._tables.room(self._table)
        ration = self._join_ration = ration_for(room, token, role)
        if ration.wait > _OVERDRAFT:
            self.dismiss(Goodbye.RETRY, "Too many are joining this table at once.")
        elif isinstance(greeting, Revise):
            await self._revise(room, token, greeting)
        elif not line.closed:
            if club:
                room.watcher = partial(club.follow, self._table)
            room.invites = partial(invitations.of, self._table)
            self._rations = room.rations
            with ration.counted():
                room.enter(
                    self, greeting, token, member.name if member else greeting.name, role or "spectator"
                )
            self._room, line.hear = room, self._play

    def leave(self) -> None:
        room, self._room = self._room, None
        if room and self._join_ration:
            if self._pointing:
                self._pointing.stop()
            room.leave(self)
            # Else a client that has overspent would come straight back for more.
            line = self._line
            now = line.reactor.seconds()
            self._join_ration.charge(1 - line.allowance / RATE - (now - line.heard))

    def stand_down(self) -> None:
        """It has been put out of the room, and is deaf until the link is closed."""
        self._line.hear = lambda data, binary: None
        self.leave()

    def _play(self, data: bytes | bytearray, binary: bool) -> None:
        room, line = self._room, self._line
        assert room
        try:
            message = messages.from_client.decode(data)
        except MALFORMED as error:
            try:
                room.tell(self, Refused(*why_malformed(data, error)))
            except PotError as fault:
                self.dismiss(Goodbye.FINAL, str(fault))
            return
        if type(message) is Ask:
            line.allowance -= room.ask(self, message) / 10
            return
        match message:
            case Grab():
                room.grab(self, message)
            case Release():
                room.release(self)
            case Point():
                self._pointing = self._pointing or Pointing(line.reactor, partial(show_pointer, room, self))
                self._pointing.point(message)
            case Seek():
                self._tables.replays.seek(room, self, message.step)
            case Wonder():
                line.allowance -= 10
                room.tell(self, briefing.knowledge(room, self, message.seat))
            case Reveal():
                room.rounds.reveal(self.player, message)
            case Fetch():
                line.allowance -= 10
                if message.patch or message.proof is not None:
                    line.run(self._send_slowly(room, message))
                else:
                    # It rests on no entry that is not stored, so it need not pile up behind a commit.
                    line.send_chunk(room.zipped, message.offset)
            case _:
                self.dismiss(Goodbye.FINAL, "A connection has one greeting.")

    async def _send_slowly(self, room: Room, wanted: Fetch) -> None:
        """A chunk of something that may first have to be made."""
        if self._making:
            raise PotError("Wait for one chunk before asking for the next.")
        self._making = True
        if wanted.patch:
            self._line.send_chunk(await self._tables.revisions.patch(room, *wanted.patch), wanted.offset)
        else:
            chunk = await proof(self._tables, room, self.player, wanted)
            self._line.send_binary(chunk)
        self._making = False

    async def _revise(self, room: Room, token: str, request: Revise) -> None:
        line, revisions = self._line, self._tables.revisions
        try:
            revisions.admit(room, token, request)
            room = await revisions.revise(self._table, token, request, await line.fetch(request.size))
            room.tell(self, Done(0))
        except PotError as error:
            line.send(Refused(0, str(error)))
        line.expect_goodbye()
