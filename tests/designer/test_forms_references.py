"""Renaming and removing leave nothing that refers to what has gone."""

import random

import pytest

from pot.errors import PotError
from pot.package import Package, load
from pot_designer.editing.deleting import remove
from pot_designer.editing.disk import Overlay
from pot_designer.editing.edit import Edit
from pot_designer.editing.renaming import rename
from pot_designer.editing.source import Source
from pot_designer.editing.values import piece_entries

GAME = """\
format: 1
name: Trial
players: [2, 3]
pieces:
  board: {size: 200, board: true, at: [50, 0]}
  men:
    size: 20
    kinds:
      king: {at: squares/a1}
      pawn: {at: a2..b2}
  cards: {rows: cards.csv, in: deck}
  chips: {set: chips, only: chip-5, at: [0, 200]}
  die: {copies: [{in: "tricks:2"}, {at: [9, 9]}]}
grids:
  squares: {on: board, columns: 3, rows: 3, step: 60, attracts: [king, pawn]}
containers:
  deck: {at: [-150, 0], accepts: [cards, {cost: 1}], refill: "tricks:1"}
  tricks: {per-seat: true, at: [0, 160]}
  bank: {supply: chip-5, on: board}
  goblins: {accepts: goblin}
setup:
  - shuffle: [deck, tricks]
  - {deal: 1, from: bank, to: [hand, squares]}
variants:
  - when: {players: 3}
    containers: {deck: {at: [0, 0]}}
    setup: {deal: 1, from: deck, to: squares}
"""
FILES = {"package.yaml": GAME.encode(), "cards.csv": b"name,cost\ngoblin,1\ntroll,4\n"}


def editing(files=FILES):
    return Edit(Source.of(files["package.yaml"].decode()), [], files.get)


def built(edit, files=FILES):
    return Package(Overlay({**files, "package.yaml": edit.after.source.text.encode()}, None)).game()


def entries(edit):
    places = [(part, key) for part in ("grids", "containers") for key in edit.get((part,)) or ()]
    return [path for path, _ in piece_entries(edit.get)] + places


@pytest.mark.parametrize("seed", range(8))
def test_the_game_has_no_fault_whatever_is_renamed_or_removed(seed):
    rng, edit = random.Random(seed), editing()
    while paths := entries(edit):
        path = rng.choice(paths)
        if isinstance(path[-1], str) and rng.random() < 0.4:
            rename(edit, path, f"{path[-1]}x")
        else:
            remove(edit, path)
        built(edit)
    assert edit.get(("pieces",)) == {}


def test_a_renamed_kind_keeps_the_art_that_its_key_named():
    files = dict(load("chess").files)
    edit = editing(files)
    rename(edit, ("pieces", "men", "kinds", "white-queen"), "lady")

    assert edit.get(("pieces", "men", "kinds", "lady", "face")) == "art/white-queen.svg"
    assert edit.get(("containers", "white-queens", "supply")) == "lady"
    assert built(edit, files).faces == load("chess").game().faces


@pytest.mark.parametrize("key", ["pawn", "hand", "a:b", "a/b", "1..3", "x" * 81])
def test_a_key_that_cannot_work_is_refused(key):
    with pytest.raises(PotError):
        rename(editing(), ("pieces", "board"), key)


def test_pieces_stay_where_they_were_when_their_grid_or_board_goes():
    for gone in ("grids", "squares"), ("pieces", "board"):
        edit = editing()
        remove(edit, gone)
        game = built(edit)

        assert [(each.x, each.y) for each in game.starts if game.kinds[each.kind].key == "pawn"] == [
            (-10, 0),
            (50, 0),
        ]


def test_a_removed_row_is_left_out_and_is_accepted_no_more():
    edit = editing()
    remove(edit, ("pieces", "cards", "kinds", "goblin"))

    assert edit.get(("pieces", "cards", "except")) == ["goblin"]
    assert "goblin" not in {kind.key for kind in built(edit).kinds}


def test_a_container_that_a_template_names_keeps_its_key():
    text = GAME.replace("in: deck}", 'in: "{pile}", fields: {pile: deck}}')

    with pytest.raises(PotError, match="by the template"):
        rename(editing(FILES | {"package.yaml": text.encode()}), ("containers", "deck"), "stock")
