"""The values that make up a table's state, and the changes that lead from one state to the next."""

from typing import Literal

from msgspec import Struct

from pot.model.game import COMMON, Container
from pot.model.notes import Note

Viewer = int
"""A set of seats: bit n is seat n. Bit 0 is set for every viewer, so a spectator is 1."""
SPECTATOR: Viewer = 1
EVERYONE: Viewer = 0b1_1111_1111


def viewer_of(*seats: int) -> Viewer:
    return SPECTATOR | sum(1 << seat for seat in set(seats))


def seats_in(viewer: Viewer) -> tuple[int, ...]:
    return tuple(seat for seat in range(1, viewer.bit_length()) if viewer >> seat & 1)


class Piece(Struct, frozen=True, array_like=True, gc=False):
    """A piece as the server knows it. No client ever gets one."""

    number: int
    kind: int
    place: str
    x: float = 0
    y: float = 0
    z: float = 0
    angle: float = 0
    side: int = 0
    handle: int = 0
    """What clients call it until it changes place or is shuffled; 0 while it is shut in a container."""
    locked: bool = False
    shown: int = 0
    """The seats that see its front wherever it is, as a viewer's bits."""
    marks: dict[str, int] | None = None
    """The marks that differ from its kind's."""
    sealed: int = 0
    """The seat whose sealed choice it is. Until all are turned up, no request can name it."""


class Pile(Struct, frozen=True, omit_defaults=True, gc=False):
    """A container made in play, in the common area."""

    name: str
    x: float
    y: float
    z: float
    angle: float
    closed: bool = False
    """Nobody may look inside, since it took in a container that not everyone could look in."""

    @property
    def place(self) -> str:
        return COMMON

    @property
    def number(self) -> int:
        return int(self.name.removeprefix("pile:"))

    def container(self) -> Container:
        return Container(
            self.name, "a pile", x=self.x, y=self.y, angle=self.angle, look="nobody" if self.closed else "all"
        )


Verb = Literal[
    "move", "turn", "rotate", "lock", "unlock", "roll", "mark", "draw", "put", "shuffle", "deal", "reset",
    "search", "peek", "show", "hide", "group", "cut", "spread", "gather", "carry", "pour", "overturn",
    "seal", "unseal", "reveal", "pass", "clocks", "start", "stop", "score", "label",
    "join", "sit", "unseat", "say", "kick", "readmit", "hand", "host", "invited", "doors",
    "undo", "redo", "rewind", "propose", "agree", "refuse", "withdraw", "lapse", "agreed", "keep",
    "revise", "add", "remove", "unstock", "clear", "play", "note", "press",
    "bot", "stand in", "hand back", "hint",
]  # fmt: skip
MAX_NAMED = 20
"""A line of the log names at most this many pieces."""
GONE = "gone/"
"""In the log, it comes before the label of a container that a revision has done away with."""


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """A line of the log, before it is put in words."""

    verb: Verb
    seat: int
    count: int = 1
    faces: tuple[int, ...] = ()
    """The pieces concerned, for the viewers in `told`; the others get only their count."""
    source: str = ""
    target: str = ""
    text: str = ""
    seats: tuple[int, ...] = ()
    told: Viewer = EVERYONE
    names: tuple[str, ...] = ()
    """In place of `faces`, in and before a revision, which numbers the faces anew."""


class Changes(Struct, array_like=True, gc=False):
    """Each changed value, before and after. A piece is None while it is part of a supply's stock."""

    pieces: list[tuple[Piece | None, Piece | None]] = []
    piles: list[tuple[Pile | None, Pile | None]] = []
    events: list[Event] = []
    mixed: Viewer = 0
    """The viewers who saw pieces being shuffled, and so may not learn which went where."""
    notes: list[tuple[Note | None, Note | None]] = []


class Refusal(Struct, frozen=True):
    """Why a request changed nothing. The reason rests only on what the one who asked can see."""

    reason: str
