"""All that a package fixes, in the terms that rules run on."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pot.model.game import COMMON, Game
from pot.rules.spots import Spots
from pot.rules.written.kinds import BACKED, BOUND, DOWN, KIND, OWNER_AT, Kinds, spelt
from pot.rules.written.limits import MAX_NUMBER, MAX_TEXT
from pot.rules.written.places import DIRECTIONS, Lattice, Places
from pot.rules.written.sight import Sight
from pot.rules.written.world import OUT, OWNED, STRIDE, World, token_of

_NAMED = 20
"""A list is cut short after so many."""


class Parts(NamedTuple):
    """What a package gives its rules, for one number of players and one choice of options."""

    game: Game
    options: Mapping[str, tuple[str, Sequence[str]]]
    """What was chosen of each, and its choices."""
    groups: Mapping[str, Collection[int]]
    """The kinds that go by each key, family or set."""
    rows: Mapping[int, tuple[str, int]]
    """The file and the line where each kind is written."""
    lattices: Mapping[str, Lattice]


class Setting:
    def __init__(self, parts: Parts, marks: Iterable[str]) -> None:
        self.parts, self.game = parts, parts.game
        self.players = len(parts.game.seats)
        self.seats = tuple(range(1, self.players + 1))
        self.kinds = Kinds(parts.game, marks)
        self.places = Places(parts.game, parts.lattices)
        kinds = [kind for kind in parts.game.kinds if not kind.board]
        alike = len(kinds) == 1 == len(kinds[0].faces) and not self.kinds.mark_names
        self.sight = Sight(self.places, any(token & BACKED for token in self.kinds.fresh), alike)
        self.spots = Spots(parts.game)
        self.groups = {
            spelt(name): [self.kinds.numbers[n] for n in kinds] for name, kinds in parts.groups.items()
        }
        self.starts = [*self._starts()]
        """The place and the token of each piece, from the bottom up. A supply holds one, for good."""
        fixed = (token for token in self.kinds.fresh if token & (BOUND | BACKED) == BOUND)
        self.owned = {token: OWNED + (token >> OWNER_AT & 15) for token in fixed}
        """The new pieces that no place changes, each with the slot of its owner's points."""
        self.phases = [""]
        self.turns = 0
        """Where each seat's turns are counted, if the rules ask."""

    def place_at(self, place: str, x: float, y: float) -> int:
        """That of a piece that lies so. A pile is part of the table."""
        return self.places.numbers[self.spots.at(place, x, y) or COMMON]

    def following(self, w: World, seat: int, way: int = 1) -> int:
        """The next seat that is still playing."""
        for _ in self.seats:
            seat = (seat + way * w[STRIDE] - 1) % self.players + 1
            if not w[OUT] >> seat & 1:
                break
        return seat

    def fits(self, sort: str, value: object) -> bool:
        """Whether a variable of that type can hold it."""
        if sort == "text":
            return isinstance(value, str)
        ends = {
            "yes/no": 2,
            "seat": self.players + 1,
            "direction": len(DIRECTIONS),
            "place": len(self.places.spots),
        }
        return isinstance(value, int) and (
            0 <= value < ends[sort] if sort in ends else abs(value) <= MAX_NUMBER
        )

    def spoken(self, w: World, sort: str, value: Any, viewer: int, many: bool = False) -> str:
        """A value in words, which name no piece and no private point that the viewer cannot see."""
        if many:
            return ", ".join(self.spoken(w, sort, each, viewer) for each in value[:_NAMED])[:MAX_TEXT]
        match sort:
            case "piece" if self.sight.sees(w, value, viewer):
                return self.kinds.all[token_of(w, value) & KIND].name
            case "piece":
                return "a card" if token_of(w, value) & BACKED else "a piece"
            case "place" if value in self.places.cells and self.places.keepers.get(value, viewer) != viewer:
                return "a hidden place"
            case "place":
                return self.places.label(value)
            case "seat":
                return self.game.seats[value - 1].name if value else "nobody"
            case "direction":
                return DIRECTIONS[value].replace("_", " and ")
            case "yes/no":
                return "yes" if value else "no"
        return str(value)

    def _starts(self) -> Iterator[tuple[int, int]]:
        game, places = self.game, self.places
        for start in game.starts:
            place, token = (
                self.place_at(start.place, start.x, start.y),
                self.kinds.token(start.kind, start.side),
            )
            if not game.kinds[start.kind].board and place not in places.supplies:
                yield place, places.landed(token, 0, place, bool(token & DOWN))
        for place, container in places.containers.items():
            if container.supply is not None:
                yield place, places.landed(self.kinds.token(container.supply, 0), 0, place)
