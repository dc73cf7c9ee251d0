"""What holds for every game, whatever is asked of it."""

from collections import Counter
from random import Random
from typing import get_args

import pytest
from msgspec import json, msgpack

from pot.model import requests as r
from pot.model.game import COMMON, hand
from pot.model.notes import Ready
from pot.model.sight import insiders, seen_by_all, view_of
from pot.model.sliding import slide
from pot.model.state import SPECTATOR, Refusal, viewer_of
from pot.model.table import Table
from pot.model.view import Update
from tests.games import NAMES, Play, container, down, named, squares, up
from tests.randomplay import MAKERS, random_request


def indexes(table: Table):
    backs = {seat: +counts for seat, counts in table.backs.items() if +counts}
    return table.pieces, table.handles, table.stacks, table.loose, table.shown, backs


def frozen(table: Table) -> bytes:
    return msgpack.encode(
        [table.pieces, table.piles, table.notes, table.stacks, table.height, table.next_number]
    )


def census(table: Table) -> Counter:
    """The pieces of each kind, but for those of which a supply has any number."""
    stocked = {each.supply for each in table.game.containers.values()}
    return Counter(piece.kind for piece in table.pieces.values() if piece.kind not in stocked)


def test_random_play_makes_every_request():
    assert set(MAKERS) == set(get_args(r.TableRequest))


@pytest.mark.parametrize("name", NAMES)
def test_random_play_keeps_the_pieces_the_indexes_and_every_view_right(name):
    play, rng = Play(named(name)), Random(name)
    table, game = play.table, play.game
    supplies = {each.name for each in game.containers.values() if each.supply is not None}
    views = {seats: play.view(*seats) for seats in [(), (1,), (2,), tuple(range(1, len(game.seats) + 1))]}
    pieces = census(table)
    for _ in range(2500 if name == "everything" else 60):
        seat, request = random_request(table, rng)
        before = frozen(table)
        play.now += 1
        changes = play.decide(request, seat)
        if isinstance(request, r.Move) and (slid := slide(table, seat, request)):
            assert msgpack.encode(slid) == msgpack.encode(changes)
        assert frozen(table) == before
        if isinstance(changes, Refusal):
            continue
        play.apply(changes)

        assert census(table) == pieces
        for old, new in [] if isinstance(request, r.Reset) else changes.pieces:
            assert old or request.source in supplies
            assert new or (request.into if isinstance(request, r.Put) else request.to) in supplies
            assert not (old and new) or old.kind == new.kind
        assert indexes(table) == indexes(Table(game, table.pieces.values()))
        assert all(len({piece.z for piece in stack}) == len(stack) for stack in table.stacks.values())
        for piece in table.pieces.values():
            assert bool(piece.handle) == bool(piece.place in game.areas or piece.shown)
            assert piece.place not in game.areas or abs(piece.z) <= table.height[piece.place]
            assert not piece.sealed or (piece.place == COMMON and Ready(piece.sealed).key in table.notes)
        assert set(table.piles) == table.stacks.keys() - game.containers.keys()
        for pile in table.piles.values():
            assert len(table.stacks[pile.name]) > 1 and abs(pile.z) <= table.height[COMMON]
        for seats, view in views.items():
            update = play.update(*seats)
            assert update == view_of(table, changes, viewer_of(*seats) & insiders(game, changes) | SPECTATOR)
            assert seen_by_all(game, changes) in (None, update)
            view.apply(json.decode(json.encode(update), type=Update))
            assert vars(view) == vars(play.view(*seats))


@pytest.mark.parametrize("facing", [up, down])
@pytest.mark.parametrize("snap", [True, False])
def test_a_plain_move_takes_the_short_cuts_and_comes_to_the_same(facing, snap):
    play = Play(up("board") + facing("A"), grids=[squares(board=0)])
    request = r.Move([(play.table.pieces[1].handle, 3.5, 4.5)], snap=snap)
    changes = play.decide(request, 1)
    assert msgpack.encode(slide(play.table, 1, request)) == msgpack.encode(changes)
    play.apply(changes)
    assert json.encode(seen_by_all(play.table.game, changes)) == json.encode(play.update(1))


