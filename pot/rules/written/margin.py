"""The statements at the margin, and the course of play that they make up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pot.rules.written import control, moves
from pot.rules.written.expressions import blank, defined
from pot.rules.written.flaws import Mistake, Token
from pot.rules.written.limits import MAX_MARKS, MAX_NAMES, MAX_PHASES, MAX_TEXTS
from pot.rules.written.parsing import Sentence
from pot.rules.written.scope import Book, Definition, Scope, Variable
from pot.rules.written.terms import UNKNOWN, described, exact
from pot.rules.written.vocabulary import Level, statement
from pot.rules.written.world import Run, World, acting

_STORED = ("number", "yes/no", "text", "seat", "place", "direction", "unknown")
FREE = ("button", "forbid")
"""These are for a free table, and a House compiles them."""
NAMING = ("variable", "mark", "define", "to")
"""These give names, which hold in every phase."""


class Rule(NamedTuple):
    """A reaction, or what is done at some moment."""

    sentence: Sentence
    phase: int | None
    test: Run | None
    body: Run
    weight: int


@dataclass(eq=False)
class Course:
    rules: dict[str, list[Rule]] = field(default_factory=dict)
    """By the key of their form, but `when` and `while` are both under `reaction`."""
    estimate: Run | None = None

    def add(self, key: str, rule: Rule) -> None:
        self.rules.setdefault(key, []).append(rule)


class Margin(NamedTuple):
    scope: Scope
    course: Course
    phase: int | None


def own_marks(sentences: Sequence[Sentence]) -> list[str]:
    return [each.blanks["name"].token.word for each in sentences if each.key == "mark"][:MAX_MARKS]


def slots(sentences: Sequence[Sentence], first: int, players: int) -> tuple[dict[str, int], int]:
    """Each variable's, and the size of a state. They go by name, so that the lines may change their order."""
    variables = [each for each in sentences if each.key == "variable"][:MAX_NAMES]
    widths = {each.blanks["name"].token.word: 1 + players * ("seat" in each.words) for each in variables}
    found = {}
    for name in sorted(widths):
        found[name], first = first, first + widths[name]
    return found, first


def compile_all(book: Book, course: Course) -> None:
    """Names come first, so that a rule may use what stands further down."""
    sentences, margin = book.tree.sentences, Margin(Scope(book), course, None)
    phases = [each.blanks["title"].text for each in sentences if each.key == "phase"]
    book.setting.phases = phases[:MAX_PHASES] or [""]
    first = ("define", "variable", "mark")
    for key in first:
        _compile(margin, [each for each in sentences if each.key == key])
    _compile(margin, [each for each in sentences if each.key not in first])
    for definition in book.definitions.values():
        if definition.sentence not in book.used:
            with margin.scope.reading(token := definition.sentence.token):
                defined(margin.scope, definition, [UNKNOWN] * len(definition.takes), token)
    for form, sentence in book.tree.own.items():
        if sentence not in book.used:
            scope = margin.scope.inner(names=dict.fromkeys(form.gaps, UNKNOWN), calling=(sentence,))
            control.block(scope, sentence.body)


def _compile(margin: Margin, sentences: Sequence[Sentence]) -> None:
    for sentence in sentences:
        scope = margin.scope.inner()
        with scope.reading(sentence.token):
            if not (sentence.form and sentence.form.build):
                continue
            if margin.phase is not None and sentence.key in (*NAMING, *FREE, "phase", "setup", "estimate"):
                raise Mistake(
                    sentence.token, f"'{sentence.token.text}' belongs at the margin, not in a phase"
                )
            if sentence.key not in FREE:
                sentence.form.build(margin._replace(scope=scope), sentence)


def _rule(pattern: str, help: str, body: Level | None = None) -> Callable[[Any], Any]:
    return statement(pattern, help, "rule", body)


def _check_new(book: Book, token: Token) -> None:
    name = token.word
    if name in book.variables or name in book.definitions:
        raise Mistake(token, f"'{token.text}' is given twice")
    if name in book.setting.places.families:
        raise Mistake(token, f"'{token.text}' is a place already, so choose another name")
    if name in ("me", "yes", "true", "false", "nobody", "nowhere", "nothing"):
        raise Mistake(token, f"'{token.text}' is a word of the language, so choose another name")


@_rule(
    "variable {name:name} = {value:anything} [for each seat] [, not shown]",
    "Something to remember, and what it starts as. `not shown` keeps it off the screen, but it is no secret.",
)
def _variable(margin: Margin, sentence: Sentence) -> None:
    scope, name, each = margin.scope, sentence.blanks["name"], "seat" in sentence.words
    book, seats = scope.book, scope.book.setting.seats
    _check_new(book, name.token)
    if (slot := book.slots.get(name.token.word)) is None:
        raise Mistake(name.token, f"there may be at most {MAX_NAMES} variables")
    weight = book.weight
    value = exact(blank(scope.inner(audience="all", mine=not each), sentence, "value"))
    sort, run = value.type if value.type in _STORED else "unknown", value.run
    book.setting.sight.remember(slot, value.lies)
    label = name.text.replace("_", " ")
    book.variables[name.token.word] = Variable(label, sort, slot, each, "shown" not in sentence.words)
    if value.type not in _STORED:
        cause = f"a variable holds a number, yes or no, text, seat or place, not {described(value.type)}"
        raise Mistake(sentence.blanks["value"].token, cause)
    texts = (len(seats) if one.each else 1 for one in book.variables.values() if one.type == "text")
    if sort == "text" and sum(texts) > MAX_TEXTS:
        raise Mistake(name.token, f"variables may hold at most {MAX_TEXTS} texts, counting each seat's")

    def start(w: World) -> None:
        w[slot] = ("" if sort == "text" else 0) if each else run(w)
        for seat in seats if each else ():
            w[slot + seat] = acting(w, seat, run)

    margin.course.add("variable", Rule(sentence, None, None, start, (book.weight - weight) * len(seats)))


