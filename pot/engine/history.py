"""The deeds that can still be taken back, and those that can be done again."""

from collections import deque

from msgspec import Struct

from pot.engine.deeds import Deed, is_hidden, touched
from pot.model.game import Game

DEPTH = 100
"""How many deeds are remembered: of all those that were noticed, and of each player's hidden ones."""
MAX_PIECES = 4000
"""The changed pieces and piles that such a list may hold, besides those of its latest large deed."""
_SMALL = 8


class Back(Struct, frozen=True, array_like=True, gc=False):
    """Which deed of a player's an entry takes back or does again."""

    player: int
    index: int
    redo: bool
    agreed: bool
    """It is done by consent. Such an undo is a rewind: it takes back all later deeds too."""


class Memory(Struct):
    """A history, as it is stored."""

    noticed: list[Deed] = []
    hidden: dict[int, list[Deed]] = {}
    undone: dict[int, list[Deed]] = {}
    horizon: int = 0


class History:
    """Hidden deeds are kept apart, by player: else they would push the others' out, and so be counted."""

    def __init__(self, game: Game, memory: Memory) -> None:
        self._game = game
        self.noticed = deque(memory.noticed)
        self.hidden = {player: deque(deeds) for player, deeds in memory.hidden.items()}
        self.undone = {player: deque(deeds) for player, deeds in memory.undone.items()}
        """The undoings themselves. To redo is to take the last one back."""
        self.horizon = memory.horizon
        """The last noticed deed to be forgotten. Nothing before it can be changed."""

    def memory(self) -> Memory:
        hidden = {player: list(deeds) for player, deeds in self.hidden.items()}
        undone = {player: list(deeds) for player, deeds in self.undone.items()}
        return Memory(list(self.noticed), hidden, undone, self.horizon)

    def noticed_after(self, index: int) -> list[Deed]:
        return [deed for deed in self.noticed if deed.index > index]

    def all_from(self, index: int) -> list[Deed]:
        deeds = (deed for each in (self.noticed, *self.hidden.values()) for deed in each)
        return sorted((deed for deed in deeds if deed.index >= index), key=lambda deed: deed.index)

    def record(self, deed: Deed, back: Back | None) -> bool:
        """Take in an entry that changed the table. Returns whether others could notice it."""
        changes = deed.changes
        noticed = bool(changes.events) or not is_hidden(self._game, deed.seat, changes)
        if back and not back.redo:
            self._undo(deed, back, noticed)
            return noticed
        if back:
            self.undone[deed.player].pop()
        # What only a vote can redo outlasts hidden deeds, since all would see its loss.
        elif (undone := self.undone.get(deed.player)) and (noticed or not undone[-1].binding):
            del self.undone[deed.player]
        if noticed:
            if forgotten := _push(self.noticed, deed):
                self.horizon = forgotten
        elif changes.pieces:
            _push(self.hidden.setdefault(deed.player, deque()), deed)
        return noticed

    def _undo(self, undoing: Deed, back: Back, noticed: bool) -> None:
        def stands(deed: Deed) -> bool:
            return deed.index < back.index if back.agreed else deed.index != back.index

        game, own = self._game, self.undone.pop(back.player, deque())
        if own and any(
            deed.player != back.player and not stands(deed) for deed in self.noticed_after(own[-1].index)
        ):
            own.clear()
        if noticed:
            keys = touched(game, undoing.changes)
            self.undone = {
                player: deeds
                for player, deeds in self.undone.items()
                if not back.agreed
                and all(not each.binding and keys.isdisjoint(touched(game, each.changes)) for each in deeds)
            }
        _push(own, undoing)
        self.undone[back.player] = own
        self.noticed = deque(filter(stands, self.noticed))
        self.hidden = {player: deque(filter(stands, deeds)) for player, deeds in self.hidden.items()}


def _push(deeds: deque[Deed], deed: Deed) -> int:
    """Add a deed. Returns the index of the last that had to go for it, or 0."""
    forgotten = deeds.popleft().index if len(deeds) >= DEPTH else 0
    if len(deed.changes.pieces) + len(deed.changes.piles) > _SMALL:
        weight = sum(map(_weight, deeds))
        while weight > MAX_PIECES:
            weight -= _weight(deeds[0])
            forgotten = deeds.popleft().index
    deeds.append(deed)
    return forgotten


def _weight(deed: Deed) -> int:
    return len(deed.changes.pieces) + len(deed.changes.piles)
