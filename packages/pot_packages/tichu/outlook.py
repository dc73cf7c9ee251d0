"""What a bot makes of a hand of Tichu: its plays, its bombs and its partner."""

from collections.abc import Sequence
from math import prod
from typing import ClassVar

from pot.bots.climbing import SURE, Outlook, Split
from pot.rules import Seat
from pot.rules.climbing import Play

from .cards import DOG, DRAGON, PHOENIX, RANKS, points
from .playing import Playing, Tricks
from .trading import SEATS, seat_on

_ACE = 14
_WIDTHS = {"pair": 2, "triple": 3, "full house": 3, "pairs": 2, "straight": 1}


class TichuOutlook(Outlook[Playing]):
    ease: ClassVar = {1: 1, 2: 0.6, 3: 0.25, 4: 0.1, 5: 0.1}

    def __init__(self, rules: Tricks, state: Playing, seat: Seat, sizes: Sequence[int]) -> None:
        super().__init__(rules, state, seat, sizes, seat_on(seat, 2))
        self.callers = [each for each in SEATS if state.bets[each - 1] and not state.out]
        """Those whose calls are still open."""
        self.owner = state.trick[-1][0] if state.trick else 0

    def higher(self, play: Play) -> int:
        if play.form != "single":
            return sum(RANKS[play.rank + 1 : _ACE + 1])
        return 0 if play.cards == DRAGON else sum(RANKS[play.rank // 2 + 1 :]) | DRAGON

    def safety(self, play: Play, size: int) -> float:
        if play.form == "bomb":
            return 1
        width = _WIDTHS[play.form]
        length = 1 if play.form == "full house" else play.cards.bit_count() // width
        wild = self.holding(PHOENIX, 1, size) / length
        held = [
            (1 - wild) * self.holding(cards, width, size) + wild * self.holding(cards, width - 1, size)
            for cards in RANKS[play.rank + 2 - length : _ACE + 1]
        ]
        return prod([1 - prod(held[low : low + length]) for low in range(len(held) - length + 1)])

    def cost(self, play: Play) -> float:
        if play.form == "bomb":
            return -1.3
        if play.cards == PHOENIX:
            return (
                -0.7 if self.unseen & DRAGON else -0.95
            )  # It is led as a low card, but follows as a high one.
        return 1.1 if play.cards == DOG else super().cost(play)

    def merit(self, play: Play) -> float:
        if play.cards == self.hand and self._gives_way():
            return -100
        if play.form == "bomb" and self.owner and not self.worth_bombing(play):
            return -50
        if play.cards and self.owner == self.partner and not self._may_overtake(play):
            return super().merit(play) - 200
        return super().merit(play)

    def runs_out(self, rest: Split) -> bool:
        return not self._gives_way() and super().runs_out(rest)

    def leading(self, play: Play) -> float:
        left = self.sizes[self.partner - 1]
        if play.cards == DOG:
            return 3 if self.partner in self.callers else 0.5 * bool(left) - 0.8
        merit = super().leading(play) - 2 * (play.form == "bomb" or play.cards == PHOENIX)
        if left == play.cards.bit_count() < 3 and self.seat not in self.callers:
            merit += 1.5 * (1 - self.height(play))  # The partner may go out on it.
        return merit

    def following(self, play: Play) -> float:
        stake = points(self.state.lying) / 60 * (play.cards != DRAGON) + 0.4 * bool(self.callers)
        # A top card is wasted on a low trick, which a middling one might have won.
        waste = 0.5 * (self.cost(play) < 0) * (1 - self.height(self.state.top)) * (play.form != "bomb")
        return super().following(play) + stake * self.stands(play) - waste

    def worth_bombing(self, bomb: Play) -> bool:
        """For a rich trick, to stop a rival who is nearly out, or to go out."""
        rest = self.split(self.hand ^ bomb.cards)
        if self.owner in (self.seat, self.partner):
            return not rest.plays and not self._gives_way()
        if rest.cost > self.split(self.hand).cost + 2.5 and not self.is_urgent():
            return False  # It would break up the hand.
        rich = points(self.state.lying) >= 20 and not self._gives_way()
        return (rich or self.is_urgent() or self.runs_out(rest)) and not (
            self._gives_way() and not rest.plays
        )

    def is_urgent(self) -> bool:
        """Whether the rival who has the trick is about to go out."""
        return 0 < self.sizes[self.owner - 1] <= (6 if self.owner in self.callers else 3)

    def _gives_way(self) -> bool:
        """A partner who has called must go out first."""
        return self.partner in self.callers and self.seat not in self.callers

    def _may_overtake(self, play: Play) -> bool:
        """Only to go out, to shut out a rival's last card, or to shed a low play on a lower."""
        top = self.state.top
        if play.cards == self.hand or (self.seat in self.callers and self.cost(play) > 0):
            return True
        if self.stands(top) >= SURE or not self.sizes[self.partner - 1]:
            return False
        if top.form == "single" and self.sizes[seat_on(self.seat, 1) - 1] == 1:
            return self.height(top) < 0.7
        cheap = play.cards.bit_count() < 3 and self.height(play) < 0.65 and not play.cards & PHOENIX
        return cheap and not self._gives_way()
