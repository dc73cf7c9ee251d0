"""A compiled phrase, and how one type stands in for another, as a place does for its top piece."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from types import FunctionType
from typing import Any

from pot.rules.written.sight import Origin, mask_of
from pot.rules.written.world import (
    HEIGHT_BITS,
    ME,
    OWNED,
    SETTING,
    Run,
    World,
    contents,
    members,
    room_for,
    spend,
    top,
)

MANY = {"yes/no": "answers"} | {
    one: f"{one}s" for one in ("number", "text", "seat", "place", "piece", "direction")
}
LISTS = {many: one for one, many in MANY.items()}
ONE = LISTS | {"points": "place"}
"""`points` are places of grids, as a set of bits. Writers need not know them from a list."""
_AS_LIST = {"points": "places", "place": "pieces", "piece": "pieces", "seat": "seats"}


@dataclass(frozen=True, slots=True)
class Term:
    type: str
    run: Run
    """For a yes/no, it may give anything that Python takes as true or false."""
    lies: frozenset[Origin] = frozenset()
    fixed: bool = False
    slot: int = 0
    """If it only reads the world there."""
    among: Collection[str] = ()
    """The texts that it can be, if those are known."""
    kinds: frozenset[int] | None = None
    """If it is every piece of these kinds."""
    cell: "tuple[str, Term] | None" = None
    """If it is a field: which, and of what piece."""
    by_seat: tuple[Any, ...] = ()
    """Its values, if they rest on nothing but the acting seat."""
    points: "Term | None" = None
    """If it is a list that is made from a set of points, that set."""
    mine: int = 0
    empty: int = 0
    """If it is those of these points that are mine, or empty. Its users read them without a call."""
    beneath: "Term | None" = None
    """If it is the top piece of a place, that place."""
    each: bool = False
    """It is one place for each seat. To count it or go through it is to take their pieces, as with one."""

    @property
    def value(self) -> Any:
        return self.run([])


UNKNOWN = Term("unknown", lambda w: 0)
"""Stands for a phrase with a flaw, so that the flaw is reported once."""


def constant(sort: str, value: Any, lies: frozenset[Origin] = frozenset()) -> Term:
    return Term(sort, lambda w: value, lies, fixed=True)


def stored(sort: str, slot: int, lies: frozenset[Origin] = frozenset()) -> Term:
    return Term(sort, itemgetter(slot), lies, slot=slot)


def described(sort: str) -> str:
    words = {"yes/no": "a yes or no", "points": "points of a grid", "list": "a list", "item": "one of them"}
    return words.get(sort) or (f"a list of {sort}" if sort in LISTS else f"a {sort}")


def origins(sort: str, terms: Iterable[Term]) -> frozenset[Origin]:
    """Of something of that type that comes from these."""
    lies = frozenset().union(*(term.lies for term in terms))
    if sort in ("piece", "pieces"):
        return lies
    return (
        frozenset(each._replace(only="", roams=each.roams or each.followed) for each in lies)
        if "place" in (sort, ONE.get(sort))
        else frozenset()
    )


def derived(sort: str, work: Callable[..., Any], *terms: Term) -> Term:
    """`work` is given the world and their values. The usual cases get closures of their own, for speed."""
    lies, rest = origins(sort, terms), [*terms]
    while rest and rest[-1].fixed and rest[-1].type not in LISTS and isinstance(work, FunctionType):
        if work.__code__.co_argcount - len(work.__defaults__ or ()) != len(rest) + 1:
            break
        work = _given(work, rest.pop().value)
    runs = [metered(term) for term in rest]
    run: Run
    match rest:
        case []:
            run = work
        case [only] if only.by_seat and only.type not in LISTS:
            values = only.by_seat
            run = lambda w: work(w, values[w[ME]])  # noqa: E731
        case [only] if only.mine:
            points = only.mine
            run = lambda w: work(w, points & w[OWNED + w[ME]])  # noqa: E731
        case [only] if only.slot and only.type not in LISTS:
            slot = only.slot
            run = lambda w: work(w, w[slot])  # noqa: E731
        case [_]:
            [a] = runs
            run = lambda w: work(w, a(w))  # noqa: E731
        case [left, right] if all(each.slot and each.type not in LISTS for each in rest):
            one, other = left.slot, right.slot
            run = lambda w: work(w, w[one], w[other])  # noqa: E731
        case [_, _]:
            a, b = runs
            run = lambda w: work(w, a(w), b(w))  # noqa: E731
        case _:
            run = lambda w: work(w, *[each(w) for each in runs])  # noqa: E731
    return Term(sort, run, lies)


def _given(work: FunctionType, last: Any) -> FunctionType:
    """With a default for the last argument that has none. Unlike a wrapper, that costs no call."""
    return FunctionType(
        work.__code__, work.__globals__, None, (last, *(work.__defaults__ or ())), work.__closure__
    )


def metered(term: Term) -> Run:
    """Whatever is given a list pays for going through it."""
    if term.type not in LISTS or term.by_seat:
        return term.run
    listing = term.run

    def run(w: World) -> Any:
        spend(w, len(items := listing(w)))
        return items

    return run


def exact(term: Term) -> Term:
    """Fit to be stored or compared."""
    return derived("yes/no", lambda w, value: 1 if value else 0, term) if term.type == "yes/no" else term


def converted(term: Term, wanted: str) -> Term | None:
    have = term.type
    if wanted == "list":
        wanted = "pieces" if term.each else have if have in LISTS else _AS_LIST.get(have, wanted)
    if wanted in (have, "anything") or have == "unknown":
        return term
    if wanted == "yes/no":
        # A container or a hand says whether it holds anything. All else says whether there is one.
        if have == "place" and term.lies and all(origin.holder for origin in term.lies):
            return derived(wanted, lambda w, place: place and w[place], term)
        return Term(wanted, term.run)
    if term.fixed and (have, wanted) in (("number", "text"), ("numbers", "texts")):
        return constant(wanted, str(term.value) if have == "number" else tuple(map(str, term.value)))
    if term.fixed and (have, wanted) == ("number", "seat"):
        return derived(wanted, seat_numbered, term)
    if change := _CHANGES.get((have, wanted)):
        made = derived(wanted, change, term)
        made = replace(made, points=term) if (have, wanted) == ("points", "places") else made
        return on_top(made) if wanted == "piece" else made
    if MANY.get(have) == wanted:
        if term.fixed and have in ("number", "text", "direction"):
            return constant(wanted, (term.value,))
        return derived(wanted, _present if have in ("seat", "place", "piece") else _alone, exact(term))
    if have in ("piece", "pieces", "place") and wanted in ("places", "points"):
        through = converted(term, "place" if have == "piece" else "places")
        return through and converted(through, wanted)
    one = converted(term, LISTS[wanted]) if wanted in ("texts", "seats") and have == "number" else None
    return one and converted(one, wanted)


def unified(terms: Sequence[Term], sorts: Iterable[str]) -> list[Term] | None:
    """All as the first of these types that one has, singly or as a list, and that the others can be."""
    present = {ONE.get(term.type, term.type) for term in terms}
    for sort in sorts:
        if ONE.get(sort, sort) in present:
            made = [each for term in terms if (each := converted(term, sort))]
            if len(made) == len(terms):
                return made
    return None


def alike(terms: Sequence[Term]) -> list[Term] | None:
    """As one type, which is a list's if any is."""
    if len({term.type for term in terms}) == 1:
        return list(terms)
    if any(term.type in ONE for term in terms):
        return as_lists(terms)
    return unified(terms, ("text", "seat", "place", "number"))


