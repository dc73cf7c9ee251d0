"""Puts rules into plain sentences, for a player who is asked to agree to them.

A sentence is made from what the parser read, so it has no comment and lacks no blank. The tables
here only improve how it reads: a statement or a function that they lack keeps its own words. All that the
author may word freely is in quotation marks.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pot.rules.written import program as _  # noqa: F401  It declares every statement and word.
from pot.rules.written.flaws import Token
from pot.rules.written.free import House
from pot.rules.written.parsing import Sentence, Tree, parse, walk
from pot.rules.written.phrases import Node
from pot.rules.written.vocabulary import WORDS

_REWORDED = {
    r"^variable (\S+) = ": r"Keep track of \1, which starts as ",
    r"^define (\S+) = ": r"The term \1 means: ",
    r"^to (\S+)$": r"The step \1 means",
    r"^setup$": "Before the game starts",
    r"^phase (\S+)$": r"In the phase \1",
    r"^move (\S+)$": r"On your turn, you may make the move \1",
    r"^button (\S+)$": r"With the rules off, a player may press \1",
    r"^forbid ": "With the rules off, a house rule forbids ",
    r"^estimate (\S+)$": r"Bots judge a position by \1",
    r"^when stuck$": "When you have no move",
    r"^while ": "For as long as ",
    r"^require ": "This is allowed only if ",
    r"^forced$": "While this move is possible, only forced moves are allowed",
    r"^choose (\S+) to (\S+) (\S+) in ": r"Choose \1 to \2, called \3, from ",
    r"^choose (\S+) (\S+) in ": r"Choose \1, called \2, from ",
    r"^choose (\S+) in ": r"Choose one \1 from ",
    r",? if any\b": ", if there is any",
    r",? or say (\S+)$": r". If not, you are told \1",
    r", not shown$": ", and is not shown",
    r"^let (\S+) = ": r"Let \1 be ",
    r"^else if ": "Otherwise, if ",
    r"^else$": "Otherwise",
    r"^as (\S+)$": r"With \1 taken as “you”",
    r"^do (\S+)$": r"Do what the game's sheet gives as \1",
    r"^say ": "Tell everybody ",
    r"^log ": "The log says ",
    r"^(win|lose)\b": r"You \1",
    r"^tie\b": "The game is a tie",
    r"^reverse$": "Reverse the order of play",
    r"^end with scores (\S+?)(,|$)": r"The game ends, and each player scores \1\2",
    r"^score ": "Each player scores ",
}
_NAMES = {
    **{"me": "you", "player": "the player whose turn it is", "opponent": "your opponent"},
    **{"next": "the next player", "previous": "the previous player", "others": "the other players"},
    **{"players": "the number of players", "playing": "the players who are still in"},
    **{"turns": "the number of turns that you have begun", "over": "the game is over"},
    **{"hand": "your hand", "total": "your total"},
}
_DIRECTIONS = [name for name, alike in WORDS.items() if alike[0].gives == "direction"]
_FUNCTIONS = {
    ("count", 1): "the count of {}",
    ("seat", 1): "seat {}",
    ("top", 1): "the top piece of {}",
    ("piece", 1): "the piece on {}",
    ("pieces", 1): "the pieces in {}",
    ("empty", 1): "the empty places in {}",
    ("mine", 1): "yours among {}",
    ("theirs", 1): "the others' among {}",
    ("random", 1): "a random one of {}",
    ("any", 1): "any of {} holds",
    ("all", 1): "each of {} holds",
    ("can", 1): "you can make the move {}",
    ("face_up", 1): "{} is face up",
    ("min", 2): "the lesser of {} and {}",
    ("max", 2): "the greater of {} and {}",
    ("line", 2): "{} make a line of {}",
    ("after", 2): "what follows {} in {}",
    ("position", 2): "the position of {} in {}",
    ("between", 2): "the places between {} and {}",
    ("step", 2): "the place next to {} in direction {}",
    ("step", 3): "the place from {} in direction {} at distance {}",
    **{(name, 1): f"the place {name} from {{}}" for name in _DIRECTIONS},
    ("down", 1): "the place below {}",
    ("up", 1): "the place above {}",
}
_COMPARING = {
    **{"=": "is", "!=": "is not", "in": "is among", "not in": "is not among"},
    **{"<": "is less than", "<=": "is at most", ">": "is more than", ">=": "is at least"},
}
_COUNTING = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "%": "modulo", "to": "to"}
_BINDING = {"if": 0, "for": 0, "any": 1, "and": 1, "or": 1, "not": 2}
_BINDING |= dict.fromkeys(_COMPARING, 2) | dict.fromkeys(_COUNTING, 3)
"""A part goes in brackets unless it binds more tightly than the whole."""
_TIGHT = 4
_THINGS = {"piece", "top", "empty", "step", *_DIRECTIONS}
"""What they give may stand for whether there is one."""
_AS_CONDITION = {
    "place": ("{} is not empty", "{} is empty"),
    "text": ("{} is not empty", "{} is empty"),
    "number": ("{} is not 0", "{} is 0"),
    "": ("{} counts as yes", "{} counts as no"),
}
"""What a bare name asks, and its opposite, by the name's type. The text alone may not tell that."""
_GAP = re.compile(r"\{(\w+):[^}]+\}")


