"""Play at a table from Python, with no window. See docs/client.md.

with host("cards", seats=2) as north, join(north.invite) as south:
    [card] = south.draw("deck")
    print(south.name_of(card))
"""

from pot.client.connection import RefusedError
from pot.client.player import Player, host, join

__all__ = ["Player", "RefusedError", "host", "join"]
