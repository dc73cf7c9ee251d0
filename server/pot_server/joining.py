"""Lets people in to a room, moves them to other seats, and sees out those whom the host will not have."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from pot.engine import answering
from pot.engine.bots import welcome_back
from pot.engine.doors import WITHDRAWN, Role
from pot.engine.hosting import shut_out
from pot.engine.journal import Entry
from pot.engine.players import Player, Wish
from pot.errors import PotError
from pot.model.state import SPECTATOR, Refusal
from pot.protocol.messages import Point
from pot_server import briefing
from pot_server.outbox import Farewell
from pot_server.pointing import show_pointer
from pot_server.rations import Ration

if TYPE_CHECKING:
    from pot_server.room import Room

KEPT_FOR_PLAYERS = "This table has stored so much that the rest of its space is kept for the players."


def ration_for(room: "Room", token: str, role: Role | None) -> Ration:
    """Raises PotError, at no cost to any ration, for one who has no `role` and has not been here before."""
    player = room.sitting.players.with_token(token)
    if not (player or role):
        raise PotError(WITHDRAWN)
    if player and (player.sat or player.host) and not player.kicked:
        return room.rations.returning[player.number]
    return room.rations.watching if player or role == "spectator" else room.rations.arriving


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
        _, newcomer = entry.players[-1]
        if newcomer and not (newcomer.seats or newcomer.host) and room.half_full():
            raise PotError(KEPT_FOR_PLAYERS)
        if room.header.playtest:
            entry.changes.events[0] = replace(entry.changes.events[0], target="playtest")
        room.commit(entry)
    player = sitting.players.with_token(token)
    assert player
    if player.stand_in:
        room.commit(welcome_back(player, room.clock()))
    return sitting.players.by_number[player.number]


def reseat(room: "Room") -> None:
    """Bring the clients into line with an entry that changed the people or the doors."""
    players = room.sitting.players.by_number
    for client in list(room.clients.values()):
        if reason := shut_out(room.sitting, players[client.player]):
            del room.clients[client.player]
            client.stand_down()
            room.release(client)
            room.rounds.leave(client.player)
            room.outbox.send(Farewell(client, reason), b"")
    room.tell_people()
    for client in room.clients.values():
        if invites := briefing.invites_for(room, client):
            room.tell(client, invites)
        if (viewer := players[client.player].viewer) != client.viewer:
            if viewer == SPECTATOR:
                show_pointer(room, client, Point())
            client.viewer = viewer
            room.release(client)
            room.welcome(client)
