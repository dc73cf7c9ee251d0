"""Players for any game. A bot is given what its seat has observed, and nothing else."""

from pot.bots.contract import Advice, Bot, Budget, Dice, Turn

__all__ = ["Advice", "Bot", "Budget", "Dice", "Turn"]
