"""Makes the table look like a layout, by moving as few pieces as it can."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import cycle, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from pot.model.draft import Draft
from pot.model.game import BOX, COMMON, Game
from pot.model.places import HAND_STEP, Receiver
from pot.model.sight import stock
from pot.model.state import Piece
from pot.model.table import Table, by_z
from pot.rules.contract import Gesture, Laid, Layout
from pot.rules.spots import Spots


class BadLayout(Exception):
    """It names what the package lacks."""


class Look(NamedTuple):
    """A `Laid` in the model's terms."""

    kind: int
    side: int
    turn: float
    shown: int
    marks: dict[str, int] | None


class Arranged(NamedTuple):
    """What is remembered of a table, so that the next move looks only at the spots that it changes."""

    layout: Layout | None
    points: dict[str, tuple[int, ...]]
    """The pieces on each point, from the bottom up; and under "", those that lie loose."""


class Stage(Spots):
    """All that is the same for every table of a game."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.supplies = {each.supply: each for each in game.containers.values() if each.supply is not None}
        self._looks: dict[str | Laid, Look] = {}

    def survey(self, table: Table) -> Arranged:
        points: defaultdict[str, tuple[int, ...]] = defaultdict(tuple)
        for area in self.game.areas:
            for piece in table.contents(area):
                spot = self.at(area, piece.x, piece.y)
                if spot != area and not self.game.kinds[piece.kind].board:
                    points[spot] += (piece.number,)
        return Arranged(None, dict(points))

    def look(self, laid: str | Laid) -> Look:
        if not (look := self._looks.get(laid)):
            look = self._read(Laid(laid) if isinstance(laid, str) else laid)
            if not look.marks:
                self._looks[laid] = look
        return look

    def flat(self, layout: Layout) -> Layout:
        """With each row dealt out to its grid's points, and round again when they are full."""
        if not (rows := [name for name in self.rows if name in layout]):
            return layout
        flat = dict(layout)
        for name in rows:
            for spot, laid in zip(cycle(self.rows[name]), listed(flat.pop(name)), strict=False):
                flat[spot] = (*listed(flat.get(spot, ())), laid)
        return flat

    @cached_property
    def kinds(self) -> dict[str, int]:
        return {kind.key: number for number, kind in enumerate(self.game.kinds)}

    def _read(self, laid: Laid) -> Look:
        if (number := self.kinds.get(laid.kind)) is None:
            raise BadLayout(f"the package has no kind '{laid.kind}'")
        kind = self.game.kinds[number]
        sides = {self.game.faces[face].name: side for side, face in enumerate(kind.faces)}
        sides |= {f"#{side + 1}": side for side in range(len(kind.faces))}
        if (side := {**sides, "": 0, "back": kind.back}.get(laid.side)) is None:
            raise BadLayout(f"'{laid.kind}' has no side '{laid.side}'")
        return Look(number, side, laid.turn, sum(1 << seat for seat in laid.shown), dict(laid.marks) or None)


def arrange(
    draft: Draft,
    stage: Stage,
    was: Arranged,
    layout: Layout,
    gesture: Gesture = Gesture(),  # noqa: B008
    handles: Collection[int] = (),
) -> Arranged:
    """Among equal pieces, those with these handles are the ones that the gesture takes. Raises BadLayout.

    In a draft that is `mixed`, all that is hidden is laid anew: to see a piece stay would be to know it.
    """
    layout = stage.flat(layout)
    if was.layout is None or draft.mixed:
        spots = {*layout, *was.points, *(area for area in draft.game.areas if area != COMMON)} - {""}
    else:
        spots = {spot for spot, _ in layout.items() ^ was.layout.items()}
    arranging = _Arranging(draft, stage, was, layout, gesture.source)
    # Sorted, so that the same pieces are picked whatever is remembered.
    ordered = sorted(spots)
    needs = {spot: arranging.clear(spot, handles) for spot in ordered}
    if gesture.target in needs:
        arranging.fill(gesture.target, needs.pop(gesture.target), gesture.source)
    for spot, looks in needs.items():
        if looks:
            arranging.fill(spot, looks, None)
    arranging.send_home()
    return Arranged(layout, arranging.points)