def as_lists(terms: Sequence[Term]) -> list[Term] | None:
    return unified(terms, ("texts", "seats", "pieces", "places", "numbers", "directions", "answers"))


def as_cards(term: Term) -> Term:
    """Places as the cards that they offer: all of a container or a hand, and the top of a point."""
    return derived("pieces", _offered, term) if term.type == "places" else term


def on_top(term: Term) -> Term:
    return replace(term, lies=frozenset(origin._replace(only="top") for origin in term.lies))


def seat_numbered(w: World, number: int) -> int:
    return number if 0 < number <= w[SETTING].players else 0


def pieces_in(w: World, places: Iterable[int]) -> list[int]:
    pieces = [piece for place in places if w[place] for piece in contents(w, place)]
    room_for(w, len(pieces))
    return pieces


def _offered(w: World, places: Iterable[int]) -> list[int]:
    cells = w[SETTING].places.cells
    held = ((each, each >> HEIGHT_BITS) for each in pieces_in(w, places))
    return [each for each, place in held if place not in cells or each == top(w, place)]


def _alone(w: World, value: Any) -> list[Any]:
    return [value]


def _present(w: World, value: int) -> list[int]:
    return [value] if value else []


_CHANGES: dict[tuple[str, str], Callable[[World, Any], Any]] = {
    ("yes/no", "number"): lambda w, value: 1 if value else 0,
    ("answers", "numbers"): lambda w, values: values,
    ("piece", "place"): lambda w, piece: piece >> HEIGHT_BITS,
    ("pieces", "places"): lambda w, pieces: [*dict.fromkeys(piece >> HEIGHT_BITS for piece in pieces)],
    ("place", "piece"): top,
    ("place", "pieces"): contents,
    ("places", "pieces"): pieces_in,
    ("places", "points"): lambda w, places: mask_of(places) & w[SETTING].places.points,
    ("points", "pieces"): lambda w, points: pieces_in(w, members(w, points)),
    ("points", "places"): members,
}
