"""The statements that give a name, a variable or a mark a new value."""

from collections.abc import Callable
from typing import Any

from pot.rules.written import handling, names
from pot.rules.written.expressions import blank, term
from pot.rules.written.flaws import Mistake, Token
from pot.rules.written.operators import fitted
from pot.rules.written.parsing import Sentence, Tree, walk
from pot.rules.written.phrases import Node
from pot.rules.written.scope import Scope, Variable
from pot.rules.written.terms import LISTS, ONE, Term, derived, exact, metered
from pot.rules.written.vocabulary import WORDS, statement
from pot.rules.written.world import ME, Run, World, bounded, spend

_Update = Callable[[Any, Any], Any]
"""Makes the new value from the old one, and from what the statement gives."""
_UPDATES: dict[str, _Update] = {
    "set": lambda old, given: given,
    "raise": lambda old, given: bounded(old + given),
    "lower": lambda old, given: bounded(old - given),
}


def settable(tree: Tree) -> frozenset[str]:
    """The names, variables and marks that some statement gives a new value."""
    targets = (each.blanks["target"].node for each in walk(tree.sentences) if each.key == "assign")
    return frozenset(node.token.word for node in targets if node)


def loosened(scope: Scope, name: str, value: Term) -> Term:
    """A name that is set somewhere needs a slot of its own, and may come to stand for any piece or place."""
    if name not in scope.book.settable:
        return value
    located = ONE.get(value.type, value.type) in ("piece", "place")
    return Term(value.type, value.run, names.anywhere(scope.book.setting) if located else value.lies)


@statement("let {name:name} = {value:anything}", "Gives a name to a value, until the end of the block.")
def _let(scope: Scope, sentence: Sentence) -> Run:
    token = sentence.blanks["name"].token
    value = loosened(scope, token.word, exact(blank(scope, sentence, "value")))
    if token.word in scope.book.variables:
        raise Mistake(token, f"'{token.text}' is a variable; change it with 'set {token.text} to …'")
    slot, run = scope.declare(token, token.word, value.type, value.lies), value.run

    def let(w: World) -> None:
        w[slot] = run(w)

    return let


@statement(
    "set {target:anything} to {value:anything}", "Changes a variable, `seat.variable` or `piece.mark`."
)
@statement("raise {target:anything} by {value:number}", "Adds to it.")
@statement("lower {target:anything} by {value:number}", "Takes away from it.")
def _assign(scope: Scope, sentence: Sentence) -> Run:
    verb = next(word for word in _UPDATES if word in sentence.words)
    value, node = blank(scope, sentence, "value"), sentence.blanks["target"].node
    if node is None:
        raise Mistake(sentence.token)
    if node.op == "each" and node.parts[0].op == "name":  # `each bid` is `seats.bid`.
        node = Node("of", node.token, (Node("name", node.token._replace(word="seats")),))
    token, variable = node.token, scope.book.variables.get(node.token.word)

    def given(sort: str) -> Term:
        if verb != "set" and sort not in ("number", "unknown"):
            raise Mistake(token, f"'{token.text}' is not a number, so it can only be set")
        return exact(fitted(value, sort, sentence.blanks["value"].token))

    if node.op == "name" and (named := scope.names.get(token.word)):
        if named.type == "unknown":
            raise Mistake(token)
        new = given(named.type)
        if named.slot and (new.lies <= named.lies or named.lies == names.anywhere(scope.book.setting)):
            return _store(named.slot, new.run, _UPDATES[verb])
        raise Mistake(token, f"'{token.text}' cannot be changed; give the value a new name with 'let'")
    if variable and node.op in ("name", "of"):
        return _variable(scope, node, variable, given(variable.type), _UPDATES[verb])
    if node.op == "of":
        return _mark(scope, node, given, _UPDATES[verb])
    if term(scope, node).type == "unknown":
        raise Mistake(token)
    raise Mistake(token, "only a variable, a mark, or a name that 'let' gave can be changed")


def _store(slot: int, value: Run, update: _Update) -> Run:
    def run(w: World) -> None:
        w[slot] = update(w[slot], value(w))

    return run


def _variable(scope: Scope, node: Node, variable: Variable, new: Term, update: _Update) -> Run:
    slot, token = variable.slot, node.token
    scope.book.setting.sight.remember(slot, new.lies)
    value = (derived(new.type, lambda w, items: tuple(items), new) if new.type in LISTS else new).run
    if not variable.each:
        if node.parts:
            raise Mistake(token, f"the seats share '{token.text}'; for one each, declare it 'for each seat'")
        return _store(slot, value, update)
    whose: Run = lambda w: (w[ME],)  # noqa: E731
    if node.parts:
        whose = metered(fitted(term(scope, node.parts[0]), "seats", node.parts[0].token))

    def run(w: World) -> None:
        given = value(w)
        for seat in whose(w):
            if seat:
                w[slot + seat] = update(w[slot + seat], given)

    return run


def _mark(scope: Scope, node: Node, given: Callable[[str], Term], update: _Update) -> Run:
    token, subject, held = node.token, term(scope, node.parts[0]), scope.held
    _check_mark(scope, token, subject)
    mark, value = scope.book.setting.kinds.marks[token.word], given("number").run
    read, write, many = mark.of, mark.set, subject.type in ONE
    find = metered(fitted(subject, "pieces" if many else "piece", node.parts[0].token))

    def one(w: World) -> None:
        piece, amount = find(w), value(w)
        handling.alter(w, "mark", piece, held, lambda w, old: write(old, update(read(old), amount)))

    def each(w: World) -> None:
        pieces, amount = find(w), value(w)
        spend(w, len(pieces))
        handling.change(w, "mark", pieces, held, lambda old: write(old, update(read(old), amount)))

    return each if many else one


def _check_mark(scope: Scope, token: Token, subject: Term) -> None:
    book, name = scope.book, token.word
    kinds = book.setting.kinds
    if name in book.doubted and name not in kinds.marks:
        raise Mistake(token)
    if ONE.get(subject.type, subject.type) == "seat":
        raise Mistake(token, f"there is no variable '{token.text}'", [*book.variables])
    if name in kinds.marks:
        return
    if name in kinds.headings or name in WORDS:
        raise Mistake(token, f"'{token.text}' is not a mark, so it cannot be changed")
    known = [*kinds.marks, *book.variables] if subject.type == "unknown" else kinds.mark_names
    raise Mistake(token, f"there is no mark '{token.text}'", known)
