"""Finds how a player makes each move, from what it has them choose and from what it then does.

All is worked out on what the seat can see, so that no gesture tells of a hidden piece.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from msgspec.structs import replace

from pot.rules.contract import Gesture, RuleError, Seat
from pot.rules.written.kinds import KIND
from pot.rules.written.knowing import veil
from pot.rules.written.limits import MAX_STEPS, MAX_TEXT
from pot.rules.written.moves import PASS, Move
from pot.rules.written.parsing import walk
from pot.rules.written.world import FUEL, HEIGHT_BITS, Action, State, Watch, World, token_of, top

if TYPE_CHECKING:
    from pot.rules.written.program import Program

SPATIAL = ("piece", "place")


class Choice(NamedTuple):
    type: str
    values: tuple[Any, ...]
    many: bool

    @property
    def places(self) -> list[int]:
        """Where its pieces lie, or its places."""
        shift = HEIGHT_BITS * (self.type == "piece")
        return list(dict.fromkeys(each >> shift for each in self.values)) if self.type in SPATIAL else []


class _Sketch(NamedTuple):
    gesture: Gesture
    title: str
    unsaid: list[Choice]
    """What its spots do not tell."""


class _Deed(NamedTuple):
    verb: str
    source: int
    to: int
    kinds: tuple[str, ...]


def move_of(program: "Program", action: Action) -> Move | None:
    """None for the pass of a seat that has no move."""
    return None if action == PASS else program.book.moves[cast(int, action[0])]


def title_of(program: "Program", action: Action) -> str:
    return move.title if (move := move_of(program, action)) else "Pass"


def choices_of(program: "Program", action: Action) -> list[Choice]:
    """Without those that were skipped."""
    asks = move.asks if (move := move_of(program, action)) else ()
    return [
        Choice(ask.type, value if isinstance(value, tuple) else (value,), ask.many)
        for ask, value in zip(asks, action[1:], strict=False)
        if value or (value == 0 and ask.type in ("number", "yes/no"))
    ]


def kinds_of(program: "Program", w: World, pieces: Sequence[int]) -> tuple[str, ...]:
    return tuple(sorted(program.setting.kinds.all[token_of(w, piece) & KIND].key for piece in pieces))


def _sows(move: Move | None) -> bool:
    """Whether the first pieces that it moves go one by one, so that there is no one place to drag them to."""
    body = move.sentence.body if move else []
    first = next((each for each in body if any(inner.key == "carry" for inner in walk([each]))), None)
    return bool(first and first.token.word in ("for", "repeat", "while"))


class Gesturing:
    """For one seat, in one state."""

    def __init__(self, program: "Program", state: State, seat: Seat) -> None:
        self._program, self._seat, self._places = program, seat, program.setting.places
        self._w = program.world(state, seat)
        veil(program.setting, self._w, seat)
        self._state = tuple(self._w[: len(state)])
        self._hand = self._places.numbers.get(f"hand:{seat}", 0)
        self._steps = MAX_STEPS
        """Left for looking ahead. Once they are spent, a move is made by a click or a button."""
        reactions = program.course.rules.get("reaction", ())
        self._overhead = len(state) // 16 + sum(rule.weight for rule in reactions)

    def gestures(self, actions: Sequence[Action]) -> dict[Action, Gesture]:
        """No two are the same. A drag has a word only where that tells it from another."""
        groups: defaultdict[Gesture, dict[Action, _Sketch]] = defaultdict(dict)
        for action in actions:
            sketch = self._sketch(action)
            groups[sketch.gesture][action] = sketch
        found, used = {}, Counter[Gesture]()
        for gesture, group in groups.items():
            titled = len({each.title for each in group.values()}) > 1
            for action, sketch in group.items():
                made = gesture
                if len(group) > 1 or not gesture.source:
                    made = self._worded(sketch, titled or bool(gesture.word) or not gesture.source)
                plain = replace(made, picture="", aim="")
                used[plain] += 1
                found[action] = (
                    replace(made, word=f"{made.word} ({used[plain]})") if used[plain] > 1 else made
                )
        return found

    def plain(self, action: Action) -> Gesture:
        """Without its choices in words. The action may be one that is refused, and lack its last choices."""
        move = move_of(self._program, action)
        return self._sketch(action, foresee=bool(move and not move.asks)).gesture

    def _sketch(self, action: Action, foresee: bool = True) -> _Sketch:
        title, choices = title_of(self._program, action), choices_of(self._program, action)
        spots = self._places.spots
        pointed = self._pointed(choices)
        unsaid = [each for each in choices if not any(each is other for other in pointed)]
        if not pointed:
            return _Sketch(
                self._implied(action, title) if foresee and not choices and action != PASS else Gesture(),
                title,
                unsaid,
            )
        first, source = pointed[0], pointed[0].places[0]
        kinds = kinds_of(self._program, self._w, first.values) if self._is_held(first) else ()
        target = pointed[1].places[0] if pointed[1:] else 0
        if foresee and not (target or first.many):
            deed = self._foresee(
                action, lambda deed: deed.verb == "move" and source in (deed.source, deed.to)
            )
            if deed and deed.source == source:
                sown = first.type == "place" and _sows(move_of(self._program, action))
                target = deed.to if deed.to != source and self._in_reach(deed.to) and not sown else 0
            elif deed and first.type == "place" and self._in_reach(deed.source):
                source, target, kinds = deed.source, source, deed.kinds if deed.source == self._hand else ()
        return _Sketch(Gesture(spots[source], spots[target], title * first.many, kinds), title, unsaid)

    def _pointed(self, choices: list[Choice]) -> list[Choice]:
        """What is picked up, which is a card in the hand before all, and then the first other spot."""
        pointed = [*filter(self._can_point, choices)]
        first = min(
            pointed, key=lambda each: (not self._is_held(each), not self._w[each.places[0]]), default=None
        )
        if not (first and self._w[first.places[0]]):
            return pointed[:1]
        return [first, *(each for each in pointed if each.places not in (first.places, [self._hand]))][:2]

    def _implied(self, action: Action, title: str) -> Gesture:
        """A move with nothing to choose is a button. One may also click its die, or draw its card."""
        places = self._places
        refilled = {place for place, each in places.containers.items() if each.refill}
        deed = self._foresee(action, lambda deed: deed.to not in refilled)
        if deed and self._in_reach(deed.source):
            if deed.verb == "roll" and deed.source in places.cells:
                return Gesture(places.spots[deed.source], word=title)
            if deed.verb == "move" and deed.source in places.containers and deed.to == self._hand:
                return Gesture(places.spots[deed.source], places.spots[deed.to], title)
        return Gesture()

    def _foresee(self, action: Action, wanted: Callable[[_Deed], bool]) -> _Deed | None:
        move = move_of(self._program, action)
        if self._steps <= 0 or not move:
            return None
        watch = _Foresight(self._program, wanted, self._steps)
        with suppress(_Found, RuleError):  # A fault is reported if the move is made.
            self._program.apply(self._state, self._seat, action, _Luckless(), watch)
        # What is done only once pays nothing by itself. It is quick, and is mostly cut short.
        unpaid = move.weight + move.work + self._overhead
        self._steps = watch.world[FUEL] - unpaid // 4
        return watch.found

    def _is_held(self, choice: Choice) -> bool:
        return choice.type == "piece" and choice.places == [self._hand]

    def _can_point(self, choice: Choice) -> bool:
        if self._is_held(choice):
            return True
        if choice.type not in SPATIAL or choice.many or (place := choice.places[0]) == self._hand:
            return False
        return self._in_reach(place) and (choice.type == "place" or choice.values[0] == top(self._w, place))

    def _in_reach(self, place: int) -> bool:
        places = self._places
        return place not in (places.box, places.table) and places.keepers.get(place, self._seat) == self._seat

    def _worded(self, sketch: _Sketch, titled: bool) -> Gesture:
        told = ", ".join(self._said(each.type, value) for each in sketch.unsaid for value in each.values)
        word = ": ".join(filter(None, (sketch.title if titled or not told else "", told[:MAX_TEXT])))
        pictures = (self._picture(each) for each in sketch.unsaid if not each.many)
        aim = self._aim(sketch.unsaid) if sketch.gesture.source else ""
        return replace(sketch.gesture, word=word, picture=next(filter(None, pictures), ""), aim=aim)

    def _aim(self, unsaid: list[Choice]) -> str:
        """If all that is left to choose is one thing on a shared grid, its point."""
        if len(unsaid) != 1 or not self._can_point(unsaid[0]):
            return ""
        places, place = self._places, unsaid[0].places[0]
        return places.spots[place] if place in places.cells and place not in places.keepers else ""

    def _said(self, sort: str, value: Any) -> str:
        setting, w = self._program.setting, self._w
        if sort == "place" and value in self._places.cells and w[value]:
            sort, value = "piece", top(w, value)
        words = setting.spoken(w, sort, value, self._seat)
        if sort != "piece" or (place := value >> HEIGHT_BITS) == self._hand:
            return words
        owner = self._places.owners.get(place) if place in self._places.cells else 0
        whose = (
            "your " if owner == self._seat else f"{setting.game.seats[owner - 1].name}'s " if owner else ""
        )
        return f"{whose}{words} ({setting.spoken(w, 'place', place, self._seat)})"

    def _picture(self, choice: Choice) -> str:
        """A chosen piece's front, or that of the kind which is called as a chosen word is."""
        setting, value = self._program.setting, choice.values[0]
        if choice.type == "text":
            return setting.kinds.named.get(value, "")
        piece = value if choice.type == "piece" else top(self._w, value) if choice.type == "place" else 0
        seen = piece and setting.sight.sees(self._w, piece, self._seat)
        return kinds_of(self._program, self._w, [piece])[0] if seen else ""


class _Found(Exception):
    pass


class _Luckless:
    def randrange(self, stop: int, /) -> int:
        return 0


class _Foresight(Watch):
    def __init__(self, program: "Program", wanted: Callable[[_Deed], bool], steps: int) -> None:
        self._program, self._wanted, self._steps = program, wanted, steps
        self.found: _Deed | None = None

    def begin(self, w: World) -> None:
        self.world, w[FUEL] = w, self._steps

    def before(self, w: World, verb: str, pieces: list[int], to: int) -> None:
        deed = _Deed(verb, pieces[0] >> HEIGHT_BITS, to, kinds_of(self._program, w, pieces))
        if self._wanted(deed):
            self.found = deed
            raise _Found
