"""A state's pieces as a table lays them out."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from pot.rules.contract import Laid, Layout
from pot.rules.written.kinds import DOWN, KIND, SHOWN_AT, SIDE, SIDE_AT
from pot.rules.written.setting import Setting

_ASKEW = 40
"""Degrees."""
_KEYS, _MARK = 40, 10
"""Characters in the layout of a piece and of a mark, beside their names."""


class Laying:
    def __init__(self, setting: Setting) -> None:
        self._setting, places = setting, setting.places
        self._shown = [place for place in places.all if place not in (*places.supplies, places.table)]
        self._stack = lru_cache(1024)(self._stack_of)
        self._sizes = [
            _KEYS + len(kind.key) + sum(_MARK + len(name) for name in kind.marks)
            for kind in setting.kinds.all
        ]

    def size(self, w: Sequence[Any]) -> int:
        """About the most characters that its layout takes. That rests on no secret."""
        places, sizes = self._setting.places, self._sizes
        pieces = sum(sizes[token & KIND] for place in self._shown for token in w[place])
        return pieces + _KEYS * len(places.containers)

    def layout(self, w: Sequence[Any], tumbling: Collection[int] = ()) -> Layout:
        """Of a state or a world. What lies on the `tumbling` points is askew, as a die in mid-roll."""
        places = self._setting.places
        return {
            places.spots[place]: self._stack(w[place], place in places.hands, _ASKEW * (place in tumbling))
            for place in self._shown
            if w[place] or place in places.containers
        }

    def _stack_of(self, tokens: Sequence[int], held: bool, turn: int) -> tuple[str | Laid, ...]:
        """A hand is in the package's order, which keeps suits together."""
        if held:
            tokens = sorted(tokens, key=lambda token: self._setting.kinds.originals[token & KIND])
        return tuple(self._laid(token, turn) for token in tokens)

    def _laid(self, token: int, turn: int) -> str | Laid:
        kinds = self._setting.kinds
        key = kinds.all[token & KIND].key
        shown = tuple(seat for seat in self._setting.seats if token >> SHOWN_AT + seat & 1)
        laid = Laid(key, self._side(token), turn, shown, tuple(kinds.changed_marks(token).items()))
        return key if laid == Laid(key) else laid

    def _side(self, token: int) -> str:
        if token & DOWN:
            return "back"
        side, names = (token & SIDE) >> SIDE_AT, self._setting.kinds.faces[token & KIND]
        if not side:
            return ""
        return (
            names[side]
            if names[side] not in ("", "back") and names.count(names[side]) == 1
            else f"#{side + 1}"
        )
