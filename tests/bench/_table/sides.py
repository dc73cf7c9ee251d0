"""The two programs that are compared: the table window, and a plain QGraphicsView."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPixmap, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem, QGraphicsScene, QGraphicsView

from pot.art import Painter
from pot.client.news import Seated
from pot.engine.players import Person
from pot.model.chance import Chance
from pot.model.decide import decide
from pot.model.game import COMMON
from pot.model.requests import Request
from pot.model.sight import view_of, whole_view
from pot.model.table import Table
from pot.model.view import Update
from pot.package import Package
from pot.protocol.messages import VERSION, Done, People, Welcome
from pot.table.channel import Channel
from pot.table.surface import Camera
from pot.table.window import TableWindow

_PEOPLE = [Person(1, "Ann", (1,), True), Person(2, "Bob", (2,), False)]
_VIEWER = _PEOPLE[0].viewer
_PLAIN_SCALE = 3
"""Pixels to the millimetre: a card is 189 x 264."""


class Host:
    """Stands in for the connection and the server, so that their work is done outside the timed frames."""

    def __init__(self, package: Package, table: Table) -> None:
        self._package = package
        self._table = table
        self._seq = 0
        self.asked: list[tuple[int, Request]] = []

    def seated(self) -> Seated:
        view = whole_view(self._table, _VIEWER)
        welcome = Welcome(VERSION, self._package.hash, 0, 2, {}, 1, 0, People(_PEOPLE, [1, 2]), [], view)
        return Seated(welcome, self._package)

    def ask(self, seat: int, request: Request) -> int:
        self._seq += 1
        self.asked.append((self._seq, request))
        return self._seq

    def mention(self, message: object) -> None:
        pass

    def play(self, seat: int, request: Request) -> Update:
        changes = decide(self._table, seat, request, Chance(b"bench", self._seq))
        self._table.apply(changes)
        return view_of(self._table, changes, _VIEWER)


class Ours:
    pan_button = Qt.MouseButton.MiddleButton

    def __init__(self, host: Host, seated: Seated, size: QSize) -> None:
        self._host = host
        self.window = TableWindow(Channel(seated, host))
        self.view = self.window.tabletop.common
        self.hear = self.window.channel.hear
        self.select = self.window.tabletop.select
        self.window.resize(size)
        self.window.show()

    @property
    def busy(self) -> bool:
        return self.window.tabletop.busy

    def look(self, scale: float) -> None:
        self.view.fitted = False
        self.view.aim(Camera(scale=scale))

    def place_of(self, handle: int) -> QPointF:
        return self.view.area.pieces[handle].pos()

    def answers(self) -> Iterator[Callable[[], object]]:
        while self._host.asked:
            seq, request = self._host.asked.pop(0)
            yield partial(self.hear, self._host.play(1, request))
            yield partial(self.hear, Done(seq))

    def close(self) -> None:
        self.window.leave()


class Plain(QGraphicsView):
    """What Qt's own examples do, with its default index and update mode."""

    pan_button = Qt.MouseButton.LeftButton
    busy = False

    def __init__(self, host: Host, seated: Seated, size: QSize) -> None:
        super().__init__()
        self.view = self.window = self
        game, painter = seated.package.game(2, {}), Painter(seated.package)
        pieces, area = seated.welcome.view.pieces, game.areas[COMMON]
        faces = {piece.face for piece in pieces}
        art = {face: QPixmap.fromImage(painter.image(game.faces[face], _PLAIN_SCALE)) for face in faces}
        scene = QGraphicsScene(self)
        scene.setBackgroundBrush(QColor(area.colour))
        flags = QGraphicsItem.GraphicsItemFlag.ItemIsMovable | QGraphicsItem.GraphicsItemFlag.ItemIsSelectable
        self._items: dict[int, QGraphicsPixmapItem] = {}
        for piece in pieces:
            item = self._items[piece.handle] = scene.addPixmap(pixmap := art[piece.face])
            item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
            item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
            item.setFlags(flags)
            item.setOffset(-pixmap.width() / 2, -pixmap.height() / 2)
            item.setScale(1 / _PLAIN_SCALE)
            item.setPos(piece.x, piece.y)
            item.setRotation(piece.angle)
            item.setZValue(piece.z)
        felt = QRectF(-area.width / 2, -area.height / 2, area.width, area.height)
        self.setScene(scene)
        self.setSceneRect(QTransform.fromScale(2, 2).mapRect(felt))
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.resize(size)
        self.show()
        self.fitInView(felt, Qt.AspectRatioMode.KeepAspectRatio)

    def look(self, scale: float) -> None:
        self.setTransform(QTransform.fromScale(scale, scale))
        self.centerOn(0, 0)

    def place_of(self, handle: int) -> QPointF:
        return self._items[handle].pos()

    def select(self, handles: list[int]) -> None:
        self.scene().clearSelection()
        for handle in handles:
            self._items[handle].setSelected(True)

    def hear(self, update: Update) -> None:
        for piece in update.pieces:
            self._items[piece.handle].setPos(piece.x, piece.y)
            self._items[piece.handle].setZValue(piece.z)

    def answers(self) -> Iterator[Callable[[], object]]:
        return iter(())

    def close(self) -> None:
        self.hide()
        self.deleteLater()

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor = 1.2 ** (event.angleDelta().y() / 120)
        self.scale(factor, factor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_E:
            self.rotate(15)


Side = Ours | Plain


def in_window(side: Side, point: QPointF) -> QPoint:
    return side.view.viewport().mapTo(side.window, side.view.mapFromScene(point))
