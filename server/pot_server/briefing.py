"""How a room stands, as one of its clients may know it."""

from typing import TYPE_CHECKING

from pot.engine import refereeing
from pot.engine.bots import may_start
from pot.engine.meaning import Choices
from pot.engine.referee import position_in
from pot.model.notes import RULES
from pot.model.sight import whole_view
from pot.model.state import Viewer
from pot.protocol import messages
from pot.protocol.messages import Invites, Known, Moves, People, Refused, Welcome
from pot.protocol.thinking import known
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
    sitting = room.sitting
    players = sitting.players.by_number.values()
    known = [
        each.public()
        for each in players
        if each.seats or each.host or each.kicked or each.number in room.clients
    ]
    rated = RULES in sitting.table.notes and sitting.book.counts(sitting)
    return People(known, sorted(room.clients), sitting.doors, rated)


def knowledge(room: "Room", client: Client, seat: int) -> Known | Refused:
    """Only for a declared bot, since a perfect memory of the play is an aid."""
    sitting = room.sitting
    player = sitting.players.by_number[client.player]
    if not (player.bot and seat in player.seats):
        return Refused(0, "Only a player who has said `be bot` is told that, and only of their own seat.")
    # The state is ahead of the table while steps are being shown.
    if RULES not in sitting.table.notes or position_in(sitting.table).steps or not may_start(sitting):
        return Refused(0, "There is nothing to think about just now.")
    try:
        return known(sitting, seat)
    except Exception as error:
        return Refused(0, f"The game cannot tell that: {sitting.referee.blame(error)}.")


def own_moves(choices: dict[int, Choices], viewer: Viewer) -> Moves:
    moves = Moves({}, {})
    for seat, each in choices.items():
        if viewer >> seat & 1:
            if each.gestures:
                moves.seats[seat] = each.gestures
            if each.prompt:
                moves.prompts[seat] = each.prompt
    return moves
