"""Gives a table's luck a new key whenever someone sits who has no share in the present one."""

from typing import TYPE_CHECKING

from pot.engine import answering
from pot.engine.luck import Keying, Share, pledge_of
from pot.model.state import SPECTATOR
from pot.protocol.messages import Pledges, Reveal
from pot_server.client import Client

if TYPE_CHECKING:
    from pot_server.room import Room

ROUND_SECONDS = 5
"""A player who takes longer to reveal is left out of the key."""


class KeyRounds:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._pledges: dict[int, str] = {}
        """The unused one of each connected player who takes part."""
        self._round = 0
        """The one under way, if any."""
        self._asked: dict[int, str] = {}
        self._secrets: dict[int, str] = {}
        self._deadline = 0.0
        self._unwelcomed: list[Client] = []

    def arrive(self, client: Client, pledge: str) -> None:
        """Welcome a client, unless it is to wait a moment for a new deal in place of being shown this one."""
        room = self._room
        if pledge:
            self._pledges[client.player] = pledge
        self.consider()
        if pledge and self._round and room.sitting.undealt and client.viewer != SPECTATOR:
            self._unwelcomed.append(client)
        else:
            room.welcome(client)

    def leave(self, player: int) -> None:
        self._pledges.pop(player, None)
        if player in self._asked:
            self._secrets.setdefault(player, "")
            self._finish_if_all_have_answered()

    def reveal(self, player: int, reveal: Reveal) -> None:
        if player not in self._secrets and self._asked.get(player) == pledge_of(reveal.secret):
            self._secrets[player], self._pledges[player] = reveal.secret, reveal.pledge
            self._finish_if_all_have_answered()

    def check(self) -> None:
        if self._round and self._room.clock() >= self._deadline:
            self._finish()
        elif self._round:
            self._room.alarm.set(self._deadline)

    def consider(self) -> None:
        """It waits for all who have a share, as a key that is made behind their backs could be chosen."""
        room, sitting = self._room, self._room.sitting
        if self._round or not self._pledges or room.dropped:
            return
        seated = {each.number for each in sitting.players.by_number.values() if each.seats}
        able, keying = seated & self._pledges.keys(), sitting.luck.keying
        if len(seated) > 1 and keying.players & seated < able:
            self._round, self._deadline = keying.round + 1, room.clock() + ROUND_SECONDS
            self._asked = {player: self._pledges.pop(player) for player in sorted(able)}
            pledges = Pledges(self._round, pledge_of(sitting.share(self._round).hex()), self._asked)
            room.alarm.set(self._deadline)
            sitting.keying = True
            for player in self._asked:
                room.tell(room.clients[player], pledges)

    def _finish_if_all_have_answered(self) -> None:
        if len(self._secrets) == len(self._asked):
            self._finish()

    def _finish(self) -> None:
        shares = tuple(Share(*each, self._secrets.get(each[0], "")) for each in self._asked.items())
        keying, sitting = Keying(self._round, shares), self._room.sitting
        self._round, self._asked, self._secrets = 0, {}, {}
        sitting.keying = False
        # The game may have ended meanwhile, which takes the round's number.
        if keying.players and keying.round == sitting.luck.keying.round + 1 and not self._room.dropped:
            self._room.commit(answering.rekey(sitting, keying, self._room.clock()))
        self.consider()
        while self._unwelcomed and not self._round:
            client = self._unwelcomed.pop()
            if self._room.clients.get(client.player) is client:
                self._room.welcome(client)
