"""A seat's name plate: who sits there, how much they hold, their clock, and whether it is their turn."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from pot.client.mirror import Mirror
from pot.model.game import hand
from pot.model.notes import Ready, clocks_in, turn_in
from pot.table.channel import Channel
from pot.table.looks import Look
from pot.table.sprites import Sprites
from pot.table.theme import HIGHLIGHT, ink_on, tip

WIDTH, HEIGHT = 184, 42
_WHITE, _GREY = QColor("#f4f5f7"), QColor("#b3bbc5")
_SIDES = "#173d66", "#66301a", "#43265e", "#174d49"
"""The colours of partnerships."""
_LEFT, _CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter


class Plate(QWidget):
    def __init__(self, channel: Channel, sprites: Sprites, seat: int) -> None:
        super().__init__()
        self.seat = seat
        self.targeted = False
        """Whether a drop would go to this seat."""
        self._channel = channel
        self._sprites = sprites
        self._picture = QPixmap()
        self._state: object = None
        self._tick = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._tick.timeout.connect(self.refresh)
        self.setObjectName("seat")
        self.setMouseTracking(True)  # Or the table beneath would not hear that the mouse had moved on.
        self.setFixedSize(WIDTH, HEIGHT)

    @property
    def to_play(self) -> bool:
        return to_play(self._channel.mirror, self.seat)

    @property
    def side(self) -> tuple[int, ...]:
        """Empty for a seat that has no partner."""
        return next((side for side in self._channel.mirror.sides if self.seat in side and len(side) > 1), ())

    @property
    def badge(self) -> str:
        """What the rules say of the seat."""
        standing, own = self._channel.mirror.standing, self._channel.seat
        said = standing.picture.badges[self.seat - 1 : self.seat] if standing else ()
        return " · ".join(filter(None, ["Partner" * (own != self.seat and own in self.side), *said]))

    def seconds(self) -> float | None:
        clocks, mirror = clocks_in(self._channel.view.notes), self._channel.mirror
        return clocks.at(mirror.now, turn_in(mirror.view.notes))[self.seat - 1] if clocks else None

    def lines(self) -> tuple[str, str]:
        mirror = self._channel.mirror
        seat, person = mirror.game.seats[self.seat - 1].name, mirror.in_seat(self.seat)
        states = ["✓ ready"] if Ready(self.seat).key in mirror.view.notes else []
        if (seconds := self.seconds()) is not None:
            states.insert(0, clock_text(seconds))
        if not person:
            return seat, "Free seat"
        if len(person.seats) > 1:
            return seat, " · ".join(states or [person.name])
        if person.is_bot:
            return person.name, " · ".join([*states, seat, person.bot])
        if person.number not in mirror.people.present:
            states.insert(0, "stand-in" if person.stand_in else "away")
        return person.name, " · ".join(
            [*states, seat]
            if states
            else [seat, *["you"] * (person == mirror.me), *["bot"] * bool(person.bot)]
        )

    def refresh(self) -> None:
        view = self._channel.view
        count = view.summaries[hand(self.seat)].count
        words = f"{', '.join(self.lines())}{', to play' * self.to_play}, holding {count}"
        partners = [f"with {view.game.seats[seat - 1].name}" for seat in self.side if seat != self.seat]
        words = ", ".join(filter(None, [words, *partners, self.badge]))
        self.setAccessibleName(words)
        self.setToolTip(tip(words))
        self._redraw()
        clocks, seconds = clocks_in(view.notes), self.seconds()
        if self.to_play and clocks and clocks.since is not None and seconds is not None and seconds > 0:
            self._tick.start(round(seconds % 1 * 1000) + 5)

    def paintEvent(self, event: QPaintEvent) -> None:
        """From a picture, since it is painted again in every frame of a pan or a zoom."""
        ratio, summary = self.devicePixelRatioF(), self._channel.view.summaries[hand(self.seat)]
        state = self.lines(), self.to_play, self.side, self.targeted, summary, ratio, self._sprites.painter
        if state != self._state:
            self._state, self._picture = state, QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            self._draw()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def _redraw(self, _: object = None) -> None:
        self._state = None
        self.update()

    def _draw(self) -> None:
        seat = self._channel.game.seats[self.seat - 1]
        summary = self._channel.view.summaries[hand(self.seat)]
        colour = QColor(seat.colour)
        with QPainter(self._picture) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            rim = QPen(_WHITE, 2.5) if self.to_play else QPen(QColor(255, 255, 255, 50), 1)
            painter.setPen(QPen(QColor(HIGHLIGHT), 3) if self.targeted else rim)
            side = self._channel.mirror.sides.index(self.side) if self.side else None
            painter.setBrush(QColor(20, 23, 27, 240) if side is None else QColor(_SIDES[side % len(_SIDES)]))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 19.5, 19.5)
            disc = QRectF(7, 7, 28, 28)
            painter.setPen(QPen(QColor(255, 255, 255, 110), 1))
            painter.setBrush(colour)
            painter.drawEllipse(disc)
            if self.to_play:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink_on(colour))
                painter.drawPolygon(QPolygonF([QPointF(16.5, 13.5), QPointF(29, 21), QPointF(16.5, 28.5)]))
            else:
                _write(painter, disc, seat.name[:1], 14, ink_on(colour), _CENTRE)
            room = WIDTH - 42 - (58 if summary.count else 12)
            first, second = self.lines()
            timed, out = (seconds := self.seconds()) is not None, seconds is not None and seconds <= 0
            _write(painter, QRectF(42, 4, room, 18), first, 13, _WHITE)
            _write(
                painter,
                QRectF(42, 21, room, 16),
                second,
                12 if timed else 11,
                QColor("#ff8a80") if out else _WHITE if timed else _GREY,
                bold=False,
            )
            if summary.count:
                self._fan(
                    painter, [face for face, count in summary.backs[:3] for _ in range(min(3, count))][:3]
                )
                count = str(summary.count) if summary.count < 1000 else "1k+"
                _write(painter, QRectF(WIDTH - 34, 0, 30, HEIGHT), count, 13, _WHITE, _CENTRE)

    def _fan(self, painter: QPainter, backs: list[int]) -> None:
        for index, face in enumerate(backs):
            pixmap = self._sprites.pixmap(Look(face, lift=0), 48, self._redraw)
            size = pixmap.size().toSizeF().scaled(22, 22, Qt.AspectRatioMode.KeepAspectRatio)
            painter.save()
            painter.translate(WIDTH - 45, 40)
            painter.rotate((index - (len(backs) - 1) / 2) * 13)
            painter.drawPixmap(QRectF(QPointF(-size.width() / 2, -30), size), pixmap, QRectF(pixmap.rect()))
            painter.restore()


def to_play(mirror: Mirror, seat: int) -> bool:
    """Whether the table waits for a seat, alone or with others."""
    if standing := mirror.standing:
        return seat in standing.waiting and not (standing.until or standing.fault or mirror.wanted)
    return turn_in(mirror.view.notes) == seat


def clock_text(seconds: float) -> str:
    if seconds <= 0:
        return "out of time"
    minutes, rest = divmod(ceil(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    ink: QColor,
    align: Qt.AlignmentFlag = _LEFT,
    bold: bool = True,
) -> None:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    if QFontMetricsF(font).horizontalAdvance(text) > box.width():
        font.setPixelSize(size - 1)  # Which is often enough to save it from being cut short.
    painter.setFont(font)
    painter.setPen(ink)
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)
