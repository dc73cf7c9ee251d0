"""Between games with rules, two players may swap seats if all agree. That is how friends choose partners."""

from pot.engine import refereeing
from pot.engine.consent import Proposal
from pot.engine.journal import Entry
from pot.engine.players import Player
from pot.engine.referee import standing_in
from pot.engine.sitting import Sitting
from pot.model.notes import RULES
from pot.model.state import Event, Refusal


def objection(sitting: Sitting, player: Player, seat: int) -> Refusal | None:
    """To the player's going to that seat, which may be free."""
    if RULES not in sitting.table.notes:
        return Refusal(refereeing.NO_RULES)
    if not 0 < seat <= len(sitting.table.game.seats) or seat in player.seats:
        return Refusal("Name another seat of this table to swap with.")
    if sitting.begun and not standing_in(sitting.table).scores:
        return Refusal("Seats can be swapped only before the first move, or when the game is over.")
    return None


def carry_out(sitting: Sitting, proposal: Proposal, entry: Entry) -> Entry | Refusal:
    """Each has seen the hand of the seat that they leave, so a new game begins."""
    player = sitting.players.by_number[proposal.player]
    if refusal := objection(sitting, player, proposal.seat):
        return refusal
    own = player.seats[0]
    swapped = {own: proposal.seat, proposal.seat: own}
    for old, new in swapped.items():
        if mover := sitting.players.in_seat(old):
            entry.changes.events.append(Event("sit", new, text=mover.name))
    return refereeing.play_again(sitting, own, entry, swapped)
