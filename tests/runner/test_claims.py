"""Claims, ranges of amounts, pictures and the score sheet, at a trial game that has them all."""

from random import Random

import pytest

from pot.client import RefusedError, host, join
from pot.engine import refereeing
from pot.engine.consent import Vote
from pot.engine.refereeing import Act, Resign
from pot.engine.undoing import Undo
from pot.model.notes import Picture, Tally
from pot.rules import Gesture
from pot.runner.conformance import check
from pot.runner.loading import variant
from tests.secrecy.refereed import Refereed
from tests.secrecy.rooms import messages
from tests.serving import Served

SNAP, PASS = Gesture(word="Snap"), Gesture(word="Pass")


@pytest.fixture
def table(high_card):
    """South has the cards 0 to 2, West 3 to 5, and East 6 to 8."""
    chosen = variant("snap")
    return Refereed(chosen, type(chosen.rules.start(Random(0)))((0o7, 0o70, 0o700)))


def refusal(table, seat, gesture):
    assert not table.send(seat, Act(gesture))
    return messages(table.clients[seat].data)[-1].reason


def show_a_card(table):
    assert table.send(1, Act(Gesture(word="Stake", amount=17)))
    assert table.send(1, Act(Gesture("hand:1", kinds=("c1",))))


def test_it_conforms(high_card):
    check("snap", games=5)


def test_an_amount_is_any_in_its_range_and_shows_in_the_picture(table):
    for amount in (1, 51, -3):
        assert refusal(table, 1, Gesture(word="Stake", amount=amount)) == "Choose from 2 to 50."
    assert refusal(table, 1, Gesture(word="Stake", amount=5, most=2**70)) == "The rules do not allow that."
    assert refusal(table, 2, Gesture(word="Stake", amount=5)) == "It is South's turn."

    assert table.send(1, Act(Gesture(word="Stake", amount=50)))

    assert table.table.notes["standing"].picture == Picture(
        ("Stakes 50", "", ""), (("South", "West", "East"),)
    )


def test_claims_wait_for_the_whole_time_and_count_in_the_order_of_the_actors(table):
    show_a_card(table)
    assert table.send(3, Act(SNAP)) and table.send(2, Act(SNAP))
    assert refusal(table, 2, PASS).startswith("You have answered.")
    assert refusal(table, 1, SNAP) == "Wait for West and East."
    table.clock.advance(2.9)
    standing = table.table.notes["standing"]
    assert (standing.waiting, standing.until, refereeing.choices(table.sitting)) == ((2, 3), 3, {})

    table.clock.advance(0.1)

    assert table.table.notes[Tally.key_of(1)] == Tally(1, "Card 1", (0, 17, 0), "West takes it")
    assert table.table.notes["standing"].until == 0


def test_whoever_is_silent_claims_nothing(table):
    show_a_card(table)
    table.clock.advance(3)
    assert table.table.notes[Tally.key_of(1)].points == (17, 0, 0)


@pytest.mark.parametrize("seconds", [1, 3])
def test_a_claim_is_taken_back_with_the_move_that_it_answered(table, seconds):
    show_a_card(table)
    table.send(3, Act(SNAP))
    table.clock.advance(seconds)
    table.send(1, Undo())
    for seat in (2, 3):
        assert table.send(seat, Vote(table.sitting.votes.proposal.number, True))
    table.clock.advance(9)
    assert Tally.key_of(1) not in table.table.notes

    assert table.send(1, Act(Gesture("hand:1", kinds=("c2",))))
    table.clock.advance(3)

    assert table.table.notes[Tally.key_of(1)] == Tally(1, "Card 2", (17, 0, 0), "South takes it")


def test_a_resignation_ends_the_time_for_claims(table):
    show_a_card(table)
    table.send(3, Act(SNAP))
    table.send(2, Resign())
    assert table.table.notes["standing"].scores == (1, 0, 1) and refereeing.due(table.sitting) is None


def test_a_claim_outlives_a_kill_and_the_game_is_proven_fair(high_card, tmp_path):
    with (
        Served(tmp_path / "data") as server,
        host("snap", server=server.invite) as south,
        join(south.invite, "Bob") as west,
        join(south.invite, "Cy") as east,
    ):
        players = south, west, east
        for each in players:
            each.wait_until(lambda: sum("share of luck" in line for line in each.log))  # noqa: B023

        def answer(shower, claimer):
            shower.wait_until(lambda: shower.moves and shower.moves[0].most)
            shower.play(Gesture(word="Stake", amount=17))
            shower.play(min(shower.moves, key=lambda move: int(move.kinds[0][1:])))
            claimer.wait_until(lambda: PASS in claimer.moves)
            claimer.play(claim := claimer.moves[-1])
            return claimer.seat if claim == SNAP else shower.seat

        taker = answer(south, east)
        answer(west, south)
        until = south.mirror.standing.until

        server.restart()

        south.wait_until(lambda: south.mirror.standing.until > until)
        with pytest.raises(RefusedError, match="You have answered"):
            south.play(PASS)
        assert south.mirror.view.notes[Tally.key_of(1)].points[taker - 1] == 17
        east.ask(Resign())
        for each in players:
            verdict = each.verify()
            assert verdict.fair and verdict.lucky and verdict.choices == 4, verdict