@_rule(
    "variable {name:name} = 0 for each piece", "A mark of the rules' own, which is not shown on the piece."
)
def _mark(margin: Margin, sentence: Sentence) -> None:
    name, kinds = sentence.blanks["name"].token, margin.scope.book.setting.kinds
    if name.word not in kinds.mark_names:
        raise Mistake(name, f"the rules may add at most {MAX_MARKS} marks")
    if name.word in kinds.headings or name.word in kinds.printed:
        raise Mistake(name, f"the pieces have '{name.text}' already")


@_rule("define {name:anything} = {value:anything}", "A name for a phrase. It may take things: `gap(a, b)`.")
def _define(margin: Margin, sentence: Sentence) -> None:
    book, node = margin.scope.book, sentence.blanks["name"].node
    if node is None:
        return
    takes = tuple(part.token.word for part in node.parts if part.op == "name")
    if node.op not in ("name", "call") or len(set(takes)) != len(node.parts):
        raise Mistake(node.token, "write this as 'define NAME = VALUE' or 'define NAME(A, B) = VALUE'")
    _check_new(book, node.token)
    book.definitions[node.token.word] = Definition(takes, sentence.blanks["value"].node, sentence)


@_rule(
    "to {title:title}", "An effect of your own, with its blanks in capitals: `to hurt VICTIM by N`.", "effect"
)
def _to(margin: Margin, sentence: Sentence) -> None:
    """It is written out wherever it is used."""


@_rule("phase {title:title}", "Moves and reactions that hold only in it. A game starts in its first.", "rule")
def _phase(margin: Margin, sentence: Sentence) -> None:
    book, title = margin.scope.book, sentence.blanks["title"]
    every = [each for each in book.tree.sentences if each.key == "phase"]
    if (number := every.index(sentence)) >= MAX_PHASES:
        raise Mistake(title.token, f"there may be at most {MAX_PHASES} phases")
    if title.text.casefold() in map(str.casefold, book.setting.phases[:number]):
        raise Mistake(title.token, f"there is a phase called '{title.text}' already")
    _compile(margin._replace(phase=number), sentence.body)


@_rule("move {title:title}", "What a player may do on their turn: its choices, and then its effects.", "term")
def _move(margin: Margin, sentence: Sentence) -> None:
    known = margin.scope.book.moves
    if len(known) == MAX_NAMES:
        raise Mistake(sentence.token, f"there may be at most {MAX_NAMES} moves")
    move = moves.compiled(margin.scope, sentence, margin.phase)
    together = [each for each in known if None in (each.phase, move.phase) or each.phase == move.phase]
    known.append(move)
    if any(each.title.casefold() == move.title.casefold() for each in together):
        raise Mistake(sentence.blanks["title"].token, f"there is a move called '{move.title}' already")


@_rule("when {condition:yes/no}", "A reaction. It fires at most once after each move, if it holds.", "effect")
@_rule("while {condition:yes/no}", "A reaction that fires again for as long as it holds.", "effect")
def _reaction(margin: Margin, sentence: Sentence) -> None:
    scope, weight = margin.scope, margin.scope.book.weight
    scope.lucky = False
    test = control.condition(scope, sentence)
    scope.lucky = True
    body = control.block(scope, sentence.body)
    margin.course.add("reaction", Rule(sentence, margin.phase, test, body, scope.book.weight - weight + 1))


def _moment(key: str, pattern: str, help: str) -> None:
    def build(margin: Margin, sentence: Sentence) -> None:
        book, weight = margin.scope.book, margin.scope.book.weight
        body = control.block(margin.scope, sentence.body)
        margin.course.add(key, Rule(sentence, margin.phase, None, body, book.weight - weight + 1))

    build.__name__ = key
    _rule(pattern, help, "effect")(build)


_moment("setup", "setup", "Done once as the game starts, after the package's own set-up.")
_moment("turn_starts", "when a turn starts", "Done as the seat whose turn it now is.")
_moment("turn_ends", "when a turn ends", "Done as the seat whose turn it was.")
_moment("phase_starts", "when the phase starts", "Done as its phase begins; at the margin, as any does.")
_moment("stuck", "when stuck", "Done at once for a seat that has no move. Without it, that seat passes.")
_moment("all_stuck", "when nobody can move", "Done once every seat has passed. Without it, the game is tied.")


@_rule("estimate {value:number}", "How well I stand, for bots and searches. More is better.")
def _estimate(margin: Margin, sentence: Sentence) -> None:
    if margin.course.estimate:
        raise Mistake(sentence.token, "there is an estimate already")
    margin.course.estimate = blank(margin.scope.inner(lucky=False), sentence, "value").run
