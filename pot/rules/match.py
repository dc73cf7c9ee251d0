"""A match is a run of rounds, each with rules of its own: the phases of a deal, deals, and sub-games."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from pot.rules.contract import Action, Gesture, Layout, Line, Picture, Rng, Rules, Scores, Seat, Seen, Step
from pot.rules.words import counted

GATHER_SECONDS = 0.6
SCORE_SECONDS = 2.5


class Waiting(Protocol):
    @property
    def waiting(self) -> tuple[Seat, ...]:
        """The round's actors."""


Terms = TypeVar("Terms")
Play = TypeVar("Play", bound=Waiting)


class Round(Rules[Play, Action]):
    """The match starts it, and scores it. Its state says who is waited for, which is quicker than asking."""

    def actors(self, state: Play) -> tuple[Seat, ...]:
        return state.waiting

    def start(self, rng: Rng) -> Play:
        raise NotImplementedError("this round follows another")

    def outcome(self, state: Play) -> Scores | None:
        return None if state.waiting else (0,) * self.seats


class Progress(Struct, Generic[Terms, Play], frozen=True, array_like=True, gc=False):
    terms: Terms
    """What the round is played under, such as its sub-game, dealer or contract. All know it."""
    play: Play
    sheet: tuple[Line, ...] = ()


class Next(NamedTuple):
    """What follows a round. With no terms the match is over; with no play the next round starts itself."""

    terms: Any = None
    play: Any = None
    line: Line | None = None
    """For the score sheet, if a deal has ended."""


