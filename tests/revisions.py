"""Random revisions of a game, as a designer might make them, with all its numbers stirred."""

from dataclasses import replace
from random import Random

from msgspec import structs

from pot.model.face import Face
from pot.model.game import BOX, COMMON, Game, Kind, Start


def random_revision(game: Game, rng: Random) -> Game:
    for change in rng.choices(_CHANGES, k=rng.randint(1, 3)):
        game = change(game, rng)
    return renumbered(game, rng)


def renumbered(game: Game, rng: Random) -> Game:
    """The same game, as if its rows had been reordered."""
    faces, kinds = (rng.sample(range(len(each)), len(each)) for each in (game.faces, game.kinds))
    face, kind = ({was: now for now, was in enumerate(each)} for each in (faces, kinds))

    def some(numbers):
        return None if numbers is None else frozenset(map(face.get, numbers))

    game = replace(
        game,
        faces=tuple(game.faces[was] for was in faces),
        kinds=tuple(
            replace(game.kinds[was], faces=tuple(map(face.get, game.kinds[was].faces))) for was in kinds
        ),
        starts=tuple(replace(each, kind=kind[each.kind]) for each in game.starts),
        containers={
            name: replace(each, accepts=some(each.accepts), supply=kind.get(each.supply))
            for name, each in game.containers.items()
        },
        grids=tuple(replace(each, attracts=some(each.attracts)) for each in game.grids),
    )
    return _with_starts(game, sorted(range(len(game.starts)), key=lambda number: game.starts[number].kind))


def _with_starts(game, numbers):
    """Only these pieces, in this order. What was attached to a lost board lies on the table."""
    new = {was: now for now, was in enumerate(numbers)}
    return replace(
        game,
        starts=tuple(game.starts[number] for number in numbers),
        containers={name: replace(each, board=new.get(each.board)) for name, each in game.containers.items()},
        grids=tuple(replace(each, board=new.get(each.board)) for each in game.grids),
    )


def _changed(things, number, **changes):
    return (*things[:number], replace(things[number], **changes), *things[number + 1 :])


def _start(game, rng, kind):
    place = rng.choice(
        [COMMON, *game.areas, *(n for n, each in game.containers.items() if each.supply is None)]
    )
    x, y = (rng.randrange(-200, 200) * (place in game.areas) for _ in "xy")
    return Start(kind, place, x, y, side=rng.choice([0, game.kinds[kind].back or 0]))


def _add_copies(game, rng):
    start = rng.choice([_start(game, rng, rng.randrange(len(game.kinds))), rng.choice(game.starts)])
    return replace(game, starts=(*game.starts, start, start))


def _remove_copies(game, rng):
    kind = rng.choice(game.starts).kind
    return _with_starts(
        game, [n for n, each in enumerate(game.starts) if each.kind != kind or rng.random() < 0.4]
    )


def _move_start(game, rng):
    number = rng.choice(
        [*range(len(game.starts)), *[n for n, each in enumerate(game.starts) if each.place in game.areas] * 3]
    )
    start = _start(game, rng, game.starts[number].kind)
    place = game.starts[number].place if number in game.anchors or rng.random() < 0.5 else start.place
    return replace(
        game, starts=_changed(game.starts, number, place=place, x=start.x, y=start.y, side=start.side)
    )


def _rekey_kind(game, rng):
    return replace(game, kinds=_changed(game.kinds, rng.randrange(len(game.kinds)), key=str(rng.random())))


def _redraw(game, rng):
    faces, number = list(game.faces), rng.randrange(len(game.faces))
    faces[number] = structs.replace(faces[number], name=str(rng.random()), layers=())
    return replace(game, faces=tuple(faces))


def _change_sides(game, rng):
    """One kind loses its back or its other faces, or gets a back of its own."""
    number = rng.randrange(len(game.kinds))
    kind: Kind = game.kinds[number]
    faces = (kind.faces[0], len(game.faces))[: rng.randint(1, 2)]
    return replace(
        game,
        faces=(*game.faces, Face(63, 88, (), name=str(rng.random()))),
        kinds=_changed(game.kinds, number, faces=faces, back=len(faces) - 1 or None, die=False),
        starts=tuple(replace(each, side=0) if each.kind == number else each for each in game.starts),
    )


def _change_container(game, rng):
    name = rng.choice(list(game.containers))
    changes = rng.choice([{"facing": "down"}, {"look": "nobody"}, {"x": 77}, {"supply": None}])
    return (
        game
        if name == BOX
        else replace(game, containers=game.containers | {name: replace(game.containers[name], **changes)})
    )


def _lose_container(game, rng):
    """It is removed, or gets another key."""
    if (name := rng.choice(list(game.containers))) == BOX:
        return game
    heir = rng.choice([BOX, f"place-{rng.random()}"])
    kept = {
        key: replace(each, refill=None) if each.refill == name else each
        for key, each in game.containers.items()
    }
    kept.setdefault(heir, replace(kept[name], name=heir))
    del kept[name]
    return replace(
        game,
        containers=kept,
        starts=tuple(replace(each, place=heir) if each.place == name else each for each in game.starts),
        setup=tuple(step for step in game.setup if step.source != name),
    )


def _attach_grid(game, rng):
    boards = [n for n, each in enumerate(game.starts) if game.kinds[each.kind].board and each.place == COMMON]
    return replace(game, grids=_changed(game.grids, 0, board=rng.choice([None, *boards])))


_CHANGES = (
    *(_add_copies, _remove_copies, _move_start) * 2,
    *(_rekey_kind, _redraw, _change_sides, _change_container, _lose_container, _attach_grid),
)
