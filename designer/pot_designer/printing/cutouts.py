"""What has to be cut out of paper to play a game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pot.model.face import Face
from pot.model.game import Game, Kind

MAX_SUPPLY = 1000


@dataclass(frozen=True, slots=True)
class Cutout:
    name: str
    front: Face
    back: Face | None = None
    marks: tuple[tuple[str, int], ...] = ()


def cutouts(game: Game, counts: Mapping[int, int], supply: int, backs: bool) -> list[Cutout]:
    """A supply never runs out but paper does, so its kind gets `supply` copies more."""
    supplied = {container.supply for container in game.containers.values()}
    found: list[Cutout] = []
    for number, count in counts.items():
        kind = game.kinds[number]
        for front, back in _sides(game, kind, backs):
            cutout = Cutout(kind.name, front, back, tuple(kind.marks.items()))
            found += [cutout] * (count + supply * (number in supplied))
    return found


def _sides(game: Game, kind: Kind, backs: bool) -> Iterator[tuple[Face, Face | None]]:
    """Paper has two sides, so a piece with more faces takes several cutouts."""
    fronts = [game.faces[face] for side, face in enumerate(kind.faces) if side != kind.back]
    back = game.faces[kind.back_face] if backs and kind.back_face is not None else None
    if backs and back is None and len(fronts) == 2:
        back = fronts.pop()
    return ((front, back) for front in fronts)