class Match(Rules[Progress[Terms, Play], Action]):
    """Terms are hashable. Where rounds have states of several types, each is a tagged Struct."""

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen)
        self._rounds: dict[Terms, Round[Any, Any]] = {}
        self._last: tuple[Any, Any] = object(), None
        """The terms that were last looked up, with their rules. A playout asks for the same at each turn."""

    @abstractmethod
    def first(self) -> Terms: ...

    @abstractmethod
    def round(self, terms: Terms) -> Round[Any, Any]:
        """Its rules. They are made once for equal terms."""

    @abstractmethod
    def after(self, terms: Terms, play: Play, sheet: tuple[Line, ...]) -> Next:
        """Nobody is waited for in `play`. The sheet lacks its line."""

    def scores(self, sheet: Sequence[Line]) -> Scores:
        """By seat, with more being better; after any number of deals. By default, each side's total."""
        points = dict(zip(self.sides, totals(sheet, len(self.sides)), strict=True))
        return tuple(points[side] for seat in range(1, self.seats + 1) for side in points if seat in side)

    def gathered(self, state: Progress[Terms, Play]) -> Layout:
        """The table between two deals. Every card must be in a container, or it could be followed."""
        return dict.fromkeys(self.layout(state), ())

    def rules(self, terms: Terms) -> Round[Any, Any]:
        if not (rules := self._rounds.get(terms)):
            if len(self._rounds) > 1000:
                self._rounds.clear()
            rules = self._rounds[terms] = self.round(terms)
        self._last = terms, rules
        return rules

    def start(self, rng: Rng) -> Progress[Terms, Play]:
        terms = self.first()
        return Progress(terms, self.rules(terms).start(rng))

    def actors(self, state: Progress[Terms, Play]) -> Sequence[Seat]:
        return state.play.waiting

    def actions(self, state: Progress[Terms, Play], seat: Seat) -> Sequence[Action]:
        terms, rules = self._last
        return (rules if terms is state.terms else self.rules(state.terms)).actions(state.play, seat)

    def apply(
        self, state: Progress[Terms, Play], seat: Seat, action: Action, rng: Rng
    ) -> Progress[Terms, Play]:
        terms, rules = self._last
        if terms is not state.terms:
            terms, rules = state.terms, self.rules(state.terms)
        play, sheet = rules.apply(state.play, seat, action, rng), state.sheet
        while not play.waiting:
            following, then, line = self.after(terms, play, sheet)
            sheet = (*sheet, line) if line else sheet
            if following is None:
                break
            terms, play = following, then or self.rules(following).start(rng)
        return Progress(terms, play, sheet)

    def outcome(self, state: Progress[Terms, Play]) -> Scores | None:
        return None if state.play.waiting else self.scores(state.sheet)

    def window(self, state: Progress[Terms, Play]) -> float:
        return self.rules(state.terms).window(state.play)

    def observe(self, state: Progress[Terms, Play], seat: Seat) -> Seen[Progress[Terms, Play]]:
        seen = self.rules(state.terms).observe(state.play, seat)
        return Seen(seat, Progress(state.terms, seen.state, state.sheet), seen.sizes, seen.barred)

    def sample(self, knowledge: Seen[Progress[Terms, Play]], rng: Rng) -> Progress[Terms, Play]:
        state = knowledge.state
        return Progress(state.terms, self.rules(state.terms).sample(_inner(knowledge), rng), state.sheet)

    def layout(self, state: Progress[Terms, Play]) -> Layout:
        return self.rules(state.terms).layout(state.play)

    def gesture(self, state: Progress[Terms, Play], seat: Seat, action: Action) -> Gesture:
        return self.rules(state.terms).gesture(state.play, seat, action)

    def sized(self, state: Progress[Terms, Play], seat: Seat, action: Action, amount: int) -> Action:
        sized: Action = self.rules(state.terms).sized(state.play, seat, action, amount)
        return sized

    def why_not(self, knowledge: Seen[Progress[Terms, Play]], seat: Seat, gesture: Gesture) -> str:
        return self.rules(knowledge.state.terms).why_not(_inner(knowledge), seat, gesture)

    def prompt(self, state: Progress[Terms, Play], seat: Seat) -> str:
        return self.rules(state.terms).prompt(state.play, seat)

    def notation(self, state: Progress[Terms, Play], seat: Seat, action: Action) -> str:
        return self.rules(state.terms).notation(state.play, seat, action)

    def column(self, state: Progress[Terms, Play], seat: Seat, action: Action) -> Seat:
        return self.rules(state.terms).column(state.play, seat, action)

    def tell(
        self, state: Progress[Terms, Play], seat: Seat, action: Action, after: Progress[Terms, Play]
    ) -> str:
        return self.rules(state.terms).tell(
            state.play, seat, action, self._played(state, seat, action, after)
        )

    def steps(
        self, state: Progress[Terms, Play], seat: Seat, action: Action, after: Progress[Terms, Play]
    ) -> Sequence[Step]:
        rules, played = self.rules(state.terms), self._played(state, seat, action, after)
        steps = list(rules.steps(state.play, seat, action, played))
        if len(after.sheet) > len(state.sheet):
            line, ended = after.sheet[-1], Progress(state.terms, played, after.sheet)
            says, picture = f"{line.title}: {line.why}", self.picture(ended)
            steps.append(Step(self.layout(ended), SCORE_SECONDS, says, picture))
            if after.play.waiting:
                steps.append(Step(self.gathered(ended), GATHER_SECONDS, gathered=True))
        return steps

    def status(self, state: Progress[Terms, Play]) -> str:
        """At the end, the winners' total."""
        if state.play.waiting:
            return self.rules(state.terms).status(state.play)
        scores = self.scores(state.sheet)
        best = max(range(len(self.sides)), key=lambda at: scores[self.sides[at][0] - 1])
        return f"with {counted(totals(state.sheet, len(self.sides))[best], 'point')}"

    def forfeit(self, state: Progress[Terms, Play], seat: Seat, on_time: bool) -> Scores:
        """The side that gives up comes last, and the others as they stand."""
        scores, stays = self.scores(state.sheet), super().forfeit(state, seat, on_time)
        standing = sorted(set(compress(scores, stays)))
        return tuple(stay and 1.0 + standing.index(score) for score, stay in zip(scores, stays, strict=True))

    def picture(self, state: Progress[Terms, Play]) -> Picture:
        return self.rules(state.terms).picture(state.play)

    def sheet(self, state: Progress[Terms, Play]) -> Sequence[Line]:
        return state.sheet

    def _played(
        self, state: Progress[Terms, Play], seat: Seat, action: Action, after: Progress[Terms, Play]
    ) -> Any:
        """The round's own state after an action, though the match may have gone on to the next."""
        if (after.terms, len(after.sheet)) == (state.terms, len(state.sheet)):
            return after.play
        return self.rules(state.terms).apply(state.play, seat, action, _NoLuck())


class _NoLuck:
    """A round takes all its luck when it starts."""

    def __getattr__(self, name: str) -> Any:
        raise TypeError("the action that ends a round must take no luck")


def totals(sheet: Sequence[Line], sides: int) -> tuple[int, ...]:
    return tuple(map(sum, zip((0,) * sides, *[line.points for line in sheet], strict=True)))


def _inner(knowledge: Seen[Progress[Any, Any]]) -> Seen[Any]:
    return Seen(knowledge.seat, knowledge.state.play, knowledge.sizes, knowledge.barred)
