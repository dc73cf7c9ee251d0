"""Small games built straight from the model's dataclasses, and a table to try requests on."""

from collections.abc import Iterable
from functools import cache

from pot.model.chance import Chance
from pot.model.decide import decide, set_up
from pot.model.face import Face, Text
from pot.model.game import BOX, COMMON, Area, Container, Game, Kind, Seat, Start, Step, hand
from pot.model.grid import Grid
from pot.model.requests import Group
from pot.model.sight import view_of, whole_view
from pot.model.state import Changes, Piece, Refusal, viewer_of
from pot.model.view import Update, View
from pot.package import bundled, load

KEY = b"a key for tests"
FACES: list[Face] = []


def _face(name: str, size: tuple[float, float] = (63, 88), mark: str = "") -> int:
    layers = (Text("", (0, 0, 9, 9), mark=mark),) if mark else ()
    if (face := Face(*size, layers, name=name)) not in FACES:
        FACES.append(face)
    return FACES.index(face)


def _kind(key: str, *faces: int, **rest) -> Kind:
    return Kind(key, key, faces, **rest)


RED, BLUE = _face("red"), _face("blue")
KINDS = (
    *(_kind(key, _face(key), RED, back=1) for key in "ABCDEFGH"),
    *(_kind(key, _face(key), BLUE, back=1) for key in "WXYZ"),
    _kind("orc", _face("orc", mark="life"), _face("hurt orc", mark="life"), RED, back=2, marks={"life": 3}),
    _kind("elf", _face("elf", mark="life"), BLUE, _face("old elf"), back=1, marks={"life": 5}),
    _kind("die", *(_face(str(pips), (16, 16)) for pips in range(1, 7)), die=True),
    _kind("chip", _face("chip", (20, 20))),
    _kind("pawn", _face("pawn", (20, 20))),
    _kind("dial", _face("dial", (30, 30), "score")),
    _kind("board", _face("board", (200, 200)), board=True),
    _kind("tray", _face("tray", (80, 80)), board=True),
    _kind("disc", _face("black", (20, 20)), _face("white", (20, 20))),
)
KIND = {kind.key: number for number, kind in enumerate(KINDS)}


def faces(*keys: str) -> frozenset[int]:
    return frozenset(face for key in keys for face in KINDS[KIND[key]].faces)


def front(key: str) -> int:
    return KINDS[KIND[key]].faces[0]


def up(keys: str, place: str = COMMON, x: float = 0, y: float = 0, **rest) -> list[Start]:
    """Pieces by key, with spaces between, from the bottom up."""
    return [Start(KIND[key], place, x, y, **rest) for key in keys.split()]


def down(keys: str, place: str = COMMON, x: float = 0, y: float = 0) -> list[Start]:
    return [Start(KIND[key], place, x, y, side=KINDS[KIND[key]].back or 0) for key in keys.split()]


def container(name: str, **rest) -> Container:
    return Container(name, f"the {name}", **rest)


def squares(area: str = COMMON, reach: float = 30, **rest) -> Grid:
    """Nine points, a1 to c3, 50 apart about the origin."""
    points = {f"{'abc'[x]}{y + 1}": (50.0 * x - 50, 50.0 * y - 50) for x in range(3) for y in range(3)}
    return Grid("squares", area, points, reach, **rest)


def game(starts: Iterable[Start], *containers: Container, grids=(), setup=(), free=()) -> Game:
    """A game for three. The seats in `free` have a surface for a private area, and the others a hand."""
    seats = tuple(Seat(f"Seat {seat}", "#000000", 90.0 * (seat - 1)) for seat in (1, 2, 3))
    areas = [Area(hand(seat), 400, 300, seat, fanned=seat not in free) for seat in (1, 2, 3)]
    return Game(
        "test",
        seats,
        {area.name: area for area in [Area(COMMON, 900, 900), *areas]},
        tuple(FACES),
        KINDS,
        tuple(starts),
        {each.name: each for each in [container(BOX, area=BOX), *containers]},
        tuple(grids),
        tuple(setup),
    )


