"""Who is at a table. A seat is held by a secret token, never by a name."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pot.engine.doors import Doors, Role
from pot.model.game import MAX_SEATS
from pot.model.requests import Request
from pot.model.state import Event, Refusal, Viewer, viewer_of

MAX_PLAYERS = 250
"""Seated or watching."""
MAX_CHAT = 1000
REMOTE = "remote"
_ONLY_WATCH = "You came with a spectator's invite. Only the host can give you a seat."

SeatNumber = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Wish = Literal["any", "all", "watch"] | SeatNumber
"""Where a newcomer wants to sit."""


class Person(Struct, frozen=True, gc=False):
    """What all know of a player."""

    number: int
    name: str
    seats: tuple[int, ...]
    host: bool
    may_sit: bool = True
    """Not if they came with a spectator's invite."""
    kicked: bool = False
    bot: str = ""
    """The level of one of the table's own bots, or REMOTE for a program that has joined as a client."""
    stand_in: str = ""
    """The level of the bot that plays while they are away."""

    @property
    def is_bot(self) -> bool:
        """One of the table's own."""
        return self.bot not in ("", REMOTE)

    @property
    def viewer(self) -> Viewer:
        return viewer_of(*self.seats)


class Player(Person, frozen=True, gc=False, kw_only=True):
    token: str
    """A hash of the token, so that a stored table opens no seat."""
    sat: tuple[int, ...] = ()
    """The seats whose secrets the player may know."""
    heir: bool = False
    """Of a bot: its seat came with a person's secrets."""

    def public(self) -> Person:
        return Person(*(getattr(self, name) for name in Person.__struct_fields__))

    def without(self, seat: int) -> "Player":
        return replace(self, seats=tuple(each for each in self.seats if each != seat))

    def moved_to(self, seat: int, secrets: set[int]) -> "Player | None":
        """None if that would show the player a second seat's secrets."""
        if seat not in self.sat and self.sat and secrets & {seat, *self.sat}:
            return None
        return replace(self, seats=(seat,), sat=self.sat if secrets & {*self.sat} else (seat,))

    def say(self, text: str) -> "Seating | Refusal":
        if not (words := " ".join(text.split())):
            return Refusal("There is nothing to say.")
        return Seating([], [Event("say", self.seats[0] if self.seats else 0, source=self.name, text=words)])


class Kept(Struct, frozen=True):
    """The seats that someone had at a table that was saved."""

    name: str
    seats: tuple[int, ...]


class Sit(Request, frozen=True):
    """Take a free seat, giving up any other."""

    seat: SeatNumber


class Unseat(Request, frozen=True):
    """The host frees a seat, with all that it holds, for someone else to take."""

    seat: SeatNumber


class Say(Request, frozen=True):
    """Chat. Spectators may too."""

    text: Annotated[str, Meta(max_length=MAX_CHAT)]


class Seating(Struct):
    """Changes to the players, before and after, and what the log says of them."""

    changes: list[tuple[Player | None, Player | None]]
    events: list[Event]
    doors: Doors | None = None


class Players:
    """Everyone who has joined, whether connected or not."""

    def __init__(self, seats: int, players: list[Player], kept: list[Kept]) -> None:
        self.kept = kept
        self._seats = range(1, seats + 1)
        self.by_number = {player.number: player for player in players}
        self.taken, self.automatic = self._taken(), self._automatic()

    @property
    def host(self) -> Player | None:
        return next((player for player in self.by_number.values() if player.host), None)

    def with_token(self, token: str) -> Player | None:
        return next((player for player in self.by_number.values() if player.token == token), None)

    def in_seat(self, seat: int) -> Player | None:
        return next((player for player in self.by_number.values() if seat in player.seats), None)

    def freed(self) -> list[Player]:
        """Those who had a seat that the host has freed, and that nobody has taken since."""
        taken = set(self.taken)
        people = (each for each in self.by_number.values() if not each.is_bot)
        return [each for each in people if not each.seats and set(each.sat) - taken]

    def apply(self, changes: list[tuple[Player | None, Player | None]]) -> None:
        for before, after in changes:
            if after:
                self.by_number[after.number] = after
            elif before:
                del self.by_number[before.number]
        self.taken, self.automatic = self._taken(), self._automatic()
        self.kept = [each for each in self.kept if not set(each.seats) & set(self.taken)]

    def _automatic(self) -> list[Player]:
        """Those whose seats the server plays."""
        return [each for each in self.by_number.values() if each.seats and (each.is_bot or each.stand_in)]

    def _taken(self) -> list[int]:
        return sorted(seat for player in self.by_number.values() for seat in player.seats)

    def join(self, token: str, name: str, wish: Wish, present: set[int], role: Role) -> Seating | Refusal:
        """Admit a newcomer. One who finds no free seat watches."""
        if role == "spectator":
            if wish not in ("any", "watch"):
                return Refusal(_ONLY_WATCH)
            wish = "watch"
        free = tuple(seat for seat in self._seats if not self.in_seat(seat))
        if wish == "all" and self.by_number:
            return Refusal("Only the first to join a table can play all its seats.")
        if isinstance(wish, int) and wish not in free:
            return Refusal(f"Seat {wish} is taken." if wish in self._seats else f"There is no seat {wish}.")
        wishes = {"any": self.offer(name), "all": free, "watch": ()}
        seats = (wish,) if isinstance(wish, int) else wishes[wish]
        changes: list[tuple[Player | None, Player | None]] = []
        # Spectators leave room for whoever comes to take a free seat.
        if len(self.by_number) + (0 if seats else len(free)) >= MAX_PLAYERS:
            absent = (
                p
                for p in self.by_number.values()
                if not (p.seats or p.host or p.kicked or p.number in present)
            )
            if not (forgotten := next(absent, None)):
                return Refusal(f"The table is full: it holds {MAX_PLAYERS} people.")
            changes.append((forgotten, None))
        number = max(self.by_number, default=0) + 1
        host = role == "host" and not self.host
        changes.append((None, Player(number, name, seats, host, role != "spectator", token=token, sat=seats)))
        return Seating(changes, [Event("join", 0, text=name, seats=seats)])

    def offer(self, name: str) -> tuple[int, ...]:
        """A kept seat goes to its name, and to nobody else who does not ask for it.

        That is no lock, as any free seat can be asked for. It keeps friends from seeing each other's hands
        because they came in another order.
        """
        own = [each.seats for each in self.kept if each.name.casefold() == name.casefold()]
        if len(own) == 1:
            return own[0]
        if len(self.kept) == 1 and not self.by_number:
            return self.kept[0].seats  # It was saved by someone alone.
        kept = {seat for each in self.kept for seat in each.seats}.union(self.taken)
        return () if own else tuple(seat for seat in self._seats if seat not in kept)[:1]

    def sit(self, player: Player, seat: int, secrets: set[int]) -> Seating | Refusal:
        if not player.may_sit:
            return Refusal(_ONLY_WATCH)
        if seat not in self._seats or self.in_seat(seat):
            return Refusal("That seat is not free.")
        if not (moved := player.moved_to(seat, secrets)):
            return Refusal("You cannot change seats while either one holds secrets.")
        return Seating([(player, moved)], [Event("sit", seat, text=player.name)])

    def unseat(self, player: Player, seat: int) -> Seating | Refusal:
        if not player.host:
            return Refusal("Only the host can free a seat.")
        if not (holder := self.in_seat(seat)):
            return Refusal("That seat is free already.")
        event = Event("unseat", 0, text=holder.name, seats=(seat,))
        return Seating([(holder, holder.without(seat))], [event])
