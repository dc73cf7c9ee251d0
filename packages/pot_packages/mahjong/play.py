"""The rules of one hand: who may do what, what each seat knows, and what all are told."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from pot.rules import Gesture, Layout, Picture, Rng, Seat, Seen, Step
from pot.rules.match import Round
from pot_packages.mahjong.faan import Faan, Win, count, total
from pot_packages.mahjong.hand import (
    DISCARDS,
    PASS,
    WIN,
    Hand,
    Move,
    dealt,
    own_kongs,
    played,
    robs_concealed,
    set_claims,
)
from pot_packages.mahjong.laying import completed, layout
from pot_packages.mahjong.shapes import is_complete, is_thirteen_orphans, waits
from pot_packages.mahjong.tiles import ALL, FLOWER, KEYS, NAMES, NO_TILE, WINDS, Meld, Tiles

NEWS_SECONDS = 0.6
WIN_SECONDS = 4


class Terms(NamedTuple):
    dealer: Seat
    prevailing: int
    """From 0 for East."""


class Play(Round[Hand, Move]):
    def __init__(self, seats: int, chosen: Mapping[str, str], terms: Terms) -> None:
        super().__init__(seats, chosen)
        self.dealer, self.prevailing = terms
        self.minimum, self.limit = int(chosen["minimum"]), int(chosen["limit"])
        self.seven_pairs = chosen["seven-pairs"] != "not a hand"

    def start(self, rng: Rng) -> Hand:
        wall = list(ALL)
        rng.shuffle(wall)
        return dealt(tuple(wall), self.dealer)

    def actions(self, state: Hand, seat: Seat) -> Sequence[Move]:
        if seat not in state.waiting:
            return ()
        if state.offer == NO_TILE:
            moves = [DISCARDS[tile] for tile in dict.fromkeys(state.held[seat - 1])] + own_kongs(state, seat)
        else:
            moves = [PASS, *set_claims(state, seat)]
        faan = self.faan(state, seat)
        return [*moves, WIN] if faan is not None and total(faan) >= self.minimum else moves

    def faan(self, hand: Hand, seat: Seat) -> Faan | None:
        """What the seat would win with now, if its tiles are complete."""
        tiles, last = completed(hand, seat), max(hand.offer, hand.drawn)
        if last == NO_TILE or not is_complete(tiles, self.seven_pairs):
            return None
        if robs_concealed(hand) and not is_thirteen_orphans(tiles):
            return None
        self_drawn = hand.offer == NO_TILE
        win = Win(
            tiles,
            last,
            hand.melds[seat - 1],
            hand.flowers[seat - 1],
            self.wind(seat),
            self.prevailing,
            self_drawn,
            first=not (any(hand.discards) or any(hand.melds)),
            wall_empty=not hand.wall,
            kongs=hand.kongs * self_drawn,
            robbed=hand.robbing,
        )
        return count(win, self.limit, self.seven_pairs)

    def wind(self, seat: Seat) -> int:
        return (seat - self.dealer) % 4

    def apply(self, state: Hand, seat: Seat, action: Move, rng: Rng) -> Hand:
        return played(state, seat, action)

    def window(self, state: Hand) -> float:
        return float(self.chosen["claims"]) if state.offer != NO_TILE and state.waiting else 0

    def observe(self, state: Hand, seat: Seat) -> Seen[Hand]:
        """The sizes are those of the hands, and then of the wall and of a tile that another has drawn."""
        held = tuple(tiles if at in (seat, state.winner) else () for at, tiles in enumerate(state.held, 1))
        drawn = state.drawn if state.turn in (seat, state.winner) else NO_TILE
        claims = tuple(claim for claim in state.claims if claim[0] == seat)
        sizes = (*map(len, state.held), len(state.wall), int(drawn != state.drawn))
        return Seen(seat, replace(state, wall=(), held=held, drawn=drawn, claims=claims), sizes)

    def sample(self, knowledge: Seen[Hand], rng: Rng) -> Hand:
        hand, unseen = knowledge.state, unseen_in(knowledge.state)
        # No flower stays in a hand, so the unseen ones are in the wall.
        plain, flowers = [t for t in unseen if t < FLOWER], [t for t in unseen if t >= FLOWER]
        rng.shuffle(plain)
        held = tuple(
            tiles or tuple(sorted(plain.pop() for _ in range(size)))
            for tiles, size in zip(hand.held, knowledge.sizes, strict=False)
        )
        wall = plain + flowers
        rng.shuffle(wall)
        drawn = rng.choice(held[hand.turn - 1]) if knowledge.sizes[-1] else hand.drawn
        return replace(hand, wall=tuple(wall), held=held, drawn=drawn)

    def layout(self, state: Hand) -> Layout:
        return layout(state)

    def gesture(self, state: Hand, seat: Seat, action: Move) -> Gesture:
        word, tile = action
        if word == "discard":
            return Gesture(f"hand:{seat}", kinds=(KEYS[tile],))
        if tile == NO_TILE:
            return Gesture(word="Pass" if action == PASS else "Mahjong")
        if word == "chow":
            word += "".join(f" {each % 9 + 1}" for each in Meld(word, tile).tiles)
        elif state.offer == NO_TILE:
            word += f": {NAMES[tile]}"
        return Gesture(word=word.capitalize(), picture=KEYS[max(state.offer, tile)])

    def why_not(self, knowledge: Seen[Hand], seat: Seat, gesture: Gesture) -> str:
        if knowledge.state.offer == NO_TILE:
            return self._too_few(knowledge.state, seat) or "Discard one tile from your hand."
        if gesture.kinds:
            return "Wait until the time for claims is up."
        return self._too_few(knowledge.state, seat) or "You cannot claim the tile for that."

    def prompt(self, state: Hand, seat: Seat) -> str:
        if seat in state.waiting and (faan := self.faan(state, seat)) is not None:
            return self._too_few(state, seat) or f"You can call mahjong, with {total(faan)} faan."
        if state.offer == NO_TILE and seat in state.waiting:
            drew = "" if state.drawn == NO_TILE else f"You drew the {NAMES[state.drawn]}. "
            return f"{drew}Discard a tile."
        if state.offer != NO_TILE and len(self.actions(state, seat)) > 1:
            return f"You may claim the {NAMES[state.offer]}."
        wanted = waits(state.held[seat - 1], self.seven_pairs) if state.waiting else ()
        return f"You wait for: {_names(wanted)}." if wanted else ""

    def tell(self, state: Hand, seat: Seat, action: Move, after: Hand) -> str:
        if state.offer != NO_TILE:
            return ""  # A claim that loses is never known. The steps tell of one that wins.
        if action == WIN:
            return f"drew the {NAMES[state.drawn]}, and called mahjong"
        return f"{'discarded' if action.word == 'discard' else 'declared a kong of'} the {NAMES[action.tile]}"

    def steps(self, state: Hand, seat: Seat, action: Move, after: Hand) -> Sequence[Step]:
        news = "; ".join(_news(state, after))
        if not (news or after.winner):
            return ()
        return [Step(layout(after), WIN_SECONDS if after.winner else NEWS_SECONDS, news, self.picture(after))]

    def status(self, state: Hand) -> str:
        if state.offer != NO_TILE:
            does = "makes a kong of" if state.robbing else "discards"
            return f"{{{state.turn}}} {does} the {NAMES[state.offer]}"
        return f"{WINDS[self.prevailing]} round · {len(state.wall)} in the wall"

    def picture(self, state: Hand) -> Picture:
        marks = {self.dealer: " · Dealer", state.winner: " · Mahjong"}
        return Picture(tuple(WINDS[self.wind(seat)] + marks.get(seat, "") for seat in range(1, 5)))

    def _too_few(self, hand: Hand, seat: Seat) -> str:
        faan = self.faan(hand, seat)
        if faan is None or total(faan) >= self.minimum:
            return ""
        return f"Your hand is complete, but has only {total(faan)} faan of the {self.minimum} needed."


def unseen_in(hand: Hand) -> Tiles:
    """The tiles that an observed hand does not show."""
    melded = (meld.tiles for melds in hand.melds for meld in melds)
    seen = Counter(chain(*hand.held, *hand.flowers, *hand.discards, *melded, [hand.offer]))
    return tuple((Counter(ALL) - seen).elements())


def _news(before: Hand, after: Hand) -> Iterator[str]:
    if before.offer == NO_TILE:
        return
    for seat in range(1, 5):
        claimed = f"{{{seat}}} claimed the {NAMES[before.offer]}"
        if seat == after.winner:
            yield f"{claimed}, and called mahjong"
        for meld in after.melds[seat - 1][len(before.melds[seat - 1]) :]:
            yield f"{claimed} for a {meld.sort}"
        if flowers := after.flowers[seat - 1][len(before.flowers[seat - 1]) :]:
            yield f"{{{seat}}} laid aside {_names(flowers)}"


def _names(tiles: Tiles) -> str:
    return ", ".join(NAMES[tile] for tile in tiles)
