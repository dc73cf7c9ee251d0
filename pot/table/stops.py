"""Where the keyboard's cursor can be: on things, on the spots of legal moves, or where a load may land."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from pot.model.game import hand
from pot.model.notes import Label
from pot.table.drag import Drag
from pot.table.fan import Fan
from pot.table.refereed.guide import place_of
from pot.table.refereed.play import Play
from pot.table.sprites import Key
from pot.table.surface import Surface
from pot.table.tabletop import Tabletop


class Stop(NamedTuple):
    """Somewhere that the cursor can be."""

    surface: Surface
    point: QPointF
    key: Key | None = None
    name: str = ""

    @property
    def on_screen(self) -> QPointF:
        return self.surface.viewport().mapToGlobal(self.surface.to_screen(self.point))


def stop_at(surface: Surface, key: Key) -> Stop | None:
    scene = surface.area
    if isinstance(key, str):
        return (
            Stop(surface, QPointF(scene.holders[key].x, scene.holders[key].y), key)
            if key in scene.holders
            else None
        )
    if key not in scene.pieces:
        return None
    piece = scene.channel.mirror.shown(key)
    x, y, _ = scene.pose_of(piece)
    if isinstance(scene, Fan):
        x, y = x - scene.sprites.faces[piece.face].width * 0.38, 0  # On the edge that always shows.
    return Stop(surface, QPointF(x, y), key)


def stops(tabletop: Tabletop, play: Play, drag: Drag | None) -> Iterator[Stop]:
    """With a piece or a card picked under rules, only it and its moves."""
    if play.on and not drag:
        yield from _targets(tabletop, play)
        if play.aiming or (play.picked and play.reach()):
            surface = tabletop.private if play.aiming else tabletop.common
            yield from filter(None, [stop_at(surface, tabletop.selection[0])])
            return
    for surface in (each for each in tabletop.surfaces if each.isVisible()):
        if drag and isinstance(surface.area, Fan):
            yield from (Stop(surface, QPointF(x, 0)) for x in surface.area.gaps())
            continue
        things: dict[object, Stop] = {}
        for stop in _things(tabletop, surface, bool(drag)):
            things.setdefault(stop.point.toPoint().toTuple(), stop)
        yield from things.values()
        places = _landings(tabletop, surface, drag) if drag else _labels(tabletop, surface)
        yield from (stop for stop in places if stop.point.toPoint().toTuple() not in things)


def _targets(tabletop: Tabletop, play: Play) -> Iterator[Stop]:
    """The spots where Enter would make a move."""
    common = tabletop.common
    for spot in play.reach():
        if (at := place_of(tabletop, spot)) is not None:
            key = next(filter(tabletop.selectable, common.area.things_at(at)), None)
            yield Stop(common, at, key, spot_name(tabletop, spot))


def spot_name(tabletop: Tabletop, spot: str) -> str:
    return spot.partition("/")[2] or tabletop.channel.teller.place(spot)


def _things(tabletop: Tabletop, surface: Surface, carrying: bool) -> Iterator[Stop]:
    """The pieces from the top down, and then the containers."""
    scene, traits = surface.area, tabletop.channel.game.traits
    keys: list[Key] = [*sorted(scene.pieces, key=lambda key: -scene.pieces[key].zValue()), *scene.holders]
    for key in keys:
        # A board is a stop only if it can be picked up, and never for what is carried.
        board = isinstance(key, int) and traits[scene.pieces[key].look.face].board
        skipped = key in scene.lifted or (board and (carrying or not tabletop.movable(key)))
        if not skipped and (stop := stop_at(surface, key)):
            yield stop


def _labels(tabletop: Tabletop, surface: Surface) -> Iterator[Stop]:
    notes = tabletop.channel.view.notes.values() if surface is tabletop.common else ()
    return (Stop(surface, QPointF(note.x, note.y)) for note in notes if isinstance(note, Label))


def _landings(tabletop: Tabletop, surface: Surface, drag: Drag) -> Iterator[Stop]:
    """The grid points that attract what is carried, and the other seats."""
    channel, view = tabletop.channel, tabletop.channel.view
    for grid in () if drag.face is None else view.game.grids_for(surface.area.area.name, drag.face):
        owner = grid.name.partition(":")[2]
        whose = f", {view.game.seats[int(owner) - 1].name}" if owner.isdecimal() else ""
        for name, point in grid.points.items():
            yield Stop(surface, QPointF(*grid.spot(point, view.boards.__getitem__)), None, name + whose)
    for seat, plate in tabletop.plates.items() if surface is tabletop.common else ():
        if seat != channel.seat:
            middle = surface.to_area(QRectF(plate.geometry()).center())
            yield Stop(surface, middle, None, f"Pass to {channel.teller.place(hand(seat))}")
