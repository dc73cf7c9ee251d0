"""The parts of a game that can be printed or exported by themselves."""

from argparse import Namespace
from collections import Counter

from pot.cli.selection import selected
from pot.model.game import Game


def decks(game: Game) -> dict[str, str]:
    """What to call the whole game, whose name is empty, and each container that starts with something."""
    filled = {start.place for start in game.starts}
    stocked = [each for each in game.containers.values() if each.name in filled or each.supply is not None]
    labels = Counter(each.label for each in stocked)
    return {"": "Everything"} | {
        each.name: each.label if labels[each.label] == 1 else f"{each.label} ({each.name})"
        for each in stocked
    }


def counts_in(game: Game, deck: str) -> dict[int, int]:
    """By each kind's number, how many start there."""
    return selected(game, Namespace(deck=deck, card=None, where=[]))
