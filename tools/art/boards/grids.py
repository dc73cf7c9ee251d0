"""Ruled lines and coordinates, centred on the board."""

from collections.abc import Sequence

from .svg import text


def spaced(count: int, pitch: float) -> list[float]:
    return [(i - (count - 1) / 2) * pitch for i in range(count)]


def ruled(count: int, pitch: float) -> str:
    """The path of a square grid with that many lines each way."""
    lines = spaced(count, pitch)
    return "".join(f"M{at:g} {lines[0]:g}V{lines[-1]:g}M{lines[0]:g} {at:g}H{lines[-1]:g}" for at in lines)


def labels(files: Sequence[str], ranks: Sequence[int], pitch: float, out: float, size: int, ink: str) -> str:
    """Files from the left and ranks from the top, once for the near player and once for the far one."""
    parts = []
    for at, file, rank in zip(spaced(len(files), pitch), files, ranks, strict=True):
        for side, turn in ((out, 0), (-out, 180)):
            parts.append(text(at, side, file, size, ink, turn))
            parts.append(text(-side, at, str(rank), size, ink, turn))
    return "".join(parts)
