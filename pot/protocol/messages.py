"""The messages. Each is one JSON object in one text frame, named by its `is` field."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Raw, Struct, field, json

from pot.engine.answering import AnyRequest
from pot.engine.consent import Proposal
from pot.engine.doors import Doors
from pot.engine.holds import Held
from pot.engine.players import Person, SeatNumber, Wish
from pot.engine.saving import MAX_SAVED, SavedTable
from pot.model.requests import MAX_AT_ONCE, Length, Name
from pot.model.view import Update
from pot.release import release
from pot.rules import Gesture

VERSION = 1
MAX_MESSAGE = 1 << 20
"""The most bytes in one message to a server."""
CHUNK = 1 << 18
"""A package travels in binary messages of this many bytes."""
MAX_NAME = 40

Seq = Annotated[int, Meta(ge=1, le=2**53)]
Pledge = Annotated[str, Meta(pattern="^([0-9a-f]{64})?$")]
Token = Annotated[str, Meta(min_length=16, max_length=200)]


class Goodbye(IntEnum):
    """Close codes. The close frame's reason is for the user to read."""

    FINAL = 4000
    RETRY = 4001
    LOG_IN = 4002
    """Final, until the player has a session at the club."""


class Message(Struct, frozen=True, omit_defaults=True, tag_field="is", tag=str.lower):
    pass


class Greeting(Struct):
    """What the first message has in every version of the protocol."""

    version: int


class Hello(Message, frozen=True):
    """The first message to `/tables/ID`. The client makes up its token, and keeps it to come back."""

    version: int
    secret: Name
    token: Token
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    wish: Wish = "any"
    session: Name = ""
    """A club member's, which holds the seat in place of the token."""
    pledge: Pledge = ""
    """The hash of a secret, for a client that wants a share in the table's luck."""
    window: Name = ""
    """Made up by the client, and the same on each of its links, so that it is not taken for a second one."""

    def comes_before(self, window: str) -> bool:
        """Whether one program opened this window first. Its windows are `NAME-COUNT`, all of one length."""
        program, dash, _ = self.window.rpartition("-")
        return bool(dash) and window.startswith(program + dash) and self.window < window


class Open(Message, frozen=True):
    """The first message to `/tables`: open a table. The secret is the server's own."""

    version: int
    secret: Name
    package: Name
    size: Annotated[int, Meta(ge=1)]
    seats: int
    options: dict[Name, Name] = {}
    saved: Annotated[int, Meta(ge=0, le=MAX_SAVED)] = 0
    """The size of the saved table to go on from, if the game is not to be set up."""
    playtest: bool = False
    """Whether its host may revise it."""


class Revise(Message, frozen=True):
    """The host's first message on a link of its own to a playtest: go on with another package."""

    version: int
    secret: Name
    token: Token
    package: Name
    base: Name
    """A package that the table has had."""
    size: Annotated[int, Meta(ge=1)]
    """Of the patch that leads from the base to the package."""
    session: Name = ""


class Fetch(Message, frozen=True):
    """Ask the other end for the chunk of the zipped package that starts at this byte."""

    offset: Annotated[int, Meta(ge=0)]
    saved: bool = False
    """The server wants the saved table instead."""
    patch: tuple[Name, Name] | None = None
    """The client wants the patch from one of the table's packages to another instead."""
    proof: Annotated[int, Meta(ge=0)] | None = None
    """The client wants the journal of the game that was over in this round instead."""
    held: tuple[Annotated[int, Meta(ge=0)], Annotated[int, Meta(ge=0)]] = (0, 0)
    """How many of that journal's entries and shares the client has from earlier games, and so is not sent."""


class Ask(Message, frozen=True):
    """A request. `seq` grows with each one, so that it can safely be sent again."""

    seq: Seq
    seat: int
    request: AnyRequest


class Asked(Struct):
    """As much of a malformed Ask as is needed to refuse it."""

    seq: Seq


class Grab(Message, frozen=True):
    """Pick up pieces or a pile, or start to draw from a container, with the pointer at x, y."""

    seat: int
    x: Length
    y: Length
    pieces: Annotated[tuple[int, ...], Meta(max_length=MAX_AT_ONCE)] = ()
    pile: Name = ""
    source: Name = ""


class Release(Message, frozen=True):
    pass


class Point(Message, frozen=True):
    """Where the player's pointer is on the common area, if it is; with `ping`, a call to look there."""

    at: tuple[Length, Length] | None = None
    ping: bool = False


