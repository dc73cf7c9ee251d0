"""A board's square, hex and irregular grids."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pot.package.limits import MAX_SIZE
from pot_designer.importing.vassal.module import number
from pot_designer.importing.vassal.pieces import Entry, Size, within_reach
from pot_designer.importing.vassal.words import line

GRIDS = {"SquareGrid": "square grids", "HexGrid": "hex grids", "RegionGrid": "grids of named points"}

_Bounds = tuple[Size, Size]
"""The top left and bottom right corners."""


def corners(zone: Element) -> list[Size]:
    pairs = (corner.partition(",") for corner in zone.get("path", "").split(";") if corner)
    return [(number(x), number(y)) for x, _, y in pairs]


def named_points(board: Element) -> dict[str, Size]:
    points: dict[str, Size] = {}
    for n, each in enumerate(board.iter("Region"), 1):
        if not (name := line(each.get("name", ""))) or name in points:
            name = f"{name[:70]} {n}".strip()
        points[name] = number(each.get("originx")), number(each.get("originy"))
    return points


def read_grids(board: Element, size: Size, scale: float, left: Counter[str]) -> Iterator[tuple[str, Entry]]:
    """Each grid's sort and entry, measured from the board's centre."""
    bounds: dict[Element, _Bounds] = {}
    for zone in board.iter("Zone"):
        if outline := corners(zone):
            xs, ys = zip(*outline, strict=True)
            bounds |= dict.fromkeys(zone, ((min(xs), min(ys)), (max(xs), max(ys))))

    def centred(point: Size) -> list[float]:
        return [within_reach((point[i] - size[i] / 2) * scale) for i in (0, 1)]

    for grid in board.iter():
        if grid.tag not in GRIDS:
            continue
        sort = GRIDS[grid.tag]
        if grid.get("snapTo", grid.get("snapto")) == "false":
            left[f"{sort} that pieces do not snap to"] += 1
        elif grid.tag == "RegionGrid" and (points := named_points(grid)):
            yield sort, {"points": {name: centred(point) for name, point in points.items()}}
        elif entry := _regular(grid, bounds.get(grid, ((0, 0), size)), scale):
            if "true" in (grid.get("edgesLegal"), grid.get("cornersLegal")):
                left["grids whose edges and corners no longer attract pieces"] += 1
            yield sort, entry | {"at": centred(entry["at"])}
        else:
            left[f"{sort} with no points, or too many"] += 1


def _regular(grid: Element, bounds: _Bounds, scale: float) -> Entry | None:
    """Its `at` is in pixels from the board's corner."""
    dx, dy, x0, y0 = (number(grid.get(name)) for name in ("dx", "dy", "x0", "y0"))
    if min(dx, dy) * scale < 0.1 or max(dx, dy) * scale > MAX_SIZE:
        return None
    hexes = grid.tag == "HexGrid"
    # VASSAL describes a sideways grid as an upright one, with x and y exchanged.
    order = -1 if hexes and grid.get("sideways") == "true" else 1
    (left, top), (right, bottom) = (corner[::order] for corner in bounds)
    skipped, x = divmod(x0 - left, dx)
    columns = int((right - left - x) // dx) + 1
    # Every second column of hexes lies half a step lower, so the first may have to start above the edge.
    drop = dy / 2 if hexes and columns > 1 else 0
    y = (y0 + (skipped % 2 * dy / 2 if hexes else 0) - top + drop) % dy - drop
    rows = int((bottom - top - y) // dy) + 1
    if not (0 < columns <= 1000 and 0 < rows <= 1000):
        return None
    centre = left + x + (columns - 1) * dx / 2, top + y + ((rows - 1) * dy + drop) / 2
    entry: Entry = dict(zip(("columns", "rows"), (columns, rows)[::order], strict=True))
    entry |= {"step": [round(dx * scale, 4), round(dy * scale, 4)][::order], "at": centre[::order]}
    return entry | ({"hex": "columns" if order == 1 else "rows"} if hexes else {})


def drawn(grid: Entry, size: list[float]) -> bytes:
    """An SVG of a square grid's lines, which VASSAL draws itself."""
    lines = []
    for axis, count in enumerate((grid["columns"], grid["rows"])):
        for n in range(count + 1):
            at = size[axis] / 2 + grid["at"][axis] + (n - count / 2) * grid["step"][axis]
            lines.append(f"M0 {at:.2f}H{size[0]}" if axis else f"M{at:.2f} 0V{size[1]}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}">'
        f'<path d="{"".join(lines)}" fill="none" stroke="#000" stroke-width="0.3"/></svg>'
    ).encode()