def state(play: Play):
    """All that matters of a table. In a container only the order counts, and not z."""
    table = play.table
    loose = {
        n: (p.x, p.y, p.z, round(p.angle, 6) % 360) for n, p in table.pieces.items() if p.place in table.loose
    }
    stacks = {name: [piece.number for piece in stack] for name, stack in table.stacks.items()}
    return loose, stacks, {n: (p.place, p.side, p.marks, p.locked) for n, p in table.pieces.items()}


def reach(play: Play, goal: Table) -> None:
    """Bring a table to the goal by moving pieces and changing their faces and marks."""
    table, game = play.table, play.game

    def ask(number: int, make) -> None:
        piece = table.pieces[number]
        play.do(make(piece.handle), game.private.get(piece.place, 1))

    for name, stack in list(table.stacks.items()):
        play.do(r.Draw(name, len(stack), COMMON), game.private.get(name, 1))
    for number in table.pieces.copy():
        ask(number, lambda handle: r.Lock([handle], False))
    # Boards go first, as they carry what lies on them.
    wanted = sorted(goal.pieces.values(), key=lambda piece: (not game.kinds[piece.kind].board, piece.z))
    for want in wanted:
        number, kind = want.number, game.kinds[want.kind]
        area = want.place if want.place in game.areas else COMMON
        if table.pieces[number].place != area:
            ask(number, lambda handle: r.Move([(handle, 0, 0)], COMMON))
            if area != COMMON:
                ask(number, lambda handle, area=area: r.Put([handle], area))
        for _ in kind.faces:
            ask(number, lambda handle: r.NextFace([handle]))
            for name in game.traits[kind.faces[table.pieces[number].side]].marks:
                value = (want.marks or {}).get(name, kind.marks.get(name, 0))
                ask(number, lambda handle, name=name, value=value: r.Mark(handle, name, to=value))
        while table.pieces[number].side != want.side:
            ask(number, lambda handle: r.NextFace([handle]))
        ask(number, lambda handle, want=want: r.Move([(handle, want.x, want.y)], snap=False))
        ask(number, lambda handle, by=want.angle - table.pieces[number].angle: r.Rotate([handle], by))
        ask(number, lambda handle, want=want: r.SetZ([handle], want.z))
        if want.locked:
            ask(number, lambda handle: r.Lock([handle]))
    for name, stack in goal.stacks.items():
        for want in stack[::-1] if game.containers[name].order == "fifo" else stack:
            play.do(r.Put([table.pieces[want.number].handle], name), game.private.get(name, 1))


@pytest.mark.parametrize("seed", range(25))
def test_any_state_can_be_reached_from_any_other(seed):
    rng, plays = Random(seed), []
    for _ in range(2):
        play = Play(
            up("board") + up("die dial pawn chip") + down("A B C W X orc elf", "filo"),
            *(container(order, order=order) for order in ("filo", "fifo", "z", "random")),
            container("own", area=hand(2), owner=2),
            grids=[squares(board=0)],
            free=(2,),
            key=rng.randbytes(8),
        )
        for _ in range(80):
            seat, request = random_request(play.table, rng)
            if not isinstance(changes := play.decide(request, seat), Refusal):
                play.apply(changes)
        # Piles and sealed choices are shortcuts, with names and places of their own.
        for name in list(play.table.piles):
            play.do(r.Draw(name, len(play.table.stacks[name]), COMMON))
        for note in list(play.table.notes.values()):
            if isinstance(note, Ready):
                play.do(r.Unseal(), note.seat)
        plays.append(play)
    start, goal = plays

    reach(start, goal.table)

    assert state(start) == state(goal)
