"""Standard American: five-card majors, 15–17 no trumps, Stayman, transfers, weak twos and Blackwood.

Each function gives the meanings of calls in a kind of position. The first that fits a hand is called, and the
first that a call has is what the others take it for.
"""

from collections.abc import Iterator
from functools import lru_cache, partial

from pot_packages.bridge.judgement import natural
from pot_packages.bridge.laws import DOUBLE, NO_TRUMPS, ONE_CLUB, PASS
from pot_packages.bridge.meanings import (
    ALL_POINTS,
    CLUBS,
    DIAMONDS,
    HEARTS,
    MAJORS,
    MINORS,
    SPADES,
    SUITS,
    Hand,
    Meaning,
    Position,
    Says,
    bid,
    game_in,
    level_of,
    strain_of,
)

Meanings = Iterator[Meaning]
EVEN = dict.fromkeys(SUITS, 2)


def call_for(cards: int, calls: tuple[int, ...]) -> int:
    hand = Hand(cards)
    return next((meaning.call for meaning in _meanings(read(calls)) if meaning.fits(hand)), PASS)


@lru_cache(1024)
def read(calls: tuple[int, ...]) -> Position:
    if not calls:
        return Position()
    at, call = read(calls[:-1]), calls[-1]
    # A meaning that needs a far better hand than the player can have is not believed.
    most = min(at.me.most + 3, max(22, at.me.least + 6))
    known = next((each for each in _meanings(at) if each.call == call and each.least <= most), None)
    suit = {strain_of(call): 5} if call >= ONE_CLUB and strain_of(call) != NO_TRUMPS else {}
    return at.then(known or Meaning(call, 6 * (call != PASS), lengths=suit))


@lru_cache(1024)
def _meanings(at: Position) -> list[Meaning]:
    return [meaning for meaning in _system(at) if meaning.call in at.legal]


def _system(at: Position) -> Meanings:
    if not at.highest:
        yield from _openings(at)
        return
    if not at.mine and not at.partners:
        yield from _overcalls(at)
        return
    if not at.is_free:
        yield from _conventions(at)
    first = at.partners[0].call if at.partners else PASS
    if at.we_opened and not at.mine and len(at.partners) == 1 and ONE_CLUB <= first < bid(1, NO_TRUMPS):
        yield from _responses(at, strain_of(first))
    elif at.heard.says is Says.TAKE_OUT and not at.mine:
        yield from _advances(at)
    elif _is_rebid(at):
        yield from _rebids(at, strain_of(at.mine[0].call))
    elif at.we_opened and not (at.partners or at.is_ours) and at.highest <= bid(2, SPADES):
        yield from _reopenings(at)
    yield from natural(at)


def _openings(at: Position) -> Meanings:
    yield Meaning(bid(2, CLUBS), 22, says=Says.STRONG)
    yield Meaning(bid(2, NO_TRUMPS), 20, 21, EVEN, Says.NO_TRUMPS, given=at.flat)
    yield Meaning(bid(1, NO_TRUMPS), 15, 17, EVEN, Says.NO_TRUMPS, given=at.flat)
    for suit in MAJORS:
        yield Meaning(bid(1, suit), 12, 21, {suit: 5}, given=partial(Hand.is_longest, suit=suit))
    yield Meaning(bid(1, DIAMONDS), 12, 21, {DIAMONDS: 3}, given=_prefers_diamonds)
    yield Meaning(bid(1, CLUBS), 12, 21, {CLUBS: 3})
    for suit in reversed(SUITS):
        good = partial(Hand.is_good, suit=suit)
        yield Meaning(bid(1, suit), 11, 11, {suit: 6})
        if len(at.said) < 3:
            yield Meaning(bid(4 if suit in MAJORS else 3, suit), 5, 10, {suit: 8}, given=good)
            yield Meaning(bid(3, suit), 5, 10, {suit: 7}, given=good)
            if suit != CLUBS:
                yield Meaning(bid(2, suit), 6, 10, {suit: 6}, given=good)
    yield Meaning(PASS, 0, 11)


