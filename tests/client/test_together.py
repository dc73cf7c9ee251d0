"""What several players do at one real table."""

import pytest

from pot.client import RefusedError, host, join
from pot.engine.players import Unseat
from pot.engine.refereeing import Act
from tests.serving import Bare, ask


@pytest.mark.parametrize(("left", "answers"), [(2, ["done", "done"]), (1, ["done", "refused"])])
def test_two_who_draw_in_the_same_instant_never_get_the_same_card(invite, left, answers):
    with Bare(invite) as south, Bare(invite) as north:
        south.hello(), north.hello()
        south.send(ask(1, 1, "draw", source="deck", count=8 - left, to="box"))
        south.until("done")
        for seat, player in enumerate((south, north), 1):
            player.send(ask(2, seat, "draw", source="deck", to="table", facing="up"))
        heard = [player.until("done", "refused") for player in (south, north)]
        assert sorted(each["is"] for each in heard) == answers
        assert all(each["is"] == "done" or each["reason"].endswith("eck is empty.") for each in heard)
        with join(invite) as watcher:
            cards = [piece.face for piece in watcher.table if watcher.view.game.traits[piece.face].card]
            assert len(cards) == len(set(cards)) == left


def test_all_are_told_when_the_host_frees_a_seat_that_holds_secrets(invite):
    with join(invite, "Ann") as ann, join(invite, "Bob") as bob, join(invite, "Cy") as watcher:
        bob.draw("deck")
        ann.ask(Unseat(2))
        for each in ann, bob, watcher:
            each.wait_until(lambda each=each: "The host freed North's seat, which Bob had" in each.log)


def test_a_legal_move_with_a_number_too_large_to_store_is_refused_and_drops_nobody(server):
    with host("tic-tac-toe", options={"rules": "on"}, server=server.invite, seat="all") as both:
        with pytest.raises(RefusedError, match="Malformed"):
            both.ask(Act(both.moves[0], (2**64,)), timeout=5)
        both.play(both.moves[0])
