"""Gestures as buttons, with their pictures and their amounts."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSlider, QSpinBox, QWidget
from shiboken6 import isValid

from pot.engine import announcing
from pot.engine.referee import stage_of
from pot.model.game import Game
from pot.rules import Gesture
from pot.table.looks import Look
from pot.table.tabletop import Tabletop
from pot.table.theme import menu_text, named

RED = "#e5484d"
"""It reads on both themes."""
_MOST_SHOWN = 5


def caption(game: Game, gesture: Gesture) -> str:
    word = announcing.text(game, gesture.label) or gesture.word
    word = word[:1].upper() + word[1:] or "Play"
    unsaid = gesture.amount and not gesture.most and not any(map(str.isdigit, word))
    return f"{word} {gesture.amount:,}" if unsaid else word


def suited(text: str) -> str:
    """As rich text, with the red suits' signs in red."""
    return escape(text).translate({ord(sign): f'<span style="color: {RED}">{sign}</span>' for sign in "♥♦"})


def spread(
    tabletop: Tabletop,
    keys: Sequence[str],
    height: int,
    widget: QWidget,
    show: Callable[[QPixmap], object],
    step: float = 1,
) -> None:
    """Show the fronts of these kinds in a row, each `step` of its width from the one before.

    Slow art is shown as a likeness at first, and again when it is drawn, if the widget is still there.
    """
    game, ratio = tabletop.channel.game, tabletop.devicePixelRatioF()
    numbers, tall = stage_of(game).kinds, round(height * ratio)
    kinds = [game.kinds[numbers[key]] for key in keys if key in numbers]

    def drawn(rank: int, face: QPixmap) -> None:
        faces[rank] = face
        if isValid(widget):
            show(_row(faces, tall, step, ratio))

    looks = (Look(kind.faces[0], tuple(kind.marks.items()), lift=0) for kind in kinds)
    faces = [tabletop.sprites.pixmap(look, 2 * tall, partial(drawn, rank)) for rank, look in enumerate(looks)]
    if faces:
        show(_row(faces, tall, step, ratio))


def _row(faces: Sequence[QPixmap], tall: int, step: float, ratio: float) -> QPixmap:
    faces = [face.scaledToHeight(tall, Qt.TransformationMode.SmoothTransformation) for face in faces]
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
        super().__init__(autoDefault=True)  # So that Enter presses it.
        self.caption = caption(tabletop.channel.game, gesture)
        self.setText(menu_text(self.caption))
        self.gesture = gesture
        self.clicked.connect(lambda: then())
        keys = [gesture.picture] if gesture.picture else gesture.kinds[:_MOST_SHOWN]
        if height and keys:
            spread(tabletop, keys, height, self, self._wear)
            self.setAccessibleDescription(", ".join(keys))
        if len(gesture.word) <= 3 and gesture.word.endswith(("♥", "♦")):
            self.setStyleSheet(f"QPushButton:enabled {{ color: {RED}; }}")

    def _wear(self, picture: QPixmap) -> None:
        self.setIcon(picture)
        self.setIconSize(picture.deviceIndependentSize().toSize())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would land on whichever call has taken this one's place."""


class Amount(QWidget):
    """A slider, a field to type in and a button, for a gesture that has a range."""

    def __init__(self, tabletop: Tabletop, gesture: Gesture, make: Callable[[Gesture], object]) -> None:
        super().__init__()
        least, most, word = gesture.amount, gesture.most, caption(tabletop.channel.game, gesture)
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
