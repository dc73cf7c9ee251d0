"""A game: all that a package fixes, for one number of players and one choice of options.

Every player has it, so nothing here is secret. A *place* is the name of an area or of a container.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from msgspec import Struct

from pot.model.face import Face, Outline
from pot.model.geometry import Posed, from_board
from pot.model.grid import Grid

COMMON = "table"
BOX = "box"
MAX_SEATS = 8
MAX_PIECES = 100_000
MAX_MARK = 1_000_000_000

Facing = Literal["up", "down"]
Order = Literal["z", "fifo", "filo", "random"]
Who = Literal["all", "owner", "nobody"]


def hand(seat: int) -> str:
    """The name of a seat's private area. Seats count from 1."""
    return f"hand:{seat}"


@dataclass(frozen=True)
class Seat:
    name: str
    colour: str
    angle: float
    """Where the seat is, in degrees clockwise from the near edge. Its pieces lie at this angle."""


@dataclass(frozen=True)
class Area:
    name: str
    width: float
    height: float
    seat: int = 0
    """The only seat that sees it, or 0 for the common area."""
    fanned: bool = False
    """Shown as a hand of cards, in the order of x, and not as a free surface."""
    outline: Outline = "rect"
    colour: str = "#2e6b4f"


@dataclass(frozen=True)
class Kind:
    """What the copies of a piece have in common."""

    key: str
    name: str
    faces: tuple[int, ...]
    """Numbers of the game's faces. A *side* is an index into this; side 0 is the front."""
    back: int | None = None
    """The side that hides the piece, if it has one."""
    fields: dict[str, str] = field(default_factory=dict)
    marks: dict[str, int] = field(default_factory=dict)
    """The value that each mark starts with."""
    board: bool = False
    """It stays beneath other pieces, and carries those that lie on it."""
    die: bool = False

    @property
    def back_face(self) -> int | None:
        return None if self.back is None else self.faces[self.back]

    def side_facing(self, facing: Facing | None, side: int) -> int:
        """The side that shows once a piece that shows `side` is laid that way up."""
        if self.back is None or facing is None:
            return side
        return self.back if facing == "down" else 0 if side == self.back else side


@dataclass(frozen=True)
class Container:
    name: str
    """Its place: the package's key, or `key:2` for seat 2's copy."""
    label: str
    area: str = COMMON
    x: float = 0
    y: float = 0
    angle: float = 0
    width: float = 63
    height: float = 88
    board: int | None = None
    """The number of the piece that it moves and turns with; x, y and angle are then on that piece."""
    background: int | None = None
    accepts: frozenset[int] | None = None
    """The faces that may go in, or None for all. Going by kind would give a face-down piece away."""
    order: Order = "filo"
    owner: int = 0
    draw: Who = "all"
    look: Who = "all"
    facing: Facing | None = None
    """Which way up pieces land in it; None leaves them as they are."""
    refill: str | None = None
    """The container whose pieces are shuffled into this one when a draw finds it empty."""
    supply: int | None = None
    """The number of the kind that it never runs out of."""

    def pose(self, board: Callable[[int], Posed]) -> tuple[float, float, float]:
        """Its x, y and angle in its area; `board` finds a board by number."""
        if self.board is None:
            return self.x, self.y, self.angle
        under = board(self.board)
        return *from_board(under, self.x, self.y), under.angle + self.angle


@dataclass(frozen=True, slots=True)
class Start:
    """Where one piece begins. In a container or an area, later pieces lie above earlier ones."""

    kind: int
    place: str
    x: float = 0
    y: float = 0
    angle: float = 0
    side: int = 0
    locked: bool = False


@dataclass(frozen=True)
class Step:
    """One step of the set-up: shuffle a container, or deal from it."""

    action: Literal["shuffle", "deal"]
    source: str
    count: int = 0
    """How many go to each place. To a grid: how many in all, one to a point, starting again when full."""
    places: tuple[str, ...] = ()
    grid: Grid | None = None
    facing: Facing | None = None


class Traits(Struct, frozen=True):
    """What anyone can tell from a face alone, whichever kind is behind it."""

    label: str
    sides: tuple[str, ...]
    """A name for each side that every such piece has."""
    hidden: bool
    """The face is a back."""
    card: bool
    """The piece has a back, so it can be hidden and piled."""
    board: bool
    die: bool
    marks: tuple[str, ...]
    kind: Kind | None
    """The kind, if only one has this face."""


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    seats: tuple[Seat, ...]
    areas: dict[str, Area]
    """COMMON, and `hand(n)` for each seat."""
    faces: tuple[Face, ...]
    kinds: tuple[Kind, ...]
    starts: tuple[Start, ...]
    """A piece's number is its index here."""
    containers: dict[str, Container]
    """By name, BOX among them."""
    grids: tuple[Grid, ...] = ()
    setup: tuple[Step, ...] = ()
    upright: bool = False
    """Whether pieces stay upright when the table is turned, until a player chooses otherwise."""

    @cached_property
    def traits(self) -> list[Traits]:
        """By face number."""
        showing: list[list[Kind]] = [[] for _ in self.faces]
        for kind in self.kinds:
            for face in set(kind.faces):
                showing[face].append(kind)
        return [self._traits(face, kinds) for face, kinds in enumerate(showing)]

    @cached_property
    def anchors(self) -> frozenset[int]:
        """The numbers of the boards that have grids or containers attached."""
        boards = [grid.board for grid in self.grids] + [each.board for each in self.containers.values()]
        return frozenset(board for board in boards if board is not None)

    @cached_property
    def private(self) -> dict[str, int]:
        """The seat behind each place that only one seat sees: its area, and the containers there."""
        seats = {name: area.seat for name, area in self.areas.items() if area.seat}
        return seats | {
            name: seats[each.area] for name, each in self.containers.items() if each.area in seats
        }

    def outside(self, place: str) -> str:
        """The place as the other seats know it: all within a private area is just that area."""
        return hand(self.private[place]) if place in self.private else place

    def angle_from(self, seat: int, face: int) -> float:
        """The angle at which a piece lands on the table: a card faces its player, unless all stay upright."""
        return self.seats[seat - 1].angle if seat and self.traits[face].card and not self.upright else 0

    def name_in_log(self, face: int, rolled: bool) -> str:
        return (rolled and self.faces[face].name) or self.traits[face].label

    def grids_for(self, area: str, face: int) -> list[Grid]:
        """The grids of an area that attract a piece showing this face."""
        board = self.traits[face].board
        return [
            grid
            for grid in self.grids
            if grid.area == area and (not board if grid.attracts is None else face in grid.attracts)
        ]

    def _traits(self, face: int, kinds: list[Kind]) -> Traits:
        only = kinds[0] if len(kinds) == 1 else None
        hidden = any(kind.back_face == face for kind in kinds)
        name = self.faces[face].name
        if kinds and len({kind.name for kind in kinds}) == 1:
            side = name or ("face down" if hidden else "")
            label = f"{kinds[0].name} ({side})" if side else kinds[0].name
        else:
            label = name or ("face-down piece" if hidden else "piece")
        count = min((len(kind.faces) for kind in kinds), default=0)
        names = [self.faces[each].name for each in only.faces] if only else [""] * count
        return Traits(
            label=label,
            sides=tuple(each or f"Face {side + 1}" for side, each in enumerate(names)),
            hidden=hidden,
            card=any(kind.back is not None for kind in kinds),
            board=any(kind.board for kind in kinds),
            die=any(kind.die for kind in kinds),
            marks=self.faces[face].marks,
            kind=only,
        )
