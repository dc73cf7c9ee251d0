"""Requests about the past: those that the players may have to be asked about."""

from msgspec.structs import replace

from pot.engine import refereeing, rewriting, swapping, undoing
from pot.engine.consent import (
    DEALING,
    Consent,
    Matter,
    Proposal,
    Propose,
    Vote,
    Votes,
    in_public,
    last_lines,
    line,
)
from pot.engine.history import Back
from pot.engine.journal import Entry
from pot.engine.players import Player
from pot.engine.rewriting import Rewrite
from pot.engine.sitting import Sitting
from pot.engine.undoing import Redo, Undo
from pot.model.state import Event, Refusal

HistoryRequest = Undo | Redo | Propose | Vote | Rewrite


def answer(sitting: Sitting, player: Player, request: HistoryRequest, entry: Entry) -> Entry | Refusal:
    """Fill in an empty entry."""
    proposal = sitting.votes.proposal
    if not (player.seats or (isinstance(request, Vote) and proposal and player.number in proposal.waiting)):
        return Refusal("Spectators only watch.")
    if isinstance(request, Propose) and request.what == "swap":
        refusal = swapping.objection(sitting, player, request.seat)
        return refusal or _propose(sitting, player, "swap", None, entry, seat=request.seat)
    if isinstance(request, Propose):
        return _propose(sitting, player, request.what, None, entry)
    if isinstance(request, Rewrite):
        entry.request = None  # Its text is in the proposal.
        refusal = rewriting.objection(sitting, player)
        return refusal or _propose(sitting, player, "rules", None, entry, request.text)
    if isinstance(request, Vote):
        counted = sitting.votes.vote(player, request)
        if isinstance(counted, Refusal):
            return counted
        entry.changes.events.append(counted[1])
        return _count(sitting, counted[0], entry)
    if (asked := sitting.votes.back) and asked.player == player.number:
        return Refusal("You have asked to take a move back. Wait for the answer, or withdraw it.")
    redo = isinstance(request, Redo)
    back = undoing.find(sitting.table, sitting.history, player, redo)
    if isinstance(back, Refusal):
        return back
    if back.agreed:
        return _propose(sitting, player, "redo" if redo else "undo", back, entry)
    return _take_back(sitting, back, entry)


def _propose(
    sitting: Sitting,
    player: Player,
    what: Matter,
    back: Back | None,
    entry: Entry,
    rules: str = "",
    seat: int = 0,
) -> Entry | Refusal:
    votes = sitting.votes
    if votes.proposal:
        return Refusal("That needs everyone's consent, and another question is still open.")
    if what in refereeing.MATTERS and (refusal := refereeing.objection(sitting, what)):
        return refusal
    voters = [each.number for each in sitting.players.by_number.values() if each.seats]
    if not back:
        # Else the host could free the others' seats, look at everything, and let them sit again.
        voters += [each.number for each in sitting.players.freed() if each.number in sitting.present]
    if what in DEALING and (refusal := _left_out(sitting, voters)):
        return refusal
    if what in ("save", "end"):
        # Nor may the host be rid of a player's vote by a kick.
        hidden = sitting.secrets() - set(sitting.players.taken)
        if gone := next(
            (each for each in sitting.players.freed() if each.kicked and hidden & {*each.sat}), None
        ):
            return Refusal(
                f"{gone.name} was removed, and cannot agree to show that seat's secrets. "
                "Hand the seat on, or set the game up again."
            )
    waiting = () if what == "save" and votes.over else tuple(n for n in voters if n != player.number)
    move, later = None, []
    if back:
        move = undoing.headline(undoing.deeds_of(sitting.history, back)[0])
        later = [] if back.redo else [undoing.headline(d) for d in sitting.history.noticed_after(back.index)]
    proposal = Proposal(
        votes.count + 1, what, player.number, waiting, move and in_public(move), len(later), last_lines(later)
    )
    proposal = replace(proposal, rules=rules, seat=seat)
    if waiting:
        entry.changes.events.append(line("propose", player.seats[0], what))
    return _count(sitting, votes.propose(proposal, back, Consent(sitting.steps, tuple(voters))), entry)


def _left_out(sitting: Sitting, voters: list[int]) -> Refusal | None:
    """Else the host could free a seat, deal until the deal was good, and let its player sit again."""
    for each in sitting.players.by_number.values() if sitting.luck.draws else ():
        if each.number in sitting.luck.keying.players and each.number not in voters:
            return Refusal(
                f"{each.name} has a share in this deal, and is not here to agree to another. "
                "Wait until they or a newcomer sit down."
            )
    return None


def _count(sitting: Sitting, votes: Votes, entry: Entry) -> Entry | Refusal:
    """Do what was proposed, if nobody is left to ask."""
    entry.votes, proposal = votes, votes.proposal
    # New rules stay open until the server has checked them.
    if not proposal or proposal.waiting or proposal.what == "rules":
        return entry
    entry.votes = votes.carried()
    if votes.back:
        return _take_back(sitting, votes.back, entry)
    seat = sitting.players.by_number[proposal.player].seats[0]
    if proposal.what == "save":
        entry.saver = proposal.player
    entry.changes.events.append(Event("agreed", seat, text=proposal.what))
    if proposal.what == "swap":
        return swapping.carry_out(sitting, proposal, entry)
    if proposal.what in refereeing.MATTERS:
        return refereeing.carry_out(sitting, proposal.what, seat, entry)
    return entry


def _take_back(sitting: Sitting, back: Back, entry: Entry) -> Entry | Refusal:
    done = undoing.carry_out(sitting.table, sitting.history, back, sitting.chance(), entry.time)
    if isinstance(done, Refusal):
        return done
    done.changes.events[:0] = entry.changes.events
    entry.seat, entry.changes, entry.back, entry.binding = done.seat, done.changes, back, back.agreed
    return entry
