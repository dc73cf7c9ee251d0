"""The one way in: a seat's request becomes changes, or a refusal."""

from collections.abc import Callable, Collection
from typing import Any

from pot.model import dealing, gathering, handling, noting, piling, requests, showing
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
    requests.Group: piling.group,
    requests.MovePile: piling.move_pile,
    requests.Pour: piling.pour,
    requests.Cut: piling.cut,
    requests.TurnOver: piling.turn_over,
    requests.Spread: piling.spread,
    requests.Gather: gathering.gather,
    requests.Peek: showing.peek,
    requests.Show: showing.show,
    requests.Seal: showing.seal,
    requests.Unseal: showing.unseal,
    requests.PassTurn: noting.pass_turn,
    requests.SetClocks: noting.set_clocks,
    requests.RunClocks: noting.run_clocks,
    requests.WriteScore: noting.write_score,
    requests.WriteLabel: noting.write_label,
}


def decide(
    table: Table,
    seat: int,
    request: requests.Request,
    chance: Chance,
    now: float = 0,
    players: Collection[int] = (),
) -> Changes | Refusal:
    """Work out all that a request does, or why it does nothing. The caller applies the changes."""
    draft = Draft(table, seat, chance, now, players)
    try:
        _DECIDERS[type(request)](draft, request)
    except Refuse as refusal:
        return Refusal(str(refusal))
    piling.tidy(draft)
    return draft.changes()


def set_up(game: Game, chance: Chance) -> Table:
    """A table that is ready to play."""
    table = Table(game)
    draft = Draft(table, 0, chance)
    dealing.reset(draft, requests.Reset())
    table.apply(draft.changes())
    return table
