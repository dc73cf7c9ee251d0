"""Commands for a player's lasting choices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from pot.table.commands.registry import command
from pot.table.settings import remember, setting
from pot.table.theme import apply_theme

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "View"


def _skins(ui: TableWindow) -> list[tuple[str, str]]:
    return [("Standard", ""), *((skin, skin) for skin in ui.channel.mirror.package.skins)]


@command(
    MENU,
    "Cards and pieces",
    enabled=lambda ui: ui.channel.mirror.package.skins,
    choices=_skins,
    checked=lambda ui: setting("skin"),
    group=4,
)
def skin(ui: TableWindow, name: str) -> None:
    remember("skin", name)
    ui.tabletop.wear_skin(name)


@command(
    MENU,
    "Theme",
    choices=lambda ui: [("As the system", "system"), ("Light", "light"), ("Dark", "dark")],
    checked=lambda ui: setting("theme", "system"),
    group=4,
)
def theme(ui: TableWindow, scheme: str) -> None:
    remember("theme", scheme)
    if isinstance(app := QApplication.instance(), QApplication):
        apply_theme(app, scheme)


@command(
    MENU,
    "Rotate pieces by",
    choices=lambda ui: [(f"{step}°", str(step)) for step in (15, 30, 45, 60, 90)],
    checked=lambda ui: setting("rotation", "90"),
    group=4,
)
def rotation(ui: TableWindow, step: str) -> None:
    remember("rotation", step)


@command(MENU, "Animations", checked=lambda ui: ui.tabletop.motion.enabled, group=4)
def animations(ui: TableWindow) -> None:
    motion = ui.tabletop.motion
    motion.enabled = not motion.enabled
    remember("motion", "on" if motion.enabled else "off")


@command(MENU, "Keys…", "?", group=4)
def list_keys(ui: TableWindow) -> None:
    ui.menus.list_keys()
