"""Where every piece is, with the indexes that keep a change's cost apart from the table's size."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter

from pot.model.game import Game
from pot.model.notes import Note
from pot.model.state import Changes, Piece, Pile

by_z = attrgetter("z")


class Table:
    """Changes only through `apply`. It starts empty: a reset sets the game up."""

    def __init__(
        self, game: Game, pieces: Iterable[Piece] = (), piles: Iterable[Pile] = (), notes: Iterable[Note] = ()
    ) -> None:
        self.game = game
        self.pieces: dict[int, Piece] = {}
        self.piles: dict[str, Pile] = {}
        self.notes = {note.key: note for note in notes}
        self.handles: dict[int, int] = {}
        """The number of the piece behind each handle."""
        self.stacks: dict[str, list[Piece]] = {}
        """Each container's pieces from the bottom up. No two have the same z."""
        self.loose: dict[str, set[int]] = {area: set() for area in game.areas}
        self.backs: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
        """For each seat, how many pieces with each back its private area and the containers there hold."""
        self.height = dict.fromkeys(game.areas, 0.0)
        """No z in the area is further from 0. Each area has its own, so that z counts no hidden moves."""
        self.shown: dict[str, set[int]] = {}
        """The numbers of the pieces that are shown to some seat, by place."""
        self.next_number = len(game.starts)
        self.apply(Changes([(None, piece) for piece in pieces], [(None, pile) for pile in piles]))

    def contents(self, place: str) -> list[Piece]:
        """The pieces directly in a place, from the bottom up."""
        if place in self.loose:
            return sorted(
                (self.pieces[number] for number in self.loose[place]), key=attrgetter("z", "handle")
            )
        return self.stacks.get(place, []).copy()

    def apply(self, changes: Changes) -> None:
        leaving, arriving = [], []
        for before, after in changes.pieces:
            if (
                before
                and after
                and before.handle == after.handle
                and before.shown == after.shown
                and before.place == after.place in self.loose
            ):
                self.pieces[after.number] = after
                if abs(after.z) > self.height[after.place]:
                    self.height[after.place] = abs(after.z)
                continue
            if before:
                leaving.append(before)
            if after:
                arriving.append(after)
        if leaving or arriving:
            # In these orders a whole stack comes off its list's end and goes on again there.
            for piece in sorted(leaving, key=by_z, reverse=True):
                self._remove(piece)
            for piece in sorted(arriving, key=by_z):
                self._add(piece)
        for old, new in changes.piles:
            if new:
                self.piles[new.name] = new
                self.height[new.place] = max(self.height[new.place], abs(new.z))
            elif old:
                del self.piles[old.name]
        for was, note in changes.notes:
            if note:
                self.notes[note.key] = note
            elif was:
                del self.notes[was.key]

    def _remove(self, piece: Piece) -> None:
        del self.pieces[piece.number]
        self.handles.pop(piece.handle, None)
        if piece.place in self.loose:
            self.loose[piece.place].remove(piece.number)
        else:
            stack = self.stacks[piece.place]
            del stack[bisect_left(stack, piece.z, key=by_z)]
            if not stack:
                del self.stacks[piece.place]
        if piece.shown:
            self.shown[piece.place].remove(piece.number)
            if not self.shown[piece.place]:
                del self.shown[piece.place]
        self._count(piece, -1)

    def _add(self, piece: Piece) -> None:
        self.pieces[piece.number] = piece
        self.next_number = max(self.next_number, piece.number + 1)
        if piece.handle:
            self.handles[piece.handle] = piece.number
        if piece.place in self.loose:
            self.loose[piece.place].add(piece.number)
            self.height[piece.place] = max(self.height[piece.place], abs(piece.z))
        else:
            insort(self.stacks.setdefault(piece.place, []), piece, key=by_z)
        if piece.shown:
            self.shown.setdefault(piece.place, set()).add(piece.number)
        self._count(piece, 1)

    def _count(self, piece: Piece, step: int) -> None:
        if seat := self.game.private.get(piece.place):
            self.backs[seat][self.game.kinds[piece.kind].back_face] += step
