"""What would come with a seat, if someone else took it."""

from collections import deque
from itertools import chain, takewhile

from msgspec.structs import replace

from pot.model.state import EVERYONE, Event, Viewer, seats_in
from pot.model.table import Table


def seats_with_secrets(table: Table, log: deque[Event]) -> set[int]:
    """The seats that see, or alone may look at, something that others do not."""
    seats = {seat for seat, backs in table.backs.items() if backs.total()}
    for number in chain.from_iterable(table.shown.values()):
        seats.update(seats_in(table.pieces[number].shown))
    # Whoever takes a seat reads its log, which names the cards that it laid face down.
    for event in _this_game(log):
        if event.told != EVERYONE:
            seats.update(seats_in(event.told))
    containers = table.game.containers.values()
    return seats | {each.owner for each in containers if each.look == "owner" and each.name in table.stacks}


def keep_past_games_from(taken: Viewer, log: deque[Event]) -> None:
    # A seat comes with the secrets of the present game only.
    for at in range(len(log) - len(_this_game(log))):
        if (event := log[at]).told != EVERYONE:
            log[at] = replace(event, told=event.told & ~taken)


def _this_game(log: deque[Event]) -> list[Event]:
    """The log since the last reset, from the end."""
    return list(takewhile(lambda event: event.verb != "reset", reversed(log)))
