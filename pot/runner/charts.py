"""Small charts as SVG. All text is escaped, and takes the colour of the page."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from html import escape
from math import ceil, floor, log10

from pot.package import printable

WIDTH = 720
_BLUE = "#3b82c4"
_LEFT, _RIGHT, _HEIGHT = 64, WIDTH - 28, 170
_LONGEST_LABEL = 30

Scale = Callable[[float], float]


def safe(text: str) -> str:
    return escape(printable(text))


def shares(title: str, rows: Sequence[tuple[str, float, float, float]], fair: float) -> str:
    """A bar from 0 to 1 for each label, share and interval, and a dashed line at `fair`."""
    x, bottom = _scale((0, 1), 220, WIDTH - 70), 30 * len(rows) + 8
    parts = []
    for tick in 0, 0.25, 0.5, 0.75, 1:
        parts += [_line(x(tick), 4, x(tick), bottom, 0.15), _text(x(tick), bottom + 18, f"{tick:.0%}")]
    for at, (label, share, low, high) in enumerate(rows):
        y, cut = 21 + 30 * at, label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
        parts += [
            _text(x(0) - 10, y + 4, cut, "end"),
            _bar(x(0), y - 10, x(share) - x(0), 20, f"{label}: {share:.0%} ({low:.0%} to {high:.0%})"),
            _line(x(low), y, x(high), y),
            *(_line(x(end), y - 5, x(end), y + 5) for end in (low, high)),
            _text(WIDTH - 16, y + 4, f"{share:.0%}", "end"),
        ]
    return _svg(title, bottom + 26, [*parts, _line(x(fair), 0, x(fair), bottom, 0.7, "4 4")])


def histogram(values: Sequence[float], unit: str) -> str:
    """How many games had each value."""
    step = _step((max(values) - min(values)) / 24)
    step = max(step, 1) if all(value == int(value) for value in values) else step
    bins = Counter(floor(value / step + 1e-9) * step for value in values)
    exact = all(value in bins for value in values)
    shift = step / 2 * exact  # A bar for one value stands over it, and one for a range spans it.
    xs, ys = _ticks(min(bins), max(bins) + step * (not exact), step), _ticks(0, max(bins.values()), 1)
    x, y = _scale((xs[0] - shift, xs[-1] + shift), _LEFT, _RIGHT), _scale(ys, 30 + _HEIGHT, 30)
    parts = _axes("Games", unit, xs, ys, x, y)
    for low, count in sorted(bins.items()):
        about = f"{low:,g}" if exact else f"From {low:,g} to under {low + step:,g}"
        width = x(step) - x(0) - 2
        parts.append(_bar(x(low - shift) + 1, y(count), width, y(0) - y(count), f"{about}: {count:,}"))
    return _svg(f"Games by {unit.lower()}", _HEIGHT + 76, parts)


def curves(unit: str, panels: Mapping[str, Sequence[tuple[float, float, float]]]) -> str:
    """A page with a panel for each title. A point is x, y and the margin of y."""
    pitch = _HEIGHT + 90
    parts = [f'<rect width="{WIDTH}" height="{pitch * len(panels)}" fill="white"/>']
    for at, (title, points) in enumerate(panels.items()):
        edge = [(x, y + margin) for x, y, margin in points] + [
            (x, y - margin) for x, y, margin in points[::-1]
        ]
        xs, ys = _ticks(0, points[-1][0], 1), _ticks(min(y for _, y in edge), max(y for _, y in edge))
        x, y = _scale(xs, _LEFT, _RIGHT), _scale(ys, at * pitch + 40 + _HEIGHT, at * pitch + 40)
        band, line = (" ".join(f"{x(p[0]):.1f},{y(p[1]):.1f}" for p in each) for each in (edge, points))
        parts += [
            *_axes(title, unit, xs, ys, x, y),
            f'<polygon points="{band}" fill="{_BLUE}" fill-opacity="0.2"/>',
            f'<polyline points="{line}" fill="none" stroke="{_BLUE}" stroke-width="2"/>',
            f'<circle cx="{x(points[-1][0]):.1f}" cy="{y(points[-1][1]):.1f}" r="3" fill="{_BLUE}"/>',
        ]
    return _svg(next(iter(panels)), pitch * len(panels), parts)


def _axes(title: str, unit: str, xs: Sequence[float], ys: Sequence[float], x: Scale, y: Scale) -> list[str]:
    parts = [_text(_LEFT, y(ys[-1]) - 14, title, "start"), _text((_LEFT + _RIGHT) / 2, y(ys[0]) + 38, unit)]
    for tick in ys:
        parts += [
            _line(_LEFT, y(tick), _RIGHT, y(tick), 0.15),
            _text(_LEFT - 8, y(tick) + 4, _plain(tick), "end"),
        ]
    return parts + [_text(x(tick), y(ys[0]) + 18, _plain(tick)) for tick in xs]


def _plain(number: float) -> str:
    return f"{number:,.10g}"


def _step(least: float) -> float:
    """The first round number that is as great."""
    if least <= 0:
        return 1
    power = 10.0 ** floor(log10(least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least)


def _ticks(low: float, high: float, finest: float = 0) -> list[float]:
    step = max(_step((high - low) / 7), finest)
    first, last = floor(low / step), ceil(high / step)
    return [at * step for at in (range(first, last + 1) if first < last else range(first - 1, first + 2))]


def _scale(ticks: Sequence[float], start: float, end: float) -> Scale:
    return lambda value: start + (value - ticks[0]) / (ticks[-1] - ticks[0]) * (end - start)


def _svg(title: str, height: int, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'height="{height}" role="img" aria-label="{safe(title)}" font-family="sans-serif" font-size="13">'
        f"{''.join(parts)}</svg>"
    )


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="currentColor">{safe(text)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, opacity: float = 1, dashes: str = "none") -> str:
    return (
        f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="currentColor" stroke-opacity="{opacity}" '
        f'stroke-dasharray="{dashes}"/>'
    )


def _bar(x: float, y: float, width: float, height: float, about: str) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{_BLUE}" '
        f'fill-opacity="0.8"><title>{safe(about)}</title></rect>'
    )
