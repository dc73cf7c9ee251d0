"""One hand, from the blinds to the showdown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from pot.rules import Seat
from pot.rules.cards import french
from pot_packages.holdem.betting import Betting, Chips, Pot, Seats, after
from pot_packages.holdem.ranking import Strength, strength

DECK = french()
CALL, FOLD, SHOW, MUCK = 0, -1, -2, -3
"""To call nothing is to check. Any other action is the total to bet or raise to."""


class Hand(Struct, frozen=True, array_like=True, gc=False):
    waiting: Seats
    betting: Betting
    holes: tuple[int, ...]
    """Each seat's set of cards. It keeps them when it folds, as it remembers them."""
    board: tuple[int, ...]
    """All five, as sets of one card."""
    faced: int = 0
    """How many of those are face up."""
    shown: Seats = ()
    mucked: Seats = ()

    def strength(self, seat: Seat) -> Strength:
        return strength(self.holes[seat - 1] + sum(self.board[: self.faced]))


class Award(NamedTuple):
    pot: Pot
    winners: Seats


def choices(hand: Hand, seat: Seat) -> Sequence[int]:
    """Of all the raises: the least, half the pot, the pot, and all in."""
    betting = hand.betting
    if hand.shown:
        return SHOW, MUCK
    if not betting.queue:
        return (SHOW,)  # The blinds have left nothing to bet.
    owed = betting.to_call(seat)
    actions = [FOLD, CALL] if owed else [CALL]
    if raises := betting.raises(seat):
        least, most, pot = raises[0], raises[-1], betting.pot + owed
        actions.append(least)
        for total in betting.high + pot // 2, betting.high + pot, most:
            if actions[-1] < total <= most:
                actions.append(total)
    return actions


def bet(betting: Betting, action: int) -> Betting:
    """The chips after an action of the next seat, before they are gathered."""
    if action == FOLD:
        return betting.fold()
    if action == SHOW:
        return betting
    seat = betting.queue[0]
    return betting.bet(action or betting.bets[seat - 1] + betting.to_call(seat))


def played(hand: Hand, seat: Seat, action: int, blind: int, mucking: bool) -> Hand:
    if hand.shown:
        return _answered(hand, seat, action)
    betting, holes, board, faced = bet(hand.betting, action), hand.holes, hand.board, hand.faced
    if betting.queue and len(betting.live) > 1:
        return Hand(betting.queue[:1], betting, holes, board, faced)
    raiser, betting = betting.raiser, betting.gathered(blind)
    live = betting.live
    if len(live) == 1:
        return Hand((), betting, holes, board, faced)
    if betting.queue and faced < 5:
        return Hand(betting.queue[:1], betting, holes, board, max(3, faced + 1))
    if betting.queue != live or not mucking:
        return Hand((), betting, holes, board, 5, live)  # Someone is all in.
    *others, first = after(live, raiser or live[0])
    return Hand((others[0],), betting._replace(queue=tuple(others)), holes, board, 5, (first,))


def awards(hand: Hand) -> Iterator[Award]:
    """The hand is over."""
    strengths = {seat: hand.strength(seat) for seat in hand.shown}
    for pot in hand.betting.pots():
        if len(pot.seats) == 1:
            yield Award(pot, pot.seats)
        else:
            best = max([strengths[seat] for seat in pot.seats])
            yield Award(pot, tuple([seat for seat in pot.seats if strengths[seat] == best]))


def winnings(hand: Hand) -> Chips:
    won = [0] * len(hand.holes)
    for pot, winners in awards(hand):
        each, odd = divmod(pot.chips, len(winners))
        for at, seat in enumerate(winners):
            won[seat - 1] += each + (at < odd)  # Odd chips go one each, from the button's left.
    return tuple(won)


def _answered(hand: Hand, seat: Seat, action: int) -> Hand:
    live, queue, shown, mucked = hand.betting.live, hand.betting.queue[1:], hand.shown, hand.mucked
    if action == SHOW:
        shown += (seat,)
    else:
        live, mucked = tuple(each for each in live if each != seat), (*mucked, seat)
    betting = hand.betting._replace(live=live, queue=queue)
    return Hand(queue[:1], betting, hand.holes, hand.board, 5, shown, mucked)
