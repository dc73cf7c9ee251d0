"""All that a player can do by menu or key. Importing the modules declares their commands, in menu order."""

from pot.table.commands import containers, game, looking, pieces
from pot.table.commands.registry import COMMANDS, Command

__all__ = ["COMMANDS", "Command", "containers", "game", "looking", "pieces"]
