"""The clubs that this user has logged in to, kept so that the password is asked for once."""

from hashlib import sha256
from pathlib import Path
from time import time

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from pot import folders
from pot.errors import PotError
from pot.protocol.invite import Invite
from pot.whole import replacing

_NO_SECRET = "0" * 32


class Login(Struct, frozen=True):
    invite: str
    """The club's."""
    club: str
    """Its name."""
    name: str
    session: str = ""
    """Empty once logged out."""
    device: str = ""
    guest: bool = False
    used: float = 0

    def __repr__(self) -> str:
        return f"Login({self.name!r} at {self.club!r})"

    def table(self, table: str) -> Invite:
        """The way to a listed table. It holds no secret: join with the session."""
        return Invite(Invite.parse(self.invite).endpoints, table, _NO_SECRET)

    def save(self) -> None:
        """In place of any other login at this club."""
        path = self._path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(path, private=True) as file:
                file.write(json.encode(replace(self, used=time())))
        except OSError as error:
            raise PotError(f"Cannot save your login in {path.parent}: {error.strerror}.") from error

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)

    @property
    def _path(self) -> Path:
        club = min(_identities(Invite.parse(self.invite)))
        return folders.data() / "clubs" / f"{sha256(club.encode()).hexdigest()[:16]}.json"


def logins() -> list[Login]:
    """The latest first."""
    found = []
    for path in (folders.data() / "clubs").glob("*.json"):
        try:
            login = json.decode(path.read_bytes(), type=Login)
            Invite.parse(login.invite)
        except (OSError, DecodeError, PotError):
            continue
        found.append(login)
    return sorted(found, key=lambda login: -login.used)


def login_for(invite: Invite) -> Login | None:
    """The login at the club that an invite leads to.

    Every one of its ways must lead there, or a forged invite could carry the session off.
    """
    ways = _identities(invite)
    return next((each for each in logins() if ways and ways <= _identities(Invite.parse(each.invite))), None)


def _identities(invite: Invite) -> set[str]:
    """What the other end has to prove: a pinned key, or else a certificate for its name."""
    return {each.key or f"{each.host}:{each.port}" for each in invite.endpoints}
