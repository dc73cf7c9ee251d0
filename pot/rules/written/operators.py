"""Arithmetic, comparisons and lists: terms made from terms."""

import operator
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import Any

from pot.rules.written.flaws import Flaws, Mistake, Token
from pot.rules.written.kinds import KIND, typed
from pot.rules.written.terms import (
    LISTS,
    ONE,
    UNKNOWN,
    Term,
    alike,
    as_lists,
    constant,
    converted,
    derived,
    described,
    exact,
    metered,
    origins,
)
from pot.rules.written.world import FULL, HEIGHT_BITS, Run, Stopped, World, bounded, room_for, spend, token_of

_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"=": operator.eq, "!=": operator.ne}
_FOLDED = 100
"""A list of fixed things is made once, if it is no longer."""


def fitted(term: Term, wanted: str, token: Token) -> Term:
    if made := converted(term, wanted):
        return made
    advice = (
        "; pick one with 'first', or go through them with 'for each'" if ONE.get(term.type) == wanted else ""
    )
    if term.cell and wanted == "number":
        odd = min((each for each in term.among if each and typed([each])[0] != "number"), default="")
        advice = f", as a piece has '{odd[:40]}' under '{term.cell[0]}', which is no whole number" * bool(odd)
    raise Mistake(token, f"{described(wanted)} is needed here, but this is {described(term.type)}{advice}")


def operate(op: str, terms: list[Term], token: Token) -> Term:
    """Raises Mistake."""
    if any(term.type == "unknown" for term in terms):
        return UNKNOWN
    if op == "not" and (points := terms[0].empty):
        return Term("yes/no", lambda w: w[FULL] & points == points)
    if op in ("and", "or", "not"):
        return Term("yes/no", _logic(op, [fitted(term, "yes/no", token).run for term in terms]))
    if op == "any":
        return Term("yes/no", terms[0].run)
    if op in ("in", "not in"):
        found = _contains(terms[0], terms[1], token)
        return found if op == "in" else operate("not", [found], token)
    if op in _COMPARISONS:
        return _compare(op, terms, token)
    if op in ("+", "-") and any(term.type in ONE for term in terms):
        return joined(terms, token) if op == "+" else _without(terms, token)
    if op == "list" or (op == "+" and all(term.type in ("piece", "place", "seat") for term in terms)):
        return joined(terms, token)
    if op == "if":
        test = fitted(terms[1], "yes/no", token).run
        both = _agreed(alike(terms[::2]), terms[::2], token)
        then, otherwise = (each.run for each in both)
        return Term(both[0].type, lambda w: then(w) if test(w) else otherwise(w), origins(both[0].type, both))
    if op == "item":
        items = fitted(terms[0], "list", token)
        return or_none(derived(ONE[items.type], _item, items, fitted(terms[1], "number", token)))
    numbers = [fitted(term, "number", token) for term in terms]
    fixed = all(term.fixed for term in numbers)
    if op == "minus":
        return (
            constant("number", -numbers[0].value) if fixed else derived("number", lambda w, n: -n, *numbers)
        )
    if op == "to" and fixed and numbers[1].value - numbers[0].value < _FOLDED:
        return constant("numbers", range(numbers[0].value, numbers[1].value + 1))
    return derived("numbers", _range, *numbers) if op == "to" else derived("number", arithmetic(op), *numbers)


def arithmetic(op: str) -> Callable[[World, int, int], int]:
    work, divides = _ARITHMETIC[op], op in "/%"

    def run(w: World, left: int, right: int) -> int:
        if divides and not right:
            raise Stopped("divides by zero")
        return bounded(work(left, right))

    return run


def joined(terms: list[Term], token: Token) -> Term:
    """One list of them all, with no lists within it."""
    if all(term.type == "points" for term in terms):
        runs = [term.run for term in terms]
        return Term("points", lambda w: _union(w, runs), origins("points", terms))
    terms = _agreed(as_lists(terms), terms, token)
    sort, runs = terms[0].type, [metered(term) for term in terms]
    if all(term.fixed for term in terms) and sum(len(term.value) for term in terms) < _FOLDED:
        return constant(sort, tuple(item for term in terms for item in term.value))

    def run(w: World) -> list[Any]:
        items = [item for each in runs for item in each(w)]
        room_for(w, len(items))
        return items

    return Term(sort, run, origins(sort, terms))


