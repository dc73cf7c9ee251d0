"""How bots play Big Two."""

from collections.abc import Sequence
from math import prod
from typing import Any, ClassVar

from pot.bots.climbing import Outlook, quick_play
from pot.bots.contract import Advice, Dice, Turn
from pot.rules import Seat
from pot.rules.climbing import Play
from pot.rules.match import Match, Progress

from .rules import Shedding

State = Progress[Seat, Shedding]
_RANKS = tuple(15 << card for card in range(0, 52, 4))
_RANK_OF = tuple(rank for rank in _RANKS for _ in range(4))
_BEATEN = {"straight": 0.6, "flush": 0.45, "full house": 0.3, "four of a kind": 0.03}
"""About how often thirteen cards can beat the lowest of a form."""


class BigTwoOutlook(Outlook[Shedding]):
    ease: ClassVar = {1: 1, 2: 0.7, 3: 0.25, 5: 0.35}

    def higher(self, play: Play) -> int:
        return -1 << play.cards.bit_length()

    def safety(self, play: Play, size: int) -> float:
        if (count := play.cards.bit_count()) < 5:
            return prod([1 - self.holding(rank, count, size) for rank in _RANKS if rank > play.cards])
        within = play.rank % 100 / 14 if play.form == "full house" else play.rank % 100 / 200
        return float((1 - _BEATEN.get(play.form, 0) * (1 - within)) ** ((size / 13) ** 4))

    def following(self, play: Play) -> float:
        """Every card that is left will cost points, so none is saved once the deal is nearly over."""
        return super().following(play) + 0.4 * play.cards.bit_count() / min(self.rivals)


class BigTwoAdvice(Advice[State, Play]):
    rules: Match[Seat, Shedding, Play]

    def heuristic(self, turn: Turn, dice: Dice) -> Play:
        return self._ranked(turn.knowledge.state, turn.seat, turn.knowledge.sizes, turn.actions)[0]

    def trusts(self, turn: Turn) -> bool:
        """Playouts tell moves apart only near the end."""
        return bool(turn.knowledge.sizes[turn.seat - 1] > 8 and min(turn.knowledge.sizes) > 3)

    def sensible(self, state: State, seat: Seat, actions: Sequence[Play]) -> Sequence[Play]:
        return self._ranked(state, seat, [hand.bit_count() for hand in state.play.hands], actions)[:3]

    def pick(self, state: State, seat: Seat, actions: Sequence[Play], dice: Dice) -> Play:
        return quick_play(state.play, seat, actions, _RANK_OF)

    def _ranked(
        self, state: State, seat: Seat, sizes: Sequence[int], actions: Sequence[Play]
    ) -> Sequence[Play]:
        deal: Any = self.rules.rules(state.terms)
        return BigTwoOutlook(deal, state.play, seat, sizes).ranked(actions) if actions[1:] else actions
