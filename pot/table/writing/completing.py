"""What may be typed next, and how a line is coloured. Nothing here needs a window."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pot.rules.written.flaws import Source
from pot.rules.written.parsing import Sentence, Tree, walk
from pot.rules.written.phrases import RESERVED, tokens_of
from pot.rules.written.vocabulary import FORMS, WORDS, Form, Level, Word
from pot.table.code import Span

_NOWHERE = Source("")


class Offer(NamedTuple):
    shown: str
    typed: str
    help: str


def helping(help: str) -> str:
    """The table's help is written for the manual, in Markdown."""
    return re.sub("`([^`]*)`", r"“\1”", help)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def last_line(sentence: Sentence) -> int:
    """Of all that is beneath it, too."""
    return max(each.tokens[-1].line for each in walk([sentence]))


def holders(tree: Tree, line: int, indent: int) -> list[Sentence]:
    """The statements that a line so indented is beneath, from the outermost."""
    found: list[Sentence] = []
    level = tree.sentences
    while (earlier := [each for each in level if each.line < line]) and earlier[-1].token.column <= indent:
        found.append(earlier[-1])
        level = earlier[-1].body
    return found


def level_in(above: Sequence[Sentence]) -> Level:
    forms = [each.form.body for each in above if each.form and each.form.body]
    return forms[-1] if forms else "term" if above else "rule"


def forms_at(tree: Tree, level: Level) -> list[Form]:
    """What the parser takes there."""
    levels = ("term", "effect") if level == "term" else (level,)
    return [form for each in levels for form in (*FORMS, *tree.own) if form.level == each]


def words_in(above: Sequence[Sentence], line: int, names: Iterable[Word]) -> list[Word]:
    """The names that the rule has given so far, then the game's own, and then the language's."""
    given = [
        Word(blank.token.word, (), "anything", f"Named at line {sentence.line}.")
        for sentence in walk(above[:1])
        for name, blank in sentence.blanks.items()
        if sentence.line <= line and sentence.form and sentence.form.gaps[name].takes == "name"
    ]
    return [*given, *names, *(word for alike in WORDS.values() for word in alike if " " not in word.name)]


def stem_of(before: str) -> str:
    """The word that is being typed."""
    return re.split(r"\W", before)[-1]


def is_begun(before: str, offered: Sequence[Offer]) -> bool:
    """Whether to offer them unasked. Not for a word that is whole, so that Enter still ends the line."""
    stem = stem_of(before).casefold()
    if any(re.split(r"\W", each.typed)[0] == stem for each in offered):
        return False
    fixed = any(span.end == len(before) and span.ink == "key" for span in spans(before))
    return before[: len(before) - len(stem)].endswith(".") or (
        len(stem) > 1 and (not fixed or stem == before.strip().casefold())
    )


def offers(before: str, forms: Sequence[Form], words: Sequence[Word]) -> list[Offer]:
    """For a cursor that has this before it on its line."""
    stem = stem_of(before)
    lead = before.removesuffix(stem)
    if any(span.ink == "comment" for span in spans(lead)):
        return []
    if lead.count('"') % 2 and lead.rfind("{") <= max(lead.rfind("}"), lead.rfind('"')):
        return []
    if forms and (not lead.strip() or lead.rstrip()[-1] in ":;"):
        found = [Offer(form.usage, _opening(form), form.help) for form in forms]
    elif lead.endswith((".", "'s ")):
        found = [Offer(word.name, word.name, word.help) for word in words if len(word.takes) == 1]
    elif re.match(r"\s*(button|phase|to)\s|move\s", lead):
        return []
    else:
        found = [Offer(word.usage, word.name + "(" * bool(word.takes), word.help) for word in words]
    fitting = [each for each in found if each.typed.startswith(stem.casefold())]
    unique = {each.shown: each for each in reversed(fitting)}
    return [unique[shown] for shown in dict.fromkeys(each.shown for each in fitting)]


def _opening(form: Form) -> str:
    """Its words as far as the first blank."""
    return re.split(r"[{\[]", form.pattern)[0]


@lru_cache(256)
def _statement(first: str) -> tuple[set[str], bool]:
    """The fixed words of the statements that begin with this word, and whether one takes a title."""
    forms = [form for form in FORMS if form.pattern.split()[0] == first]
    words = (word for form in forms for word in re.sub(r"[\[\],]", " ", form.pattern).split())
    return {first, *RESERVED, *words}, any(
        gap.takes == "title" for form in forms for gap in form.gaps.values()
    )


def spans(line: str) -> Iterator[Span]:
    tokens = tokens_of(line, _NOWHERE, 1, 0)
    first = tokens[0].word if tokens else ""
    fixed, takes_title = _statement(first)
    titled = takes_title and not indent_of(line)
    for at, token in enumerate(tokens):
        after_dot = at and tokens[at - 1].word == "."
        if (titled and at) or token.sort == "text":
            ink = "quoted"
        elif token.sort == "number":
            ink = "number"
        elif token.sort == "name" and token.word in fixed and not after_dot:
            ink = "key"
        elif token.word in WORDS:
            ink = "word"
        else:
            continue
        yield Span(token.column, token.column + len(token.text), ink)
    end = tokens[-1].column + len(tokens[-1].text) if tokens else 0
    if (comment := line.find("#", end)) >= 0:
        yield Span(comment, len(line), "comment")
