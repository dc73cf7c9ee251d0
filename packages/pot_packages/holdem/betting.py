"""The chips of one hand: who may bet what, and the pots that come of it. It knows nothing of cards."""

from typing import NamedTuple

from pot.rules import Seat
from pot.rules.cards import replaced

Chips = tuple[int, ...]
"""By seat."""
Seats = tuple[Seat, ...]


class Pot(NamedTuple):
    chips: int
    seats: Seats
    """Who can win it."""


class Betting(NamedTuple):
    stacks: Chips
    bets: Chips
    """In this round of betting."""
    paid: Chips
    """In the earlier ones."""
    live: Seats
    """Who has not folded, from the button's left."""
    queue: Seats
    """Who has yet to act. The round is over when nobody has."""
    high: int
    """The bet to match."""
    step: int
    """The last full raise, and so the least for the next."""
    acted: Seats = ()
    raiser: Seat = 0

    @property
    def pot(self) -> int:
        return sum(self.paid) + sum(self.bets)

    def to_call(self, seat: Seat) -> int:
        return min(self.high - self.bets[seat - 1], self.stacks[seat - 1])

    def reopened(self, seat: Seat) -> bool:
        """All-ins that come to less than a full raise give no new chance to one who has acted."""
        return seat not in self.acted or self.high - self.bets[seat - 1] >= self.step

    def raises(self, seat: Seat) -> range:
        """The totals that the seat may bet or raise to."""
        stacks, bets, high = self.stacks, self.bets, self.high
        most = stacks[seat - 1] + bets[seat - 1]
        if most > high and self.reopened(seat):
            for other in self.live:
                if other != seat and stacks[other - 1] + bets[other - 1] > high:
                    return range(min(high + self.step, most), most + 1)
        return range(0)

    def fold(self) -> "Betting":
        stacks, bets, paid, live, queue, high, step, acted, raiser = self
        at = live.index(queue[0])
        live = live[:at] + live[at + 1 :]
        return Betting(
            stacks, bets, paid, live, _due(queue[1:], live, stacks, bets), high, step, acted, raiser
        )

    def bet(self, total: int) -> "Betting":
        """Check, call or raise, so that the next seat has `total` before it."""
        stacks, bets, paid, live, queue, high, step, acted, raiser = self
        seat, queue = queue[0], queue[1:]
        stacks = _added(stacks, seat, bets[seat - 1] - total)
        bets = replaced(bets, seat, total)
        if total > high:
            queue = tuple([each for each in after(live, seat)[:-1] if stacks[each - 1]])
            high, step, raiser = total, max(step, total - high), seat
        return Betting(
            stacks, bets, paid, live, _due(queue, live, stacks, bets), high, step, (*acted, seat), raiser
        )

    def gathered(self, blind: int) -> "Betting":
        """The bets go into the pot, but for what nobody called, and a new round is ready."""
        stacks, bets, paid, live = self[:4]
        second, top = sorted(bets)[-2:]
        paid = tuple([before + min(bet, second) for before, bet in zip(paid, bets, strict=True)])
        if top > second:
            stacks = _added(stacks, bets.index(top) + 1, top - second)
        able = tuple([seat for seat in live if stacks[seat - 1]])
        return Betting(stacks, (0,) * len(bets), paid, live, able if len(able) > 1 else (), 0, blind)

    def pots(self) -> list[Pot]:
        """Of what has been gathered: the main pot, and then the side pots."""
        paid, pots, floor = self.paid, [], 0
        for level in sorted({paid[seat - 1] for seat in self.live} - {0}):
            chips = sum([min(each, level) - floor for each in paid if each > floor])
            pots.append(Pot(chips, tuple([seat for seat in self.live if paid[seat - 1] >= level])))
            floor = level
        return pots


def blinds_posted(stacks: Chips, live: Seats, blind: int) -> Betting:
    """`blind` is the big one. It is the bet to match even if its seat cannot pay it all."""
    small, big = live[::-1] if len(live) == 2 else live[:2]
    bets = none = (0,) * len(stacks)
    for seat, due in (small, blind // 2), (big, blind):
        chips = min(due, stacks[seat - 1])
        stacks, bets = _added(stacks, seat, -chips), _added(bets, seat, chips)
    queue = tuple([seat for seat in after(live, big) if stacks[seat - 1]])
    return Betting(stacks, bets, none, live, _due(queue, live, stacks, bets), blind, blind)


def after(seats: Seats, seat: Seat) -> Seats:
    """Round the table from the next seat to this one."""
    at = seats.index(seat) + 1
    return seats[at:] + seats[:at]


def _added(chips: Chips, seat: Seat, more: int) -> Chips:
    return replaced(chips, seat, chips[seat - 1] + more)


def _due(queue: Seats, live: Seats, stacks: Chips, bets: Chips) -> Seats:
    """The last seat need not act if nobody has bet more, or still can."""
    if len(queue) != 1:
        return queue
    seat = queue[0]
    for other in live:
        if other != seat and stacks[other - 1] + bets[other - 1] > bets[seat - 1]:
            return queue
    return ()
