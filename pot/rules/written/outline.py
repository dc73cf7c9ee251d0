"""Splits a text into statements, each with those that are indented beneath it or follow its colon."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from pot.rules.written.flaws import Flaws, Mistake, Source, Token
from pot.rules.written.limits import MAX_LINE, MAX_NESTING, MAX_WORDS
from pot.rules.written.phrases import tokens_of

_GOING_ON = ("and", "or", "where", "unless", "saying")
"""A line that begins so is the rest of the one before."""


class Line(NamedTuple):
    tokens: list[Token]
    beneath: list["Line"]


def outline(text: str, source: Source, flaws: Flaws) -> list[Line]:
    top: list[Line] = []
    levels = [(-1, top)]
    """The indent of each open block, and its lines."""
    for indent, tokens in _lines(text, source, flaws):
        if levels[0][0] < 0:
            levels = [(indent, top)]
        elif indent > levels[-1][0] and levels[-1][1]:
            levels.append((indent, levels[-1][1][-1].beneath))
        while indent < levels[-1][0] and levels[1:]:
            levels.pop()
        if indent != levels[-1][0]:
            cause = "this line is indented unlike those before it (a tab counts as four spaces)"
            flaws.note(Mistake(tokens[0], cause))
        if len(tokens) > MAX_WORDS:
            flaws.note(Mistake(tokens[0], f"a line may have at most {MAX_WORDS} words and signs"))
        elif len(levels) + sum(token.word == ":" for token in tokens) > MAX_NESTING:
            flaws.note(Mistake(tokens[0], f"more than {MAX_NESTING} blocks are within one another"))
        else:
            _split(tokens, levels[-1][1])
    return top


def typed(tokens: list[Token]) -> str:
    """As they were written, with single spaces."""
    ends = [None, *((each.line, each.column + len(each.text)) for each in tokens)]
    spaced = zip(tokens, ends, strict=False)
    return "".join(" " * (end != (each.line, each.column)) + each.text for each, end in spaced).lstrip()


def _lines(text: str, source: Source, flaws: Flaws) -> Iterator[tuple[int, list[Token]]]:
    indent, held = 0, list[Token]()
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if len(line) > MAX_LINE:
            cause = f"a line may have at most {MAX_LINE:,} characters"
            flaws.note(Mistake(Token("", "", "", source, number, MAX_LINE), cause))
        elif tokens := tokens_of(normalize("NFC", line), source, number):
            flaws.spend(1 + len(tokens) // 4, tokens[0])
            if held and tokens[0].word in _GOING_ON:
                held += tokens
                continue
            if held:
                yield indent, held
            indent, held = len(line[: tokens[0].column - 1].expandtabs(4)), tokens
    if held:
        yield indent, held


def _split(tokens: list[Token], lines: list[Line]) -> None:
    """A semicolon parts statements, and a colon puts the rest of the line beneath one."""
    start = 0
    for at, word in enumerate([*(token.word for token in tokens), ";"]):
        if word in (";", ":"):
            stop = at > start + 1 and tokens[at - 1].text == "."  # As a sentence may end.
            if part := tokens[start : at - stop]:
                lines.append(Line(part, []))
                lines = lines[-1].beneath if word == ":" else lines
            start = at + 1
