"""A client's share in a table's luck, and its own record of all that the server told it."""

import secrets
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from time import time

from msgspec import DecodeError, Struct, json, msgpack

from pot import folders
from pot.engine.luck import pledge_of, tells_of_end
from pot.errors import PotError
from pot.model.view import Update
from pot.package import Cache, Package
from pot.protocol.messages import Oath, Over, Pledges, Reveal, Welcome, encode

SUFFIX = ".potproof"
KEPT_DAYS = 365
_UNFILED = 10_000


class _Item(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Came(_Item, frozen=True):
    """A whole view. What follows it was heard without a gap."""

    package: str
    step: int
    digest: str


class Heard(_Item, frozen=True):
    digest: str


class Revealed(_Item, frozen=True):
    pledges: Pledges


class Ended(_Item, frozen=True):
    round: int


Item = Came | Heard | Revealed | Ended
_item = json.Decoder(Item).decode


class Proof(Struct, frozen=True):
    """A `.potproof` file, in MessagePack."""

    format: int
    player: int
    record: list[Item]
    journal: bytes
    told: bool = False
    """Whether the player was shown the end. Else the game on their screen may have gone on."""


def folder() -> Path:
    return folders.data() / "proofs"


def packages() -> Cache:
    return Cache(folder() / "packages")


def digest(message: Update | Oath) -> str:
    """Of a message as it reads back, where every length is a float."""
    return blake2b(encode(message), digest_size=16).hexdigest()


class Witness:
    """It keeps a file only for a table at which the player has had a share."""

    def __init__(self, table: str) -> None:
        self._table = table
        self._paths: dict[int, Path] = {}
        self._player = 0
        self._secret = ""
        self._told = False
        self._whole = False
        """Whether the record has this link's welcome, and all since."""
        self._unfiled: list[Item] | None = []
        """The record since the last welcome, while there is no file."""

    def pledge(self) -> str:
        """A new one, for a new link."""
        self._whole = False
        return self._pledge()

    def hear(self, message: object) -> Reveal | None:
        if isinstance(view := message.view if isinstance(message, Welcome) else message, Update):
            self._told |= tells_of_end(view.events, view.notes)
        # A number that changed once there is a record would lead the rest of it astray.
        if isinstance(message, Welcome | Over) and not self._path.exists():
            self._player = message.you
        match message:
            case Update() | Oath() if self._whole:
                self._whole = self._note(Heard(digest(message)))
            case Welcome():
                self._unfiled = None if self._path.exists() else []
                self._whole = self._note(Came(message.package, message.step, digest(message.view)))
            case Over() if self._path.exists():
                self._whole &= self._write(Ended(message.round))
            case Pledges():
                return self._reveal(message)
        return None

    def proof(self, round: int) -> Path | None:
        """Where the proof of the game that ended in a round belongs, if the player had a share."""
        return self._path.with_name(f"{self._path.stem}-{round}{SUFFIX}") if self._path.exists() else None

    def was_told(self) -> bool:
        """Whether the player has been shown a game's end, since this was last asked."""
        told, self._told = self._told, False
        return told

    def keep(self, round: int, package: Package, journal: bytes, told: bool) -> None:
        """Raises PotError."""
        path, record = self.proof(round), list[Item]()
        assert path
        try:
            for line in self._path.read_bytes().splitlines():
                with suppress(DecodeError):  # A crash may have cut a line short.
                    record.append(_item(line))
            with suppress(ValueError):
                del record[record.index(Ended(round)) :]
            packages().put(package)
            draft = path.with_suffix(".part")
            draft.write_bytes(msgpack.encode(Proof(1, self._player, record, journal, told)))
            draft.replace(path)
        except OSError as error:
            raise PotError(f"Cannot keep the proof of this game in {folder()}: {error.strerror}.") from error

    @property
    def _path(self) -> Path:
        """Kept, as working it out costs more than to hear a move."""
        if self._player not in self._paths:
            self._paths[self._player] = folder() / f"{self._table}-{self._player}.seen"
        return self._paths[self._player]

    def _pledge(self) -> str:
        self._secret = secrets.token_hex(32)
        return pledge_of(self._secret)

    def _reveal(self, pledges: Pledges) -> Reveal | None:
        """A secret is revealed once, and only after all the pledges that go with it are written down."""
        secret, mine = self._secret, pledge_of(self._secret)
        if not (players := [player for player, pledge in pledges.players.items() if pledge == mine]):
            return None
        self._player = self._player or players[0]
        if players != [self._player]:
            return None
        if not self._path.exists():
            _make_room()
        earlier, self._unfiled = self._unfiled or [], None
        self._whole &= self._write(*earlier, Revealed(pledges))
        return Reveal(secret, self._pledge())

    def _note(self, item: Item) -> bool:
        if self._unfiled is None:
            return self._write(item)
        self._unfiled.append(item)
        return len(self._unfiled) < _UNFILED

    def _write(self, *items: Item) -> bool:
        try:
            with self._path.open("ab") as file:
                file.write(b"".join(b"\n" + json.encode(item) for item in items))
        except OSError:
            return False
        return True


def _make_room() -> None:
    with suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in folder().glob("*.seen"):
            if path.stat().st_mtime < time() - KEPT_DAYS * 86400:
                path.unlink()
