"""Commands for how this player looks at the table. They change nothing for the others."""

from __future__ import annotations

from dataclasses import astuple
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF

from pot.table.commands.registry import command
from pot.table.settings import remember, setting
from pot.table.surface import Camera, Surface

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "View"
_PAN_PIXELS = 60


def _surface(ui: TableWindow) -> Surface:
    """The table; or one's own area, if that is a free surface and has the cursor or the mouse."""
    private = ui.tabletop.private
    there = ui.keyboard.stop.surface is private if ui.keyboard.stop else private.underMouse()
    return private if there and not private.area.area.fanned else ui.tabletop.common


@command(MENU, "Fit the table", "0")
def fit(ui: TableWindow) -> None:
    for surface in ui.tabletop.surfaces:
        surface.fit()


@command(MENU, "Zoom in", "+", repeats=True)
def zoom_in(ui: TableWindow) -> None:
    _surface(ui).zoom(1.25)


@command(MENU, "Zoom out", "-", repeats=True)
def zoom_out(ui: TableWindow) -> None:
    _surface(ui).zoom(0.8)


def _pan(dx: int, dy: int, ui: TableWindow) -> None:
    _surface(ui).pan(QPointF(dx, dy) * _PAN_PIXELS)


for _way, _key, _dx, _dy in (
    ("up", "W", 0, 1),
    ("left", "A", 1, 0),
    ("down", "S", 0, -1),
    ("right", "D", -1, 0),
):
    command(f"{MENU}/Pan", f"Pan {_way}", _key, repeats=True, name=f"pan_{_way}")(partial(_pan, _dx, _dy))


@command(MENU, "Turn the table left", "Shift+Q", group=1, repeats=True)
def turn_left(ui: TableWindow) -> None:
    ui.tabletop.common.turn(ui.tabletop.common.camera.angle - 15)


@command(MENU, "Turn the table right", "Shift+E", group=1, repeats=True)
def turn_right(ui: TableWindow) -> None:
    ui.tabletop.common.turn(ui.tabletop.common.camera.angle + 15)


@command(MENU, "Turn the table to…", group=1)
def turn_to(ui: TableWindow) -> None:
    common = ui.tabletop.common
    ui.ask_number("Degrees clockwise", round(common.camera.angle), -360, 360, common.turn)


@command(MENU, "Look from my seat", "Home", group=1)
def face_own_seat(ui: TableWindow) -> None:
    ui.tabletop.face_own_seat()


@command(MENU, "Keep pieces upright", "U", checked=lambda ui: ui.tabletop.common.area.upright, group=1)
def upright(ui: TableWindow) -> None:
    scene = ui.tabletop.common.area
    scene.turn_to(scene.view_angle, not scene.upright)


def _view_name(ui: TableWindow, number: int) -> str:
    """A view is kept for a game and a seat."""
    return f"views/{sha256(ui.channel.game.name.encode()).hexdigest()[:16]}-{ui.channel.seat}-{number}"


def _save_view(number: int, ui: TableWindow) -> None:
    remember(_view_name(ui, number), " ".join(map(str, astuple(ui.tabletop.common.camera))))
    ui.toast.say(f"Saved as view {number}.")


def _go_to_view(number: int, ui: TableWindow) -> None:
    if saved := setting(_view_name(ui, number)):
        ui.tabletop.common.fitted = False
        ui.tabletop.common.aim(Camera(*map(float, saved.split())))
    else:
        ui.toast.say(f"There is no view {number} yet. Save one from View > Saved views.")


for _number in 1, 2, 3, 4:
    _menu, _key = f"{MENU}/Saved views", f"F{_number + 1}"
    command(_menu, f"Go to view {_number}", _key, group=1, name=f"view_{_number}")(
        partial(_go_to_view, _number)
    )
    command(_menu, f"Save as view {_number}", f"Shift+{_key}", group=1, name=f"save_view_{_number}")(
        partial(_save_view, _number)
    )


@command(MENU, "Side panel", "F9", checked=lambda ui: ui.side.isVisible(), group=3)
def side_panel(ui: TableWindow) -> None:
    ui.side.setVisible(not ui.side.isVisible())


@command(MENU, "Full screen", "F11", checked=lambda ui: ui.isFullScreen(), group=3)
def full_screen(ui: TableWindow) -> None:
    ui.showNormal() if ui.isFullScreen() else ui.showFullScreen()


@command("Keyboard", "Put back, select nothing, and go to the table", "Esc")
def escape(ui: TableWindow) -> None:
    ui.gestures.cancel()
    ui.keyboard.cancel()
    ui.ruler.put_away()
    ui.tabletop.select([])
    ui.tabletop.common.setFocus()
