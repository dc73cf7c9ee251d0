"""A table goes over to a revised game."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from msgspec import msgpack
from msgspec.structs import astuple

from pot.client.words import Teller
from pot.engine import saving
from pot.engine.consent import Propose
from pot.engine.journal import Entry, Snapshot
from pot.engine.sitting import Sitting, first_snapshot
from pot.engine.undoing import Undo
from pot.model import requests as r
from pot.model.chance import Chance
from pot.model.game import BOX, COMMON, hand
from pot.model.matching import Matching
from pot.model.revising import carried_over
from pot.model.sight import whole_view
from pot.model.view import Update, View
from pot.protocol.messages import Grab, Welcome
from tests.games import KEY, KIND, Play, container, down, game, named, squares, up
from tests.randomplay import random_request
from tests.revisions import random_revision, renumbered
from tests.secrecy.rooms import Scene, messages

DECK = container("deck", facing="down")


def revise(play, new, key=KEY):
    """Gives the revision's lines of the log."""
    matching = Matching(play.game, new)
    play.game, play.table = new, carried_over(play.table, matching, Chance(key, 99))
    return list(map(Teller(new, ()).tell, matching.events))


def by_key(table):
    """Each piece with all but its numbers."""
    kinds = table.game.kinds
    return Counter(
        (kinds[each.kind].key, *astuple(each)[2:-2], str(each.marks), each.sealed)
        for each in table.pieces.values()
    )


def test_added_cards_go_to_any_depth_of_their_deck_and_the_rest_keep_their_order():
    depths = set()
    for seed in range(30):
        play = Play(down("A B C D", "deck"), DECK)
        play.do(r.Draw("deck"))
        assert revise(play, game(down("D E C B A", "deck"), DECK), bytes([seed]))[1:] == [
            "The revision added E"
        ]
        deck = play.keys("deck").split()
        depths.add(deck.index("E"))
        assert ([key for key in deck if key != "E"], play.keys(hand(1))) == (["A", "B", "C"], "D")
    assert depths == {0, 1, 2, 3}


def test_a_copy_more_for_each_seat_goes_to_each_seat():
    decks = container("deck:1"), container("deck:2")
    play = Play(up("A A", "deck:1") + up("A A", "deck:2"), *decks)
    play.do(r.Draw("deck:2", 2))
    revise(play, game(up("A A A", "deck:1") + up("A A A", "deck:2"), *decks))
    assert [play.keys(place) for place in ("deck:1", "deck:2", hand(1))] == ["A A A", "A", "A A"]


def test_an_untouched_board_follows_the_package_and_carries_what_was_laid_on_it():
    play = Play(up("board", locked=True) + up("pawn chip", x=300), grids=[squares(board=0)])
    play.do(r.Move(play.spot("pawn", 50, 50)))
    play.do(r.Move(play.spot("chip", 250, 250)))
    revise(play, game(up("board", x=-100, locked=True) + up("pawn chip", x=400), grids=[squares(board=0)]))
    assert [play.at(key) for key in ("board", "pawn", "chip")] == [(-100, 0), (-50, 50), (250, 250)]


def test_a_pile_ends_with_its_last_piece_but_one():
    play = Play(up("A B C D", x=9))
    play.pile("A B"), play.pile("C D")
    assert revise(play, game(up("A", x=9)))[1:] == ["The revision removed B, C and D"]
    assert (play.table.piles, play.keys(COMMON), play.at("A")) == ({}, "A", (9, 0))


def test_a_renamed_container_keeps_its_pieces_and_a_removed_one_gives_them_up():
    tray, stash = container("tray", x=99), container("stash", area=hand(1))
    play = Play(down("A B C D", "deck"), DECK, tray, stash)
    play.do(r.Draw("deck", 1, "tray"))
    play.do(r.Draw("deck", 1, "stash"))
    lines = revise(play, game(down("A B C D", "stock"), container("stock", x=5)))
    assert [play.keys(place) for place in ("stock", BOX, hand(1))] == ["A B", "D", "C"]
    assert lines[1].startswith("The revision removed the tray and the stash")


def test_cards_that_move_to_another_deck_do_so_unless_they_have_been_drawn():
    play = Play(down("A B C", "deck"), DECK)
    play.do(r.Draw("deck"))
    revise(play, game(down("A", "deck") + down("B C", "events"), DECK, container("events", x=80)))
    assert [play.keys(place) for place in ("deck", "events", hand(1))] == ["A", "B", "C"]


def test_what_came_from_a_supply_lasts_as_long_as_the_supply():
    bank = container("bank", supply=KIND["chip"])
    play = Play([], bank)
    play.do(r.Draw("bank", 2))
    revise(play, game(up("A B C"), bank))
    assert play.keys(hand(1)) == "chip chip"
    assert "ended the supply of chip" in revise(play, game(up("A B C")))[1]
    assert play.keys(hand(1)) == ""


