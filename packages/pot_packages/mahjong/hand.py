"""One hand, as its tiles move: draws, discards, claims and kongs."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pot.rules import Seat
from pot.rules.cards import replaced
from pot_packages.mahjong.tiles import EAST, FLOWER, NO_TILE, Meld, Tile, Tiles, joined, without


class Move(NamedTuple):
    word: str
    """`discard`, `pass`, `win`, or a sort of meld."""
    tile: Tile = NO_TILE
    """A chow's lowest."""


PASS, WIN = Move("pass"), Move("win")
DISCARDS = tuple(Move("discard", tile) for tile in range(FLOWER))
OTHERS = {seat: tuple((seat + step) % 4 + 1 for step in range(3)) for seat in range(1, 5)}
"""In the order of play."""
_PRIORITY = {"chow": 1, "pung": 2, "kong": 2, "win": 3}


class Hand(Struct, frozen=True, array_like=True, gc=False):
    waiting: tuple[Seat, ...]
    turn: Seat
    wall: Tiles
    """Draws come from its start, and replacements from its end."""
    held: tuple[Tiles, ...]
    """By seat, and sorted."""
    melds: tuple[tuple[Meld, ...], ...] = ((),) * 4
    flowers: tuple[Tiles, ...] = ((),) * 4
    discards: tuple[Tiles, ...] = ((),) * 4
    drawn: Tile = NO_TILE
    """What the seat to discard drew, unless it claimed a set."""
    kongs: int = 0
    """How many it has made in this turn."""
    offer: Tile = NO_TILE
    """A tile that may be claimed: a discard, or with `robbing` the fourth of a kong."""
    robbing: bool = False
    claims: tuple[tuple[Seat, Move], ...] = ()
    winner: Seat = 0


def dealt(wall: Tiles, dealer: Seat) -> Hand:
    hand = Hand((), dealer, wall[52:], ((),) * 4)
    for at, seat in enumerate((dealer, *OTHERS[dealer])):
        tiles = wall[13 * at : 13 * at + 13]
        plain = tuple(sorted(tile for tile in tiles if tile < FLOWER))
        flowers = replaced(hand.flowers, seat, without(tiles, plain))
        hand = replace(hand, held=replaced(hand.held, seat, plain), flowers=flowers)
        for _ in range(13 - len(plain)):
            hand = _draw(hand, seat, replacement=True)
    return _draw(hand, dealer)


def own_kongs(hand: Hand, seat: Seat) -> list[Move]:
    """Of four in hand, or of one more for a pung on the table."""
    if not hand.wall or hand.drawn == NO_TILE:
        return []
    held = hand.held[seat - 1]
    fours = [tile for tile, fourth in zip(held, held[3:], strict=False) if tile == fourth]
    fours += [meld.tile for meld in hand.melds[seat - 1] if meld.sort == "pung" and meld.tile in held]
    return [Move("kong", tile) for tile in fours]


def set_claims(hand: Hand, seat: Seat) -> list[Move]:
    """The sets that the seat can make with the tile on offer. The last discard of all can only win."""
    if hand.robbing or not hand.wall:
        return []
    held, tile, claims = hand.held[seat - 1], hand.offer, []
    if tile < EAST and seat == OTHERS[hand.turn][0]:
        first = tile - tile % 9
        for low in range(max(first, tile - 2), min(first + 6, tile) + 1):
            if all(each == tile or each in held for each in range(low, low + 3)):
                claims.append(Move("chow", low))
    if (count := held.count(tile)) > 1:
        claims += [Move("pung", tile), Move("kong", tile)][: count - 1]
    return claims


def robs_concealed(hand: Hand) -> bool:
    return hand.robbing and Meld("pung", hand.offer) in hand.melds[hand.turn - 1]


def played(hand: Hand, seat: Seat, move: Move) -> Hand:
    if hand.offer != NO_TILE:
        claims = hand.claims if move == PASS else (*hand.claims, (seat, move))
        hand = replace(hand, waiting=tuple([each for each in hand.waiting if each != seat]), claims=claims)
        return hand if hand.waiting else _settled(hand)
    if move == WIN:
        return replace(hand, waiting=(), winner=seat)
    held, melds, tile = without(hand.held[seat - 1], (move.tile,)), hand.melds, move.tile
    if move.word == "kong" and tile in held:
        # It lies as a pung until nobody has robbed it.
        held, melds = (
            without(held, (tile,) * 3),
            replaced(melds, seat, (*melds[seat - 1], Meld("pung", tile))),
        )
    return replace(
        hand,
        waiting=OTHERS[seat],
        held=replaced(hand.held, seat, held),
        melds=melds,
        drawn=NO_TILE,
        offer=tile,
        robbing=move.word == "kong",
    )


def _settled(hand: Hand) -> Hand:
    """Of equal claims, the nearest in turn has the tile."""
    turn, tile, claims = hand.turn, hand.offer, hand.claims
    if not claims:
        if hand.robbing:
            melds = hand.melds[turn - 1]
            grown = tuple(Meld("kong", tile, m.giver) if m[:2] == ("pung", tile) else m for m in melds)
            hand = replace(hand, melds=replaced(hand.melds, turn, grown), kongs=hand.kongs + 1, robbing=False)
            return _draw(hand, turn, replacement=True)
        discards = replaced(hand.discards, turn, (*hand.discards[turn - 1], tile))
        return _draw(replace(hand, discards=discards, kongs=0), OTHERS[turn][0])
    seat, (word, low) = min(claims, key=lambda claim: (-_PRIORITY[claim[1].word], (claim[0] - turn) % 4))
    hand = replace(hand, claims=(), kongs=0)
    if word == "win":
        return replace(hand, winner=seat)
    meld = Meld(word, low, turn)
    held = replaced(hand.held, seat, without(joined(hand.held[seat - 1], tile), meld.tiles))
    hand = replace(hand, held=held, melds=replaced(hand.melds, seat, (*hand.melds[seat - 1], meld)))
    if word == "kong":
        return _draw(replace(hand, kongs=1), seat, replacement=True)
    return replace(hand, waiting=(seat,), turn=seat, offer=NO_TILE)


def _draw(hand: Hand, seat: Seat, replacement: bool = False) -> Hand:
    """Flowers are laid aside and replaced. If the wall runs out, the hand is over."""
    wall, flowers = hand.wall, hand.flowers
    while wall:
        tile, wall = (wall[-1], wall[:-1]) if replacement else (wall[0], wall[1:])
        if tile < FLOWER:
            held = replaced(hand.held, seat, joined(hand.held[seat - 1], tile))
            return replace(
                hand,
                waiting=(seat,),
                turn=seat,
                wall=wall,
                held=held,
                flowers=flowers,
                drawn=tile,
                offer=NO_TILE,
            )
        flowers, replacement = replaced(flowers, seat, (*flowers[seat - 1], tile)), True
    return replace(hand, waiting=(), wall=(), flowers=flowers, offer=NO_TILE)
