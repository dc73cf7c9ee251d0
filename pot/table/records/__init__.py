"""Records of games: looking through a file of them, with no server, and exporting the game in play."""

from pot.table.records.window import RecordWindow

__all__ = ["RecordWindow"]
