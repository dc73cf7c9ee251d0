"""A server cannot pick a player's hand by a change of seats, and be called fair."""

import pytest
from msgspec.structs import replace

from pot.client import host, join
from pot.engine import answering, refereeing
from pot.engine.consent import Propose, Vote
from pot.engine.journal import Entry
from pot.engine.refereeing import Resign
from pot.model.state import Changes
from pot_server.client import ServerActor
from tests.server.inside import on_reactor, running


@pytest.fixture
def table(tmp_path):
    with (
        running(tmp_path) as server,
        host("hearts", server=str(server.invite())) as ann,
        join(ann.invite) as bob,
    ):
        [room] = server.tables.rooms.values()
        yield room, ann, bob


def verdicts(ann, bob):
    ann.add_bot()
    ann.ask(Resign())
    return ann.verify(), bob.verify()


def test_a_swap_that_a_player_did_not_agree_to_is_a_doubt(table):
    room, ann, bob = table

    def vote_for_bob():
        sitting = room.sitting
        vote = Vote(sitting.votes.count, True)
        room.commit(answering.ask(sitting, sitting.players.in_seat(2), 0, 2, vote, 0), ServerActor())

    ann.ask(Propose("swap", 3))
    on_reactor(vote_for_bob)
    ann.wait_until(lambda: ann.seat == 3)
    hers, his = verdicts(ann, bob)
    assert hers.fair and his.doubts == [
        "1 new deal came from a swap of seats, or from rules, that you did not agree to."
    ]


def test_a_swap_to_another_seat_than_was_agreed_is_forged(table, monkeypatch):
    _, ann, bob = table
    play_again = refereeing.play_again
    with monkeypatch.context() as patch:
        patch.setattr(refereeing, "play_again", lambda *given: play_again(*given[:3], {1: 4}))
        ann.ask(Propose("swap", 3))
        bob.vote()
    ann.wait_until(lambda: ann.seat == 4)
    assert all("forged" in each.fault for each in verdicts(ann, bob))


def test_a_seat_that_is_given_after_the_deal_is_a_doubt(table):
    room, ann, bob = table

    def move_bob():
        old = room.sitting.players.in_seat(2)
        moved = [(old, replace(old, seats=(3,)))]
        room.commit(Entry(0, 0, 0, 0, None, Changes(), players=moved), ServerActor())

    on_reactor(move_bob)
    hers, his = verdicts(ann, bob)
    assert hers.fair and his.doubts == ["You were given a seat after its hand had been dealt."]
