"""A *token* is all there is to say of a piece but where it lies, as one number. Copies have equal tokens.

From the lowest bit: its kind, its owner, three flags, its face, the seats that it is shown to, and how far
each mark is from its kind's own value. So a revised card keeps its damage, and takes its new health.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from pot.model.game import MAX_MARK, Game, Kind

KIND = (1 << 15) - 1
OWNER_AT, OWNER = 15, 15 << 15
DOWN, BACKED, BOUND = 1 << 19, 1 << 20, 1 << 21
"""It lies face down; it has a back; its owner goes by what it is, and not by where it has been."""
SIDE_AT, SIDE = 22, 255 << 22
SHOWN_AT, SHOWN = 30, 511 << 30
MARKS_AT, MARK_BITS = 39, 32
_MARK, _HALF = (1 << MARK_BITS) - 1, 1 << MARK_BITS - 1
_WHOLE = re.compile(r"[-+]?[0-9]{1,10}")
_AMOUNT = re.compile(r"([-+]?)[$£€¥]? ?([0-9]{1,10})(?:[.,]00?)? ?[$£€¥]?")
"""A whole number as a spreadsheet may show it, such as `$3.00`."""
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False, "": False}


def rank(token: int) -> tuple[int, int]:
    """Its place in a hand or a bag. That of a shown piece must tell nothing of those that are not."""
    return token & SHOWN, token


def spelt(key: str) -> str:
    """What rules call a key or a heading: `On play` is `on_play`, and `red-discs` is `red_discs`."""
    return re.sub(r"\W+", "_", key.casefold())


def typed(texts: list[str]) -> tuple[str, list[Any]]:
    """The type that all these texts have, and their values. An empty one is 0, or no."""
    filled = set(texts) - {""}
    numbers = {text: int(found[1] + found[2]) for text in filled if (found := _AMOUNT.fullmatch(text))}
    if filled and len(numbers) == len(filled) and max(map(abs, numbers.values())) <= MAX_MARK:
        return "number", [numbers.get(text, 0) for text in texts]
    if filled and all(text.casefold() in _ANSWERS for text in filled):
        return "yes/no", [_ANSWERS[text.casefold()] for text in texts]
    return "text", texts


class Mark(NamedTuple):
    at: int
    starts: list[int]
    """By kind."""

    def of(self, token: int) -> int:
        return (self.starts[token & KIND] + (token >> self.at) + _HALF & _MARK) - _HALF

    def set(self, token: int, value: int) -> int:
        return token & ~(_MARK << self.at) | (value - self.starts[token & KIND] & _MARK) << self.at


class Kinds:
    """They are numbered from 1 in the order of their keys, so that a sheet may be sorted in mid-game."""

    def __init__(self, game: Game, marks: Iterable[str]) -> None:
        """`marks` are the rules' own."""
        self._game = game
        self.originals = [-1, *sorted(range(len(game.kinds)), key=lambda kind: game.kinds[kind].key)]
        """The game's number for each."""
        self.numbers = {original: number for number, original in enumerate(self.originals)}
        self.all = [Kind("", "nothing", ()), *(game.kinds[kind] for kind in self.originals[1:])]
        self.faces = [[game.faces[face].name for face in kind.faces[: kind.back]] for kind in self.all]
        """The names of each one's fronts."""
        self.printed = {spelt(name): name for kind in self.all for name in kind.marks}
        """The package's marks."""
        self.mark_names = sorted({*self.printed, *marks})
        self.tag_at = MARKS_AT + MARK_BITS * len(self.mark_names)
        """At a free table, a token ends in a tag that tells which piece it is."""
        self.headings = {spelt(name): name for kind in self.all for name in kind.fields}
        self._fields: dict[str, tuple[str, list[Any]]] = {}
        firsts: dict[int | None, int] = {}
        self.likes = [0, *(firsts.setdefault(kind.back_face, n) for n, kind in enumerate(self.all) if n)]
        """For each, the first with the same back, or with none."""
        self._seats = {spelt(seat.name): number for number, seat in enumerate(game.seats, 1)}
        owners = [self._owner(kind) for kind in self.all]
        # An owner that its back does not tell of would give a hidden piece away.
        mixed = {like for like, owner in zip(self.likes, owners, strict=True) if owner != owners[like]}
        self.fresh = [
            number | BACKED * (kind.back is not None) | (BOUND | owner << OWNER_AT) * plain
            for number, (kind, owner) in enumerate(zip(self.all, owners, strict=True))
            for plain in [bool(owner) and (kind.back is None or self.likes[number] not in mixed)]
        ]
        self.fresh[1:] = [self.turned(token, 0) for token in self.fresh[1:]]

    @cached_property
    def marks(self) -> dict[str, Mark]:
        return {
            name: Mark(
                MARKS_AT + MARK_BITS * at,
                [kind.marks.get(self.printed.get(name, ""), 0) for kind in self.all],
            )
            for at, name in enumerate(self.mark_names)
        }

    @cached_property
    def named(self) -> dict[str, str]:
        """The key of the first kind with each name."""
        return {kind.name: kind.key for kind in reversed(self.all)}

    def field(self, name: str) -> tuple[str, list[Any]]:
        """Its type, and its value by kind."""
        if name not in self._fields:
            self._fields[name] = typed([kind.fields.get(self.headings[name], "") for kind in self.all])
        return self._fields[name]

    def token(self, original: int, side: int) -> int:
        token = self.fresh[self.numbers[original]]
        return token | DOWN if side == self._game.kinds[original].back else self.turned(token, side)

    def turned(self, token: int, side: int) -> int:
        """A face that has a seat's name, as a disc's in othello, makes the piece that seat's."""
        token = token & ~SIDE | side << SIDE_AT
        if (
            not token & BACKED
            and (name := self.faces[token & KIND][side])
            and (seat := self._seats.get(spelt(name)))
        ):
            return token & ~OWNER | BOUND | seat << OWNER_AT
        return token

    def face(self, token: int) -> str:
        faces = self.faces[token & KIND]
        return faces[token >> SIDE_AT & 255] if faces else ""

    def pips(self, token: int) -> int:
        if not token:
            return 0
        return int(name) if _WHOLE.fullmatch(name := self.face(token)[:9]) else (token >> SIDE_AT & 255) + 1

    def changed_marks(self, token: int) -> dict[str, int]:
        """Those of the package that are not as they started, by its own names."""
        if not token >> MARKS_AT:
            return {}
        own, marks = self.all[token & KIND].marks, self.marks
        return {
            name: value for name, start in own.items() if (value := marks[spelt(name)].of(token)) != start
        }

    def _owner(self, kind: Kind) -> int:
        for name in kind.fields.get("owner", ""), kind.key.rpartition(":")[2] if ":" in kind.key else "":
            if name in map(str, range(1, len(self._game.seats) + 1)):
                return int(name)
        return self._seats.get(spelt(kind.fields.get("owner") or kind.key), 0)
