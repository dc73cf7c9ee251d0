"""How bots play hold'em: by the hand's strength, position and pot odds, with some bluffs."""

from collections.abc import Sequence
from math import log2

from pot.bots.contract import Advice, Dice, Turn
from pot.rules import Seat
from pot.rules.match import Progress
from pot_packages.holdem.dealer import Terms
from pot_packages.holdem.hand import CALL, FOLD, MUCK, SHOW, Hand
from pot_packages.holdem.odds import equity, standing
from pot_packages.holdem.ranking import strength

State = Progress[Terms, Hand]
_OPENS = (0.2, 0.6, 0.42, 0.28, 0.21, 0.17, 0.14)
"""The share of hands to raise first with, by how many players are still to act."""
_SHORT = 12
"""With no more big blinds than this, a raise is all in."""
_REMEMBERED = 20
"""The hands by which a rival is judged."""
_SIZES = (0.4, 0.55, 0.66, 0.8)
"""Of the pot. Bluffs and good hands draw from the same, so that a size tells nothing."""


class HoldemAdvice(Advice[State, int]):
    default = "heuristic"

    def heuristic(self, turn: Turn, dice: Dice) -> int:
        state = turn.knowledge.state
        if SHOW in turn.actions:
            return _showing(state.play, turn.seat)
        return _Decision(state, turn.seat, dice).action()

    def pick(self, state: State, seat: Seat, actions: Sequence[int], dice: Dice) -> int:
        hand = state.play
        if SHOW in actions:
            return SHOW
        if hand.faced:
            good = hand.strength(seat)[0] > strength(sum(hand.board[: hand.faced]))[0]
        else:
            good = standing(hand.holes[seat - 1]) < 0.3
        if FOLD in actions:
            return CALL if good else FOLD
        return actions[len(actions) // 2] if good else CALL


def _showing(hand: Hand, seat: Seat) -> int:
    return MUCK if any(hand.strength(other) > hand.strength(seat) for other in hand.shown) else SHOW


class _Decision:
    def __init__(self, state: State, seat: Seat, dice: Dice) -> None:
        hand, self.sheet = state.play, state.sheet[-_REMEMBERED:]
        self.seat, self.blind, self.dice, self.faced = seat, state.terms.blind, dice, hand.faced
        self.players = sum(map(bool, state.terms.stacks))
        self.hole, self.board = hand.holes[seat - 1], sum(hand.board[: hand.faced])
        self.betting = betting = hand.betting
        self.owed, self.last = betting.to_call(seat), seat == betting.live[-1]
        self.rivals = [each for each in betting.live if each != seat]
        reach = [betting.stacks[each - 1] + betting.bets[each - 1] for each in (seat, *self.rivals)]
        self.reach = min(reach[0], max(reach[1:]))
        """The most that can be at stake in this round."""
        self.pot = sum(betting.paid) + sum(min(bet, reach[0]) for bet in betting.bets)
        """As much of it as the seat can win."""

    def action(self) -> int:
        if not self.faced and self.betting.high == self.blind < self.reach:
            return self._open()
        return self._answer() if self.owed else self._lead()

    def _open(self) -> int:
        """Before the flop, where nobody has raised."""
        betting, blind = self.betting, self.blind
        limpers = sum(each in betting.acted for each in self.rivals)
        share = _OPENS[min(len(betting.queue) - 1, len(_OPENS) - 1)] * (1.3 if len(betting.live) == 2 else 1)
        rank = standing(self.hole) * (0.8 + 0.4 * self.dice.random())
        if self.reach <= _SHORT * blind:
            if rank < share * (0.55 + 2 * blind / self.reach) / (1 + limpers / 2):
                return self._raise(self.reach)
        elif rank < share / (1 + limpers):
            return self._raise(blind * (self.dice.choice((2.5, 3)) + limpers + (not self.owed)))
        cheap = limpers and self.reach > _SHORT * blind and rank < share * blind / max(1, self.owed)
        return CALL if not self.owed or cheap or self.pot > 8 * self.owed else FOLD

    def _lead(self) -> int:
        """Nobody has bet. Some good hands check too, so that a check is not a surrender."""
        share, rivals = self._equity(), len(self.rivals)
        if share > 0.58 ** (rivals**0.5):
            chance = 0.95 if self.last or self.faced == 5 else 0.6
        elif self.faced < 5:
            chance = (0.12 + 0.28 * self.last + 0.3 * self._is_drawing(share)) / rivals**1.5
        else:
            chance = 0.28 * (share < 0.2) / rivals**2  # A middling hand would only be called by better.
        return self._raise(self.pot * self.dice.choice(_SIZES)) if self.dice.random() < chance else CALL

    def _answer(self) -> int:
        betting, luck, pot = self.betting, self.dice.random(), self.pot + self.owed
        share, price = self._equity(), self.owed / pot
        total = betting.high + pot * self.dice.choice(_SIZES[1:])
        # The more that has gone in, the better the hand that calls a raise.
        needed = 0.72 + 0.1 * (self.faced == 5) + 0.06 * (self.seat in betting.acted) if self.faced else 0.56
        if share > needed ** (len(self._contesting()) ** 0.6) and (luck < 0.8 or self.faced == 5):
            return self._raise(total)
        hopeful = self._is_drawing(share) if self.faced else standing(self.hole) < 0.3
        if hopeful and luck < 0.14 and total < self.reach / 4:
            return self._raise(total)
        if self.faced < 5 and betting.high < self.reach / 2:
            # More bets may drive the hand out before the showdown, and others may raise.
            share *= (0.88 if self.last else 0.78) * 0.97 ** (len(betting.queue) - 1)
        return CALL if share > price + 0.025 else FOLD

    def _raise(self, wanted: float) -> int:
        """In round figures, and all in where too little would be left to fold."""
        if not (raises := self.betting.raises(self.seat)):
            return CALL
        chip = self.blind // 2
        total = self.reach if wanted > 0.55 * self.reach else round(wanted / chip) * chip
        return min(max(total, raises[0]), raises[-1])

    def _contesting(self) -> list[Seat]:
        """Of those who have yet to answer a bet, most will fold."""
        bets, stacks, high = self.betting.bets, self.betting.stacks, self.betting.high
        return [each for each in self.rivals if bets[each - 1] == high or not stacks[each - 1]] or self.rivals

    def _equity(self) -> float:
        keenness = [self._keenness(each) ** self._care(each) for each in self._contesting()]
        return equity(self.hole, self.board, keenness, self.dice)

    def _care(self, rival: Seat) -> float:
        """From 1 down to 0 for one who, by the score sheet, fights for every pot and so may hold anything."""
        usual = 1.4 / self.players
        fought = sum(not -self.blind <= line.points[rival - 1] <= 0 for line in self.sheet)
        return min(1, (1 - (fought + 2 * usual) / (len(self.sheet) + 2)) / (1 - usual)) ** 2

    def _keenness(self, rival: Seat) -> float:
        """The more that a rival has chosen to put in, the better the hand."""
        betting = self.betting
        bet, paid = betting.bets[rival - 1], betting.paid[rival - 1]
        if not self.faced:
            return 1 + (0.7 + 0.25 * min(self.players, 6)) * min(5, log2(max(1, bet / self.blind)))
        earlier = log2(max(1, paid / self.blind / 2))
        size = min(2.5, bet / max(1, sum(betting.paid)))
        return 1 + 0.35 * earlier + (self.faced + 0.7 * earlier) * float(size**0.7)

    def _is_drawing(self, share: float) -> bool:
        """It has made nothing yet, and still wins often."""
        unmade = strength(self.hole | self.board)[0] == strength(self.board)[0]
        return unmade and self.faced < 5 and share > 0.33
