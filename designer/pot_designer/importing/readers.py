"""Which reader takes a file, and a whole import of it into a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from pot.errors import PotError
from pot.package import PackageError, load, printable
from pot.package.faults import BadFile
from pot.package.sources import MANIFEST, Folder
from pot_designer.editing.disk import Spelling, write_into
from pot_designer.editing.source import Source
from pot_designer.importing import spreadsheet
from pot_designer.importing.cards.art import art_beside
from pot_designer.importing.imported import Choices, Imported, require_new
from pot_designer.importing.spreadsheet.again import again
from pot_designer.importing.spreadsheet.memory import Link, Memory, link, linked, recall

READERS = {
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".ods"), "spreadsheet"),
    ".json": "tts",
    ".pcio": "pcio",
    ".vtt": "vtt",
    **dict.fromkeys((".vmod", ".xml", ""), "vassal"),
    ".txt": "rftg",
}


def reader_of(file: Path) -> str:
    # Only an old VASSAL module's buildFile has no extension.
    if not (reader := READERS.get(file.suffix.lower())) or not (
        file.suffix or "buildfile" in file.name.lower()
    ):
        raise PotError(f"Cannot import {file}: POT reads {', '.join(filter(None, READERS))} files.")
    return reader


@contextmanager
def reading(file: Path) -> Iterator[None]:
    """Turns the system's complaints into the user's words."""
    try:
        yield
    except OSError as error:
        raise PotError(f"Cannot read {error.filename or file}: {error.strerror}.") from error
    except BadFile as error:
        raise PotError(f"Cannot import {file}: a file of the game {error}.") from error


def import_file(file: Path, folder: Path, choices: Choices, find_art: bool = True) -> list[str]:
    """Makes a package, or updates one that came from a spreadsheet. Returns the report."""
    reader = reader_of(file)
    with reading(file):
        if reader == "spreadsheet" and (decks := imported_decks(file, folder, choices.sheet)):
            lines = [line for deck in decks.items() for line in _update(file, folder, choices, *deck)]
            return lines + _faults(folder)
        require_new(folder)
        found = art_beside(file) if reader == "spreadsheet" and find_art and not choices.art else None
        choices = replace(choices, art=choices.art or found)
        made: Imported = import_module(f"pot_designer.importing.{reader}").read(file, choices)
    if found:
        made.guesses.append(f"The art folder: {found} (to change it: --art)")
    try:
        name = made.write(folder, choices.progress).name
    except PackageError as error:
        causes = "; ".join(list(dict.fromkeys(fault.message[:200] for fault in error.faults))[:3])
        raise PotError(printable(f"Cannot import {file}, as a package cannot hold it: {causes}.")) from error
    if isinstance(made, spreadsheet.ImportedSheet):
        link(made.memory.token, folder, Link.to(file, choices.art))
    return [*made.report(), f"{name} is in {folder}."]


def imported_decks(file: Path, folder: Path, sheet: str | None = None) -> dict[str, Memory]:
    """By their CSV, the decks in a game's folder that this spreadsheet would update."""
    names = [side.name[1:].removesuffix(".import") for side in sorted(folder.glob(".*.import"))]
    decks = {rows: memory for rows in names if (memory := recall(Folder(folder).read, rows))}
    own = {rows: memory for rows, memory in decks.items() if memory.file == file.name}
    if sheet and len(own) > 1:
        own = {rows: each for rows, each in own.items() if (each.sheet or "").casefold() == sheet.casefold()}
    if len(decks) > 1 and not own:
        sources = ", ".join(f"{memory.file} {memory.sheet or ''}".strip() for memory in decks.values())
        raise PotError(f"The decks in {folder} come from: {sources}. To add another, use the designer.")
    return own or decks


def _update(file: Path, folder: Path, choices: Choices, rows: str, memory: Memory) -> list[str]:
    if file.resolve() == (folder / rows).resolve():
        raise PotError(f"{file} is the game's own copy. Edits to it count at once, with no import.")
    if not choices.art and (known := linked(memory.token, folder)):
        choices = replace(choices, art=known.art_folder)
    elif not choices.art and memory.pictures:
        choices = replace(choices, art=art_beside(file))
        if not choices.art and not all(name.startswith("../") for name in memory.pictures):
            raise PotError(f"{folder} has pictures from an art folder. Say where it is, with --art.")
    memory.forget_lost(folder)
    read = Folder(folder).read
    spelling, manifest = Spelling.read(read(MANIFEST) or b"")
    update = again(file, choices, rows, memory, read, manifest)
    if update.layout and (framed := update.laid_out(Source.of(manifest)).text) != manifest:
        update.files[MANIFEST] = spelling.write(framed)
    write_into(folder, update.files)
    link(memory.token, folder, Link.to(file, choices.art))
    resized = (
        ["The cards keep their size: change it in the designer or in package.yaml"] if choices.size else []
    )
    end = f"{folder / rows} is up to date." if update.news else f"No card has changed in {folder / rows}."
    return [*update.news, *resized, *update.left, end]


def _faults(folder: Path) -> list[str]:
    try:
        load(folder)
    except PackageError as error:
        return ["The game cannot be played until these are mended:", *map(str, error.faults)]
    return []
