"""A table with its rules on: what players may ask there, and what happens by itself."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from pot.engine.announcing import finish
from pot.engine.consent import Consent, Matter
from pot.engine.journal import Entry
from pot.engine.meaning import Choices
from pot.engine.referee import Referee, Unplayable, position_in, standing_in
from pot.engine.sitting import Sitting
from pot.model.chance import Chance
from pot.model.decide import decide
from pot.model.draft import Draft, Refuse
from pot.model.game import hand
from pot.model.notes import POSITION, RULES, STANDING, Ply, Ruleset, Tally, clocks_in, turn_in
from pot.model.noting import hand_over
from pot.model.requests import Move, Request, SetZ, WriteLabel
from pot.model.state import Changes, Event, Refusal
from pot.model.table import Table
from pot.rules import Gesture
from pot.rules.arranging import BadLayout

NO_RULES = "This table is played without rules."
MATTERS: tuple[Matter, ...] = ("draw", "rematch", "free", "enforce")
_GRACE = 5
"""Seconds in which the players are back after a restart."""
_LUCK = "Rules"
"""All of a module's luck is of one sort, so that it does not matter whose move leads to a deal."""


class Act(Request, frozen=True):
    """Make the action that has this gesture. Of equal pieces in a hand, those named are the ones to go."""

    gesture: Gesture
    pieces: Annotated[tuple[Annotated[int, Meta(ge=0, le=2**53)], ...], Meta(max_length=100)] = ()
    """Those that are not there are passed over, and so reach the journal, which holds no larger number."""


class Resign(Request, frozen=True):
    pass


class Resume(Request, frozen=True):
    """Try again after an error of the rules has paused the table."""


RuleRequest = Act | Resign | Resume


def refereed(sitting: Sitting, seat: int, request: Request, entry: Entry) -> Entry | Refusal:
    """Fill in the empty entry of any request for the table."""
    table, referee = sitting.table, sitting.referee
    if RULES not in table.notes:
        return Refusal(NO_RULES)
    if sitting.undealt and not isinstance(request, Move | SetZ):
        # The deal is made again with each player's luck, and nobody may keep one that they like.
        if len(sitting.players.taken) < len(table.game.seats):
            return Refusal("The game starts when every seat is taken.")
        if sitting.keying:
            return Refusal("Wait a moment for the deal.")
    if not isinstance(request, RuleRequest):
        return _tidy(sitting, seat, request, entry)
    standing = standing_in(table)
    if standing.scores:
        return Refusal("The game is over.")
    if isinstance(request, Resume) != bool(standing.fault):
        return Refusal(standing.fault or "The game is not paused.")
    if (flag := _flag(sitting)) and flag <= entry.time:
        return Refusal("The time is up.")

    def work(draft: Draft) -> None:
        if isinstance(request, Resume):
            draft.notes[STANDING] = replace(standing, fault="")
            hand_over(draft, standing.waiting[0] if len(standing.waiting) == 1 else 0)
            draft.events.append(Event("play", seat, text="resumed the game"))
            referee.state(table)
        elif isinstance(request, Resign):
            draft.events.append(Event("play", seat, text="resigned"))
            referee.forfeit(draft, on_time=False)
        else:
            referee.act(draft, request.gesture, request.pieces)

    return _decided(sitting, seat, entry, work)


def choices(sitting: Sitting) -> dict[int, Choices]:
    """What each seat may do."""
    if RULES in sitting.table.notes:
        # An error here is met again by `tick`, which pauses the table.
        with suppress(Exception):
            return sitting.referee.choices(sitting.table)
    return {}


def due(sitting: Sitting) -> float | None:
    """When `tick` will have something to do."""
    table = sitting.table
    if RULES not in table.notes or (standing := standing_in(table)).fault or standing.scores:
        return None
    try:
        sitting.referee.state(table)
    except Exception:
        return 0
    position = position_in(table)
    return position.due if position.steps or position.claims is not None else _flag(sitting)


def tick(sitting: Sitting, now: float) -> Entry | None:
    """Show the next step of a move, settle the claims, or end the game on time."""
    if (when := due(sitting)) is None or now < when:
        return None
    table, referee = sitting.table, sitting.referee
    position = position_in(table)

    def work(draft: Draft) -> None:
        try:
            if position.steps:
                referee.step(draft)
            elif position.claims is not None:
                referee.settle(draft)
            else:
                referee.forfeit(draft, on_time=True)
        except Refuse as refusal:
            raise Unplayable(str(refusal).rstrip(".")) from refusal  # There is nobody to refuse.

    seat = position.seat or turn_in(table.notes)
    entry = _decided(sitting, seat or 1, Entry(0, 0, now, 0, "tick", Changes()), work)
    assert isinstance(entry, Entry)
    return entry


