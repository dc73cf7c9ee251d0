"""Builds the game for one number of players and one choice of options."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pot.model.game import Game
from pot.package.areas import read_areas
from pot.package.containers import Containers
from pot.package.grids import Grids, Lattice
from pot.package.kinds import Kinds
from pot.package.pieces import Pieces
from pot.package.places import Sites
from pot.package.seats import read_seats
from pot.package.setup import Setup
from pot.package.starts import Origin, Starts
from pot.package.values import Value

SECTIONS = ("seats", "table", "hand", "upright", "pieces", "grids", "containers", "setup")


class Built(NamedTuple):
    game: Game
    origins: Sequence[Origin]
    kinds: Kinds
    lattices: Mapping[str, Lattice]


def build(name: str, root: Value, players: int, pieces: Pieces, find_set: Callable[[Value], Value]) -> Built:
    """The result is sound only if no fault was reported."""
    seats = read_seats(root["seats"], players)
    kinds = pieces.kinds(root["pieces"], seats, find_set)
    sites = Sites(seats, kinds)
    lattices = Grids(root["grids"], sites, kinds)
    containers = Containers(root["containers"], sites, kinds)
    starts = Starts(kinds, sites, lattices, containers, pieces.stowed)

    # Only now do the boards have numbers.
    grids = {}
    for key, lattice in lattices.all.items():
        grids[key] = replace(lattice.grid, board=starts.board(lattice.site, lattice.entry))
        if key in containers.all:
            lattice.entry.fault(f"'{lattice.entry.key}' is the key of both a grid and a container")
    for key, (entry, _, site) in containers.written.items():
        containers.all[key] = replace(containers.all[key], board=starts.board(site, entry))

    game = Game(
        name=name,
        seats=seats,
        areas={},
        faces=tuple(kinds.faces.all),
        kinds=tuple(kinds.all),
        starts=tuple(starts.all),
        containers=containers.all,
        grids=tuple(grids.values()),
        setup=Setup(sites, containers.all, grids, starts.all).read(root["setup"]),
        upright=root["upright"].flag(),
    )
    return Built(replace(game, areas=read_areas(root, game)), starts.origins, kinds, lattices.all)
