"""A request costs as much as the pieces that it touches. Counted in calls and bytes, which never vary."""

import sys
import tracemalloc
from functools import cache

import pytest

from pot.model import requests as r
from pot.model.game import COMMON, hand
from tests.games import Play, container, down, up

SMALL = {
    "move": lambda play: r.Move(play.spot("orc", 1, 1)),
    "lower": lambda play: r.SetZ(play.handles("orc"), "bottom"),
    "rotate": lambda play: r.Rotate(play.handles("orc"), 90),
    "roll": lambda play: r.Roll(play.handles("die")),
    "mark": lambda play: r.Mark(play["orc"].handle, "life", 1),
    "turn": lambda play: r.NextFace(play.handles("die")),
    "draw": lambda play: r.Draw("deck"),
    "draw at random": lambda play: r.Draw("deck", to=COMMON, pick="random"),
    "deal": lambda play: r.Deal("deck"),
    "put": lambda play: r.Put(play.handles("C"), "deck", bottom=True),
    "group": lambda play: r.Group(play.handles("D E")),
    "peek": lambda play: r.Peek(play.handles("W")),
    "show": lambda play: r.Show(play.handles("X"), [2]),
    "seal": lambda play: r.Seal(play.handles("Y")),
    "pass the turn": lambda play: r.PassTurn(),
}


@cache
def table_of(size: int) -> Play:
    few = up("orc die C D E") + down("W") + up("X Y", hand(1))
    return Play(few + up("A") * size + down("B", "deck") * size, container("deck"), container("discard"))


def cost(play: Play, request: r.Request) -> tuple[int, int]:
    """The calls that a request makes from deciding to viewing, and the memory that deciding takes."""
    tracemalloc.start()
    play.decide(request)
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        play.do(request)
        play.update(1)
    finally:
        sys.setprofile(None)
    return len(calls), memory


@pytest.mark.parametrize("name", SMALL)
def test_a_request_costs_no_more_on_a_crowded_table(name):
    (calls, memory), (more_calls, more_memory) = (
        cost(play, SMALL[name](play)) for play in (table_of(52), table_of(5000))
    )

    assert more_calls < calls * 1.5 and more_memory < memory + 4000


@pytest.mark.parametrize(
    "make",
    [
        lambda n: r.Shuffle("deck"),
        lambda n: r.Deal("deck", n // 3),
        lambda n: r.Reset(),
        lambda n: r.MovePile("deck", 0, 0),
        lambda n: r.Pour("deck", "discard", bottom=True),
        lambda n: r.Pour("deck", hand(2)),
        lambda n: r.Cut("deck"),
        lambda n: r.TurnOver("deck"),
        lambda n: r.Spread("deck"),
        lambda n: r.Gather("deck"),
    ],
)
def test_a_request_on_all_the_pieces_costs_in_proportion(make):
    few, many = (cost(table_of.__wrapped__(size), make(size))[0] for size in (60, 600))

    assert many < few * 11
