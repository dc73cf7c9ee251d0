"""Pieces from pictures: loose ones, a folder that is a deck, or a sprite sheet."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from pot.errors import PotError
from pot.package import printable
from pot.package.limits import MAX_CONTENT, MAX_FILES, MAX_PIXELS_IN_ALL
from pot.package.looks import CARD
from pot.package.seats import HAND
from pot_designer.editing.adding import guessing
from pot_designer.editing.adding.guessing import Guess, guess, name_and_count
from pot_designer.editing.adding.placing import At, Placer, placing
from pot_designer.editing.adding.sheet import Cut, SheetDialog
from pot_designer.editing.adding.things import BACK
from pot_designer.editing.document import Document
from pot_designer.editing.forms.art import Art, read_picture, suffixes
from pot_designer.editing.waiting import complain, wait_for
from pot_designer.importing.cards.deck import literal
from pot_designer.progress import Progress

Meant = Literal["", "board", "sheet"]
_MANY = 8
"""So many cards at once are a deck."""


@dataclass
class _Found:
    loose: list[Art] = field(default_factory=list)
    decks: list[tuple[str, list[Art]]] = field(default_factory=list)
    bad: list[str] = field(default_factory=list)
    sheet: tuple[QImage, tuple[int, int]] | None = None


def add_files(parent: QWidget, document: Document, paths: Sequence[Path], at: At, meant: Meant = "") -> None:
    """Reads them in the background, and adds them as one undo step. What cannot be read is named."""

    def add(found: _Found) -> None:
        if found.sheet:
            dialog = SheetDialog(parent, found.loose[0], *found.sheet)
            dialog.accepted.connect(lambda: _add_sheet(document, at, found.loose[0], dialog.cut))
            dialog.open()
        elif found.loose or found.decks:
            boards = meant == "board" or any(guess(art).sort == "board" for art in found.loose)
            with placing(document, "Add pictures", at, on_boards=not boards) as placer:
                for name, pictures in found.decks:
                    _add_deck(placer, name, pictures)
                _add_loose(placer, found.loose, meant == "board")
        if found.bad:
            more = [f"…and {len(found.bad) - 12:,} more"] if len(found.bad) > 12 else []
            complain(parent, "\n".join(["These were left out:", *found.bad[:12], *more]))

    held = list(document.package.files.values()) if document.package else []
    job = partial(_read, [Path(path) for path in paths], meant, held)
    wait_for(parent, "Reading pictures", job, add)


def _read(paths: list[Path], meant: Meant, held: list[bytes], progress: Progress) -> _Found:
    found, groups = _Found(), []
    most = MAX_FILES - len(held)
    for path in paths:
        if not path.is_dir():
            groups.append((found.loose, [path]))
        elif files := sorted(islice(_within(path, progress), most + 1), key=_in_order):
            found.decks.append((printable(path.name), []))
            groups.append((found.decks[-1][1], files))
        else:
            found.bad.append(printable(f"{path.name} holds no pictures"))
    work = [(pictures, file) for pictures, files in groups for file in files]
    if len(work) > most:
        raise PotError(f"Nothing was added: a game holds at most {MAX_FILES:,} files.")
    size, pixels = sum(map(len, held)), 0.0
    for done, (pictures, file) in enumerate(work):
        progress(done, len(work), "Reading pictures")
        try:
            pictures.append(art := read_picture(file))
        except PotError as error:
            found.bad.append(str(error))
            continue
        size, pixels = size + len(art.data), pixels + art.width * art.height
        if size > MAX_CONTENT or pixels > MAX_PIXELS_IN_ALL:
            limit = f"{MAX_CONTENT // 10**6} MB" if size > MAX_CONTENT else f"{MAX_PIXELS_IN_ALL:,} pixels"
            raise PotError(
                f"Nothing was added: the game would pass its limit of {limit}. Use smaller pictures."
            )
    found.decks = [deck for deck in found.decks if deck[1]]
    loose = found.loose
    if len(paths) == len(loose) == 1 and meant != "board":
        pixels_seen = guessing.pixels_of(image := guessing.small(loose[0]))
        cells = guessing.cells_of(loose[0], pixels_seen)
        if meant == "sheet" or guessing.is_sheet(loose[0], pixels_seen, cells):
            found.sheet = image, cells
    elif len(loose) > 1 and (
        any(guessing.is_back(art.title) for art in loose)
        or (len(loose) >= _MANY and all(guess(art).sort == "card" for art in loose))
    ):
        found.decks, found.loose = [*found.decks, ("cards", loose)], []
    progress(len(work), len(work), "Reading pictures")
    return found


def _within(folder: Path, progress: Progress) -> Iterator[Path]:
    for top, folders, names in os.walk(folder):
        progress(0, 0, "Looking for pictures")
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        files = (Path(top, name) for name in names if not name.startswith("."))
        yield from (file for file in files if file.suffix.lower() in suffixes())


def _in_order(path: Path) -> str:
    """So that card 2 comes before card 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(path).casefold())


