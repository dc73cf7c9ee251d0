"""Compiles a phrase to a closure, checking its names and its types on the way."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pot.rules.written import names
from pot.rules.written.flaws import Mistake, Source, Token
from pot.rules.written.folding import folded
from pot.rules.written.kinds import KIND
from pot.rules.written.limits import MAX_TEXT, MAX_WORDS
from pot.rules.written.operators import check_spelling, fitted, operate
from pot.rules.written.parsing import Sentence
from pot.rules.written.phrases import Node, phrase, tokens_of
from pot.rules.written.scope import Definition, Scope
from pot.rules.written.sight import mask_of
from pot.rules.written.terms import (
    LISTS,
    MANY,
    ONE,
    UNKNOWN,
    Term,
    alike,
    as_cards,
    constant,
    converted,
    derived,
    exact,
    metered,
)
from pot.rules.written.vocabulary import WORDS
from pot.rules.written.words import applied, can, unknown
from pot.rules.written.world import ME, SETTING, Run, World, acting, room_for, spend, token_of

UNSAID: list[Any] = []
"""What an empty cell gives in place of a pattern."""
_BLANK = re.compile(r"\{([^{}]*)\}")
_SAME = {"true": "yes", "false": "no"}


def blank(scope: Scope, sentence: Sentence, name: str, wanted: str = "") -> Term:
    """As the type that its form asks for, or as `wanted`. A flaw is noted, and gives UNKNOWN."""
    assert sentence.form
    node, wanted = sentence.blanks[name].node, wanted or sentence.form.gaps[name].takes
    with scope.reading(sentence.token):
        if node and wanted == "message":
            return spoken(scope, term(scope.inner(lucky=False), node))
        if node and wanted == "list":
            return listed(scope, node, sentence.blanks["name"].token.word)
        if node:
            return fitted(term(scope, node), wanted, node.token)
    return UNKNOWN


def term(scope: Scope, node: Node) -> Term:
    with scope.reading(node.token):
        scope.check_depth(node.token)
        made = _SPECIAL.get(node.op, _operation)(scope, node)
        scope.book.flaws.spend(len(made.lies) // 2, node.token)
        if made.kinds is not None:  # To find pieces by their kind is to look at them all.
            scope.reads(node.token, made.lies)
        return folded(scope.book, made, node.token)
    return UNKNOWN


def listed(scope: Scope, node: Node, name: str = "") -> Term:
    """Something to go through by that name. A field stands for the pattern that is written in its cell."""
    things = term(scope, node)
    if things.cell and things.type == "text":
        return _cells(scope, things, node.token)
    things = fitted(things, "list", node.token)
    # Whoever writes `card in market` or `card in deck + hand` means the cards, and not where they lie.
    return as_cards(things) if name == "card" else things


def name_one(scope: Scope, token: Token, things: Term) -> int:
    """Gives a name to each of these in turn."""
    return scope.declare(token, token.word, ONE.get(things.type, "unknown"), things.lies)


def filtered(scope: Scope, token: Token, things: Term, condition: Node | None) -> Term:
    if condition is None:
        return things
    inner, weight = scope.inner(), scope.book.weight
    slot, source = name_one(inner, token, things), things.run
    test = fitted(term(inner, condition), "yes/no", condition.token).run
    weight = scope.book.weight - weight

    def run(w: World) -> Any:
        if (items := source(w)) is UNSAID:
            return UNSAID
        spend(w, len(items) * weight)
        kept = []
        for w[slot] in items:
            if test(w):
                kept.append(w[slot])
        return kept

    return Term(things.type, run, things.lies)


def passed(scope: Scope, token: Token, given: dict[str, Term]) -> Run | None:
    """Gives names to what an own effect or a definition is called with. What is not at hand is stored."""
    stores = []
    for name, each in given.items():
        if each.fixed or each.slot >= scope.book.size:
            scope.names[name] = each
        else:
            stores.append((scope.declare(token, name, each.type, each.lies), each.run))

    def store(w: World) -> None:
        for slot, value in [(slot, run(w)) for slot, run in stores]:
            w[slot] = value

    return store if stores else None


def cells(scope: Scope, field: Term, token: Token) -> list[tuple[int, Source, str]]:
    """The kind, the place and the text of each cell that is filled in."""
    assert field.cell
    setting, name = scope.book.setting, field.cell[0]
    kinds, heading = setting.kinds, setting.kinds.headings[name]
    scope.book.flaws.spend(len(kinds.all) // 8, token)
    texts = ((number, kind.fields.get(heading, "")) for number, kind in enumerate(kinds.all))
    return [(n, Source(*setting.parts.rows[kinds.originals[n]], heading), text) for n, text in texts if text]


def spoken(scope: Scope, value: Term) -> Term:
    """In words, for the seat that a refusal or a prompt is for, or else for everybody."""
    if value.type in ("text", "unknown"):
        return value
    value = converted(value, "places") or value if value.type == "points" else value
    sort, many, private = (
        ONE.get(value.type, value.type),
        value.type in ONE,
        scope.audience == "me" and scope.mine,
    )
    return derived("text", lambda w, each: w[SETTING].spoken(w, sort, each, w[ME] * private, many), value)


def defined(scope: Scope, definition: Definition, given: list[Term], token: Token) -> Term:
    if len(given) != len(definition.takes):
        raise Mistake(token, f"write this as '{definition.sentence.blanks['name'].text}'")
    inner = scope.calls(definition.sentence, token, names={})
    scope.book.used.add(definition.sentence)
    store = passed(inner, token, dict(zip(definition.takes, given, strict=True)))
    made = term(inner, definition.node) if definition.node else UNKNOWN
    run = made.run
    return Term(made.type, lambda w: store(w) or run(w), made.lies) if store else made


def _name(scope: Scope, node: Node) -> Term:
    token, book = node.token._replace(word=_SAME.get(node.token.word, node.token.word)), scope.book
    if definition := token.word not in scope.names and book.definitions.get(token.word):
        return defined(scope, definition, [], token)
    if named := scope.names.get(token.word):
        if scope.audience or named.type not in ("piece", "pieces"):
            return named
        return replace(named, lies=frozenset(origin._replace(followed=True) for origin in named.lies))
    if (
        found := names.given(scope, token)
        or applied(scope, token, [], bare=True)
        or names.group(scope, token)
    ):
        return found
    raise unknown(scope, token, "name")


def _call(scope: Scope, node: Node) -> Term:
    name, token = node.token.word, node.token
    if name not in scope.book.definitions and name in ("highest", "lowest"):
        return _extreme(scope, node, max if name == "highest" else min)
    given = [term(scope, part) for part in node.parts]
    if definition := scope.book.definitions.get(name):
        return defined(scope, definition, given, token)
    if name == "can":
        return can(scope, token, given)
    if name in ("min", "max", "sum") and given[1:]:
        given = [operate("list", given, token)]
    if made := applied(scope, token, given):
        return made
    raise unknown(scope, token, "function")


def _property(scope: Scope, node: Node) -> Term:
    token, book, subject = node.token, scope.book, term(scope, node.parts[0])
    name, definition = token.word, book.definitions.get(node.token.word)
    own = any(each.takes == (subject.type,) for each in WORDS.get(name, ()))
    if subject.type == "seat" and not own and not (definition and definition.takes):
        is_me = (node.parts[0].op, node.parts[0].token.word) == ("name", "me") and "me" not in scope.names
        inner = scope.inner(names={}, mine=scope.mine and is_me)
        made, seat = term(inner, Node("name", token)), subject.run
        run = made.run
        return Term(made.type, lambda w: acting(w, seat(w), run), made.lies)
    if names.is_printed(book.setting, name) and not (own and subject.type != "piece"):
        hands = mask_of(book.setting.places.hands) * (subject.type == "place")
        if any(each.holder and not each.roams and each.places & hands for each in subject.lies):
            raise Mistake(
                token, f"a hand has no '{token.text}'; go through its cards, as in 'card in deck + hand'"
            )
        return (
            UNKNOWN
            if subject.type == "unknown"
            else names.printed(scope, fitted(subject, "piece", token), token)
        )
    if definition and definition.takes:
        return defined(scope, definition, [subject], token)
    if subject.type == "unknown" and (
        name in WORDS or any(each.name == name for each in names.offered(book))
    ):
        return UNKNOWN
    if found := applied(scope, token, [subject]):
        return found
    raise unknown(scope, token, "property")


def _each(scope: Scope, node: Node) -> Term:
    """As every seat."""
    before = scope.book.weight
    made = term(scope.inner(mine=False), node.parts[0])
    run, weight = made.run, scope.book.weight - before

    def as_seat(seat: int) -> Term:
        def value(w: World) -> Any:
            spend(w, weight)
            return acting(w, seat, run)

        return Term(made.type, value, made.lies)

    joined = operate("list", [*map(as_seat, scope.book.setting.seats)], node.token)
    return replace(joined, each=made.type == "place")


def _loop(scope: Scope, node: Node) -> tuple[Term, Term, Callable[[World, Any], list[Any]]]:
    """What a `for` goes through, what it yields of each, and the function that gives all of those."""
    things = listed(scope, node.parts[1], node.token.word)
    things = filtered(scope, node.token, things, node.parts[2] if node.parts[2:] else None)
    inner, weight = scope.inner(), scope.book.weight
    slot = name_one(inner, node.token, things)
    each = exact(term(inner, node.parts[0]))
    each = fitted(each, "places", node.token) if each.type == "points" else each
    run, weight = metered(each), scope.book.weight - weight

    def values(w: World, items: Any) -> list[Any]:
        spend(w, len(items) * weight)
        found = []
        for w[slot] in items:
            found.append(run(w))
        return found

    return things, each, values


def _for(scope: Scope, node: Node) -> Term:
    things, each, values = _loop(scope, node)
    if "unknown" in (things.type, each.type):
        return UNKNOWN
    if each.slot == scope.book.size + scope.taken:
        return replace(things, kinds=None)
    source = things.run
    if each.type not in LISTS:
        return Term(MANY[each.type], lambda w: values(w, source(w)), each.lies)

    def flattened(w: World) -> list[Any]:
        lists = values(w, source(w))
        room_for(w, sum(map(len, lists)))
        return [item for items in lists for item in items]

    return Term(each.type, flattened, each.lies)


def _extreme(scope: Scope, node: Node, pick: Callable[[list[int]], int]) -> Term:
    if len(node.parts) != 1 or node.parts[0].op != "for":
        raise Mistake(node.token, f"write this as '{node.token.word}(card.cost for card in hand)'")
    things, each, values = _loop(scope, node.parts[0])
    if "unknown" in (things.type, fitted(each, "number", node.token).type):
        return UNKNOWN
    none = "" if things.type == "texts" else 0

    def best(w: World, items: Any) -> Any:
        numbers = values(w, items)
        return items[numbers.index(pick(numbers))] if numbers else none

    return derived(ONE[things.type], best, things)


def _operation(scope: Scope, node: Node) -> Term:
    token, last = node.token, node.parts[-1]
    if node.op in ("=", "!=") and last.op == "name" and (name := f"is {last.token.word}") in WORDS:
        made = applied(scope, last.token._replace(word=name), [term(scope, node.parts[0])]) or UNKNOWN
        return made if node.op == "=" else operate("not", [made], token)
    readings = scope.book.readings
    first = term(scope, node.parts[0])
    noted = len(readings)
    terms = [first, *(term(scope, part) for part in node.parts[1:])]
    if node.op in ("in", "not in") and terms[1].kinds is not None:
        del readings[noted:]  # Only the one piece is looked at.
        scope.reads(token, first.lies)
    if node.op in ("=", "!="):
        check_spelling(scope.book.flaws, terms[0], terms[1], token)
    return operate(node.op, terms, token)


def _text(scope: Scope, node: Node) -> Term:
    token, parts, at = node.token, [], 0
    text = token.word[1:]
    if len(text) > MAX_TEXT:
        raise Mistake(token, f"a text may have at most {MAX_TEXT} characters")
    for found in _BLANK.finditer(text):
        tokens = tokens_of(found[1], token.source, token.line, token.column + found.start(1) + 1)
        if not 0 < len(tokens) <= MAX_WORDS:
            raise Mistake(token, "there is nothing between these braces")
        parts += [constant("text", text[at : found.start()]), spoken(scope, term(scope, phrase(tokens)))]
        at = found.end()
    runs, rest = [part.run for part in parts], text[at:]
    if "{" in rest:
        raise Mistake(token, "a '{' in this text is never closed")
    if not runs:
        return constant("text", text)
    return Term("text", lambda w: ("".join([run(w) for run in runs]) + rest)[:MAX_TEXT])


def _cells(scope: Scope, field: Term, token: Token) -> Term:
    assert field.cell
    inner, book, patterns = scope.calls(field.cell[0], token), scope.book, {}
    inner.used = scope.used
    this, before = inner.declare(token, "this", "piece", field.cell[1].lies), book.weight
    weights = {}
    for kind, source, text in cells(scope, field, token):
        book.weight = before
        book.flaws.spend(len(text) // 8, token)
        tokens = tokens_of(text.replace("\n", " "), source, 1)
        with inner.reading(token):
            if not 0 < len(tokens) <= MAX_WORDS:
                raise Mistake(
                    Token("", "", "", source, 1, 1), f"a pattern has from 1 to {MAX_WORDS} words and signs"
                )
            if (made := listed(inner, phrase(tokens))).type != "unknown":
                patterns[kind], weights[kind] = made, book.weight - before
    book.weight = before
    if (agreed := alike([*patterns.values()] or [constant("pieces", ())])) is None:
        raise Mistake(token, f"the cells under '{token.text}' must all give the same sort of thing")
    runs, find = dict(zip(patterns, (each.run for each in agreed), strict=False)), field.cell[1].run

    def run(w: World) -> Any:
        w[this] = find(w)
        if (kind := token_of(w, w[this]) & KIND) not in runs:
            return UNSAID
        spend(w, weights[kind])
        return runs[kind](w)

    return Term(agreed[0].type, run, frozenset().union(*(each.lies for each in agreed)))


_SPECIAL: dict[str, Callable[[Scope, Node], Term]] = {
    "number": lambda scope, node: constant("number", int(node.token.word)),
    "text": _text,
    "name": _name,
    "call": _call,
    "of": _property,
    "each": _each,
    "for": _for,
}
