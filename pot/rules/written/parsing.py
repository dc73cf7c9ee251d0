"""Turns a text into a tree of sentences. Any text gives a tree, with its flaws beside it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from pot.rules.written.flaws import Flaw, Flaws, Mistake, Source, Token, TooMuch
from pot.rules.written.limits import MAX_NAMES
from pot.rules.written.outline import Line, outline, typed
from pot.rules.written.phrases import RESERVED, Node, phrase
from pot.rules.written.vocabulary import FORMS, Form, Gap, Level, Shape

_BELONGS = {
    "rule": "at the margin, or directly in a phase",
    "term": "at the head of a move, before anything is done",
    "effect": "beneath a move, a reaction, a button or the set-up",
}


class Blank(NamedTuple):
    text: str
    token: Token
    """Its first."""
    node: Node | None
    """None for a name, a title, or what cannot be read."""


@dataclass(eq=False)
class Sentence:
    tokens: list[Token]
    form: Form | None = None
    """None if it fits none."""
    blanks: dict[str, Blank] = field(default_factory=dict)
    words: frozenset[str] = frozenset()
    """The fixed words, which tell which optional parts it has."""
    body: list["Sentence"] = field(default_factory=list)

    @property
    def token(self) -> Token:
        return self.tokens[0]

    @property
    def line(self) -> int:
        return self.token.line

    @property
    def key(self) -> str:
        return self.form.key if self.form else ""

    @property
    def text(self) -> str:
        return typed(self.tokens)


class Tree(NamedTuple):
    sentences: list[Sentence]
    own: dict[Form, Sentence]
    """The designer's own effects, each with the sentence that begins `to`."""
    flaws: list[Flaw]

    @property
    def has_moves(self) -> bool:
        return any(sentence.key == "move" for sentence in walk(self.sentences))


def parse(text: str, file: str = "rules.txt") -> Tree:
    flaws, sentences, own = Flaws(), [], {}
    with suppress(TooMuch):
        lines = outline(text, Source(file), flaws)
        forms = [_own_form(line.tokens, flaws) if line.tokens[0].word == "to" else None for line in lines]
        if len(named := [form for form in forms if form]) > MAX_NAMES:
            flaws.note(Mistake(lines[0].tokens[0], f"there may be at most {MAX_NAMES} effects of your own"))
        sentences = Parser(named[:MAX_NAMES], flaws).sentences(lines, "rule")
        own = {form: each for form, each in zip(forms, sentences, strict=True) if form and each.form}
    return Tree(sentences, own, flaws.all)


