"""A move: finds the ways to make it, makes one, and says why the others are refused."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple

from pot.rules.written import control
from pot.rules.written.choices import Ask, Choice, Clause, Demand, Naming
from pot.rules.written.flaws import Mistake
from pot.rules.written.limits import MAX_TERMS
from pot.rules.written.parsing import Sentence
from pot.rules.written.scope import Scope
from pot.rules.written.sight import Origin
from pot.rules.written.terms import Term
from pot.rules.written.world import FULL, HEIGHT_BITS, Action, Run, World, spend

Find = Callable[[World, list[Action]], None]
PASS: Action = (-1,)
"""The one action of a seat that has no move."""
_TABLED = 4
"""How many moves may keep a table of their actions, which can grow to some megabytes."""


@dataclass(frozen=True, eq=False, slots=True)
class Move:
    number: int
    title: str
    sentence: Sentence
    phase: int | None
    """None if it belongs to them all."""
    forced: bool
    clauses: tuple[Clause, ...]
    asks: tuple[Ask, ...]
    find: Find
    """Adds the ways to make it to a list."""
    name: Callable[[World, Action], None]
    """Gives the names of its head their values."""
    slot: int
    """If its head gives one name, which is a choice: that is all that `name` sets."""
    steps: list[tuple[Run, Sentence]]
    weight: int
    """Of its head."""
    work: int
    """The weight of its effects, which are done once and so pay nothing outside their loops."""
    reads: frozenset[Origin]
    """The pieces that its head looks at."""
    uses_can: bool
    bare: bool
    """Its head only chooses an empty point, so `find` needs a state and no world."""

    @property
    def mover(self) -> int | None:
        """Which of its choices is the piece that may go on: the first piece or place."""
        single = (at for at, ask in enumerate(self.asks) if ask.type in ("piece", "place") and not ask.many)
        return next(single, None)

    def start_of(self, action: Action) -> int:
        """Where that piece lies, or 0 if the action stops short of it."""
        if (at := self.mover) is None or at + 1 >= len(action):
            return 0
        value: Any = action[at + 1]
        return int(value >> HEIGHT_BITS if self.asks[at].type == "piece" else value)


class Verdict(NamedTuple):
    """What the rules make of one way to begin a move."""

    move: Move
    action: Action
    """As far as it was chosen. If a `choose` refuses it short of its own choice, that stands for whatever is
    not in its list."""
    refused: Sentence | None = None
    """The line that stands in its way. None if it is legal."""
    why: str = ""
    """For the acting seat alone. It is empty where the rules do not say."""


def compiled(scope: Scope, sentence: Sentence, phase: int | None) -> Move:
    book, number = scope.book, len(scope.book.moves)
    length = max((at for at, each in enumerate(sentence.body, 1) if _is_term(each)), default=0)
    scope = scope.inner(audience="me", lucky=False, move=number)
    readings, asked = len(book.readings), book.asked
    clauses: list[Clause] = []
    weights = [book.weight]
    for at, each in enumerate(sentence.body[:length]):
        with scope.reading(each.token):
            if at == MAX_TERMS:
                raise Mistake(each.token, f"the head of a move may have at most {MAX_TERMS} lines")
            if at < MAX_TERMS and (clause := _clause(scope, each)):
                clauses.append(clause)
                weights.append(book.weight)
    reads = frozenset(origin for each in book.readings[readings:] for origin in each.lies)
    uses_can, bands = book.asked > asked, book.setting.places.bands if number < _TABLED else []
    named = [each for each in clauses if not isinstance(each, Demand)]
    steps = control.steps_of(scope.inner(audience="", lucky=True), sentence.body[length:])
    move = Move(
        number,
        sentence.blanks["title"].text,
        sentence,
        phase,
        any(each.key == "forced" for each in sentence.body),
        tuple(clauses),
        tuple(each.ask for each in clauses if isinstance(each, Choice)),
        _finder(number, clauses, [weights[-1] - each + 1 for each in weights[1:]], bands),
        _namer(named),
        named[0].slot if len(named) == 1 and isinstance(named[0], Choice) else 0,
        steps,
        weights[-1] - weights[0] + 1 + len(bands),
        book.weight - weights[-1],
        reads,
        uses_can,
        bool(
            bands
            and len(clauses) == 1
            and isinstance(only := clauses[0], Choice)
            and only.points
            and only.points.empty
        ),
    )
    if number in book.going and move.mover is None:
        book.flaws.note(Mistake(sentence.token, "a move that goes on must choose the piece that does"))
    return move


def possible(w: World, move: Move) -> bool:
    """It stops at the first way that it finds."""
    try:
        move.find(w, found := _Impatient())
    except _Found:
        return True
    return bool(found)


class _Found(Exception):
    pass


class _Impatient(list[Action]):
    def append(self, action: Action) -> None:
        raise _Found


def verdicts(w: World, move: Move, action: Action, at: int = 0) -> Iterator[Verdict]:
    """Of every way to go on from an action that has passed the clauses before."""
    spend(w, move.weight)
    if at == len(move.clauses):
        yield Verdict(move, action)
        return
    match clause := move.clauses[at]:
        case Naming():
            clause.store(w)
            yield from verdicts(w, move, action, at + 1)
        case Demand() if clause.test(w):
            yield from verdicts(w, move, action, at + 1)
        case Demand():
            yield Verdict(move, action, clause.sentence, clause.why(w) if clause.why else "")
        case Choice(slot=slot, why=why):
            for value in (options := clause.options(w)):
                w[slot] = value
                yield from verdicts(w, move, (*action, value), at + 1)
            for value in clause.barred(w):
                w[slot] = value
                spend(w, move.weight)
                yield Verdict(move, (*action, w[slot]), clause.sentence, why(w) if why else "")
            if why or not options:
                w[slot] = clause.ask.none
                yield Verdict(move, action, clause.sentence, why(w) if why else "")


def _is_term(sentence: Sentence) -> bool:
    return sentence.form is not None and sentence.form.level == "term"


def _clause(scope: Scope, sentence: Sentence) -> Clause | None:
    if not (sentence.form and sentence.form.build):
        return None
    if sentence.key == "let":
        return Naming(sentence, sentence.form.build(scope, sentence))
    if not _is_term(sentence):
        raise Mistake(sentence.token, "nothing can be done before the last 'choose', 'require' or 'forced'")
    clause: Clause | None = sentence.form.build(scope, sentence)
    return clause


def _finder(number: int, clauses: Sequence[Clause], weights: Sequence[int], bands: Sequence[int]) -> Find:
    """Each clause becomes a function that calls the next. A weight is that of all the clauses after it."""
    slots = [each.slot for each in clauses if isinstance(each, Choice)]
    find: Find
    if slots[2:] or any(each.ask.many for each in clauses if isinstance(each, Choice)):
        find = _lengthy(number, slots)
    elif len(slots) > 1:
        chosen = itemgetter(*slots)
        find = lambda w, found: found.append((number, *chosen(w)))  # noqa: E731
    elif not slots:
        find = lambda w, found: found.append((number,))  # noqa: E731
    elif bands and isinstance(last := clauses[-1], Choice) and last.points:
        find, clauses = _placing(number, last.points, bands), clauses[:-1]
    else:
        [slot] = slots
        find = lambda w, found: found.append((number, w[slot]))  # noqa: E731
    for clause, weight in reversed([*zip(clauses, weights, strict=False)]):
        find = _before(clause, weight, find)
    return find


def _lengthy(number: int, slots: Sequence[int]) -> Find:
    """A table puts every chosen thing into words, so each is paid for."""

    def find(w: World, found: list[Action]) -> None:
        chosen = [w[slot] for slot in slots]
        spend(w, 4 * sum(len(each) if isinstance(each, tuple) else 1 for each in chosen))
        found.append((number, *chosen))

    return find


def _placing(number: int, among: Term, bands: Sequence[int]) -> Find:
    """For a move whose one choice is of any point in a set."""
    options, empty = among.run, among.empty
    bands = [band & empty for band in bands if band & empty] if empty else bands
    actions: dict[int, list[Action]] = {}
    """For some points of one band. It is filled in as it is asked."""

    def find(w: World, found: list[Action]) -> None:
        points = ~w[FULL] if empty else options(w)
        for band in bands:
            try:
                found += actions[points & band]
            except KeyError:
                some = points & band
                lowest = (band & -band).bit_length() - 1
                actions[some] = [(number, at) for at in range(lowest, some.bit_length()) if some >> at & 1]
                found += actions[some]

    return find


def _before(clause: Clause, weight: int, rest: Find) -> Find:
    match clause:
        case Naming(store=store):

            def find(w: World, found: list[Action]) -> None:
                store(w)
                rest(w, found)

        case Demand(test=test):

            def find(w: World, found: list[Action]) -> None:
                if test(w):
                    rest(w, found)

        case Choice(slot=slot, options=options):

            def find(w: World, found: list[Action]) -> None:
                if values := options(w):
                    spend(w, len(values) * weight)
                    for w[slot] in values:
                        rest(w, found)

    return find


def _namer(clauses: Sequence[Choice | Naming]) -> Callable[[World, Action], None]:
    steps = [each.slot if isinstance(each, Choice) else each.store for each in clauses]

    def name(w: World, action: Action) -> None:
        at = 0
        for step in steps:
            if isinstance(step, int):
                w[step] = action[at := at + 1]
            else:
                step(w)

    return name
