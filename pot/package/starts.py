"""Where every piece begins."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pot.model.game import COMMON, MAX_LENGTH, MAX_PIECES, Kind, Start
from pot.model.geometry import from_board, turned
from pot.package.containers import Containers
from pot.package.grids import Grids
from pot.package.kinds import Kinds, Lot
from pot.package.places import Site, Sites, resolve, rounded
from pot.package.seats import read_angle
from pot.package.tree import KeyPath
from pot.package.values import NUMBER, Value


class Origin(NamedTuple):
    """What placed a piece, so that an editor can go from the table to the text."""

    path: KeyPath
    seat: int
    """The seat that it was repeated for, or 0."""
    spot: int
    """Which position of the entry's `at` it has, with blocks of points written out."""


class Starts:
    def __init__(self, kinds: Kinds, sites: Sites, grids: Grids, containers: Containers) -> None:
        self.all: list[Start] = []
        self.origins: list[Origin] = []
        self._kinds = kinds
        self._sites = sites
        self._grids = grids
        self._containers = containers.all
        self._places = dict.fromkeys((*sites.areas, *containers.all))
        self._supplied = {container.supply for container in containers.all.values()}
        self._boards: dict[str, list[int]] = {}
        # Boards come first, so that they lie beneath the rest.
        for lot in sorted(kinds.lots, key=lambda lot: not kinds.all[lot.kind].board):
            first = len(self.all)
            self._place(lot)
            if kinds.all[lot.kind].board:
                self._boards.setdefault(lot.name, []).extend(range(first, len(self.all)))

    def board(self, site: Site, entry: Value) -> int | None:
        """The number of the piece that a grid or a container is attached to."""
        if site.board is None:
            return None
        numbers = self._boards.get(site.board.name, [])
        if len(numbers) == 1 and self.all[numbers[0]].place == site.area:
            return numbers[0]
        entry["on"].fault(f"'{site.board.name}' must be a single piece that starts in an area")
        return None

    def _place(self, lot: Lot) -> None:
        entry, kind = lot.entry, self._kinds.all[lot.kind]
        place = resolve(entry["in"], self._places, lot.seat, "container or area") or COMMON
        container = self._containers.get(place)
        only_supplied = lot.kind in self._supplied and "in" not in entry and "at" not in entry
        count = entry["count"].integer(0 if only_supplied else 1, 0, MAX_PIECES)
        hidden = container is not None and container.facing == "down"
        side = self._side(entry["shows"], kind, (kind.back or 0) if hidden else 0)
        start = Start(lot.kind, place, angle=read_angle(entry), side=side, locked=entry["locked"].flag())
        if container is not None:
            if "at" in entry:
                entry["at"].fault(f"a piece in the container '{place}' cannot have an 'at'")
            if container.supply is not None:
                entry["in"].fault(f"'{place}' is a supply, which stocks itself")
            elif container.accepts is not None and kind.faces[side] not in container.accepts:
                entry["in"].fault(f"'{place}' does not accept '{entry.key}'")
        for spot, each in enumerate(self._spread(start, lot) if container is None else [start]):
            entry.report.spend(6 + count // 2)
            if len(self.all) + count > MAX_PIECES:
                entry.report.stop(f"more than {MAX_PIECES:,} pieces")
            if max(abs(each.x), abs(each.y)) > MAX_LENGTH:
                entry["at"].fault(f"the piece is further than {MAX_LENGTH:,.0f} mm from the centre")
            self.all += [each] * count
            self.origins += [Origin(lot.path, lot.seat, spot)] * count

    def _spread(self, start: Start, lot: Lot) -> Iterator[Start]:
        """The piece at each position of its `at`."""
        at = lot.entry["at"]
        entries = at.entries()
        turn = self._sites.turn(start.place, lot.seat)
        is_point = at.is_list and any(not e.is_list and NUMBER.fullmatch(e.name()) for e in entries[:2])
        for spot in [at] if is_point or not at else entries:
            if spot.is_list or not spot:
                yield _moved(start, start.place, *turned(*spot.point(), turn), turn)
            else:
                yield from self._on_grid(start, lot, spot)

    def _on_grid(self, start: Start, lot: Lot, spot: Value) -> Iterator[Start]:
        for lattice, name in self._grids.find(spot, lot.seat):
            site, (x, y) = lattice.site, lattice.grid.points[name]
            if "in" in lot.entry and site.area != start.place:
                spot.fault(f"the point '{name}' is in '{site.area}', not in '{start.place}'")
            # A seat's own grid is turned already; a point of a common one is turned for each seat.
            turn = site.turn if lattice.seat else self._sites.turn(site.area, lot.seat)
            if not lattice.seat:
                x, y = turned(x, y, turn)
            if site.board is not None:
                if site.board.name not in self._boards:
                    spot.fault(f"list '{site.board.name}' before the boards that start on its grid")
                elif (number := self.board(site, lattice.entry)) is not None:
                    x, y = from_board(self.all[number], x, y)
                    turn += self.all[number].angle
            yield _moved(start, site.area, x, y, turn)

    def _side(self, value: Value, kind: Kind, default: int) -> int:
        if not (text := value.name()):
            return default
        sides = {str(side + 1): side for side in range(len(kind.faces))} | {"front": 0}
        if kind.back is not None:
            sides["back"] = kind.back
        value.report.spend(len(sides))
        for side, face in enumerate(kind.faces):
            if name := self._kinds.faces.all[face].name:
                sides[name] = side
        if text not in sides:
            value.fault(f"the piece has no face '{text}'", text, sides)
        return sides.get(text, default)


def _moved(start: Start, place: str, x: float, y: float, turn: float) -> Start:
    x, y = rounded(x, y)
    return replace(start, place=place, x=x, y=y, angle=(start.angle + turn) % 360)
