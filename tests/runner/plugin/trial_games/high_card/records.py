"""A line of JSON for each game: its shuffles, and the cards in the order of play."""

import json
from itertools import cycle

from pot.rules.records import Record

SUFFIXES = (".high",)


def likeness(data):
    return float(data.startswith(b'{"shuffles"'))


def read(data):
    for game in map(json.loads, data.splitlines()):
        plays = list(zip(cycle((1, 2)), game["cards"]))
        yield Record(
            game.get("tags", {}), game["players"], {}, plays, game.get("fault", ""), None, game["shuffles"]
        )


def write(record):
    raise NotImplementedError
