"""Turns the blanks of a form into a statement and back, and finds its place. Nothing here needs a window."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pot.rules.written.outline import typed
from pot.rules.written.parsing import Sentence, Tree, walk
from pot.rules.written.phrases import tokens_of
from pot.rules.written.vocabulary import Form, Gap
from pot.rules.written.wording import parts_used
from pot.table.writing.completing import holders, last_line

_GAP = re.compile(r"\{(\w+):[^}]+\}")


class Row(NamedTuple):
    """A blank with the words before it, or words alone."""

    words: str
    gap: Gap | None
    part: int
    """Of the pattern. The odd ones are optional."""


class Room(NamedTuple):
    after: int
    """The line, or 0 for the very start."""
    indent: int


def rows_of(form: Form) -> list[Row]:
    rows = []
    for part, pattern in enumerate(re.split(r"[\[\]]", form.pattern)):
        *split, rest = _GAP.split(pattern)
        pairs = zip(split[::2], split[1::2], strict=True)
        rows += [Row(words.strip(), form.gaps[name], part) for words, name in pairs]
        rows += [Row(rest.strip(), None, part)] if rest.strip() else []
    return rows


def filling_of(sentence: Sentence) -> dict[Row, str]:
    """What is in each of its rows. Optional words that it has stand for themselves."""
    assert sentence.form
    used = parts_used(sentence)
    rows = (row for row in rows_of(sentence.form) if used[row.part])
    return {row: _filled(sentence, row, row.gap) if row.gap else row.words for row in rows}


def written(form: Form, filling: Mapping[Row, str]) -> str:
    """A blank that is needed and empty is shown by its name, in capitals."""
    rows = rows_of(form)
    used = {row.part for row in rows if filling.get(row, "").strip() and (row.gap or _is_switch(row, rows))}
    words = [
        f"{row.words} {_value(row.gap, filling.get(row, '').strip())}" if row.gap else row.words
        for row in rows
        if row.part in used or not row.part % 2
    ]
    return "".join(each if each.startswith(",") else f" {each.strip()}" for each in words).strip()


def switches(form: Form) -> list[Row]:
    """The optional parts that have no blank."""
    rows = rows_of(form)
    return [row for row in rows if _is_switch(row, rows)]


def sentence_at(tree: Tree, line: int, column: int) -> Sentence | None:
    there = [each for each in walk(tree.sentences) if each.line <= line <= each.tokens[-1].line]
    begun = [each for each in there if (each.line, each.token.column) <= (line, column)]
    return next(iter(begun[-1:] or there), None)


def room_for(form: Form, tree: Tree, line: int) -> Room | None:
    """The nearest place below that line where it may stand. None if it needs a rule to belong to."""
    above = [each for each in holders(tree, line + 1, 10**6) if each.form]
    if form.level == "rule":
        phases = [
            each for each in above[:1] if each.form and each.form.body == "rule" and form.body != "rule"
        ]
        if holder := next(iter(above[len(phases) :]), None):
            return Room(last_line(holder), holder.token.column - 1)
        return _within(phases[0], []) if phases else Room(line, 0)
    bodies = ("term",) if form.level == "term" else ("term", "effect")
    fit = [each for each in above if each.form and each.form.body in bodies]
    # What follows a colon can have no lines beneath it.
    if not (fit := [each for each in fit if all(inner.line > each.line for inner in each.body)]):
        return None
    body = fit[-1].body
    head = max((at for at, each in enumerate(body, 1) if each.form and each.form.level == "term"), default=0)
    here = sum(each.line <= line for each in body)
    if form.level == "term":
        return _within(fit[-1], body[: min(here, head) or head])
    return _within(fit[-1], body[: max(here, head)] if here else body)


def _within(holder: Sentence, before: list[Sentence]) -> Room:
    indent = holder.body[0].token.column - 1 if holder.body else holder.token.column + 3
    return Room(last_line(before[-1]) if before else holder.tokens[-1].line, indent)


def _is_switch(row: Row, rows: list[Row]) -> bool:
    return bool(row.part % 2) and not any(each.gap for each in rows if each.part == row.part)


def _filled(sentence: Sentence, row: Row, gap: Gap) -> str:
    """As it was typed, with each `the` that the parser left out."""
    blank, tokens = sentence.blanks[gap.name], sentence.tokens
    if gap.takes in ("title", "name"):
        return blank.text
    if gap.takes == "message":
        is_text = blank.node and blank.node.op == "text"
        return (
            blank.token.word[1:] if is_text else f"{{{blank.text}}}" if '"' not in blank.text else blank.text
        )
    start = tokens.index(blank.token)
    kept = [at for at in range(start, len(tokens)) if tokens[at].word != "the"]
    end = kept[: len(tokens_of(blank.text, blank.token.source, 1))][-1]
    article = start and tokens[start - 1].word == "the" and not row.words.endswith("the")
    return typed(tokens[start - bool(article) : end + 1])


def _value(gap: Gap, text: str) -> str:
    if not text:
        return gap.name.upper()
    if (gap.takes == "message" and '"' not in text) or (gap.takes == "title" and re.search("[#:;]", text)):
        return f'"{text}"'
    return text
