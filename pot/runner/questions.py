"""Where a search starts, and what it looks for."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from pot.engine.saving import BadSave, SavedTable
from pot.errors import PotError
from pot.model.notes import POSITION, RULES, Position, Ruleset
from pot.package import Package, printable
from pot.rules import Rules, Seat
from pot.rules.coding import decoders
from pot.rules.written.module import WrittenRules
from pot.runner.bots import advice_of
from pot.runner.games import first_luck
from pot.runner.loading import Variant, variant
from pot.runner.luck import Luck
from pot.runner.matches import Fixture, play_one


class _Reached(Exception):
    pass


def at_turn(fixture: Fixture, loaded: Variant, turn: int) -> Any:
    """The state as a turn of the fixture's first game begins. They count from 1, or back from -1."""
    if turn == 1:
        return loaded.rules.start(first_luck((fixture.seed, 0)))
    starts: deque[Any] = deque(maxlen=abs(turn))
    last = 0

    def watch(state: Any, seat: Seat, action: Any) -> None:
        nonlocal last
        if seat != last:
            starts.append(state)
            last = seat
        if len(starts) == turn:
            raise _Reached

    with suppress(_Reached):
        play_one(fixture, loaded, 0, watch)
    if len(starts) < abs(turn):
        raise PotError(f"The bots' game has no turn {turn}, as it ends in turn {len(starts):,}.")
    return starts[-1 if turn > 0 else 0]


def is_dealt(rules: Rules[Any, Any]) -> bool:
    """Whether the start takes luck."""
    rules.start(luck := Luck((), Random(0).randrange))
    return bool(luck.fell)


def saved_state(package: Package, table: SavedTable) -> tuple[Variant, Any]:
    """Raises PotError."""
    notes = {note.key: note for note in table.notes}
    ruleset, position = notes.get(RULES), notes.get(POSITION)
    if not (isinstance(ruleset, Ruleset) and isinstance(position, Position)):
        raise PotError("This table was saved with its rules off, so there are no moves to search.")
    loaded = variant(package, table.seats, ruleset.options)
    if ruleset.version != (rules := loaded.rules).version:
        raise PotError(f"This table needs version {ruleset.version} of the rules, not {rules.version}.")
    try:
        rules.vet(state := decoders(type(rules)).state.decode(position.state))
        rules.layout(state)
        rules.actors(state)
    except Exception as error:
        raise BadSave("the rules cannot read its position") from error
    return loaded, state


def seat_named(loaded: Variant, name: str) -> Seat:
    """By its name or its number. Raises PotError."""
    seats = loaded.game.seats
    for number, seat in enumerate(seats, 1):
        if name.casefold() in (str(number), seat.name.casefold()):
            return number
    known = ", ".join(seat.name for seat in seats)
    raise PotError(printable(f"There is no seat {name!r}. Give a number from 1, or one of {known}."))


def has_won(rules: Rules[Any, Any], seat: Seat, state: Any) -> bool:
    """Whether the game is over, and its side has outscored all others; or, with no rival, has scored."""
    if not (scores := rules.outcome(state)):
        return False
    rivals = (scores[side[0] - 1] for side in rules.sides if seat not in side)
    return scores[seat - 1] > max(rivals, default=0)


def is_over(rules: Rules[Any, Any], state: Any) -> bool:
    return rules.outcome(state) is not None


def is_stuck(rules: Rules[Any, Any], state: Any) -> bool:
    """Whether the game waits for a seat that has no move."""
    if isinstance(rules, WrittenRules):
        return rules.program.stuck(state)
    actors = rules.actors(state)
    return not (is_over(rules, state) or (actors and all(rules.actions(state, seat) for seat in actors)))


def asked(loaded: Variant, text: str, sort: str, seat: Seat) -> Callable[[Any], Any]:
    """A phrase in the language of written rules, as that seat would say it. Raises PotError."""
    if not isinstance(loaded.rules, WrittenRules):
        cause = "--where and --best are for games with written rules"
        raise PotError(printable(f"{cause}, and those of {loaded.package.name} are in Python."))
    phrase = loaded.rules.program.ask(text, sort)
    return lambda state: phrase(state, seat)


def guessed(loaded: Variant, seat: Seat, start: Any) -> Callable[[Any], float]:
    """What the game's bots think a state is worth to a seat. Raises PotError."""
    if not (evaluate := advice_of(loaded).evaluate)(start):
        raise PotError(
            printable(f"{loaded.package.name} has no estimate of a position to go by. Use --best.")
        )
    return lambda state: (loaded.rules.outcome(state) or evaluate(state) or [0] * seat)[seat - 1]