def plain(text: str) -> list[tuple[int, str]]:
    """Each statement, with how deep it is indented."""
    tree = parse(text)
    unread = [(0, f"Line {flaw.line} cannot be read: {_printable(flaw.cause)}.") for flaw in tree.flaws]
    return [*unread, *_Wording(tree).sentences(tree.sentences, 0)]


def forbidden(house: House) -> Iterator[str]:
    """What each house rule forbids, without its message."""
    wording = _Wording(house.tree)
    for sentence in (rule.sentence for rule in house.rules):
        blanks = {name: blank for name, blank in sentence.blanks.items() if name != "text"}
        words = next(wording.sentences([replace(sentence, blanks=blanks)], 0))[1]
        yield re.sub(r"^.*? forbids (.)", lambda start: start[1].upper(), words)


def parts_used(sentence: Sentence) -> list[bool]:
    """For each part of its form's pattern, of which every second is optional, whether it has that."""
    assert sentence.form
    return [
        not at % 2
        or (
            {*_GAP.findall(part)} <= sentence.blanks.keys()
            and {*_GAP.sub("", part).replace(",", " ").split()} - {"the"} <= sentence.words
        )
        for at, part in enumerate(re.split(r"[\[\]]", sentence.form.pattern))
    ]


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def _quoted(text: str) -> str:
    return "“" + re.sub('["“”„‟＂]', "'", _printable(text)) + "”"


def _spelt(token: Token) -> str:
    """Capitals stay, as they mark the blanks of the designer's own effects."""
    return token.text if token.text.isupper() else token.word


