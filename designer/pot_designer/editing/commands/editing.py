"""Undo, the clipboard, deleting and selecting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from pot.client.words import listed
from pot.package.tree import KeyPath
from pot_designer.editing import deleting
from pot_designer.editing.arranging import clipboard
from pot_designer.editing.arranging.clipboard import Clipping, copyable
from pot_designer.editing.commands.registry import Command
from pot_designer.editing.layout import actions as layers
from pot_designer.editing.values import unseated

if TYPE_CHECKING:
    from pot_designer.editing.window import DesignWindow

MENU = "&Edit"
_SHIFT = 10
"""Millimetres between a thing and its copy."""


def entries(ui: DesignWindow) -> list[KeyPath]:
    return copyable(ui.document.selection)


def _in_sight(ui: DesignWindow) -> object:
    """The chosen layers while the layout editor is in front, or else the selected entries."""
    return ui.faces.bench.chosen if ui.on_face else entries(ui)


def _can_paste(ui: DesignWindow) -> bool:
    data = QApplication.clipboard().mimeData()
    return bool(data and data.hasFormat(clipboard.MIME))


def _clip(ui: DesignWindow) -> Clipping:
    ui.document.settle()
    placing = ui.desk.placing()
    return clipboard.copy(placing.stage, placing.entries, entries(ui), ui.desk.selected)


def _add(ui: DesignWindow, verb: str, clipping: Clipping) -> None:
    ui.document.settle()
    game = ui.document.game
    kinds = {unseated(kind.key) for kind in game.kinds} if game else set()
    taken = any(
        key in kinds or ui.document.get((section, key)) is not None
        for section, keys in clipping.entries.items()
        for key in keys
    )
    with ui.document.editing(verb) as edit:
        if lost := clipboard.paste(edit, clipping, _SHIFT * taken, kinds):
            ui.say(f"This game has no {listed(list(dict.fromkeys(lost)))}, so the copy does without.")


def _remove(ui: DesignWindow, verb: str) -> None:
    """Of an entry with several positions, only those that are selected go."""
    desk, document = ui.desk, ui.document
    document.settle()
    with document.editing(verb) as edit:
        # The last of a list first, so that the others keep their indexes.
        for path in sorted(entries(ui), key=lambda path: -path[-1] if isinstance(path[-1], int) else 0):
            chosen = [thing for thing in desk.selected if thing.path == path]
            if chosen and desk.stage and len(chosen) < len(desk.stage.copies(chosen[0])):
                for site, value in (
                    desk.placing().relisted(chosen[0], {each.spot: None for each in chosen}).items()
                ):
                    edit.set(site, value)
            else:
                deleting.remove(edit, path)
        edit.select([])


@Command(MENU, "&Undo", "Ctrl+Z", lambda ui: ui.document.undo_stack.canUndo(), tool="undo")
def undo(ui: DesignWindow) -> None:
    ui.say(f"Undone: {ui.document.undo_stack.undoText()}")
    ui.document.undo_stack.undo()


@Command(MENU, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", lambda ui: ui.document.undo_stack.canRedo(), tool="redo")
def redo(ui: DesignWindow) -> None:
    ui.say(f"Redone: {ui.document.undo_stack.redoText()}")
    ui.document.undo_stack.redo()


@Command(
    MENU, "Cu&t", "Ctrl+X", lambda ui: not ui.on_face and entries(ui), scope="things", context=True, group=1
)
def cut(ui: DesignWindow) -> None:
    copy(ui)
    _remove(ui, "Cut")


@Command(MENU, "&Copy", "Ctrl+C", entries, scope="things", context=True, group=1)
def copy(ui: DesignWindow) -> None:
    QApplication.clipboard().setMimeData(_clip(ui).packed())


@Command(MENU, "&Paste", "Ctrl+V", _can_paste, scope="things", context=True, group=1)
def paste(ui: DesignWindow) -> None:
    _add(ui, "Paste", Clipping.unpacked(QApplication.clipboard().mimeData()))


@Command(MENU, "Dup&licate", "Ctrl+D", _in_sight, scope="things", tool="duplicate", context=True, group=1)
def duplicate(ui: DesignWindow) -> None:
    if ui.on_face:
        layers.duplicate(ui.faces.bench)
    else:
        _add(ui, "Duplicate", _clip(ui))


@Command(MENU, "&Delete", "Del; Backspace", _in_sight, scope="things", tool="delete", context=True, group=1)
def delete(ui: DesignWindow) -> None:
    desk = ui.desk
    if ui.on_face:
        layers.delete(ui.faces.bench)
    elif (grid := desk.listed_grid) and (point := desk.point) in grid.points:
        desk.point = ""
        desk.write(f"Delete point {point}", lambda: desk.placing().point_removed(grid, point))
    else:
        _remove(ui, "Delete")


@Command(MENU, "Select &all", "Ctrl+A", lambda ui: ui.desk.stage, scope="things", group=2)
def select_all(ui: DesignWindow) -> None:
    ui.desk.pick(reversed(ui.desk.things))


@Command(MENU, "Select n&othing", "Esc", lambda ui: ui.document.selection, scope="things", group=2)
def select_nothing(ui: DesignWindow) -> None:
    ui.desk.add_points(False) if ui.desk.adding_points else ui.desk.pick([])


def _step(ui: DesignWindow, by: int) -> None:
    things, leaders = [each for each in ui.desk.things if each.seat <= 1], ui.desk.leaders
    place = things.index(leaders[0]) + by if leaders and leaders[0] in things else min(0, by)
    ui.desk.pick([things[place % len(things)]] if things else [])


@Command(MENU, "Select the &next thing", "N", lambda ui: ui.desk.stage, scope="canvas", group=2)
def select_next(ui: DesignWindow) -> None:
    _step(ui, 1)


@Command(MENU, "Select the pre&vious thing", "Shift+N", lambda ui: ui.desk.stage, scope="canvas", group=2)
def select_previous(ui: DesignWindow) -> None:
    _step(ui, -1)


def has_face(path: KeyPath) -> bool:
    return len(path) > 1 and path[0] in ("pieces", "containers")


def _one_face(ui: DesignWindow) -> bool:
    return len(paths := entries(ui)) == 1 and has_face(paths[0])


@Command(MENU, "Edit the &face", "Return", _one_face, scope="canvas", context=True, group=3)
def edit_face(ui: DesignWindow) -> None:
    ui.open_thing(entries(ui)[0])


@Command(MENU, "Show in the &YAML", "", lambda ui: ui.document.selection, context=True, group=3)
def show_text(ui: DesignWindow) -> None:
    ui.show_line(ui.document.line_of(ui.document.selection[0]))
