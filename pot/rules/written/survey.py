"""A free table as a world, as one viewer sees it. Nothing is worked out until a rule asks for it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, cast

from msgspec.structs import replace

from pot.model.game import COMMON, Game, hand
from pot.model.geometry import Posed, to_board
from pot.model.notes import Note, Score, turn_in
from pot.model.sight import knowers, stock
from pot.model.state import Piece, Pile, Viewer
from pot.model.table import Table
from pot.rules.written.kinds import BOUND, DOWN, OWNER, OWNER_AT, SHOWN_AT, spelt
from pot.rules.written.unseen import Blanked
from pot.rules.written.world import (
    FULL,
    HEADER,
    HEIGHT,
    OWNED,
    SHEET,
    TURN,
    Stopped,
    World,
    scratch,
    spend,
)


class Survey(dict[int, Any]):
    """Its tokens end in tags, given in the order of asking, as a piece's number would tell its kind."""

    def __init__(
        self, setting: Blanked, table: Table, seat: int, viewer: Viewer, known: Mapping[int, Any]
    ) -> None:
        """`known` has the slots that the variables fill."""
        after = scratch(0, seat, setting)
        super().__init__(enumerate(after, -len(after)))
        self.update(known)
        self.setting, self.table, self.viewer = setting, table, viewer
        self.world = cast(World, self)
        self.tagged: list[int] = [-1]
        """The number of the piece with each tag."""
        self.blind: set[int] = set()
        """Places where not even the viewer's own pieces count as seen."""
        self._rows: dict[int, Sequence[Piece]] = {}
        self._areas: dict[str, dict[int, list[Piece]]] = {}

    def __missing__(self, slot: int) -> Any:
        places = self.setting.places
        value: Any = 0
        if slot == TURN:
            value = turn_in(self.table.notes)
        elif slot == SHEET:
            value = _sheet(self.table.notes, self.setting.players)
        elif slot == FULL or OWNED <= slot < places.first:
            points = (point for area in self._gridded for point in self._area(area) if point in places.cells)
            held = ((point, stack[-1] >> OWNER_AT & 15) for point in points if (stack := self[point]))
            value = sum(1 << point for point, owner in held if slot in (FULL, OWNED + owner))
        elif slot < len(HEADER):
            value = HEADER[slot]
        elif slot < len(places.spots):
            value = self.stack(slot)
        self[slot] = value
        return value

    def count_points(self) -> None:
        """Before any piece is moved, as the sets of points are then only kept up to date."""
        for slot in FULL, *range(OWNED, self.setting.places.first):
            self[slot] = self[slot]

    def stack(self, place: int) -> Sequence[int]:
        return _Tokens(self.row(place), lambda piece, on_top: self.token(piece, place, on_top))

    def row(self, place: int) -> Sequence[Piece]:
        """The pieces that were there when the request came, from the bottom up."""
        if place not in self._rows:
            self._rows[place] = self._row(place)
            if len(self._rows[place]) > HEIGHT:
                raise Stopped(f"looks at a place with more than {HEIGHT:,} pieces")
        return self._rows[place]

    def place_of(self, piece: Piece, moved: Mapping[int, Piece] = {}, piles: Mapping[str, Pile] = {}) -> int:
        """A loose piece or a pile is on the point that would attract it. The mappings hold any changes."""
        table, game, numbers = self.table, self.table.game, self.setting.places.numbers
        if self.is_shut(piece.place):
            return numbers[game.outside(piece.place)]
        if pile := piles.get(piece.place) or table.piles.get(piece.place):
            top = table.stacks.get(pile.name, (piece,))[-1]
            piece = replace(top, place=COMMON, x=pile.x, y=pile.y)
        if game.grids and piece.place in game.areas:
            return numbers[_point(game, piece, lambda n: moved.get(n) or table.pieces[n]) or piece.place]
        return numbers[piece.place]

    def single_out(self, piece: Piece) -> None:
        """Has a piece lie at the bottom of the felt, where it is found with no look at the rest."""
        felt = self.setting.places.table
        self[felt] = _Felt(self.token(piece, felt, True), lambda: self._others(piece))

    def _others(self, piece: Piece) -> list[int]:
        felt = self.setting.places.table
        return [self.token(each, felt, True) for each in self.row(felt) if each.number != piece.number]

    def reaches(self, piece: Piece) -> bool:
        return not self.table.game.kinds[piece.kind].board

    def is_shut(self, place: str) -> bool:
        """Whether it is in another seat's area, where all that is known is how many pieces there are."""
        return not self.viewer >> self.table.game.private.get(place, 0) & 1

    def token(self, piece: Piece, place: int, on_top: bool) -> int:
        setting, game = self.setting, self.table.game
        kinds = setting.kinds
        if piece.place in self.table.piles:
            on_top = self.table.stacks[piece.place][-1].number == piece.number
        supplied = place in setting.places.supplies
        if supplied or (knowers(game, piece, on_top) & self.viewer and place not in self.blind):
            token = kinds.token(piece.kind, piece.side)
            for name, value in (piece.marks or {}).items():
                token = kinds.marks[spelt(name)].set(token, value) if spelt(name) in kinds.marks else token
        else:
            like = self.looks_like(piece)
            down = like.side == game.kinds[like.kind].back and place not in setting.places.hands
            token = setting.blanks[game.kinds[like.kind].back_face] | DOWN * down
        if not token & BOUND:
            token = token & ~OWNER | setting.places.owners.get(place, 0) << OWNER_AT
        if supplied:
            return token
        self.tagged.append(piece.number)
        return token | self.shown(piece) << SHOWN_AT | len(self.tagged) - 1 << kinds.tag_at

    def looks_like(self, piece: Piece) -> Piece:
        """Not even the back of a buried piece can be seen, so it is taken to be like the one on top."""
        buried = piece.place in self.table.stacks and not self.is_shut(piece.place)
        return self.table.stacks[piece.place][-1] if buried else piece

    def shown(self, piece: Piece) -> Viewer:
        return 0

    @cached_property
    def _gridded(self) -> list[str]:
        return sorted({grid.area for grid in self.table.game.grids if not self.is_shut(grid.area)})

    def _row(self, place: int) -> Sequence[Piece]:
        places, game = self.setting.places, self.table.game
        spot = places.spots[place]
        if container := game.containers.get(spot):
            if container.supply is not None:
                return [stock(game, container)]
            return () if self.is_shut(spot) else self.table.stacks.get(spot, ())
        area = hand(places.keepers[place]) if place in places.keepers else COMMON
        return self._area(area).get(place, ()) if spot else ()

    def _area(self, area: str) -> dict[int, list[Piece]]:
        """Its pieces by place, without boards."""
        if area not in self._areas:
            table, game = self.table, self.table.game
            pieces = [table.pieces[number] for number in table.loose[area]]
            inside = [*table.piles] if area == COMMON else []
            if self.is_shut(area):
                inside = [name for name, each in game.containers.items() if each.area == area]
            pieces += [piece for name in inside for piece in table.stacks.get(name, ())]
            spend(self.world, len(pieces))
            found = self._areas[area] = defaultdict(list)
            for piece in sorted(pieces, key=self._order):
                if self.reaches(piece):
                    found[self.place_of(piece)].append(piece)
        return self._areas[area]

    def _order(self, piece: Piece) -> tuple[float, ...]:
        """The order in a private area is a secret. Handles are random, and so tell nothing."""
        table = self.table
        if pile := table.piles.get(piece.place):
            return pile.z, pile.number, piece.z
        if piece.place == COMMON:
            return piece.z, piece.handle
        return table.game.kinds[piece.kind].back_face or 0, piece.handle


