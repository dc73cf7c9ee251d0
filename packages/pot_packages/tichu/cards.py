"""Tichu's cards and combinations. A rank is a number, from 1 for the Mah Jong to 14 for an ace."""

from collections.abc import Iterator
from functools import cache

from pot.rules.cards import Deck, each_of
from pot.rules.climbing import RANK_NAMES, RANK_SIGNS, Play, full_houses, plural, runs, sets

SUITS = ("jade", "swords", "pagodas", "stars")
DECK = Deck(
    [
        ["dog"],
        ["mahjong"],
        *([f"{sign}-{suit}" for suit in SUITS] for sign in RANK_SIGNS.values()),
        ["phoenix"],
        ["dragon"],
    ],
    ["Dog", "Mah Jong", *(sign for sign in RANK_SIGNS.values() for _ in SUITS), "Phoenix", "Dragon"],
)
RANKS = DECK.suits
"""The cards of each rank, from the Dog's 0 to the Dragon's 16."""
DOG, MAHJONG, *_, PHOENIX, DRAGON = RANKS
_RANK_OF = [rank for rank, cards in enumerate(RANKS) for _ in each_of(cards)]
_SUITS = [DECK.set_of(f"{sign}-{suit}" for sign in RANK_SIGNS.values()) for suit in SUITS]
_POINTS = ((RANKS[5], 5), (RANKS[10] | RANKS[13], 10), (DRAGON, 25), (PHOENIX, -25))


def points(cards: int) -> int:
    return sum((cards & scoring).bit_count() * each for scoring, each in _POINTS)


def bombs(hand: int, top: Play) -> list[Play]:
    """Those that beat `top`. A bomb's rank is a hundred for each card, and its top card's."""
    found = [Play("bomb", RANKS[rank], 400 + rank) for rank in RANK_SIGNS if not RANKS[rank] & ~hand]
    for suit in _SUITS:
        held = hand & suit
        if held & held >> 4 & held >> 8 & held >> 12 & held >> 16:
            for rank, (cards,) in runs([held & each for each in RANKS], 1, 5, 13):
                found.append(Play("bomb", cards, 100 * cards.bit_count() + rank))
    return [bomb for bomb in found if bomb.rank > top.rank]


def beating(hand: int, top: Play) -> list[Play]:
    """Singles rank at twice their number, which leaves the Phoenix its half steps."""
    explosive = bombs(hand, top)
    if top.form == "bomb":
        return explosive
    plays = []
    if top.form in ("pass", "single"):
        for card in each_of(hand & ~PHOENIX):
            if (rank := 2 * _RANK_OF[card]) > top.rank or not top.cards:
                plays.append(Play("single", 1 << card, rank))
        if hand & PHOENIX and top.cards != DRAGON:
            plays.append(Play("single", PHOENIX, max(top.rank, 2) + 1))
    if top.form != "single":
        plays += [play for play in _several(hand, top) if play.rank > top.rank]
    return plays + explosive


def _several(hand: int, top: Play) -> Iterator[Play]:
    """Of the form and length of `top`, or on a lead of any."""
    ranks = [0, hand & MAHJONG, *(hand & (cards | PHOENIX) for cards in RANKS[2:15])]
    wanted = top.cards.bit_count()
    for form, size in ("pair", 2), ("triple", 3):
        if top.form in ("pass", form):
            yield from (Play(form, cards, rank) for rank in RANK_SIGNS for cards in sets(ranks[rank], size))
    if top.form in ("pass", "full house"):
        yield from (Play("full house", cards, rank) for rank, cards in full_houses(ranks))
    if top.form in ("pass", "pairs"):
        for rank, found in runs(ranks, 2, wanted // 2 or 2, wanted // 2 or 7):
            yield from (Play("pairs", cards, rank) for cards in found)
    if top.form in ("pass", "straight"):
        for rank, found in runs(ranks, 1, wanted or 5, wanted or 14):
            # One that is all of a suit is a bomb, and nothing else.
            yield from (Play("straight", cards, rank) for cards in found if _is_mixed(cards))


def _is_mixed(cards: int) -> bool:
    return cards & ~_SUITS[(cards.bit_length() - 3) % 4] != 0


def name(play: Play) -> str:
    size, rank = play.cards.bit_count(), play.rank % 100
    if play.form == "single":
        if play.cards == PHOENIX and rank > 3:
            return f"Phoenix over the {RANK_NAMES[rank // 2]}"
        card = play.cards.bit_length() - 1
        return f"single {RANK_NAMES[rank // 2]}" if _RANK_OF[card] in RANK_NAMES else DECK.names[card]
    if play.form == "bomb" and size > 4:
        return f"bomb of {size} {SUITS[(play.cards.bit_length() - 3) % 4]} to the {RANK_NAMES[rank]}"
    return _name(play.form, size, rank)


@cache
def _name(form: str, size: int, rank: int) -> str:
    """A hand may have a thousand combinations, but they share a few names."""
    if form == "full house":
        return f"full house, {plural(rank)}"
    if form == "pairs":
        return f"run of {size // 2} pairs to {plural(rank)}"
    if form == "straight":
        return f"straight of {size} cards to the {RANK_NAMES[rank]}"
    return f"{form} of {plural(rank)}"


def in_order(play: Play) -> list[int]:
    """From the lowest, with the Phoenix where the card that it stands for would be."""
    cards = list(each_of(play.cards))
    if not play.cards & PHOENIX or play.form not in ("straight", "pairs", "full house"):
        return cards
    held = [_RANK_OF[card] for card in cards[:-1]]
    if play.form == "full house":
        rank = play.rank if held.count(play.rank) < 3 else next(each for each in held if each != play.rank)
    else:
        width = 1 if play.form == "straight" else 2
        rank = next(each for each in range(play.rank, 1, -1) if held.count(each) < width)
    cards.insert(sum(each <= rank for each in held), cards.pop())
    return cards
