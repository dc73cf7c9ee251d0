"""The Tichu hand with the most leads, found by counting them for every run of ranks beside the Phoenix."""

from collections.abc import Iterator
from time import process_time
from timeit import repeat

from pot.rules.coding import encode
from pot.rules.match import Progress
from pot.runner.loading import variant
from pot_packages.tichu.cards import DECK, PHOENIX, RANKS
from pot_packages.tichu.playing import Playing
from tests.bench import Case

WORST = sum(RANKS[3:7]) - DECK.set_of(["3-stars", "6-swords", "6-pagodas"]) + PHOENIX
"""Three threes, four fours, four fives and two sixes: 1,857 leads."""


def cases() -> Iterator[Case]:
    rules, state = variant("tichu").rules, Progress("tricks", Playing((1,), (WORST, 0, 0, 0), (0,) * 4))
    actions = rules.actions(state, 1)

    def gestures() -> bytes:
        return encode([rules.gesture(state, 1, action) for action in actions])

    for what, work in ("moves", lambda: rules.actions(state, 1)), ("gestures", gestures):
        seconds = min(repeat(work, timer=process_time, number=10, repeat=3)) / 10
        yield Case(f"{what} of the worst Tichu hand", "ms", round(1000 * seconds, 2))
    yield Case("size of the worst Tichu hand's gestures", "kB", round(len(gestures()) / 1000))
