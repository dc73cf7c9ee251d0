"""Commands for one's own hand."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

from pot.model import requests
from pot.model.game import BOX, COMMON, Facing, Kind, hand
from pot.model.geometry import Point, bounded, turned
from pot.model.notes import Ready
from pot.model.view import Appearance
from pot.table.commands.registry import command, other_seats, seated
from pot.table.dropping import in_order

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "Hand"


def held(ui: TableWindow) -> list[Appearance]:
    """The whole hand, from the left."""
    mirror = ui.channel.mirror
    pieces = (mirror.shown(piece.handle) for piece in ui.channel.view.contents(ui.channel.hand))
    return sorted((each for each in pieces if each.place == ui.channel.hand), key=lambda each: each.x)


def chosen(ui: TableWindow) -> list[int]:
    """The targeted pieces of the hand, from the left."""
    pieces = sorted(ui.target.pieces, key=lambda piece: piece.x)
    return [piece.handle for piece in pieces if piece.place == ui.channel.hand and not piece.details.locked]


def places_for(ui: TableWindow, pieces: list[Appearance]) -> list[tuple[str, str]]:
    """The containers in sight that take all these pieces."""
    view, faces = ui.channel.view, {piece.face for piece in pieces}
    containers = (
        each for each in view.game.containers.values() if each.name in view.summaries and each.name != BOX
    )
    return [
        (each.label, each.name)
        for each in containers
        if faces and each.supply is None and (each.accepts is None or faces <= each.accepts)
    ]


def _ready(ui: TableWindow) -> bool:
    return Ready(ui.channel.seat).key in ui.channel.view.notes


def _kind(ui: TableWindow, piece: Appearance) -> Kind | None:
    return ui.channel.game.traits[piece.face].kind


def _fields(ui: TableWindow) -> list[tuple[str, str | None]]:
    names = dict.fromkeys(name for piece in held(ui) if (kind := _kind(ui, piece)) for name in kind.fields)
    return [*((name.capitalize(), name) for name in names), ("Name", None)]


def _sort(ui: TableWindow, field: str | None) -> None:
    """Numbers go by size. Other values go in the package's order, as ranks and suits must. So do ties."""
    game = ui.channel.game
    ranks = {kind.key: rank for rank, kind in enumerate(game.kinds)}
    values = list(dict.fromkeys(kind.fields[field] for kind in game.kinds if field and field in kind.fields))
    if all(value.removeprefix("-").replace(".", "", 1).isdecimal() for value in values):
        values.sort(key=float)
    order = {value: rank for rank, value in enumerate(values)}

    def place(piece: Appearance) -> tuple[int, str, int]:
        kind = _kind(ui, piece)
        name = game.traits[piece.face].label.casefold() if field is None else ""
        value = kind.fields.get(field or "", "") if kind else ""
        return order.get(value, len(order)), name, ranks[kind.key] if kind else len(ranks)

    ui.channel.ask(in_order([piece.handle for piece in sorted(held(ui), key=place)], ui.channel.hand))


def _spots(ui: TableWindow, face: int, count: int) -> list[Point]:
    """The free points of the seat's own first grid; or else a row in front of the seat."""
    game, view, seat = ui.channel.game, ui.channel.view, ui.channel.seat
    taken = {(piece.x, piece.y) for piece in view.contents(COMMON)}
    own = (
        grid for grid in game.grids_for(COMMON, face) if grid.name.endswith(f":{seat}") and grid.board is None
    )
    dealt = {step.grid.name for step in game.setup if step.grid}
    for grid in (
        grid for grid in own if grid.name.partition(":")[0] not in {name.partition(":")[0] for name in dealt}
    ):
        if len(free := [point for point in grid.points.values() if point not in taken]) >= count:
            return free[:count]
    area, step = game.areas[COMMON], game.faces[face].width * 0.3
    near = min(area.width, area.height) * 0.27
    row = (
        turned((rank - (count - 1) / 2) * step, near, game.seats[seat - 1].angle)
        for rank in itertools.count()
    )
    return list(
        itertools.islice((spot for x, y in row if (spot := (bounded(x), bounded(y))) not in taken), count)
    )


