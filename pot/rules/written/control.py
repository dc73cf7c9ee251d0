"""Compiles a block of effects, with its branches, its loops, own effects, and those in cells."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pot.rules.written import course, effects  # noqa: F401 (they declare their statements)
from pot.rules.written.expressions import blank, cells, filtered, listed, name_one, passed
from pot.rules.written.flaws import Mistake
from pot.rules.written.functions import playing
from pot.rules.written.kinds import KIND
from pot.rules.written.outline import outline
from pot.rules.written.parsing import Sentence
from pot.rules.written.scope import Scope
from pot.rules.written.terms import UNKNOWN, metered
from pot.rules.written.values import loosened
from pot.rules.written.vocabulary import statement
from pot.rules.written.world import Run, Stopped, World, acting, spend, token_of

_BRANCHES = ("if", "else_if")
_OTHERWISE = ("else_if", "else")


def steps_of(scope: Scope, sentences: Sequence[Sentence]) -> list[tuple[Run, Sentence]]:
    """Flaws are noted in the book. The names that they give end with them."""
    scope, steps = scope.inner(), []
    for chain in _chains(sentences):
        first = chain[0]
        with scope.reading(first.token):
            scope.check_depth(first.token)
            steps.append((_branches(scope, chain) if first.key == "if" else _effect(scope, first), first))
    return steps


def block(scope: Scope, sentences: Sequence[Sentence]) -> Run:
    steps = steps_of(scope, sentences)

    def run(w: World) -> None:
        for step, sentence in steps:
            try:
                step(w)
            except Stopped as stopped:
                stopped.at(sentence)
                raise

    return run


def condition(scope: Scope, sentence: Sentence, name: str = "condition") -> Run:
    """After `any card in hand where …`, the scope has `card` as the name of the first that was found."""
    node = sentence.blanks[name].node
    if not (node and node.op == "any" and (pattern := node.parts[0]).op == "for"):
        return blank(scope, sentence, name, "yes/no").run
    things, test = UNKNOWN, pattern.parts[2] if pattern.parts[2:] else None
    with scope.reading(node.token):
        things = listed(scope, pattern.parts[1], pattern.token.word)
    matching = UNKNOWN.run
    with scope.reading(node.token):
        matching = filtered(scope, pattern.token, things, test).run
    slot = name_one(scope, pattern.token, things)

    def run(w: World) -> bool:
        if found := matching(w):
            w[slot] = found[0]
        return bool(found)

    return run


def _effect(scope: Scope, sentence: Sentence) -> Run:
    form = sentence.form
    if form and form.key == "own":
        return _own(scope, sentence)
    if form and form.level == "effect" and form.build:
        scope.book.statements.add(form.key)
        run: Run = form.build(scope, sentence)
        return run
    scope.book.doubted.update(token.word for token in sentence.tokens)
    cause = f"'{sentence.token.text}' belongs at the head of a move, before anything is done"
    raise Mistake(sentence.token, cause if form else "")


def _chains(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """Each statement alone, but an `if` with every `else` that follows it."""
    chains: list[list[Sentence]] = []
    for sentence in _unfolded(sentences):
        if (
            sentence.key in _OTHERWISE
            and chains
            and (not chains[-1][-1].form or chains[-1][-1].key in _BRANCHES)
        ):
            chains[-1].append(sentence)
        else:
            chains.append([sentence])
    return chains


def _unfolded(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """In `if a: b; else: c`, the first colon has put the `else` beneath the `if` that it belongs beside."""
    for sentence in sentences:
        body = sentence.body
        if (
            sentence.key in _BRANCHES
            and body[1:]
            and body[-1].key in _OTHERWISE
            and body[-1].line == sentence.line
        ):
            yield replace(sentence, body=body[:-1])
            yield from _unfolded(body[-1:])
        else:
            yield sentence


@statement("if {condition:yes/no}", "Does what is beneath it only if the answer is yes.", body="effect")
def _if(scope: Scope, sentence: Sentence) -> tuple[Run, Run]:
    inner = scope.inner()
    test = condition(inner, sentence) if sentence.blanks else lambda w: True
    return test, block(inner, sentence.body)


@statement("else if {condition:yes/no}", "After an `if` whose answer was no, asks again.", body="effect")
def _else_if(scope: Scope, sentence: Sentence) -> Run:
    return _else(scope, sentence)


@statement("else", "What is done if every answer above was no. Also `otherwise`.", body="effect")
def _else(scope: Scope, sentence: Sentence) -> Run:
    raise Mistake(sentence.token, f"'{sentence.token.text}' must follow an 'if', and be indented as far")


def _branches(scope: Scope, chain: list[Sentence]) -> Run:
    branches = [_if(scope, sentence) for sentence in chain]

    def run(w: World) -> None:
        for test, then in branches:
            if test(w):
                then(w)
                return

    return run


@statement(
    "for each {name:name} in {things:list} [, where {condition:yes/no}]",
    "Does what is beneath it for each of those that match at the start.",
    body="effect",
)
def _for_each(scope: Scope, sentence: Sentence) -> Run:
    token, test = sentence.blanks["name"].token, sentence.blanks.get("condition")
    things = blank(scope, sentence, "things")
    with scope.reading(token):
        things = filtered(scope, token, things, test.node if test else None)
    inner, find = scope.inner(), things.run
    rest = inner.declare(token, "", things.type, things.lies)  # So that it follows pieces that are moved.
    slot, body = name_one(inner, token, things), _paid(inner, sentence.body)

    def run(w: World) -> None:
        w[rest] = find(w)
        for at in range(len(w[rest])):
            w[slot] = w[rest][at]
            body(w)

    return run


@statement("for each seat", "Does it as each seat that is still playing, from the first.", body="effect")
@statement("as {seat:seats}", "Does it as that seat: `me` and `hand` are then its.", body="effect")
def _as_seat(scope: Scope, sentence: Sentence) -> Run:
    seats: Run = metered(blank(scope, sentence, "seat")) if sentence.blanks else playing
    body = _paid(scope.inner(mine=False), sentence.body)

    def run(w: World) -> None:
        for seat in seats(w):
            if seat:
                acting(w, seat, body)

    return run


@statement("repeat {count:number} times", "Does it so many times.", body="effect")
def _repeat(scope: Scope, sentence: Sentence) -> Run:
    count, body = blank(scope, sentence, "count").run, _paid(scope, sentence.body)

    def run(w: World) -> None:
        for _ in range(count(w)):
            body(w)

    return run


@statement("while {condition:yes/no}", "Does it again and again, until the answer is no.", body="effect")
def _loop(scope: Scope, sentence: Sentence) -> Run:
    inner, before = scope.inner(), scope.book.weight
    test = condition(inner, sentence)
    body = _paid(inner, sentence.body, scope.book.weight - before)

    def run(w: World) -> None:
        while test(w):
            body(w)

    return run


@statement(
    "do {cell:anything}", "Does what a piece's cell says, as in `do card.on_play`. There it is `this`."
)
def _do(scope: Scope, sentence: Sentence) -> Run:
    field, token, book = blank(scope, sentence, "cell"), sentence.blanks["cell"].token, scope.book
    if not field.cell:
        cause = "'do' needs a piece and a column of its sheet, as in 'do card.on_play'"
        raise Mistake(token, "" if field.type == "unknown" else cause)
    column, piece = field.cell
    inner, before = scope.calls(column, token._replace(text=column)), book.weight
    inner.used = scope.used
    this, find = inner.declare(token, "this", "piece", piece.lies), piece.run
    by_text: dict[str, Run] = {}
    by_kind: dict[int, Run] = {}
    for kind, source, text in cells(scope, field, token):
        if text not in by_text:
            by_text[text] = _paid(inner, book.parser.sentences(outline(text, source, book.flaws), "effect"))
        by_kind[kind] = by_text[text]
    book.weight = before

    def run(w: World) -> None:
        w[this] = find(w)
        if body := by_kind.get(token_of(w, w[this]) & KIND):
            try:
                body(w)
            except Stopped as stopped:
                stopped.cell = stopped.cell or f"a cell under '{column}'"
                raise

    return run


def _own(scope: Scope, sentence: Sentence) -> Run:
    assert sentence.form
    if not (definition := scope.book.tree.own.get(sentence.form)):
        raise Mistake(sentence.token)
    given = {name: loosened(scope, name, blank(scope, sentence, name)) for name in sentence.blanks}
    inner = scope.calls(definition, sentence.token, names={})
    scope.book.used.add(definition)
    store, body = passed(inner, sentence.token, given), block(inner, definition.body)
    return (lambda w: store(w) or body(w)) if store else body


def _paid(scope: Scope, sentences: Sequence[Sentence], extra: int = 0) -> Callable[[World], None]:
    """A block that pays for its operations each time it runs."""
    before = scope.book.weight
    body = block(scope, sentences)
    weight = scope.book.weight - before + extra + 1

    def run(w: World) -> None:
        spend(w, weight)
        body(w)

    return run
