"""Hong Kong mahjong: the deal goes round once for each prevailing wind, and the losers pay for each win."""

from itertools import takewhile
from typing import ClassVar

from pot.rules import Line, Option, Seat
from pot.rules.match import Match, Next
from pot_packages.mahjong.faan import total
from pot_packages.mahjong.hand import OTHERS, Hand, Move
from pot_packages.mahjong.play import Play, Terms
from pot_packages.mahjong.tiles import NAMES, WINDS

POINTS = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384)
"""A share, by faan."""
MOST_DRAWS = 3
"""In a row, for one dealer, so that a game in which nobody wins still ends."""
_ROUNDS = {"the East round": 1, "two rounds": 2, "four rounds": 4, "one hand": 0}


class Mahjong(Match[Terms, Hand, Move]):
    options: ClassVar = {
        "length": Option("Play", tuple(_ROUNDS), "In a round, everyone deals"),
        "minimum": Option("Faan to win", ("3", "0", "1", "2", "5"), "The least that a hand must be worth"),
        "limit": Option("Limit", ("10", "8", "13"), "The most faan that a hand can score"),
        "discarder": Option("The discarder pays", ("half", "all")),
        "stays": Option("The dealer stays", ("after a win or a draw", "after a win", "never")),
        "seven-pairs": Option("Seven pairs", ("not a hand", "4 faan")),
        "claims": Option("Seconds to claim", ("4", "2", "3", "6", "10"), "Every discard waits this long"),
    }

    def first(self) -> Terms:
        return Terms(1, 0)

    def round(self, terms: Terms) -> Play:
        return Play(self.seats, self.chosen, terms)

    def after(self, terms: Terms, play: Hand, sheet: tuple[Line, ...]) -> Next:
        dealer, prevailing = terms
        line, stays = self._line(terms, play), self.chosen["stays"]
        draws = len([*takewhile(line.__eq__, reversed(sheet))]) + 1
        redealt = not play.winner and stays.endswith("draw") and draws < MOST_DRAWS
        if not (redealt or (stays != "never" and play.winner == dealer)):
            dealer, prevailing = OTHERS[dealer][0], prevailing + (dealer == 4)
        return Next(
            Terms(dealer, prevailing) if prevailing < _ROUNDS[self.chosen["length"]] else None, line=line
        )

    def _line(self, terms: Terms, hand: Hand) -> Line:
        title, winner, play = f"{WINDS[terms.prevailing]} {terms.dealer}", hand.winner, self.round(terms)
        if not winner:
            return Line(title, (0,) * 4, "The wall ran out, and nobody won.")
        faan = play.faan(hand, winner) or ()
        worth = min(total(faan), play.limit)
        paid = {seat: POINTS[worth] * self._shares(hand, seat) for seat in OTHERS[winner]}
        tile = NAMES[max(hand.offer, hand.drawn)]
        how = f"drew the {tile}" if hand.turn == winner else f"won on {{{hand.turn}}}'s {tile}"
        parts = ", ".join(f"{name} ({each})" for name, each in faan) or "A chicken hand"
        capped = f", held to the limit of {worth}" * (worth < total(faan))
        payments = ", ".join(f"{{{seat}}} pays {points:,}" for seat, points in paid.items() if points)
        why = f"{{{winner}}} {how}. {parts}: {total(faan)} faan{capped}. {payments}."
        return Line(title, tuple(-paid[s] if s in paid else sum(paid.values()) for s in range(1, 5)), why)

    def _shares(self, hand: Hand, seat: Seat) -> int:
        if hand.turn == hand.winner:
            return 2
        discarder, others = (2, 1) if self.chosen["discarder"] == "half" else (4, 0)
        return discarder if seat == hand.turn else others
