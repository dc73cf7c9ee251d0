"""A table in play, carried over to a revised game.

What stays, keeps its handle, and where a piece in sight goes depends only on what shows of it. So a viewer
learns no more than from which place a piece has left.
"""

from collections import defaultdict, deque
from collections.abc import Hashable
from functools import partial
from itertools import count

from msgspec.structs import replace

from pot.model.carrying import carried, riders, upper_face
from pot.model.chance import Chance
from pot.model.draft import Draft
from pot.model.game import BOX, COMMON, MAX_PIECES, Facing, Start, hand
from pot.model.matching import Matching
from pot.model.notes import Ready
from pot.model.piling import tidy
from pot.model.places import Receiver
from pot.model.state import GONE, Event, Piece, Pile, Refusal
from pot.model.table import Table


def carried_over(table: Table, matching: Matching, chance: Chance) -> Table | Refusal:
    """A new table. The old one stays as it is."""
    return _Transfer(table, matching).finish(chance)


def retold(event: Event, matching: Matching) -> Event:
    """A line of the log that reads in the new game as it did in the old."""
    old = matching.old
    if event.faces:
        rolled = event.verb == "roll" or event.text.startswith("roll:")
        event = replace(event, faces=(), names=tuple(old.name_in_log(face, rolled) for face in event.faces))
    if event.verb in ("say", "join"):
        return event  # Their source and target are no places.
    source, target = (
        GONE + old.containers[name].label
        if name in old.containers and name not in matching.new.containers
        else name
        for name in (event.source, event.target)
    )
    return (
        event
        if (source, target) == (event.source, event.target)
        else replace(event, source=source, target=target)
    )


