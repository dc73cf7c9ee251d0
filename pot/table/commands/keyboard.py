"""Commands for playing with no mouse. They are in no menu, and work only while the table has the keyboard."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from pot.table.commands.registry import command

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "Keyboard"


def _mouse_free(ui: TableWindow) -> bool:
    return not ui.gestures.drag


def _step(dx: int, dy: int, ui: TableWindow) -> None:
    ui.keyboard.step(dx, dy)


def _nudge(dx: int, dy: int, ui: TableWindow) -> None:
    ui.keyboard.nudge(dx, dy)


for _key, _dx, _dy in ("Left", -1, 0), ("Right", 1, 0), ("Up", 0, -1), ("Down", 0, 1):
    _way = _key.lower()
    command(MENU, f"Go to the next thing {_way}", _key, repeats=True, name=f"go_{_way}")(
        partial(_step, _dx, _dy)
    )
    command(MENU, f"Go a little {_way}", f"Shift+{_key}", repeats=True, name=f"nudge_{_way}")(
        partial(_nudge, _dx, _dy)
    )


@command(MENU, "Go to what lies beneath", "B")
def beneath(ui: TableWindow) -> None:
    ui.keyboard.next_beneath()


@command(MENU, "Pick up, or drop", "Return", enabled=_mouse_free)
def carry(ui: TableWindow) -> None:
    ui.keyboard.act(Qt.KeyboardModifier.NoModifier)


@command(MENU, "Pick up a whole pile, or drop face down", "Shift+Return", enabled=_mouse_free)
def carry_all(ui: TableWindow) -> None:
    ui.keyboard.act(Qt.KeyboardModifier.ShiftModifier)


@command(MENU, "Drop off the grid, or at the bottom", "Ctrl+Return", enabled=_mouse_free)
def drop_exactly(ui: TableWindow) -> None:
    ui.keyboard.act(Qt.KeyboardModifier.ControlModifier)


@command(MENU, "Select, or unselect", "Space", enabled=lambda ui: ui.tabletop.hovered is not None)
def select(ui: TableWindow) -> None:
    assert ui.tabletop.hovered is not None
    ui.tabletop.toggle(ui.tabletop.hovered)
    if ui.keyboard.stop:
        ui.keyboard.go(ui.keyboard.stop)


@command(MENU, "Select all on the table, or in the hand", "Ctrl+A", at="free")
def select_all(ui: TableWindow) -> None:
    tabletop = ui.tabletop
    surface = tabletop.common if tabletop.hovered is None else tabletop.surface_of(tabletop.hovered)
    tabletop.select(filter(tabletop.selectable, surface.area.pieces if surface else ()))


@command(MENU, "Open the menus", "F10")
def menus(ui: TableWindow) -> None:
    """macOS has no Alt with a letter for this."""
    ui.menus.open_all()


@command(MENU, "Open the menu for this thing", "Shift+F10")
@command(MENU, "Open the menu for this thing", "Menu", name="menu_key")
def menu(ui: TableWindow) -> None:
    ui.show_menu(ui.keyboard.menu_point())
