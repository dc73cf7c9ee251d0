"""What a club's lobby lists: people, tables, games and chat."""

from typing import Literal

from msgspec import Struct

from pot.rules import Option

Role = Literal["guest", "member", "admin"]
Privacy = Literal["public", "friends", "private"]


class Record(Struct, frozen=True, omit_defaults=True):
    pass


class Profile(Record, frozen=True):
    id: int
    name: str
    """What the member logs in with."""
    display: str
    role: Role
    about: str = ""
    avatar: str = ""
    """For GetPicture. It changes when the picture does."""
    online: bool = False
    friend: Literal["no", "yes", "asked", "asking"] = "no"
    """`asked`: you wait for their answer. `asking`: they wait for yours."""
    banned: bool = False


class Listing(Record, frozen=True):
    """A table. A member joins it with their session, so this holds no secret."""

    table: str
    number: int
    """Later tables have higher ones."""
    title: str
    game: str
    game_name: str
    privacy: Privacy
    host: int
    host_name: str
    seats: int
    free: int
    players: list[str]
    locked: bool
    spectators: bool
    played: float
    """When someone last came or went."""
    present: int = 0
    """How many are connected, spectators too."""
    place: Literal["none", "invited", "seated"] = "none"
    """Yours."""


class Game(Record, frozen=True):
    """One version of a game on the shelf."""

    game: str
    """The same for all its versions. For a bundled game, the name that `pot play` takes."""
    name: str
    about: str
    seats: tuple[int, ...]
    default_seats: int
    options: dict[str, Option]
    version: int = 0
    """From 1; a bundled game has 0."""
    owner: int = 0
    owner_name: str = ""
    picture: str = ""
    size: int = 0
    time: float = 0


class Shelf(Record, frozen=True):
    games: list[Game]
    used: int
    allowed: int
    """Your bytes."""


class Remark(Record, frozen=True):
    number: int
    time: float
    author: int
    """0 for a notice from the club."""
    name: str
    text: str


class Rating(Record, frozen=True):
    """A member's, in one game."""

    row: int
    member: int
    name: str
    avatar: str
    game: str
    game_name: str
    rating: int
    rated: int
    """How many of the games that were played count towards it."""
    played: int
    won: int
    drawn: int
    place: int
    """On the leaderboard; 0 with no rated game."""


Outcome = Literal["won", "drew", "lost"]


class Played(Record, frozen=True):
    """A finished game, in a member's history."""

    number: int
    time: float
    game_name: str
    outcome: Outcome
    company: list[str]
    unrated: str
    """Why, if it is."""
    rating: int
    """After it."""
    change: int