class _Arranging:
    def __init__(self, draft: Draft, stage: Stage, was: Arranged, layout: Layout, source: str) -> None:
        self._draft, self._stage, self._layout, self._source = draft, stage, layout, source
        self.points = was.points.copy()
        self._free: dict[int, list[tuple[str, Piece]]] = {}
        """By kind, the pieces that have left their spots."""
        self._held: defaultdict[str, list[int]] = defaultdict(list)
        """The pieces that stay in each hand."""

    def clear(self, spot: str, handles: Collection[int]) -> Sequence[Look]:
        """Free what no longer belongs on a spot, and give what it then lacks."""
        draft, game = self._draft, self._draft.game
        looks = [self._stage.look(each) for each in listed(self._layout.get(spot, ()))]
        if point := self._stage.points.get(spot):
            pieces = [draft.table.pieces[number] for number in self.points.pop(spot, ())]
            kept = self._keep(spot, pieces, looks, point.angle)
            if kept:
                self.points[spot] = tuple(piece.number for piece in pieces[:kept])
        elif spot in game.containers:
            if spot not in self._layout:
                return ()
            pieces = draft.stack(spot).pieces()
            kept = self._keep(spot, pieces, looks, 0)
            for piece in pieces[kept:]:
                draft.stack(spot).remove(piece)
        elif spot in game.private:
            return self._clear_hand(spot, looks, handles)
        else:
            raise BadLayout(f"the package has no spot '{spot}'")
        for piece in pieces[kept:]:
            self._free.setdefault(piece.kind, []).append((spot, piece))
        return looks[kept:]

    def fill(self, spot: str, looks: Sequence[Look], source: str | None) -> None:
        draft = self._draft
        if point := self._stage.points.get(spot):
            for look in looks:
                number = self._lay(self._take(look.kind, source), look, *point).number
                self.points[spot] = (*self.points.get(spot, ()), number)
        elif spot in draft.game.containers:
            for look in looks:
                self._store(self._take(look.kind, source), spot, look.side, look.marks)
        else:
            receiver, new = Receiver(draft, spot), []
            for look in looks:
                given = receiver.give(self._take(look.kind, source))
                while self._stage.at(spot, given.x, given.y) != spot:  # A point is a spot of its own.
                    given = receiver.give(given)
                new.append(draft.set(replace(given, side=look.side, shown=look.shown, marks=look.marks)))
            if self._held[spot] and draft.game.areas[spot].fanned:
                self._sort_in(spot, new)

    def send_home(self) -> None:
        """What is wanted nowhere goes to its supply, or where it started, or else the box."""
        draft, game = self._draft, self._draft.game
        for _, piece in (each for pieces in self._free.values() for each in pieces):
            if piece.kind in self._stage.supplies:
                draft.pieces[piece.number] = None
                continue
            start = game.starts[piece.number]
            if not (home := self._stage.at(start.place, start.x, start.y)):
                self._lay(
                    piece, Look(piece.kind, start.side, 0, 0, None), COMMON, start.x, start.y, start.angle
                )
                self.points[""] = (*self.points.get("", ()), piece.number)
            else:
                lender = home in game.containers and home not in self._layout
                self._store(piece, home if lender else BOX, start.side, None)

    def _keep(self, spot: str, pieces: list[Piece], looks: list[Look], angle: float) -> int:
        """How many pieces stay, from the bottom. They are turned as their looks say."""
        draft = self._draft
        container = draft.game.containers.get(spot)
        for kept, (piece, look) in enumerate(zip(pieces, looks, strict=False)):
            if piece.kind != look.kind or (draft.mixed and (container or self._is_hidden(piece, look))):
                return kept
            if not container:
                self._restyle(piece, look, (angle + look.turn) % 360)
            elif (piece.side, piece.marks) != (self._side(piece, spot, look.side), look.marks):
                return kept
        return min(len(pieces), len(looks))

    def _clear_hand(self, spot: str, looks: list[Look], handles: Collection[int]) -> list[Look]:
        """The cards that stay keep the order that their player gave them."""
        table, spot_at = self._draft.table, self._stage.at
        pieces = [each for each in table.contents(spot) if spot_at(spot, each.x, each.y) == spot]
        wanted: dict[int, list[Look]] = {}
        for look in looks:
            wanted.setdefault(look.kind, []).append(look)
        stayed: Counter[int] = Counter()
        for piece in sorted(pieces, key=lambda piece: piece.handle in handles):
            if stayed[piece.kind] < len(wanted.get(piece.kind, ())):
                self._restyle(piece, wanted[piece.kind][stayed[piece.kind]], piece.angle)
                stayed[piece.kind] += 1
                self._held[spot].append(piece.number)
            elif not self._draft.game.kinds[piece.kind].board:
                self._free.setdefault(piece.kind, []).append((spot, piece))
        lacking = []
        for look in looks:
            stayed[look.kind] -= 1
            if stayed[look.kind] < 0:
                lacking.append(look)
        return lacking

    def _sort_in(self, spot: str, new: list[Piece]) -> None:
        """A hand that is in the layout's order stays so. In any other, new cards stay at the end."""
        ranks = {self._stage.look(each).kind: at for at, each in enumerate(listed(self._layout[spot]))}
        held = sorted(map(self._draft.piece, self._held[spot]), key=lambda piece: (piece.x, piece.z))
        if all(ranks[left.kind] <= ranks[right.kind] for left, right in pairwise(held)):
            for at, piece in enumerate(sorted(held + new, key=lambda piece: ranks[piece.kind])):
                self._draft.set(replace(piece, x=at * HAND_STEP))

    def _is_hidden(self, piece: Piece, look: Look) -> bool:
        return self._draft.game.kinds[piece.kind].back in (piece.side, look.side)

    def _restyle(self, piece: Piece, look: Look, angle: float) -> None:
        if (piece.side, piece.angle, piece.shown, piece.marks) != (look.side, angle, look.shown, look.marks):
            self._draft.set(replace(piece, side=look.side, angle=angle, shown=look.shown, marks=look.marks))

    def _take(self, kind: int, source: str | None) -> Piece:
        """A piece that has been freed, or else one that is lent. The gesture's own comes first."""
        draft = self._draft
        if free := self._free.get(kind):
            return free.pop(next((at for at, each in enumerate(free) if each[0] == source), 0))[1]
        if supply := self._stage.supplies.get(kind):
            return stock(draft.game, supply, draft.new_number())
        for name in self._lenders():
            if name and (stack := draft.stack(name)):
                pieces = [stack.top()] if stack.top().kind == kind else reversed(stack.pieces())
                if piece := next((each for each in pieces if each.kind == kind), None):
                    stack.remove(piece)
                    return piece
        loose = [piece for piece in map(draft.piece, self.points.get("", ())) if piece.kind == kind]
        if not loose:
            raise BadLayout(f"the package has too few of '{draft.game.kinds[kind].key}'")
        piece = max(loose, key=by_z)
        self.points[""] = tuple(number for number in self.points[""] if number != piece.number)
        return piece

    def _lenders(self) -> Iterator[str]:
        stacks = self._draft.table.stacks
        return (
            name for name in (self._source, *sorted(stacks)) if name in stacks and name not in self._layout
        )

    def _lay(self, piece: Piece, look: Look, area: str, x: float, y: float, angle: float) -> Piece:
        draft = self._draft
        followed = piece.place == area and not (draft.mixed and self._is_hidden(piece, look))
        handle = piece.handle if followed else draft.new_handle()
        pose = x, y, draft.top_z(area), (angle + look.turn) % 360
        return draft.set(
            Piece(piece.number, piece.kind, area, *pose, look.side, handle, False, look.shown, look.marks)
        )

    def _store(self, piece: Piece, name: str, side: int, marks: dict[str, int] | None) -> None:
        stack, side = self._draft.stack(name), self._side(piece, name, side)
        z = stack.top().z + 1 if stack else 0
        stack.add(self._draft.set(Piece(piece.number, piece.kind, name, z=z, side=side, marks=marks)))

    def _side(self, piece: Piece, container: str, side: int) -> int:
        game = self._draft.game
        return game.kinds[piece.kind].side_facing(game.containers[container].facing, side)


def listed(laid: str | Laid | tuple[str | Laid, ...]) -> tuple[str | Laid, ...]:
    return laid if isinstance(laid, tuple) else (laid,)
