"""A short run of the simulation, and a planted fault for each of its checks."""

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest

from pot.client.connection import Connection
from pot.engine import saving
from pot.engine.answering import AnyRequest
from pot.engine.journal import Progress
from pot.model import sight
from pot.model.state import EVERYONE
from pot.model.table import Table
from pot.model.view import View
from pot_server import room, telling
from tests.randomplay import MAKERS
from tests.simulation.asking import OTHERS
from tests.simulation.checks import Fault
from tests.simulation.evening import Evening
from tests.simulation.world import World


def test_it_makes_every_request():
    assert {*MAKERS, *OTHERS} == set(get_args(AnyRequest))


@pytest.mark.parametrize(("game", "rules"), [("homely", False), ("hearts", True)])
def test_all_end_with_the_servers_view_whatever_goes_wrong(game, rules):
    wanted, counts = ["cuts", "stalls", "kills", "views", "heard by spectators"], Counter()
    wanted += ["Act done", "bots' moves"] if rules else ["Draw done"]
    for seed in range(11, 99):
        counts += Evening(seed, game, rules).play(300).counts
        if all(counts[each] for each in wanted):
            return
    pytest.fail(f"too little happened: {counts}")


def test_a_seed_gives_the_same_evening_again():
    first, again = (Evening(3, "homely").play(80) for _ in range(2))
    assert (first.trace.digest(), first.counts) == (again.trace.digest(), again.counts)


def _keeping_void_handles(apply):
    def planted(view, update):
        gone = {handle: view.pieces[handle] for handle, _ in update.gone}
        apply(view, update)
        view.pieces |= gone

    return planted


def _leaving_a_copy(remove):
    def planted(table, piece):
        remove(table, piece)
        if piece.place == "deck":
            table.stacks.setdefault("discards", []).insert(0, piece)

    return planted


# The check that must fail, where the fault is planted, and what takes the place of what was there.
PLANTS = {
    "a client keeps void handles": ("view", View, "apply", _keeping_void_handles),
    "a drawn card is doubled": ("pieces", Table, "_remove", _leaving_a_copy),
    "updates show every hand": (
        "secret",
        telling,
        "view_of",
        lambda real: lambda t, c, _: real(t, c, EVERYONE),
    ),
    "a bag shows its top": (
        "secret",
        sight,
        "top_face",
        lambda _: lambda game, _, top: game.kinds[top.kind].faces[0],
    ),
    "a request that is sent again applies again": ("request", Progress, "advance", lambda _: lambda *_: None),
    "a piece cannot be saved": ("save", saving, "MAX_LENGTH", lambda _: 1),
    "a client sends nothing": ("stuck", Connection, "_send", lambda _: lambda *_: None),
    "the server raises": ("error", room.Room, "commit", lambda _: None),
}


@pytest.mark.parametrize("plant", PLANTS)
def test_a_planted_fault_is_found(plant, monkeypatch):
    check, owner, name, spoil = PLANTS[plant]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    with pytest.raises(Fault, match=f"^{check}:"):
        for seed in range(30):
            Evening(seed, "homely").play(150)


def test_another_thread_takes_none_of_an_evenings_luck(tmp_path):
    def luck(disturbed):
        with World(1).in_place(tmp_path), ThreadPoolExecutor() as pool:
            if disturbed:
                pool.submit(secrets.token_hex).result()
            return secrets.token_hex(4)

    assert luck(True) == luck(False)