def recover(sitting: Sitting, started: float, now: float) -> Entry | None:
    """Time that the server was down is given back: to a running clock, and to those who may claim."""
    table, changes = sitting.table, Changes()
    if RULES not in table.notes:
        return None
    if (clocks := clocks_in(table.notes)) and clocks.since is not None and clocks.since < started:
        changes.notes.append((clocks, replace(clocks, since=now)))
    position, standing = position_in(table), standing_in(table)
    if position.claims is not None and position.due < started + _GRACE:
        due = now + 2 * _GRACE
        changes.notes += [(position, replace(position, due=due)), (standing, replace(standing, until=due))]
    return Entry(0, 0, now, 0, "recover", changes) if changes.notes else None


def objection(sitting: Sitting, what: Matter) -> Refusal | None:
    """Why one of MATTERS cannot be proposed now."""
    table = sitting.table
    if what == "enforce":
        may = sitting.editions and sitting.referee.module and RULES not in table.notes
        return None if may else Refusal("Rules can be turned on only at a free table whose game was revised.")
    if RULES not in table.notes:
        return Refusal(NO_RULES)
    over = bool(standing_in(table).scores)
    if what == "draw" and over:
        return Refusal("The game is over.")
    return Refusal("Finish this game first, or resign.") if what == "rematch" and not over else None


def carry_out(sitting: Sitting, what: Matter, seat: int, entry: Entry) -> Entry | Refusal:
    """One of MATTERS, now that all have agreed."""
    table = sitting.table
    if refusal := objection(sitting, what):
        return refusal
    if what == "rematch":
        count = len(table.game.seats)
        return play_again(sitting, seat, entry, {each: each % count + 1 for each in range(1, count + 1)})
    if what == "enforce":
        return _enforce(sitting, seat, entry)

    def work(draft: Draft) -> None:
        if what == "draw":
            finish(draft, (0.5,) * len(table.game.seats), "by agreement")
        else:
            _drop(draft)

    return _decided(sitting, seat, entry, work)


def set_up_again(sitting: Sitting, entry: Entry, referee: Referee | None = None) -> Refusal | None:
    """Fill in the changes of a new game, with the luck of the entry's key, and perhaps with other rules."""
    ruleset = None if referee else sitting.table.notes[RULES]
    referee = referee or sitting.referee
    options = ruleset.options if isinstance(ruleset, Ruleset) else referee.options
    chance = sitting.chance(_LUCK, entry.keying)
    try:
        changes = referee.begin(sitting.table, options, chance)
    except Exception as error:
        return Refusal(f"The game cannot start: {referee.blame(error)}.")
    changes.events = entry.changes.events
    entry.changes, entry.draw = changes, _LUCK * chance.lucky
    return None


def play_again(sitting: Sitting, seat: int, entry: Entry, moves: Mapping[int, int]) -> Entry | Refusal:
    """Fill in a new game, which `seat` asked for. Whoever has a seat among `moves` goes where it says."""
    if refusal := set_up_again(sitting, entry):
        return refusal
    for player in sitting.players.by_number.values():
        seats = tuple(sorted(moves.get(each, each) for each in player.seats))
        if seats != player.seats or (seats and player.heir):
            entry.players.append((player, replace(player, seats=seats, sat=seats, heir=False)))
    entry.changes.events.append(Event("reset", seat, text="rematch"))
    entry.votes = replace(entry.votes or sitting.votes, over=False)
    if not sitting.undealt:  # A step would keep those who are yet to come from having a share in the deal.
        entry.seat, entry.binding = seat, True
    return entry


def revised(sitting: Sitting, table: Table, referee: Referee) -> tuple[Table, str] | Refusal:
    """A playtest's table once it has been carried over, as its rules now want it; and what to say of that."""
    if RULES not in table.notes:
        added = referee.module and not sitting.referee.module
        return table, "The game has rules now. To play by them, turn them on in the Game menu" * bool(added)
    if referee.writable and not referee.module:
        draft = Draft(table, 0, sitting.chance())
        _drop(draft)
        table.apply(draft.changes())
        return table, "The rules have no moves now, so anything can be moved"
    chance = sitting.chance().apart("rules")
    try:
        if referee.writable:
            return _rewritten(table, referee, chance)
        return referee.lay_out_again(table, chance), ""
    except Exception as error:
        cause = error if isinstance(error, BadLayout) else referee.blame(error)
        return Refusal(f"The rules cannot go on with this package: {cause}. Drop the rules, and try again.")


