"""The changes that take deeds back. All is restored but handles and the time of day."""

from collections.abc import Iterator, Sequence
from math import inf, nextafter
from typing import TypeVar

from msgspec.structs import replace

from pot.engine.deeds import Deed, stacks_in
from pot.model.chance import Chance
from pot.model.notes import Clocks, Note, Turn, turn_in
from pot.model.state import Changes, Piece, Pile, Viewer
from pot.model.table import Table

T = TypeVar("T")
K = TypeVar("K")


def reversal(table: Table, deeds: Sequence[Deed], mixed: Viewer, chance: Chance, now: float) -> Changes:
    """`deeds` are in the order that they were done. `mixed` are the viewers who may not follow the pieces."""
    pieces: dict[int, Piece | None] = {}
    piles: dict[str, Pile | None] = {}
    notes: dict[str, Note | None] = {}
    renamed: set[int] = set()
    stacks: set[str] = set()
    for deed in reversed(deeds):
        changes = deed.changes
        for before, after in changes.pieces:
            if piece := before or after:
                pieces[piece.number] = before
                if not (before and after and before.handle == after.handle):
                    renamed.add(piece.number)
        piles |= {pile.name: old for old, new in changes.piles if (pile := old or new)}
        earlier = {note.key: was for was, is_now in changes.notes if (note := was or is_now)}
        notes |= earlier
        if isinstance(clocks := earlier.get("clocks"), Clocks) and clocks.since is not None:
            # The clocks go on from what they read then, so that nobody pays for the time in between.
            turn = notes.get("turn", Turn(turn_in(table.notes)))
            left = clocks.at(deed.time, turn.seat if isinstance(turn, Turn) else 0)
            notes["clocks"] = replace(clocks, left=left, since=now)
        stacks |= stacks_in(table.game, changes)
    for name in stacks & table.stacks.keys():
        # Each is told anew, or its silence would say that the piece drawn from it was the one just put in.
        pieces.setdefault(table.stacks[name][-1].number, table.stacks[name][-1])
    _keep_stacks_apart(table, pieces, stacks)
    _give_handles(table, pieces, renamed, chance)
    return Changes(
        _pairs(table.pieces, pieces), _pairs(table.piles, piles), [], mixed, _pairs(table.notes, notes)
    )


def _keep_stacks_apart(table: Table, pieces: dict[int, Piece | None], stacks: set[str]) -> None:
    """A private container may have been rearranged by deeds that are forgotten, and stay as they are."""
    taken = {
        (name, piece.z)
        for name in stacks & table.game.private.keys()
        for piece in table.stacks.get(name, ())
        if piece.number not in pieces
    }
    for number, piece in pieces.items():
        if piece and piece.place in stacks:
            while (piece.place, piece.z) in taken:
                piece = pieces[number] = replace(piece, z=nextafter(piece.z, inf))
            taken.add((piece.place, piece.z))


def _give_handles(table: Table, pieces: dict[int, Piece | None], renamed: set[int], chance: Chance) -> None:
    """A piece keeps its present handle only if it had one handle throughout. No old one comes back."""
    used: set[int] = set()
    # In an order that owes nothing to what the pieces are.
    named = sorted((piece for piece in pieces.values() if piece and piece.handle), key=_where)
    for piece in named:
        present = table.pieces.get(piece.number)
        if present and present.handle and present.place == piece.place and piece.number not in renamed:
            handle = present.handle
        else:
            handle = next(each for each in _handles(table, piece, chance) if each not in used)
            used.add(handle)
        pieces[piece.number] = replace(piece, handle=handle)


def _where(piece: Piece) -> tuple[str, int, float, int]:
    return piece.place, -piece.shown, piece.z, piece.handle


def _handles(table: Table, piece: Piece, chance: Chance) -> Iterator[int]:
    """Each place has its own stream, so that the handles in view count none that are not."""
    while True:
        handle = 1 + chance.below(2**31 - 1, f"handles {piece.place}")
        if handle not in table.handles and f"pile:{handle}" not in table.piles:
            yield handle


def _pairs(present: dict[K, T], wanted: dict[K, T | None]) -> list[tuple[T | None, T | None]]:
    return [(present.get(key), value) for key, value in wanted.items() if value or key in present]