def _shape(guessed: Guess) -> dict[str, Any]:
    board = guessed.sort == "board" or None
    return {
        "size": guessed.size,
        "corner": 3.5 if guessed.sort == "card" else None,
        "board": board,
        "locked": board,
    }


def _kind(placer: Placer, art: Art, folder: str = "art") -> tuple[str, dict[str, Any]]:
    name, count = name_and_count(art.title)
    face = placer.edit.add_file(f"{folder}/{art.name}", art.data)
    return placer.key(name), {"name": literal(name), "count": count if count > 1 else None, "face": face}


def _add_loose(placer: Placer, pictures: list[Art], boards: bool) -> None:
    guesses = [guess(art, board=boards) for art in pictures]
    small = [each.size for each in guesses if each.sort != "board"]
    spots = iter(placer.spread(small) if small else ())
    for art, guessed in zip(pictures, guesses, strict=True):
        key, entry = _kind(placer, art)
        spot = placer.spot(guessed.size) if guessed.sort == "board" else next(spots)
        place = {"in": HAND if placer.in_hand else None, "at": spot}
        back = {"back": BACK if guessed.size == CARD else None}
        placer.add("pieces", key, entry | _shape(guessed) | place | back)


def _add_deck(placer: Placer, name: str, pictures: list[Art]) -> None:
    back = next((art for art in pictures if guessing.is_back(art.title)), None) if len(pictures) > 1 else None
    fronts = [art for art in pictures if art is not back]
    # One size for all, or a card's back would give it away.
    guessed = Counter(map(guess, fronts)).most_common(1)[0][0]
    key = placer.key(name)
    kinds = dict(_kind(placer, art, f"art/{key}") for art in fronts)
    entry = {"back": back and placer.edit.add_file(f"art/{key}/{back.name}", back.data), "kinds": kinds}
    _stack(placer, key, guessed, entry)


def _add_sheet(document: Document, at: At, art: Art, cut: Cut) -> None:
    guessed = guess(art, cut.columns, cut.rows)
    with placing(document, "Add a sheet of pictures", at, on_boards=guessed.sort != "board") as placer:
        if cut.columns * cut.rows == 1:
            _add_loose(placer, [art], boards=False)
            return
        key = placer.key(name_and_count(art.title)[0])
        image = {"image": placer.edit.add_file(f"art/{art.name}", art.data), "sheet": cut[:2]}
        kinds: dict[str, dict[str, Any]] = {
            placer.key(f"{key} {cell}"): {"face": {"cell": cell}} for cell in cut.cells
        }
        entry = {"face": image, "back": cut.back and image | {"cell": cut.back}, "kinds": kinds}
        if guessed.sort == "card" or cut.back:
            _stack(placer, key, guessed, entry)
            return
        for kind, spot in zip(kinds.values(), placer.spread([guessed.size] * len(kinds)), strict=True):
            kind["at"] = spot
        placer.add("pieces", key, _shape(guessed) | {"in": HAND if placer.in_hand else None} | entry)


def _stack(placer: Placer, key: str, guessed: Guess, entry: dict[str, Any]) -> None:
    deck = placer.deck(f"{key} deck" if key != "cards" else "deck", key, guessed.size)
    back = entry["back"] or (BACK if guessed.size == CARD else BACK[:1])
    shape = _shape(guessed) | {"board": None, "locked": None}
    placer.add(
        "pieces",
        key,
        shape | {"in": deck, "per-seat": placer.in_hand or None} | entry | {"back": back},
        False,
    )
