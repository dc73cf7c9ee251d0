"""What the rules say of each seat, on a tag beside its plate."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QLabel

from pot.table import plate
from pot.table.refereed.buttons import suited
from pot.table.refereed.play import Play
from pot.table.seating import at_head
from pot.table.tabletop import Tabletop

_STYLE = "background: #fff3c4; color: #26221a; border-radius: 9px; padding: 2px 7px; font-weight: 600"


class Tags(QObject):
    def __init__(self, tabletop: Tabletop, play: Play) -> None:
        super().__init__(tabletop)
        self._tabletop = tabletop
        self.labels: dict[int, QLabel] = {}
        play.stood.connect(self._refresh)
        for surface in tabletop.surfaces:
            surface.moved.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        for seat, each in self._tabletop.plates.items():
            if words := each.badge:
                self._show(self.labels.get(seat) or self._make(seat), each, words)
            elif seat in self.labels:
                self.labels[seat].hide()

    def _make(self, seat: int) -> QLabel:
        tag = self.labels[seat] = QLabel(
            textFormat=Qt.TextFormat.RichText, alignment=Qt.AlignmentFlag.AlignCenter
        )
        tag.setObjectName("seat")
        tag.setStyleSheet(_STYLE)
        tag.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        return tag

    def _show(self, tag: QLabel, beside: plate.Plate, words: str) -> None:
        surface, box = beside.parentWidget(), beside.geometry()
        assert surface
        if tag.parentWidget() is not surface:
            tag.setParent(surface)
        if words != tag.accessibleName():
            tag.setAccessibleName(words)
            # A line breaks between short remarks, and not inside one.
            remarks = (each.replace(" ", "\xa0") if len(each) < 16 else each for each in words.split(" · "))
            tag.setText(suited(" · ".join(remarks)))
            tag.ensurePolished()
            tag.setWordWrap(False)
            width = min(tag.sizeHint().width() + 2, plate.WIDTH)
            tag.setWordWrap(True)
            tag.resize(width, tag.heightForWidth(width))
        at_an_end = box.top() < tag.height() + 2 or box.bottom() + tag.height() > surface.height()
        if at_an_end:
            right = (
                box.center().x() > surface.width() / 2 - plate.WIDTH / 2 or surface is self._tabletop.private
            )
            if box.right() + 4 + tag.width() > surface.width() or box.left() - 4 < tag.width():
                right = box.center().x() < surface.width() / 2  # In a corner, only one side has room.
            tag.move(
                box.right() + 4 if right else box.left() - tag.width() - 4,
                box.center().y() - tag.height() // 2,
            )
        else:
            # Under a plate at the table's head it would lie on the cards.
            above = at_head(self._tabletop.common, beside.seat)
            top = box.top() - tag.height() - 2 if above else box.bottom() + 2
            tag.move(box.center().x() - tag.width() // 2, top)
        tag.show()