def _prefers_diamonds(hand: Hand) -> bool:
    return hand.lengths[DIAMONDS] >= min(4, hand.lengths[CLUBS] + 1) and (
        hand.lengths[DIAMONDS] >= hand.lengths[CLUBS]
    )


def _conventions(at: Position) -> Meanings:
    says, level = at.heard.says, level_of(at.heard.call) + 1
    if says is Says.NO_TRUMPS:
        for suit in MAJORS:
            longest = partial(Hand.is_longest, suit=suit)
            yield Meaning(bid(level, suit - 1), lengths={suit: 5}, says=Says.TRANSFER, given=longest)
        least = (23 if level == 2 else 25) - at.partner.least
        yield Meaning(bid(level, CLUBS), least, says=Says.STAYMAN, given=lambda it: max(it.lengths[2:]) > 3)
    elif says is Says.TRANSFER:
        yield Meaning(at.heard.call + 1)
    elif says is Says.STAYMAN:
        for suit in HEARTS, SPADES:
            yield Meaning(at.cheapest(suit), lengths={suit: 4})
        yield Meaning(at.cheapest(DIAMONDS), says=Says.FORCING)
    elif says is Says.STRONG:
        yield Meaning(bid(2, DIAMONDS), says=Says.WAITING)
    elif says is Says.WAITING:
        yield Meaning(bid(2, NO_TRUMPS), 22, 24, EVEN, Says.NO_TRUMPS, given=at.flat)
        yield Meaning(bid(3, NO_TRUMPS), 25, 28, EVEN, given=at.flat)
        for length in 5, 4:
            for suit in at.open_suits:
                longest = partial(Hand.is_longest, suit=suit)
                yield Meaning(at.cheapest(suit), 24, lengths={suit: length}, says=Says.FORCING, given=longest)
                yield Meaning(at.cheapest(suit), lengths={suit: length}, given=longest)


def _responses(at: Position, opened: int) -> Meanings:
    """To one of a suit. With a hand for slam, none fits but a new suit."""
    if opened in MAJORS:
        yield Meaning(bid(2, opened), 6, 10, {opened: 3}, trumps=opened)
        yield Meaning(bid(3, opened), 11, 12, {opened: 3}, Says.INVITATION, opened)
        yield Meaning(bid(4, opened), 13, 15, {opened: 4}, trumps=opened)
    unbid = [suit for suit in at.open_suits if suit != opened]
    says = Says.FORCING if at.me.most > 11 else Says.NOTHING
    majors = {suit: 4 for suit in unbid if suit in MAJORS}

    def new(suit: int, length: int) -> Meanings:
        level = level_of(call := at.cheapest(suit))
        length = max(length, 4 if level == 1 or (level == 2 and suit in MINORS and not at.theirs) else 5)
        if level < 4:
            least, longest = (6, 11, 12)[level - 1], partial(Hand.is_longest, suit=suit)
            yield Meaning(
                call, least, lengths={suit: length}, says=says, given=longest if level > 1 else None
            )

    for suit in HEARTS, SPADES:  # Up the line with four cards, but the higher of two fives.
        if suit in unbid and level_of(call := at.cheapest(suit)) == 1:
            yield Meaning(call, 6, lengths={suit: 4}, says=says, given=partial(_first_major, suit))
    for suit in unbid:
        if suit in MAJORS:
            yield from new(suit, 4)
    if majors and at.theirs and at.highest <= bid(3, DIAMONDS):
        yield Meaning(DOUBLE, 4 + 2 * level_of(at.highest), lengths=majors, says=Says.FORCING)
    if opened in MINORS:
        yield Meaning(bid(2, NO_TRUMPS), 11, 12, EVEN, Says.INVITATION, given=at.flat)
        yield Meaning(bid(3, NO_TRUMPS), 13, 15, EVEN, given=at.flat)
    for suit in unbid:
        if suit in MINORS:
            yield from new(suit, 4)
    if opened in MINORS:
        support = {opened: 4 if opened == DIAMONDS else 5}
        yield Meaning(bid(1, NO_TRUMPS), 6, 10, given=at.flat)
        yield Meaning(bid(2, opened), 6, 10, support)
        yield Meaning(bid(3, opened), 11, 12, support, Says.INVITATION)
    yield Meaning(bid(1, NO_TRUMPS), 6, 10, given=at.stopped)
    if not at.opponents:
        for suit in unbid[::-1]:
            if suit in MINORS:
                yield Meaning(at.cheapest(suit), 11, lengths={suit: 3})
    yield Meaning(PASS, 0, 9 if at.is_free else 5, given=lambda hand: hand.high < 6)


