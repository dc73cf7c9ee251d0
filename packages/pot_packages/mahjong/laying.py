"""Where a hand's tiles lie on the table."""

from collections.abc import Iterator

from pot.rules import Laid, Layout, Seat
from pot_packages.mahjong.hand import Hand
from pot_packages.mahjong.shapes import readings
from pot_packages.mahjong.tiles import KEYS, NO_TILE, Meld, Tiles, joined, keys

Pile = tuple[str | Laid, ...]


def layout(hand: Hand) -> Layout:
    """The wall is left out, so it holds the rest."""
    spots: dict[str, Pile] = {}
    for seat in range(1, 5):
        spots[f"discards:{seat}"] = keys(hand.discards[seat - 1])
        spots[f"flowers:{seat}"] = keys(hand.flowers[seat - 1])
        piles = [pile for meld in hand.melds[seat - 1] for pile in _piles(meld)]
        if seat == hand.winner:
            piles += [(key,) for key in keys(_in_sets(completed(hand, seat)))]
        else:
            spots[f"hand:{seat}"] = keys(hand.held[seat - 1])
        spots |= {f"melds:{seat}/{at}": pile for at, pile in enumerate(piles, 1)}
    if hand.offer != NO_TILE and not hand.winner:
        spots["offer"] = (Laid(KEYS[hand.offer], turn=90 * (1 - hand.turn) % 360),)  # It faces its seat.
    return spots


def completed(hand: Hand, seat: Seat) -> Tiles:
    """The seat's tiles, with any that is on offer."""
    held = hand.held[seat - 1]
    return held if hand.offer == NO_TILE else joined(held, hand.offer)


def _piles(meld: Meld) -> Iterator[Pile]:
    """A kong's fourth tile lies across the other three, which are face down if it is concealed."""
    for at, key in enumerate(keys(meld.tiles[:3])):
        if meld.sort != "kong":
            yield (key,)
        else:
            yield Laid(key, "" if meld.giver else "back"), *[Laid(key, turn=90)] * (at == 1)


def _in_sets(tiles: Tiles) -> Tiles:
    for pair, sets in readings(tiles):
        return (*(tile for meld in sets for tile in meld.tiles), pair, pair)
    return tiles
