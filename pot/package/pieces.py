"""Reads `pieces` for each game of a package. What no player count or option bears on is read once."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from pot.model.game import Seat
from pot.package.gist import gist
from pot.package.kinds import Batch, Kinds
from pot.package.memo import Memo
from pot.package.seats import may_repeat
from pot.package.starts import Stowed
from pot.package.tree import Node
from pot.package.values import Value


class Pieces:
    def __init__(self, memo: Memo) -> None:
        self.stowed: dict[Batch, Stowed | None] = {}
        self._memo = memo
        self._bases: dict[tuple[tuple[str, str], ...], Kinds] = {}
        self._seatless: dict[str, bool] = {}

    def kinds(self, pieces: Value, seats: Sequence[Seat], find_set: Callable[[Value], Value]) -> Kinds:
        entries = dict(pieces.items())
        pieces.report.spend(len(entries) // 2)
        fixed = {key for key, entry in entries.items() if self._is_fixed(entry)}
        # Games can share only the kinds that are numbered first, so sheets, which are long, go ahead.
        order = sorted(entries, key=lambda key: not (key in fixed and "rows" in entries[key]))
        base = self._base({key: entries[key] for key in takewhile(fixed.__contains__, order)})
        pieces.report.spend(len(base.all) // 10)
        kinds = Kinds(self._memo, seats, find_set, base)
        for key in order[len(base.batches) :]:
            kinds.read(key, entries[key])
        kinds.boards = {key: kinds.boards[key] for key in entries}
        kinds.batches = {key: kinds.batches[key] for key in entries}
        return kinds

    def _base(self, entries: dict[str, Value]) -> Kinds:
        written = tuple((key, gist(entry.node)[0]) for key, entry in entries.items())
        if written not in self._bases:
            base = self._bases[written] = Kinds(self._memo, (), _no_set, None)
            for key, entry in entries.items():
                base.read(key, entry)
                self.stowed.update(dict.fromkeys(base.batches[key]))
        return self._bases[written]

    def _is_fixed(self, entry: Value) -> bool:
        """Whether it makes the same kinds in every game in which it is written so."""
        digest, blanks = gist(entry.node)
        entry.report.spend(len(blanks) // 20)
        if digest not in self._seatless:
            self._seatless[digest] = _is_seatless(entry.node)
        return self._seatless[digest] and entry.scope.keys().isdisjoint(blanks)


def _is_seatless(entry: Node) -> bool:
    """A set counts as having seats, since its variants may go by them."""
    if may_repeat(entry) or entry.child("set"):
        return False
    kinds = entry.child("kinds")
    return not (kinds and isinstance(kinds.content, dict)) or all(map(_is_seatless, kinds.content.values()))


def _no_set(value: Value) -> Value:
    raise AssertionError("an entry that takes from a set is never shared between games")
