"""Where a hand's tiles lie on the table."""

from pot.rules import Laid, Layout, Seat
from pot_packages.mahjong.hand import Hand
from pot_packages.mahjong.shapes import readings
from pot_packages.mahjong.tiles import KEYS, NO_TILE, Tiles, joined, keys


def layout(hand: Hand) -> Layout:
    """The wall is left out, so it holds the rest."""
    spots: dict[str, tuple[str | Laid, ...]] = {}
    for seat in range(1, 5):
        spots[f"discards:{seat}"] = keys(hand.discards[seat - 1])
        spots[f"flowers:{seat}"] = keys(hand.flowers[seat - 1])
        row: list[str | Laid] = []
        for at, meld in enumerate(hand.melds[seat - 1], 1):
            concealed = meld.sort == "kong" and not meld.giver
            row += [Laid(key, "back" * concealed) for key in keys(meld.tiles[:3])]
            if meld.sort == "kong":
                spots[f"tops:{seat}/{at}"] = (Laid(KEYS[meld.tile], turn=90),)
        if seat == hand.winner:
            row += keys(_in_sets(completed(hand, seat)))
        else:
            spots[f"hand:{seat}"] = keys(hand.held[seat - 1])
        spots[f"melds:{seat}"] = tuple(row)
    if hand.offer != NO_TILE and not hand.winner:
        spots["offer"] = (Laid(KEYS[hand.offer], turn=90 * (1 - hand.turn) % 360),)  # It faces its seat.
    return spots


def completed(hand: Hand, seat: Seat) -> Tiles:
    """The seat's tiles, with any that is on offer."""
    held = hand.held[seat - 1]
    return held if hand.offer == NO_TILE else joined(held, hand.offer)


def _in_sets(tiles: Tiles) -> Tiles:
    for pair, sets in readings(tiles):
        return (*(tile for meld in sets for tile in meld.tiles), pair, pair)
    return tiles
