"""The tags and move text of PGN, which other games have borrowed from chess."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pot.rules.contract import Scores

MAX_MOVES = 20_000
"""In one game. The longest that the laws of chess allow has 17,697 plies."""
# Some programs do not escape a backslash, which matters where it ends a value.
_VALUE = r'(?:\\.|[^\\\r\n]){0,1000}?(?:\\(?="\](?![^\r\n])))?'
TAG = rf'\[\s*(?P<name>\w[\w+#=:-]*)\s*["“](?P<value>{_VALUE})["”]\s*\]'
# 0-0 is castling.
_RESULT = r"(?!0[-–]0)(?:1/2|½|\d{1,3}(?:\.5)?)[-–:](?:1/2|½|\d{1,3}(?:\.5)?)(?![\w-])|\*"
# A comment may quote another, or hold a stray brace. One that is never closed must spare the next game.
_BRACED = r'\{[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+\}|(?:\{(?:(?!\[\w+ ")[^{}])*+){2,4}\}'
_COMMENT = rf"{_BRACED}|(?:;|(?<![^\r\n])%)[^\r\n]*|\$\d+|[!?]+"
_NARROW = {ord("、"): ".", ord("。"): "."} | {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
"""East Asian keyboards type full-width letters, digits and marks."""
_SHOWN = 30


@dataclass
class Tagged:
    tags: dict[str, str] = field(default_factory=dict)

    def set_tag(self, name: str, written: str) -> None:
        self.tags[name] = re.sub(r'\\(["\\])', r"\1", written).strip()

    def tag(self, name: str) -> str:
        """In whatever case it is written. Empty if it is missing or unknown."""
        value = next((value for each, value in self.tags.items() if each.lower() == name.lower()), "")
        return "" if value == "?" else value


@dataclass
class Game(Tagged):
    moves: list[str] = field(default_factory=list)
    """The main line as it is written, with any words in it that are no moves."""
    ending: str = ""
    """The result after the last move."""

    @property
    def fault(self) -> str:
        """Why it is not to be played at all."""
        return f"A game may have {MAX_MOVES:,} moves at most." if len(self.moves) > MAX_MOVES else ""

    @property
    def scores(self) -> Scores | None:
        """From `1-0`, or a count such as `21-43`."""
        for result in "".join(self.tag("Result").split()), self.ending:
            if result != "*" and re.fullmatch(_RESULT, result):
                first, second = map(float, re.split("[-–:]", re.sub("1/2|½", "0.5", result)))
                return (1, 0) if first > second else (0, 1) if first < second else (0.5, 0.5)
        return None


def games(text: str, move: str) -> Iterator[Game]:
    """`move` is the pattern of a game's moves. Comments, variations and prose between games are left out."""
    tokens = re.compile(
        rf"(?P<tag>{TAG})|{_COMMENT}|(?P<open>\()|(?P<close>\))|(?P<result>{_RESULT})|(?P<move>{move})"
        r"|(?P<number>\d+)(?:\.|(?![^\s)]))|[-.…,\0\x1a\ufeff]|(?P<word>\S[^\s,(){]*)"
    )
    game, depth, played = Game(), 0, False
    for token in tokens.finditer(text.translate(_NARROW)):
        kind = token.lastgroup
        if kind == "tag":
            anew = bool(game.moves or game.ending) or token["name"] in game.tags
        elif depth:
            anew = False
        elif game.ending:
            anew = kind in ("number", "move")
        else:
            first = kind == "number" and token["number"] == "1" and not text.startswith(".", token.end())
            anew = first and played and len(game.moves) > 1
        if anew:
            if game.tags or played:
                yield _closed(game, depth)
            game, played = Game(), False
        if kind == "tag":
            game.set_tag(token["name"], text[slice(*token.span("value"))])
            depth = 0
        elif kind in ("open", "close"):
            depth = depth + 1 if kind == "open" else max(depth - 1, 0)
        elif depth or game.ending:
            continue
        elif kind == "result":
            game.ending = token[0]
        elif kind == "move" or (kind == "word" and (game.tags or played)):
            if len(game.moves) <= MAX_MOVES:
                game.moves.append(token[0][:_SHOWN])
            played = played or kind == "move"
    if game.tags or played:
        yield _closed(game, depth)


def result_of(scores: Scores | None) -> str:
    if scores is None:
        return "*"
    return "1-0" if scores[0] > scores[1] else "0-1" if scores[0] < scores[1] else "1/2-1/2"


def write_tags(tags: Mapping[str, str]) -> str:
    values = (
        re.sub(r'["\\]', r"\\\g<0>", " ".join(value.expandtabs(1).splitlines())) for value in tags.values()
    )
    return "".join(f'[{name} "{value}"]\n' for name, value in zip(tags, values, strict=True))


def write_moves(moves: Sequence[str]) -> str:
    """Two to a numbered line."""
    return "".join(f"{at // 2 + 1}. {' '.join(moves[at : at + 2])}\n" for at in range(0, len(moves), 2))


def _closed(game: Game, depth: int) -> Game:
    """A variation that never ends has swallowed moves, so it must not pass unseen."""
    if depth:
        game.moves.append("(")
    return game
