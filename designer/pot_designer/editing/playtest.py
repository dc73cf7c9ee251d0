"""A real table of the game that is being edited, which follows each save."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from pot.engine.consent import Propose
from pot.errors import PotError
from pot.package import Package
from pot.package.sources import MANIFEST
from pot.table.app import App
from pot.table.visit import Visit
from pot_designer.editing.document import Document


class _Choices(NamedTuple):
    """What a table is opened with, and no revision can change."""

    seats: int
    options: Mapping[str, str]
    all_seats: bool


class Playtest(QObject):
    said = Signal(str)

    def __init__(self, document: Document, app: App) -> None:
        super().__init__(document)
        self.visit: Visit | None = None
        self._document = document
        self._app = app
        self._choices: _Choices | None = None
        self._playing: Package | None = None
        self._all_seats: bool | None = None
        """Set from Play until the package is built."""
        self._due = self._sending = False
        """Whether the table has yet to hear of a save, and whether it is hearing of one now."""
        self._held_back = False
        """Whether a save is waiting for the game's problems to be mended."""
        self._enforcing = False
        """Whether Play has yet to ask that the rules be turned on."""
        document.saved.connect(self._follow)
        document.refreshed.connect(self._follow)
        document.built.connect(self._built)

    @property
    def busy(self) -> bool:
        """Whether the table has yet to open, or to catch up with a save."""
        opening = self.visit is not None and not self.visit.window
        return opening or self._all_seats is not None or self._due or self._sending

    def start(self, all_seats: bool) -> None:
        """Play the game as it stands, saved or not. An open table goes on, unless the choices differ."""
        self._all_seats = all_seats
        self._catch_up()

    def _follow(self) -> None:
        self._due = self.visit is not None
        self._catch_up()

    def _built(self) -> None:
        """Until a game has a folder, its sheet and art come in as edits."""
        if self.visit and self._playing and (package := self._document.package):
            replaced = (
                package.changes_from(self._playing).keys() & package.files.keys() & self._playing.files.keys()
            )
            mended = self._held_back and not self._document.faults
            self._due |= mended or bool(replaced - {MANIFEST, package.written})
        self._catch_up()

    def _catch_up(self) -> None:
        document, visit = self._document, self.visit
        if document.busy or self._sending or (visit and not visit.window):
            return
        all_seats, due, self._all_seats, self._due = self._all_seats, self._due, None, False
        if all_seats is None and not due:
            return
        self._held_back = bool(visit and document.faults)
        if document.faults or not document.package:
            outcome = "The table stays as it is" if visit else "The game cannot be played yet"
            self.said.emit(f"{outcome}: {document.faults[0] if document.faults else 'it has problems'}")
        elif all_seats is not None:
            # A module knows the game as it was published, and not as it is being changed.
            options = document.options | (
                {"rules": "off"} if document.package.referee and document.package.module else {}
            )
            self._play(document.package, _Choices(document.seats, options, all_seats))
        elif visit:
            self._revise(visit, document.package)

    def _play(self, package: Package, choices: _Choices) -> None:
        visit = self.visit
        if not (visit and (window := visit.window)):
            self._open(package, choices)
            return
        window.showNormal() if window.isMinimized() else window.raise_()
        window.activateWindow()
        alone = len(window.channel.mirror.people.present) < 2
        if choices == self._choices and not (alone and self._rewritten(package)):
            self._enforcing = package.refereed and choices.options.get("rules") != "off"
            self._revise(visit, package)
            return

        def start_again() -> None:
            window.leave()
            self._open(package, choices)

        if alone:
            start_again()
        else:
            question = "Other players or options take a new table, and a new invite. End this playtest?"
            window.confirm(question, "End it", start_again)

    def _rewritten(self, package: Package) -> bool:
        """Whether a referee's rules are not the same, so that one who plays alone begins again."""
        old = self._playing
        return bool(old and old.written_text != package.written_text and (old.refereed or package.refereed))

    def _open(self, package: Package, choices: _Choices) -> None:
        try:
            visit = self.visit = self._app.play(package, *choices, playtest=True)
        except PotError as error:
            self.said.emit(str(error))
            return
        self._choices, self._playing = choices, package
        visit.opened.connect(self._opened)
        visit.failed.connect(self.said)
        visit.ended.connect(self._ended)
        self.said.emit("Opening the table…")

    def _opened(self) -> None:
        self.said.emit("The table is open, and follows each save.")
        self._catch_up()

    def _ended(self) -> None:
        self.visit, self._due, self._sending = None, False, False
        self._catch_up()

    def _revise(self, visit: Visit, package: Package) -> None:
        if not self._playing or package.changes_from(self._playing):
            self._sending = True
            visit.revise(package, partial(self._revised, package))
        else:
            self._enforce()

    def _enforce(self) -> None:
        """A table that was opened before the game had a move is still free."""
        wanted, self._enforcing = self._enforcing, False
        if wanted and self._playing and self.visit and (window := self.visit.window):
            mirror = window.channel.mirror
            # The server answers for a revision before the window has it.
            revised = self._playing.hash != mirror.first.hash
            if revised and not (mirror.standing or mirror.proposal):
                window.channel.ask(Propose("enforce"))

    def _revised(self, package: Package, refusal: str) -> None:
        self._sending = False
        if not refusal:
            self._playing = package
            self._enforce()
        self._enforcing = False
        self.said.emit(f"The table stays as it is. {refusal}" if refusal else "The table is up to date.")
        self._catch_up()
