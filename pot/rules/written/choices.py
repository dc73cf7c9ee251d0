"""The head of a move: what a player chooses, and what must hold."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from pot.rules.written.expressions import UNSAID, blank, name_one, term
from pot.rules.written.kinds import DOWN
from pot.rules.written.operators import fitted
from pot.rules.written.parsing import Sentence
from pot.rules.written.scope import Scope
from pot.rules.written.terms import MANY, ONE, UNKNOWN, Term
from pot.rules.written.vocabulary import statement
from pot.rules.written.world import HEIGHT_BITS, Run, World, spend, token_of

_CHOICE = "{name:name} in {list:list} [where {condition:yes/no}] [, if any] [, or say {text:message}]"


class Ask(NamedTuple):
    name: str
    type: str
    """Of each thing that is chosen."""
    many: bool

    @property
    def none(self) -> Any:
        """What stands for it when nothing is chosen."""
        return () if self.many else "" if self.type == "text" else 0


class Choice(NamedTuple):
    sentence: Sentence
    ask: Ask
    slot: int
    options: Run
    """Gives the values that may be chosen."""
    barred: Run
    """Gives those of the list that fail its condition."""
    why: Run | None
    points: Term | None
    """The options as a set of points, if they are simply that."""


class Demand(NamedTuple):
    sentence: Sentence
    test: Run
    why: Run | None


class Naming(NamedTuple):
    sentence: Sentence
    store: Run


Clause = Choice | Demand | Naming


@statement(f"choose {_CHOICE}", "The player picks one. With `if any`, none if there is none.", "term")
@statement(f"choose {{count:anything}} {_CHOICE}", "Picks so many, such as `2` or `1 to 3`.", "term")
def _choose(scope: Scope, sentence: Sentence) -> Choice:
    name, many = sentence.blanks["name"].token, "count" in sentence.blanks
    counts = _counts(scope, sentence) if many else None
    things, earlier = blank(scope, sentence, "list"), scope.held
    sort = ONE.get(things.type, "unknown")
    if sort == "piece":  # To pick from a pile or a hand is to see what is there.
        holders = ~scope.book.setting.places.points
        piled = (each._replace(places=each.places & holders) for each in things.lies if each.only != "top")
        scope.reads(name, frozenset(each for each in piled if each.places))
    inner, weight = scope.inner() if many else scope, scope.book.weight
    slot = name_one(inner, name, things)
    test = blank(inner, sentence, "condition").run if "condition" in sentence.blanks else None
    weight = scope.book.weight - weight
    if many:
        scope.declare(name, name.word, MANY.get(sort, "unknown"), things.lies)
    source, optional = things.run, "any" in sentence.words
    ask = Ask(name.word, sort, many)

    def sifted(w: World, items: Sequence[Any], wanted: bool) -> Sequence[Any]:
        spend(w, len(items) * (1 + weight))
        if test is None:
            return items if wanted else ()
        kept = []
        for w[slot] in items:
            if (not test(w)) is not wanted:
                kept.append(w[slot])
        return kept

    def options(w: World) -> Sequence[Any]:
        if (items := source(w)) is UNSAID:
            return (ask.none,)
        if not items:
            return [ask.none] if optional or (counts and counts(w)[0] <= 0) else ()
        if test:
            items = sifted(w, items, True)
        else:
            spend(w, len(items))
        if counts:
            like = _likeness(w, earlier) if sort == "piece" else None
            items = _distinct(_sets(w, sorted(set(items)), *counts(w)), like, many=True)
        elif len(items) > 1:
            items = _distinct(items, _likeness(w, earlier) if sort == "piece" else None)
        return items or ((ask.none,) if optional else ())

    def barred(w: World) -> Sequence[Any]:
        items = [*dict.fromkeys(sifted(w, source(w), False))]
        return [(item,) for item in items] if many else items

    points = None if test or many or optional else things.points
    return Choice(sentence, ask, slot, source if points else options, barred, _why(scope, sentence), points)


@statement(
    "require {condition:yes/no} [, or say {text:message}]", "The move is refused unless it holds.", "term"
)
def _require(scope: Scope, sentence: Sentence) -> Demand:
    return Demand(sentence, blank(scope, sentence, "condition").run, _why(scope, sentence))


@statement("forced", "If a forced move can be made, no other may be.", "term")
def _forced(scope: Scope, sentence: Sentence) -> None:
    return None


def _why(scope: Scope, sentence: Sentence) -> Run | None:
    return blank(scope, sentence, "text").run if "text" in sentence.blanks else None


def _counts(scope: Scope, sentence: Sentence) -> Callable[[World], tuple[int, int]]:
    """Gives the least and the most that may be chosen."""
    ends: list[Term] = [UNKNOWN]
    with scope.reading(sentence.token):
        if node := sentence.blanks["count"].node:
            parts = node.parts if node.op == "to" else (node,)
            ends = [fitted(term(scope, part), "number", part.token) for part in parts]
    least, most = ends[0].run, ends[-1].run
    return lambda w: (least(w), most(w))


def _sets(w: World, items: Sequence[Any], least: int, most: int) -> Iterator[tuple[Any, ...]]:
    for size in range(max(least, 0), min(most, len(items)) + 1):
        for chosen in combinations(items, size):
            spend(w, 1 + size)
            yield chosen


def _likeness(w: World, held: Sequence[int]) -> Callable[[int], object]:
    """Copies in one place are one choice, unless they lie face down or one has been chosen already."""
    taken = {piece for slot in held for piece in ([w[slot]] if isinstance(w[slot], int) else w[slot])}
    spend(w, len(taken))

    def like(piece: int) -> object:
        token = token_of(w, piece)
        return piece if token & DOWN or piece in taken else (piece >> HEIGHT_BITS, token)

    return like


def _distinct(items: Any, like: Callable[[int], object] | None, many: bool = False) -> list[Any]:
    if like is None:
        return [*dict.fromkeys(items)]
    firsts: dict[object, Any] = {}
    for item in items:
        firsts.setdefault(frozenset(Counter(map(like, item)).items()) if many else like(item), item)
    return [*firsts.values()]
