"""Commands for the turn marker, the clocks, and the tools beside the game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox, QWidget

from pot.model import requests
from pot.model.geometry import bounded
from pot.model.notes import clocks_in
from pot.table import dialogs
from pot.table.commands.registry import command, seated
from pot.table.theme import label, named

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "Tools"


def _turns(ui: TableWindow) -> list[tuple[str, int]]:
    return [*((ui.channel.seat_name(seat), seat) for seat in ui.channel.seats), ("Nobody", 0)]


def _running(ui: TableWindow) -> bool:
    return bool((clocks := clocks_in(ui.channel.view.notes)) and clocks.since is not None)


@command(MENU, "End the turn", ".", enabled=seated, at="free")
def end_turn(ui: TableWindow) -> None:
    ui.channel.ask(requests.PassTurn())


@command(MENU, "Give the turn to", enabled=seated, choices=_turns, at="free")
def give_turn(ui: TableWindow, seat: int) -> None:
    ui.channel.ask(requests.PassTurn(seat))


@command(MENU, "Set the clocks…", enabled=seated, at="free")
def set_clocks(ui: TableWindow) -> None:
    minutes = named(QSpinBox(minimum=0, maximum=6000, value=10), "Minutes for each player")
    increment = named(QSpinBox(minimum=0, maximum=3600), "Seconds added after each turn")
    fields = QWidget()
    form = QFormLayout(fields)
    for field in minutes, increment:
        form.addRow(label(field.accessibleName()), field)
    fields.setFocusProxy(minutes)
    minutes.selectAll()

    def set_them() -> None:
        ui.channel.ask(requests.SetClocks(60 * minutes.value(), increment.value()))

    dialogs.ask(ui, "The clocks start when a turn ends. 0 minutes puts them away.", "OK", set_them, fields)


@command(
    MENU,
    "Clocks running",
    ",",
    enabled=lambda ui: seated(ui) and clocks_in(ui.channel.view.notes),
    checked=_running,
    at="free",
)
def run_clocks(ui: TableWindow) -> None:
    ui.channel.ask(requests.RunClocks(not _running(ui)))


@command(MENU, "Ping here", "X", enabled=seated, group=1)
def ping(ui: TableWindow) -> None:
    ui.presence.ping(ui.tabletop.here)


@command(MENU, "Ruler", "M", checked=lambda ui: ui.ruler.out, group=1)
def ruler(ui: TableWindow) -> None:
    if ui.ruler.out:
        ui.toast.say(ui.ruler.reading)
        ui.ruler.put_away()
    else:
        ui.ruler.start(ui.tabletop.here)
        ui.toast.say("Move the pointer to measure from here. The same key, or Esc, puts the ruler away.")


@command(MENU, "Write a label…", "T", enabled=lambda ui: seated(ui) and not ui.tabletop.label, group=1)
@command(
    MENU,
    "Change the label…",
    "T",
    enabled=lambda ui: seated(ui) and ui.tabletop.label,
    group=1,
    name="change_label",
)
def write_label(ui: TableWindow) -> None:
    old, here = ui.tabletop.label, ui.tabletop.here
    x, y, key = (old.x, old.y, old.key) if old else (bounded(here.x()), bounded(here.y()), "")
    field = QLineEdit(old.text if old else "", maxLength=requests.MAX_LABEL)
    field.selectAll()
    dialogs.ask(
        ui,
        "Words for everyone to see:",
        "OK",
        lambda: ui.channel.ask(requests.WriteLabel(field.text(), x, y, key)),
        field,
    )


@command(MENU, "Remove the label", "Del", enabled=lambda ui: seated(ui) and ui.tabletop.label, group=1)
def remove_label(ui: TableWindow) -> None:
    assert ui.tabletop.label
    ui.channel.ask(requests.WriteLabel("", 0, 0, ui.tabletop.label.key))


@command(MENU, "Chat", "/", group=2)
def chat(ui: TableWindow) -> None:
    ui.panel.open(ui.panel.chat)


def _buttons(ui: TableWindow) -> list[tuple[str, str]]:
    house = ui.channel.mirror.house
    return [(title, title) for title in house.buttons] if house and ui.channel.seat else []


@command(MENU, "Press a button", enabled=_buttons, choices=_buttons, group=2, at="free")
def press_button(ui: TableWindow, title: str) -> None:
    ui.strip.press(title)


@command(MENU, "Go to the buttons", "Alt+0", enabled=_buttons, group=2, at="free")
def go_to_buttons(ui: TableWindow) -> None:
    ui.strip.buttons[0].setFocus()


@command(MENU, "Score sheet", "F6", group=2, at="free")
def scores(ui: TableWindow) -> None:
    ui.panel.open(ui.panel.scores)


@command(MENU, "Private notes", "F7", group=2)
def notes(ui: TableWindow) -> None:
    ui.panel.open(ui.panel.notepad)


@command(MENU, "List of pieces", "F8", group=2)
def contents(ui: TableWindow) -> None:
    ui.panel.open(ui.panel.contents)


@command(MENU, "Rules and player aids", "F1", enabled=lambda ui: ui.panel.pages.count(), group=2)
def rules(ui: TableWindow) -> None:
    ui.panel.open(ui.panel.pages)
