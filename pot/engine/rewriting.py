"""Before a game starts, its host may change its written rules, if all agree."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from pot.engine import refereeing
from pot.engine.consent import Proposal
from pot.engine.journal import Entry, Revision
from pot.engine.players import Player
from pot.engine.referee import Referee, in_place_of
from pot.engine.sitting import Sitting
from pot.model.decide import set_up
from pot.model.notes import RULES
from pot.model.requests import Request
from pot.model.state import Changes, Event, Refusal
from pot.rules.written.limits import MAX_FILE


class Rewrite(Request, frozen=True):
    """As the host, propose this text as the game's written rules."""

    text: Annotated[str, Meta(max_length=MAX_FILE)]


def objection(sitting: Sitting, player: Player) -> Refusal | None:
    if not player.host:
        return Refusal("Only the host can change the rules.")
    if not sitting.referee.writable:
        return Refusal("This game's rules are a program, and cannot be changed at the table.")
    if sitting.begun:
        return Refusal("The rules can be changed only before the first move.")
    return None


def agreed(sitting: Sitting) -> Proposal | None:
    """New rules that wait for nobody but the server, which has to check them."""
    proposal = sitting.votes.proposal
    return proposal if proposal and proposal.what == "rules" and not proposal.waiting else None


def enact(sitting: Sitting, referee: Referee, revision: Revision, now: float) -> Entry | Refusal:
    """Decide only. The pieces are the same as before, so this is an entry like any other."""
    proposal, table = agreed(sitting), sitting.table
    assert proposal
    seat = sitting.players.by_number[proposal.player].seats[0]
    changes = Changes(events=[Event("agreed", seat, text="rules")])
    entry = Entry(0, 0, now, 0, None, changes, votes=sitting.votes.closed(), revision=revision)
    # A table that chose to play with the rules off stays so.
    if referee.module and (RULES in table.notes or not sitting.referee.module):
        return refereeing.set_up_again(sitting, entry, referee) or entry
    if RULES in table.notes:
        chance = sitting.chance("Reset")
        entry.changes = replace(in_place_of(table, set_up(table.game, chance)), events=changes.events)
        entry.draw = "Reset" * chance.lucky
    return entry


def give_up(sitting: Sitting, cause: str, now: float) -> Entry:
    note = Event("note", 0, text=f"The rules stay as they were. {cause}"[:400])
    return Entry(0, 0, now, 0, None, Changes(events=[note]), votes=sitting.votes.closed())
