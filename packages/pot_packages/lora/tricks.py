"""The five sub-games of tricks. Each hands out 8 points."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from pot.rules import Seat
from pot.rules.tricks import Duty, TrickRound, Tricks
from pot.rules.words import counted
from pot_packages.lora.cards import DECK, OVERS, RED_KING, REDS

_NO_RED_LEAD = ((DECK.all - REDS, "Lead a heart only when you hold nothing else."),)


class Avoiding(TrickRound):
    name: str

    def __init__(self, chosen: Mapping[str, str], leader: Seat, graduating: bool) -> None:
        super().__init__(4, chosen, DECK, leader)
        self._graduating = graduating
        self._lead = _NO_RED_LEAD if self.name in chosen["reds-last"] else ()

    @abstractmethod
    def points(self, state: Tricks, seat: Seat) -> int: ...

    @abstractmethod
    def why(self, state: Tricks, seat: Seat) -> str:
        """What a seat that has points did."""

    def duties(self, state: Tricks) -> Sequence[Duty]:
        return super().duties(state) if state.trick else self._lead

    def is_settled(self, state: Tricks) -> bool:
        points = [self.points(state, seat) for seat in (1, 2, 3, 4)]
        return sum(points) == 8 or (self._graduating and points[self.leader - 1] > 0)

    def winnings(self, state: Tricks, seat: Seat) -> str:
        return f"{points} taken" if (points := self.points(state, seat)) else ""


class NoReds(Avoiding):
    name, cost = "No Reds", "1 for each heart"

    def points(self, state: Tricks, seat: Seat) -> int:
        return (state.won[seat - 1] & REDS).bit_count()

    def why(self, state: Tricks, seat: Seat) -> str:
        return f"took {counted(self.points(state, seat), 'heart')}"


class OverKnaves(Avoiding):
    name, cost = "Over Knaves", "2 for each over"

    def points(self, state: Tricks, seat: Seat) -> int:
        return 2 * (state.won[seat - 1] & OVERS).bit_count()

    def why(self, state: Tricks, seat: Seat) -> str:
        return f"took {counted(self.points(state, seat) // 2, 'over')}"


class FirstLast(Avoiding):
    name, cost = "First Last", "4 for the first trick, 4 for the last"

    def points(self, state: Tricks, seat: Seat) -> int:
        return 4 * len(self._taken(state, seat))

    def why(self, state: Tricks, seat: Seat) -> str:
        return f"took the {' and the '.join(self._taken(state, seat))} trick"

    def _taken(self, state: Tricks, seat: Seat) -> list[str]:
        tricks = zip(("first", "last"), state.done[::7], strict=False)
        return [which for which, (_, cards) in tricks if state.won[seat - 1] >> cards[0] & 1]


class All(Avoiding):
    name, cost = "All", "1 for each trick"

    def points(self, state: Tricks, seat: Seat) -> int:
        return state.won[seat - 1].bit_count() // 4

    def why(self, state: Tricks, seat: Seat) -> str:
        return f"took {counted(self.points(state, seat), 'trick')}"


class RedKing(Avoiding):
    name, cost = "Red King", "8 for the king of hearts"

    def points(self, state: Tricks, seat: Seat) -> int:
        return 8 if state.won[seat - 1] & RED_KING else 0

    def why(self, state: Tricks, seat: Seat) -> str:
        return "took the king of hearts"
