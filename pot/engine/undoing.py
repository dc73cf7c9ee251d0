"""Undo and redo: which deed a player means, whether the others must agree, and the changes."""

from typing import NamedTuple

from msgspec.structs import replace

from pot.engine.deeds import Deed, is_built_on, is_innocent
from pot.engine.history import Back, History
from pot.engine.players import Player
from pot.engine.reversal import reversal
from pot.model.chance import Chance
from pot.model.game import MAX_PIECES
from pot.model.requests import Request
from pot.model.state import SPECTATOR, Changes, Event, Refusal, Verb
from pot.model.table import Table

QUOTING = frozenset({"undo", "redo", "rewind"})
"""These lines of the log are copies of the one that they are about, with its verb moved into the text."""


class Undo(Request, frozen=True):
    """Take back one's last move, or propose to if the others must agree."""


class Redo(Request, frozen=True):
    """Do again what one last took back, with the same result."""


class Undoing(NamedTuple):
    seat: int
    changes: Changes


def quoted(event: Event) -> Event | None:
    """The line of the log that an undo, a redo or a rewind is about, if there was one."""
    verb, _, text = event.text.partition(":")
    return replace(event, verb=verb, text=text) if verb else None


def find(table: Table, history: History, player: Player, redo: bool) -> Back | Refusal:
    return (_to_redo if redo else _to_undo)(table, history, player)


def carry_out(table: Table, history: History, back: Back, chance: Chance, now: float) -> Undoing | Refusal:
    deeds = deeds_of(history, back)
    if not deeds:
        return Refusal("That can no longer be taken back.")
    first = deeds[0]
    # Through a rewind nobody follows the pieces, or they would learn which card of a hand was played.
    changes = reversal(table, deeds, SPECTATOR if back.agreed else first.changes.mixed, chance, now)
    if len(table.pieces) + sum((not old) - (not new) for old, new in changes.pieces) > MAX_PIECES:
        return Refusal(f"A table holds at most {MAX_PIECES:,} pieces.")
    verb: Verb = "redo" if back.redo else "rewind" if back.agreed else "undo"
    if line := headline(first):
        changes.events.append(replace(line, verb=verb, text=f"{line.verb}:{line.text}"))
    elif back.agreed or first.changes.events or first in history.noticed:
        changes.events.append(Event(verb, first.seat))
    return Undoing(first.seat, changes)


def deeds_of(history: History, back: Back) -> list[Deed]:
    """What is to be reversed, the player's own deed first."""
    deeds = list(history.undone.get(back.player, ()))[-1:] if back.redo else history.all_from(back.index)
    if not deeds or deeds[0].index != back.index:
        return []
    return deeds if back.agreed else deeds[:1]


def headline(deed: Deed) -> Event | None:
    """The line of the log that says best what a deed was."""
    lines = [event for event in deed.changes.events if event.verb not in ("reveal", "lapse", "agree")]
    if lines and lines[-1].verb in QUOTING:
        return quoted(lines[-1])
    return next((line for line in lines if line.verb == "press"), lines[-1]) if lines else None


def _to_undo(table: Table, history: History, player: Player) -> Back | Refusal:
    noticed = [deed for deed in history.noticed if deed.player == player.number]
    latest = noticed[-1].index if noticed else history.horizon
    for deed in reversed(history.hidden.get(player.number, ())):
        # One that others have built on is passed over, since to ask them would be to tell them of it.
        if deed.index > latest and not is_built_on(table, deed, history.noticed_after(deed.index)):
            return Back(player.number, deed.index, False, not is_innocent(table, deed, player.seats))
    if not noticed:
        return Refusal("You have nothing to undo.")
    deed = noticed[-1]
    free = not is_built_on(table, deed, history.noticed_after(latest)) and is_innocent(
        table, deed, player.seats
    )
    return Back(player.number, deed.index, False, not free)


def _to_redo(table: Table, history: History, player: Player) -> Back | Refusal:
    if not (undone := history.undone.get(player.number)):
        return Refusal("You have nothing to redo.")
    deed = undone[-1]
    # The player's own later deeds can only be redos, which this one is meant to follow.
    later = [each for each in history.noticed_after(deed.index) if each.player != player.number]
    # A known roll or draw may not be kept in reserve while the game goes on.
    if deed.index < history.horizon or (later and (deed.binding or is_built_on(table, deed, later))):
        return Refusal("The game has moved on, so that cannot be redone.")
    return Back(player.number, deed.index, True, deed.binding)
