"""SGF's syntax: the main line of each game in a file, as its nodes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sgfmill import sgf_grammar  # type: ignore[import-untyped]

from pot.rules.records import text_of

Node = dict[str, list[str]]
"""The values of each property."""

_START = re.compile(rb"\(\s*;")
_ROOT = re.compile(rb"\(\s*;[^;()]{0,500}?\b(?:GM|FF|SZ)\[")
_CHARSET = re.compile(rb"\bCA\[((?i:gb|big5|shift|sjis|euc|utf-?8|windows|cp|koi8|iso-8859-(?!1\]))[\w-]*)\]")
"""Not Latin-1, which is the default, and so is declared by programs that have never looked."""
_NEXT = r"\s*(?:[\[;()]|[A-Za-z]+\[)"
_BYTE_ESCAPE = re.compile(rf"([^\0-\x7f])(\\(?=\]{_NEXT})|\](?!{_NEXT}))")
"""After a character, a bracket that can close nothing, or a backslash before one that must."""
_PATIENCE = 5
"""A broken game may be read to the end of the file. After this many, games are split at their roots."""


class Line(NamedTuple):
    nodes: list[Node]
    whole: bool
    """Whether it was read to its closing bracket."""


def main_lines(data: bytes) -> Iterator[Line]:
    # Some servers leave out the first semicolon, or the backslash in a name such as [Ada [3d]].
    text = re.sub(r"(?<!\\)\](?=\])", r"\\]", re.sub(r"\A\s*\((?=\s*[A-Z]+\[)", "(;", _decoded(data)))
    data, position, broken = text.encode(errors="replace"), 0, 0
    while start := _START.search(data, position):
        tokens: list[tuple[str, bytes]] = []
        if broken < _PATIENCE:
            tokens, position = sgf_grammar.tokenise(data, start.start())
        if not tokens or tokens.count(("D", b"(")) != tokens.count(("D", b")")):
            # A broken game must neither swallow the next, nor have its variations taken for games.
            position = root.start() if (root := _ROOT.search(data, start.end())) else len(data)
            broken += 1
            tokens, _ = sgf_grammar.tokenise(data[start.start() : position])
        yield _main_line(tokens)


def written(nodes: list[Node]) -> str:
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {name: [sgf_grammar.escape_text(each.encode()) for each in values] for name, values in node.items()}
        for node in nodes
    ]
    return str(sgf_grammar.serialise_game_tree(tree).decode())


def _decoded(data: bytes) -> str:
    """Before parsing, since the second byte of a Chinese or Japanese character may look like a bracket."""
    if declared := _CHARSET.search(data[:2000]):
        with suppress(LookupError, UnicodeError):
            text = data.decode(charset := declared[1].decode()).removeprefix("\ufeff")
            return _BYTE_ESCAPE.sub(lambda found: _unescaped(found, charset), text)
    return text_of(data)


def _unescaped(found: re.Match[str], charset: str) -> str:
    """Some programs escape bytes and not characters, and so put a backslash in the middle of one."""
    spelt = found[1].encode(charset)
    return (spelt[:-1] + found[2].encode()).decode(charset, "replace") if spelt[-1:] == b"\\" else found[0]


def _main_line(tokens: list[tuple[str, bytes]]) -> Line:
    """It takes the first branch each time, so it is all that comes before the first closing bracket."""
    nodes: list[Node] = []
    values: list[str] = []
    for kind, token in tokens:
        if kind == "V":
            values.append(sgf_grammar.simpletext_value(token).decode().strip())
        elif kind == "I":
            values = nodes[-1].setdefault(token.decode(), [])
        elif token == b";":
            nodes.append({})
        elif token == b")":
            return Line(nodes, True)
    return Line(nodes, False)
