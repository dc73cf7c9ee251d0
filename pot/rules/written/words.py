"""Applies a word of the language to what it is given, and says what else an unknown word might be."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pot.rules.written import names
from pot.rules.written.flaws import Mistake, Token
from pot.rules.written.kinds import BACKED, BOUND
from pot.rules.written.operators import or_none
from pot.rules.written.scope import Scope
from pot.rules.written.sight import Origin
from pot.rules.written.terms import LISTS, ONE, UNKNOWN, Term, converted, derived, described, exact, on_top
from pot.rules.written.vocabulary import WORDS, Word
from pot.rules.written.world import FUEL, ME, OWNED, Run, World, copied, spend


def applied(scope: Scope, token: Token, given: list[Term], bare: bool = False) -> Term | None:
    """None if there is no such word, or for a `bare` name no such word that takes nothing."""
    words = [word for word in WORDS.get(token.word, ()) if word.run and not (bare and word.takes)]
    if not words:
        return None
    if any(term.type == "unknown" for term in given):
        return UNKNOWN
    sorts = tuple(term.type for term in given)
    loosely = tuple("list" if sort in (*LISTS, "piece", "seat") else sort for sort in sorts)
    for word in sorted(words, key=lambda word: (word.takes != sorts, word.takes != loosely)):
        if (terms := _fitting(word, given)) is not None:
            return _made(scope, token, word, terms)
    usage = " or ".join(dict.fromkeys(f"'{word.usage}'" for word in words))
    raise Mistake(
        token, f"write this as {usage}; it is given {' and '.join(map(described, sorts)) or 'nothing'}"
    )


def can(scope: Scope, token: Token, given: list[Term]) -> Term:
    book = scope.book
    if len(given) != 1 or not given[0].fixed or given[0].type != "text":
        raise Mistake(token, "write this as 'can(\"The title of a move\")'")
    titles = {move.title.casefold(): move for move in book.moves}
    if not (move := titles.get((title := given[0].value).casefold())):
        cause = f'no move further up is called "{title}"'
        raise Mistake(token, cause, [each.title for each in book.moves], title)
    if move.uses_can:
        raise Mistake(token, f"\"{title}\" uses 'can' itself, so it cannot be asked about")
    book.asked += 1
    if not (scope.mine and scope.audience == "me"):
        theirs = (each._replace(own=False, only="count" * (each.only == "count")) for each in move.reads)
        scope.reads(token, frozenset(theirs))

    def run(w: World) -> list[Any]:
        spend(w, move.weight)
        found: list[Any] = []
        move.find(apart := copied(w), found)  # Its names have the slots of those that are in use here.
        w[FUEL] = apart[FUEL]
        return found

    return Term("yes/no", run)


def unknown(scope: Scope, token: Token, sort: str) -> Mistake:
    """The sort is name, function or property."""
    own = [*names.offered(scope.book)]
    scope.book.flaws.spend(len(own) // 8, token)
    words = [*own, *(word for alike in WORDS.values() for word in alike if " " not in word.name)]
    if token.word in scope.book.doubted:
        return Mistake(token)
    if takers := [word for word in words if word.name == token.word and word.takes]:
        example = f"card.{token.text}" if takers[0].takes == ("piece",) else takers[0].usage
        cause = "needs to be told of what," if sort == "name" else f"is no {sort}; write it"
        return Mistake(token, f"'{token.text}' {cause} as in '{example}'")
    if sort == "name" and (joined := [word.name for word in own if word.name.startswith(f"{token.word}_")]):
        return Mistake(
            token, f"there is no name '{token.text}' (write a hyphen or a space as _)", joined, joined[0]
        )
    known = [word.name for word in words if bool(word.takes) == (sort != "name")]
    return Mistake(
        token,
        f"there is no {sort} '{token.text}'",
        [*filter(None, scope.names), *known] if sort == "name" else known,
    )


def _fitting(word: Word, given: list[Term]) -> list[Term] | None:
    if len(given) != len(word.takes):
        return None
    made = [
        term if takes == "item" else converted(term, takes)
        for term, takes in zip(given, word.takes, strict=True)
    ]
    if word.takes[:1] == ("item",) and (items := made[1]):
        items = made[1] = (given[0].type == "text" and converted(items, "texts")) or items
        made[0] = converted(exact(given[0]), ONE[items.type])
    terms = [term for term in made if term]
    return terms if len(terms) == len(given) else None


def _made(scope: Scope, token: Token, word: Word, terms: list[Term]) -> Term:
    assert word.run
    setting = scope.book.setting
    sort = (
        ONE[terms[-1].type]
        if word.gives == "item"
        else terms[-1].type
        if word.gives == "list"
        else word.gives
    )
    made = derived(sort, word.run, *terms)
    match word.traits:
        case "luck" if not scope.lucky:
            raise Mistake(token, "luck cannot be used here, but only where things are done")
        case "reads":
            scope.reads(token, terms[0].lies)
        case "owners" if any(each & (BOUND | BACKED) == BOUND for each in setting.kinds.fresh):
            scope.reads(token, frozenset(origin for origin in terms[0].lies if origin.holder))
        case "top":
            made = replace(on_top(made), beneath=terms[0])
        case "seen" if scope.mine:
            made = replace(made, lies=frozenset(origin._replace(only="seen") for origin in made.lies))
        case "near":
            scope.book.flaws.spend(len(made.lies) * len(setting.places.grids) // 64, token)
            made = names.widened(setting, made)
        case "anywhere":
            made = replace(made, lies=names.anywhere(setting))
            scope.reaches(token, Origin(setting.places.anywhere))
    if sort == "points" and word.name in ("mine", "empty") and terms[0].fixed:
        made = replace(made, **{word.name: terms[0].value})
    if word.name == "line" and terms[0].mine and terms[1].fixed:
        made = replace(made, run=_own_line(word.run, terms[0].mine, terms[1].value))
    if word.name == "turns":
        setting.turns = len(setting.places.spots)
    if word.name == "face":
        made = replace(made, among={name for faces in setting.kinds.faces for name in faces})
    return or_none(made) if word.gives == "item" else made


def _own_line(line: Callable[..., Any], points: int, length: int) -> Run:
    """It is asked after every move, so no call is made while the seat has too few pieces."""
    return lambda w: (own := points & w[OWNED + w[ME]]).bit_count() >= length and line(w, own, length)
