"""Commands for bots and hints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pot.engine.bots import LEVELS, AddBot, Hint, Level, RemoveBot
from pot.table.commands.registry import command

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "Game"


def _in_charge(ui: TableWindow) -> bool:
    mirror = ui.channel.mirror
    host_here = any(each.host and each.number in mirror.people.present for each in mirror.people.people)
    linked = mirror.status.state == "connected"  # A host who is away may have taken the server along.
    return linked and (mirror.me.host or bool(mirror.me.seats and not host_here))


def _levels(ui: TableWindow) -> list[tuple[str, Level]]:
    free = _in_charge(ui) and not all(map(ui.channel.mirror.in_seat, ui.channel.seats))
    return [(level.capitalize(), level) for level in LEVELS if free]


def _openings(ui: TableWindow) -> list[tuple[str, AddBot]]:
    mirror, found = ui.channel.mirror, []
    for seat in ui.channel.seats if _in_charge(ui) else ():
        person = mirror.in_seat(seat)
        if not (person and (person.is_bot or person.stand_in or person.number in mirror.people.present)):
            where = f"Stand in for {person.name}" if person else ui.channel.seat_name(seat)
            found += [(f"{where}: {level}", AddBot(seat, level)) for level in LEVELS]
    return found


def _bots(ui: TableWindow) -> list[tuple[str, int]]:
    people = {seat: ui.channel.mirror.in_seat(seat) for seat in ui.channel.seats if _in_charge(ui)}
    return [
        (ui.channel.seat_name(seat), seat) for seat, it in people.items() if it and (it.is_bot or it.stand_in)
    ]


@command(MENU, "Hint", "H", enabled=lambda ui: ui.play.awaited, group=3)
def hint(ui: TableWindow) -> None:
    def answered(done: object) -> None:
        if done and not (mirror.proposal and mirror.proposal.what == "hints"):
            ui.toast.say("Thinking…")

    def ask() -> None:
        ui.channel.ask(Hint(ui.play.seat), answered)

    mirror = ui.channel.mirror
    others = any(each.seats and not each.bot and each != mirror.me for each in mirror.people.people)
    if others and not any(
        event.verb == "hint" or (event.verb, event.text) == ("agreed", "hints") for event in mirror.log
    ):
        ui.confirm("Ask for a hint? The others are told, and in a rated game they must agree.", "Ask", ask)
    else:
        ask()


@command(MENU, "Fill the free seats with bots", enabled=_levels, choices=_levels, group=3)
def fill_seats(ui: TableWindow, level: Level) -> None:
    ui.channel.ask(AddBot(0, level))


@command(MENU, "Add a bot", enabled=_openings, choices=_openings, group=3)
def add_bot(ui: TableWindow, request: AddBot) -> None:
    ui.channel.ask(request)


@command(MENU, "Remove a bot", enabled=_bots, choices=_bots, group=3)
def remove_bot(ui: TableWindow, seat: int) -> None:
    ui.channel.ask(RemoveBot(seat))
