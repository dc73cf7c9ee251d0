"""A saved game may hold anything, and compiled rules trust their state to keep them within their limits."""

from collections.abc import Iterator
from typing import Any

from pot.rules.written.kinds import KIND
from pot.rules.written.limits import MAX_PIECES, MAX_SHEET
from pot.rules.written.scope import Book
from pot.rules.written.world import (
    FULL,
    GOING,
    HEADER,
    HEIGHT,
    MADE,
    OUT,
    PASSES,
    PHASE,
    RESULT,
    SHEET,
    SKIPPED,
    STRIDE,
    TURN,
    State,
)


def is_sound(book: Book, state: State) -> bool:
    return len(state) == book.size and all(_checks(book, state))


def _checks(book: Book, state: Any) -> Iterator[bool]:
    """Each relies on those before it."""
    setting, places, players = book.setting, book.setting.places, book.setting.players
    stacks, seats = state[places.first : len(places.spots)], (2 << players) - 2
    yield state[0] == HEADER[0]
    yield all(isinstance(each, tuple) for each in (state[GOING], state[RESULT], state[SHEET], *stacks))
    yield all(isinstance(each, int) for each in (*state[TURN:GOING], *state[MADE : places.first]))
    yield 0 <= state[TURN] <= players and 0 <= state[PHASE] < len(setting.phases) and abs(state[STRIDE]) == 1
    yield not (state[OUT] | state[SKIPPED]) & ~seats and not (state[TURN] and state[OUT] == seats)
    yield state[PASSES] >= 0 and abs(state[MADE]) <= MAX_PIECES
    yield not state[GOING] or (len(state[GOING]) == 2 and state[GOING][0] in book.going)
    yield len(state[RESULT]) == (0 if state[TURN] else players + 1)
    yield len(state[SHEET]) <= MAX_SHEET * (players + 1)
    yield not any(points & ~places.points for points in state[FULL : places.first])
    tokens, kinds = [token for stack in stacks for token in stack], setting.kinds
    yield len(tokens) <= HEIGHT and all(isinstance(token, int) for token in tokens)
    yield all(0 < token & KIND < len(kinds.all) and not token >> kinds.tag_at for token in tokens)
    yield all(setting.fits("number", turns) for turns in state[len(places.spots) :][: players + 1])
    for variable in book.variables.values():
        values = state[variable.slot : variable.slot + 1 + players * variable.each]
        yield all(setting.fits(variable.type, value) for value in values)
