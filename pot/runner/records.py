"""Finds the game that a file records, and reads and writes records by that game's own `records.py`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import cast

from pot.errors import PotError
from pot.model.notes import Ply
from pot.package import Package, bundled, load, printable
from pot.package.modules import module_of
from pot.protocol.messages import MAX_NAME
from pot.rules import Scores
from pot.rules.coding import decoders
from pot.rules.records import Record, Records
from pot.runner import lines

MAX_RECORD = 256 << 20
_START = 16 << 10
"""The bytes by which a file is recognised."""


@cache
def format_of(game: str) -> Records | None:
    """Raises PotError if the game's `records.py` is broken."""
    return cast(Records | None, module_of(game, "records"))


def formats() -> dict[str, Records]:
    """By game. One faulty plug-in does not hide the others."""
    found = {}
    for game in bundled():
        with suppress(PotError):
            if records := format_of(game):
                found[game] = records
    return found


def suffixes() -> list[str]:
    return sorted({lines.SUFFIX, *(suffix for records in formats().values() for suffix in records.SUFFIXES)})


def is_record(source: str) -> bool:
    """Whether a file has the suffix of a record. A `.txt` may be anything, so it must look like one too."""
    suffix = Path(source).suffix.lower()
    with suppress(OSError, ValueError):
        if suffix not in ("", ".pot", ".yaml") and suffix in suffixes():
            with Path(source).open("rb") as file:
                start = file.read(_START)
            return suffix != ".txt" or any(_likeness(each, start) > 0.5 for each in formats().values())
    return False


def recognise(path: Path, data: bytes) -> str:
    """The game that a file records. Raises PotError."""
    start, suffix, known = data[:_START], path.suffix.lower(), formats()
    ranked = [(_likeness(each, start), suffix in each.SUFFIXES, game) for game, each in known.items()]
    # Under a strange name, a faint likeness is more probably some other text.
    if not (fitting := [each for each in ranked if each[0] > (0 if each[1] else 0.5)]):
        games = ", ".join(known) or "no game"
        raise PotError(printable(f"{path} is not a record that POT knows. It reads those of {games}."))
    return max(fitting)[2]


def _likeness(records: Records, start: bytes) -> float:
    """A reader that chokes on another game's file must not keep it from being read."""
    with suppress(Exception):
        return records.likeness(start)
    return 0


class RecordFile:
    """Raises PotError for a file that cannot be read, or is no record."""

    def __init__(self, path: Path, game: str | None = None) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                self._data = file.read(MAX_RECORD + 1)
        except OSError as error:
            raise PotError(printable(f"Cannot read {path}: {error.strerror}.")) from error
        if len(self._data) > MAX_RECORD:
            raise PotError(printable(f"{path} is larger than {MAX_RECORD >> 20} MB. Split it first."))
        self._read: Callable[[bytes], Iterable[Record]]
        if lines.is_line(path):
            loaded, line = lines.read_line(path, self._data)
            self.package, self._read = loaded.package, lambda _: [line]
            return
        self.package = load(game or recognise(path, self._data))
        if not (records := format_of(self.package.referee)):
            raise PotError(printable(f"{self.package.name} has no format for records."))
        self._read = records.read

    def __iter__(self) -> Iterator[Record]:
        """Each game as soon as it has been read. Raises PotError if there is none, or the reader fails."""
        count = 0
        try:
            for record in self._read(self._data):
                count += 1
                yield record
        except Exception as error:
            cause = error if isinstance(error, PotError) else f"its reader failed with {error!r}."
            raise PotError(printable(f"{self.path}, game {count + 1}: {cause}")) from error
        if not count:
            raise PotError(printable(f"{self.path} holds no game of {self.package.name}."))


def names(record: Record, package: Package) -> list[str]:
    """The players', with the seat's own for one that the record leaves out."""
    own = {name: choice for name, choice in record.options.items() if choice in package.options.get(name, ())}
    seats = package.game(seats_of(record, package), own).seats
    given = [*record.players, *[""] * len(seats)]
    return [
        printable(name.strip("? ")[:MAX_NAME]) or seat.name for name, seat in zip(given, seats, strict=False)
    ]


def occasion(record: Record) -> str:
    """Where and when it was played, as far as the record says."""
    known = (record.tags.get(tag, "").strip("?. ") for tag in ("Event", "Date"))
    board = record.tags.get("Board", "").strip("? ")
    return printable(", ".join(filter(None, (*known, board and f"board {board}")))[:200])


def title(record: Record, package: Package) -> str:
    return ", ".join(filter(None, (" – ".join(names(record, package)), occasion(record))))


def seats_of(record: Record, package: Package) -> int:
    return len(record.players) if len(record.players) in package.seats else package.default_seats


def in_words(scores: Scores | None) -> str:
    return " : ".join("½" if score == 0.5 else f"{score:g}" for score in scores) if scores else "unfinished"


def exportable(package: Package, deals: Sequence[str] = ()) -> Records | None:
    """The format of a game with no secrets, whose move list holds all of it, or whose `deals` are public."""
    with suppress(PotError):
        if package.module and (package.module.open or deals):
            return format_of(package.referee)
    return None


def written(
    package: Package,
    chosen: Mapping[str, str],
    players: Sequence[str],
    plies: Sequence[Ply],
    scores: Scores,
    deals: Sequence[str] = (),
) -> str:
    """A table's game in its own format. Raises PotError."""
    if not (package.module and (records := exportable(package, deals))):
        raise PotError(printable(f"A game of {package.name} cannot be written as a record."))
    usual = package.chosen({})
    options = {
        name: chosen[name]
        for name in usual.keys() - {"rules"}
        if chosen.get(name, usual[name]) != usual[name]
    }
    try:
        tags = {"Date": f"{date.today():%Y.%m.%d}"}
        if deals:
            read = (record for deal in deals for record in records.read(deal.encode()))
            return "".join(records.write(each._replace(tags=tags, players=players)) for each in read)
        plays = [(ply.seat, decoders(package.module).action.decode(ply.action)) for ply in plies]
        return records.write(Record(tags, players, options, plays, scores=scores or None))
    except Exception as error:
        raise PotError(printable(f"The record could not be written: {error!r}")) from error
