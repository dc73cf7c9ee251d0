"""Tells a room's clients of an entry that has just been applied: to each, what they may see of it."""

from typing import TYPE_CHECKING

from pot.engine import refereeing, rewriting
from pot.engine.journal import Entry
from pot.engine.meaning import Choices
from pot.engine.saving import saved
from pot.model.notes import RULES, Ruleset
from pot.model.sight import insiders, view_of
from pot.model.state import SPECTATOR, Changes, Viewer
from pot.model.view import Update
from pot.protocol.messages import Asking, Done, Over, Saved
from pot.protocol.rulebook import still_offered
from pot_server import briefing
from pot_server.client import Client
from pot_server.frames import framed
from pot_server.joining import reseat

if TYPE_CHECKING:
    from pot_server.room import Room

_NOTHING = Update()


def tell_each(room: "Room", entry: Entry, actor: Client | None, sworn: bytes, plain: bool) -> None:
    """A `plain` entry changed nothing but the table. `sworn` follows each update."""
    changes, index, table = entry.changes, room.sitting.index, room.sitting.table
    sight = insiders(table.game, changes) | SPECTATOR
    frames: dict[Viewer, bytes] = {}
    moves = _moves(room, changes) if changes.notes else None
    for client in room.clients.values() if plain or not changes.pieces else _unmoved(room):
        viewer = client.viewer
        if (data := frames.get(viewer & sight)) is None:
            update = view_of(table, changes, viewer & sight)
            data = frames[viewer & sight] = b"" if update == _NOTHING else framed(update) + sworn
        # A claim is no step, and a message would tell the others that one had been made.
        if moves is not None and viewer != SPECTATOR and (data or client is actor):
            data += framed(briefing.own_moves(moves, viewer))
        if client is actor and plain:
            data += framed(Done(entry.seq))
        if data:
            room.outbox.queue((index, client, data))
    if not plain:
        _follow_up(room, entry, actor)


def tell_over(room: "Room", client: Client) -> None:
    if (ending := room.sitting.luck.ending) and client.player in ending.players:
        room.tell(client, Over(ending.round, client.player))


def _moves(room: "Room", changes: Changes) -> dict[int, Choices] | None:
    """What each seat may do now, if the rules are on or have just been dropped."""
    if RULES not in room.sitting.table.notes and not any(type(old) is Ruleset for old, _ in changes.notes):
        return None
    room.alarm.set(refereeing.due(room.sitting))
    room.bots.stir()
    return refereeing.choices(room.sitting)


def _unmoved(room: "Room") -> list[Client]:
    """Not those whom an entry gives another seat: they must not see what it dealt to their old one."""
    players = room.sitting.players.by_number
    return [each for each in room.clients.values() if each.viewer == players[each.player].viewer]


def _follow_up(room: "Room", entry: Entry, actor: Client | None) -> None:
    """Tell what else an entry changed, and only then that it is done."""
    sitting = room.sitting
    if saver := room.clients.get(entry.saver):
        package = room.revision or room.header.package
        options = still_offered(room.package, room.header.options)
        room.tell(saver, Saved(saved(sitting, package, options, entry.time)))
    if entry.votes:
        room.tell_all(Asking(entry.votes.proposal))
        room.bots.stir()
        if sitting.rated and not entry.players:  # A vote, or the game's end, may have changed that.
            room.tell_all(briefing.people(room))
    ending = sitting.luck.ending
    if ended := bool(ending and ending.index == sitting.index):
        for client in room.clients.values():
            tell_over(room, client)
        if room.watcher:
            room.watcher(room)
    if actor:
        if entry.players or entry.doors:
            reseat(room)
        room.tell(actor, Done(entry.seq))
    if ended or (actor and entry.players):
        room.rounds.consider()
    if entry.votes and rewriting.agreed(sitting):
        room.enact()
