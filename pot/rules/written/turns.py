"""The course of play: a move, the reactions to it, the end of the turn and the start of the next."""

from collections.abc import Sequence
from typing import Any

from pot.rules.written.course import share
from pot.rules.written.functions import playing
from pot.rules.written.limits import MAX_ACTIONS
from pot.rules.written.margin import Course, Rule
from pot.rules.written.moves import Move, possible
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
    STRIDE,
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
        ranks = ([move for move in moves if move.forced == forced] for forced in (True, False))
        self.ranks = [rank for rank in ranks if rank]
        """The forced moves, and then the others."""
        self.starts, self.stuck, self.all_stuck = map(holding, ("phase_starts", "stuck", "all_stuck"))
        self.turn_starts, self.turn_ends = holding("turn_starts"), holding("turn_ends")
        self.reactions = [
            (rule.test, 1 << at if rule.sentence.token.word != "while" else 0, rule)
            for at, rule in enumerate(course.rules.get("reaction", ()))
            if rule.test and rule.phase in (None, number)
        ]
        """Each with its test, and its bit among those that are spent."""
        self.weight = sum(rule.weight for _, _, rule in self.reactions)
        self.quiet = not (self.turn_ends or self.turn_starts or self.stuck or book.setting.turns)
        """Nothing happens between turns."""


class Turns:
    def __init__(self, book: Book, course: Course) -> None:
        self._setting, self._moves, self._size = book.setting, book.moves, book.size
        self._phases = [Phase(book, course, number) for number in range(len(book.setting.phases))]
        self._counts = book.setting.turns
        self._seats = (book.setting.players, *book.setting.seats, 1)
        """By number, going round at both ends."""

    def legal(self, w: World, ranks: Sequence[Sequence[Move]] = ()) -> list[Action]:
        """The acting seat's ways to make the first rank of moves that has any."""
        if w[GOING] and not ranks:
            return self._going_on(w, *w[GOING])
        found: list[Action] = []
        for rank in ranks or self._phases[w[PHASE]].ranks:
            for move in rank:
                try:
                    move.find(w, found)
                    if len(found) > MAX_ACTIONS:
                        raise Stopped(f"gives more than {MAX_ACTIONS:,} ways to move")
                except Stopped as fault:
                    raise fault.within(move.sentence) from None
            if found:
                break
        return found

    def open(self, w: World, package: Run, rules: Sequence[Rule]) -> None:
        """Sets up, and plays on to the first choice. May raise Over."""
        w[TURN] = w[ME] = 1
        w[ENTERED] = True
        package(w)
        self._run(w, rules)
        self._begin(w, w[NEXT] if w[NEXT] > 0 else self._setting.following(w, 0) if w[OUT] & 2 else 1)
        self._carry_on(w)

    def play(self, w: World, action: Any) -> None:
        """And on to the next choice. May raise Over."""
        if (number := action[0]) < 0:
            self._pass(w)
            self._carry_on(w)
            return
        move = self._moves[number]
        w[PASSES] = 0
        w[GOING] = ()
        try:
            if move.slot:
                w[move.slot] = action[1]
            else:
                move.name(w, action)
            move.body(w)
        except Stopped as fault:
            raise fault.within(move.sentence) from None
        phase = self._settle(w)
        if w[GOING]:
            if not w[OUT] >> w[ME] & 1 and self._going_on(w, *w[GOING]):
                return
            w[GOING] = ()
        if phase.quiet and not (w[NEXT] or w[OUT] or w[SKIPPED]):
            w[TURN] = self._seats[w[TURN] + w[STRIDE]]
        else:
            self._carry_on(w)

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
        w[FUEL] -= self._phases[w[PHASE]].weight
        self._settle(w)

    def _settle(self, w: World) -> Phase:
        """The first reaction that holds fires, and then all are tried again. Gives the phase that results."""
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
                    return phase
            except Stopped as fault:
                # What uses up the steps is the rule that keeps firing, and not the one that takes the last.
                raise fault.within((fired if fired and w[FUEL] < 0 else rule).sentence) from None
            w[FIRED] |= bit
            w[FUEL] -= phase.weight
            _fire(w, fired := rule)

    def _can_move(self, w: World) -> bool:
        for rank in reversed(self._phases[w[PHASE]].ranks):
            for move in rank:
                try:
                    spend(w, move.weight)
                    if possible(w, move):
                        return True
                except Stopped as fault:
                    raise fault.within(move.sentence) from None
        return False

    def _going_on(self, w: World, number: int, place: int) -> list[Action]:
        move = self._moves[number]
        if move.phase not in (None, w[PHASE]):
            return []
        return [action for action in self.legal(w, [[move]]) if move.start_of(action) == place]


def _fire(w: World, rule: Rule) -> None:
    if w[WATCH]:
        w[WATCH].fire(rule.sentence)
    try:
        spend(w, rule.weight)
        rule.body(w)
    except Stopped as fault:
        raise fault.within(rule.sentence) from None
