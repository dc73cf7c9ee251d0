"""Play at a table from Python, with no window. See docs/client.md.

with host("cards", seats=2) as north, join(north.invite) as south:
    [card] = south.draw("deck")
    print(south.name_of(card))
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pot.client.connection import RefusedError
    from pot.client.player import Player, host, join

__all__ = ["Player", "RefusedError", "host", "join"]


def __getattr__(name: str) -> object:
    """They load Twisted, which this folder's other modules must be able to do without."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(
        import_module("pot.client.connection" if name == "RefusedError" else "pot.client.player"), name
    )
