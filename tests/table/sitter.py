"""A person at a real window: all that they do goes in as mouse and key events."""

from time import monotonic, sleep

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu, QPushButton, QSpinBox

from pot.model.game import COMMON

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN, SHIFT, ALT = (Qt.KeyboardModifier[f"{name}Modifier"] for name in ("No", "Shift", "Alt"))


def until(condition, seconds=20):
    deadline = monotonic() + seconds
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if found := condition():
            return found
        assert monotonic() < deadline, "it never came true"
        sleep(0.002)


def press(parent, text):
    [button] = [each for each in parent.findChildren(QPushButton) if each.text() == text and each.isVisible()]
    QTest.mouseClick(button, LEFT)


def choose_file(window, path):
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.close()
    until(lambda: not window.findChild(QFileDialog))


class Sitter:
    def __init__(self, visit, size=(1280, 720)):
        self.visit = visit
        self.window = until(lambda: visit.window)
        self.window.showNormal()
        self.window.resize(*size)
        self.channel, self.tabletop = self.window.channel, self.window.tabletop
        self.tabletop.motion.enabled = False
        self.rest()

    @property
    def view(self):
        return self.channel.view

    @property
    def hand(self):
        return self.view.contents(self.channel.hand)

    @property
    def table(self):
        return self.view.contents(COMMON)

    @property
    def log(self):
        self.window.panel.log.write()
        return [line.removeprefix("● ") for line in self.window.panel.log.toPlainText().splitlines()]

    def name(self, piece):
        return self.channel.game.traits[piece.face].label

    def rest(self):
        """Wait for the server's answers, and for the picture to settle."""
        until(lambda: not self.channel.unanswered)
        self.window.panel.log.write()
        for surface in self.tabletop.surfaces:
            surface.settle()
        until(lambda: not self.tabletop.busy)

    def answered(self):
        until(lambda: not self.channel.unanswered)

    def point(self, name):
        return next(grid.points[name] for grid in self.channel.game.grids if name in grid.points)

    def on(self, name):
        """The names of the pieces that this window draws on a grid point."""
        sprites = self.tabletop.common.area.pieces
        found = [handle for handle, sprite in sprites.items() if sprite.pos().toTuple() == self.point(name)]
        return [self.name(self.view.pieces[handle]) for handle in found]

    def at(self, what):
        """Where in the window something is: a piece, a container, a grid point, a widget, or x and y."""
        if isinstance(what, QPoint):
            return what
        if hasattr(what, "rect"):
            return what.mapTo(self.window, what.rect().center())
        key = getattr(what, "handle", what)
        surface = self.tabletop.common if isinstance(key, tuple) else self.tabletop.surface_of(key)
        if isinstance(key, tuple) or not surface:
            surface, spot = (
                self.tabletop.common,
                QPointF(*(key if isinstance(key, tuple) else self.point(key))),
            )
        else:
            sprite = surface.area.sprite(key)
            spot = sprite.pos()
            if surface is self.tabletop.private and surface.area.area.fanned:
                spot -= QPointF(
                    self.channel.game.faces[sprite.look.face].width * 0.45, 0
                )  # All that shows of it.
        return surface.viewport().mapTo(self.window, surface.to_screen(spot).toPoint())

    def hover(self, what):
        QTest.mouseMove(self.window.windowHandle(), self.at(what) + QPoint(1, 0))
        QTest.mouseMove(self.window.windowHandle(), self.at(what))

    def click(self, what, button=LEFT, modifiers=PLAIN):
        self.hover(what)
        QTest.mouseClick(self.window.windowHandle(), button, modifiers, self.at(what))

    def double_click(self, what):
        self.hover(what)
        QTest.mouseDClick(self.window.windowHandle(), LEFT, PLAIN, self.at(what))
        self.answered()

    def pick_up(self, what, button=LEFT, hold=0):
        self.hover(what)
        start = self.at(what)
        QTest.mousePress(self.window.windowHandle(), button, PLAIN, start)
        held = monotonic() + hold
        until(lambda: monotonic() >= held)
        QTest.mouseMove(self.window.windowHandle(), start + QPoint(0, -9))

    def carry(self, to):
        QTest.mouseMove(self.window.windowHandle(), self.at(to))

    def drop(self, to, button=LEFT, modifiers=PLAIN):
        end = self.at(to)
        QTest.mouseMove(self.window.windowHandle(), end)
        QTest.mouseRelease(self.window.windowHandle(), button, modifiers, end)

    def drag(self, what, to, button=LEFT, modifiers=PLAIN, hold=0):
        self.pick_up(what, button, hold)
        self.drop(to, button, modifiers)
        self.answered()

    def key(self, *keys):
        for key in keys:
            if not QApplication.activePopupWidget():
                top = self.dialog() or self.window
                top.activateWindow()
                until(top.isActiveWindow)
            combination = QKeySequence(key)[0]
            popup = QApplication.activePopupWidget()
            receiver = (popup.focusWidget() or popup) if popup else QApplication.focusWidget() or self.window
            QTest.keyClick(receiver, combination.key(), combination.keyboardModifiers())
            self.answered()

    def menu(self, what):
        """Right-click, and give the menu that opens."""
        self.click(what, RIGHT)
        return until(QApplication.activePopupWidget)

    def choose(self, what, *path):
        """Click through the right-click menu of something, or through the menu bar if that is None."""
        if what is None:
            bar = self.window.bar.menus
            [action] = [each for each in bar.actions() if each.text().replace("&", "") == path[0]]
            QTest.mouseClick(bar, LEFT, PLAIN, bar.actionGeometry(action).center())
            menu, path = until(QApplication.activePopupWidget), path[1:]
        else:
            menu = self.menu(what)
        for text in path:
            [action] = [each for each in menu.actions() if each.text().partition("\t")[0] == text]
            assert action.isEnabled(), text
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
            if text != path[-1]:
                menu = until(
                    lambda above=menu: (now := QApplication.activePopupWidget()) is not above and now
                )
        self.answered()

    def dialog(self):
        return next((each for each in self.window.findChildren(QDialog) if each.isVisible()), None)

    def agree(self, button="OK", number=None):
        dialog = until(self.dialog)
        if number is not None:
            QTest.keyClicks(dialog.findChild(QSpinBox), str(number))
        press(dialog, button)
        self.answered()


def texts(menu: QMenu):
    found = [action.text().partition("\t")[0] for action in menu.actions() if action.text()]
    menu.close()
    return found
