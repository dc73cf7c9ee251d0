"""No-limit Texas hold'em: hand after hand, until one player has all the chips or enough have been played."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from pot.rules import Line, Option, Scores, Seat
from pot.rules.match import Match, Next, Progress
from pot_packages.holdem.betting import after
from pot_packages.holdem.dealer import Dealer, Terms, pot_name
from pot_packages.holdem.hand import Hand, awards, winnings
from pot_packages.holdem.ranking import decider, named

BLINDS = (10, 20, 30, 50, 100, 150, 200, 300, 500, 1000, 2000, 4000)
"""The big blind at each level."""
_PERIODS = {"every 10 hands": 10, "every 5 hands": 5, "every 20 hands": 20, "never": 0}
_LENGTHS = {"one is left": 0, "10 hands": 10, "25 hands": 25, "50 hands": 50, "100 hands": 100, "one hand": 1}


class Holdem(Match[Terms, Hand, int]):
    options: ClassVar = {
        "until": Option("Play until", tuple(_LENGTHS), "After a set number of hands, the most chips win"),
        "chips": Option("Chips each", ("1000", "200", "500", "2000", "5000")),
        "rising": Option("Blinds rise", tuple(_PERIODS), "They start at 5 and 10"),
        "showdown": Option("At the showdown", ("show or muck", "all show")),
    }

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen)
        self.chips = int(chosen["chips"])
        self._length, self._period = _LENGTHS[chosen["until"]], _PERIODS[chosen["rising"]]

    def first(self) -> Terms:
        """Seat 1 has the button."""
        return Terms((self.chips,) * self.seats, min(3, self.seats), BLINDS[0])

    def round(self, terms: Terms) -> Dealer:
        return Dealer(self.seats, self.chosen, terms)

    def after(self, terms: Terms, play: Hand, sheet: tuple[Line, ...]) -> Next:
        stacks, hands = tuple(map(int.__add__, play.betting.stacks, winnings(play))), len(sheet) + 1
        out = [f"{{{seat}}} is out." for seat in play.betting.live if not stacks[seat - 1]]
        line = Line(
            f"Hand {hands}", tuple(map(int.__sub__, stacks, terms.stacks)), " ".join([*_why(play), *out])
        )
        if hands == self._length or stacks.count(0) == self.seats - 1:
            return Next(line=line)
        # The big blind moves on, and the button follows it, so that nobody misses it or pays it twice.
        big = next(seat for seat in after(tuple(range(1, self.seats + 1)), terms.big) if stacks[seat - 1])
        level = min(hands // self._period, len(BLINDS) - 1) if self._period else 0
        return Next(Terms(stacks, big, BLINDS[level]), line=line)

    def forfeit(self, state: Progress[Terms, Hand], seat: Seat, on_time: bool) -> Scores:
        return super().forfeit(state, seat, on_time) if state.terms.stacks[seat - 1] else ()

    def status(self, state: Progress[Terms, Hand]) -> str:
        if not state.play.waiting:
            return f"with {self.chips + max(self.scores(state.sheet)):,} chips"
        length = f" of {self._length}" * (self._length > 1)
        return f"Hand {len(state.sheet) + 1}{length} · {super().status(state)}"


def _why(hand: Hand) -> Iterator[str]:
    given = list(awards(hand))
    for at, (pot, winners) in enumerate(given):
        who = " and ".join([f"{{{seat}}}" for seat in winners])
        how = ", as the others folded"
        if hand.shown:
            best = hand.strength(winners[0])
            beaten = [hand.strength(seat) for seat in pot.seats if seat not in winners]
            kicker = decider(best, max(beaten)) if beaten else ""
            how = f" with {named(best)}" + f", by the {kicker}" * bool(kicker)
        verb = "split" if len(winners) > 1 else "won"
        yield f"{who} {verb} the {pot_name(at, len(given))} of {pot.chips:,}{how}."
