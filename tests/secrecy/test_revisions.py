"""The two-table test, across a revision. It may tell where the pieces that the designer changed had lain."""

from random import Random

import pytest
from msgspec.structs import replace

from pot.engine.sitting import first_snapshot
from pot.model import revising, sight
from pot.model.matching import Matching
from pot.model.state import EVERYONE
from pot.model.table import Table
from pot.model.view import View
from pot.protocol.messages import Welcome
from tests.games import KEY, named
from tests.randomplay import random_request
from tests.revisions import random_revision
from tests.secrecy import oracle
from tests.secrecy.rooms import Scene, messages
from tests.secrecy.test_two_tables import Leak
from tests.secrecy.twins import twin


def revised(snapshot, matching, seat):
    scene = Scene(matching.old, KEY, snapshot)
    scene.connect(seat)
    scene.revise(matching)
    scene.connect(seat, "" if seat else "a newcomer")
    return scene.table, scene.clients[seat].data


def unrevealed(before, after, matching, seat):
    """The table without what is removed, gets another back or first container, or comes into sight."""
    old, new = matching.old, matching.new
    told, backs = oracle.knowledge(after, seat)
    seen = told | (backs - {matching.numbers.get(each) for each in oracle.knowledge(before, seat)[1]})
    drawn = sorted(
        n
        for n, each in before.pieces.items()
        if n >= len(old.starts) and matching.kinds.get(each.kind) in matching.supplied
    )
    numbers = matching.numbers | {was: now for now, was in enumerate(drawn, len(new.starts))}

    def back(game, kind):
        face = game.kinds[kind].back_face
        return None if face is None else game.faces[face]

    def stays(piece):
        if (number := numbers.get(piece.number)) is None or number in seen or number in new.anchors:
            return False
        was = old.starts[piece.number].place if piece.number in matching.numbers else None
        moves = was in old.containers and matching.places.get(was) != new.starts[number].place
        return not moves and back(old, piece.kind) == back(new, matching.kinds[piece.kind])

    return Table(old, filter(stays, before.pieces.values()), before.piles.values())


def two_tables(steps):
    game, rng = named("everything"), Random(0)
    scene = Scene(game, KEY, first_snapshot(game, KEY))
    for seat in range(4):
        scene.connect(seat)
    for step in range(steps):
        for _ in range(4):
            scene.send(*random_request(scene.table, rng))
        seat, before, snapshot = rng.randrange(4), scene.table, scene.sitting.snapshot()
        matching = Matching(game, random_revision(game, rng))
        after, data = revised(snapshot, matching, seat)
        other = twin(snapshot, before, unrevealed(before, after, matching, seat), seat, 0, Welcome, rng)
        if data != revised(other, matching, seat)[1]:
            raise Leak(step, seat, matching.events)
        *_, last = (each for each in messages(data) if isinstance(each, Welcome))
        oracle.check_view(after, seat, View(matching.new, last.view))


def test_a_revision_tells_only_where_the_changed_pieces_were():
    two_tables(200)


def _by_number(self, area, pieces, true=revising._Transfer._untouched):
    found = true(self, area, pieces).items()
    return {number: pair for number, pair in found if self._table.pieces[number].kind == pair[0].kind}


def _sorted_deck(self, draft, name, true=revising._Transfer._slip_in):
    true(self, draft, name)
    draft.restack(name, sorted(draft.stack(name).pieces(), key=lambda piece: piece.number))


def _keeps_names(event, viewer):
    return event if event.told & viewer else replace(event, faces=(), told=EVERYONE)


LEAKS = {
    "old lines of the log name every piece": (sight, "_told", _keeps_names),
    "only the very card that began at a spot follows the package": (
        revising._Transfer,
        "_untouched",
        _by_number,
    ),
    "a deck that gains a card is sorted": (revising._Transfer, "_slip_in", _sorted_deck),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_found(leak, monkeypatch):
    monkeypatch.setattr(*LEAKS[leak])
    with pytest.raises(Leak):
        two_tables(200)
