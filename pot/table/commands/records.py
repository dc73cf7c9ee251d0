"""Commands for records of games, in the formats that other programs read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pot.table.commands.registry import command

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "History"


def _exportable(ui: TableWindow) -> object:
    from pot.runner.records import exportable  # Records are slow to load, and a table opens without them.

    return exportable(ui.channel.mirror.package, ui.channel.mirror.deals)


@command(MENU, "Open a record…", "Ctrl+O", group=4)
def open_record(ui: TableWindow) -> None:
    from pot.table.records import files

    files.browse(ui, ui.toast.say)


@command(MENU, "Export the game…", "Ctrl+E", enabled=_exportable, group=4, at="refereed")
def export_record(ui: TableWindow) -> None:
    from pot.table.records import files

    files.export(ui, ui.channel.mirror, ui.toast.say)
