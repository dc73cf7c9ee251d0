"""What a seat's bot is given, wherever it runs."""

from msgspec import Raw

from pot.engine import refereeing
from pot.engine.referee import standing_in
from pot.engine.sitting import Sitting
from pot.protocol.messages import Known
from pot.rules.coding import encode


def known(sitting: Sitting, seat: int) -> Known:
    """The table has rules. It lets a module's errors through."""
    table, referee = sitting.table, sitting.referee
    seen = referee.rules(table).observe(referee.state(table), seat)
    actions, gestures, _ = refereeing.choices(sitting).get(seat) or ((), [], "")
    waited = seat in standing_in(table).waiting
    return Known(seat, Raw(encode(seen)), Raw(encode(list(actions))), gestures, waited)
