"""Does on a draft of a free table what a button's effects do in their world, one deed at a time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from pot.model.draft import Draft
from pot.model.game import BOX, COMMON, Facing
from pot.model.geometry import Point, bounded, turned
from pot.model.places import Receiver, lay, store, take
from pot.model.state import EVERYONE, SPECTATOR, Event, Piece, Viewer, seats_in, viewer_of
from pot.rules.written import handling
from pot.rules.written.kinds import DOWN, KIND, MARKS_AT, SHOWN_AT, SIDE_AT
from pot.rules.written.survey import Survey
from pot.rules.written.unseen import Blanked
from pot.rules.written.world import (
    HEIGHT,
    HEIGHT_BITS,
    KEEP,
    LUCK,
    ME,
    NEXT,
    SERIAL,
    WATCH,
    Stopped,
    Watch,
    World,
    spend,
)


class Workings(Survey):
    """A button reaches into every place, but knows a piece only while everybody can see it."""

    def stack(self, place: int) -> Sequence[int]:
        spend(self.world, len(self.row(place)))
        return tuple(super().stack(place))

    def reaches(self, piece: Piece) -> bool:
        return super().reaches(piece) and not piece.sealed

    def is_shut(self, place: str) -> bool:
        return False

    def looks_like(self, piece: Piece) -> Piece:
        return piece

    def shown(self, piece: Piece) -> Viewer:
        return piece.shown


class Doing(Watch):
    def __init__(self, setting: Blanked, draft: Draft, known: Mapping[int, Any]) -> None:
        self._setting, self._draft, self._places = setting, draft, setting.places
        self._survey = Workings(setting, draft.table, draft.seat, SPECTATOR, known)
        self._sources: list[int] = []
        self.line = ""
        """What `log` has said."""
        self.world = w = self._survey.world
        w[WATCH], w[LUCK], w[NEXT], w[SERIAL] = self, draft.chance, KEEP, 1
        self._survey.count_points()

    def hear(self, w: World, verb: str, text: str) -> None:
        spend(w, 500)  # Or a loop could flood the log.
        if verb == "log":
            self.line = text
        elif text:
            self._draft.events.append(Event("note", 0, text=text))

    def before(self, w: World, verb: str, pieces: list[int], to: int) -> None:
        self._sources = [piece >> HEIGHT_BITS for piece in pieces]

    def after(self, w: World, verb: str, pieces: list[int], tokens: list[int]) -> None:
        spend(w, 20 + 8 * len(pieces))
        if verb == "move":
            done = self._move(w, pieces, tokens)
        elif verb == "shuffle":
            done = self._shuffle(pieces[0] >> HEIGHT_BITS, [*map(self._piece, tokens)])
        else:
            done = [self._changed(verb, self._piece(token), token) for token in tokens]
            self._tell(verb, done)
        self._look_again(w, dict(zip(pieces, done, strict=True)))

    def _piece(self, token: int) -> Piece:
        return self._draft.piece(self._survey.tagged[token >> self._setting.kinds.tag_at])

    def _look_again(self, w: World, done: dict[int, Piece]) -> None:
        """At those pieces, and at all that they may have covered or uncovered."""
        places, by_place = self._places, {place: dict[int, Piece]() for place in self._sources}
        for at, piece in done.items():
            by_place.setdefault(at >> HEIGHT_BITS, {})[at & HEIGHT] = piece
        for place in sorted(by_place.keys() - places.supplies):
            stack, changed = [*w[place]], by_place[place]
            ends = range(len(stack))[-len(changed) - 1 :] if place in places.containers else ()
            for height in sorted({*changed, *ends}):
                piece = changed.get(height) or self._piece(stack[height])
                on_top = piece.place not in self._draft.game.areas and self._is_top(piece)
                stack[height] = self._survey.token(piece, place, on_top)
            handling.lay(w, places, place, tuple(stack))

    def _is_top(self, piece: Piece) -> bool:
        return self._draft.stack(piece.place).top().number == piece.number

    def _move(self, w: World, landed: list[int], tokens: list[int]) -> list[Piece]:
        draft, places = self._draft, self._places
        pieces = [self._lifted(source, token) for source, token in zip(self._sources, tokens, strict=True)]
        lowest = {at >> HEIGHT_BITS: not at & HEIGHT for at in landed}
        receivers = {place: Receiver(draft, places.spots[place]) for place in lowest.keys() & places.hands}
        spend(w, len(receivers) * len(draft.pieces) // 8)
        spots, done = self._spots(w[ME], pieces), []
        for piece, source, at, token in zip(pieces, self._sources, landed, tokens, strict=True):
            place = at >> HEIGHT_BITS
            facing: Facing = "down" if token & DOWN else "up"
            if container := places.containers.get(place):
                piece = store(draft, replace(piece, place=BOX), container, facing, lowest[place])
            elif place in receivers:
                piece = piece if source == place else receivers[place].give(piece)
            elif place in places.cells:
                name, _, point = places.spots[place].partition("/")
                grid = next(grid for grid in draft.game.grids if grid.name == name)
                x, y = grid.spot(grid.points[point], draft.piece)
                piece = lay(draft, piece, grid.area, x, y, facing, snaps=False)[0]
                piece = draft.set(replace(piece, angle=self._setting.spots.points[places.spots[place]].angle))
            else:
                x, y = (piece.x, piece.y) if source == place and piece.place == COMMON else next(spots)
                piece = lay(draft, piece, COMMON, x, y, facing, snaps=False)[0]
                piece = draft.set(replace(piece, angle=draft.game.angle_from(w[ME], draft.face(piece))))
            done.append(piece)
        return done

    def _lifted(self, source: int, token: int) -> Piece:
        draft = self._draft
        if source in self._places.supplies:
            made = take(draft, self._places.containers[source])
            assert made
            return made
        piece = self._piece(token)
        if piece.place not in draft.game.areas:
            (stack := draft.stack(piece.place)).remove(piece)
            if stack.watched and source in self._places.unordered:
                draft.restack(piece.place, stack.pieces())  # Whoever is looking inside would see which went.
                draft.mix(piece.place)
        return piece

    def _spots(self, seat: int, pieces: list[Piece]) -> Iterator[Point]:
        """Free ones, in rows in front of the seat."""
        draft, game = self._draft, self._draft.game
        area, face = game.areas[COMMON], draft.face(pieces[0])
        size = game.faces[face]
        step = size.width * (0.3 if game.traits[face].card and size.width > 40 else 1.1)
        there = (
            draft.pieces.get(n, draft.table.pieces.get(n))
            for n in (*draft.table.loose[COMMON], *draft.pieces)
        )
        taken = {(piece.x, piece.y) for piece in there if piece and piece.place == COMMON}
        side, angle = min(area.width, area.height), game.seats[max(seat, 1) - 1].angle
        across = max(1, int(0.5 * side / step))
        first = (across - min(across, len(pieces))) // 2
        for at in count(first):
            line, column = divmod(at, across)
            x, y = turned((column - (across - 1) / 2) * step, 0.24 * side + 0.4 * line * size.height, angle)
            if (spot := (bounded(x), bounded(y))) not in taken or at > first + len(taken) + len(pieces):
                yield spot

    def _shuffle(self, place: int, pieces: list[Piece]) -> list[Piece]:
        """Afresh, as the world's shuffle went by tags, and so by an order that a player could have chosen."""
        draft, name = self._draft, self._places.spots[place]
        if place in self._places.containers:
            draft.restack(name, draft.chance.mixed(pieces))
            done = draft.stack(name).pieces()
        else:
            loose = sorted(
                (each for each in pieces if each.place in draft.game.areas), key=lambda each: each.z
            )
            done = [each for each in pieces if each.place not in draft.game.areas]
            for spot, piece in zip(loose, draft.chance.mixed(loose), strict=True):
                name, pose = spot.place, {"x": spot.x, "y": spot.y, "z": spot.z, "angle": spot.angle}
                done.append(draft.set(replace(piece, handle=draft.new_handle(), shown=0, **pose)))
        draft.mix(name)
        if name not in draft.game.private:
            draft.events.append(Event("shuffle", draft.seat, len(pieces), target=name))
        return done

    def _changed(self, verb: str, piece: Piece, token: int) -> Piece:
        draft, kinds = self._draft, self._setting.kinds
        kind, blank = draft.game.kinds[piece.kind], token & KIND in self._setting.sight.blanks
        side, marks = token >> SIDE_AT & 255, (token & (1 << kinds.tag_at) - 1) >> MARKS_AT
        down = piece.side == kind.back
        if verb == "show":
            loose = piece.place in draft.game.areas
            shown = token >> SHOWN_AT & EVERYONE & ~viewer_of(self._keeper(piece) * loose)
            handle = piece.handle if piece.place == COMMON else draft.new_handle() if loose or shown else 0
            new = replace(piece, shown=shown, handle=handle)
        elif verb == "roll":
            rolled = draft.chance.below(len(kind.faces[: kind.back]))
            new = piece if down else replace(piece, side=rolled)
        elif verb == "turn":
            facing: Facing = "down" if token & DOWN else "up"
            new = replace(piece, side=kind.side_facing(facing, piece.side if blank else side))
        elif blank and (side or marks):  # Only `reset` turns a blank to its first face.
            raise Stopped("changes a mark of a piece that not everybody can see")
        else:
            changed = {} if blank else kinds.changed_marks(token)
            if not changed and marks:
                raise Stopped("changes a mark that the package does not give that piece")
            others = {name: value for name, value in (piece.marks or {}).items() if name not in kind.marks}
            new = replace(piece, side=piece.side if down else side, marks=others | changed or None)
        if piece.place not in draft.game.areas:
            draft.stack(piece.place).remove(piece)
            draft.stack(piece.place).add(new)
        return draft.set(new)

    def _keeper(self, piece: Piece) -> int:
        return self._draft.game.private.get(piece.place, 0)

    def _tell(self, verb: str, pieces: list[Piece]) -> None:
        """Rolls and looks are logged, whoever makes them."""
        draft, shown = self._draft, 0
        for piece in pieces:
            shown |= piece.shown
        if verb == "roll":
            draft.tell(
                "roll", pieces, draft.game.outside(pieces[0].place) if self._keeper(pieces[0]) else COMMON
            )
        elif verb == "show" and shown:
            draft.events.append(Event("show", draft.seat, len(pieces), seats=seats_in(shown)))
