"""Arithmetic on path data (absolute M, L, Q, C and Z only), with points as complex numbers.

QtSvg has no clipping and no pattern fills, so hatching and repeats are worked out here instead.
"""

import cmath
import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

Segment = tuple[str, list[complex]]
_POINTS = {"M": 1, "L": 1, "Q": 2, "C": 3}


def parse(d: str) -> list[Segment]:
    segments: list[Segment] = []
    for command, rest in re.findall(r"([MLQCZ])([^MLQCZ]*)", d):
        if command == "Z":
            segments.append(("Z", []))
            continue
        numbers = [float(n) for n in re.findall(r"-?\d*\.?\d+(?:e-?\d+)?", rest)]
        found = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        size = _POINTS[command]
        if len(found) % size:
            raise ValueError(f"incomplete segment: {command}{rest}")
        for i in range(0, len(found), size):
            segments.append(("L" if command == "M" and i else command, found[i : i + size]))
    return segments


def write(segments: Sequence[Segment]) -> str:
    return "".join(c + " ".join(f"{p.real:.2f} {p.imag:.2f}" for p in ps) for c, ps in segments)


def warp(d: str, move: Callable[[complex], complex]) -> str:
    return write([(c, [move(p) for p in ps]) for c, ps in parse(d)])


def polar(radius: float, degrees: float) -> complex:
    return cmath.rect(radius, math.radians(degrees))


def place(d: str, at: complex = 0, scale: float = 1, angle: float = 0) -> str:
    return warp(d, lambda p: at + p * polar(scale, angle))


def flip(d: str) -> str:
    return warp(d, lambda p: -p.conjugate())


def both(d: str) -> str:
    return d + flip(d)


def symmetric(half: str) -> str:
    """Close one side of an outline with its mirror image."""
    other = parse(flip(half))
    back = [(c, [*ps[-2::-1], before[-1]]) for (_, before), (c, ps) in pairwise(other)]
    return half + write([("L", other[-1][1][-1:]), *back[::-1]]) + "Z"


def oval(at: complex, rx: float, ry: float = 0) -> str:
    unit = "M1 0C1 .55 .55 1 0 1C-.55 1 -1 .55 -1 0C-1 -.55 -.55 -1 0 -1C.55 -1 1 -.55 1 0Z"
    return warp(unit, lambda p: at + complex(p.real * rx, p.imag * (ry or rx)))


def box(x: float, y: float, r: float) -> str:
    """A rounded rectangle about the origin, reaching x and y each way."""
    return symmetric(f"M0 {-y}L{x - r} {-y}Q{x} {-y} {x} {r - y}L{x} {y - r}Q{x} {y} {x - r} {y}")


def polyline(corners: Sequence[complex]) -> str:
    return write([("L" if i else "M", [p]) for i, p in enumerate(corners)])


def star(count: int, outer: float, inner: float) -> str:
    return polyline([polar(inner if i % 2 else outer, i * 180 / count - 90) for i in range(2 * count)]) + "Z"


def flatten(d: str) -> list[complex]:
    out: list[complex] = []
    for command, ps in parse(d):
        if command in "ML":
            out += ps
        elif command == "Z":
            out.append(out[0])
        else:
            controls = [out[-1], *ps]
            for step in range(1, 17):
                level = controls
                while len(level) > 1:
                    level = [a + (b - a) * step / 16 for a, b in pairwise(level)]
                out += level
    return out


def walk(d: str, gap: float) -> list[tuple[complex, complex]]:
    """Evenly spaced points from end to end, each with its unit tangent."""
    edges = [(a, b - a) for a, b in pairwise(flatten(d)) if abs(b - a) > 1e-6]
    total = sum(abs(step) for _, step in edges)
    count = max(2, round(total / gap))
    out: list[tuple[complex, complex]] = []
    done = 0.0
    for start, step in edges:
        while (ahead := len(out) * total / count - done) <= abs(step) + 1e-6:
            out.append((start + step / abs(step) * ahead, step / abs(step)))
        done += abs(step)
    return out


def smooth(ps: Sequence[complex]) -> str:
    curves: list[Segment] = [("Q", [a, (a + b) / 2]) for a, b in pairwise(ps[1:-1])]
    return write([("M", [ps[0]]), *curves, ("Q", [ps[-2], ps[-1]])])


def offset(d: str, distances: Sequence[float], gap: float = 14) -> list[complex]:
    """Points beside a curve, at distances spread evenly over its length."""
    steps = walk(d, gap)
    out = []
    for i, (p, tangent) in enumerate(steps):
        t = i / (len(steps) - 1) * (len(distances) - 1)
        k = min(int(t), len(distances) - 2)
        out.append(p + 1j * tangent * (distances[k] + (distances[k + 1] - distances[k]) * (t - k)))
    return out


def ribbon(d: str, *widths: float, gap: float = 14) -> str:
    """The outline of a brush stroke that swells and thins through the given widths."""
    left = offset(d, [w / 2 for w in widths], gap)
    right = offset(d, [-w / 2 for w in widths], gap)
    return smooth(left) + "L" + smooth(right[::-1])[1:] + "Z"


def blend(a: str, b: str, count: int) -> str:
    """Curves between two of the same structure: strands of hair, folds of cloth."""
    pairs = list(zip(parse(a), parse(b), strict=True))
    return "".join(
        write([(c, [p + (q - p) * i / (count - 1) for p, q in zip(ps, qs, strict=True)])])
        for i in range(count)
        for (c, ps), (_, qs) in pairs
    )


def along(d: str, motif: str, gap: float) -> str:
    return "".join(place(motif, p, 1, math.degrees(cmath.phase(t))) for p, t in walk(d, gap)[1:-1])


def ring(motif: str, count: int, radius: float = 0) -> str:
    return "".join(place(place(motif, -1j * radius), angle=360 * i / count) for i in range(count))


def spiral(at: complex, radius: float, start: float = 0, turns: float = 1.5) -> str:
    count = round(abs(turns) * 7)
    return smooth(
        [
            at + polar(radius * (1 - 0.85 * i / count), start + 360 * turns * i / count)
            for i in range(count + 1)
        ]
    )


def _spans(outline: Sequence[complex], y: float) -> Iterator[tuple[float, float]]:
    xs = sorted(
        a.real + (b - a).real * (y - a.imag) / (b - a).imag
        for a, b in pairwise(outline)
        if (a.imag <= y) != (b.imag <= y)
    )
    return zip(xs[::2], xs[1::2], strict=True)


def hatch(region: str, angle: float, gap: float) -> str:
    """Parallel lines cut off at the edge of a closed outline."""
    turn = polar(1, angle)
    outline = [p / turn for p in flatten(region)]
    return "".join(
        polyline([complex(a, row * gap) * turn, complex(b, row * gap) * turn])
        for row in range(-int(600 / gap), int(600 / gap) + 1)
        for a, b in _spans(outline, row * gap)
    )


def scatter(region: str, motif: str, gap: float, margin: float) -> str:
    """A half-drop repeat, leaving out the motifs that would touch the edge."""
    outline = flatten(region)
    reach = int(900 / gap)
    grid = [
        complex(x, y) * gap / 2
        for y in range(-reach, reach + 1)
        for x in range(-reach, reach + 1)
        if (x + y) % 2
    ]

    def inside(p: complex) -> bool:
        return any(a <= p.real <= b for a, b in _spans(outline, p.imag))

    return "".join(place(motif, p) for p in grid if all(inside(p + margin * k) for k in (1, -1, 1j, -1j)))
