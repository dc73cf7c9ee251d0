"""Card play in a world whose four hands are laid out. A card is a set of one, and seats count from 0."""

from collections.abc import Sequence

from pot_packages.bridge.laws import DECK

SUITS = DECK.suits
HONOURS = sum(0b11111 << 8 + 13 * suit for suit in range(4))
_RUFF = 52
"""A ruff is shifted up by so much, so that the stronger of two cards is the greater number."""


def top(cards: int) -> int:
    return 1 << cards.bit_length() >> 1


def _above(cards: int, others: int) -> int:
    return cards >> (height := others.bit_length()) << height


def lead(hands: Sequence[int], at: int, trumps: int) -> int:
    hand, left, partner, right = hands[at], hands[at - 3], hands[at - 2], hands[at - 1]
    most, choice = -99.0, 0
    for suit in SUITS:
        if not (mine := hand & suit):
            continue
        second, third, fourth = left & suit, partner & suit, right & suit
        theirs, card = second | fourth, mine & -mine
        length, opposite = mine.bit_count(), third.bit_count()
        longest, guarded = max(length, opposite), max(second.bit_count(), fourth.bit_count())
        winners = _above(mine | third, theirs)
        worth: float = longest - guarded
        if suit != trumps and ((not second and left & trumps) or (not fourth and right & trumps)):
            overruffs = not third and partner & trumps > (0 if fourth else right & trumps)
            worth = 4 if overruffs else -8
        elif suit != trumps and not third and partner & trumps and not winners:
            worth = 9 if (partner & trumps).bit_count() <= (hand & trumps).bit_count() else 5
        else:
            if winners & mine and (length <= opposite or not winners & third):
                card = top(mine)  # The short hand's honours go first.
            if winners.bit_count() >= min(longest, guarded) and winners:
                worth = 6 + 0.1 * longest
            elif third > second and _above(third, fourth).bit_count() > (winners & third).bit_count():
                card, worth = mine & -mine, worth + 2.5  # A finesse.
            elif winners:
                worth += 1 if trumps else winners.bit_count() - 1.5
            elif _above(mine, theirs - top(theirs)).bit_count() > 1:
                card, worth = top(mine), worth + 2  # Knock out their stopper.
            elif mine & HONOURS:
                worth -= 1
            if suit == trumps:
                worth = -3 if not theirs else worth + 4.5 if longest > guarded else worth - 2
        if worth > most:
            most, choice = worth, card
    return choice


def follow(hands: Sequence[int], at: int, trumps: int, suit: int, place: int, best: int, ours: bool) -> int:
    """`place` cards have been played. `best` is the strongest, and `ours` whether it is partner's."""
    hand = hands[at]
    mine = hand & suit
    if mine and not mine & mine - 1:
        return mine
    able = mine or (hand & trumps) << _RUFF
    if able > best:
        behind = 0 if place == 3 else hands[at - 3] & suit or (hands[at - 3] & trumps) << _RUFF
        if place == 1:
            partner = hands[at - 2] & suit or (hands[at - 2] & trumps) << _RUFF
            safe = top(partner) > (best | behind)
        else:
            safe = ours and best > behind
        if not safe:
            winning = _above(able, best | behind)
            if not winning and mine:
                if place == 2 and behind < 1 << _RUFF:
                    # Third hand high, but no higher than forces the same card.
                    winning = _above(mine, best | behind & top(mine) - 1)
                    winning *= not ours or bool(behind & top(mine) - 1 > best)
                elif place == 1 and best & HONOURS:
                    winning = _above(mine, best)  # Cover an honour.
            if winning:
                card = winning & -winning
                return card if mine else card >> _RUFF
    return mine & -mine or _discard(hands, at, trumps)


def _discard(hands: Sequence[int], at: int, trumps: int) -> int:
    hand = hands[at] & ~trumps or hands[at]
    least, choice = 99.0, 0
    for suit in SUITS:
        if mine := hand & suit:
            left, right, card, length = (
                hands[at - 3] & suit,
                hands[at - 1] & suit,
                mine & -mine,
                mine.bit_count(),
            )
            theirs = left | right
            over = _above(theirs, mine).bit_count()
            cost = 0.1 * (card.bit_length() - 1) % 1.3 - 0.2 * length
            if card > theirs:
                cost += 4
            elif over < length <= max(left.bit_count(), right.bit_count()):
                cost += 5 if length == over + 1 else 2  # It guards the suit.
            if cost < least:
                least, choice = cost, card
    return choice


def strength(card: int, suit: int, trumps: int) -> int:
    return card & suit or (card & trumps) << _RUFF


def play_on(hands: list[int], leader: int, trick: Sequence[int], trumps: int) -> int:
    """How many more tricks the side of seat 0 takes. The hands are used up."""
    taken, suit_of = 0, DECK.suit_of
    while trick or hands[leader]:
        if trick:
            best = trick[0]
        else:
            best = lead(hands, leader, trumps)
            hands[leader] -= best
        suit, winner = suit_of[best.bit_length() - 1], leader
        for place in 1, 2, 3:
            at = leader + place & 3
            if place < len(trick):
                card = trick[place]
            else:
                card = follow(hands, at, trumps, suit, place, best, winner == at ^ 2)
                hands[at] -= card
            if (power := card & suit or (card & trumps) << _RUFF) > best:
                best, winner = power, at
        taken += ~winner & 1
        leader, trick = winner, ()
    return taken


def next_card(hands: Sequence[int], leader: int, trick: Sequence[int], trumps: int) -> int:
    if not trick:
        return lead(hands, leader, trumps)
    suit, place = DECK.suit_of[trick[0].bit_length() - 1], len(trick)
    best, winner = max((strength(card, suit, trumps), at) for at, card in enumerate(trick))
    return follow(hands, leader + place & 3, trumps, suit, place, best, winner == place - 2)
