"""A client's share in a table's luck, and its own record of all that the server told it."""

import secrets
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from time import time

from msgspec import DecodeError, Struct, json, msgpack
from msgspec.structs import replace

from pot import folders
from pot.client import proofs
from pot.client.proofs import DAMAGE, SUFFIX, Agreed, Came, Ended, Heard, Item, Proof, Revealed
from pot.engine.consent import DEALING, Proposal, Propose, Vote
from pot.engine.luck import pledge_of, tells_of_end
from pot.engine.rewriting import Rewrite
from pot.errors import PotError
from pot.model.view import Update
from pot.package import Cache, Package
from pot.protocol.messages import Asking, Oath, Over, Pledges, Reveal, Welcome, encode
from pot.protocol.proof import Journal
from pot.release import release

KEPT_DAYS = 365
_UNFILED = 10_000


_item = json.Decoder(Item).decode


class _Kept(Struct, frozen=True):
    """The proofs that the next one can go on from, and how far they reach."""

    paths: tuple[Path, ...] = ()
    round: int = -1
    entries: int = 0
    shares: int = 0
    noted: int = 0
    """Where in the record's file the end of that round is noted."""

    def extended(self, path: Path, packed: bytes) -> "_Kept":
        journal = msgpack.decode(packed, type=Journal)
        entries, shares = self.entries + len(journal.entries), self.shares + len(journal.shares)
        return _Kept((*self.paths, path), entries=entries, shares=shares)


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
        self._releases: tuple[str, ...] = ()
        self._proposal: Proposal | None = None
        self._kept = _Kept()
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
        if isinstance(message, Welcome | Asking):
            self._proposal = message.proposal
        match message:
            case Update() | Oath() if self._whole:
                self._whole = self._note(Heard(digest(message)))
            case Welcome():
                self._unfiled = None if self._path.exists() else []
                self._releases = message.pot, release()
                came = Came(message.package, message.step, digest(message.view), self._releases)
                self._whole = self._note(came)
            case Over() if self._path.exists():
                self._whole &= self._write(Ended(message.round))
            case Pledges():
                return self._reveal(message)
        return None

    def ask(self, request: object) -> None:
        """Note consent to a new deal, as a server that made it up could pick one."""
        asked = self._proposal
        votes = asked and asked.what in DEALING and request == Vote(asked.number, True)
        proposes = isinstance(request, Rewrite) or (isinstance(request, Propose) and request.what in DEALING)
        if (votes or proposes) and self._path.exists():
            self._write(Agreed())

    def proof(self, round: int) -> Path | None:
        """Where the proof of the game that ended in a round belongs, if the player had a share."""
        return self._path.with_name(f"{self._path.stem}-{round}{SUFFIX}") if self._path.exists() else None

    def was_told(self) -> bool:
        """Whether the player has been shown a game's end, since this was last asked."""
        told, self._told = self._told, False
        return told

    def held(self, round: int) -> tuple[int, int]:
        """How many of the journal's entries and shares are in the proofs of earlier rounds."""
        try:
            if not self._can_go_on(round):
                self._kept = self._find_kept(round)
        except (OSError, PotError, *DAMAGE):
            self._kept = _Kept()
        return self._kept.entries, self._kept.shares

    def keep(self, round: int, package: Package, journal: bytes, told: bool) -> None:
        """The journal is what comes after all that is `held`. Raises PotError."""
        path, kept = self.proof(round), self._kept
        assert path
        earlier = kept.paths[-1].name if kept.paths else ""
        try:
            notes = self._notes(kept.noted).partition(_line(Ended(round)))[0]
            packages().put(package)
            proofs.write(Proof(1, self._player, _record(notes), journal, told, earlier, self._releases), path)
        except OSError as error:
            raise PotError(f"Cannot keep the proof of this game in {folder()}: {error.strerror}.") from error
        with suppress(*DAMAGE):
            self._kept = replace(kept.extended(path, journal), round=round, noted=kept.noted + len(notes))

    def _can_go_on(self, round: int) -> bool:
        kept = self._kept
        there = 0 <= kept.round < round and all(path.exists() for path in kept.paths)
        return there and self._notes(kept.noted).startswith(_line(Ended(kept.round)))

    def _find_kept(self, round: int) -> _Kept:
        """The latest earlier proof will do only if it is whole, and has just what the record has."""
        found = folder().glob(f"{self._path.stem}-*{SUFFIX}")
        rounds = [int(end) for path in found if (end := path.stem.rpartition("-")[2]).isdecimal()]
        last = max((each for each in rounds if each < round), default=None)
        if last is None or not (latest := self.proof(last)):
            return _Kept()
        kept, record = _Kept(), list[Item]()
        for path, part in proofs.read_parts(latest).items():
            kept = kept.extended(path, part.journal)
            record += part.record
        notes, ended, _ = self._notes(0).partition(_line(Ended(last)))
        return replace(kept, round=last, noted=len(notes)) if ended and _record(notes) == record else _Kept()

    def _notes(self, start: int) -> bytes:
        with self._path.open("rb") as file:
            file.seek(start)
            return file.read()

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
                file.write(b"".join(map(_line, items)))
        except OSError:
            return False
        return True


def _line(item: Item) -> bytes:
    return b"\n" + json.encode(item)


def _record(notes: bytes) -> list[Item]:
    record = []
    for line in notes.splitlines():
        with suppress(DecodeError):  # A crash may have cut a line short.
            record.append(_item(line))
    return record


def _make_room() -> None:
    with suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in folder().glob("*.seen"):
            if path.stat().st_mtime < time() - KEPT_DAYS * 86400:
                path.unlink()
