"""Lets people in to a room, and sees out those whom the host will not have."""

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from pot.engine import answering
from pot.engine.bots import welcome_back
from pot.engine.doors import WITHDRAWN, Role
from pot.engine.hosting import shut_out
from pot.engine.journal import Entry
from pot.engine.players import Player, Wish
from pot.errors import PotError
from pot.model.state import Refusal
from pot.protocol.messages import Goodbye
from pot_server.client import Client
from pot_server.rations import Ration

if TYPE_CHECKING:
    from pot_server.room import Room


class Farewell(NamedTuple):
    """It waits among a room's messages, so that nobody is put out by an entry that is not stored."""

    client: Client
    reason: str

    def write(self, data: bytes) -> None:
        self.client.dismiss(Goodbye.FINAL, self.reason)

    def dismiss(self, code: Goodbye, reason: str) -> None:
        self.client.dismiss(code, reason)


def ration_for(room: "Room", token: str, role: Role | None) -> Ration:
    """Raises PotError, at no cost to any ration, for one who has no `role` and has not been here before.

    The host and each seated player have a ration of their own, which no crowd can use up.
    """
    player = room.sitting.players.with_token(token)
    if not (player or role):
        raise PotError(WITHDRAWN)
    if player and (player.sat or player.host) and not player.kicked:
        return room.own_joins.setdefault(player.number, Ration(room.clock))
    return room.joins


def let_in(room: "Room", token: str, name: str, wish: Wish, role: Role) -> Player:
    """The player with that token, who joins if they are new. Raises PotError if they may not come in."""
    sitting = room.sitting
    if known := sitting.players.with_token(token):
        if isinstance(promotion := answering.rejoin(sitting, known, wish, role, room.clock()), Entry):
            room.commit(promotion)
        elif reason := shut_out(sitting, known):
            raise PotError(reason)
    else:
        name = " ".join("".join(filter(str.isprintable, name)).split()) or "Player"
        entry = answering.join(sitting, token, name, wish, set(room.clients), room.clock(), role)
        if isinstance(entry, Refusal):
            raise PotError(entry.reason)
        if room.header.playtest:
            entry.changes.events[0] = replace(entry.changes.events[0], target="playtest")
        room.commit(entry)
    player = sitting.players.with_token(token)
    assert player
    if player.stand_in:
        room.commit(welcome_back(player, room.clock()))
    return sitting.players.by_number[player.number]


def see_out(room: "Room") -> None:
    sitting = room.sitting
    for client in list(room.clients.values()):
        if reason := shut_out(sitting, sitting.players.by_number[client.player]):
            client.stand_down()
            room.send(Farewell(client, reason), b"")
