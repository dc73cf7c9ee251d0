"""Undo, consent and the replay, through a real server."""

import pytest

from pot.client import RefusedError, join
from pot.engine.consent import Propose
from pot.engine.players import Unseat
from pot.model import requests
from pot.model.game import hand
from pot_server.room import SNAPSHOT_EVERY
from tests.serving import Bare, ask


def man(player):
    return next(piece for piece in player.table if player.name_of(piece) == "man")


def places(past):
    return {piece.place for piece in past.view.pieces} - {"table"}


def test_undo_and_an_open_proposal_outlive_the_server(own_server, game):
    invite = own_server.open(game, 2)
    with join(invite, "Ann") as ann, join(invite, "Bob") as bob:
        start = ann.table
        [card] = ann.draw("deck")
        ann.move(man(ann), 70, -70)
        own_server.restart()
        ann.undo()
        assert ann.table == start
        assert ann.log[-1] == "You undid “You moved man to d4”"

        ann.undo()
        own_server.restart()
        bob.wait_until(lambda: bob.proposal)
        assert not bob.proposal.move.faces
        bob.vote()
        ann.wait_until(lambda: not ann.hand)
        assert bob.log[-3:] == [
            "South asked to take a move back",
            "You agreed to take a move back",
            "South rewound the table to before “South drew a card from Deck”",
        ]
        assert ann.draw("deck")[0].face == card.face
        with pytest.raises(RefusedError, match="nothing to redo"):
            ann.redo()
    assert own_server.log == ""


def test_a_replay_shows_what_the_player_saw_until_all_agree(invite):
    with join(invite, "Ann") as ann, join(invite, "Bob") as bob:
        ann.deal("deck", 2)
        bob.wait_until(lambda: bob.hand)
        bob.ask(requests.Rotate([bob.hand[0].handle], 90))
        bob.move(bob.hand[0], 0, 300, "down")

        assert [(places(past), past.steps) for past in map(ann.replay, range(3))] == [
            (set(), 2),
            ({hand(1)}, 2),
            ({hand(1)}, 2),
        ]
        assert ann.replay(99).step == 2
        assert (bool(ann.replay(2).view.events[0].faces), bool(bob.replay(2).view.events[0].faces)) == (0, 1)

        ann.ask(Propose("end"))
        assert places(ann.replay(1)) == {hand(1)}
        bob.vote()
        ann.deal("deck")
        assert [places(ann.replay(step)) for step in (2, 3)] == [{hand(1), hand(2)}, {hand(1)}]


def test_one_who_takes_over_a_seat_does_not_see_its_earlier_hands(invite):
    with join(invite, "Ann") as ann, join(invite, "Bob") as bob:
        bob.put(*bob.draw("deck"), "deck")
        bob.draw("deck")
        ann.ask(Unseat(2))
        with join(invite, "Cy") as cy:
            assert [cy.replay(step).seats for step in range(4)] == [()] * 4
            assert not cy.replay(1).view.events[0].faces
        assert [bob.replay(step).seats for step in range(4)] == [(2,)] * 4


def test_the_host_does_not_get_round_a_player_by_freeing_their_seat(invite):
    with join(invite, "Ann") as ann:
        with join(invite, "Bob") as bob:
            bob.draw("deck")
            ann.ask(Unseat(2))
            ann.ask(Propose("save"))
            assert ann.proposal.waiting == (2,)
            bob.vote(False)
        ann.wait_until(lambda: ann.mirror.people.present == [1])
        ann.ask(Propose("open"))
        past = ann.replay(1)
        assert (past.opened, past.seats, past.view.events[0].faces) == (1, (1,), ())


def test_every_step_is_found_across_snapshots_and_a_restart(own_server, game):
    invite, token = own_server.open(game, 2), "t" * 16
    with Bare(invite) as bare:
        handle = bare.hello(token=token)["view"]["pieces"][0][0]
        bare.send(ask(1, 1, "lock", pieces=[handle], locked=False))
        # Each of these fills a snapshot's worth of the journal.
        for step in range(2, 8):
            bare.send(ask(2 * step, 1, "move", spots=[[handle, step, 0]], snap=False))
            bare.send(ask(2 * step + 1, 1, "draw", source="chips", to="box", count=SNAPSHOT_EVERY // 2 + 1))
        while bare.until("done")["seq"] < 15:
            pass
    own_server.restart()
    with join(invite, token=token) as ann:
        for step in range(2, 14):
            past = ann.replay(step)
            assert (past.step, past.view.events[0].verb) == (step, "draw" if step % 2 else "move")
            assert next(piece.x for piece in past.view.pieces if piece.handle == handle) == step // 2 + 1


def test_of_a_flood_of_seeks_few_are_answered_and_the_last_always(invite):
    with Bare(invite) as bare:
        bare.hello()
        bare.send(ask(1, 1, "draw", source="deck"))
        bare.until("done")
        bare.send(*[{"is": "seek", "step": 0}] * 300, {"is": "seek", "step": 1})
        answers = 1
        while bare.until("past")["step"] == 0:
            answers += 1
        assert answers < 10
