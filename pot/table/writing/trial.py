"""Plays rules that are being written, with no table behind them. It is slow, and needs no window."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as changed
from itertools import islice
from random import Random
from typing import Any

from pot.client.news import Seated
from pot.engine.referee import stage_of
from pot.errors import PotError
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.draft import Draft
from pot.model.game import hand
from pot.rules.arranging import arrange
from pot.rules.written.choices import Choice
from pot.rules.written.module import module_for
from pot.rules.written.moves import PASS, Verdict
from pot.rules.written.parsing import Sentence
from pot.rules.written.program import Program
from pot.rules.written.refusing import reason
from pot.rules.written.tracing import fired, reasons
from pot.rules.written.world import HEIGHT_BITS, PHASE, RESULT, TURN, Action
from pot.table.picture import seated_at
from pot.table.writing.free_trial import FreeTrial
from pot.table.writing.position import MOST_LISTED, Entry, Play, Position
from pot.table.writing.reading import Subject


def position(subject: Subject, program: Program, seed: int, plays: Sequence[Play]) -> Position:
    """After those moves, from the start. A fault in the rules leaves it as it was before."""
    trial, made = (_Trial if program.book.moves else FreeTrial)(subject, program, seed), Position()
    try:
        trial.start()
        for play in plays:
            if not trial.make(play, made):
                break
    except PotError as error:
        made.fault = str(error)
    try:
        trial.describe(made)
    except PotError as error:
        made.fault = made.fault or str(error)
    return made


class _Trial:
    def __init__(self, subject: Subject, program: Program, seed: int) -> None:
        self._subject, self._program, self._setting = subject, program, program.setting
        module = module_for(lambda *_: program, [program])
        self._rules = module(subject.seats, subject.options)
        self._luck = Random(seed)
        self._state: Any = None
        self._moves = program.book.moves

    def start(self) -> None:
        self._state = self._program.start(self._luck)

    def make(self, play: Play, made: Position) -> bool:
        state, seat = self._state, self._state[TURN]
        legal = self._program.actions(state, seat) if seat else []
        if not (action := next((each for each in legal if self._play(each) == play), None)):
            return False
        self._state, sentences = fired(self._program, state, seat, action, self._luck)
        made.played.append(play)
        made.matched = [*map(Entry.of, sentences)]
        return True

    def describe(self, made: Position) -> None:
        if (state := self._state) is None:
            return
        program, seat = self._program, state[TURN]
        made.heading, made.variables = self._heading(), [*self._variables()]
        # A board stays the same way up. Where there are secrets, it is seen by the seat that is to move.
        made.seated = self._seated((seat or 1) if self._hands or not self._rules.open else 0)
        if not seat:
            return
        actions = program.actions(state, seat)
        made.allowed = [Entry(self._said(each), 0, self._play(each)) for each in actions[:MOST_LISTED]]
        made.refused = [*islice(self._refusals(), MOST_LISTED)]
        if more_allowed := actions[MOST_LISTED:]:
            made.allowed.append(Entry(f"… and {len(more_allowed):,} more"))

    def _refusals(self) -> Iterator[Entry]:
        """The moves that cannot be made at all, and then the ways to make the others that are refused."""
        state, seat = self._state, self._state[TURN]
        possible = set()
        for move, (_, count, line, why) in zip(self._moves, reasons(self._rules, state, seat), strict=True):
            possible |= {move} if count else set()
            yield from [] if count else [Entry(f"{move.title}\nLine {line}: {why}", line)]
        alike: dict[tuple[Sentence, str], list[Verdict]] = {}
        for verdict in self._program.verdicts(state, seat):
            if verdict.refused and verdict.move in possible:
                alike.setdefault((verdict.refused, reason(verdict)), []).append(verdict)
        for (sentence, why), (first, *rest) in alike.items():
            ways = self._tried(first) + f" (and {len(rest)} more)" * bool(rest)
            yield Entry(f"{ways}\nLine {sentence.line}: {why or sentence.text}", sentence.line)

    def _tried(self, verdict: Verdict) -> str:
        """One that stops short of the choice which refuses it stands for all that is not in that list."""
        made, said = len(verdict.action) - 1, self._said(verdict.action)
        choices = [each for each in verdict.move.clauses if isinstance(each, Choice)][made : made + 1]
        if choices and choices[0].sentence is verdict.refused:
            return f"{said}{' →' if made else ':'} any other {choices[0].ask.name}"
        return said

    def _play(self, action: Action) -> Play:
        number: Any = action[0]
        return Play("" if action == PASS else self._moves[number].title, action[1:])

    def _said(self, action: Any) -> str:
        if action == PASS:
            return "Pass, as there is no move"
        move = self._moves[action[0]]
        pairs = zip(move.asks, action[1:], strict=False)
        choices = [
            self._spoken(ask.type, value, ask.many) for ask, value in pairs if value or ask.type == "number"
        ]
        return ": ".join(filter(None, (move.title, " → ".join(choices))))

    def _spoken(self, sort: str, value: Any, many: bool = False) -> str:
        setting, seat = self._setting, self._state[TURN]
        words = setting.spoken(self._program.world(self._state, seat), sort, value, seat, many)
        on_grid = sort == "piece" and not many and value >> HEIGHT_BITS in setting.places.cells
        return f"{words} on {setting.places.label(value >> HEIGHT_BITS)}" if on_grid else words

    def _heading(self) -> str:
        state, seats = self._state, self._setting.game.seats
        if state[RESULT]:
            how, *scores = state[RESULT]
            scored = ", ".join(f"{seat.name} {score:g}" for seat, score in zip(seats, scores, strict=True))
            return f"The game is over{f', {how}' if how else ''}: {scored}"
        phase = self._setting.phases[state[PHASE]]
        return f"{seats[state[TURN] - 1].name} to play" + f", in {phase}" * bool(phase)

    @property
    def _hands(self) -> list[int]:
        """How many pieces each seat holds, unless none holds any."""
        counts = [len(self._state[self._setting.places.numbers[hand(seat)]]) for seat in self._setting.seats]
        return counts if any(counts) else []

    def _variables(self) -> Iterator[str]:
        if self._hands:
            yield f"count(hand) = {' | '.join(map(str, self._hands))}"
        for name, each in self._program.book.variables.items():
            seats = self._setting.seats if each.each else (0,)
            yield f"{name} = {' | '.join(self._spoken(each.type, self._state[each.slot + n]) for n in seats)}"

    def _seated(self, seat: int) -> Seated:
        package, _, options = self._subject
        game, chance = self._setting.game, Chance(b"try-out", 0)
        table = set_up(changed(game, setup=()), chance)
        table.game = game
        draft, stage = Draft(table, 0, chance), stage_of(game)
        arrange(draft, stage, stage.survey(table), self._rules.layout(self._state))
        table.apply(draft.changes())
        return seated_at(table, package, dict(options), seat)
