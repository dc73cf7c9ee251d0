"""Commands for the deck, pile or other container that is selected or under the pointer."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pot.model import requests
from pot.model.game import Container, Who
from pot.model.geometry import bounded, turned
from pot.model.requests import MAX_AT_ONCE
from pot.table.commands.pieces import rotation_step
from pot.table.commands.registry import command
from pot.table.search import look_inside

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "Deck"


def count(ui: TableWindow) -> int:
    """How many pieces the targeted container holds. A supply counts as none."""
    return (ui.target.container and ui.channel.view.summaries[ui.target.container.name].count) or 0


def name(ui: TableWindow) -> str:
    assert ui.target.container
    return ui.target.container.name


def _may(ui: TableWindow, container: Container, who: Who) -> bool:
    return who == "all" or (who == "owner" and container.owner == ui.channel.seat)


def drawable(ui: TableWindow) -> bool:
    container = ui.target.container
    if not (container and _may(ui, container, container.draw)):
        return False
    return bool(count(ui) or container.refill or container.supply is not None)


def _searchable(ui: TableWindow) -> bool:
    container = ui.target.container
    return bool(container and count(ui) and _may(ui, container, container.look))


def _turnable(ui: TableWindow) -> bool:
    container = ui.target.container
    return bool(
        container and count(ui) and drawable(ui) and not container.facing and container.order != "random"
    )


def _is_pile(ui: TableWindow) -> bool:
    return bool(ui.target.container and name(ui) in ui.channel.view.piles)


def _receivers(ui: TableWindow) -> list[tuple[str, list[int]]]:
    channel = ui.channel
    players = [seat for seat in channel.seats if channel.mirror.in_seat(seat)]
    free_too = [("Every seat, free ones too…", [*channel.seats])] if len(players) < len(channel.seats) else []
    return [
        ("Everyone…", players),
        *free_too,
        *((f"{channel.seat_name(seat)}…", [seat]) for seat in channel.seats),
    ]


def _draw(number: int, ui: TableWindow) -> None:
    ui.channel.ask(requests.Draw(name(ui), number))


command(MENU, "Draw one", "1", enabled=drawable, name="draw_1")(partial(_draw, 1))
for _number in range(2, 10):
    command(f"{MENU}/Draw more", f"Draw {_number}", str(_number), enabled=drawable, name=f"draw_{_number}")(
        partial(_draw, _number)
    )


@command(MENU, "Deal to", enabled=drawable, choices=_receivers)
def deal(ui: TableWindow, seats: list[int]) -> None:
    source = name(ui)
    ui.ask_number(
        "How many each?", 1, 1, MAX_AT_ONCE, lambda each: ui.channel.ask(requests.Deal(source, each, seats))
    )


@command(MENU, "Shuffle", "R", enabled=lambda ui: count(ui) > 1, group=1)
def shuffle(ui: TableWindow) -> None:
    ui.channel.ask(requests.Shuffle(name(ui)))


@command(MENU, "Cut", "C", enabled=lambda ui: count(ui) > 1, group=1)
def cut(ui: TableWindow) -> None:
    ui.channel.ask(requests.Cut(name(ui)))


@command(MENU, "Turn over", "F", enabled=_turnable, group=1)
def turn_over(ui: TableWindow) -> None:
    ui.channel.ask(requests.TurnOver(name(ui)))


@command(MENU, "Turn up the top one", "F", enabled=drawable, group=1)
def turn_up(ui: TableWindow) -> None:
    """It is laid beside the deck, so one from a private deck stays private."""
    surface = ui.tabletop.surface_of(name(ui))
    assert surface
    holder = surface.area.holders[name(ui)]
    dx, dy = turned(holder.width * 1.15, 0, -surface.camera.angle)
    at = bounded(holder.x + dx), bounded(holder.y + dy)
    ui.channel.ask(requests.Draw(name(ui), to=surface.area.area.name, at=at, facing="up"))


def _rotate(way: int, ui: TableWindow) -> None:
    pile = ui.channel.view.piles[name(ui)]
    ui.channel.ask(requests.MovePile(pile.name, pile.x, pile.y, way * rotation_step()))


command(MENU, "Rotate left", "Q", enabled=_is_pile, group=1, name="rotate_pile_left")(partial(_rotate, -1))
command(MENU, "Rotate right", "E", enabled=_is_pile, group=1, name="rotate_pile_right")(partial(_rotate, 1))


@command(MENU, "Spread out", "Shift+G", enabled=lambda ui: count(ui) and drawable(ui), group=2)
def spread(ui: TableWindow) -> None:
    ui.channel.ask(requests.Spread(name(ui)))


@command(MENU, "Take all into my hand", "H", enabled=lambda ui: count(ui) and drawable(ui), group=2)
def take_all(ui: TableWindow) -> None:
    ui.channel.ask(requests.Pour(name(ui), ui.channel.hand))


@command(
    MENU,
    "Gather everything back…",
    enabled=lambda ui: ui.target.container and ui.target.container.supply is None,
    group=2,
)
def gather(ui: TableWindow) -> None:
    into = name(ui)
    question = (
        f"Gather all that belongs in {ui.channel.teller.place(into)}, from the hands too, and shuffle it?"
    )
    ui.confirm(question, "Gather", lambda: ui.channel.ask(requests.Gather(into)))


@command(MENU, "Look inside…", "Ctrl+F", enabled=_searchable, group=2)
def search(ui: TableWindow) -> None:
    look_inside(ui, ui.tabletop, name(ui))