class _Transfer:
    """Sorts the pieces into those that stay, those that go to a start, and those whose place is gone."""

    def __init__(self, table: Table, matching: Matching) -> None:
        self._table, self._matching = table, matching
        self._old, self._new = matching.old, matching.new
        self._piles = dict(table.piles)
        self._staying: list[Piece] = []
        self._starting: defaultdict[str, list[tuple[Piece, Start]]] = defaultdict(list)
        self._homeless: defaultdict[str, list[Piece]] = defaultdict(list)
        """By the place that takes them in."""
        drawn = (
            number
            for number, piece in table.pieces.items()
            if number >= len(self._old.starts) and matching.kinds.get(piece.kind) in matching.supplied
        )
        self._numbers = matching.numbers | dict(zip(sorted(drawn), count(len(self._new.starts))))
        self._unsealed = self._spoilt_choices()
        for area in self._old.areas:
            self._sort_area(area)
        for name in sorted(table.stacks):
            self._sort_stack(name)
        self._add_copies()

    def finish(self, chance: Chance) -> Table | Refusal:
        old = self._table
        arriving = sum(map(len, self._starting.values())) + sum(map(len, self._homeless.values()))
        if len(self._staying) + arriving > MAX_PIECES:
            return Refusal(f"With what came from supplies, the table would hold over {MAX_PIECES:,} pieces.")
        notes = [
            each
            for each in old.notes.values()
            if not (isinstance(each, Ready) and each.seat in self._unsealed)
        ]
        table = Table(self._new, self._staying, self._piles.values(), notes)
        table.height.update(old.height)
        draft = Draft(table, 0, chance)
        for name in table.piles:
            draft.stack(name)
        tidy(draft)
        table.apply(draft.changes())
        for place in [*self._new.areas, *self._new.containers]:
            if place in self._starting or place in self._homeless:
                draft = Draft(table, 0, chance.apart(place))
                (self._lay if place in self._new.areas else self._slip_in)(draft, place)
                table.apply(draft.changes())
        return table

    def _spoilt_choices(self) -> set[int]:
        """The seats whose sealed choices lose a piece, or the back that hides one. They choose again."""

        def stays_hidden(piece: Piece | None) -> bool:
            return piece is not None and piece.side == self._new.kinds[piece.kind].back

        pieces = (self._table.pieces[number] for number in self._table.shown.get(COMMON, ()))
        return {piece.sealed for piece in pieces if piece.sealed and not stays_hidden(self._renamed(piece))}

    def _renamed(self, piece: Piece) -> Piece | None:
        """The piece in the new game's numbers, or None if it is gone."""
        if (number := self._numbers.get(piece.number)) is None:
            return None
        kind, marks = self._matching.kinds[piece.kind], piece.marks
        if marks:
            shown = {name for face in self._new.kinds[kind].faces for name in self._new.traits[face].marks}
            marks = {name: value for name, value in marks.items() if name in shown} or None
        side = self._matching.side(piece.kind, piece.side)
        return replace(piece, number=number, kind=kind, side=side, marks=marks)

    def _sort_area(self, area: str) -> None:
        pieces = self._table.contents(area)
        untouched = self._untouched(area, pieces)
        moved = {
            piece.number: self._followed(piece, *untouched[piece.number])
            for piece in pieces
            if piece.number in untouched
        }
        self._carry(area, pieces, moved)
        for piece in pieces:
            if not (now := self._renamed(moved.get(piece.number, piece))):
                continue
            if piece.sealed in self._unsealed:
                self._rehome(now, hand(piece.sealed))
                continue
            was, start = untouched.get(piece.number, (None, None))
            if was and start and area == COMMON != start.place:
                self._send(now, start)
            elif was and start and start.side != self._matching.side(was.kind, was.side):
                self._keep(self._turned(now, start))
            else:
                self._keep(now)

    def _untouched(self, area: str, pieces: list[Piece]) -> dict[int, tuple[Start, Start]]:
        """The old and new start of each piece that lies as one began.

        It goes by what shows and not by number, or the card that a shuffle left in its place would stand out.
        """

        def look(thing: Piece | Start) -> Hashable:
            return thing.x, thing.y, thing.angle, self._old.kinds[thing.kind].faces[thing.side]

        starts: defaultdict[Hashable, deque[tuple[Start, Start]]] = defaultdict(deque)
        for was, now in sorted(self._matching.numbers.items()):
            if (start := self._old.starts[was]).place == area:
                starts[look(start)].append((start, self._new.starts[now]))
        return {
            piece.number: alike.popleft()
            for piece in pieces
            if piece.number in self._numbers and not piece.sealed and (alike := starts.get(look(piece)))
        }

    def _followed(self, piece: Piece, was: Start, start: Start) -> Piece:
        if start.place != piece.place:
            return piece
        locked = piece.locked if start.locked == was.locked else start.locked
        return replace(piece, x=start.x, y=start.y, angle=start.angle, locked=locked)

    def _carry(self, area: str, pieces: list[Piece], moved: dict[int, Piece]) -> None:
        """What the players have laid on a board goes along with it."""
        game, settled = self._old, set(moved)
        face_of = partial(upper_face, game)
        for board in pieces:
            now = moved[board.number] if board.number in settled else board
            if (now.x, now.y, now.angle) == (board.x, board.y, board.angle) or not game.traits[
                face_of(board) or 0
            ].board:
                continue
            things: list[Piece | Pile] = [piece for piece in pieces if piece.number not in settled]
            things += self._table.piles.values() if area == COMMON else ()
            for rider in riders(game, board, things, face_of):
                x, y, angle = carried(rider, board, now)
                if isinstance(after := replace(rider, x=x, y=y, angle=angle), Piece):
                    moved[after.number] = after
                else:
                    self._piles[after.name] = after

    def _sort_stack(self, name: str) -> None:
        old, new = self._old, self._new
        place = name if name in self._piles else self._matching.places.get(name)
        was, now = old.containers.get(name), new.containers.get(place or "")
        closing = was and now and (was.area, was.look, was.owner) != (now.area, now.look, now.owner)
        for piece in self._table.stacks[name]:
            if not (kept := self._renamed(piece)):
                continue
            # From a private container none moves, as that would tell the others how its owner keeps things.
            if was and name not in old.private and (start := self._other_start(piece, place)):
                self._send(kept, start)
            elif place is None:
                self._rehome(kept, old.outside(name) if name in old.private else BOX)
            else:
                if was and now and (was.facing != now.facing or old.kinds[piece.kind].back is None):
                    kept = self._facing(kept, now.facing)
                self._keep(
                    replace(kept, place=place, handle=0, shown=0) if closing else replace(kept, place=place)
                )

    def _other_start(self, piece: Piece, place: str | None) -> Start | None:
        """Where a piece now starts, if it is still in its first container and the designer has moved it."""
        number = self._matching.numbers.get(piece.number)
        if number is None or self._old.starts[piece.number].place != piece.place:
            return None
        return start if (start := self._new.starts[number]).place != place else None

    def _add_copies(self) -> None:
        """Also those that went back to a supply, if that is gone or they are now needed as boards."""
        there = {now for was, now in self._numbers.items() if was in self._table.pieces}
        returned = set(self._matching.numbers.values()) - self._new.anchors
        for number, start in enumerate(self._new.starts):
            if number not in there and not (number in returned and start.kind in self._matching.supplied):
                self._send(Piece(number, start.kind, start.place, side=start.side), start)

    def _keep(self, piece: Piece) -> None:
        if piece.number in self._new.anchors and piece.place != self._new.starts[piece.number].place:
            self._send(piece, self._new.starts[piece.number])
        else:
            self._staying.append(piece)

    def _rehome(self, piece: Piece, place: str) -> None:
        if piece.number in self._new.anchors:
            self._send(piece, self._new.starts[piece.number])
        else:
            self._homeless[place].append(piece)

    def _send(self, piece: Piece, start: Start) -> None:
        start = self._new.starts[piece.number] if piece.number in self._new.anchors else start
        self._starting[start.place].append((self._turned(piece, start), start))

    def _turned(self, piece: Piece, start: Start) -> Piece:
        if piece.kind == start.kind:
            return replace(piece, side=start.side)
        return self._facing(piece, "down" if start.side == self._new.kinds[start.kind].back else "up")

    def _facing(self, piece: Piece, facing: Facing | None) -> Piece:
        return replace(piece, side=self._new.kinds[piece.kind].side_facing(facing, piece.side))

    def _lay(self, draft: Draft, area: str) -> None:
        for piece, start in self._starting[area]:
            pose = start.x, start.y, draft.top_z(area), start.angle
            draft.set(
                Piece(
                    piece.number,
                    piece.kind,
                    area,
                    *pose,
                    piece.side,
                    draft.new_handle(),
                    start.locked,
                    0,
                    piece.marks,
                )
            )
        receiver = Receiver(draft, area)
        for piece in self._homeless[area]:
            receiver.give(piece)

    def _slip_in(self, draft: Draft, name: str) -> None:
        """A hidden piece goes in at a random depth, any other at the bottom. The rest keep their order."""
        container = self._new.containers[name]
        pieces = draft.stack(name).pieces()
        # The box can be searched, and must not tell the order of what was a bag.
        pieces += draft.chance.shuffled(self._homeless[name])
        for piece, _ in self._starting[name]:
            hidden = container.facing == "down" or piece.side == self._new.kinds[piece.kind].back
            pieces.insert(draft.chance.below(len(pieces) + 1) if hidden else 0, replace(piece, locked=False))
        draft.restack(name, pieces)
