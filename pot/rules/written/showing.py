"""How written rules look at a table. Their author need say nothing of it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, cast

from pot.rules.contract import Gesture, Layout, Line, Picture, Rules, Seat, Seen, Step
from pot.rules.words import dotted
from pot.rules.written.gestures import Gesturing, title_of
from pot.rules.written.laying import Laying
from pot.rules.written.moves import PASS
from pot.rules.written.program import Program
from pot.rules.written.refusing import amiss, why_not
from pot.rules.written.scenes import Scenes
from pot.rules.written.telling import Telling
from pot.rules.written.turns import Lucky
from pot.rules.written.world import GOING, OUT, PHASE, RESULT, SHEET, Action, NoLuck, Recorded, State, World

_LISTED = 5
"""The most titles that a prompt has room for."""


class Showing(Rules[State, Action]):
    program: Program
    _gestures: tuple[State, Seat, dict[Action, Gesture]] = ((), 0, {})
    """The last that were asked for. A seat's are found together, as each must differ from the rest."""
    _told: tuple[State, Seat, Action, Telling] | None = None
    _watched: tuple[State, State, Scenes] | None = None
    """A table asks two things of each, and to find either is to make the move again."""

    def layout(self, state: State) -> Layout:
        return self._laying.layout(state)

    def gesture(self, state: State, seat: Seat, action: Action) -> Gesture:
        if (known := self._gestures)[0] is not state or known[1] != seat:
            found = Gesturing(self.program, state, seat).gestures(self.program.actions(state, seat))
            known = self._gestures = state, seat, found
        return known[2][action]

    def prompt(self, state: State, seat: Seat) -> str:
        """The titles of the moves that may be made."""
        actions = self.program.actions(state, seat)
        titles = [*dict.fromkeys(title_of(self.program, action) for action in actions)]
        if actions == [PASS]:
            return "You have no move."
        if not titles or len(titles) > _LISTED:
            return "Choose a move." * bool(titles)
        titles[1:] = [each[0].lower() + each[1:] if each[1:2].islower() else each for each in titles[1:]]
        words = " or ".join(filter(None, (", ".join(titles[:-1]), titles[-1])))
        return f"{words} again, with the same piece." if state[GOING] else f"{words}."

    def why_not(self, knowledge: Any, seat: Seat, gesture: Gesture) -> str:
        state = knowledge.state if isinstance(knowledge, Seen) else knowledge
        tried = self.program, state, seat, gesture
        return why_not(*tried) or f"{amiss(*tried)} {self.prompt(state, seat)}".strip()

    def notation(self, state: State, seat: Seat, action: Action) -> str:
        return self._telling(state, seat, action).notation

    def tell(self, state: State, seat: Seat, action: Action, after: State) -> str:
        return self._telling(state, seat, action).log(self._scenes(state, seat, action, after))

    def steps(self, state: State, seat: Seat, action: Action, after: State) -> Sequence[Step]:
        return self._scenes(state, seat, action, after).steps

    def status(self, state: State) -> str:
        w = self.program.world(state, 0)
        if w[RESULT]:
            return cast(str, w[RESULT][0])
        return dotted(self.program.setting.phases[w[PHASE]], *self._variables(w, 0))

    def picture(self, state: State) -> Picture:
        w = self.program.world(state, 0)
        seats = self.program.setting.seats
        badges = tuple(dotted("Out" * (w[OUT] >> seat & 1), *self._variables(w, seat)) for seat in seats)
        return Picture(badges if any(badges) else ())

    def sheet(self, state: State) -> Sequence[Line]:
        cells, width = cast(tuple[Any, ...], state[SHEET]), self.seats + 1
        return [Line(cells[at], cells[at + 1 : at + width]) for at in range(0, len(cells), width)]

    @cached_property
    def _laying(self) -> Laying:
        return Laying(self.program.setting)

    def _telling(self, state: State, seat: Seat, action: Action) -> Telling:
        if not (known := self._told) or known[0] is not state or known[1:3] != (seat, action):
            known = self._told = state, seat, action, Telling(self.program, state, seat, action)
        return known[3]

    def _scenes(self, state: State, seat: Seat, action: Action, after: State) -> Scenes:
        """With the luck that led to `after`. A state that was read back has forgotten it."""
        if not (known := self._watched) or known[0] is not state or known[1] is not after:
            scenes = Scenes(self.program.setting, self._laying)
            with suppress(NoLuck):
                luck = Recorded(after.drawn if isinstance(after, Lucky) else ())
                self.program.apply(state, seat, action, luck, scenes)
            known = self._watched = state, after, scenes
        return known[2]

    def _variables(self, w: World, seat: Seat) -> list[str]:
        """A seat's own, or for 0 those that all share. Of a yes or no, only a yes shows."""
        shown = []
        for each in self.program.book.variables.values():
            if each.shown and each.each == bool(seat):
                value, label = w[each.slot + seat], each.label.replace("_", " ")
                label = label[:1].upper() + label[1:]
                if each.type == "number":
                    shown.append(f"{label} {value:,}")
                elif value:
                    words = self.program.setting.spoken(w, each.type, value, 0)
                    shown.append(label if each.type == "yes/no" else f"{label}: {words}")
        return shown
