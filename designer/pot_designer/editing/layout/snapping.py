"""Where frames end up when they are dragged, drawn to the lines near them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pot.model.face import Frame

Grip = tuple[int, int]
"""For each axis: -1 holds the near edge, 1 the far one, and 0 neither. (0, 0) holds the whole frame."""
WHOLE: Grip = (0, 0)
HANDLES: tuple[Grip, ...] = ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0))
LEAST = 0.5
"""Millimetres across a frame."""


def safe_area(width: float, height: float) -> Frame:
    """Within the 3 mm that a printer's knife may stray by; less on a small piece."""
    margin = min(3, round(min(width, height) / 10, 1))
    return margin, margin, width - 2 * margin, height - 2 * margin


def around(frames: Sequence[Frame]) -> Frame:
    left, top = (min(frame[axis] for frame in frames) for axis in (0, 1))
    right, bottom = (max(frame[axis] + frame[axis + 2] for frame in frames) for axis in (0, 1))
    return left, top, right - left, bottom - top


@dataclass(frozen=True)
class Dragged:
    frame: Frame
    guides: tuple[float | None, float | None]
    """The upright line and the level one that it snapped to."""


def dragged(frame: Frame, grip: Grip, by: Sequence[float], others: Sequence[Frame], reach: float) -> Dragged:
    spans, guides = [], []
    for axis, side in enumerate(grip):
        start, length, step = frame[axis], frame[axis + 2], round(by[axis], 1)
        held = _lines([frame], axis) if grip == WHOLE else [start + length * (side > 0)] if side else []
        pairs = [(line - edge, line) for line in _lines(others, axis) for edge in held]
        near = [pair for pair in pairs if abs(pair[0] - step) <= reach]
        step, guide = min(near, key=lambda pair: abs(pair[0] - step), default=(step, None))
        if grip == WHOLE:
            start += step
        elif side:
            grown = max(length + side * step, LEAST)
            start, length = start - (grown - length) * (side < 0), grown
        spans.append((start, length))
        guides.append(guide)
    (left, width), (top, height) = spans
    return Dragged((left, top, width, height), (guides[0], guides[1]))


def in_proportion(before: Frame, after: Frame, grip: Grip) -> Frame:
    """The new frame in the shape of the old, still fixed opposite the grip."""
    growth = max(after[axis + 2] / before[axis + 2] for axis in (0, 1) if grip[axis])
    width, height = before[2] * growth, before[3] * growth
    left = before[0] + (before[2] - width) * (1 - grip[0]) / 2
    return left, before[1] + (before[3] - height) * (1 - grip[1]) / 2, width, height


def _lines(frames: Iterable[Frame], axis: int) -> list[float]:
    return [frame[axis] + frame[axis + 2] * share for frame in frames for share in (0.5, 0, 1)]
