"""The menu bar, the right-click menu, the toolbar and the keys, all made from the list of commands."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QSizePolicy, QToolBar, QWidget
from shiboken6 import isValid

from pot.errors import PotError
from pot.table.theme import button, menu_text, tip
from pot_designer.editing.commands import COMMANDS, Command, files
from pot_designer.editing.symbols import symbol

if TYPE_CHECKING:
    from pot_designer.editing.window import DesignWindow

_ORDER = "&File", "&Edit", "&Add", "A&rrange", "&View", "&Play"


class Menus(QObject):
    def __init__(self, ui: DesignWindow) -> None:
        super().__init__(ui)
        self.opened_at: QPoint | None = None
        """Where on the screen the right-click menu is, while it is open."""
        self.actions: dict[Command, QAction] = {}
        self.toolbar = QToolBar("Tools", movable=False, iconSize=QSize(20, 20))
        self._ui = ui
        commands = sorted(COMMANDS, key=lambda each: _ORDER.index(each.menu.partition("/")[0]))
        for command in commands:
            self.actions[command] = self._action(command)
        self._fill(ui.menuBar(), commands)
        for menu in ui.menuBar().findChildren(QMenu):
            menu.aboutToShow.connect(self.refresh)
        last = ""
        for command in (each for each in commands if each.tool):
            if last and command.menu != last:
                self.toolbar.addSeparator()
            last = command.menu
            self.toolbar.addAction(self.actions[command])
        self._add_play_buttons()
        self.toolbar.setStyleSheet("QToolBar { border-bottom: 1px solid rgba(128, 128, 128, 90); }")
        document = ui.document
        for signal in ui.desk.marked, document.built, document.changed, QApplication.clipboard().dataChanged:
            signal.connect(self.refresh)
        # The stack has not quite moved when it tells the document to change.
        document.undo_stack.indexChanged.connect(self._refresh_undo)
        self.refresh()
        self.draw_symbols()

    def refresh(self) -> None:
        for command, action in self.actions.items():
            action.setEnabled(bool(command.enabled(self._ui)))
            if command.checked:
                action.setChecked(bool(command.checked(self._ui)))

    def draw_symbols(self) -> None:
        for command, action in self.actions.items():
            if command.tool:
                action.setIcon(symbol(command.tool))

    def run(self, run: Any, *choice: object) -> None:
        self._ui.flush()
        try:
            run(self._ui, *choice)
        except PotError as error:
            self._ui.say(str(error))
        self.refresh()

    def pop_up(self, at: QPoint) -> None:
        menu, ui = QMenu(self._ui), self._ui
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        offered = [each for each in self.actions if each.context and each.enabled(ui)]
        self._fill(menu, offered, flat=("&Edit", "A&rrange"))
        self.opened_at = at
        menu.aboutToHide.connect(lambda: QTimer.singleShot(0, self, self._forget_place))
        menu.popup(at)

    def _add_play_buttons(self) -> None:
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        friends, alone = button("Play with friends"), button("Play", primary=True)
        friends.setToolTip(tip("Take one seat, and invite others to the rest (Shift+F5)"))
        alone.setToolTip(tip("Try the game on all the seats yourself (F5)"))
        alone.setIcon(symbol("play", "white"))
        alone.setMinimumWidth(110)
        friends.clicked.connect(lambda: self.run(files.play_with_friends))
        alone.clicked.connect(lambda: self.run(files.play))
        for widget in gap, friends, alone:
            self.toolbar.addWidget(widget)

    def _forget_place(self) -> None:
        self.opened_at = None

    def _refresh_undo(self) -> None:
        if isValid(self._ui.document.undo_stack):
            self.refresh()

    def _action(self, command: Command) -> QAction:
        ui = self._ui
        if command.choices:
            menu = QMenu(command.text, ui)
            menu.aboutToShow.connect(partial(self._list_choices, menu, command))
            return menu.menuAction()
        action = QAction(command.text, ui, checkable=bool(command.checked), iconVisibleInMenu=False)
        action.setShortcuts(QKeySequence.listFromString(command.key) if command.key else [])
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tip(action.toolTip() + (f" ({key})" if key else "")))
        action.triggered.connect(lambda: self.run(COMMANDS[command]))
        if command.scope != "window":
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            ui.canvas.offer_keys(action)
        if command.scope == "things":
            ui.outline.tree.addAction(action)
        return action

    def _list_choices(self, menu: QMenu, command: Command) -> None:
        assert command.choices
        menu.clear()
        for text, value in command.choices(self._ui):
            menu.addAction(menu_text(text), partial(self.run, COMMANDS[command], value))
        if menu.isEmpty():
            menu.addAction("None").setEnabled(False)

    def _fill(self, root: QMenuBar | QMenu, commands: list[Command], flat: tuple[str, ...] = ()) -> None:
        """The commands of the `flat` menus go straight into the root."""
        menus: dict[str, QMenuBar | QMenu] = dict.fromkeys(("", *flat), root)
        groups: dict[object, object] = {}

        def within(path: str, group: object) -> QMenuBar | QMenu:
            above, _, title = path.rpartition("/")
            if path not in menus:
                menus[path] = within(above, (above or title, 0)).addMenu(title)
            if isinstance(menu := menus[path], QMenu) and groups.setdefault(menu, group) != group:
                groups[menu] = group
                menu.addSeparator()
            return menu

        for command in commands:
            within(command.menu, (command.menu, command.group)).addAction(self.actions[command])
