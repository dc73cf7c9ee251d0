"""The course of play: a move, the reactions to it, the end of the turn and the start of the next."""

from collections.abc import Sequence

from pot.rules.written.course import share
from pot.rules.written.functions import playing
from pot.rules.written.limits import MAX_ACTIONS
from pot.rules.written.margin import Course, Rule
from pot.rules.written.moves import PASS, Move
from pot.rules.written.scope import Book
from pot.rules.written.world import (
    ENTERED,
    FIRED,
    FUEL,
    GOING,
    KEEP,
    ME,
    NEXT,
    OUT,
    PASSES,
    PHASE,
    SKIPPED,
    TURN,
    WATCH,
    Action,
    Run,
    Stopped,
    World,
    spend,
)


class Phase:
    """The rules that hold in it."""

    def __init__(self, book: Book, course: Course, number: int) -> None:
        def holding(key: str) -> list[Rule]:
            return [rule for rule in course.rules.get(key, ()) if rule.phase in (None, number)]

        moves = [move for move in book.moves if move.phase in (None, number)]
        self.forced = [move for move in moves if move.forced]
        self.free = [move for move in moves if not move.forced]
        self.starts, self.stuck, self.all_stuck = map(holding, ("phase_starts", "stuck", "all_stuck"))
        self.turn_starts, self.turn_ends = holding("turn_starts"), holding("turn_ends")
        self.reactions = [
            (rule.test, 1 << at if rule.sentence.token.word != "while" else 0, rule)
            for at, rule in enumerate(course.rules.get("reaction", ()))
            if rule.test and rule.phase in (None, number)
        ]
        """Each with its test, and its bit among those that are spent."""
        self.weight = sum(rule.weight for _, _, rule in self.reactions)


class Turns:
    def __init__(self, book: Book, course: Course) -> None:
        self._setting, self._moves, self._size = book.setting, book.moves, book.size
        self._phases = [Phase(book, course, number) for number in range(len(book.setting.phases))]
        self._counts = book.setting.turns

    def legal(self, w: World) -> list[Action]:
        """The acting seat's ways to move."""
        if w[GOING]:
            return self._going_on(w, *w[GOING])
        phase = self._phases[w[PHASE]]
        return (phase.forced and ways(w, phase.forced)) or ways(w, phase.free)

    def open(self, w: World, variables: Sequence[Rule], package: Run, rules: Sequence[Rule]) -> None:
        """Sets up, and plays on to the first choice. May raise Over."""
        w[TURN] = w[ME] = 1
        w[ENTERED] = True
        package(w)
        self._run(w, [*variables, *rules])
        self._begin(w, w[NEXT] if w[NEXT] > 0 else self._setting.following(w, 0) if w[OUT] & 2 else 1)
        self._carry_on(w)

    def play(self, w: World, action: Action) -> None:
        """And on to the next choice. May raise Over."""
        if action == PASS:
            self._pass(w)
        else:
            move = self._moves[action[0]]  # type: ignore[call-overload]
            w[PASSES], w[GOING] = 0, ()
            try:
                move.name(w, action)
                move.body(w)
            except Stopped as fault:
                raise fault.within(move.sentence) from None
            self._settle(w)
            if going := w[GOING]:
                w[GOING] = ()
                if not w[OUT] >> w[ME] & 1 and self._going_on(w, *going):
                    w[GOING] = going
                    return
        self._carry_on(w)

    def _carry_on(self, w: World) -> None:
        """Until some seat has a choice to make."""
        while True:
            if w[NEXT] != KEEP or w[OUT] >> w[ME] & 1:
                if rules := self._phases[w[PHASE]].turn_ends:
                    w[NEXT] = max(w[NEXT], 0)
                    self._run(w, rules)
                self._begin(w, self._next(w))
            elif (rules := self._phases[w[PHASE]].stuck) and not self.legal(w):
                before, w[NEXT], w[FIRED] = w[: self._size], 0, 0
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
        if rules := self._phases[w[PHASE]].turn_starts:
            self._run(w, rules)

    def _pass(self, w: World) -> None:
        w[PASSES] += 1
        if w[PASSES] >= self._setting.players - w[OUT].bit_count():
            w[PASSES] = 0
            before = w[: self._size]
            self._run(w, self._phases[w[PHASE]].all_stuck)
            if before == w[: self._size]:
                share(w, "as nobody can move", playing(w), 0.5)

    def _run(self, w: World, rules: Sequence[Rule]) -> None:
        for rule in rules:
            _fire(w, rule)
        self._settle(w)

    def _settle(self, w: World) -> None:
        """The first reaction that holds fires, and then all are tried again."""
        fired = None
        while True:
            phase = self._phases[w[PHASE]]
            if w[ENTERED]:
                w[ENTERED] = False
                for rule in phase.starts:
                    _fire(w, fired := rule)
                continue
            w[FUEL] -= phase.weight
            try:
                for test, bit, rule in phase.reactions:
                    if not w[FIRED] & bit and test(w):
                        break
                else:
                    return
            except Stopped as fault:
                # What uses up the steps is the rule that keeps firing, and not the one that takes the last.
                raise fault.within((fired if fired and w[FUEL] < 0 else rule).sentence) from None
            w[FIRED] |= bit
            _fire(w, fired := rule)

    def _going_on(self, w: World, number: int, place: int) -> list[Action]:
        move = self._moves[number]
        if move.phase not in (None, w[PHASE]):
            return []
        return [action for action in ways(w, [move]) if move.start_of(action) == place]


def ways(w: World, moves: Sequence[Move]) -> list[Action]:
    found: list[Action] = []
    for move in moves:
        try:
            w[FUEL] -= move.weight
            move.find(w, found)
            if len(found) > MAX_ACTIONS:
                raise Stopped(f"gives more than {MAX_ACTIONS:,} ways to move")
        except Stopped as fault:
            raise fault.within(move.sentence) from None
    return found


def _fire(w: World, rule: Rule) -> None:
    if w[WATCH]:
        w[WATCH].fire(rule.sentence)
    try:
        spend(w, rule.weight)
        rule.body(w)
    except Stopped as fault:
        raise fault.within(rule.sentence) from None
