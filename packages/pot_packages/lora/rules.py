"""Lora: rounds of eight sub-games, of which the last is one of the others again, by the leader's choice."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from pot.rules import Gesture, Line, Option, Rng, Scores, Seat, Seen
from pot.rules.match import Match, Next, Progress, Round, totals
from pot.rules.tricks import Tricks
from pot_packages.lora.shedding import Quarters, Race, Shedding, Tens
from pot_packages.lora.tricks import All, Avoiding, FirstLast, NoReds, OverKnaves, RedKing

GRADUATION, TRIES, FAILURE = 7, 3, 8

Terms = tuple[Seat, int, int]
"""The round's leader, the sub-game, and which try at Graduation it is, or else 0."""


class Graduation(Shedding):
    """The leader chooses. An action is a sub-game, and the state's `run` keeps it for the match to read."""

    name, cost = "Graduation", "the leader chooses"

    def actions(self, state: Race, seat: Seat) -> Sequence[int]:
        return range(GRADUATION) if seat in state.waiting else ()

    def apply(self, state: Race, seat: Seat, action: int, rng: Rng) -> Race:
        return replace(state, waiting=(), run=((seat, action),))

    def gesture(self, state: Race, seat: Seat, action: int) -> Gesture:
        return Gesture(word=GAMES[action].name)

    def prompt(self, state: Race, seat: Seat) -> str:
        return "Choose a sub-game to get through without a point." * (seat in state.waiting)

    def why_not(self, knowledge: Seen[Race], seat: Seat, gesture: Gesture) -> str:
        return self.prompt(knowledge.state, seat)

    def tell(self, state: Race, seat: Seat, action: int, after: Race) -> str:
        return f"chose {GAMES[action].name}"


GAMES = NoReds, OverKnaves, FirstLast, All, RedKing, Quarters, Tens, Graduation
KEYS = [game.name.lower().replace(" ", "-") for game in GAMES]


class Lora(Match[Terms, Tricks | Race, int]):
    options: ClassVar = {
        "game": Option("Play", ("the match", *KEYS), "The whole match, or one sub-game alone"),
        "rounds": Option("Rounds in a match", ("4", "1"), "Each has all eight sub-games"),
        "reds-last": Option("Hearts are led last in", ("No Reds", "No Reds and Red King", "neither")),
    }

    def first(self) -> Terms:
        game = KEYS.index(self.chosen["game"]) if self.chosen["game"] in KEYS else 0
        return 1, game, int(game == GRADUATION)

    def round(self, terms: Terms) -> Round[Any, int]:
        leader, game, attempt = terms
        return GAMES[game](self.chosen, leader, bool(attempt))

    def after(self, terms: Terms, play: Tricks | Race, sheet: tuple[Line, ...]) -> Next:
        leader, game, attempt = terms
        if game == GRADUATION:
            assert isinstance(play, Race)
            chosen = leader, play.run[0][1], attempt
            return Next(chosen, self._game(chosen).begin(play.hands, leader))
        line = self._line(terms, play)
        if 0 < attempt < TRIES and any(line.points):
            return Next((leader, GRADUATION, attempt + 1), line=line)
        if self.chosen["game"] in KEYS or (attempt and leader == int(self.chosen["rounds"])):
            return Next(line=line)
        return Next(
            (leader + 1, 0, 0) if attempt else (leader, game + 1, int(game + 1 == GRADUATION)), line=line
        )

    def scores(self, sheet: Sequence[Line]) -> Scores:
        return tuple(-points for points in totals(sheet, 4))

    def status(self, state: Progress[Terms, Tricks | Race]) -> str:
        if not state.play.waiting:
            return super().status(state)
        leader, game, attempt = state.terms
        if attempt:
            aim = "" if game == GRADUATION else f": no point in {GAMES[game].name}"
            return f"{{{leader}}}'s Graduation, try {attempt} of {TRIES}{aim}"
        return f"{GAMES[game].name}: {GAMES[game].cost}"

    def _game(self, terms: Terms) -> Any:
        rules = self.rules(terms)
        assert isinstance(rules, Avoiding | Shedding)
        return rules

    def _line(self, terms: Terms, play: Tricks | Race) -> Line:
        (leader, _, attempt), game, seats = terms, self._game(terms), (1, 2, 3, 4)
        points = tuple(game.points(play, seat) for seat in seats)
        if not attempt:
            why = "; ".join(f"{{{seat}}} {game.why(play, seat)}" for seat in seats if points[seat - 1])
            return Line(game.name, points, f"{why}.")
        failed = bool(points[leader - 1])
        why = (
            f"{game.why(play, leader)}, and so failed {game.name}"
            if failed
            else f"got through {game.name} clean"
        )
        points = tuple(FAILURE * (failed and seat == leader) for seat in seats)
        return Line(f"Graduation, try {attempt}", points, f"{{{leader}}} {why}.")
