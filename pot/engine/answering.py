"""Turns whatever is asked of a table into a journal entry or a refusal. The caller stores and applies it."""

from typing import get_args

from msgspec.structs import replace

from pot.engine import bots, hosting, voting
from pot.engine.deeds import by_luck, is_hidden, may_make_secrets
from pot.engine.doors import Role
from pot.engine.hosting import HostRequest
from pot.engine.journal import Entry, Revision
from pot.engine.luck import Keying
from pot.engine.players import Player, Say, Sit, Unseat, Wish
from pot.engine.pressing import Press, forbidden, pressed
from pot.engine.referee import Referee
from pot.engine.refereeing import RuleRequest, refereed, revised, set_up_again
from pot.engine.sitting import Sitting
from pot.engine.voting import HistoryRequest
from pot.model.decide import decide
from pot.model.matching import Matching
from pot.model.notes import RULES
from pot.model.requests import Move, Request, Reset, TableRequest
from pot.model.revising import carried_over
from pot.model.sliding import slide
from pot.model.state import Changes, Event, Refusal

AnyRequest = (
    TableRequest | Press | RuleRequest | Sit | Unseat | Say | HistoryRequest | HostRequest | bots.BotRequest
)

_ON_THE_TABLE = frozenset(get_args(TableRequest | Press | RuleRequest))
_BY_THE_RULES = frozenset(get_args(RuleRequest))


def ask(
    sitting: Sitting, player: Player, seq: int, seat: int, request: Request, now: float
) -> Entry | Refusal:
    empty = Entry(player.number, seq, now, 0, request, Changes())
    if type(request) not in _ON_THE_TABLE:
        entry = _besides(sitting, player, request, empty)
        if isinstance(entry, Refusal):
            return entry
        if not entry.seat or entry.votes:
            return sitting.book.objection(sitting, entry) or entry
    elif seat not in player.seats:
        return Refusal("That seat is not yours." if player.seats else "Spectators only watch.")
    elif RULES in sitting.table.notes or type(request) in _BY_THE_RULES:
        return refereed(sitting, seat, request, empty)
    elif type(request) is Press:
        entry = pressed(sitting, seat, request, empty)
    else:
        entry = _freely(sitting, seat, request, empty)
    if isinstance(entry, Refusal):
        return entry
    if blocker := sitting.holds.blocker(player.number, entry.changes):
        return Refusal(f"{sitting.players.by_number[blocker].name} is holding that.")
    votes = sitting.votes
    if (votes.proposal or votes.over) and sitting.is_step(entry):
        secret = may_make_secrets(sitting.table.game, entry.changes, entry.binding)
        sitting.overtake(entry, votes.after_move(secret))
    return entry


def _freely(sitting: Sitting, seat: int, request: Request, entry: Entry) -> Entry | Refusal:
    """Fill in the entry of one of the model's requests, which only house rules may forbid."""
    table, now = sitting.table, entry.time
    if type(request) is Move:
        changes = slide(table, seat, request) or decide(
            table, seat, request, sitting.chance(), now, sitting.players.taken
        )
    else:
        changes, entry.draw = _with_luck(sitting, seat, request, now, f"{type(request).__name__} by {seat}")
    if isinstance(changes, Refusal):
        return changes
    entry.seat, entry.changes = seat, changes
    if type(request) is not Move:
        entry.binding = by_luck(table.game, request, changes)
    return (forbidden(sitting, entry) if sitting.referee.house else None) or entry


def _with_luck(
    sitting: Sitting, seat: int, request: Request, now: float, sort: str
) -> tuple[Changes | Refusal, str]:
    """Luck that nobody sees is counted apart, or it could be used to skip a draw that all would see."""
    chance, hidden = sitting.chance(sort), f"hidden by {seat}"
    changes = decide(sitting.table, seat, request, chance, now, sitting.players.taken)
    if isinstance(changes, Refusal) or not chance.lucky:
        return changes, ""
    if sort != hidden and is_hidden(sitting.table.game, seat, changes):
        return _with_luck(sitting, seat, request, now, hidden)
    return changes, sort


def _besides(sitting: Sitting, player: Player, request: Request, entry: Entry) -> Entry | Refusal:
    """Fill in the entry of a request that is not one of the model's."""
    if isinstance(request, Sit):
        return sitting.seated(sitting.players.sit(player, request.seat, sitting.secrets()), entry)
    if isinstance(request, Unseat):
        return sitting.seated(sitting.players.unseat(player, request.seat), entry)
    if isinstance(request, Say):
        entry.request = None  # Its words are in the log already.
        return sitting.seated(player.say(request.text), entry)
    if isinstance(request, HostRequest):
        return sitting.seated(hosting.answer(sitting, player, request), entry)
    if isinstance(request, bots.BotRequest):
        return bots.answer(sitting, player, request, entry)
    assert isinstance(request, HistoryRequest)
    return voting.answer(sitting, player, request, entry)


def join(
    sitting: Sitting, token: str, name: str, wish: Wish, present: set[int], now: float, role: Role = "host"
) -> Entry | Refusal:
    seating = hosting.admit(sitting, token, name, wish, role, present)
    return sitting.seated(seating, Entry(0, 0, now, 0, None, Changes()))


def rejoin(sitting: Sitting, player: Player, wish: Wish, role: Role, now: float) -> Entry | Refusal | None:
    seating = hosting.promote(sitting, player, wish, role)
    return sitting.seated(seating, Entry(0, 0, now, 0, None, Changes())) if seating else None


def rekey(sitting: Sitting, keying: Keying, now: float) -> Entry:
    entry = Entry(0, 0, now, 0, None, Changes(), keying=keying)
    if not sitting.undealt:
        return entry
    if RULES not in sitting.table.notes:
        changes = decide(sitting.table, 0, Reset(), sitting.chance("Reset", keying))
        assert isinstance(changes, Changes)
        entry.changes, entry.draw = changes, "Reset"
    elif set_up_again(sitting, entry):
        return entry  # The module fails, and the first move will meet that too.
    entry.changes.events = [Event("reset", 0)]
    sitting.overtake(entry, sitting.votes.closed())
    return entry


def revise(
    sitting: Sitting,
    player: Player,
    revision: Revision,
    matching: Matching,
    now: float,
    referee: Referee | None = None,
) -> Entry | Refusal:
    """Go over to a revised game. The caller applies the entry, and stores a checkpoint with it."""
    table = carried_over(sitting.table, matching, sitting.chance())
    referee = referee or sitting.referee
    outcome = table if isinstance(table, Refusal) else revised(sitting, table, referee)
    if isinstance(outcome, Refusal):
        return outcome
    table, remark = outcome
    sitting.go_over(table, referee, matching, revision.package)
    events = [*matching.events, *[Event("note", 0, text=remark)] * bool(remark)]
    entry = Entry(player.number, 0, now, 0, None, Changes(events=events), revision=revision)
    sitting.overtake(entry, replace(sitting.votes.closed(), over=False))
    return entry