class _Tokens(Sequence[int]):
    """A stack to be read, so that its count and its top cost the same however tall it is."""

    def __init__(self, row: Sequence[Piece], token: Callable[[Piece, bool], int]) -> None:
        self._row, self._token = row, token
        self._made: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._row)

    def __iter__(self) -> Iterator[int]:
        return map(self.__getitem__, range(len(self._row)))

    def __getitem__(self, height: Any) -> Any:
        height = range(len(self._row))[height]
        if height not in self._made:
            self._made[height] = self._token(self._row[height], height == len(self._row) - 1)
        return self._made[height]


class _Felt(Sequence[int]):
    def __init__(self, first: int, others: Callable[[], list[int]]) -> None:
        self._first, self._all = first, cache(lambda: [first, *others()])

    def __len__(self) -> int:
        return len(self._all())

    def __getitem__(self, height: Any) -> Any:
        return self._all()[height] if height else self._first


def _point(game: Game, piece: Piece, board: Callable[[int], Posed]) -> str:
    found = []
    for grid in game.grids_for(piece.place, game.kinds[piece.kind].faces[piece.side]):
        local = (piece.x, piece.y) if grid.board is None else to_board(board(grid.board), piece.x, piece.y)
        if nearest := grid.nearest(*local):
            found.append((nearest[0], f"{grid.name}/{nearest[1]}"))
    return min(found)[1] if found else ""


def _sheet(notes: Mapping[str, Note], players: int) -> tuple[int | str, ...]:
    cells = {(each.row, each.seat): each.points for each in notes.values() if isinstance(each, Score)}
    rows = range(max((row + 1 for row, _ in cells), default=0))
    return tuple(cells.get((row, seat), 0) if seat else "" for row in rows for seat in range(players + 1))
