"""What a seat can ask of the table. Pieces are named by handle; hidden ones by their container."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pot.model.game import MAX_MARK, MAX_SEATS, Facing
from pot.model.geometry import MAX_LENGTH

MAX_AT_ONCE = 10_000
"""The most pieces that one request may name or draw."""
MAX_SCORE_ROWS = 200
MAX_LABEL = 200

Length = Annotated[float, Meta(ge=-MAX_LENGTH, le=MAX_LENGTH)]
Angle = Annotated[float, Meta(ge=-360, le=360)]
Handles = Annotated[list[int], Meta(min_length=1, max_length=MAX_AT_ONCE)]
Count = Annotated[int, Meta(ge=1, le=MAX_AT_ONCE)]
Name = Annotated[str, Meta(max_length=200)]
Seats = Annotated[list[Annotated[int, Meta(ge=1, le=MAX_SEATS)]], Meta(max_length=MAX_SEATS)]
Spot = tuple[int, Length, Length]


def _spaced(name: str) -> str:
    return "".join(f" {letter.lower()}" if letter.isupper() else letter for letter in name).strip()


class Request(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do", tag=_spaced
):
    """On the wire, `do` is the class's name in lower-case words."""


class Move(Request, frozen=True):
    """Put pieces at new positions, on top of the rest. A board takes along what lies on it."""

    spots: Annotated[list[Spot], Meta(min_length=1, max_length=MAX_AT_ONCE)]
    """Each piece's handle, x and y."""
    to: Name | None = None
    """The common area or the seat's own; by default each piece stays in its area."""
    facing: Facing | None = None
    snap: bool = True


class SetZ(Request, frozen=True):
    """Raise or lower pieces."""

    pieces: Handles
    z: Annotated[float, Meta(ge=-1e12, le=1e12)] | Literal["top", "bottom"]


class NextFace(Request, frozen=True):
    """Turn pieces to their next face, which flips a card."""

    pieces: Handles


class SetFace(Request, frozen=True):
    """Turn pieces to one of their sides, counted from 0, or face up or down."""

    pieces: Handles
    side: Annotated[int, Meta(ge=0)] | Facing


class Rotate(Request, frozen=True):
    """Turn each piece clockwise about its own centre."""

    pieces: Handles
    by: Angle


class Lock(Request, frozen=True):
    """Keep pieces from being moved or turned, or free them."""

    pieces: Handles
    locked: bool = True


class Roll(Request, frozen=True):
    """Turn each piece to a face at random."""

    pieces: Handles


class Mark(Request, frozen=True):
    """Add to a mark that the piece shows, after setting it if `to` is given."""

    piece: int
    name: Name
    by: Annotated[int, Meta(ge=-MAX_MARK, le=MAX_MARK)] = 0
    to: Annotated[int, Meta(ge=-MAX_MARK, le=MAX_MARK)] | None = None


class Draw(Request, frozen=True):
    """Take pieces from a container, or at random from the seat's own area, and send them to any place."""

    source: Name
    count: Count = 1
    to: Name | None = None
    """By default, the seat's own area."""
    at: tuple[Length, Length] | None = None
    pick: Literal["top", "bottom", "random"] = "top"
    facing: Facing | None = None
    snap: bool = True


class Put(Request, frozen=True):
    """Put pieces in a container, or in any seat's private area."""

    pieces: Handles
    into: Name
    bottom: bool = False
    facing: Facing | None = None


class Shuffle(Request, frozen=True):
    """Shuffle a container, or have loose pieces swap places at random."""

    what: Name | Handles


class Deal(Request, frozen=True):
    """Deal `count` pieces to each of the seats, or to all, one at a time from the dealer's left."""

    source: Name
    count: Count = 1
    seats: Seats = []


class Search(Request, frozen=True):
    """Look inside a container, or stop looking."""

    container: Name
    looking: bool = True


class Reset(Request, frozen=True):
    """Set the game up again."""


class Group(Request, frozen=True):
    """Make a pile of pieces, named from the bottom up, where the first of them lies."""

    pieces: Handles
    facing: Facing | None = None
    """For all but the first."""


class MovePile(Request, frozen=True):
    """Move a pile and turn it clockwise. From any other container, all the pieces leave as a new pile."""

    source: Name
    x: Length
    y: Length
    turn: Angle = 0


class Pour(Request, frozen=True):
    """Put all of a container's pieces, in their order, in another or in a seat's private area."""

    source: Name
    into: Name
    bottom: bool = False


class Cut(Request, frozen=True):
    """Cut a container's pieces at a random depth."""

    container: Name


class TurnOver(Request, frozen=True):
    """Turn a whole pile upside down."""

    container: Name


class Spread(Request, frozen=True):
    """Lay a container's pieces out in a row."""

    container: Name


class Gather(Request, frozen=True):
    """Bring all that belongs in a container back, from the hands too, and shuffle it."""

    into: Name


class Peek(Request, frozen=True):
    """See the fronts of face-down pieces, until they leave the table or are shuffled."""

    pieces: Handles


class Show(Request, frozen=True):
    """Let these seats, and no others, see pieces of one's own area."""

    pieces: Handles
    seats: Seats = []


class Seal(Request, frozen=True):
    """Lay pieces face down, or none, and be ready. All turn up once every seat that has a player is ready.

    That takes two seats at least. If the last who was waited for leaves, sealing nothing turns them up.
    """

    pieces: Annotated[list[int], Meta(max_length=MAX_AT_ONCE)] = []


class Unseal(Request, frozen=True):
    """Take a sealed choice back."""


class PassTurn(Request, frozen=True):
    """Give the turn marker to a seat, by default the next player's, and start its clock. 0 puts it away."""

    to: Annotated[int, Meta(ge=0, le=MAX_SEATS)] | None = None


class SetClocks(Request, frozen=True):
    """Give each seat this much time, and `increment` more after each turn. 0 puts the clocks away."""

    seconds: Annotated[int, Meta(ge=0, le=100 * 3600)]
    increment: Annotated[int, Meta(ge=0, le=3600)] = 0


class RunClocks(Request, frozen=True):
    """Start or stop the clock of the seat whose turn it is."""

    running: bool = True


class WriteScore(Request, frozen=True):
    """Fill in a cell of the score sheet, or rub it out."""

    row: Annotated[int, Meta(ge=0, lt=MAX_SCORE_ROWS)]
    seat: Annotated[int, Meta(ge=1, le=MAX_SEATS)]
    points: Annotated[int, Meta(ge=-MAX_MARK, le=MAX_MARK)] | None = None


class WriteLabel(Request, frozen=True):
    """Write a new label, or change or move the one named. With no text it is removed."""

    text: Annotated[str, Meta(max_length=MAX_LABEL)]
    x: Length
    y: Length
    label: Name = ""


TableRequest = (
    Move | SetZ | NextFace | SetFace | Rotate | Lock | Roll | Mark
    | Draw | Put | Shuffle | Deal | Search | Reset
    | Group | MovePile | Pour | Cut | TurnOver | Spread | Gather
    | Peek | Show | Seal | Unseal
    | PassTurn | SetClocks | RunClocks | WriteScore | WriteLabel
)  # fmt: skip
