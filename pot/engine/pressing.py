"""A free table whose package has buttons or house rules."""

from pot.engine.journal import Entry
from pot.engine.sitting import Sitting
from pot.model.draft import Draft, Refuse
from pot.model.requests import Name, Request, Reset
from pot.model.state import Changes, Event, Refusal
from pot.rules.contract import RuleError


class Press(Request, frozen=True):
    """Press the package's button that has this title."""

    button: Name


def pressed(sitting: Sitting, seat: int, request: Press, entry: Entry) -> Entry | Refusal:
    """Fill in the empty entry. A fault of the button leaves the table as it was."""
    if not (house := sitting.referee.house):
        return Refusal("This game has no buttons.")
    chance = sitting.chance(sort := f"Press by {seat}")
    draft = Draft(sitting.table, seat, chance, entry.time, sitting.players.taken)
    try:
        house.press(draft, request.button)
        entry.changes = draft.changes()
    except Refuse as refusal:
        if not chance.lucky:
            return _refused(refusal)
        entry.changes = _failure(seat, request, str(refusal))
    except RuleError as fault:
        if not (draft.pieces or chance.lucky):
            return Refusal(f"The button failed, and nothing was changed: {fault}.")
        entry.changes = _failure(seat, request, f"{fault}.")
    entry.seat, entry.binding, entry.draw = seat, chance.lucky, sort * chance.lucky
    return entry


def forbidden(sitting: Sitting, entry: Entry) -> Refusal | None:
    """What the house rules have against the entry of a request that a player made by hand."""
    house, changes = sitting.referee.house, entry.changes
    if house and house.rules and (changes.pieces or changes.piles) and not isinstance(entry.request, Reset):
        try:
            house.judge(sitting.table, entry.seat, entry.request, changes, bool(entry.draw))
        except Refuse as refusal:
            return _refused(refusal)
        except RuleError as fault:
            return Refusal(f"A house rule failed, and nothing was changed: {fault}.")
    return None


def _refused(refusal: Refuse) -> Refusal:
    """A designer's message may begin with the name of a piece."""
    reason = str(refusal)
    return Refusal(reason[:1].upper() + reason[1:])


def _failure(seat: int, request: Press, cause: str) -> Changes:
    """It may have come of a card that was turned up on the way, so all are told, and its luck is spent."""
    text = f"pressed “{request.button}”, which failed and changed nothing: {cause}"
    return Changes(events=[Event("press", seat, text=text)])
