"""Telling a player who is looking elsewhere that it is their turn."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QSystemTrayIcon, QWidget

from pot.table.channel import Channel
from pot.table.plate import to_play
from pot.table.theme import title_text


class Alerts(QObject):
    def __init__(self, window: QWidget, channel: Channel) -> None:
        super().__init__(window)
        self._window = window
        self._channel = channel
        self._mine = False
        self._tray: QSystemTrayIcon | None = None
        for signal in channel.noted, channel.renewed, channel.people_changed:
            signal.connect(self._check)
        self._check()

    def _check(self) -> None:
        channel, window = self._channel, self._window
        mine = len(seats := channel.mirror.me.seats) == 1 and to_play(channel.mirror, seats[0])
        window.setWindowTitle(title_text(f"{'Your turn – ' * mine}{channel.game.name} – POT"))
        if mine == self._mine:
            return
        self._mine = mine
        if self._tray:
            self._tray.hide()
        if mine and not window.isActiveWindow():
            QApplication.alert(window)
            if QSystemTrayIcon.isSystemTrayAvailable():
                self._tray = self._tray or QSystemTrayIcon(window.windowIcon(), self)
                self._tray.show()
                # No name goes in: some desktops read a notification as markup.
                self._tray.showMessage("POT", "It is your turn.")
