"""Where no convention applies: add the hand to what partner has shown, and bid what the two are worth."""

from collections.abc import Iterator
from functools import partial

from pot_packages.bridge.laws import DOUBLE, NO_TRUMPS, ONE_CLUB, PASS
from pot_packages.bridge.meanings import (
    ALL_POINTS,
    CLUBS,
    MAJORS,
    MINORS,
    SUITS,
    TEN,
    Hand,
    Meaning,
    Position,
    Says,
    bid,
    game_in,
    level_of,
    strain_of,
)

INVITE, GAME, MINOR_GAME, SLAM, GRAND_SLAM = 23, 25, 29, 33, 37
"""The points that two hands need together."""
_FORCING = Says.FORCING, Says.TAKE_OUT, Says.STRONG, Says.STAYMAN
_BLACKWOOD = bid(4, NO_TRUMPS)


def natural(at: Position) -> Iterator[Meaning]:
    if at.heard.says in (Says.BLACKWOOD, Says.ACES) and not at.is_free:
        yield from _aces(at)
        return
    if at.heard.says is not Says.SIGN_OFF and at.partners:
        yield from _slams(at)
    if at.is_ours and at.highest >= game_in(strain_of(at.highest)) and at.heard.says not in _FORCING:
        if at.highest == game_in(NO_TRUMPS):
            yield from (Meaning(game_in(suit), lengths=_fit(at, suit)) for suit in MAJORS if at.partners)
    else:
        if at.partners:
            yield from _games(at)
        yield from _penalties(at)
        if at.partners:
            yield from _invitations(at)
        yield from _part_scores(at)
    if at.heard.says in _FORCING and not at.is_free:
        yield from _last_resorts(at)
    yield Meaning(PASS)


def _fit(at: Position, suit: int, cards: int = 8) -> dict[int, int]:
    """What a hand needs for so many trumps. A partner who has shown nothing there is counted on for one."""
    return {suit: cards - max(1, at.partner.lengths[suit])}


def _aces(at: Position) -> Iterator[Meaning]:
    if at.heard.says is Says.BLACKWOOD:
        for aces in range(4):
            yield Meaning(bid(5, CLUBS) + aces, says=Says.ACES, given=partial(_has_aces, (aces, aces + 4)))
        return
    shown = at.heard.call - bid(5, CLUBS)
    for suit in MAJORS:
        fit, least = _fit(at, suit), GRAND_SLAM - at.partner.least
        every, enough = partial(_has_aces, (4 - shown,)), partial(_has_aces, (3 - shown, 4 - shown))
        yield Meaning(bid(7, suit), least, lengths=fit, says=Says.SIGN_OFF, trumps=suit, given=every)
        yield Meaning(bid(6, suit), lengths=fit, says=Says.SIGN_OFF, given=enough)
        yield Meaning(
            PASS if at.highest == bid(5, suit) else at.cheapest(suit), 0, ALL_POINTS, fit, Says.SIGN_OFF
        )
    yield Meaning(bid(5, NO_TRUMPS), says=Says.SIGN_OFF)


def _has_aces(counts: tuple[int, ...], hand: Hand) -> bool:
    return hand.aces in counts


def _slams(at: Position) -> Iterator[Meaning]:
    slam = SLAM - at.partner.least
    if at.heard.call in (bid(1, NO_TRUMPS), bid(2, NO_TRUMPS)) and at.partner.most - at.partner.least < 4:
        yield Meaning(_BLACKWOOD, slam - 2, slam - 1, says=Says.INVITATION, given=at.flat)
    for suit in MAJORS:
        yield Meaning(_BLACKWOOD, slam, lengths=_fit(at, suit), says=Says.BLACKWOOD, trumps=suit)
    if at.highest < bid(6, CLUBS) and at.partner.most - at.partner.least < 7:
        yield Meaning(bid(7, NO_TRUMPS), GRAND_SLAM - at.partner.least, says=Says.SIGN_OFF, given=at.flat)
        yield Meaning(bid(6, NO_TRUMPS), slam, says=Says.SIGN_OFF, given=at.flat)
    if at.highest < bid(6, CLUBS) and (at.mine or at.partner.most < 21):
        for suit in at.open_suits:
            yield Meaning(bid(6, suit), slam, lengths=_fit(at, suit), says=Says.SIGN_OFF)
        yield Meaning(bid(6, NO_TRUMPS), slam, says=Says.SIGN_OFF, given=at.stopped)


def _games(at: Position) -> Iterator[Meaning]:
    known, most = at.partner.least, SLAM - 1 - at.partner.least
    # One who was invited goes on with anything above a minimum.
    least = GAME - known - (at.heard.says is Says.INVITATION and at.me.most - at.me.least < 4)
    for suit in MAJORS:
        if suit in at.open_suits:
            shape = 0 if at.heard.says is Says.INVITATION else 1
            yield Meaning(game_in(suit), least + shape, most, _fit(at, suit), trumps=suit)
    if at.partner.lengths.count(2) < 3 and len(at.mine) < 3 and at.heard.says is not Says.INVITATION:
        for suit in at.open_suits:
            if suit in MAJORS and _is_new(at, suit):
                yield Meaning(
                    at.cheapest(suit), least, lengths={suit: 4 if at.mine else 5}, says=Says.FORCING
                )
    for suit in MAJORS:  # A fifth card, for partner to choose the game.
        if at.me.lengths[suit] == 4 and at.heard.call < bid(3, suit) and at.partner.lengths[suit] < 4:
            yield Meaning(bid(3, suit), least, lengths={suit: 5}, says=Says.FORCING)
    told = any(each.call >= ONE_CLUB and strain_of(each.call) == NO_TRUMPS for each in at.partners)
    yield Meaning(game_in(NO_TRUMPS), least, most, given=None if told else at.stopped)
    for suit in MINORS:
        if suit in at.open_suits:
            yield Meaning(game_in(suit), MINOR_GAME - known, lengths=_fit(at, suit), trumps=suit)
    for suit in at.open_suits:
        if _is_new(at, suit):
            yield Meaning(at.cheapest(suit), least, lengths={suit: 4}, says=Says.FORCING)


