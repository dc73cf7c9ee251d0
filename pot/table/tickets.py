"""The seats that this user holds, kept so that tables can be resumed."""

import secrets
import shutil
from pathlib import Path
from time import time

from msgspec import DecodeError, Struct, field, json
from PySide6.QtCore import QLockFile

from pot import folders
from pot.errors import PotError
from pot.whole import replacing

_DAY = 24 * 3600


class Ticket(Struct):
    name: str
    invite: str = ""
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    """Names its files."""
    game: str = ""
    hosted: bool = False
    """Whether the table is stored on this machine."""
    others: bool = False
    """Whether its host has let other machines in."""
    played: float = 0
    company: list[str] = []
    """The other players' names."""
    playtest: bool = False
    """Such a table ends with its host's window, and is not listed."""

    @property
    def home(self) -> Path:
        """Where a hosted table is stored."""
        return _folder() / self.key

    def save(self) -> None:
        self.played = time()
        try:
            with replacing(self.home.with_suffix(".json"), private=True) as file:
                file.write(json.encode(self))
        except OSError as error:
            raise PotError(f"Cannot save your seat in {_folder()}: {error.strerror}.") from error

    def claim(self) -> QLockFile | None:
        """A lock to keep while a window has this seat, or None if another window has it."""
        lock = QLockFile(str(self.home.with_suffix(".lock")))
        lock.setStaleLockTime(0)
        return lock if lock.tryLock(0) else None

    def forget(self) -> None:
        """Give up the seat, and delete the table if it is stored here."""
        for suffix in ".json", ".txt":
            self.home.with_suffix(suffix).unlink(missing_ok=True)
        shutil.rmtree(self.home, ignore_errors=True)


def tickets() -> list[Ticket]:
    """The latest first."""
    found = []
    for path in _folder().glob("*.json"):
        try:
            found.append(json.decode(path.read_bytes(), type=Ticket))
        except (OSError, DecodeError):
            continue  # Not ours, and no reason to hide the rest.
    return sorted(found, key=lambda ticket: -ticket.played)


def forget_table(table: str) -> None:
    """One's seats at it, as they have been given up. Another program's window keeps its own."""
    for ticket in tickets():
        if not ticket.hosted and f"/{table}/" in ticket.invite and (lock := ticket.claim()):
            ticket.forget()
            lock.unlock()


def forget_playtests() -> None:
    """Those that a crash left behind, and seats at others' that have not been used for a day."""
    for ticket in tickets():
        if ticket.playtest and (ticket.hosted or ticket.played < time() - _DAY) and (lock := ticket.claim()):
            ticket.forget()
            lock.unlock()


def _folder() -> Path:
    folder = folders.data() / "tables"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise PotError(f"Cannot use {folder}: {error.strerror}.") from error
    return folder
