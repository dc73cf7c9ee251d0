"""The least work that a sheet's layout will take, so that a hopeless one is refused before it is begun."""

from collections.abc import Sequence
from functools import cache

from pot.package.designs import Design
from pot.package.gist import gist
from pot.package.limits import MAX_LAYERS
from pot.package.seats import may_repeat
from pot.package.tree import Node
from pot.package.values import Value

_ALWAYS_READ = ("frame", "image", "shape", "fill", "stroke", "line", "corner", "text", "size", "colour")

_A_KIND = 10
"""Of the work of a kind with a look of its own, beyond its layers."""


def foresee(entry: Value, designs: Sequence[Design]) -> None:
    """Never refuses what could be built. Rows that fill a layer alike share its work, and count once."""
    if may_repeat(entry.node):
        return
    rows = {each.key: each.entry.scope for each in designs if each.entry.node is entry.node}

    @cache
    def different(blank: str) -> int:
        if blank != "name":
            return len({row.get(blank) for row in rows.values()})
        return (
            1
            if "name" in entry
            else len({" ".join(row.get(blank, "").split()) for row in rows.values()} - {""})
        )

    layers = _layers(entry.node.child("face"))
    readings = {gist(layer)[0]: (max(map(different, gist(layer)[1]), default=1), layer) for layer in layers}
    looks = min(len(rows), max((times for times, _ in readings.values()), default=0))
    work = sum(min(times, looks) * _least(layer) for times, layer in readings.values())
    entry.report.foresee(work + looks * (_A_KIND + 2 * len(layers)))


def _layers(face: Node | None) -> list[Node]:
    face = face and (face.child("layers") or face)
    return face.content[:MAX_LAYERS] if face and isinstance(face.content, list) else []


def _least(layer: Node) -> int:
    """For one reading. A condition may end it early."""
    if not isinstance(layer.content, dict):
        return 2
    keys: Sequence[str] = _ALWAYS_READ
    if "if" in layer.content or "unless" in layer.content:
        keys = ("if",) if "if" in layer.content else ("unless",)
    return 2 + sum(_values(node) for key, node in layer.content.items() if key in keys)


def _values(node: Node) -> int:
    if isinstance(node.content, list):
        return len(node.content) + sum(map(_values, node.content))
    return 1 + len(node.content) // 50 + len(gist(node)[1]) if isinstance(node.content, str) else 0