def _first_major(suit: int, hand: Hand) -> bool:
    hearts, spades = hand.lengths[HEARTS:]
    return suit == SPADES or hearts > spades or hearts == spades == 4


def _is_rebid(at: Position) -> bool:
    """Whether one of a suit has had an answer other than a raise, and still has room to describe itself."""
    if not (at.we_opened and len(at.mine) == len(at.partners) == 1 and at.heard.call != PASS):
        return False
    opening = at.mine[0]
    return (
        opening.call < bid(1, NO_TRUMPS)
        and opening is next(meaning for meaning in at.said if meaning.call != PASS)
        and at.partner.lengths[strain_of(opening.call)] < 3
        and at.heard.says is not Says.INVITATION
        and at.highest <= bid(2, SPADES)
    )


def _rebids(at: Position, opened: int) -> Meanings:
    answered = [suit for suit in at.open_suits if at.partner.lengths[suit] > 3]
    low = at.partner.least < 10

    def raises(suit: int) -> Meanings:
        support, trumps = {suit: 8 - at.partner.lengths[suit]}, suit if suit in MAJORS else NO_TRUMPS
        yield Meaning(at.cheapest(suit), 12, 16 if low else 14, support, trumps=trumps)
        if low and at.cheapest(suit) < bid(3, suit):
            yield Meaning(bid(3, suit), 17, 18, support, Says.INVITATION, trumps)
        if suit in MAJORS:
            yield Meaning(game_in(suit), 19 if low else 15, 32 - at.partner.least, support, trumps=suit)

    for suit in answered:
        if suit in MAJORS:
            yield from raises(suit)
    unbid = [suit for suit in at.open_suits[::-1] if suit != opened and suit not in answered]
    for suit in unbid:
        if level_of(call := at.cheapest(suit)) == 1:
            yield Meaning(call, 12, 18, {suit: 4})
    if at.heard.call == bid(1, NO_TRUMPS):
        yield Meaning(PASS, 12, 15, given=lambda hand: hand.balanced)
    elif not (at.is_free and at.highest > bid(1, NO_TRUMPS)):
        yield Meaning(at.cheapest(NO_TRUMPS), 12, 14, EVEN, given=at.flat)
    yield Meaning(bid(2 if low else 3, NO_TRUMPS), 18, 19, EVEN, Says.INVITATION, given=at.flat)
    yield Meaning(at.cheapest(opened), 12, 15, {opened: 6})
    yield Meaning(bid(3, opened), 16, 18, {opened: 6}, Says.INVITATION if low else Says.FORCING)
    for suit in unbid:
        if (call := at.cheapest(suit)) < bid(2, opened):
            yield Meaning(call, 12, 18, {opened: 4 + (opened in MAJORS), suit: 4})
            yield Meaning(call + 5, 19, 21, {suit: 4}, Says.FORCING)
        else:  # A reverse.
            yield Meaning(call, 17 if low else 15, 21, {opened: 5, suit: 4}, Says.FORCING)
    for suit in answered:
        yield from raises(suit)
    if not at.is_free and at.heard.says is Says.FORCING:
        yield Meaning(at.cheapest(opened), 0, 16 if low else 14, {opened: 5})


