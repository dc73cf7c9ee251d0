"""The two things that can be printed. Each can be summed up, previewed and saved."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile
from PySide6.QtGui import QImage, QImageWriter

from pot.art import Painter
from pot.errors import PotError
from pot.model.game import Game
from pot.rules.words import counted
from pot_designer.printing.contact import contact_sheet
from pot_designer.printing.cutouts import cutouts
from pot_designer.printing.layout import PAPERS, pages
from pot_designer.printing.pdf import Press
from pot_designer.progress import Progress, unwatched

_NOTHING = "No piece matches, so there is nothing to print."
_PREVIEWED = 24


@dataclass(frozen=True, slots=True)
class Settings:
    paper: str
    bleed: float
    backs: bool
    cut_marks: bool
    supply: int


class Sheets:
    def __init__(
        self, title: str, game: Game, counts: Mapping[int, int], art: Painter, settings: Settings
    ) -> None:
        if not (pieces := cutouts(game, counts, settings.supply, settings.backs)):
            raise PotError(_NOTHING)
        paper = PAPERS[settings.paper]
        self._title = title
        self._pages = pages(pieces, paper, settings.bleed)
        self._press = Press(art, paper, settings.bleed, settings.cut_marks)
        sides = "both sides, flipped on the long edge" if any(each.back for each in pieces) else "one side"
        amount = f"{counted(len(pieces), 'piece')} on {counted(len(self._pages), 'page')}"
        self.summary = f"{amount} of {settings.paper.title()}. Print at actual size, on {sides}."

    def preview(self) -> tuple[QImage, str]:
        """A picture, and its caption."""
        return self._press.proof(self._pages[0]), f"Page 1 of {len(self._pages):,}"

    def save(self, path: Path, progress: Progress) -> None:
        with _replacing(path) as file:
            self._press.write_pdf(file, self._title, self._pages, progress)


class ContactSheet:
    def __init__(self, game: Game, counts: Mapping[int, int], art: Painter) -> None:
        if not counts:
            raise PotError(_NOTHING)
        self._game, self._counts, self._art = game, counts, art
        self.summary = f"{counted(len(counts), 'kind')} of piece."

    def preview(self) -> tuple[QImage, str]:
        first = dict(islice(self._counts.items(), _PREVIEWED))
        whole = len(first) == len(self._counts)
        caption = "The whole sheet" if whole else f"The first {len(first)} of {len(self._counts):,}"
        return contact_sheet(self._game, first, self._art, unwatched), caption

    def save(self, path: Path, progress: Progress) -> None:
        with _replacing(path) as file:
            writer = QImageWriter(file, b"png")
            if not writer.write(contact_sheet(self._game, self._counts, self._art, progress)):
                raise PotError(f"Cannot write {path}: {writer.errorString()}.")
            # Writing is slow too: a last chance to cancel.
            progress(len(self._counts), len(self._counts), "Pieces")


Printout = Sheets | ContactSheet


@contextmanager
def _replacing(path: Path) -> Iterator[QSaveFile]:
    """As `pot.whole`, for writers that need a device of Qt. Raises PotError."""
    file = QSaveFile(str(path))
    if file.open(QIODevice.OpenModeFlag.WriteOnly):
        try:
            yield file
        except BaseException:
            file.cancelWriting()
            file.commit()  # Once cancelled, this only removes the draft.
            raise
        if file.commit():  # It fails if any write did.
            return
    raise PotError(f"Cannot write {path}: {file.errorString()}. Any earlier file is as it was.")
