"""A person at the editor's window: all that they do goes in as mouse and key events."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from pot_designer.editing.canvas.handles import handles, seat_plates
from pot_designer.editing.document import Document
from pot_designer.editing.studio import Studio
from tests.table.conftest import app, no_errors_in_slots  # noqa: F401
from tests.table.sitter import LEFT, PLAIN, RIGHT, until


def drop_files(window, paths, at=None):
    data, at = QMimeData(), at or window.rect().center()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    copy = Qt.DropAction.CopyAction
    QApplication.sendEvent(window.windowHandle(), QDragEnterEvent(QPointF(at), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(window.windowHandle(), QDropEvent(QPointF(at), copy, data, LEFT, PLAIN))


def dialog_of(window):
    return next((each for each in window.findChildren(QDialog) if each.isVisible()), None)


class Drafter:
    def __init__(self, window, size=(1280, 720)):
        self.window, self.document, self.desk = window, window.document, window.desk
        window.resize(*size)
        self.rest()

    @property
    def easel(self):
        return self.window.canvas.easel

    @property
    def said(self):
        return self.window.toast.text()

    def get(self, *path):
        return self.document.get(path)

    def rest(self):
        until(lambda: not self.document.busy)
        until(lambda: True)  # For the layouts that the news has changed.

    def drawn(self):
        self.rest()
        self.easel.settle()
        until(lambda: not self.easel.drawing)

    def thing(self, key, seat=None, spot=0):
        found = (each for each in self.desk.stage.things if each.path[-1] == key and each.spot == spot)
        return next(each for each in found if seat in (None, each.seat))

    def point(self, name):
        return next(grid.spots()[name] for grid in self.desk.stage.grids.values() if name in grid.points)

    def handle(self, job, near=(0, 0)):
        found = [each.spot for each in handles(self.desk, self.easel.camera.scale) if each.job == job]
        return min(found, key=lambda spot: abs(spot[0] - near[0]) + abs(spot[1] - near[1]))

    def seat(self, index):
        return self.easel.mapTo(self.window, seat_plates(self.easel, {})[index].center().toPoint())

    def at(self, what):
        """Where in the window something is: a thing or its key, a widget, or x and y on the table."""
        if isinstance(what, QPoint):
            return what
        if isinstance(what, QWidget):
            return what.mapTo(self.window, what.rect().center())
        thing = self.thing(what) if isinstance(what, str) else what
        spot = what if isinstance(what, tuple) else thing.pose[:2]
        return self.easel.viewport().mapTo(self.window, self.easel.to_screen(QPointF(*spot)).toPoint())

    def click(self, what, modifiers=PLAIN, button=LEFT):
        QTest.mouseClick(self.window.windowHandle(), button, modifiers, self.at(what))
        self.rest()

    def double_click(self, what):
        QTest.mouseDClick(self.window.windowHandle(), LEFT, PLAIN, self.at(what))
        self.rest()

    def carry(self, what, to):
        start, end = self.at(what), self.at(to)
        QTest.mousePress(self.window.windowHandle(), LEFT, PLAIN, start)
        for point in start + QPoint(0, -9), end:
            QTest.mouseMove(self.window.windowHandle(), point)
        return end

    def let_go(self, at):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, PLAIN, at)

    def drag(self, what, to):
        self.let_go(self.carry(what, to))
        self.rest()

    def key(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._receiver(), combination.key(), combination.keyboardModifiers())
            self.rest()

    def type(self, text):
        QTest.keyClicks(self._receiver(), text)

    def fill(self, name, text):
        """Type over a field of the properties."""
        self.begin_filling(name, text)
        self.key("Tab")

    def begin_filling(self, name, text):
        fields = self.window.properties.findChildren(QWidget)
        field = until(lambda: next((f for f in fields if f.accessibleName() == name and f.isVisible()), None))
        self.window.properties.ensureWidgetVisible(field)
        self.click(field.mapTo(self.window, QPoint(12, field.height() // 2)))
        self.key("Ctrl+A")
        self.type(text)

    def outline(self, *path, modifiers=PLAIN):
        tree = self.window.outline.tree
        tree.scrollToItem(row := self.window.outline.rows[path])
        self.click(tree.viewport().mapTo(self.window, tree.visualItemRect(row).center()), modifiers)

    def add(self, text):
        """Click in the palette."""
        tiles = self.window.additions.own
        [item] = tiles.findItems(text, Qt.MatchFlag.MatchExactly)
        centre = tiles.visualItemRect(item).center()
        self.window.additions.ensureVisible(centre.x(), centre.y())
        self.click(tiles.viewport().mapTo(self.window, centre))

    def choose(self, what, *path):
        """Click through the right-click menu of something, or through the menu bar if that is None."""
        menu = self.window.menuBar()
        if what is not None:
            self.click(what, button=RIGHT)
            menu = until(QApplication.activePopupWidget)
        for text in path:
            [action] = [each for each in menu.actions() if each.text().replace("&", "") == text]
            assert action.isEnabled(), text
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
            if text != path[-1]:
                menu = until(lambda old=menu: (now := QApplication.activePopupWidget()) is not old and now)
        self.rest()

    def _receiver(self):
        if not QApplication.activePopupWidget():
            top = dialog_of(self.window) or self.window
            top.activateWindow()
            until(top.isActiveWindow)
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window


@pytest.fixture
def studio(app):  # noqa: F811
    made = Studio(app)
    yield made
    for window in list(made.windows):
        window.document.settle()
        window.leave()
    if made.welcome:
        until(lambda: not made.welcome.gallery.loading)
        made.welcome.close()


@pytest.fixture
def draft(studio):
    """Open a window on a package's text and its other files."""

    def draft(text, files=()):
        return Drafter(studio.edit(Document.untitled({"package.yaml": text.encode(), **dict(files)})))

    return draft