def _reopenings(at: Position) -> Meanings:
    """The opener has been overcalled, and partner is silent."""

    def short(hand: Hand) -> bool:
        return bool(at.theirs) and all(hand.lengths[suit] < 3 for suit in at.theirs)

    if len(at.mine) == 1 and ONE_CLUB <= at.said[-4].call < bid(1, NO_TRUMPS):
        yield Meaning(at.cheapest(NO_TRUMPS), 18, 19, EVEN, given=at.flat)
        support = dict.fromkeys(at.open_suits, 3)
        yield Meaning(DOUBLE, 16 if at.is_free else 13, lengths=support, says=Says.TAKE_OUT, given=short)


def _overcalls(at: Position) -> Meanings:
    level = level_of(at.highest)
    # In the last seat, partner is marked with some points.
    borrowed = 2 * (len(at.said) > 2 and at.said[-1].call == at.said[-2].call == PASS)
    if at.theirs and (call := at.cheapest(NO_TRUMPS)) <= bid(2, NO_TRUMPS) and len(at.opponents) <= 3 - level:
        yield Meaning(call, 15, 18, EVEN, Says.NO_TRUMPS, given=at.flat)
    if strain_of(at.highest) == NO_TRUMPS and not at.theirs:
        if at.highest == bid(1, NO_TRUMPS):
            yield Meaning(DOUBLE, 16)
    elif at.theirs and level < 4:

        def short(hand: Hand) -> bool:
            return all(hand.lengths[suit] < 3 + (hand.high > 14) for suit in at.theirs) and (
                max(hand.lengths[HEARTS:]) < 5 and max(hand.lengths) < 6
            )

        support = dict.fromkeys(at.open_suits, 3 if len(at.theirs) == 1 else 4)
        yield Meaning(DOUBLE, 11 + level - borrowed, lengths=support, says=Says.TAKE_OUT, given=short)
        yield Meaning(DOUBLE, 18)
    for suit in at.open_suits:

        def sound(hand: Hand, suit: int = suit) -> bool:
            return hand.is_longest(suit) and (hand.is_good(suit) or (hand.high > 12 and level == 1))

        height = level_of(call := at.cheapest(suit))
        if height < 3 and at.theirs and not borrowed:
            yield Meaning(call + 5, 6, 10, {suit: 5 + height}, given=sound)
        if height < 5:
            least, most = (8, 11, 13, 14)[height - 1] - borrowed, 17 if height < 4 else ALL_POINTS
            yield Meaning(call, least, most, {suit: 5 + (height > 2 or not at.theirs)}, given=sound)
            yield Meaning(call, least + 2, ALL_POINTS, {suit: 5 + (height > 3)}, given=sound)
    yield Meaning(DOUBLE, 19)
    yield Meaning(PASS, 0, 16)


def _advances(at: Position) -> Meanings:
    """After partner's take-out double."""
    majors = [suit for suit in at.open_suits if suit in MAJORS]

    def bids(suit: int) -> Meanings:
        def best(hand: Hand) -> bool:
            return hand.lengths[suit] >= max(
                hand.lengths[each] - (each < HEARTS <= suit) for each in at.open_suits
            )

        call = at.cheapest(suit)
        if suit in MAJORS:
            yield Meaning(game_in(suit), 12, 18, {suit: 4}, given=best)
        if level_of(call) < 3:
            yield Meaning(call + 5, 9, 11, {suit: 4}, Says.INVITATION, given=best)
        if level_of(call) < 4 or not at.is_free:
            yield Meaning(call, 6 * at.is_free, 8 if level_of(call) < 3 else 11, {suit: 4}, given=best)

    for suit in majors:
        yield from bids(suit)
    yield Meaning(bid(1, NO_TRUMPS), 6, 10, given=at.flat)
    yield Meaning(bid(2, NO_TRUMPS), 11, 12, says=Says.INVITATION, given=at.flat)
    yield Meaning(bid(3, NO_TRUMPS), 13, 18, given=at.stopped)
    for suit in at.open_suits[len(majors) :]:
        yield from bids(suit)
