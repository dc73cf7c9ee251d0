"""Random requests, most of them legal. A new type of request needs one more line in MAKERS."""

from collections.abc import Callable
from random import Random

from pot.model import requests as r
from pot.model.game import COMMON, MAX_SEATS, hand
from pot.model.table import Table


class Chooser:
    """Picks the parts of a request for a seat: mostly what it can reach, and now and then what it cannot."""

    def __init__(self, table: Table, seat: int, rng: Random) -> None:
        self.table, self.game, self.seat, self.rng = table, table.game, seat, rng

    def one(self, *choices):
        return self.rng.choice(choices)

    def handles(self) -> list[int]:
        by_place: dict[str, list[int]] = {}
        cheats = self.rng.random() < 0.05
        for piece in self.table.pieces.values():
            reached = piece.place in (COMMON, hand(self.seat)) or piece.shown >> self.seat & 1
            if piece.handle and (reached or cheats):
                by_place.setdefault(piece.place, []).append(piece.handle)
        if not by_place or self.rng.random() < 0.02:
            return [self.rng.randrange(2**31)]
        groups = list(by_place.values())
        pool = self.one(*groups) + (self.one(*groups) if self.rng.random() < 0.3 else [])
        return self.rng.choices(pool, k=self.one(1, 1, 2, 4))

    def container(self) -> str:
        if self.table.piles and self.rng.random() < 0.3:
            return self.one(*self.table.piles)
        names = list(self.game.containers)
        return self.one(*names, *(name for name in names if name in self.table.stacks))

    def own(self) -> list[int]:
        """Mostly pieces of the seat's own area."""
        own = [piece.handle for piece in self.table.contents(hand(self.seat))]
        return (
            self.rng.choices(own, k=self.one(1, 1, 2)) if own and self.rng.random() < 0.9 else self.handles()
        )

    def source(self) -> str:
        """A container, the seat's own area, or what would be left of a pile."""
        return self.one(*[self.container()] * 10, *[hand(self.seat)] * 2, f"pile:{self.handles()[0]}")

    def any_seat(self) -> int:
        return self.rng.randint(1, min(MAX_SEATS, len(self.game.seats) + 1))

    def label(self) -> str:
        return self.one("", "", *self.table.notes)

    def place(self) -> str:
        choosy = [name for name, each in self.game.containers.items() if each.accepts] or [self.container()]
        return self.one(self.container(), self.container(), self.one(*choosy), self.one(*self.game.areas))

    def alike(self) -> list[int]:
        """All the pieces on the table that show one face."""
        by_face: dict[int, list[int]] = {}
        for piece in self.table.contents(COMMON):
            by_face.setdefault(self.game.kinds[piece.kind].faces[piece.side], []).append(piece.handle)
        return max(by_face.values(), key=len, default=[1])

    def point(self) -> tuple[float, float]:
        return round(self.rng.uniform(-150, 150), 1), round(self.rng.uniform(-150, 150), 1)

    def facing(self):
        return self.one(None, None, "up", "down")

    def flag(self) -> bool:
        return self.rng.random() < 0.7

    def mark(self) -> r.Mark:
        traits, kinds = self.game.traits, self.game.kinds
        shown = [
            (piece.handle, name)
            for piece in self.table.pieces.values()
            for face in kinds[piece.kind].faces
            for name in traits[face].marks
            if piece.handle
        ]
        return r.Mark(*self.one(*shown, (self.handles()[0], "life")), self.one(-1, 1), self.one(None, 7))


# How often each request is made, and how.
MAKERS: dict[type[r.Request], tuple[float, Callable[[Chooser], r.Request]]] = {
    r.Move: (
        6,
        lambda c: r.Move(
            [(handle, *c.point()) for handle in c.handles()],
            c.one(None, COMMON, COMMON, hand(c.seat)),
            c.facing(),
            c.flag(),
        ),
    ),
    r.SetZ: (1, lambda c: r.SetZ(c.handles(), c.one("top", "bottom", 3.0, -2.5))),
    r.NextFace: (1, lambda c: r.NextFace(c.handles())),
    r.SetFace: (2, lambda c: r.SetFace(c.handles(), c.one("up", "down", "down", 0, 1, 2))),
    r.Rotate: (1, lambda c: r.Rotate(c.handles(), c.one(90.0, -15.0))),
    r.Lock: (1, lambda c: r.Lock(c.handles(), not c.flag())),
    r.Roll: (1, lambda c: r.Roll(c.handles())),
    r.Mark: (2, Chooser.mark),
    r.Draw: (
        8,
        lambda c: r.Draw(
            c.source(),
            c.one(1, 1, 2, 5),
            c.one(None, COMMON, c.place(), c.place()),
            c.one(None, c.point()),
            c.one("top", "top", "bottom", "random"),
            c.facing(),
            c.flag(),
        ),
    ),
    r.Put: (7, lambda c: r.Put(c.handles(), c.place(), not c.flag(), c.facing())),
    r.Shuffle: (3, lambda c: r.Shuffle(c.one(c.container(), c.handles(), c.alike()))),
    r.Deal: (1, lambda c: r.Deal(c.container(), c.one(1, 2), c.one([], [1], [2, 1]))),
    r.Search: (3, lambda c: r.Search(c.container(), c.flag())),
    r.Reset: (0.6, lambda c: r.Reset()),
    r.Group: (4, lambda c: r.Group(c.one(c.alike()[:3], c.handles() + c.handles()), c.facing())),
    r.MovePile: (1.5, lambda c: r.MovePile(c.container(), *c.point(), c.one(0.0, 90.0))),
    r.Pour: (1.5, lambda c: r.Pour(c.container(), c.place(), not c.flag())),
    r.Cut: (1, lambda c: r.Cut(c.container())),
    r.TurnOver: (2, lambda c: r.TurnOver(c.container())),
    r.Spread: (1, lambda c: r.Spread(c.container())),
    r.Gather: (1, lambda c: r.Gather(c.container())),
    r.Peek: (1.5, lambda c: r.Peek(c.one(c.handles(), c.alike()[:2]))),
    r.Show: (2.5, lambda c: r.Show(c.own(), [c.any_seat() for _ in range(c.one(0, 1, 1, 2))])),
    r.Seal: (2, lambda c: r.Seal(c.own() if c.flag() else [])),
    r.Unseal: (0.7, lambda c: r.Unseal()),
    r.PassTurn: (0.4, lambda c: r.PassTurn(c.one(None, 0, c.any_seat()))),
    r.SetClocks: (0.4, lambda c: r.SetClocks(c.one(0, 60, 300), c.one(0, 5))),
    r.RunClocks: (0.5, lambda c: r.RunClocks(c.flag())),
    r.WriteScore: (0.3, lambda c: r.WriteScore(c.one(0, 1), c.any_seat(), c.one(None, 0, -3))),
    r.WriteLabel: (0.4, lambda c: r.WriteLabel(c.one("", "Trumps", "Pot"), *c.point(), c.label())),
}


def random_request(table: Table, rng: Random, seat: int = 0) -> tuple[int, r.Request]:
    """A seat, at random unless given, and a request of its."""
    seat = seat or rng.randint(1, len(table.game.seats))
    weights, makers = zip(*MAKERS.values(), strict=True)
    return seat, rng.choices(makers, weights)[0](Chooser(table, seat, rng))
