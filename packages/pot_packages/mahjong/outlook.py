"""What a bot makes of its tiles: how likely they are to win, for how much, and which are safe to let go."""

from collections import Counter

from pot.rules import Seat
from pot_packages.mahjong.aims import Aim, Melds, aims
from pot_packages.mahjong.faan import Win, count, total
from pot_packages.mahjong.hand import OTHERS, Hand
from pot_packages.mahjong.play import Play, unseen_in
from pot_packages.mahjong.shapes import waits
from pot_packages.mahjong.tiles import EAST, FLOWER, RED, Tile, Tiles, joined, without

_SELF_DRAWN = 0.3
"""The share of wins that are left to a hand that must draw its own last tile."""
_CONCEALED = 0.8
"""The pace of a hand that claims nothing."""


class Outlook:
    def __init__(self, play: Play, hand: Hand, seat: Seat) -> None:
        """`hand` is as the seat observes it."""
        self.play, self.hand, self.seat = play, hand, seat
        self.live = Counter(unseen_in(hand))
        self.flowers, self.wind = hand.flowers[seat - 1], play.wind(seat)
        self.honours = Counter([*range(RED, FLOWER), EAST + self.wind, EAST + play.prevailing])
        """The faan for a pung of each."""

    def promise(self, held: Tiles, melds: Melds) -> float:
        """Of a hand that is not to discard: about its chance to win, times the worth of the win."""
        return self._weighed(held, melds)[0]

    def best_promise(self, held: Tiles, melds: Melds) -> float:
        """Of a hand that is to discard."""
        return max(self.promise(without(held, (tile,)), melds) for tile in set(held))

    def discard(self, held: Tiles, melds: Melds) -> Tile:
        """Of those that cost little promise, the one that leaves most live tiles to bring the hand nearer."""
        weighed = {tile: self._weighed(without(held, (tile,)), melds) for tile in dict.fromkeys(held)}
        best = max(promise for promise, _ in weighed.values())
        # The less that the hand promises, the more that it is worth giving up for safety.
        merits = {
            tile: promise * (1 - 0.01 * self._use(held, tile)) - self._danger(tile)
            for tile, (promise, _) in weighed.items()
        }
        first, *near = sorted(merits, key=merits.__getitem__, reverse=True)[:4]
        close = [first, *(tile for tile in near if merits[tile] > merits[first] - 0.15 * best)]
        if len(close) == 1 or merits[first] <= 0 or not all(weighed[tile][1] for tile in close):
            return first
        return max(close, key=lambda t: merits[t] * (4 + self._helpers(without(held, (t,)), weighed[t][1])))

    def _weighed(self, held: Tiles, melds: Melds) -> tuple[float, Aim | None]:
        """With the best aim, unless that is to wait."""
        paired = {t: faan for t, faan in self.honours.items() if 2 <= held.count(t) >= 3 - self.live[t]}
        sure = sum([self.honours[meld.tile] for meld in melds])
        sure += sum([(flower - FLOWER) % 4 == self.wind for flower in self.flowers])
        concealed, waiting = not any(meld.giver for meld in melds), False
        options: list[tuple[float, Aim | None]] = []
        for aim in aims(melds, paired, self.play.seven_pairs):
            if (lacks := aim.lacks(held)) == 1:
                waiting, lacks = True, 3  # Its waits are counted exactly, but may yet be changed.
            faan, pace = sure + aim.faan, aim.pace**lacks
            worth = self._worth(faan)
            if concealed:
                worth = max(worth, self._worth(faan + 1) * _CONCEALED ** (lacks - 1))
            if not self.flowers:  # That is a faan, but one may yet come.
                worth += (
                    self._worth(faan + 1 + concealed) * _CONCEALED ** (lacks * concealed) - worth
                ) * 0.87**lacks
            options.append((pace * worth, aim))
        if waiting:
            options.append((self._waiting(held, melds), None))
        best, aim_or_wait = max(options, key=lambda option: option[0])
        return 0.8 * best + 0.2 * sum([promise for promise, _ in options]), aim_or_wait

    def _waiting(self, held: Tiles, melds: Melds) -> float:
        play, live, worth = self.play, 0, 0.0
        for tile in waits(held, play.seven_pairs):
            win = Win(joined(held, tile), tile, melds, self.flowers, self.wind, play.prevailing)
            live += self.live[tile]
            worth += self.live[tile] * self._worth(total(count(win, play.limit, play.seven_pairs)))
        return 1.1 * worth / (live + 3)

    def _worth(self, faan: int) -> float:
        """It grows more slowly than the points, since any win also stops the others'."""
        short = self.play.minimum - faan
        worth = 1.4 ** min(faan - self.play.minimum, 4)
        return worth if short <= 0 else _SELF_DRAWN if short == 1 else 0.15**short

    def _helpers(self, held: Tiles, aim: Aim | None) -> int:
        """How many unseen tiles would bring it nearer."""
        assert aim
        aim = aim._replace(honours=())
        lacks = aim.lacks(held)
        near = {each for tile in held if tile in aim.tiles for each in _near(tile)}
        return sum(
            [self.live[tile] for tile in near if self.live[tile] and aim.lacks(joined(held, tile)) < lacks]
        )

    def _use(self, held: Tiles, tile: Tile) -> float:
        """What a tile may come to, where no aim needs it yet."""
        return company(held, tile) + self.honours[tile] * self.live[tile] / 2

    def _danger(self, tile: Tile) -> float:
        """To a rival whose melds are all of one suit, or honours. It is on the scale of `promise`."""
        danger = 0.0
        for seat in OTHERS[self.seat]:
            melds = self.hand.melds[seat - 1]
            suits = {meld.tile // 9 for meld in melds if meld.tile < EAST}
            wanted = self.live[tile] > 1 if tile >= EAST else tile // 9 in suits
            if len(suits) < 2 and wanted and tile not in self.hand.discards[seat - 1][-3:]:
                danger += (0, 0, 0.01, 0.06, 0.1)[len(melds)]
        return danger


def company(held: Tiles, tile: Tile) -> float:
    """How well a tile goes with the others. A lone honour has least, and then a lone one or nine."""
    near = _near(tile)
    return sum([3 - abs(each - tile) for each in held if each in near]) + len(near) / 3


def _near(tile: Tile) -> range:
    """Those that can be in a set with it."""
    first = tile - tile % 9
    return range(max(first, tile - 2), min(first + 9, tile + 3)) if tile < EAST else range(tile, tile + 1)
