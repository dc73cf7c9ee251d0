"""Lays out the points of square, hex and listed grids, and finds them again by name."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import hypot, sqrt

from pot.model.geometry import MAX_LENGTH, Point, turned
from pot.model.grid import Grid
from pot.package.kinds import Kinds
from pot.package.limits import MAX_GRIDS, MAX_POINTS, MAX_SIZE
from pot.package.places import Site, Sites, check_key
from pot.package.seats import copy_name, read_angle, repeated
from pot.package.values import Value

_ANY = ("in", "on", "at", "angle", "per-seat", "reach", "attracts")
_REGULAR = ("columns", "rows", "step", "hex", "except")

Cell = tuple[int, int]
Layout = dict[str, tuple[Cell, Point]]


@dataclass(eq=False)
class Lattice:
    """A grid before its board has a number, with the column and row of each point."""

    grid: Grid
    cells: dict[str, Cell]
    site: Site
    seat: int
    entry: Value
    hex: str = ""

    def span(self, text: str, value: Value) -> list[str]:
        """One point, or for `a1..h2` the block with those corners. Empty if there is no such point."""
        if text in self.cells:
            return [text]
        first, _, last = text.partition("..")
        if first not in self.cells or last not in self.cells:
            return []
        columns, rows = (
            range(min(ends), max(ends) + 1) for ends in zip(self.cells[first], self.cells[last], strict=True)
        )
        value.report.spend(len(columns) * len(rows))
        return [self._names[cell] for row in rows for column in columns if (cell := (column, row)) in self]

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._names

    @cached_property
    def _names(self) -> dict[Cell, str]:
        return {cell: name for name, cell in self.cells.items()}


class Grids:
    def __init__(self, value: Value, sites: Sites, kinds: Kinds) -> None:
        self.all: dict[str, Lattice] = {}
        self._having: dict[str, list[Lattice]] = {}
        points = 0
        for key, written in value.items():
            check_key(key, written)
            for seat, entry in repeated(written, sites.seats):
                name = copy_name(key, seat)
                lattice = self.all[name] = _lattice(name, entry, seat, sites.of(entry, seat), kinds)
                points += len(lattice.cells)
                if len(self.all) > MAX_GRIDS or points > MAX_POINTS:
                    value.report.stop(f"more than {MAX_GRIDS} grids, or {MAX_POINTS:,} points in all")
                for point in lattice.cells:
                    self._having.setdefault(point, []).append(lattice)

    def find(self, value: Value, seat: int) -> Iterator[tuple[Lattice, str]]:
        """The points meant by `e4`, `a2..h2` or, where grids share a name, `squares/e4`."""
        if not (text := value.name()):
            return
        grid, slash, rest = text.partition("/")
        if slash and (named := self.all.get(copy_name(grid, seat)) or self.all.get(grid)):
            text, candidates = rest, [named]
        else:
            having = self._having.get(text) or self._having.get(text.partition("..")[0], [])
            value.report.spend(len(having))
            candidates = [each for each in having if each.seat in (0, seat)] or having
        found = [(each, names) for each in candidates if (names := each.span(text, value))]
        if not found:
            value.fault(f"no grid has the point '{text}'", text, self._having)
        elif len(found) > 1:
            value.fault(f"several grids have '{text}': name one, as in '{found[0][0].grid.name}/{text}'")
        else:
            yield from ((found[0][0], name) for name in found[0][1])


def _lattice(name: str, entry: Value, seat: int, site: Site, kinds: Kinds) -> Lattice:
    entry.report.spend(20)
    listed = "points" in entry
    entry.allow((*_ANY, "points") if listed else (*_ANY, *_REGULAR, "points"))
    shifted = entry["hex"].choice(("rows", "columns"), "rows") if "hex" in entry and not listed else ""
    layout, reach = (_listed(entry["points"]), 30.0) if listed else _regular(entry, shifted)
    (left, top), angle = entry["at"].point(), read_angle(entry)
    points = {}
    for point, (_, offset) in layout.items():
        x, y = turned(*offset, angle)
        points[point] = site.point(left + x, top + y)
    if any(abs(length) > MAX_LENGTH for point in points.values() for length in point):
        entry.fault(f"the grid reaches further than {MAX_LENGTH:,.0f} mm from the centre")
    reach = entry["reach"].number(round(reach, 3), 0, MAX_SIZE)
    grid = Grid(
        name, site.area, points, reach, kinds.selected(entry["attracts"]), angle=(angle + site.turn) % 360
    )
    cells = {point: cell for point, (cell, _) in layout.items()}
    whole = Lattice(grid, cells, site, seat, entry)
    for gap in entry["except"].entries():
        if not (names := whole.span(text := gap.name(), gap)):
            gap.fault(f"the grid has no point '{text}'", text, cells)
        for point in names:
            points.pop(point, None)
    if layout and not points:
        entry["except"].fault("'except' leaves the grid with no points")
    return Lattice(grid, {point: cells[point] for point in points}, site, seat, entry, shifted)


def _listed(value: Value) -> Layout:
    named = [(str(n), each) for n, each in enumerate(value.entries(), 1)] if value.is_list else value.items()
    if not named:
        value.fault("'points' lists no points")
    return {name: ((column, 0), each.point()) for column, (name, each) in enumerate(named)}


def _regular(entry: Value, shifted: str) -> tuple[Layout, float]:
    if not entry.require("columns", "step"):
        return {}, 0
    columns = _names(entry["columns"]) or [_letters(n) for n in range(_count(entry["columns"]))]
    rows = [""]
    if "rows" in entry:
        rows = _names(entry["rows"]) or [str(n) for n in range(_count(entry["rows"]), 0, -1)]
    if len(columns) * len(rows) > MAX_POINTS:
        entry.fault(f"a grid may have at most {MAX_POINTS:,} points")
        return {}, 0
    entry.report.spend(3 * len(columns) * len(rows))
    across, down = entry["step"].size((50, 50))
    if shifted and not entry["step"].is_list:
        across, down = (across, down * sqrt(3) / 2) if shifted == "rows" else (across * sqrt(3) / 2, down)
    layout: Layout = {}
    for (row, number), (column, letter) in product(enumerate(rows), enumerate(columns)):
        x, y = column - (len(columns) - 1) / 2, row - (len(rows) - 1) / 2
        # Alternate lines shift by a quarter step each way, which keeps the whole centred.
        x += row % 2 / 2 - 0.25 if shifted == "rows" and len(rows) > 1 else 0
        y += column % 2 / 2 - 0.25 if shifted == "columns" and len(columns) > 1 else 0
        dash = "-" if number and letter[-1].isdigit() == number[0].isdigit() else ""
        layout[letter + dash + number] = (column, row), (x * across, y * down)
    if len(layout) < len(columns) * len(rows):
        entry.fault("two points of the grid have the same name")
    return layout, min(hypot(across, down) / 2, MAX_SIZE)


def _names(value: Value) -> list[str]:
    """The names of the columns or rows, or none if only their number is given."""
    return value.words() if value.is_list or ".." in value.name() else []


def _count(value: Value) -> int:
    return value.integer(1, 1, 1000)


def _letters(number: int) -> str:
    """a to z, then aa, as a spreadsheet does."""
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("a") + number % 26)
