"""A request's changes while they are worked out. The table itself stays as it is."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec.structs import replace

from pot.model.chance import Chance
from pot.model.game import COMMON, MAX_PIECES, Container
from pot.model.notes import Note
from pot.model.sight import knowers, known_face
from pot.model.stack import Stack
from pot.model.state import EVERYONE, MAX_NAMED, Changes, Event, Piece, Pile, Verb, Viewer
from pot.model.table import Table

T = TypeVar("T")


class Refuse(Exception):
    """Abandons a draft. Its text is the reason that the player gets."""


class Draft:
    """The table as it would be, for the seat that is acting."""

    __slots__ = (
        "_handles", "_height", "_numbers", "_stacks",
        "chance", "events", "game", "mixed", "notes", "now", "pieces", "piles", "players", "population",
        "seat", "table",
    )  # fmt: skip

    def __init__(
        self, table: Table, seat: int, chance: Chance, now: float = 0, players: Collection[int] = ()
    ) -> None:
        self.table = table
        self.game = table.game
        self.seat = seat
        self.chance = chance
        self.now = now
        self.players = players
        """The seats that someone sits in."""
        self.notes: dict[str, Note | None] = {}
        self.pieces: dict[int, Piece | None] = {}
        self.piles: dict[str, Pile | None] = {}
        self.events: list[Event] = []
        self.mixed: Viewer = 0
        self.population = len(table.pieces)
        self._stacks: dict[str, Stack] = {}
        self._height: dict[str, float] = {}
        self._handles: set[int] = set()
        self._numbers = table.next_number

    def changes(self) -> Changes:
        pieces = self.table.pieces
        return Changes(
            [(pieces.get(number), piece) for number, piece in self.pieces.items()],
            _pairs(self.table.piles, self.piles) if self.piles else [],
            self.events,
            self.mixed,
            _pairs(self.table.notes, self.notes) if self.notes else [],
        )

    def find(self, handle: int, *, to_move: bool = True) -> Piece:
        """A piece within the seat's reach. A hidden piece is refused just as a void handle is."""
        number = self.table.handles.get(handle)
        if number is not None:
            piece = self.table.pieces[number]
            if piece.place == COMMON or self._reaches(piece):
                if piece.sealed:
                    raise Refuse("That is a sealed choice. It turns up when everyone is ready.")
                if piece.locked and to_move:
                    raise Refuse("That piece is locked.")
                return piece
        raise Refuse("That piece is no longer there, or is not yours to take.")

    def find_all(self, handles: list[int], *, to_move: bool = True) -> list[Piece]:
        return [self.find(handle, to_move=to_move) for handle in dict.fromkeys(handles)]

    def find_loose(self, handles: list[int], *, to_move: bool = True) -> list[Piece]:
        pieces = self.find_all(handles, to_move=to_move)
        if any(piece.place not in self.game.areas for piece in pieces):
            raise Refuse("Take the piece out first.")
        return pieces

    def pile(self, name: str) -> Pile | None:
        return self.piles.get(name, self.table.piles.get(name))

    def container(self, name: str) -> Container:
        """A container that the seat can see. One in another's area is refused just as a missing one is."""
        if pile := self.pile(name):
            return pile.container()
        if name not in self.game.containers or self.game.private.get(name, self.seat) != self.seat:
            raise Refuse(
                "That pile is gone." if name.startswith("pile:") else f"You see no container {name!r}."
            )
        return self.game.containers[name]

    def last_of(self, pile: str) -> Piece | None:
        """The loose piece that is all that is left of a pile."""
        handle = pile.removeprefix("pile:")
        if pile == handle or pile in self.table.piles or not (handle.isascii() and handle.isdecimal()):
            return None
        number = self.table.handles.get(int(handle))
        return None if number is None or self.table.pieces[number].place != COMMON else self.find(int(handle))

    def check_seats(self, seats: Iterable[int]) -> None:
        if any(seat > len(self.game.seats) for seat in seats):
            raise Refuse(f"This table has {len(self.game.seats)} seats.")

    def opened(self) -> list[str]:
        """The containers that the request has reached into."""
        return sorted(self._stacks) if self._stacks else []

    def piece(self, number: int) -> Piece:
        return self.pieces.get(number) or self.table.pieces[number]

    def face(self, piece: Piece) -> int:
        return self.game.kinds[piece.kind].faces[piece.side]

    def stack(self, name: str) -> Stack:
        """A container's pieces. Whoever changes them also calls `set`."""
        if name not in self._stacks:
            self._stacks[name] = Stack(self.table.stacks.get(name, ()), name in self.table.shown)
        return self._stacks[name]

    def set(self, piece: Piece) -> Piece:
        self.pieces[piece.number] = piece
        return piece

    def restack(self, name: str, pieces: list[Piece]) -> None:
        """Give a container these pieces, from the bottom up, with nobody looking inside."""
        self._stacks[name] = Stack(
            [
                self.set(replace(piece, place=name, x=0, y=0, z=z, angle=0, handle=0, shown=0))
                for z, piece in enumerate(pieces)
            ]
        )

    def mix(self, place: str) -> None:
        """Have all who see a place lose track of the pieces. Nobody else may notice a private shuffle."""
        self.mixed |= 1 << self.game.private.get(place, 0)

    def top_z(self, area: str) -> float:
        """A z above all that lies in the area. Its negative is below all."""
        z = self._height[area] = self._height.get(area, self.table.height[area]) + 1
        return z

    def new_handle(self) -> int:
        """A number that no piece or pile has, since a pile's last piece inherits its number."""
        table = self.table
        while True:
            handle = self.chance.handle()
            if not (handle in table.handles or handle in self._handles or f"pile:{handle}" in table.piles):
                self._handles.add(handle)
                return handle

    def new_number(self) -> int:
        if self.population >= MAX_PIECES:
            raise Refuse(f"A table holds at most {MAX_PIECES:,} pieces.")
        self.population += 1
        self._numbers += 1
        return self._numbers - 1

    def tell(
        self, verb: Verb, pieces: list[Piece], source: str = "", target: str = "", text: str = ""
    ) -> None:
        """Log what was done to pieces, naming them to those who could tell them all, before or after."""
        game = self.game
        told, faces = EVERYONE, []
        for piece in pieces:
            knowing, face = self._known(piece)
            told &= knowing
            faces.append(face)
            if not told or len(faces) > MAX_NAMED:
                told, faces = 0, []
                break
        faces.sort()
        if told == EVERYONE:
            told = EVERYONE  # msgspec omits a default only if it is the very same object.
        if source in game.private or target in game.private:
            source, target = game.outside(source), game.outside(target)
        self.events.append(Event(verb, self.seat, len(pieces), tuple(faces), source, target, text, (), told))

    def tell_openly(self, verb: Verb, pieces: list[Piece], text: str = "") -> None:
        """Log what was done to those of the pieces that lie in the common area."""
        if public := [piece for piece in pieces if piece.place == COMMON]:
            self.tell(verb, public, text=text)

    def _known(self, piece: Piece) -> tuple[Viewer, int]:
        """A face to name a piece by, and the viewers who have seen that face of it."""
        game = self.game
        after = self.pieces.get(piece.number, piece)
        on_top = (
            after is not None and after.place not in game.areas and self.stack(after.place).top() is after
        )
        now, face = knowers(game, after, on_top), known_face(game, after or piece)
        # What a piece was before a shuffle does not say which one it is now.
        if now == EVERYONE or self.mixed or not (before := self.table.pieces.get(piece.number)):
            return now, face
        stack = self.table.stacks.get(before.place)
        was, earlier = (
            knowers(game, before, stack is not None and stack[-1] is before),
            known_face(game, before),
        )
        if earlier == face:
            return now | was, face
        return (was, earlier) if was & ~now else (now, face)

    def _reaches(self, piece: Piece) -> bool:
        if piece.place in self.game.areas:
            return self.game.private[piece.place] == self.seat
        return bool(piece.shown >> self.seat & 1)


def _pairs(old: dict[str, T], new: dict[str, T | None]) -> list[tuple[T | None, T | None]]:
    return [(old.get(key), value) for key, value in new.items() if value or key in old]
