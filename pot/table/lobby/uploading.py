"""Putting a game on the shelf, with progress and a way to stop."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QProgressBar, QWidget

from pot import package as packages
from pot.client.club import upload
from pot.errors import PotError
from pot.protocol.lobby_rows import Game
from pot.table.lobby.club import Club
from pot.table.lobby.form import Form
from pot.table.lobby.pictures import picture_of
from pot.table.theme import named

_FAULTS_SHOWN = 8


class Uploading(Form):
    def __init__(self, parent: QWidget, club: Club, path: str) -> None:
        super().__init__(parent, f"Uploading {Path(path).name}", "Close", "Checking the game…")
        self._club = club
        self._stopped = Event()
        self.bar = named(QProgressBar(maximum=0, textVisible=False), "Progress")
        self.column.insertWidget(2, self.bar)
        self.yes.hide()
        self.rejected.connect(self._stopped.set)
        self.courier.later(partial(self._upload, Path(path)), self._over)
        self.open()

    def _upload(self, path: Path) -> Game:
        package = packages.load(path)
        return upload(self._club.login, package, picture_of(package), self._sending).result()

    def _sending(self, sent: int, size: int) -> None:
        if sent < size and self._stopped.is_set():
            raise PotError("The upload was stopped.")
        self.courier.call(self._sent, sent, size)

    def _sent(self, sent: int, size: int) -> None:
        self.bar.setRange(0, size)
        self.bar.setValue(sent)
        self.about.setText(f"Sending: {sent / size:.0%}" if sent < size else "The club is checking it…")
        # With the last byte sent there is nothing left to stop.
        self.buttons.setEnabled(sent < size)

    def _over(self, outcome: "Future[Game]") -> None:
        try:
            game = outcome.result()
        except PotError as error:
            self.bar.hide()
            self.about.setText("Nothing was put on the shelf.")
            self.buttons.setEnabled(True)
            self.cancel.setText("Close")
            self.refuse("\n".join(str(error).splitlines()[:_FAULTS_SHOWN]))
        else:
            self._club.told.emit(f"{game.name} is on the shelf, as version {game.version}.")
            self.accept()