def everything() -> Game:
    """Every feature of the model at once."""
    starts = up("board") + up("board", hand(1)) + up("tray", x=60, y=60) + up("die die dial pawn", x=-50)
    starts += down("A W orc elf", x=200) + up("B orc", x=300) + up("pawn", x=-300, locked=True)
    starts += down("A B C D W orc E X F elf G Y H Z orc C D", "deck") + up("E X elf", "discard")
    starts += down("F Y pawn chip G Z", "bag") + up("die die pawn", "cup") + down("H W", "queue")
    starts += up("die dial", hand(1)) + down("A B X", "stash") + up("C Y", "spent") + up("D", BOX)
    for seat in (1, 2, 3):
        starts += down("E Z", f"tricks:{seat}")
    return game(
        starts,
        container("deck", x=-200, facing="down", look="nobody", refill="discard"),
        container("discard", x=-280, facing="up", accepts=faces(*"ABCDEFGHWXYZ", "orc", "elf")),
        container("bag", order="random", y=200),
        container("cup", facing="down", y=-200),
        container("queue", order="fifo", board=0, x=80),
        container("reds", order="z", accepts=faces(*"ABCDEFGH", "orc")),
        container("bank", supply=KIND["chip"]),
        container("orcs", supply=KIND["orc"], facing="down"),
        container("stash", area=hand(1), owner=1, board=1, x=70, facing="down", refill="spent"),
        container("spent", area=hand(1), owner=1),
        container("purse", area=hand(2), owner=2, supply=KIND["chip"]),
        *(container(f"tricks:{n}", owner=n, draw="owner", look="owner", facing="down") for n in (1, 2, 3)),
        grids=[
            squares(board=0, attracts=faces("pawn", "A", "W")),
            squares(hand(1), board=1),
            squares(hand(2)),
        ],
        setup=[Step("shuffle", "deck"), Step("deal", "deck", 3, (hand(1), hand(2), hand(3)))],
        free=(1, 2),
    )


NAMES = ["everything", *bundled()]
"""The games that the random tests play."""


@cache
def named(name: str) -> Game:
    return everything() if name == "everything" else load(name).game()


class Play:
    """A table that takes requests directly, with pieces named by their kinds' keys."""

    def __init__(self, starts: Game | Iterable[Start], *containers: Container, key=KEY, **rest) -> None:
        self.game = starts if isinstance(starts, Game) else game(starts, *containers, **rest)
        self.table = set_up(self.game, Chance(key, 0))
        self.last = Changes()
        self.now = 0.0
        self.players = list(range(1, len(self.game.seats) + 1))
        self._key = key
        self._entries = 0

    def decide(self, request, seat: int = 1) -> Changes | Refusal:
        return decide(self.table, seat, request, Chance(self._key, self._entries + 1), self.now, self.players)

    def do(self, request, seat: int = 1) -> None:
        changes = self.decide(request, seat)
        assert isinstance(changes, Changes), changes
        self.apply(changes)

    def apply(self, changes: Changes) -> None:
        self.table.apply(changes)
        self.last = changes
        self._entries += 1

    def refusal(self, request, seat: int = 1) -> str:
        refusal = self.decide(request, seat)
        assert isinstance(refusal, Refusal)
        return refusal.reason

    def __getitem__(self, key: str) -> Piece:
        return next(piece for piece in self.table.pieces.values() if piece.kind == KIND[key])

    def handles(self, keys: str) -> list[int]:
        return [self[key].handle for key in keys.split()]

    def spot(self, key: str, x: float = 0, y: float = 0) -> list[tuple[int, float, float]]:
        return [(self[key].handle, x, y)]

    def at(self, key: str) -> tuple[float, float]:
        return self[key].x, self[key].y

    def pile(self, keys: str) -> str:
        """Make a pile, from the bottom up, and give its name."""
        self.do(Group(self.handles(keys)))
        return self[keys.split()[0]].place

    def keys(self, place: str) -> str:
        """What lies in a place, from the bottom up."""
        return " ".join(self.game.kinds[piece.kind].key for piece in self.table.contents(place))

    def view(self, *seats: int) -> View:
        return View(self.game, whole_view(self.table, viewer_of(*seats)))

    def update(self, *seats: int) -> Update:
        """What a viewer saw of the last request."""
        return view_of(self.table, self.last, viewer_of(*seats))
