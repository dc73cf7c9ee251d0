"""The course of play: a move, the reactions to it, the end of the turn and the start of the next."""

from collections.abc import Sequence
from typing import Any

from pot.rules.contract import Rng, Seat
from pot.rules.written.course import share
from pot.rules.written.functions import playing
from pot.rules.written.limits import MAX_ACTIONS
from pot.rules.written.margin import Course, Rule
from pot.rules.written.moves import PASS, possible
from pot.rules.written.scope import Book
from pot.rules.written.world import (
    DRAWN,
    ENTERED,
    FIRED,
    FUEL,
    GOING,
    KEEP,
    LUCK,
    ME,
    NEXT,
    OUT,
    PASSES,
    PHASE,
    SKIPPED,
    TURN,
    WATCH,
    Action,
    Luck,
    Over,
    Run,
    State,
    Stopped,
    Watch,
    World,
    scratch,
    spend,
)

_STEERING = {"keep_turn", "give_turn", "go_on", "skip", "reverse", "knock_out", "begin_phase"}


class Lucky(tuple[Any, ...]):
    """A state that luck had a part in. With that luck, the move that led to it can be watched again."""

    drawn: list[int]


class Phase:
    """The rules that hold in it."""

    def __init__(self, book: Book, course: Course, number: int) -> None:
        def holding(key: str) -> list[Rule]:
            return [rule for rule in course.rules.get(key, ()) if rule.phase in (None, number)]

        moves = [move for move in book.moves if move.phase in (None, number)]
        self.moves = sorted(moves, key=lambda move: not move.forced)
        self.bare = all(move.bare for move in moves)
        self.starts, self.stuck, self.all_stuck = map(holding, ("phase_starts", "stuck", "all_stuck"))
        self.turn_starts, self.turn_ends = holding("turn_starts"), holding("turn_ends")
        self.reactions = [
            (rule.test, 1 << at if rule.sentence.token.word != "while" else 0, rule)
            for at, rule in enumerate(course.rules.get("reaction", ()))
            if rule.test and rule.phase in (None, number)
        ]
        """Each with its test, and its bit among those that are spent."""
        self.tests = [test for test, _, _ in self.reactions]
        self.weight = sum(rule.weight for _, _, rule in self.reactions)
        steered = book.setting.turns or book.statements & _STEERING
        self.quiet = not (steered or self.turn_ends or self.turn_starts or self.stuck)
        """The seats simply take turns, and nothing happens between them."""