def or_none(term: Term) -> Term:
    """Where there is no such item, a function gives 0, which for a text must be empty."""
    return derived("text", lambda w, text: text or "", term) if term.type == "text" else term


def _agreed(made: list[Term] | None, terms: Sequence[Term], token: Token) -> list[Term]:
    if made is None:
        sorts = dict.fromkeys(described(term.type) for term in terms)
        raise Mistake(token, f"{' and '.join(sorts)} do not go together")
    return made


def _logic(op: str, runs: list[Run]) -> Run:
    a, b = runs[0], runs[-1]
    if op == "not":
        return lambda w: not a(w)
    if len(runs) > 2:
        a, b = _logic(op, runs[: len(runs) // 2]), _logic(op, runs[len(runs) // 2 :])
    elif len(runs) == 1:
        return a
    return (lambda w: a(w) and b(w)) if op == "and" else (lambda w: a(w) or b(w))


def _compare(op: str, terms: list[Term], token: Token) -> Term:
    if op not in ("=", "!="):
        terms = [fitted(term, "number", token) for term in terms]
    elif any(term.type in LISTS for term in terms):
        raise Mistake(token, "lists cannot be compared; use 'in', or compare their counts")
    else:
        terms = [exact(term) for term in _agreed(alike(terms), terms, token)]
    test, a, b = _COMPARISONS[op], metered(terms[0]), metered(terms[1])
    if terms[1].fixed:
        value = terms[1].value
        return Term("yes/no", (lambda w: a(w) == value) if op == "=" else lambda w: test(a(w), value))
    return Term("yes/no", lambda w: test(a(w), b(w)))


def check_spelling(flaws: Flaws, term: Term, text: Term, token: Token) -> None:
    """Only a near miss is a flaw, as another variant of the game may have a value that this one lacks."""
    if text.fixed and text.type == "text" and text.value not in term.among and len(term.among) < _FOLDED:
        short = [each.casefold() for each in term.among if len(each) < _FOLDED]
        flaws.spend(len(short) * len(text.value) ** 2 // 16, token)
        if get_close_matches(text.value[:_FOLDED].casefold(), short, cutoff=0.8):
            raise Mistake(token, f"'{token.text}' is never \"{text.value}\"", term.among, text.value)


def _contains(item: Term, within: Term, token: Token) -> Term:
    if (kinds := within.kinds) is not None:
        return derived(
            "yes/no", lambda w, piece: token_of(w, piece) & KIND in kinds, fitted(item, "piece", token)
        )
    if within.type == "text":
        return derived("yes/no", _has_word, fitted(item, "text", token), within)
    if within.type == "points":
        return derived(
            "yes/no", lambda w, place, points: points >> place & 1, fitted(item, "place", token), within
        )
    if (item.type, within.type) == ("piece", "place"):
        return derived(
            "yes/no", lambda w, piece, place: piece and piece >> HEIGHT_BITS == place, item, within
        )
    within = (item.type == "text" and converted(within, "texts")) or fitted(within, "list", token)
    return derived(
        "yes/no", lambda w, one, items: one in items, exact(fitted(item, ONE[within.type], token)), within
    )


def _has_word(w: World, word: str, text: str) -> bool:
    spend(w, len(text) // 16)
    return f" {word} ".casefold() in f" {text.replace(',', ' ')} ".casefold()


def _without(terms: list[Term], token: Token) -> Term:
    if terms[0].type == "points":
        made = derived(
            "points", lambda w, kept, gone: kept & ~gone, terms[0], fitted(terms[1], "points", token)
        )
    else:
        kept, gone = _agreed(as_lists(terms), terms, token)
        made = derived(kept.type, _remaining, kept, gone)
    return Term(made.type, made.run, origins(made.type, terms[:1]))


def _remaining(w: World, items: Sequence[Any], gone: Sequence[Any]) -> list[Any]:
    unwanted = set(gone)
    return [item for item in items if item not in unwanted]


def _union(w: World, runs: list[Run]) -> int:
    points = 0
    for run in runs:
        points |= run(w)
    return points


def _range(w: World, first: int, last: int) -> range:
    room_for(w, max(0, last - first + 1))
    return range(first, last + 1)


def _item(w: World, items: Sequence[Any], position: int) -> Any:
    return items[position - 1] if 0 < position <= len(items) else 0
