"""What a table keeps beside its pieces. Notes are public, and each is changed on its own."""

from msgspec import Struct


class _Note(Struct, frozen=True, gc=False, tag_field="note", tag=str.lower):
    pass


class Turn(_Note, frozen=True):
    """The turn marker."""

    seat: int

    @property
    def key(self) -> str:
        return "turn"


class Clocks(_Note, frozen=True):
    """Each seat's time. The clock of the seat with the turn marker runs."""

    left: tuple[float, ...]
    """Seconds, by seat, as they were at `since`. They go below 0 once a seat is out of time."""
    increment: float
    since: float | None
    """When the running clock was started, by the server's time; None while all are stopped."""

    @property
    def key(self) -> str:
        return "clocks"

    def at(self, now: float, turn: int) -> tuple[float, ...]:
        spent = 0 if self.since is None else max(0, now - self.since)
        return tuple(left - spent if seat == turn else left for seat, left in enumerate(self.left, 1))


class Score(_Note, frozen=True):
    """One cell of the score sheet. Rows count from 0."""

    row: int
    seat: int
    points: int

    @property
    def key(self) -> str:
        return f"score:{self.row}:{self.seat}"


class Label(_Note, frozen=True):
    """Words on the felt."""

    key: str
    text: str
    x: float
    y: float


class Ready(_Note, frozen=True):
    """A seat has made its sealed choice."""

    seat: int

    @property
    def key(self) -> str:
        return f"ready:{self.seat}"


Note = Turn | Clocks | Score | Label | Ready


def turn_in(notes: dict[str, Note]) -> int:
    """The seat with the turn marker, or 0."""
    return turn.seat if isinstance(turn := notes.get("turn"), Turn) else 0


def clocks_in(notes: dict[str, Note]) -> Clocks | None:
    return clocks if isinstance(clocks := notes.get("clocks"), Clocks) else None
