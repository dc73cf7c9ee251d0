"""The menu bar, the right-click menu and the keys, all made from the list of commands."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from pot.table.commands import COMMANDS, Command
from pot.table.keys import KeysWindow, keys, spelt
from pot.table.theme import menu_text

if TYPE_CHECKING:
    from pot.table.window import TableWindow

BAR = "&Table", "&Game", "&Piece", "&Deck", "&Hand", "T&ools", "H&istory", "&View"
# These keys work wherever the focus is. The others would get in the way of typing and of lists.
_ANYWHERE = re.compile(r"Esc|\?|(?!Shift\+F10).*\bF\d+|Ctrl\+(?!A$|Return$).*")
_TWINS = {"+": "=", "Del": "Backspace"}
"""On many keyboards + is Shift with =, and a Mac's "delete" is Backspace."""
_ABOUT_THE_TARGET = "Piece", "Deck", "Hand"


def in_menu(name: str) -> list[Command]:
    found = [command for command in COMMANDS.values() if command.menu.partition("/")[0] == name]
    return sorted(found, key=lambda command: command.group)


class Menus(QObject):
    def __init__(self, ui: TableWindow) -> None:
        super().__init__(ui)
        self._ui = ui
        self._shortcuts: list[QShortcut] = []
        self._keys = keys()
        self._bar: dict[str, QMenu] = {}
        for title in BAR:
            name, menu = title.replace("&", ""), ui.bar.menus.addMenu(title)
            self._bar[name] = menu
            if name == "Deck":
                menu.aboutToShow.connect(self._choose_main_deck)
            menu.aboutToShow.connect(partial(self._fill, menu, in_menu(name), False))
        self.bind_keys()
        for signal in ui.channel.renewed, ui.channel.ruled:
            signal.connect(self._show_menus)
        self._show_menus()

    def bind_keys(self) -> None:
        for shortcut in self._shortcuts:
            shortcut.setEnabled(False)
            shortcut.deleteLater()
        self._shortcuts.clear()
        self._keys = keys()
        by_key: dict[str, list[str]] = {}
        for name, key in self._keys.items():
            if not key.isEmpty():
                by_key.setdefault(key.toString(), []).append(name)
        for spelling, names in by_key.items():
            anywhere = _ANYWHERE.fullmatch(spelling)
            shortcut = QShortcut(self._ui if anywhere else self._ui.tabletop)
            twin = _TWINS.get(spelling, spelling.replace("Return", "Enter"))  # The keypad's is another key.
            shortcut.setKeys([QKeySequence(each) for each in {spelling} | ({twin} - by_key.keys())])
            shortcut.setAutoRepeat(all(COMMANDS[name].repeats for name in names))
            if not anywhere:
                shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(partial(self.run, *names))
            self._shortcuts.append(shortcut)

    def list_keys(self) -> None:
        ui = self._ui
        window = KeysWindow(ui, [each for each in COMMANDS.values() if each.fits(ui)], ui.play.on)
        window.changed.connect(self.bind_keys)
        window.show()

    def open_all(self) -> None:
        """The bar's menus in one list, for the arrow keys."""
        bar = self._ui.bar.menus
        menu = QMenu(self._ui)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addActions(bar.actions())
        menu.popup(bar.mapToGlobal(bar.rect().bottomLeft()))

    def run(self, *names: str) -> None:
        """Run the first of these commands that is enabled."""
        if command := next((COMMANDS[name] for name in names if COMMANDS[name].can_run(self._ui)), None):
            command.run(self._ui)

    def context(self) -> QMenu:
        """What can be done with the target or, where there is none, at that spot."""
        ui, target = self._ui, self._ui.target
        if ui.channel.mirror.standing:
            commands = in_menu("Hand" if target.in_fan else "Game")
        elif target.container:
            commands = in_menu("Deck")
        elif target.in_fan:
            commands = [each for each in in_menu("Hand") if each.group < 2] + in_menu("Piece")
        elif any(ui.tabletop.selectable(piece.handle) for piece in target.pieces):
            own = any(piece.place == ui.channel.hand for piece in target.pieces)
            commands = in_menu("Piece") + (in_menu("Hand") if own else [])
        elif ui.tabletop.pointer is None:
            commands = in_menu("Hand")
        else:
            commands = [each for each in in_menu("Tools") if each.group == 1]
            commands += [COMMANDS[name] for name in ("fit", "face_own_seat", "upright", "lock")]
        menu = QMenu(ui)
        menu.aboutToHide.connect(menu.deleteLater)
        self._fill(menu, commands, True)
        return menu

    def _show_menus(self) -> None:
        for name, menu in self._bar.items():
            menu.menuAction().setVisible(any(command.fits(self._ui) for command in in_menu(name)))

    def _choose_main_deck(self) -> None:
        """With nothing chosen, the Deck menu is about the largest deck, and lights it up to say so."""
        ui, view = self._ui, self._ui.channel.view
        decks = [name for name in ui.tabletop.common.area.holders if name in view.game.containers]
        if decks and ui.channel.seat and not ui.target.container and not ui.tabletop.selection:
            ui.tabletop.select([max(decks, key=lambda name: view.summaries[name].count or 0)])

    def _subject(self) -> object:
        target = self._ui.target
        pieces = [piece.handle for piece in target.pieces]
        return self._ui.channel.seat, pieces, target.container and target.container.name

    def _run(self, subject: object, command: Command, *choice: object) -> None:
        """Run what was chosen from a menu, unless it has come to mean something else since that opened."""
        ui = self._ui
        if (
            (subject == self._subject() or command.menu.partition("/")[0] not in _ABOUT_THE_TARGET)
            and command.can_run(ui)
            and (not command.choices or choice[0] in (value for _, value in command.choices(ui)))
        ):
            command.run(ui, *choice)
        else:
            ui.toast.say("The table changed while the menu was open, so nothing was done.")

    def _fill(self, menu: QMenu, commands: Iterable[Command], only_enabled: bool) -> None:
        ui, run = self._ui, partial(self._run, self._subject())
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.clear()
        submenus: dict[str, QMenu] = {}
        section = None
        for command in (each for each in commands if each.fits(ui)):
            enabled = bool(command.enabled(ui))
            if only_enabled and not enabled:
                continue
            top, _, below = command.menu.partition("/")
            if section not in (None, (top, command.group)):
                menu.addSeparator()
            section = top, command.group
            if below and below not in submenus:
                submenus[below] = menu.addMenu(below)
                submenus[below].setEnabled(False)
            parent = submenus.get(below, menu)
            if enabled:
                parent.setEnabled(True)
            if command.choices:
                options = command.choices(ui) if enabled else ()
                if only_enabled and not options:
                    continue
                choices = parent.addMenu(command.text)
                choices.setEnabled(bool(options))
                for text, value in options:
                    action = choices.addAction(menu_text(text), partial(run, command, value))
                    if command.checked:
                        action.setCheckable(True)
                        action.setChecked(command.checked(ui) == value)
                continue
            key = spelt(self._keys[command.name])
            action = parent.addAction(
                f"{command.text}\t{key}" if key else command.text, partial(run, command)
            )
            action.setEnabled(enabled)
            if command.checked:
                action.setCheckable(True)
                action.setChecked(bool(command.checked(ui)))
