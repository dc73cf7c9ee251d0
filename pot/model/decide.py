"""The one way in: a seat's request becomes changes, or a refusal."""

from collections.abc import Callable
from typing import Any

from pot.model import dealing, handling, requests
from pot.model.chance import Chance
from pot.model.draft import Draft, Refuse
from pot.model.game import Game
from pot.model.state import Changes, Refusal
from pot.model.table import Table

_DECIDERS: dict[type[requests.Request], Callable[[Draft, Any], None]] = {
    requests.Move: handling.move,
    requests.SetZ: handling.set_z,
    requests.NextFace: handling.next_face,
    requests.SetFace: handling.set_face,
    requests.Rotate: handling.rotate,
    requests.Lock: handling.lock,
    requests.Roll: handling.roll,
    requests.Mark: handling.mark,
    requests.Draw: dealing.draw,
    requests.Put: dealing.put,
    requests.Shuffle: dealing.shuffle,
    requests.Deal: dealing.deal,
    requests.Search: dealing.search,
    requests.Reset: dealing.reset,
}


def decide(table: Table, seat: int, request: requests.Request, chance: Chance) -> Changes | Refusal:
    """Work out all that a request does, or why it does nothing. The caller applies the changes."""
    draft = Draft(table, seat, chance)
    try:
        _DECIDERS[type(request)](draft, request)
    except Refuse as refusal:
        return Refusal(str(refusal))
    return draft.changes()


def set_up(game: Game, chance: Chance) -> Table:
    """A table that is ready to play."""
    table = Table(game)
    draft = Draft(table, 0, chance)
    dealing.reset(draft, requests.Reset())
    table.apply(draft.changes())
    return table
