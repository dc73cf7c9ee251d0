"""Written rules on a real server: changed by consent, revised in a playtest, and played by bots."""

import pytest

from pot.client import RefusedError, host, join
from pot.engine.consent import Propose
from pot.engine.rewriting import Rewrite
from pot.model.view import View
from pot.package import PackageError
from pot_server.revisions import Revisions
from tests.package.making import Maker
from tests.package.test_written import GAME, RULES, WRITTEN, files
from tests.server.inside import running

THREE = RULES.replace("deal 2", "deal 3")


@pytest.fixture(scope="module")
def inside(tmp_path_factory):
    with running(tmp_path_factory.mktemp("written")) as server:
        yield server


@pytest.fixture
def table(inside, tmp_path):
    def table(game=WRITTEN, **how):
        folder = Maker(tmp_path / "game").write(game, files())
        return host(folder, name="Ann", server=str(inside.invite()), **how)

    return table


def have(text, *players):
    for each in players:
        each.wait_until(lambda each=each: each.mirror.package.written_text == text)


def dealt(*players):
    for each in players:
        each.wait_until(lambda each=each: any("share of luck" in line for line in each.log))


def play_out(*players):
    while not players[0].mirror.standing.scores:
        players[0].wait_until(
            lambda: players[0].mirror.standing.scores or any(each.moves for each in players)
        )
        for each in players:
            if each.moves:
                each.play(each.moves[0])


def test_rules_that_all_agree_to_are_played_shown_to_latecomers_verified_and_not_rated(table, inside):
    with table() as ann, join(ann.invite, "Bob") as bob:
        dealt(ann, bob)
        ann.propose_rules(THREE)
        bob.wait_until(lambda: bob.proposal)
        assert (bob.proposal.what, bob.proposal.rules, len(bob.hand)) == ("rules", THREE, 2)
        bob.vote()
        have(THREE, ann, bob)
        assert (len(bob.hand), bob.proposal, bob.log[-1]) == (3, None, "Red changed the rules")
        hand = [card.face for card in bob.hand]
        play_out(ann, bob)
        with join(ann.invite, "Cy", "watch") as cy:
            mirror = cy.mirror
            assert mirror.revised and (mirror.first.written_text, mirror.package.written_text) == (
                RULES,
                THREE,
            )
        start = bob.replay(0)
        assert [card.face for card in View(start.game, start.view).contents("hand:2")] == hand
        verdict = bob.verify()
        assert verdict.fair, verdict
        [result] = inside.tables.rooms[ann.reached_by.table].sitting.book.results
        assert result.flaws == ("changed rules",)
        ann.ask(Propose("rematch"))
        bob.vote()
        ann.propose_rules(RULES)


def test_only_the_host_changes_rules_only_by_consent_and_only_before_the_first_move(table, inside):
    with table() as ann, join(ann.invite, "Bob") as bob:
        dealt(ann, bob)
        with pytest.raises(RefusedError, match="Only the host"):
            bob.propose_rules(THREE)
        with pytest.raises(PackageError, match="did you mean 'deck'"):
            ann.propose_rules(RULES.replace("deck", "dekc"))
        ann.ask(Rewrite(RULES.replace("deck", "dekc")))
        bob.vote()
        ann.wait_until(lambda: ann.log[-1].startswith("The rules stay as they were. rules.txt:2"))
        ann.propose_rules(THREE)
        bob.wait_until(lambda: bob.proposal and bob.proposal.rules == THREE)
        bob.vote(False)
        ann.propose_rules(THREE)
        ann.play(ann.moves[0])
        assert not ann.proposal and not ann.mirror.revised
        with pytest.raises(RefusedError, match="before the first move"):
            ann.propose_rules(THREE)
    with (
        host("tic-tac-toe", server=str(inside.invite())) as ann,
        pytest.raises(RefusedError, match="a program"),
    ):
        ann.ask(Rewrite(RULES))