class _Wording:
    def __init__(self, tree: Tree) -> None:
        self._own = Counter(word for sentence in walk(tree.sentences) for word in _given(sentence))
        """A name that the rules give means what they say, and not what the language does."""
        self._types = _types(tree, self._own)

    def sentences(self, sentences: Iterable[Sentence], depth: int) -> Iterator[tuple[int, str]]:
        for sentence in sentences:
            words = self._sentence(sentence)
            end = ":" if sentence.body else "" if words.endswith(".”") else "."
            yield depth, words[:1].upper() + words[1:] + end
            yield from self.sentences(sentence.body, depth + 1)

    def _sentence(self, sentence: Sentence) -> str:
        if not (form := sentence.form):
            return f"this cannot be read: {_quoted(sentence.text)}"
        parts = zip(re.split(r"[\[\]]", form.pattern), parts_used(sentence), strict=True)
        outline = " ".join(" ".join(part for part, used in parts if used).split()).replace(" ,", ",")
        outline = _GAP.sub(r"{\1}", outline)
        if form.key == "own":
            outline += " (a step that these rules set out)"
        else:
            for pattern, better in _REWORDED.items():
                outline = re.sub(pattern, better, outline)
        return re.sub(r"\{(\w+)\}", lambda gap: self._blank(sentence, gap[1]), outline)

    def _blank(self, sentence: Sentence, name: str) -> str:
        blank = sentence.blanks[name]
        if sentence.form and sentence.form.gaps[name].takes == "name":
            return _spelt(blank.token)
        if sentence.form and sentence.form.gaps[name].takes == "yes/no" and blank.node:
            return self._truth(blank.node, -1)
        return self._phrase(blank.node) if blank.node else _quoted(blank.text)

    def _phrase(self, node: Node, within: int = -1) -> str:
        words = self._words(node)
        return f"({words})" if _BINDING.get(node.op, _TIGHT) <= within else words

    def _words(self, node: Node) -> str:
        op, word, spelt = node.op, node.token.word, _spelt(node.token)
        if op in ("any", "not") and (words := self._pattern(node)):
            return words
        parts = [self._phrase(part, _BINDING.get(op, _TIGHT - 1)) for part in node.parts]
        match op:
            case "text":
                return _quoted(word[1:])
            case "name" if word in _NAMES and word not in self._own:
                return _NAMES[word]
            case "name" if word in ("you", "your", "yours"):
                return f"what is called {_quoted(word)}"
            case "name" | "number":
                return spelt
            case "of" | "call":
                return self._applied(node, parts)
            case "for":
                each = "" if parts[0] == spelt else f"{parts[0]} for "
                return f"{each}each {spelt} in {' where '.join(parts[1:])}"
            case "if":
                return "{} if {}, or else {}".format(*parts)
            case "item":
                return "item {1} of {0}".format(*parts)
            case "list":
                return f"[{', '.join(parts)}]"
            case "each":
                return f"each player's {parts[0].removeprefix('your ')}"
            case "not":
                return (
                    self._existence(node.parts[0], "no") or f"not {self._phrase(node.parts[0], _TIGHT - 1)}"
                )
            case "and" | "or":
                return f" {op} ".join(self._truth(part) for part in node.parts)
            case "minus" | "any":
                return f"{op} {parts[0]}"
        if op in ("+", "-") and node.parts[0].op in ("+", "-"):
            parts[0] = self._words(node.parts[0])
        if op in _COMPARING and parts[1] == "mine":
            parts[1] = "yours"
        if op in _COMPARING and parts[0] == "you":
            return f"you {_COMPARING[op].replace('is', 'are', 1)} {parts[1]}"
        return f" {(_COMPARING | _COUNTING)[op]} ".join(parts)

    def _truth(self, node: Node, within: int = 1) -> str:
        return self._existence(node, "some") or self._phrase(node, within)

    def _existence(self, node: Node, how_many: str) -> str:
        word = node.token.word
        if node.op == "name" and (sort := self._types.get(word, "")) != "yes/no":
            return _AS_CONDITION.get(sort, _AS_CONDITION[""])[how_many == "no"].format(self._words(node))
        if node.op not in ("of", "call") or word in self._own or word not in _THINGS:
            return ""
        return (
            f"there {'are' if word == 'empty' else 'is'} {how_many} {self._words(node).removeprefix('the ')}"
        )

    def _pattern(self, node: Node) -> str:
        """As in `any card in hand where …`, and `no card in hand where …`."""
        found = node.parts[0] if node.op == "not" else node
        if found.op != "any" or (loop := found.parts[0]).op != "for":
            return ""
        rest = " where ".join(self._phrase(part, 1) for part in loop.parts[1:])
        words = f"there is {'no' if node.op == 'not' else 'some'} {_spelt(loop.token)} in {rest}"
        return words if loop.parts[0][:2] == ("name", loop.token) else ""

    def _applied(self, node: Node, parts: list[str]) -> str:
        word = node.token.word
        if word not in self._own and (better := _FUNCTIONS.get((word, len(parts)))) and node.op == "call":
            return better.format(*parts)
        if node.op == "call":
            return (
                f"{word}({', '.join(parts)})" if word in self._own else f"the {word} of {' and '.join(parts)}"
            )
        if word in _THINGS and (word, 1) in _FUNCTIONS and word not in self._own:
            return _FUNCTIONS[word, 1].format(*parts)
        if " of " in parts[0]:
            return f"the {word} of {parts[0]}"
        return f"your {word}" if parts == ["you"] else f"{parts[0]}'s {word}"


def _types(tree: Tree, own: Counter[str]) -> dict[str, str]:
    """Of the names whose type shows without the package: the language's, places, and plain variables."""
    types = {name: alike[0].gives for name, alike in WORDS.items() if name not in own}
    types |= dict.fromkeys({"hand", "box"} - own.keys(), "place")
    for sentence in walk(tree.sentences):
        for name, blank in sentence.blanks.items():
            if not (sentence.form and (node := blank.node)):
                continue
            if sentence.form.gaps[name].takes == "place" and node.op == "name" and node.token.word not in own:
                types.setdefault(node.token.word, "place")
            elif sentence.token.word == "variable" and own[word := sentence.blanks["name"].token.word] == 1:
                types[word] = node.op
    return types


def _given(sentence: Sentence) -> Iterator[str]:
    """The names that a statement gives, or that a pattern in it does."""
    if sentence.tokens[0].word in ("define", "to"):
        words = [token.word for token in sentence.tokens]
        yield from words[1 : words.index("=") if "=" in words else None]
    for name, blank in sentence.blanks.items():
        if sentence.form and sentence.form.gaps[name].takes == "name":
            yield blank.token.word
        nodes = [blank.node] if blank.node else []
        for node in nodes:
            nodes += node.parts
            if node.op == "for":
                yield node.token.word
