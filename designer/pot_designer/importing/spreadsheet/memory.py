"""What one import leaves for the next.

The guesses lie beside the deck's CSV, and name no place on this machine. Where the sheet and the art are is
kept in POT's own data folder, so a stranger's game cannot point the designer at anything.
"""

import secrets
from hashlib import sha256
from pathlib import Path

import msgspec

from pot import folders
from pot.errors import PotError
from pot_designer.editing.disk import write_into
from pot_designer.importing.cards.art import Copies, Reader


class Memory(msgspec.Struct, kw_only=True):
    """Columns go by their titles. None stands for what has not been guessed yet."""

    token: str = msgspec.field(default_factory=secrets.token_hex)
    file: str = ""
    """The spreadsheet's name, without its folder."""
    sheet: str | None = None
    encoding: str = ""
    separator: str = ""
    headed: bool | None = None
    headings: list[str] = []
    fields: dict[str, str] = {}
    kept: list[str] = []
    """Fields whose columns have gone, but which the game still uses."""
    roles: dict[str, str] = {}
    naming: list[str] | None = None
    """What a card with no name is called by."""
    sections: bool | None = None
    inks: dict[str, str] = {}
    prefix: str = ""
    """Starts each key, so that a further deck's cannot clash with the first one's."""
    retired: dict[str, str] = {}
    """The keys of removed cards, by a digest of their cells, for when they are pasted back."""
    pictures: Copies = {}
    former: dict[str, str] = {}
    """By key, the earlier name that still finds a renamed card's picture."""
    back: str = ""
    """The picture that the first import took for the deck's back."""
    icons: dict[str, dict[str, str]] = {}
    """By field and word."""
    awaits_art: bool = False
    """No art folder was there to choose, so one that appears beside the sheet is taken."""
    rows: str = ""
    """The CSV as the sheet last gave it, before any edit by hand."""

    def forget_lost(self, folder: Path) -> None:
        """So that a picture which was deleted from the game is copied again."""
        there = {f"art/{path.name}" for path in folder.glob("art/*")}
        self.pictures = {name: copy for name, copy in self.pictures.items() if copy[0] in there}

    def rename(self, old: str, new: str) -> None:
        self.fields[new] = self.fields.pop(old)
        self.roles = {role: new if title == old else title for role, title in self.roles.items()}
        self.naming = self.naming and [new if title == old else title for title in self.naming]


class Link(msgspec.Struct, frozen=True):
    """Whole paths. There may be no art folder."""

    sheet: str
    art: str

    @classmethod
    def to(cls, sheet: Path, art: Path | None) -> "Link":
        return cls(str(sheet.absolute()), str(art.absolute()) if art else "")

    @property
    def art_folder(self) -> Path | None:
        return Path(self.art) if self.art else None


def side_file(rows: str) -> str:
    return f".{rows.replace('/', '-')}.import"


def recall(read: Reader, rows: str) -> Memory | None:
    """None if that CSV was not imported."""
    if (data := read(side_file(rows))) is None:
        return None
    try:
        return msgspec.json.decode(data, type=Memory)
    except msgspec.DecodeError as error:
        raise PotError(f"{side_file(rows)} is damaged ({error}). Import into a new folder.") from error


def link(token: str, folder: Path | None, source: Link) -> None:
    """Notes that the user had this game read these files. A game that is not saved yet has no folder."""
    links = _links(token)
    wanted = {place: each for place, each in links.items() if _is_there(place)}
    wanted[_place(folder)] = source
    if wanted != links:
        write_into(folders.data(), {_record(token): msgspec.json.encode(wanted)})


def linked(token: str, folder: Path | None) -> Link | None:
    """A game that was moved keeps its link. A copy has none, so that it stays as it was."""
    links = _links(token)
    moved = (each for place, each in links.items() if not _is_there(place))
    return links.get(_place(folder)) or next(moved, None)


def _place(folder: Path | None) -> str:
    return str(folder.resolve()) if folder else ""


def _is_there(place: str) -> bool:
    return bool(place) and Path(place).exists()


def _record(token: str) -> str:
    return f"imports/{sha256(token.encode()).hexdigest()}.json"


def _links(token: str) -> dict[str, Link]:
    try:
        return msgspec.json.decode((folders.data() / _record(token)).read_bytes(), type=dict[str, Link])
    except (OSError, msgspec.DecodeError):
        return {}