class Pointer(Message, frozen=True):
    """Another player's Point. These pass: they are merged, and dropped for a client that lags."""

    player: int
    at: tuple[float, float] | None = None
    ping: bool = False


class Seek(Message, frozen=True):
    """Ask for a step of the replay, in place of any that is not yet answered. The set-up is step 0."""

    step: Annotated[int, Meta(ge=0, le=2**53)]


class Past(Message, frozen=True):
    """The table at a step, as the player saw it. With no view, the server could not read it."""

    step: int
    steps: int
    view: Update | None = None
    seats: tuple[int, ...] = ()
    """Those whose areas the view shows."""
    time: float = 0
    opened: int | None = None
    """The last step at which the hands of those who agreed are open."""
    revision: str = ""
    """The hash of the package of that time, if it is not the one that the table was opened with."""


class Asking(Message, frozen=True):
    """The proposal as it now stands, or that there is none."""

    proposal: Proposal | None = None


class Saved(Message, frozen=True):
    """The whole table, for the player whom all have allowed to save it."""

    table: SavedTable


class Moves(Message, frozen=True):
    """With rules on, what the player's seats may now do. It follows each update that changes notes."""

    seats: dict[int, list[Gesture]] = {}
    prompts: dict[int, str] = {}


class Wonder(Message, frozen=True):
    """As a bot, ask what one's seat knows."""

    seat: SeatNumber


class Known(Message, frozen=True):
    """All that a seat's bot is given: what the rules' `observe` says, and the legal actions."""

    seat: int
    knowledge: Raw
    actions: Raw
    gestures: list[Gesture]
    """One for each action."""
    waited: bool
    """If not, the actions are a chance to act out of turn."""


class Hinted(Message, frozen=True):
    """What a bot would do, for the player who asked; or that it found nothing."""

    seat: int
    gesture: Gesture | None = None


class Pledges(Message, frozen=True):
    """All who are to have a share in a new key have pledged it, so each may now reveal theirs."""

    round: int
    server: str
    players: dict[int, str]


class Reveal(Message, frozen=True):
    secret: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    pledge: Pledge
    """For the next round."""


class Oath(Message, frozen=True):
    """It binds the server to the hidden choice that the last update was of."""

    digest: str


class Over(Message, frozen=True):
    """A game that the player took part in has ended, and its journal can be fetched."""

    round: int
    you: int


class Notice(Message, frozen=True):
    """From whoever runs the club."""

    text: str


class Opened(Message, frozen=True):
    table: str
    secret: str
    """Of the host's invite. It is not for handing out: its first bearer becomes the host."""


class Invites(Message, frozen=True):
    """The secrets of the invites that are good now. Only the host is told them."""

    player: str
    spectator: str


class People(Message, frozen=True):
    people: list[Person]
    present: list[int]
    """The numbers of those who are connected."""
    doors: Doors = Doors()
    rated: bool = False
    """Whether a club will rate the game in play, as things stand."""


class Welcome(Message, frozen=True):
    """All that a player may know. It comes on every connection, and again when the seats or game change."""

    version: int
    package: str
    size: int
    seats: int
    options: dict[str, str]
    you: int
    seq: int
    """The last of this player's requests that was accepted."""
    people: People
    held: list[Held]
    view: Update
    now: float = 0
    """The server's time, by which clocks are read."""
    proposal: Proposal | None = None
    playtest: bool = False
    revision: str = ""
    """The hash of the package in play, once that has been revised. `package` stays the first."""
    invites: Invites | None = None
    step: int = 0
    """Of the replay."""
    moves: Moves = Moves()
    pot: Annotated[str, Meta(pattern="^[0-9A-Za-z.+!_-]{1,80}$")] = field(default_factory=release)
    """The server's release. One that names none is taken for the reader's own."""


class Done(Message, frozen=True):
    """The request is stored. Its update, if there is one to see, came just before."""

    seq: int


class Refused(Message, frozen=True):
    seq: int
    reason: str


ToServer = Hello | Open | Revise | Fetch | Ask | Grab | Release | Point | Seek | Reveal | Wonder
ToClient = (
    Opened
    | Fetch
    | Welcome
    | People
    | Update
    | Held
    | Pointer
    | Done
    | Refused
    | Asking
    | Past
    | Saved
    | Invites
    | Pledges
    | Oath
    | Over
    | Notice
    | Moves
    | Known
    | Hinted
)

encode = json.Encoder().encode
from_client: json.Decoder[ToServer] = json.Decoder(ToServer)
from_server: json.Decoder[ToClient] = json.Decoder(ToClient)
