"""Putting a game on the shelf, with progress and a way to stop."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QProgressBar, QWidget

from pot import package as packages
from pot.client import background
from pot.client.wire import dial
from pot.errors import PotError
from pot.protocol import lobby
from pot.protocol.invite import Invite
from pot.protocol.messages import CHUNK, VERSION, Fetch
from pot.protocol.records import Game
from pot.table.lobby.club import Club
from pot.table.lobby.form import Form
from pot.table.lobby.pictures import picture_of
from pot.table.theme import named

_FAULTS_SHOWN = 8
_STOPPED = "The upload was stopped."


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
        zipped = package.zipped()
        greeting = lobby.Upload(VERSION, self._club.login.session, len(zipped), picture_of(package))
        if self._stopped.is_set():
            raise PotError(_STOPPED)
        return background.run(lambda: self._send(greeting, zipped)).result()

    async def _send(self, greeting: lobby.Upload, zipped: bytes) -> Game:
        wire = await dial(
            background.reactor(), Invite.parse(self._club.login.invite), lobby.PATH, lobby.from_club
        )
        try:
            wire.send(greeting)
            while isinstance(answer := await wire.receive(), Fetch) and not self._stopped.is_set():
                wire.send(zipped[answer.offset : answer.offset + CHUNK])
                self.courier.call(self._sent, answer.offset + CHUNK, len(zipped))
        finally:
            wire.close()
        if not isinstance(answer, lobby.Uploaded):
            raise PotError(_STOPPED)
        return answer.game

    def _sent(self, sent: int, size: int) -> None:
        self.bar.setRange(0, size)
        self.bar.setValue(min(sent, size))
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