def _rewritten(table: Table, referee: Referee, chance: Chance) -> tuple[Table, str]:
    with suppress(Exception):  # Whatever is wrong with the rules themselves is met again below.
        return referee.lay_out_again(table, chance), ""
    table.apply(referee.begin(table, referee.options, chance.apart("again")))
    return table, "The game started again, as its position did not fit the revision"


def _drop(draft: Draft) -> None:
    plies = (key for key, note in draft.table.notes.items() if isinstance(note, Ply | Tally))
    draft.notes.update(dict.fromkeys((RULES, POSITION, STANDING, *plies)))
    hand_over(draft, 0)


def _enforce(sitting: Sitting, seat: int, entry: Entry) -> Entry | Refusal:
    if refusal := set_up_again(sitting, entry, sitting.referee):
        return refusal
    entry.seat, entry.binding, entry.votes = seat, True, replace(entry.votes or sitting.votes, over=False)
    return entry


def _decided(sitting: Sitting, seat: int, entry: Entry, work: Callable[[Draft], None]) -> Entry | Refusal:
    """Only a vote takes it back. An error of the module pauses the table, and changes nothing else."""
    table, chance = sitting.table, sitting.chance(_LUCK)
    draft = Draft(table, seat, chance, entry.time)
    try:
        work(draft)
        entry.draw = _LUCK * chance.lucky
    except Refuse as refusal:
        return Refusal(str(refusal))
    except Exception as error:
        draft, fault = (
            Draft(table, seat, chance, entry.time),
            f"The game is paused: {sitting.referee.blame(error)}.",
        )
        draft.notes[STANDING] = replace(standing_in(table), fault=fault)
        draft.events.append(Event("note", 0, text=fault))
        hand_over(draft, 0)
    if draft.notes.keys() == {POSITION} and not (draft.pieces or draft.events):
        entry.changes = draft.changes()  # A claim. It is no step, and only its seat hears of it.
        return entry
    draft.events[:0] = entry.changes.events
    entry.seat, entry.changes, entry.binding = seat, draft.changes(), True
    votes = entry.votes or sitting.votes
    if getattr(draft.notes.get(STANDING), "scores", ()):
        seated = tuple(each.number for each in sitting.players.by_number.values() if each.seats)
        votes = replace(votes.closed(), over=True, opened=Consent(sitting.steps + 1, seated))
    elif (asked := votes.proposal) and not (asked.what == "draw" and entry.player in (0, asked.player)):
        votes = votes.after_move(secret=True)
    elif votes.over:
        votes = replace(votes, over=False)
    if entry.votes:
        entry.votes = votes
    else:
        sitting.overtake(entry, votes)
    return entry


def _tidy(sitting: Sitting, seat: int, request: Request, entry: Entry) -> Entry | Refusal:
    """All that the rules leave to a player: sorting their hand, and writing on the felt."""
    table, own = sitting.table, hand(seat)
    refusal = Refusal("The rules are on, so the table does that by itself, or not at all.")
    if not isinstance(request, Move | SetZ | WriteLabel):
        return refusal
    changes = decide(table, seat, request, sitting.chance(), entry.time)
    if isinstance(changes, Refusal):
        return changes
    if changes.pieces and not table.game.areas[own].fanned:
        return refusal
    if not all(a and b and a.place == b.place == own and a.side == b.side for a, b in changes.pieces):
        return refusal
    entry.seat, entry.changes = seat, changes
    if sitting.votes.proposal and sitting.is_step(entry):
        sitting.overtake(entry, sitting.votes.after_move(secret=False))
    return entry


def _flag(sitting: Sitting) -> float | None:
    """When the running clock's time is up. A bot's never is, as it is kept waiting while nobody is here."""
    table = sitting.table
    clocks = clocks_in(table.notes)
    if not clocks or clocks.since is None or not (turn := turn_in(table.notes)):
        return None
    if (player := sitting.players.in_seat(turn)) and player.is_bot:
        return None
    return clocks.since + clocks.left[turn - 1]