def walk(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    for sentence in sentences:
        yield sentence
        yield from walk(sentence.body)


class Parser:
    def __init__(self, own: Iterable[Form], flaws: Flaws) -> None:
        self._flaws = flaws
        self._shapes: dict[str, list[tuple[Form, Shape]]] = {"": []}
        """By their first word, if it is fixed. Those with the most fixed words come first."""
        pairs = [(form, shape) for form in (*own, *FORMS) for shape in form.shapes]
        for form, shape in sorted(pairs, key=lambda pair: -pair[1].fixed):
            self._shapes.setdefault(str((shape.runs[0][1] or ("",))[0]), []).append((form, shape))

    def sentences(self, lines: list[Line], level: Level) -> list[Sentence]:
        return [self._sentence(line, level) for line in lines]

    def _sentence(self, line: Line, level: Level) -> Sentence:
        sentence = Sentence(line.tokens)
        try:
            self._read(sentence, level)
        except Mistake as mistake:
            self._flaws.note(mistake)
        form = sentence.form
        if form and line.beneath and not form.body:
            cause = f"this is indented, but nothing can stand beneath '{sentence.token.text}'"
            self._flaws.note(Mistake(line.beneath[0].tokens[0], cause))
        elif form and form.body not in (None, "term") and not line.beneath:
            self._flaws.note(Mistake(sentence.token, "nothing is indented beneath this line"))
        sentence.body = self.sentences(line.beneath, (form and form.body) or "term")
        return sentence

    def _read(self, sentence: Sentence, level: Level) -> None:
        tokens = [token for token in sentence.tokens if token.word != "the"] or sentence.tokens
        first, words = tokens[0], {token.word for token in tokens}
        _check_no_secret(tokens)
        alike, elsewhere = self._shapes.get(first.word, []), None
        self._flaws.spend(len(alike) // 16, first)
        for form, shape in (*alike, *self._shapes[""]):
            if not shape.words <= words:
                continue
            self._flaws.spend(len(tokens) // 16, first)
            if (spans := _fit(shape, tokens)) is None:
                continue
            if form.level == level or (form.level, level) == ("effect", "term"):
                sentence.form, sentence.words = form, shape.words
                sentence.blanks = {gap.name: self._blank(sentence, gap, span) for gap, span in spans.items()}
                return
            elsewhere = elsewhere or form
        usages = dict.fromkeys(
            f"'{form.usage}'" for form, _ in alike if (form.level == "rule") == (level == "rule")
        )
        if usages:
            raise Mistake(first, f"write this as {' or '.join(list(usages)[:4])}")
        if misplaced := elsewhere or (alike and alike[0][0]):
            raise Mistake(first, f"'{first.text}' belongs {_BELONGS[misplaced.level]}")
        raise Mistake(first, f"no statement begins with '{first.text}'", [*filter(None, self._shapes)])

    def _blank(self, sentence: Sentence, gap: Gap, tokens: list[Token]) -> Blank:
        first, node = tokens[0], None
        if gap.takes == "title":
            quoted = len(tokens) == 1 and first.sort == "text"
            return Blank(first.word[1:] if quoted else typed(sentence.tokens[1:]), first, None)
        try:
            if gap.takes != "name":
                node = phrase(tokens)
            elif first.word in RESERVED:
                raise Mistake(first, f"'{first.text}' is a word of the language, so choose another name")
        except Mistake as mistake:
            self._flaws.note(mistake)
        return Blank(typed(tokens), first, node)


def _check_no_secret(tokens: list[Token]) -> None:
    """A variable may be called `secret`, but cannot be made one."""
    words = [*(token.word for token in tokens), ""]
    if "variable" not in words[:2]:
        return
    for at, token in enumerate(tokens):
        stands_apart = not at or (words[at - 1] == "," and words[at + 1] in ("", "for"))
        if stands_apart and token.word in ("hidden", "secret"):
            cause = f"a variable cannot be {token.word}, as any player's bot is sent it"
            raise Mistake(token, f"{cause}; keep secrets in cards, or write 'not shown' to tidy the screen")


def _fit(shape: Shape, tokens: list[Token]) -> dict[Gap, list[Token]] | None:
    """A phrase reaches to the first place, outside brackets, where the words after it fit."""
    depths = [0, *accumulate((each.word in ("(", "[")) - (each.word in (")", "]")) for each in tokens)]
    spans, at = dict[Gap, list[Token]](), 0
    for number, (gap, run) in enumerate(shape.runs, 1):
        last = len(tokens) - len(run)
        starts: Sequence[int] = range(at + 1, last + 1) if gap else range(min(1, last + 1))
        if number == len(shape.runs):
            starts = [last] if last in starts else []
        for start in starts:
            free = not run or (depths[start] <= 0 and not (start and tokens[start - 1].word == "."))
            pairs = list(zip(run, tokens[start : start + len(run)], strict=True))
            if free and all(
                each.sort == "name" if isinstance(part, Gap) else each.word == part for part, each in pairs
            ):
                break
        else:
            return None
        spans |= {gap: tokens[at:start]} if gap else {}
        spans |= {part: [each] for part, each in pairs if isinstance(part, Gap)}
        at = start + len(run)
    return spans


def _own_form(tokens: list[Token], flaws: Flaws) -> Form | None:
    """In `to hurt VICTIM by AMOUNT`, the capitals are the blanks."""
    parts: list[str] = []
    for token in (each for each in tokens[1:] if each.word != "the"):
        part = f"{{{token.word}:anything}}" if token.text.isupper() and parts else token.word
        if token.sort not in ("name", "number") or not token.word.replace("_", "").isalnum():
            cause = "the name of an effect has only words, with its blanks in capitals"
        elif part != token.word and (parts[-1].startswith("{") or part in parts or token.word in RESERVED):
            cause = "each blank needs a name of its own, and a word between it and the next"
        else:
            parts.append(part)
            continue
        flaws.note(Mistake(token, cause))
        return None
    return Form("own", " ".join(parts), f"Your own effect, from line {tokens[0].line}.") if parts else None
