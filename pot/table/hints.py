"""A few hints for a first-time player, each shown once, beside the thing that it is about."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from pot.client.playing import has_cards
from pot.table.fan import Fan
from pot.table.refereed.floating import move_clear
from pot.table.settings import remember, section
from pot.table.tabletop import Tabletop
from pot.table.toast import announce

HINTS = {
    "invite": "Invite copies a line to paste to your friends. Press ? at any time to see the keys.",
    "piece": "Drag to move it. A right-click shows all that it can do, with the keys.",
    "pile": "A quick drag takes the top. Hold for a moment to take them all. R shuffles; digits draw.",
    "hand": "Drag a card to the table to play it, with Shift for face down, or onto a name to pass it.",
    "card": "A click plays a card, or selects it where several go together. Drag to sort your hand.",
    "move": "Drag a piece, or click it and then where it goes. Where a ghost shows, one click is enough.",
}
_SHOWN_MS = 7000


class Hints(QLabel):
    def __init__(self, window: QWidget, tabletop: Tabletop) -> None:
        super().__init__(window, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("hint")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._tabletop = tabletop
        self._pointing = False
        self._given = set(section("hints"))
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self._rest = QTimer(self, singleShot=True, interval=400)
        self._rest.timeout.connect(self._rested)
        if self._given < HINTS.keys():
            tabletop.chosen.connect(self._rest.start)
            tabletop.channel.people_changed.connect(self._joined)
            tabletop.common.moved.connect(self._left_behind)
            self._rest.start()

    def _joined(self) -> None:
        """The invite has done its work."""
        if self.text() == HINTS["invite"] and len(self._tabletop.channel.mirror.people.people) > 1:
            self.hide()

    def _left_behind(self) -> None:
        """The thing that it stands over is no longer there."""
        if self._pointing:
            self.hide()

    def _rested(self) -> None:
        tabletop, channel, key = self._tabletop, self._tabletop.channel, self._tabletop.hovered
        if self.isVisible() or not channel.seat:
            return
        if key is None or not (surface := tabletop.surface_of(key)) or not tabletop.movable(key):
            if len(channel.mirror.people.people) == 1 and len(channel.mirror.me.seats) < len(channel.seats):
                self._give("invite")
        elif sprite := surface.area.sprite(key):
            name = "hand" if isinstance(surface.area, Fan) else "piece" if isinstance(key, int) else "pile"
            box = surface.mapFromScene(sprite.sceneBoundingRect()).boundingRect()
            if channel.mirror.standing and name != "hand" and has_cards(channel.game):
                return
            name = ("card" if name == "hand" else "move") if channel.mirror.standing else name
            if name != "pile" or (channel.view.summaries[str(key)].count or 0) > 1:
                above = surface.mapToGlobal(QPoint(box.center().x(), box.top()))
                self._give(name, None if channel.mirror.standing else above)

    def _give(self, name: str, above: QPoint | None = None) -> None:
        """Above a point of the screen, or else where it covers least."""
        if name in self._given:
            return
        self._given.add(name)
        self._pointing = above is not None
        remember(f"hints/{name}", "given")
        window = self.window()
        self.setText(HINTS[name])
        self.ensurePolished()
        if above is None:
            self.resize(180, self.heightForWidth(180))
            move_clear(self, self._tabletop.common)
        else:
            self.resize(300, self.heightForWidth(300))
            corner = window.mapFromGlobal(above) + QPoint(-150, -self.height() - 6)
            self.move(max(6, min(corner.x(), window.width() - 306)), max(6, corner.y()))
        self.show()
        self.raise_()
        self._timer.start()
        announce(self, self.text())
