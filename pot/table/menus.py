"""The menu bar, the right-click menu and the keys, all made from the list of commands."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from pot.table.commands import COMMANDS, Command
from pot.table.theme import menu_text

if TYPE_CHECKING:
    from pot.table.window import TableWindow

BAR = "Table", "Piece", "Deck", "View"


def key_of(command: Command) -> QKeySequence:
    return QKeySequence(command.key)


def in_menu(name: str) -> list[Command]:
    found = [command for command in COMMANDS.values() if command.menu.partition("/")[0] == name]
    return sorted(found, key=lambda command: command.group)


class Menus(QObject):
    def __init__(self, ui: TableWindow) -> None:
        super().__init__(ui)
        self._ui = ui
        self._shortcuts: list[QShortcut] = []
        for name in BAR:
            menu = ui.bar.menus.addMenu(f"&{name}")
            menu.aboutToShow.connect(partial(self._fill, menu, in_menu(name), False))
            self._fill(menu, in_menu(name), False)  # macOS hides an empty menu.
        self.bind_keys()

    def bind_keys(self) -> None:
        for shortcut in self._shortcuts:
            shortcut.setParent(None)
        by_key: dict[str, list[Command]] = {}
        for command in COMMANDS.values():
            by_key.setdefault(key_of(command).toString(), []).append(command)
        self._shortcuts = [QShortcut(QKeySequence(key), self._ui) for key in by_key if key]
        for shortcut in self._shortcuts:
            shortcut.activated.connect(partial(self._run_first, by_key[shortcut.key().toString()]))

    def context(self) -> QMenu:
        """What can be done with the target or, where there is none, with the table."""
        target = self._ui.target
        names = ["Deck"] if target.container else ["Piece"] if target.pieces else []
        if not target.container and all(piece.details.locked for piece in target.pieces):
            names.append("View")
        menu = QMenu(self._ui)
        menu.aboutToHide.connect(menu.deleteLater)
        self._fill(menu, [command for name in names for command in in_menu(name)], True)
        return menu

    def _run_first(self, commands: list[Command]) -> None:
        if command := next((each for each in commands if each.enabled(self._ui)), None):
            command.run(self._ui)

    def _run(self, command: Command, *choice: object) -> None:
        # The table may have changed while the menu was open.
        if command.enabled(self._ui):
            command.run(self._ui, *choice)

    def _fill(self, menu: QMenu, commands: Iterable[Command], only_enabled: bool) -> None:
        ui = self._ui
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.clear()
        submenus: dict[str, QMenu] = {}
        section = None
        for command in commands:
            enabled = bool(command.enabled(ui))
            if only_enabled and not enabled:
                continue
            top, _, below = command.menu.partition("/")
            if section not in (None, (top, command.group)):
                menu.addSeparator()
            section = top, command.group
            if below and below not in submenus:
                submenus[below] = menu.addMenu(below)
                submenus[below].setEnabled(enabled)
            parent = submenus.get(below, menu)
            if command.choices:
                choices = parent.addMenu(command.text)
                choices.setEnabled(enabled)
                for text, value in command.choices(ui) if enabled else ():
                    choices.addAction(menu_text(text), partial(self._run, command, value))
                continue
            key = key_of(command).toString(QKeySequence.SequenceFormat.NativeText)
            action = parent.addAction(
                f"{command.text}\t{key}" if key else command.text, partial(self._run, command)
            )
            action.setEnabled(enabled)
            if command.checked:
                action.setCheckable(True)
                action.setChecked(bool(command.checked(ui)))
