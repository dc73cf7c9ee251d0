"""How a room stands, as one of its clients may know it."""

from typing import TYPE_CHECKING

from pot.engine import refereeing
from pot.engine.meaning import Choices
from pot.model.sight import whole_view
from pot.model.state import Viewer
from pot.protocol import messages
from pot.protocol.messages import Invites, Moves, People, Welcome
from pot_server.client import Client

if TYPE_CHECKING:
    from pot_server.room import Room


def welcome(room: "Room", client: Client) -> Welcome:
    sitting, header = room.sitting, room.header
    return Welcome(
        messages.VERSION,
        header.package,
        len(room.zipped),
        header.seats,
        header.options,
        client.player,
        sitting.progress[client.player].seq,
        people(room),
        list(sitting.holds.by_player.values()),
        whole_view(sitting.table, client.viewer, sitting.log),
        room.clock(),
        sitting.votes.proposal,
        header.playtest,
        room.revision,
        invites_for(room, client),
        sitting.steps,
        own_moves(refereeing.choices(sitting), client.viewer),
    )


def invites_for(room: "Room", client: Client) -> Invites | None:
    sitting = room.sitting
    return room.invites(sitting.doors.generation) if sitting.players.by_number[client.player].host else None


def people(room: "Room") -> People:
    players = room.sitting.players.by_number.values()
    known = [
        each.public()
        for each in players
        if each.seats or each.host or each.kicked or each.number in room.clients
    ]
    return People(known, sorted(room.clients), room.sitting.doors)


def own_moves(choices: dict[int, Choices], viewer: Viewer) -> Moves:
    moves = Moves({}, {})
    for seat, each in choices.items():
        if viewer >> seat & 1:
            if each.gestures:
                moves.seats[seat] = each.gestures
            if each.prompt:
                moves.prompts[seat] = each.prompt
    return moves