def test_a_deal_that_the_host_made_alone_is_made_again_with_the_others_luck(table):
    with table() as ann:
        ann.propose_rules(THREE)
        have(THREE, ann)
        with join(ann.invite, "Bob") as bob:
            dealt(bob)
            assert len(bob.hand) == 3


def test_a_free_table_gains_rules_loses_them_and_is_saved_either_way(table, inside, tmp_path):
    with table(GAME, seat="all") as ann:
        for text, cards in (RULES, 2), ("# None\n", 0):
            ann.propose_rules(text)
            have(text, ann)
            ann.save(tmp_path / "a.potsave")
            with host(tmp_path / "a.potsave", server=str(inside.invite()), seat="all") as again:
                for each in ann, again:
                    assert (len(each.hand), bool(each.moves)) == (cards, bool(cards))


def test_agreed_rules_outlive_a_restart_before_or_after_they_are_brought_in(tmp_path, monkeypatch):
    folder = Maker(tmp_path / "game").write(WRITTEN, files())
    with monkeypatch.context() as patch, running(tmp_path / "server") as server:
        patch.setattr(Revisions, "enact", lambda self, room: None)
        with host(folder, server=str(server.invite()), seat="all") as ann:
            ann.propose_rules(THREE)
    for cards in 2, 1:
        with (
            running(tmp_path / "server") as server,
            join(str(server.invite(ann.reached_by.table)), token=ann.token) as back,
        ):
            have(THREE, back)
            back.seat = 1
            back.play(back.moves[0])
            assert len(back.hand) == cards
            back.seat = 2
            back.play(back.moves[0])


def test_a_playtest_takes_up_revised_rules(table):
    with table(GAME, seat="all", playtest=True) as ann:
        ann.revise(ann.mirror.package.rewritten(RULES))
        assert "turn them on" in ann.log[-1] and not ann.moves
        ann.ask(Propose("enforce"))
        ann.play(ann.moves[0])
        ann.revise(ann.mirror.package.rewritten(RULES.replace("if not hand", "if hand")))
        assert len(ann.hand) == 1
        ann.seat = 2
        ann.play(ann.moves[0])
        assert ann.mirror.standing.scores[1] > ann.mirror.standing.scores[0]
        ann.revise(ann.mirror.package.rewritten("variable luck = 0\n" + THREE))
        assert "started again" in ann.log[-1] and len(ann.hand) == 3
        ann.revise(ann.mirror.package.rewritten(""))
        assert not ann.mirror.standing and len(ann.hand) == 3


def test_a_worker_is_sent_the_rules_of_a_game_that_is_not_installed(table, caplog):
    with table() as ann:
        ann.add_bot()
        ann.propose_rules(THREE)
        have(THREE, ann)
        assert ann.hint() in ann.moves
    assert "crashed" not in caplog.text


def test_a_bot_that_opens_does_not_cost_the_host_the_chance_to_change_the_rules(table):
    with table(seat=2) as ann:
        ann.add_bot(level="easy")
        for text, cards in (THREE, 3), (RULES, 2):
            ann.wait_until(lambda: ann.moves)
            ann.propose_rules(text)
            have(text, ann)
            assert len(ann.hand) == cards
        ann.wait_until(lambda: ann.moves)
        ann.play(ann.moves[0])
        with pytest.raises(RefusedError, match="before the first move"):
            ann.propose_rules(THREE)
        play_out(ann)
        assert ann.verify().fair


@pytest.mark.parametrize("rules", ["on", "off"])
def test_the_set_up_is_replayed_after_a_revision_and_then_new_rules(table, rules):
    with table(playtest=True, options={"rules": rules}) as ann:
        first = ann.mirror.package
        more = "  pawn: {size: 10, at: [0, 200], face: [{text: a}]}\ncontainers:\n  bag: {at: [200, 0]}\n"
        text = first.files["package.yaml"].decode().replace("containers:\n", more)
        ann.revise(first.revised({"package.yaml": text.encode()}))
        ann.propose_rules(THREE)
        have(THREE, ann)
        assert ann.replay(0).package.hash == first.hash
