"""Friends choose their partners by swapping seats between games."""

from contextlib import ExitStack

import pytest

from pot.client import RefusedError, host, join
from pot.engine.consent import Propose
from pot.engine.hosting import Kick
from pot.engine.players import Say, Unseat
from pot.engine.refereeing import Resign
from pot.model.requests import WriteLabel
from tests.serving import Served


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("swapping") / "data") as served:
        yield served


class Friends(ExitStack):
    def __init__(self, server, game, **options):
        super().__init__()
        self.all = [self.enter_context(host(game, server=server.invite, name="Ann", **options))]

    def come(self, *names):
        for name in names:
            self.all.append(self.enter_context(join(self.all[0].invite, name)))
        self.catch_up()
        return self.all

    def catch_up(self):
        for each in self.all:
            each.ask(Say("Here"))

    def swap(self, asker, seat):
        asker.ask(Propose("swap", seat))
        for each in self.all:
            if each is not asker:
                each.vote()
        self.catch_up()

    def hands(self):
        return [frozenset(map(each.name_of, each.hand)) for each in self.all]

    def resign(self):
        self.all[0].ask(Resign())
        self.catch_up()


def test_a_swap_deals_again_so_that_nobody_knows_two_hands_and_is_proven_fair(server):
    with Friends(server, "hearts") as friends:
        ann, bob, cy, di = friends.come("Bob", "Cy", "Di")
        before = friends.hands()
        friends.swap(bob, 3)
        assert [each.seat for each in friends.all] == [1, 3, 2, 4]
        after = friends.hands()
        assert not set(before) & set(after) and len(frozenset().union(*after)) == 52
        assert len([line for line in di.log if line.startswith(("Bob moved to", "Cy moved to"))]) == 2
        assert {bob.name_of(each) for each in bob.replay(0).view.pieces} == after[1]
        friends.resign()
        assert [each.verify().heading for each in (ann, bob, cy, di)] == ["Fair"] * 4


def test_those_who_come_after_a_swap_still_have_a_share_in_the_deal(server):
    with Friends(server, "hearts") as friends:
        ann, bob = friends.come("Bob")
        friends.swap(bob, 3)
        with pytest.raises(RefusedError, match="when every seat is taken"):
            ann.ask(Resign())
        friends.come("Cy", "Di")
        assert [each.seat for each in friends.all] == [1, 3, 2, 4]
        friends.resign()
        assert [each.verify().heading for each in friends.all] == ["Fair"] * 4


def test_the_last_vote_may_be_that_of_one_whose_seat_was_freed(server):
    with Friends(server, "hearts") as friends:
        ann, _ = friends.come("Bob")
        ann.ask(Unseat(2))
        friends.swap(ann, 3)
        ann.add_bot()
        ann.ask(Resign())
        assert (ann.seat, ann.verify().fault) == (3, "")


def test_one_refusal_leaves_the_seats_and_the_deal_alone(server):
    with Friends(server, "hearts") as friends:
        ann, bob, cy = friends.come("Bob", "Cy")
        before = friends.hands()
        ann.ask(Propose("swap", 2))
        bob.vote()
        cy.vote(False)
        friends.catch_up()
        assert (ann.seat, friends.hands()) == (1, before)


def test_seats_are_swapped_only_between_games(server):
    with Friends(server, "tic-tac-toe") as friends:
        ann, bob = friends.come("Bob")
        friends.swap(ann, 2)
        bob.play(bob.moves[0])
        with pytest.raises(RefusedError, match="only before the first move, or when the game is over"):
            ann.ask(Propose("swap", 1))
        friends.resign()
        friends.swap(ann, 1)
        assert (ann.seat, bob.seat, len(ann.moves)) == (1, 2, 9)


@pytest.mark.parametrize(
    ("rules", "seat", "reason"),
    [
        ("on", 0, "another seat"),
        ("on", 1, "another seat"),
        ("on", 3, "another seat"),
        ("off", 2, "without rules"),
    ],
)
def test_a_swap_needs_rules_and_another_seat(server, rules, seat, reason):
    with Friends(server, "tic-tac-toe", options={"rules": rules}) as friends:
        [ann] = friends.all
        with pytest.raises(RefusedError, match=reason):
            ann.ask(Propose("swap", seat))


@pytest.mark.parametrize("removal", [Kick(2), Unseat(2)])
def test_the_host_cannot_pick_a_deal_behind_the_back_of_one_who_has_a_share_in_it(server, removal):
    with Friends(server, "hearts") as friends:
        ann, bob = friends.come("Bob")
        bob.close()
        ann.wait_until(lambda: len(ann.mirror.people.present) == 1)
        ann.ask(removal)
        with pytest.raises(RefusedError, match="Bob has a share in this deal"):
            ann.ask(Propose("swap", 3))
        with join(ann.invite, "Cy"):
            ann.ask(Propose("swap", 3))


def test_a_swap_that_can_no_longer_be_made_lapses(server):
    with Friends(server, "tic-tac-toe") as friends:
        ann, bob = friends.come("Bob")
        ann.ask(Propose("swap", 2))
        bob.ask(WriteLabel("Hello", 0, 0))
        assert not bob.proposal


def test_after_a_swap_no_bot_guards_the_hand_that_a_person_had(server, tmp_path):
    with Friends(server, "hearts") as friends:
        ann, *_ = friends.come("Bob", "Cy", "Di")
        friends.resign()
        friends.swap(ann, 2)
        for each in friends.all[1:]:
            each.close()
        for seat in 1, 3, 4:
            ann.ask(Unseat(seat))
        ann.add_bot()
        ann.ask(Resign())
        ann.ask(Propose("swap", 1))
        ann.wait_until(lambda: ann.seat == 1)
        ann.save(tmp_path / "a.potsave")


def test_new_rules_deal_again_only_if_all_who_have_a_share_agree(server):
    with Friends(server, "crazy-eights", seats=2) as friends:
        ann, bob = friends.come("Bob")
        text = ann.mirror.package.written_text + "\n# Again\n"
        ann.propose_rules(text)
        bob.vote()
        ann.wait_until(lambda: ann.mirror.package.written_text == text)
        friends.resign()
        assert ann.verify().fair and bob.verify().fair
    with Friends(server, "crazy-eights", seats=2) as friends:
        ann, _ = friends.come("Bob")
        ann.kick("Bob")
        with pytest.raises(RefusedError, match="Bob has a share in this deal"):
            ann.propose_rules(text)