def test_a_sealed_choice_that_loses_a_card_goes_back_to_its_hand():
    play = Play(up("A B", hand(1)) + up("C", hand(2)))
    play.do(r.Seal(play.handles("A B")))
    play.do(r.Seal(play.handles("C")), 2)
    revise(play, game(up("A", hand(1)) + up("C", hand(2))))
    assert (play.keys(hand(1)), play["C"].sealed, list(play.table.notes)) == ("A", 2, ["ready:2"])


def test_a_card_stays_face_down_when_it_gains_a_face():
    play = Play(down("A"))
    kinds = list(play.game.kinds)
    front, back = kinds[KIND["A"]].faces
    kinds[KIND["A"]] = replace(kinds[KIND["A"]], faces=(front, kinds[KIND["B"]].faces[0], back), back=2)
    revise(play, replace(play.game, kinds=tuple(kinds), starts=(replace(play.game.starts[0], side=2),)))
    assert play["A"].side == 2


class Stored(Scene):
    """It keeps its journal, and each client's view as the bytes sent to it make it."""

    def __init__(self, game):
        super().__init__(game, KEY, first_snapshot(game, KEY))
        self.snapshot, self.entries, self.views = msgpack.encode(self.sitting.snapshot()), [], {}
        for seat in range(len(game.seats) + 1):
            self.connect(seat)

    def append(self, table, entry, snapshot):
        self.snapshot, self.entries = (
            (snapshot[2], []) if snapshot else (self.snapshot, [*self.entries, entry[2]])
        )

    def restart(self):
        sitting = Sitting(self.table.game, KEY, msgpack.decode(self.snapshot, type=Snapshot))
        for entry in self.entries:
            sitting.apply(msgpack.decode(entry, type=Entry))
        assert (sitting.table.pieces, sitting.log) == (self.table.pieces, self.sitting.log)
        self.room.sitting, self.sitting, self.table = sitting, sitting, sitting.table

    def check_views(self):
        for seat, client in self.clients.items():
            for message in messages(client.data):
                if isinstance(message, Welcome):
                    self.views[seat] = View(self.table.game, message.view)
                elif isinstance(message, Update):
                    self.views[seat].apply(message)
            client.data = b""
            assert vars(self.views[seat]) == vars(
                View(self.table.game, whole_view(self.table, client.viewer))
            )

    def told(self):
        teller = Teller(self.table.game, ())
        return [
            list(map(teller.tell, whole_view(self.table, each, self.sitting.log).events)) for each in (1, 3)
        ]


def test_a_revision_ends_holds_questions_and_undo():
    scene = Stored(game(up("pawn")))
    [handle] = scene.table.handles
    scene.send(1, r.Move([(handle, 5, 5)]))
    scene.send(1, Grab(1, 0, 0, (handle,)))
    scene.send(2, Propose("save"))
    scene.revise(Matching(scene.table.game, game(up("chip pawn"))))
    assert not scene.send(1, Undo()) and not scene.sitting.votes.proposal
    assert scene.sitting.log[-1].verb == "lapse"
    assert scene.send(2, r.Move([(handle, 9, 9)])) and scene.send(2, Undo())


@pytest.mark.parametrize("seed", range(4))
def test_random_play_with_revisions_and_restarts_loses_and_doubles_no_piece(seed, caplog):
    rng, scene = Random(seed), Stored(named("everything"))
    for _ in range(20):
        for _ in range(25):
            seat, request = random_request(scene.table, rng)
            scene.send(seat, Undo() if rng.random() < 0.05 else request)
        scene.check_views()
        old, before, told = scene.table.game, by_key(scene.table), scene.told()
        scene.revise(Matching(old, renumbered(old, rng)))
        assert by_key(scene.table) == before
        old = scene.table.game
        scene.revise(Matching(old, new := random_revision(old, rng)))
        scene.check_views()

        # A save is checked for every piece being there once, in a sound state and a place that exists.
        saving.check(new, saving.saved(scene.sitting, "", {}, 0))
        stocked = {
            game.kinds[each.supply].key
            for game in (old, new)
            for each in game.containers.values()
            if each.supply is not None
        }
        counts = (
            Counter(new.kinds[each.kind].key for each in pieces)
            for pieces in (new.starts, scene.table.pieces.values())
        )
        assert {key for key, _ in next(counts).items() ^ next(counts).items()} <= stocked
        if old.private == new.private:
            for was, now in zip(told, scene.told(), strict=True):
                assert "\n".join(was[-150:]) in "\n".join(now)
        if rng.random() < 0.3:
            scene.restart()
    assert not caplog.records
