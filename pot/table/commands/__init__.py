"""All that a player can do by menu or key. Importing the modules declares their commands."""

from pot.table.commands import (
    bots,
    containers,
    game,
    hand,
    history,
    keeping,
    keyboard,
    looking,
    pieces,
    records,
    rules,
    settings,
)
from pot.table.commands.registry import COMMANDS, Command

__all__ = [
    "COMMANDS",
    "Command",
    "bots",
    "containers",
    "game",
    "hand",
    "history",
    "keeping",
    "keyboard",
    "looking",
    "pieces",
    "records",
    "rules",
    "settings",
]
