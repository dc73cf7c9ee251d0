"""What the club reads from a table's room, and the few things that it does there."""

from collections.abc import Set

from msgspec.structs import replace

from pot.engine import answering
from pot.engine.journal import Entry
from pot.engine.players import Player, Seating
from pot.engine.referee import standing_in
from pot.engine.refereeing import Resign, due
from pot.engine.sitting import Sitting
from pot.errors import PotError
from pot.model.state import Changes, Event, Refusal
from pot_server.client import ServerActor
from pot_server.club.accounts import DAY
from pot_server.club.listings import Census
from pot_server.club.names import GUEST_MARK
from pot_server.room import Room

PATIENCE_DAYS = 3
"""For which a rated game waits for a move before the others can claim it."""
_PLAYING_OUT = 10
"""Seconds."""
_PREFIX = "member:"
"""No token's hash starts so."""


def key(member: int) -> str:
    return f"{_PREFIX}{member}"


def in_doubt(room: Room) -> bool:
    """Whether it was dropped with entries that may or may not have been stored."""
    return room.dropped and not room.idle


def only_members(room: Room) -> bool:
    """Whether no guest has a seat. At a table that is not listed, all are guests."""
    return all(is_member(each) for each in room.sitting.players.by_number.values() if each.seats)


def is_member(player: Player) -> bool:
    """Or was one, on sitting down."""
    return bool(member_of(player)) and GUEST_MARK not in player.name


def census(table: str, room: Room, now: float) -> Census:
    sitting = room.sitting
    players, host = sitting.players.by_number.values(), sitting.players.host
    seated = sorted((each for each in players if each.seats), key=lambda each: each.seats)
    fields = {
        "host": member_of(host) if host else 0,
        "host_name": host.name if host else "",
        "free": room.header.seats - len(sitting.players.taken),
        "players": [each.name for each in seated],
        "locked": sitting.doors.locked,
        "spectators": sitting.doors.spectators,
        "played": now,
    }
    return Census(
        table,
        fields,
        {member_of(each) for each in players if each.seats or each.host} - {0},
        {member_of(each) for each in players if each.number in room.clients},
        {member_of(each) for each in players if each.kicked},
        len(room.clients),
    )


def seat_host(room: Room, member: int, name: str, now: float) -> None:
    """Before the table is listed, so that nobody can be quicker."""
    _commit(room, answering.join(room.sitting, key(member), name, "any", set(), now, "host"))


def concede(room: Room, member: int, now: float) -> bool:
    """Resign a rated game for one who ends it, or else for one who has walked away. False if not just yet."""
    sitting = room.sitting
    player = sitting.players.with_token(key(member))
    if not (player and player.seats and sitting.book.under_way(sitting)):
        return True
    loser = _deserter(sitting, player, now) or player
    if isinstance(entry := answering.ask(sitting, loser, 0, loser.seats[0], Resign(), now), Refusal):
        # The rules may be playing out the last move.
        return (ring := due(sitting)) is None or ring > now + _PLAYING_OUT
    _commit(room, entry)
    if loser is not player:
        remark(
            room, f"The game had waited {PATIENCE_DAYS} days for {loser.name}, and {player.name} claimed it."
        )
    return True


def _deserter(sitting: Sitting, player: Player, now: float) -> Player | None:
    waiting, deeds = standing_in(sitting.table).waiting, sitting.history.noticed
    if not (waiting and deeds) or player.seats[0] in waiting:
        return None
    moved = next((each for each in reversed(deeds) if each.changes.notes), deeds[0])  # Tidying is no move.
    return sitting.players.in_seat(waiting[0]) if now - moved.time >= PATIENCE_DAYS * DAY else None


def vacate(room: Room, member: int, staying: Set[int], now: float) -> bool:
    """Take someone from the table. False if no member who is `staying`, and no guest, is left to host it.

    A seat that holds secrets is not freed, as anyone could then look at them: that is for the host to do.
    """
    sitting = room.sitting
    player = sitting.players.with_token(key(member))
    if not player or not (player.seats or player.host):
        return True
    kept = tuple(seat for seat in player.seats if seat in sitting.secrets())
    words = f"{player.name} has left for good.{' The host can free the seat.' if kept else ''}"
    seating = Seating(
        [(player, replace(player, seats=kept, host=False))], [Event("say", 0, source="Club", text=words)]
    )
    if player.host:
        others = [each for each in sitting.players.by_number.values() if each.seats and each is not player]
        heirs = [each for each in others if member_of(each) in staying or not (member_of(each) or each.bot)]
        if not heirs:
            return False
        heir = max(heirs, key=lambda each: (bool(member_of(each)), each.number in room.clients))
        seating.changes.append((heir, replace(heir, host=True, may_sit=True)))
        seating.events.append(Event("host", 0, text=heir.name))
    _commit(room, sitting.seated(seating, Entry(0, 0, now, 0, None, Changes())))
    return True


def remark(room: Room, words: str) -> None:
    said = Event("say", 0, source="Club", text=words)
    _commit(room, Entry(0, 0, room.clock(), 0, None, Changes(events=[said])))


def _commit(room: Room, entry: Entry | Refusal) -> None:
    if isinstance(entry, Refusal):
        raise PotError(entry.reason)
    room.commit(entry, ServerActor())


def member_of(player: Player) -> int:
    return int(player.token.removeprefix(_PREFIX)) if player.token.startswith(_PREFIX) else 0
