"""What is stored of a table. Resuming applies stored changes, and never decides again."""

from typing import Any

from msgspec import Struct, field

from pot.engine.consent import Votes
from pot.engine.doors import Doors
from pot.engine.history import Back, Memory
from pot.engine.luck import Keying, Luck
from pot.engine.players import Kept, Player
from pot.engine.results import Book
from pot.model.notes import Note
from pot.model.state import Changes, Event, Piece, Pile


class Revision(Struct, frozen=True, array_like=True):
    """A table's new package. The table that it leads to is a snapshot, stored in the same commit."""

    package: str
    files: dict[str, bytes | None]
    """Those that differ from the package before; None for one that is gone."""
    agreed: bool = False
    """Only the written rules changed, by consent. The entry's changes then lead to that table too."""


class Entry(Struct, array_like=True, gc=False):
    """One accepted request. Its index in the journal counts from 1."""

    player: int
    seq: int
    """The player's own number for the request, or 0 for joining."""
    time: float
    seat: int
    """The seat that changed the table, or 0 if the pieces and notes stay as they are."""
    request: Any
    """A record of what was asked. It reads back as plain data, so old entries outlive changes to requests."""
    changes: Changes
    players: list[tuple[Player | None, Player | None]] = []
    binding: bool = False
    """Luck or a vote decided it."""
    back: Back | None = None
    votes: Votes | None = None
    """As they now stand, if they changed."""
    saver: int = 0
    """The player who is to be sent the whole table."""
    revision: Revision | None = None
    doors: Doors | None = None
    draw: str = ""
    """The sort of luck that it took, if any."""
    keying: Keying | None = None


class Progress(Struct, array_like=True):
    """How far a player's requests have got, so that one sent again applies once."""

    seq: int = 0
    """The last that was accepted."""
    gaps: list[tuple[int, int]] = []
    """The latest runs of numbers below it that were refused, first and last."""

    def advance(self, seq: int) -> None:
        if seq > self.seq + 1:
            self.gaps = [*self.gaps[-99:], (self.seq + 1, seq - 1)]
        self.seq = seq

    def refused(self, seq: int) -> bool:
        return any(first <= seq <= last for first, last in self.gaps)


class Moment(Struct, frozen=True, array_like=True):
    """A point of a journal: its steps are the entries that changed the table for all to notice."""

    step: int
    index: int


class Edition(Struct, frozen=True, array_like=True):
    """The entry of a revision, and the hash of its package."""

    index: int
    package: str
    agreed: bool = False


class Snapshot(Struct):
    """A table after `index` entries. The one at 0 is the set-up."""

    index: int
    pieces: list[Piece]
    piles: list[Pile]
    height: dict[str, float]
    players: list[Player] = []
    progress: dict[int, Progress] = {}
    log: list[Event] = []
    notes: list[Note] = []
    next_number: int = 0
    memory: Memory = field(default_factory=Memory)
    votes: Votes = field(default_factory=Votes)
    steps: int = 0
    marks: list[Moment] = []
    """Where the stored snapshots are, so that a replay finds one without reading the rest."""
    kept: list[Kept] = []
    editions: list[Edition] = []
    doors: Doors = Doors()
    luck: Luck = field(default_factory=Luck)
    book: Book = Book()
