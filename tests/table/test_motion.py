"""Animations leave nothing behind."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from pot.table.motion import Motion
from tests.table.sitter import until


class Watched(QGraphicsView):
    painted = QRegion()

    def paintEvent(self, event):
        self.painted = self.painted + event.region()
        super().paintEvent(event)


def test_a_piece_is_wiped_from_where_it_was_though_a_paint_comes_before_its_scene_knows(qapp):
    scene, motion = QGraphicsScene(0, 0, 300, 100), Motion()
    piece = scene.addRect(0, 0, 40, 40)
    view = Watched(scene)
    view.show()
    until(lambda: not view.painted.isEmpty())
    qapp.processEvents()
    view.painted, motion.enabled = QRegion(), True

    motion.glide(piece, 200, 0, 0, delay=-1)
    motion._tick()
    view.viewport().repaint(view.mapFromScene(piece.sceneBoundingRect()).boundingRect())
    qapp.processEvents()

    assert view.painted.contains(view.mapFromScene(QPoint(20, 20)))
