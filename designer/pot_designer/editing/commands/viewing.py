"""Commands for the camera, the tabs and the theme."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPointF, QRectF

from pot.model.game import COMMON
from pot.table.commands import COMMANDS as AT_TABLE
from pot_designer.editing.commands.registry import Command, as_at_table

if TYPE_CHECKING:
    from pot_designer.editing.window import DesignWindow

MENU = "&View"


def _show(tab: int, ui: DesignWindow) -> None:
    ui.tabs.setCurrentIndex(tab)
    ui.tabs.currentWidget().setFocus()


def _view(ui: DesignWindow) -> Any:
    """The face or the table, whichever is in front."""
    return ui.faces.easel if ui.on_face else ui.canvas.easel


def _zoom(factor: float, ui: DesignWindow) -> None:
    if view := _view(ui):
        view.zoom(factor)


for _tab, _text in enumerate(("&Table", "F&ace", "&YAML", "&Rules")):
    Command(MENU, _text, f"Ctrl+{_tab + 1}")(partial(_show, _tab))


@Command(MENU, "&Private area", "H", checked=lambda ui: ui.desk.area != COMMON, scope="canvas")
def private_area(ui: DesignWindow) -> None:
    ui.desk.show_area(ui.desk.area == COMMON)


Command(MENU, *as_at_table("zoom_in", "="), scope="canvas", group=1)(partial(_zoom, 1.25))
Command(MENU, *as_at_table("zoom_out"), scope="canvas", group=1)(partial(_zoom, 0.8))


@Command(MENU, *as_at_table("fit", "Ctrl+0"), scope="canvas", tool="fit", group=1)
def fit(ui: DesignWindow) -> None:
    if view := _view(ui):
        view.fit()


@Command(MENU, "&Centre on the selection", "C", lambda ui: ui.desk.selected, scope="canvas", group=1)
def centre(ui: DesignWindow) -> None:
    if easel := ui.canvas.easel:
        easel.pan(
            QRectF(easel.viewport().rect()).center() - easel.to_screen(QPointF(*ui.desk.leaders[0].pose[:2]))
        )


@Command(MENU, "&Find in the outline", "Ctrl+F", group=2)
def find(ui: DesignWindow) -> None:
    ui.outline.filter.setFocus()
    ui.outline.filter.selectAll()


@Command(MENU, "&Next problem", "F8", lambda ui: ui.document.faults, group=2)
def next_problem(ui: DesignWindow) -> None:
    ui.problems.go_to_next()


@Command(MENU, "Next pane&l", "F6", group=2)
def next_panel(ui: DesignWindow) -> None:
    ui.focus_next_panel()


# The players' own commands, which need no table.
_THEME: Any = AT_TABLE["theme"]
_FULL: Any = AT_TABLE["full_screen"]
Command(MENU, _THEME.text, choices=_THEME.choices, group=3)(_THEME.run)
Command(MENU, _FULL.text, _FULL.key, checked=_FULL.checked, group=3)(_FULL.run)
