"""Commands for records of games, in the formats that other programs read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pot.runner.records import exportable
from pot.table.commands.registry import command
from pot.table.records import files

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "History"


@command(MENU, "Open a record…", "Ctrl+O", group=4)
def open_record(ui: TableWindow) -> None:
    files.browse(ui, ui.toast.say)


@command(
    MENU,
    "Export the game…",
    "Ctrl+E",
    enabled=lambda ui: exportable(ui.channel.mirror.package, ui.channel.mirror.deals),
    group=4,
    at="refereed",
)
def export_record(ui: TableWindow) -> None:
    files.export(ui, ui.channel.mirror, ui.toast.say)