def _is_new(at: Position, suit: int) -> bool:
    """Whether neither of us has shown it, and there is room to look for a fit."""
    return at.me.lengths[suit] < 4 and at.partner.lengths[suit] < 3 and at.cheapest(suit) < game_in(NO_TRUMPS)


def _invitations(at: Position) -> Iterator[Meaning]:
    if any(each.says is Says.INVITATION for each in (*at.mine, *at.partners)):
        return
    least, most = max(INVITE - at.partner.least, GAME - at.partner.most), GAME - 1 - at.partner.least
    for suit in MAJORS:
        # Where the opponents have pushed us to three, the bid only competes.
        if suit in at.open_suits and (at.is_ours or at.cheapest(suit) < bid(3, suit)):
            yield Meaning(bid(3, suit), least + 1, most + 1, _fit(at, suit), Says.INVITATION, suit)
    if least <= most:
        yield Meaning(bid(2, NO_TRUMPS), least, most, says=Says.INVITATION, given=at.stopped)


def _penalties(at: Position) -> Iterator[Meaning]:
    if at.is_ours:
        return
    level, strain = level_of(at.highest), strain_of(at.highest)

    def stacked(hand: Hand) -> bool:
        return hand.lengths[strain] + level >= 7 and (hand.suits[strain] >> TEN).bit_count() >= 2

    if level > 3 or strain == NO_TRUMPS:
        yield Meaning(DOUBLE, max(6, 23 - 2 * max(0, level - 5) - at.partner.least))
    if level > 1 and strain != NO_TRUMPS:
        yield Meaning(DOUBLE, max(8, 20 - at.partner.least), given=stacked)


def _part_scores(at: Position) -> Iterator[Meaning]:
    """A side may bid for as many tricks as it has trumps."""
    strain = strain_of(at.highest)
    most = max(at.me.least, GAME - at.partner.least)
    must = at.heard.says in _FORCING and not at.is_free
    overcalled = at.is_ours and not (at.we_opened or at.mine) and at.partner.most > 11
    if overcalled and strain != NO_TRUMPS and at.highest < bid(3, CLUBS):
        yield Meaning(at.highest + 5, 4 + 3 * level_of(at.highest), most, _fit(at, strain), trumps=strain)
    for suit in at.open_suits:
        level = level_of(call := at.cheapest(suit))
        if at.is_ours and not must and suit == strain:
            yield Meaning(PASS, lengths=_fit(at, suit))
        elif at.is_ours and (level < 3 or must or (level == 3 and at.heard.says is Says.INVITATION)):
            if must or strain == NO_TRUMPS or at.me.lengths[strain] + at.partner.lengths[strain] < 8:
                yield Meaning(call, 0, most, _fit(at, suit))
        elif not at.is_ours and level < 5:
            least = 6 if level < 4 else 20 - at.partner.least
            yield Meaning(call, least, most, _fit(at, suit, max(8, level + 6)), trumps=suit)
    for suit in at.open_suits:
        level = level_of(call := at.cheapest(suit))
        if level > 2 or (at.is_ours and suit == strain):
            continue
        if (
            at.is_ours
            and strain != NO_TRUMPS
            and at.partner.lengths[suit] > max(4, at.partner.lengths[strain])
        ):
            yield Meaning(call, 0, most, {suit: 2}, given=partial(_prefers, suit, strain))
        if at.partner.lengths[suit] < 3 and at.me.lengths[suit] < 6 and not _is_settled(at):
            fresh = at.me.lengths[suit] < 4 and not (at.is_ours and strain == NO_TRUMPS)
            least = min(6 + 2 * level * fresh, 21 - at.partner.least)
            yield Meaning(call, least, most, {suit: 5 if fresh else 6})
    if at.partners and not _is_settled(at):
        yield Meaning(bid(1, NO_TRUMPS), 7, 11, given=at.stopped)


def _is_settled(at: Position) -> bool:
    """Whether our bid is the highest, in a known fit or in partner's long suit."""
    strain = strain_of(at.highest)
    if not at.is_ours or strain == NO_TRUMPS:
        return at.is_ours and at.heard.says is Says.NO_TRUMPS
    return at.partner.lengths[strain] + max(2, at.me.lengths[strain]) >= 8


def _prefers(suit: int, other: int, hand: Hand) -> bool:
    return hand.lengths[suit] >= hand.lengths[other]


def _last_resorts(at: Position) -> Iterator[Meaning]:
    """Partner's call may not be passed, and nothing fits."""

    def is_best(suit: int, hand: Hand) -> bool:
        together = [hand.lengths[each] + at.partner.lengths[each] for each in SUITS]
        return together[suit] == max(together[each] for each in at.open_suits)

    if at.cheapest(NO_TRUMPS) <= game_in(NO_TRUMPS) and at.heard.says is not Says.TAKE_OUT:
        yield Meaning(at.cheapest(NO_TRUMPS), 0, ALL_POINTS, given=at.stopped)
    for suit in at.open_suits:
        if at.cheapest(suit) <= game_in(suit):
            yield Meaning(at.cheapest(suit), given=partial(is_best, suit))
