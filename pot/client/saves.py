"""A saved table as a file: a zip of the table's state and its package."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import json

from pot import package as packages
from pot.engine import saving
from pot.engine.saving import MAX_SAVED, BadSave, SavedTable
from pot.errors import PotError
from pot.package import MAX_BYTES, Package, from_zip, printable
from pot.package.archive import DAMAGE, unzipped
from pot.package.faults import BadFile
from pot.whole import replacing

SUFFIX = ".potsave"

_TABLE, _PACKAGE = "table.json", "package.pot"


class Save(NamedTuple):
    package: Package
    table: SavedTable


class Opening(NamedTuple):
    """What a new table starts from."""

    package: Package
    seats: int
    options: Mapping[str, str]
    saved: SavedTable | None


def is_save(source: str | Path) -> bool:
    return str(source).lower().endswith(SUFFIX)


def load(source: str | Path, seats: int | None, options: Mapping[str, str]) -> Opening:
    """A game with a player's choices, or a saved table. Raises PotError for a choice that it lacks."""
    if not is_save(source):
        package = packages.load(source)
        chosen = package.chosen(options) if options else {}  # Checking them imports the game's rules.
        return Opening(package, len(package.game(seats, chosen).seats), options, None)
    if seats or options:
        raise PotError("A saved table has its own seats and options.")
    package, table = read(Path(source))
    return Opening(package, table.seats, table.options, table)


def write(path: Path, save: Save) -> None:
    """Replace the file whole or not at all. Only its owner may read it, as it holds everyone's secrets."""
    try:
        with replacing(path, private=True) as file, ZipFile(file, "w") as archive:
            archive.writestr(_TABLE, json.encode(save.table), ZIP_DEFLATED)
            archive.writestr(_PACKAGE, save.package.zipped())
    except OSError as error:
        raise PotError(f"Cannot save to {path}: {error.strerror}. Any earlier file is as it was.") from error


def read(path: Path) -> Save:
    """Raises PotError, with the cause, for anything but a sound table of the package that comes with it."""
    try:
        path = path.expanduser()
        if path.exists() and not path.is_file():
            raise PotError("This is not a file.")
        if path.stat().st_size > MAX_SAVED + MAX_BYTES:
            raise PotError("This file is too large to be a saved table.")
        with ZipFile(path) as archive:
            table = saving.decode(_member(archive, _TABLE, MAX_SAVED))
            package = from_zip(_member(archive, _PACKAGE, MAX_BYTES))
        if package.hash != table.package:
            raise BadSave("its package is not the one that it was played with")
        saving.check(package.game(table.seats, table.options), table)
    except OSError as error:
        raise PotError(f"Cannot open {path}: {error.strerror or error}.") from error
    except DAMAGE as error:
        raise PotError(f"Cannot open {path}. It is not a saved table, or is cut short.") from error
    except PotError as error:
        lines = "\n".join(map(printable, str(error).splitlines()))
        raise PotError(f"Cannot open {path}. {lines}") from error
    return Save(package, table)


def _member(archive: ZipFile, name: str, limit: int) -> bytes:
    if name not in archive.NameToInfo:
        raise BadSave(f"it is cut short, or has no {name}")
    entry = archive.getinfo(name)
    if entry.file_size > limit:
        raise BadSave(f"its {name} is over {limit >> 20} MB")
    try:
        return unzipped(archive, entry)
    except BadFile as error:
        raise BadSave(f"its {name} {error}") from error
