"""The host's say over who is at a table. The log tells all of it, and none of it opens a hand unnoticed."""

from msgspec.structs import replace

from pot.engine.doors import BARRED, KICKED, LOCKED, Doors, Role
from pot.engine.players import Player, Players, Seating, SeatNumber, Wish
from pot.engine.sitting import Sitting
from pot.model.requests import Request
from pot.model.state import Event, Refusal


class Kick(Request, frozen=True):
    """Put someone out, and free their seats. The invites are withdrawn, or they could come as another."""

    player: int


class Readmit(Request, frozen=True):
    """Undo a kick. Their seats are theirs again, if still free."""

    player: int


class HandSeat(Request, frozen=True):
    """Give a seat, with all that it holds, to someone present, who gives up any other."""

    seat: SeatNumber
    player: int


class HandHost(Request, frozen=True):
    """Make someone present the host in one's place."""

    player: int


class LockTable(Request, frozen=True):
    """Keep newcomers out, or let them in again."""

    locked: bool = True


class AllowSpectators(Request, frozen=True):
    """Barring spectators also puts out those who are watching."""

    allowed: bool = True


class WithdrawInvites(Request, frozen=True):
    """Replace both invites. Those who have joined can still come back."""


HostRequest = Kick | Readmit | HandSeat | HandHost | LockTable | AllowSpectators | WithdrawInvites


def answer(sitting: Sitting, host: Player, request: HostRequest) -> Seating | Refusal:
    if not host.host:
        return Refusal("Only the host can do that.")
    doors = sitting.doors
    match request:
        case LockTable(locked):
            return _set(doors, replace(doors, locked=locked), "lock" if locked else "unlock")
        case AllowSpectators(allowed):
            return _set(doors, replace(doors, spectators=allowed), "allow" if allowed else "bar")
        case WithdrawInvites():
            return _set(doors, _withdrawn(doors), "withdraw")
    if not (other := sitting.players.by_number.get(request.player)):
        return Refusal("There is no such person at this table.")
    if isinstance(request, Kick):
        return _kick(sitting, other)
    if isinstance(request, Readmit):
        return _readmit(sitting.players, other)
    if other.kicked or other.number not in sitting.present:
        return Refusal(f"{other.name} is not here now.")
    if isinstance(request, HandSeat):
        return _hand_seat(sitting, request.seat, other)
    if other.host:
        return Refusal("You are the host already.")
    changes = [(host, replace(host, host=False)), (other, replace(other, host=True, may_sit=True))]
    return Seating([*changes], [Event("host", 0, source=host.name, text=other.name)])


def admit(
    sitting: Sitting, token: str, name: str, wish: Wish, role: Role, present: set[int]
) -> Seating | Refusal:
    """A newcomer."""
    if sitting.doors.locked:
        return Refusal(LOCKED)
    seating = sitting.players.join(token, name, wish, present, role)
    if isinstance(seating, Refusal) or sitting.doors.spectators or seating.events[0].seats:
        return seating
    return Refusal(BARRED if role == "spectator" or wish == "watch" else f"No seat is free. {BARRED}")


def promote(sitting: Sitting, player: Player, wish: Wish, role: Role) -> Seating | None:
    """What changes for someone who comes back: with a better invite, or where only a seat lets them in."""
    players, invited = sitting.players, replace(player, may_sit=player.may_sit or role != "spectator")
    if reason := shut_out(sitting, player):
        wanted = reason == BARRED and invited.may_sit and wish != "watch"
        for seat in players.offer(player.name)[:1] if wanted else ():
            if seated := invited.moved_to(seat, sitting.secrets()):
                return Seating([(player, seated)], [Event("join", 0, text=player.name, seats=(seat,))])
        return None
    if role == "host" and not players.host:
        return Seating([(player, replace(invited, host=True))], [Event("host", 0, text=player.name)])
    return (
        None if invited == player else Seating([(player, invited)], [Event("invited", 0, text=player.name)])
    )


def shut_out(sitting: Sitting, player: Player) -> str:
    """Why someone who has joined may not be here now, if so."""
    if player.kicked:
        return KICKED
    # One whose seat was freed has a vote while present, so barring spectators must not be rid of them.
    welcome = sitting.doors.spectators or player.seats or player.host or player in sitting.players.freed()
    return "" if welcome else BARRED


def _withdrawn(doors: Doors) -> Doors:
    return replace(doors, generation=doors.generation + 1)


def _set(before: Doors, after: Doors, did: str) -> Seating | Refusal:
    return (
        Refusal("That is so already.")
        if after == before
        else Seating([], [Event("doors", 0, text=did)], after)
    )


def _kick(sitting: Sitting, player: Player) -> Seating | Refusal:
    if player.host:
        return Refusal("You cannot remove yourself.")
    if player.is_bot:
        return Refusal("That is a bot. Free its seat instead.")
    if player.kicked:
        return Refusal(f"{player.name} has been removed already.")
    # The host is not shown spectators who have left, and any of them may be this person by another name.
    unseen = [
        (each, None)
        for each in sitting.players.by_number.values()
        if not (each.sat or each.host or each.kicked or each is player or each.number in sitting.present)
    ]
    return Seating(
        [(player, replace(player, seats=(), kicked=True)), *unseen],
        [Event("kick", 0, text=player.name, seats=player.seats)],
        _withdrawn(sitting.doors),
    )


def _readmit(players: Players, player: Player) -> Seating | Refusal:
    if not player.kicked:
        return Refusal(f"{player.name} has not been removed.")
    # With the seat comes the vote, so nothing is agreed without them before they are back.
    seats = tuple(seat for seat in player.sat if seat not in players.taken)
    event = Event("readmit", 0, text=player.name, seats=seats)
    return Seating([(player, replace(player, seats=seats, kicked=False))], [event])


def _hand_seat(sitting: Sitting, seat: int, heir: Player) -> Seating | Refusal:
    """It does no more than freeing the seat, and the heir's sitting down, would."""
    if seat > len(sitting.table.game.seats):
        return Refusal(f"There is no seat {seat}.")
    if seat in heir.seats:
        return Refusal(f"{heir.name} has that seat already.")
    if not (seated := heir.moved_to(seat, sitting.secrets())):
        return Refusal(f"{heir.name} cannot change seats while either one holds secrets.")
    holder = sitting.players.in_seat(seat)
    event = Event("hand", 0, source=holder.name if holder else "", text=heir.name, seats=(seat,))
    freed = [(holder, holder.without(seat))] if holder else []
    return Seating([*freed, (heir, replace(seated, may_sit=True))], [event])