def _play(ui: TableWindow, facing: Facing) -> None:
    handles = chosen(ui)
    spots = _spots(ui, ui.channel.view.pieces[handles[0]].face, len(handles))
    moves = [(handle, bounded(x), bounded(y)) for handle, (x, y) in zip(handles, spots, strict=True)]
    ui.channel.ask(requests.Move(moves, COMMON, facing, snap=False))


def _audiences(ui: TableWindow) -> list[tuple[str, list[int]]]:
    others = other_seats(ui)
    return [("Everyone", [seat for _, seat in others]), *((name, [seat]) for name, seat in others)]


@command(MENU, "Play face up", "P", enabled=chosen)
def play_up(ui: TableWindow) -> None:
    _play(ui, "up")


@command(MENU, "Play face down", "Shift+P", enabled=chosen)
def play_down(ui: TableWindow) -> None:
    _play(ui, "down")


@command(MENU, "Pass to", enabled=lambda ui: chosen(ui) and other_seats(ui), choices=other_seats)
def pass_to(ui: TableWindow, seat: int) -> None:
    ui.channel.ask(requests.Put(chosen(ui), hand(seat)))


@command(MENU, "Show to", enabled=lambda ui: chosen(ui) and other_seats(ui), choices=_audiences)
def show(ui: TableWindow, seats: list[int]) -> None:
    """Those who see all of these cards already go on seeing them."""
    already = set.intersection(*(set(ui.channel.view.pieces[handle].details.shown) for handle in chosen(ui)))
    ui.channel.ask(requests.Show(chosen(ui), sorted({*seats, *already})))


@command(MENU, "Stop showing cards", enabled=lambda ui: any(piece.details.shown for piece in held(ui)))
def stop_showing(ui: TableWindow) -> None:
    ui.channel.ask(requests.Show([piece.handle for piece in held(ui) if piece.details.shown]))


@command(MENU, "Lay as a sealed choice", "Y", enabled=lambda ui: chosen(ui) and not _ready(ui), group=1)
def seal(ui: TableWindow) -> None:
    ui.channel.ask(requests.Seal(chosen(ui)))


@command(MENU, "Be ready with no choice", enabled=lambda ui: seated(ui) and not _ready(ui), group=1)
def seal_nothing(ui: TableWindow) -> None:
    ui.channel.ask(requests.Seal())


def _all_ready(ui: TableWindow) -> bool:
    """As they can be once the last who was waited for has been unseated."""
    seats = [seat for seat in ui.channel.seats if ui.channel.mirror.in_seat(seat)]
    return _ready(ui) and len(seats) > 1 and all(Ready(seat).key in ui.channel.view.notes for seat in seats)


@command(MENU, "Turn the sealed choices up", enabled=_all_ready, group=1)
def open_seals(ui: TableWindow) -> None:
    ui.channel.ask(requests.Seal())


@command(MENU, "Take my sealed choice back", "Y", enabled=_ready, group=1)
def unseal(ui: TableWindow) -> None:
    ui.channel.ask(requests.Unseal())


@command(MENU, "Sort", "O", enabled=lambda ui: len(held(ui)) > 1, group=2, at="any")
def sort_hand(ui: TableWindow) -> None:
    _sort(ui, "")


@command(MENU, "Sort by", enabled=lambda ui: len(held(ui)) > 1, choices=_fields, group=2, at="any")
def sort_by(ui: TableWindow, field: str | None) -> None:
    _sort(ui, field)


@command(
    MENU,
    "Give one at random to",
    enabled=lambda ui: held(ui) and other_seats(ui),
    choices=other_seats,
    group=2,
)
def give_at_random(ui: TableWindow, seat: int) -> None:
    ui.channel.ask(requests.Draw(ui.channel.hand, to=hand(seat), pick="random"))


@command(
    MENU,
    "Discard it all into",
    enabled=held,
    choices=lambda ui: [*places_for(ui, held(ui)), ("The box", BOX)],
    group=2,
)
def discard_all(ui: TableWindow, place: str) -> None:
    ui.channel.ask(requests.Put([piece.handle for piece in held(ui)], place))
