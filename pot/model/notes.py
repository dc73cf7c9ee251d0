"""What a table keeps beside its pieces. Each note changes on its own, and all but a Position are public."""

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


RULES, POSITION, STANDING, VARIABLES = "rules", "position", "standing", "variables"


class Variables(_Note, frozen=True):
    """What the buttons of a free table remember, once they have changed any of it."""

    values: dict[str, tuple[int | str, ...]]
    """By name: one, or one for each seat."""

    @property
    def key(self) -> str:
        return VARIABLES


class Picture(Struct, frozen=True, omit_defaults=True):
    """What all see beside the pieces."""

    badges: tuple[str, ...] = ()
    """A few words on each seat's plate: its calls, its stack, that it leads."""
    chart: tuple[tuple[str, ...], ...] = ()
    """A small table above the call box, such as an auction, with its headings first."""
    last: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """The last trick, which anyone may look at: who played which kinds, in order."""


class Ruleset(_Note, frozen=True):
    """It is there while the rules are on."""

    version: int
    options: dict[str, str]
    sides: tuple[tuple[int, ...], ...] = ()
    """The seats that score together, in each column of the score sheet."""
    calls: tuple[tuple[str, ...], ...] = ()
    """Words whose buttons keep their places in these rows."""

    @property
    def key(self) -> str:
        return RULES


class Position(_Note, frozen=True, omit_defaults=True):
    """The rules' own state. No viewer gets it."""

    state: bytes
    plies: int
    steps: bytes = b""
    """Those that lead to the state's layout, from the one that is being shown."""
    due: float = 0
    seat: int = 0
    """When the next is shown, and whose move they are of."""
    mixed: bool = False
    """Whether that move took luck, so that nobody may follow the hidden pieces through its steps."""
    claims: dict[int, bytes] | None = None
    """While claims may be made, until `due`: the action of each seat that has answered."""

    @property
    def key(self) -> str:
        return POSITION


class Standing(_Note, frozen=True, omit_defaults=True):
    """How a game with rules stands, for all to see."""

    waiting: tuple[int, ...]
    status: str = ""
    """Once the game is over, the result in words."""
    scores: tuple[float, ...] = ()
    fault: str = ""
    """Why the game is paused."""
    picture: Picture = Picture()
    until: float = 0
    """When the time for claims ends, by the server's clock."""

    @property
    def key(self) -> str:
        return STANDING


class Ply(_Note, frozen=True):
    """A line of the move list, counted from 1."""

    number: int
    seat: int
    text: str
    action: str
    """As JSON, in a game that has no secrets."""

    @property
    def key(self) -> str:
        return f"ply:{self.number:06}"


class Tally(_Note, frozen=True):
    """A line of the rules' score sheet, counted from 1."""

    number: int
    title: str
    points: tuple[int, ...]
    why: str
    record: str = ""
    """The deal in the game's own format, if the rules make it public."""

    @staticmethod
    def key_of(number: int) -> str:
        return f"tally:{number:06}"

    @property
    def key(self) -> str:
        return self.key_of(self.number)


Note = Turn | Clocks | Score | Label | Ready | Variables | Ruleset | Position | Standing | Ply | Tally


def turn_in(notes: dict[str, Note]) -> int:
    """The seat with the turn marker, or 0."""
    return turn.seat if isinstance(turn := notes.get("turn"), Turn) else 0


def clocks_in(notes: dict[str, Note]) -> Clocks | None:
    return clocks if isinstance(clocks := notes.get("clocks"), Clocks) else None
