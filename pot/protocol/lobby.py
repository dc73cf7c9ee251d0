"""The messages at a club's `/lobby`. docs/lobby-protocol.md is their manual."""

from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

from msgspec import Meta, Raw, Struct, json

from pot.model.requests import Name
from pot.protocol.lobby_rows import Game, Listing, Played, Privacy, Profile, Rating, Remark, Shelf
from pot.protocol.messages import Fetch, Message

T = TypeVar("T")

PATH = "/lobby"
PAGE = 50
"""The most rows in one answer."""
MAX_NAME = 30
MIN_PASSWORD = 8
MAX_CHAT = 500
MAX_PICTURE = 32 << 10
PICTURE_PIXELS = 512
"""An avatar or a game's picture is a PNG or a JPEG, with no more pixels than a square of this side."""

Access = Literal["open", "invite", "guests"]
Topic = Literal["tables", "people", "shelf"]
Id = Annotated[int, Meta(ge=0, le=2**53)]
Text = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=MAX_CHAT)]


class Knock(Message, frozen=True):
    """A greeting that asks for About."""

    version: int


class Register(Message, frozen=True):
    """A greeting. The secret is the club's invite's, or the one that makes an admin."""

    version: int
    secret: Name
    name: Text
    password: Text
    display: Text = ""


class LogIn(Message, frozen=True):
    version: int
    name: Text
    password: Text
    device: Name = ""
    """From an earlier Admitted. Others' wrong guesses then do not count against this attempt."""


class Reset(Message, frozen=True):
    """A greeting that sets a new password, with the code that an admin gave."""

    version: int
    name: Text
    code: Text
    password: Text


class Visit(Message, frozen=True):
    """A greeting that asks to be a guest."""

    version: int
    secret: Name
    name: Text


class Enter(Message, frozen=True):
    """The greeting of a link that stays, and makes calls."""

    version: int
    session: Name


class Upload(Message, frozen=True):
    """A greeting that shelves a package. One of the same name as the member's earlier is its next version."""

    version: int
    session: Name
    size: Annotated[int, Meta(ge=1)]
    picture: bytes = b""


class About(Message, frozen=True):
    name: str
    access: Access


class Admitted(Message, frozen=True):
    club: About
    me: Profile
    session: str
    device: str


class Entered(Message, frozen=True):
    """It comes on every connection, and again when one's own profile or role changes."""

    club: About
    me: Profile
    chat: list[Remark]


class Uploaded(Message, frozen=True):
    game: Game


class Request(Struct, Generic[T], frozen=True, omit_defaults=True, tag_field="do", tag=str.lower):
    """Its answer is a T."""

    def read(self, answer: Raw) -> T:
        kind: Any = get_args(type(self).__orig_bases__[0])[0]  # type: ignore[attr-defined]
        value: T = json.decode(answer, type=kind)
        return value


class LogOut(Request[None], frozen=True):
    pass


class ChangePassword(Request[None], frozen=True):
    """It ends all other sessions."""

    old: Text
    new: Text


class EditProfile(Request[None], frozen=True):
    """None leaves a field as it is."""

    display: Text | None = None
    about: Prose | None = None
    avatar: bytes | None = None


class DeleteAccount(Request[None], frozen=True):
    password: Text


class GetProfile(Request[Profile], frozen=True):
    member: Id


class GetPicture(Request[bytes], frozen=True):
    picture: Name


class ListPeople(Request[list[Profile]], frozen=True):
    """By display name. `friends` has requests too. For the next page, give the last row's display name."""

    among: Literal["online", "friends", "all"] = "online"
    starting: Text = ""
    after: Text = ""


class Befriend(Request[None], frozen=True):
    """Ask, or accept."""

    member: Id


class Unfriend(Request[None], frozen=True):
    """Decline, withdraw, or part."""

    member: Id


class ListTables(Request[list[Listing]], frozen=True):
    """The newest first. For the next page, give the last row's number."""

    game: Name = ""
    free: bool = False
    mine: bool = False
    """Only those where you sit, host or are invited."""
    before: Id = 0


class CreateTable(Request[Listing], frozen=True):
    """You are its host, and have its first seat."""

    game: Name
    seats: Id = 0
    options: Annotated[dict[Name, Name], Meta(max_length=50)] = {}
    privacy: Privacy = "public"
    title: Annotated[str, Meta(max_length=60)] = ""
    version: Id = 0
    """0 for the latest."""


class InviteFriend(Request[None], frozen=True):
    table: Name
    member: Id


class LeaveTable(Request[None], frozen=True):
    """Give up a seat and the host's role, or decline an invitation. The last to leave closes the table."""

    table: Name


class CloseTable(Request[None], frozen=True):
    """Delete it for good, as its host or an admin."""

    table: Name


class Chat(Request[None], frozen=True):
    text: Prose


class ListShelf(Request[Shelf], frozen=True):
    """The latest version of each game, or every version of one.

    The first page has the bundled games too. For the next, give the last row's `game`.
    """

    game: Name = ""
    after: Name = ""


class Unshelve(Request[None], frozen=True):
    """As the game's owner or an admin. Version 0 is all of them."""

    game: Name
    version: Id = 0


class ListRatings(Request[list[Rating]], frozen=True):
    """By game, the best first; or one member's statistics. For the next page, skip the last one's `row`."""

    game: Name = ""
    member: Id = 0
    skip: Id = 0


class ListResults(Request[list[Played]], frozen=True):
    """A member's finished games, the latest first. For the next page, give the last row's number."""

    member: Id
    before: Id = 0


class Ban(Request[None], frozen=True):
    name: Text
    reason: Text = ""


class Unban(Request[None], frozen=True):
    name: Text


class SetRole(Request[None], frozen=True):
    name: Text
    role: Literal["member", "admin"]


class ResetPassword(Request[str], frozen=True):
    """Gives a code for Reset."""

    name: Text


class Announce(Request[None], frozen=True):
    text: Prose


class ClubInvite(Request[str], frozen=True):
    """Gives the club's invite; with `renew`, a new one, and the earlier is withdrawn."""

    renew: bool = False


AnyRequest = (
    LogOut | ChangePassword | EditProfile | DeleteAccount | GetProfile | GetPicture
    | ListPeople | Befriend | Unfriend
    | ListTables | CreateTable | InviteFriend | LeaveTable | CloseTable | Chat | ListShelf | Unshelve
    | ListRatings | ListResults
    | Ban | Unban | SetRole | ResetPassword | Announce | ClubInvite
)  # fmt: skip


class Call(Message, frozen=True):
    seq: Id
    request: AnyRequest


class Answer(Message, frozen=True):
    seq: int
    value: Raw


class Denied(Message, frozen=True):
    seq: int
    reason: str


class Changed(Message, frozen=True):
    """A list that you asked for may be out of date. You are told once, until you ask for it again."""

    topic: Topic


class Said(Message, frozen=True):
    """Chat and notices."""

    remarks: list[Remark]


class Invited(Message, frozen=True):
    by: str
    listing: Listing


AnyGreeting = Knock | Register | LogIn | Reset | Visit | Enter | Upload
ToMember = About | Admitted | Entered | Uploaded | Fetch | Answer | Denied | Changed | Said | Invited

greetings: json.Decoder[AnyGreeting] = json.Decoder(AnyGreeting)
calls = json.Decoder(Call)
from_club: json.Decoder[ToMember] = json.Decoder(ToMember)
