"""Where every piece begins."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from pot.model.game import COMMON, MAX_PIECES, Facing, Kind, Start
from pot.model.geometry import MAX_LENGTH, from_board, turned
from pot.package.containers import Containers
from pot.package.grids import Grids
from pot.package.kinds import Batch, Kinds, Lot
from pot.package.memo import Memo
from pot.package.places import Site, Sites, resolve, rounded
from pot.package.seats import read_angle
from pot.package.tree import KeyPath
from pot.package.values import NUMBER, Value

_POSE = ("in", "count", "angle", "locked")


class Origin(NamedTuple):
    """What placed a piece, so that an editor can go from the table to the text."""

    path: KeyPath
    seat: int
    """The seat that it was repeated for, or 0."""
    spot: int
    """Which position of the entry's `at` it has, with blocks of points written out."""


class Stowed(NamedTuple):
    """A batch as it went into a container in one game. It goes into a like container of another just so."""

    place: str
    facing: Facing | None
    showing: frozenset[int]
    starts: list[Start]
    origins: list[Origin]


class Starts:
    """`stowed` has a key for each batch that other games have too."""

    def __init__(
        self,
        kinds: Kinds,
        sites: Sites,
        grids: Grids,
        containers: Containers,
        stowed: dict[Batch, Stowed | None],
    ) -> None:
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
        for lot in chain(*kinds.boards.values()):
            first = len(self.all)
            self._place(lot)
            self._boards.setdefault(lot.name, []).extend(range(first, len(self.all)))
        for batch in chain(*kinds.batches.values()):
            if not self._stow(batch, stowed.get(batch)):
                made = self._place_all(batch)
                if batch in stowed:
                    stowed[batch] = made

    def board(self, site: Site, entry: Value) -> int | None:
        """The number of the piece that a grid or a container is attached to."""
        if site.board is None:
            return None
        numbers = self._boards.get(site.board.name, [])
        if len(numbers) == 1 and self.all[numbers[0]].place == site.area:
            return numbers[0]
        entry["on"].fault(f"'{site.board.name}' must be a single piece that starts in an area")
        return None

    def _stow(self, batch: Batch, stowed: Stowed | None) -> bool:
        """Repeats what another game did with a batch, if placing it anew would come to the same."""
        if stowed is None or (container := self._containers.get(stowed.place)) is None:
            return False
        if container.facing != stowed.facing or container.supply is not None:
            return False
        if container.accepts is not None and not stowed.showing <= container.accepts:
            return False
        self._make_room(len(stowed.starts), batch.lots[0].entry)
        self.all += stowed.starts
        self.origins += stowed.origins
        return True

    def _place_all(self, batch: Batch) -> Stowed | None:
        first, kinds = len(self.all), self._kinds.all
        placed = [self._place(lot) for lot in batch.lots]
        places = {start.place for start in placed}
        if len(places) > 1 or (container := self._containers.get(places.pop())) is None:
            return None
        showing = frozenset([kinds[start.kind].faces[start.side] for start in placed])
        return Stowed(container.name, container.facing, showing, self.all[first:], self.origins[first:])

    def _make_room(self, count: int, entry: Value) -> None:
        entry.report.spend(2 + count // 2)
        if len(self.all) + count > MAX_PIECES:
            entry.report.stop(f"more than {MAX_PIECES:,} pieces")

    def _place(self, lot: Lot) -> Start:
        """Returns the piece as it is before any `at` moves it."""
        entry, kind = lot.entry, self._kinds.all[lot.kind]
        only_supplied = lot.kind in self._supplied and "in" not in entry and "at" not in entry
        place, count, angle, locked = self._kinds.memo.recall(_pose, entry, _POSE, only_supplied)
        if lot.seat or place not in self._places:
            place = resolve(entry["in"], self._places, lot.seat, "container or area") or COMMON
        container = self._containers.get(place)
        hidden = container is not None and container.facing == "down"
        side = (kind.back or 0) if hidden else 0
        if "shows" in entry:
            side = self._side(entry["shows"], kind, side)
        start = Start(lot.kind, place, 0, 0, angle, side, locked)
        if container is not None:
            if "at" in entry:
                entry["at"].fault(f"a piece in the container '{place}' cannot have an 'at'")
            if container.supply is not None:
                entry["in"].fault(f"'{place}' is a supply, which stocks itself")
            elif container.accepts is not None and kind.faces[side] not in container.accepts:
                entry["in"].fault(f"'{place}' does not accept '{entry.key}'")
        for spot, each in enumerate(self._spread(start, lot) if container is None else [start]):
            self._make_room(count, entry)
            if container is None:
                entry.report.spend(6)
                if max(abs(each.x), abs(each.y)) > MAX_LENGTH:
                    entry["at"].fault(f"the piece is further than {MAX_LENGTH:,.0f} mm from the centre")
            self.all += [each] * count
            self.origins += [Origin(lot.path, lot.seat, spot)] * count
        return start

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


def _pose(entry: Value, memo: Memo, only_supplied: bool) -> tuple[str, int, float, bool]:
    count = entry["count"].integer(0 if only_supplied else 1, 0, MAX_PIECES)
    return entry["in"].name(COMMON), count, read_angle(entry), entry["locked"].flag()


def _moved(start: Start, place: str, x: float, y: float, turn: float) -> Start:
    x, y = rounded(x, y)
    return Start(start.kind, place, x, y, (start.angle + turn) % 360, start.side, start.locked)
