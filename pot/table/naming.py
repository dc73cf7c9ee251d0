"""What things on the table are called, for captions and for screen readers."""

from pot.client.words import listed
from pot.model.game import COMMON
from pot.model.grid import snap
from pot.model.view import Appearance
from pot.table.channel import Channel
from pot.table.sprites import Key


def describe(channel: Channel, key: Key) -> str:
    if isinstance(key, int):
        return _piece(channel, channel.mirror.shown(key))
    summary, label = channel.view.summaries[key], channel.view.container(key).label
    held = "a supply" if summary.count is None else f"holding {summary.count}" if summary.count else "empty"
    traits = None if summary.top is None else channel.game.traits[summary.top]
    top = "" if not traits else "face down" if traits.hidden else f"{traits.label} on top"
    return ", ".join(part for part in (label, held, top) if part)


def point_name(channel: Channel, area: str, x: float, y: float) -> str:
    """The name of the grid point that lies right here, if one does."""
    view = channel.view
    found = snap((grid for grid in view.game.grids if grid.area == area), x, y, view.boards.__getitem__)
    return found[2] if found and abs(found[0] - x) + abs(found[1] - y) < 2 else ""


def _piece(channel: Channel, piece: Appearance) -> str:
    traits, details = channel.game.traits, piece.details
    parts = [
        traits[piece.face].label if details.front is None else f"{traits[details.front].label}, face down"
    ]
    parts += [f"{name} {value}" for name, value in (details.marks or {}).items()]
    if not traits[piece.face].board and (point := point_name(channel, piece.place, piece.x, piece.y)):
        parts.append(f"on {point}")
    seats = listed([channel.game.seats[seat - 1].name for seat in details.shown])
    if details.sealed:
        parts.append(f"sealed by {channel.game.seats[details.sealed - 1].name}")
    elif seats:
        parts.append(f"seen by {seats}" if piece.place == COMMON else f"shown to {seats}")
    return ", ".join([*parts, "locked"] if details.locked else parts)
