"""Bots in seats, and hints. A bot is a player like any other, whose requests the server makes."""

from itertools import count
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from pot.engine import refereeing, voting
from pot.engine.consent import Propose
from pot.engine.journal import Entry
from pot.engine.players import REMOTE, Player, Seating, SeatNumber
from pot.engine.referee import standing_in
from pot.engine.sitting import Sitting
from pot.model.game import MAX_SEATS
from pot.model.notes import RULES
from pot.model.requests import Request
from pot.model.state import Changes, Event, Refusal

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

_TOKEN = "bot"
"""It is no token's hash, so nobody can come in as a bot."""


class AddBot(Request, frozen=True):
    """Put a bot in a free seat or, with 0, in every one. For a player who is away, it stands in."""

    seat: Annotated[int, Meta(ge=0, le=MAX_SEATS)] = 0
    level: Level = "normal"


class RemoveBot(Request, frozen=True):
    seat: SeatNumber


class BeBot(Request, frozen=True):
    """Tell the table that a program plays one's seat. It may then ask what the seat knows."""


class Hint(Request, frozen=True):
    """Ask what a bot would do in one's seat. All are told. In a rated game, it proposes hints instead."""

    seat: SeatNumber


BotRequest = AddBot | RemoveBot | BeBot | Hint


def answer(sitting: Sitting, player: Player, request: BotRequest, entry: Entry) -> Entry | Refusal:
    """Fill in an empty entry."""
    if RULES not in sitting.table.notes and not isinstance(request, RemoveBot):
        return Refusal("Bots need the game's rules, and this table is played without them.")
    if isinstance(request, Hint):
        return _hint(sitting, player, request.seat, entry)
    if isinstance(request, BeBot):
        if player.bot or not (player.seats or player.may_sit):
            return Refusal("That is so already." if player.bot else "Spectators only watch.")
        if player.seats and sitting.progress[player.number].seq and sitting.book.counts(sitting):
            return Refusal("This game is rated, so a bot must say that it is one before anything else.")
        return _change(entry, player, replace(player, bot=REMOTE), Event("bot", 0, text=player.name))
    holder, host = sitting.players.in_seat(request.seat), sitting.players.host
    # A game must not be stuck because it was the host who left.
    deputy = player.seats and not (host and host.number in sitting.present)
    if not (player.host or deputy):
        return Refusal("Only the host can add or remove a bot.")
    if isinstance(request, RemoveBot):
        if holder and holder.stand_in:
            return _hand_back(entry, holder)
        if not (holder and holder.is_bot):
            return Refusal("The table has no bot of its own in that seat.")
        return sitting.seated(sitting.players.unseat(replace(player, host=True), request.seat), entry)
    if not holder:
        return sitting.seated(_seat(sitting, request), entry)
    if holder.is_bot or holder.stand_in or holder.number in sitting.present:
        return Refusal("A bot can take only a free seat, or stand in for a player who is away.")
    event = Event("stand in", 0, source=request.level, text=holder.name)
    return _change(entry, holder, replace(holder, stand_in=request.level), event)


def welcome_back(player: Player, now: float) -> Entry:
    """For a player whose stand-in is to leave the seat."""
    return _hand_back(Entry(0, 0, now, 0, None, Changes()), player)


def may_start(sitting: Sitting) -> bool:
    """Whether the deal that lies on the table is the one that will be played."""
    full = len(sitting.players.taken) == len(sitting.table.game.seats)
    return not sitting.undealt or (full and not sitting.keying)


def consents(sitting: Sitting, bot: Player) -> bool:
    """To any proposal but a draw, unless that would show a hand that was a person's."""
    proposal = sitting.votes.proposal
    assert proposal
    return not (bot.heir and proposal.what in ("save", "open", "end", "free") and not sitting.book.over)


def _seat(sitting: Sitting, request: AddBot) -> Seating | Refusal:
    players, seats = sitting.players, range(1, len(sitting.table.game.seats) + 1)
    if not (free := [seat for seat in seats if seat not in players.taken and request.seat in (0, seat)]):
        return Refusal(f"There is no seat {request.seat}." if request.seat else "No seat is free.")
    everyone = players.by_number.values()
    # One that was removed sits down again, so that the players do not grow in number.
    idle = (each for each in everyone if each.is_bot and not each.seats)
    numbers = count(max(players.by_number) + 1)
    names = (f"Bot {n}" for n in count(1) if all(each.name != f"Bot {n}" for each in everyone))
    held = {seat for each in everyone if not each.is_bot or each.heir for seat in each.sat}
    private = set() if sitting.undealt else held & sitting.secrets()
    seating = Seating([], [])
    for seat in free:
        old = next(idle, None)
        bot = old or Player(next(numbers), next(names), (), False, token=_TOKEN)
        bot = replace(bot, seats=(seat,), sat=(seat,), bot=request.level, heir=seat in private)
        seating.changes.append((old, bot))
        seating.events.append(Event("join", 0, text=f"{bot.name} ({request.level})", seats=(seat,)))
    return seating


def _hint(sitting: Sitting, player: Player, seat: int, entry: Entry) -> Entry | Refusal:
    standing = standing_in(sitting.table)
    if seat not in player.seats:
        return Refusal("That seat is not yours.")
    if standing.until:
        return Refusal("There are no hints for claims: the others would learn that you have one.")
    if not (seat in standing.waiting and seat in refereeing.choices(sitting) and may_start(sitting)):
        return Refusal("Ask for a hint when it is your turn.")
    if sitting.book.counts(sitting):
        return voting.answer(sitting, player, Propose("hints"), entry)
    entry.changes.events.append(Event("hint", seat))
    return entry


def _hand_back(entry: Entry, player: Player) -> Entry:
    return _change(entry, player, replace(player, stand_in=""), Event("hand back", 0, text=player.name))


def _change(entry: Entry, before: Player, after: Player, event: Event) -> Entry:
    """No seat changes hands, so a proposal stays open."""
    entry.players, entry.changes.events = [(before, after)], [event]
    return entry
