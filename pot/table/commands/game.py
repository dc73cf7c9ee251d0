"""Commands for the table as a whole, and for its seats."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pot.engine.players import Sit, Unseat
from pot.model import requests
from pot.model.game import BOX
from pot.table.commands.registry import command, seated
from pot.table.people import PeopleDialog
from pot.table.search import look_inside

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "Table"


def _mine(ui: TableWindow) -> tuple[int, ...]:
    return ui.channel.mirror.me.seats


def _free_seats(ui: TableWindow) -> list[tuple[str, int]]:
    channel = ui.channel
    if channel.mirror.standing and _mine(ui):
        return []  # With rules on, seats are swapped.
    return [
        (channel.seat_name(seat), seat)
        for seat in channel.seats
        if not channel.mirror.in_seat(seat) and channel.mirror.me.may_sit
    ]


def _seats_to_free(ui: TableWindow) -> list[tuple[str, int]]:
    channel = ui.channel
    held = [seat for seat in channel.seats if channel.mirror.in_seat(seat) and _mine(ui) != (seat,)]
    return [(channel.seat_name(seat), seat) for seat in held] if channel.mirror.me.host else []


@command(MENU, "Copy an invite", "Ctrl+I")
def invite(ui: TableWindow) -> None:
    ui.copy_wanted.emit()


@command(MENU, "Invite…", "Ctrl+Shift+I")
def invitations(ui: TableWindow) -> None:
    ui.invite_wanted.emit()


@command(MENU, "People…", "Ctrl+Shift+P")
def people(ui: TableWindow) -> None:
    dialog = ui.findChild(PeopleDialog) or PeopleDialog(ui, ui.channel)
    dialog.show()
    dialog.activateWindow()


@command(MENU, "Act as the next seat", "N", enabled=lambda ui: len(_mine(ui)) > 1, group=1)
def next_seat(ui: TableWindow) -> None:
    seats = _mine(ui)
    ui.channel.act_as(seats[(seats.index(ui.channel.seat) + 1) % len(seats)])


@command(MENU, "Take a free seat", enabled=_free_seats, choices=_free_seats, group=1)
def sit(ui: TableWindow, seat: int) -> None:
    ui.channel.ask(Sit(seat))


@command(MENU, "Free a seat", enabled=_seats_to_free, choices=_seats_to_free, group=1)
def unseat(ui: TableWindow, seat: int) -> None:
    question = f"Free the seat of {ui.channel.seat_name(seat)}? Whoever takes it next gets its hand."
    ui.confirm(question, "Free the seat", lambda: ui.channel.ask(Unseat(seat)))


@command(
    MENU,
    "Open the box…",
    enabled=lambda ui: seated(ui) and ui.channel.view.summaries[BOX].count,
    group=2,
    at="free",
)
def open_box(ui: TableWindow) -> None:
    look_inside(ui, ui.tabletop, BOX)


@command(MENU, "Set up again…", "Ctrl+R", enabled=seated, group=2, at="free")
def reset(ui: TableWindow) -> None:
    question = "Put every piece back where it started, for all the players?"
    ui.confirm(question, "Set up again", lambda: ui.channel.ask(requests.Reset()))


@command(MENU, "Other games…", "Ctrl+N", group=9)
def other_games(ui: TableWindow) -> None:
    ui.start_wanted.emit()


@command(MENU, "Close the window", "Ctrl+W", group=9)
def leave(ui: TableWindow) -> None:
    ui.close()
