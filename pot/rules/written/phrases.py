"""Reads what fills a blank. It is respelt as a Python expression, which `ast` parses and nothing runs."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pot.rules.written.flaws import Mistake, Source, Token
from pot.rules.written.limits import MAX_BRACKETS, MAX_NESTING, MAX_NUMBER

_TOKEN = re.compile(
    r"""\s+ | \#.*
    | (?P<owning> (?<=[\w)\]]) ['’][sS]\b )
    | (?P<text> "[^"]*" | [“”„][^“”"]*[“”"] | (?<!\w)'[^']*' | ‘[^’]*’ )
    | (?P<number> [0-9]+ (?![\w]|\.[0-9]) )
    | (?P<odd> [0-9]+\.[0-9]+ | && | \|\| )
    | (?P<name> \w+ )
    | (?P<sign> \.\. | [=!<>]= | // | [-+*/%<>=(),.\[\];:≤≥≠×−–] )
    | (?P<stray> . )""",
    re.VERBOSE,
)
_SAME = {
    "==": "=",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "//": "/",
    "×": "*",
    "−": "-",
    "–": "-",
    "otherwise": "else",
    "are": "is",
    "every": "each",
}
# A range, `each` and `any` borrow the Python operators that bind as they should.
_PYTHON = {"=": "==", "..": "<<", "to": "<<", "each": "await", "where": "if"}
_KEYWORDS = ("and", "or", "not", "in", "is", "if", "else", "for")
RESERVED = frozenset({*_KEYWORDS, *_PYTHON, "the", "my", "any", "no"})
_OPERATORS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.LShift: "to"},
    **{ast.Eq: "=", ast.Is: "=", ast.NotEq: "!=", ast.IsNot: "!=", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.And: "and", ast.Or: "or"},
    **{ast.Not: "not", ast.USub: "minus", ast.Invert: "any"},
}


class Node(NamedTuple):
    """`op` is an operator, or: name, number, text, call, of (a property), each, any, for, if, list, item.

    The token of a call or a property is its name, and that of a `for` the name that it gives. The parts of
    a `for` are what it yields, what it goes through, and any condition.
    """

    op: str
    token: Token
    parts: tuple["Node", ...] = ()


def tokens_of(line: str, source: Source, number: int, column: int = 1) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        if sort := found.lastgroup:
            text = found[0]
            word = '"' + text[1:-1] if sort == "text" else "." if sort == "owning" else text.casefold()
            tokens.append(Token(sort, _SAME.get(word, word), text, source, number, column + found.start()))
    return tokens


def phrase(tokens: Sequence[Token]) -> Node:
    """Raises Mistake."""
    spelt = [("(", tokens[0]), *_respelt(_tidied(tokens)), (")", tokens[-1])]
    words = [f"_{at}" if word == "_" else word for at, (word, _) in enumerate(spelt)]
    try:
        tree = ast.parse(" ".join(words), mode="eval").body
    except (SyntaxError, MemoryError, RecursionError) as error:
        ends = list(accumulate(len(word) + 1 for word in words))
        token = spelt[min(bisect_right(ends, (getattr(error, "offset", 1) or 1) - 1), len(spelt) - 1)][1]
        if token.word in ("any", "no"):
            advice = f"'{token.word}' needs a name and a list, as in '{token.word} card in hand where …'"
            raise Mistake(token, f"this cannot be read: {advice}") from None
        raise Mistake(
            token, f"this cannot be read: a word is missing, or one too many, near '{token.text}'"
        ) from None
    return _Reader([token for _, token in spelt]).node(tree, 0)


def _tidied(tokens: Sequence[Token]) -> list[Token]:
    """Without the words that are there only to be read aloud."""
    words = ["", *(token.word for token in tokens), "", ""]
    return [
        token
        for at, token in enumerate(tokens)
        if token.word != "the"
        and words[at : at + 2] != ["for", "each"]
        and not (token.word == "is" and (words[at + 2] == "in" or words[at + 2 : at + 4] == ["not", "in"]))
    ]


def _respelt(tokens: list[Token]) -> Iterator[tuple[str, Token]]:
    """Every name, number and text becomes `_`, so that Python reads none of them."""
    words = [*(token.word for token in tokens), "", ""]
    unclosed: list[Token] = []
    """Brackets, and the names of patterns, which reach to the end of their brackets or to a comma."""
    for at, token in enumerate(tokens):
        word = token.word
        _check(token)
        while word in (")", "]", ",") and unclosed and unclosed[-1].sort == "name":
            yield ")", unclosed.pop()
        if word in ("(", "["):
            unclosed.append(token)
        elif word in (")", "]") and (not unclosed or unclosed.pop().word + word not in ("()", "[]")):
            raise Mistake(token, f"this '{word}' closes nothing")
        if words[at - 1] == ".":
            yield "_", token
        elif word in ("any", "no") and words[at + 2] == "in" and tokens[at + 1].sort == "name":
            yield "~" if word == "any" else "not ~", token
        elif word == "my":
            yield from (("_", token._replace(word="me")), (".", token))
        elif token.sort in ("sign", "owning") or word in _KEYWORDS or word in _PYTHON:
            yield _PYTHON.get(word, word), token
        elif token.sort == "name" and _starts_pattern(words, at):
            unclosed.append(token)
            yield from (("(", token), ("_", token), ("for", token), ("_", token))
        else:
            yield "_", token
        if len(unclosed) > MAX_BRACKETS:
            raise Mistake(token, f"more than {MAX_BRACKETS} brackets are open here")
    for token in reversed(unclosed):
        if token.sort != "name":
            raise Mistake(token, f"this '{token.word}' is never closed")
        yield ")", token


def _starts_pattern(words: list[str], at: int) -> bool:
    """As `card` does in `any card in hand`, and in `card in hand where …`."""
    if words[at + 1] != "in" or words[at - 1] == "for":
        return False
    if words[at - 1] in ("any", "no"):
        return True
    depth = 0
    for word in words[at + 2 :]:
        depth += (word in ("(", "[")) - (word in (")", "]"))
        if depth < 0 or (not depth and word in ("where", "in", ",")):
            return word == "where"
    return False


def _check(token: Token) -> None:
    if token.sort == "number" and int(token.word) > MAX_NUMBER:
        raise Mistake(token, f"a number may be at most {MAX_NUMBER:,}")
    if token.sort in ("odd", "stray") or token.word in (":", ";"):
        if token.text in "\"'“”„‘’":
            raise Mistake(token, "this quotation mark is never closed")
        if token.text[0].isdigit():
            raise Mistake(token, "numbers must be whole")
        advice = {"&": "and", "|": "or", "!": "not"}.get(token.text[0])
        raise Mistake(token, f"'{token.text}' means nothing here" + (f"; write '{advice}'" if advice else ""))


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens

    def node(self, tree: ast.expr, depth: int) -> Node:
        if depth > MAX_NESTING:
            raise Mistake(self._tokens[0], f"more than {MAX_NESTING} operations are within one another")

        def made(op: str, *trees: ast.expr, name: str = "") -> Node:
            parts = tuple(self.node(each, depth + 1) for each in trees)
            return Node(op, self._tokens[int(name[1:])] if name else parts[0].token, parts)

        match tree:
            case ast.Name(name):
                token = self._tokens[int(name[1:])]
                return Node(token.sort if token.sort in ("number", "text") else "name", token)
            case ast.Attribute(subject, name):
                return made("of", subject, name=name)
            case ast.Call(ast.Name(name), given, []):
                return made("call", *given, name=name)
            case ast.Call(ast.Attribute(subject, name), given, []):
                return made("call", subject, *given, name=name)
            case ast.Await(subject):
                return made("each", subject)
            case ast.Subscript(things, index):
                return made("item", things, index)
            case ast.IfExp(test, then, otherwise):
                return made("if", then, test, otherwise)
            case ast.List(items) | ast.Tuple(items) if items:
                return made("list", *items)
            case ast.BoolOp(op, parts):
                return made(_OPERATORS[type(op)], *parts)
            case ast.UnaryOp(ast.UAdd(), part):
                return self.node(part, depth + 1)
            case ast.UnaryOp(op, part):
                return made(_OPERATORS[type(op)], part)
            case ast.BinOp(left, op, right):
                return made(_OPERATORS[type(op)], left, right)
            case ast.Compare(left, ops, rights):
                sides = made("", left, *rights).parts
                pairs = [
                    Node(_OPERATORS[type(op)], sides[at].token, sides[at : at + 2])
                    for at, op in enumerate(ops)
                ]
                return Node("and", pairs[0].token, tuple(pairs)) if pairs[1:] else pairs[0]
            case ast.GeneratorExp(each, [loop]) | ast.ListComp(each, [loop]) if len(loop.ifs) < 2:
                if isinstance(loop.target, ast.Name):
                    return made("for", each, loop.iter, *loop.ifs, name=loop.target.id)
        raise Mistake(
            self._tokens[0], "this cannot be read: look at its brackets, and give each 'for' one name"
        )