class Turns:
    def __init__(self, book: Book, course: Course) -> None:
        self._setting, self._moves, self._size = book.setting, book.moves, book.size
        self._phases = [Phase(book, course, number) for number in range(len(book.setting.phases))]
        self._counts, self._beyond = book.setting.turns, slice(book.size, None)
        self._scratch = [scratch(book.names, seat, book.setting) for seat in (0, *book.setting.seats)]
        self._opening = [rule for key in ("variable", "setup") for rule in course.rules.get(key, ())]
        self._nexts = (*book.setting.seats, 1)

    def world(self, state: State, seat: Seat) -> World:
        return [*state, *self._scratch[seat]]

    def start(self, state: State, package: Run, rng: Rng) -> State:
        """Sets up, and plays on to the first choice."""
        w: World = [*state, *self._scratch[1]]
        w[TURN], w[ENTERED], w[LUCK] = 1, True, rng
        try:
            package(w)
            for rule in self._opening:
                _fire(w, rule)
            self._settle(w)
            if not self._phases[w[PHASE]].quiet:
                self._begin(w, w[NEXT] if w[NEXT] > 0 else self._setting.following(w, 1) if w[OUT] & 2 else 1)
                self._carry_on(w)
        except Over:
            pass
        return self._state(w)

    # Searches spend their time in the next two, so the usual case of each makes as few calls as it can.

    def actions(self, state: Any, seat: Seat) -> list[Action]:
        if seat != state[TURN]:
            return []
        phase = self._phases[state[PHASE]]
        w: World = state if phase.bare else [*state, *self._scratch[seat]]
        if w[GOING]:
            return self._going_on(w, *w[GOING]) or [PASS]
        found: list[Any] = []
        try:
            for move in phase.moves:
                if found and not move.forced and self._moves[found[0][0]].forced:
                    break
                move.find(w, found)
        except Stopped as fault:
            raise fault.within(move.sentence) from None
        if len(found) > MAX_ACTIONS:
            move = self._moves[found[MAX_ACTIONS][0]]
            raise Stopped(f"gives more than {MAX_ACTIONS:,} ways to move").within(move.sentence)
        return found or [PASS]

    def apply(self, state: State, seat: Seat, action: Any, rng: Luck, watch: Watch | None = None) -> State:
        """Plays on to the next choice. Raises Stopped. If it took luck, the state is Lucky."""
        w: World = [*state, *self._scratch[seat]]
        w[LUCK] = rng
        if watch:
            w[WATCH] = watch
            watch.begin(w)
        try:
            if (number := action[0]) < 0:
                self._pass(w)
                self._carry_on(w)
                return self._state(w)
            move = self._moves[number]
            w[PASSES], w[GOING], sentence = 0, (), move.sentence
            try:
                if move.slot:
                    w[move.slot] = action[1]
                else:
                    move.name(w, action)
                for step, sentence in move.steps:  # noqa: B007
                    step(w)
            except Stopped as fault:
                raise fault.at(sentence).within(move.sentence) from None
            phase = self._phases[w[PHASE]]
            if phase.quiet and not (w[DRAWN] or watch):
                try:
                    for test in phase.tests:
                        if test(w):
                            break
                    else:
                        w[TURN] = self._nexts[seat]
                        del w[self._beyond]
                        return tuple(w)
                except Stopped as fault:
                    raise fault.within(phase.reactions[phase.tests.index(test)][2].sentence) from None
                _, w[FIRED], rule = phase.reactions[phase.tests.index(test)]
                _fire(w, rule)
            self._settle(w)
            if not (w[GOING] and not w[OUT] >> seat & 1 and self._going_on(w, *w[GOING])):
                w[GOING] = ()
                self._carry_on(w)
        except Over:
            pass
        return self._state(w)

    def _state(self, w: World) -> State:
        if not w[DRAWN]:
            return tuple(w[: self._size])
        lucky = Lucky(w[: self._size])
        lucky.drawn = w[DRAWN]
        return lucky

    def _carry_on(self, w: World) -> None:
        """Until some seat has a choice to make."""
        while True:
            if w[NEXT] != KEEP or w[OUT] >> w[ME] & 1:
                if rules := self._phases[w[PHASE]].turn_ends:
                    w[NEXT] = max(w[NEXT], 0)
                    self._run(w, rules)
                self._begin(w, self._next(w))
            elif (rules := self._phases[w[PHASE]].stuck) and not self._can_move(w):
                before, w[NEXT], w[FIRED] = w[: self._size], 0, 0
                w[FUEL] -= self._size // 16
                self._run(w, rules)
                if before == w[: self._size]:
                    w[NEXT] = max(w[NEXT], 0)
                    self._pass(w)
                else:
                    w[PASSES] = 0
            else:
                return

    def _next(self, w: World) -> int:
        seat: int = w[ME] if w[NEXT] == KEEP else w[NEXT]
        if seat and not w[OUT] >> seat & 1:
            return seat
        seat = self._setting.following(w, seat or w[ME])
        while w[SKIPPED] >> seat & 1:
            w[SKIPPED] ^= 1 << seat
            seat = self._setting.following(w, seat)
        return seat

    def _begin(self, w: World, seat: int) -> None:
        w[TURN] = w[ME] = seat
        w[NEXT] = KEEP
        if self._counts:
            w[self._counts + seat] += 1
        if (rules := self._phases[w[PHASE]].turn_starts) or self._counts:
            self._run(w, rules)

    def _pass(self, w: World) -> None:
        w[PASSES], w[GOING] = w[PASSES] + 1, ()
        if w[PASSES] >= self._setting.players - w[OUT].bit_count():
            w[PASSES] = 0
            before = w[: self._size]
            self._run(w, self._phases[w[PHASE]].all_stuck)
            if before == w[: self._size]:
                share(w, "as nobody can move", playing(w), 0.5)

    def _run(self, w: World, rules: Sequence[Rule]) -> None:
        for rule in rules:
            _fire(w, rule)
        w[FUEL] -= self._phases[w[PHASE]].weight
        self._settle(w)

    def _settle(self, w: World) -> None:
        """The first reaction that holds fires, and then all are tried again."""
        fired = None
        while True:
            phase: Phase = self._phases[w[PHASE]]
            if w[ENTERED]:
                w[ENTERED] = False
                for rule in phase.starts:
                    _fire(w, fired := rule)
                continue
            spent = w[FIRED]
            try:
                for test, bit, rule in phase.reactions:  # noqa: B007
                    if not spent & bit and test(w):
                        break
                else:
                    return
            except Stopped as fault:
                # What uses up the steps is the rule that keeps firing, and not the one that takes the last.
                raise fault.within((fired if fired and w[FUEL] < 0 else rule).sentence) from None
            w[FIRED] |= bit
            w[FUEL] -= phase.weight
            _fire(w, fired := rule)

    def _can_move(self, w: World) -> bool:
        for move in reversed(self._phases[w[PHASE]].moves):
            try:
                spend(w, move.weight)
                if possible(w, move):
                    return True
            except Stopped as fault:
                raise fault.within(move.sentence) from None
        return False

    def _going_on(self, w: World, number: int, place: int) -> list[Action]:
        move, found = self._moves[number], list[Action]()
        try:
            if move.phase in (None, w[PHASE]):
                move.find(w, found)
        except Stopped as fault:
            raise fault.within(move.sentence) from None
        return [action for action in found if move.start_of(action) == place][:MAX_ACTIONS]


def _fire(w: World, rule: Rule) -> None:
    if w[WATCH]:
        w[WATCH].fire(rule.sentence)
    try:
        spend(w, rule.weight)
        rule.body(w)
    except Stopped as fault:
        raise fault.within(rule.sentence) from None
