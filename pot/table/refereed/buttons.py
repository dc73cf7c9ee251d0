"""Gestures as buttons, with their pictures and their amounts."""

from collections.abc import Callable, Sequence
from html import escape

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSlider, QSpinBox, QWidget

from pot.engine.referee import stage_of
from pot.rules import Gesture
from pot.table.looks import Look
from pot.table.tabletop import Tabletop
from pot.table.theme import menu_text, named

RED = "#e5484d"
"""It reads on both themes."""
_MOST_SHOWN = 5


def caption(gesture: Gesture) -> str:
    word = gesture.word[:1].upper() + gesture.word[1:] or "Play"
    unsaid = gesture.amount and not gesture.most and not any(map(str.isdigit, word))
    return f"{word} {gesture.amount:,}" if unsaid else word


def suited(text: str) -> str:
    """As rich text, with the red suits' signs in red."""
    return escape(text).translate({ord(sign): f'<span style="color: {RED}">{sign}</span>' for sign in "♥♦"})


def spread(tabletop: Tabletop, keys: Sequence[str], height: int, step: float = 1) -> QPixmap:
    """The fronts of these kinds in a row, each `step` of its width from the one before."""
    game, ratio = tabletop.channel.game, tabletop.devicePixelRatioF()
    numbers, tall = stage_of(game).kinds, round(height * ratio)
    kinds = [game.kinds[numbers[key]] for key in keys if key in numbers]
    looks = [Look(kind.faces[0], tuple(kind.marks.items()), lift=0) for kind in kinds]
    smooth = Qt.TransformationMode.SmoothTransformation
    faces = [tabletop.sprites.pixmap(look, 2 * tall).scaledToHeight(tall, smooth) for look in looks]
    if not faces:
        return QPixmap()
    pitch = round(faces[0].width() * step)
    row = QPixmap(pitch * (len(faces) - 1) + faces[-1].width(), tall)
    row.fill(Qt.GlobalColor.transparent)
    with QPainter(row) as painter:
        for rank, face in enumerate(faces):
            painter.drawPixmap(rank * pitch, 0, face)
    row.setDevicePixelRatio(ratio)
    return row


class Call(QPushButton):
    def __init__(
        self, tabletop: Tabletop, gesture: Gesture, then: Callable[[], object], height: int = 26
    ) -> None:
        """`height` is that of its picture."""
        super().__init__(menu_text(caption(gesture)), autoDefault=True)  # So that Enter presses it.
        self.gesture = gesture
        self.clicked.connect(lambda: then())
        keys = [gesture.picture] if gesture.picture else gesture.kinds[:_MOST_SHOWN]
        if height and keys:
            self.setIcon(picture := spread(tabletop, keys, height))
            self.setIconSize(QSize(round(picture.deviceIndependentSize().width()), height))
            self.setAccessibleDescription(", ".join(keys))
        if len(gesture.word) <= 3 and gesture.word.endswith(("♥", "♦")):
            self.setStyleSheet(f"QPushButton:enabled {{ color: {RED}; }}")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would land on whichever call has taken this one's place."""


class Amount(QWidget):
    """A slider, a field to type in and a button, for a gesture that has a range."""

    def __init__(self, tabletop: Tabletop, gesture: Gesture, make: Callable[[Gesture], object]) -> None:
        super().__init__()
        least, most, word = gesture.amount, gesture.most, caption(gesture)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), word)
        self.slider.setRange(least, most)
        self.slider.setPageStep(max(1, (most - least) // 10))
        self.slider.setMinimumWidth(50)
        self.slider.setMaximumWidth(140)
        self.field = named(QSpinBox(minimum=least, maximum=most), f"{word}, from {least} to {most}")
        self.field.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        self.button = Call(tabletop, gesture, lambda: make(replace(gesture, amount=self.field.value())))
        self.slider.valueChanged.connect(self.field.setValue)
        self.field.valueChanged.connect(self.slider.setValue)
        self.field.returnPressed.connect(self.button.click)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 0, 0, 0)
        layout.setSpacing(5)
        for each in self.button, self.field, self.slider:
            layout.addWidget(each)
