"""Tichu: a trade and a round of tricks to each deal, until a side has enough points."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pot.rules import Line, Option
from pot.rules.climbing import Play
from pot.rules.match import Match, Next, Progress, Round, totals

from .cards import points
from .playing import Playing, Tricks, begin
from .trading import BETS, SEATS, Trade, Trading, seat_on

State = Progress[str, Trading | Playing]


class Tichu(Match[str, Trading | Playing, Play]):
    """A round's terms are `trade` or `tricks`."""

    options: ClassVar = {
        "to": Option("Play to", ("1000", "500", "one deal")),
        "floor": Option("Far behind, a side", ("loses", "plays on"), "Once it sinks to minus the goal"),
        "pause": Option(
            "Pause for bombs", ("2 seconds", "4 seconds", "1 second"), "Before a trick is gathered"
        ),
    }

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen)
        self.sides = ((1, 3), (2, 4))

    def first(self) -> str:
        return "trade"

    def round(self, terms: str) -> Round[Any, Play]:
        return (Trade if terms == "trade" else Tricks)(self.seats, self.chosen)

    def after(self, terms: str, play: Trading | Playing, sheet: tuple[Line, ...]) -> Next:
        if isinstance(play, Trading):
            return Next("tricks", begin(play))
        line = score(play, f"Deal {len(sheet) + 1}")
        if self.chosen["to"] == "one deal":
            return Next(line=line)
        goal, (low, high) = int(self.chosen["to"]), sorted(totals((*sheet, line), 2))
        sunk = low <= -goal and self.chosen["floor"] == "loses"
        return Next(None if low < high and (high >= goal or sunk) else "trade", line=line)

    def status(self, state: State) -> str:
        low, high = sorted(totals(state.sheet, 2))
        return super().status(state) if state.play.waiting else f"by {high:,} to {low:,}" * (low < high)


def score(play: Playing, title: str) -> Line:
    first, by_seat = play.out[0], dict.fromkeys(SEATS, 0)
    if play.double_victory:
        by_seat[first] = 200
        why = [f"{{{first}}} and {{{play.out[1]}}} went out first and second, for 200"]
    else:
        last = sum(SEATS) - sum(play.out)
        for seat, won in enumerate(play.won, 1):
            by_seat[first if seat == last else seat] += points(won)
        by_seat[seat_on(last, 1)] += points(play.hands[last - 1])
        taken = by_seat[1] + by_seat[3]
        why = [f"{{{first}}} went out first and {{{last}}} was left", f"cards {taken} : {100 - taken}"]
    for seat, bet in enumerate(play.bets, 1):
        if bet:
            by_seat[seat] += bet if seat == first else -bet
            why.append(f"{{{seat}}} {'won' if seat == first else 'lost'} {bet} for a {BETS[bet]}")
    return Line(title, (by_seat[1] + by_seat[3], by_seat[2] + by_seat[4]), "; ".join(why) + ".")
