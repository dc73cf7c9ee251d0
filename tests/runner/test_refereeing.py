"""A sitting with its rules on, at a card game with hidden hands and steps, by a clock that the test turns."""

import pytest
from msgspec import json, msgpack

from pot.engine import answering, refereeing
from pot.engine.bots import AddBot
from pot.engine.consent import Propose
from pot.engine.journal import Entry, Revision, Snapshot
from pot.engine.referee import standing_in
from pot.engine.refereeing import Act, Resign, Resume
from pot.engine.sitting import Sitting, first_snapshot
from pot.engine.undoing import Undo
from pot.model import requests
from pot.model.matching import Matching
from pot.model.notes import POSITION, RULES, clocks_in
from pot.model.sight import view_of, whole_view
from pot.model.state import Refusal, viewer_of
from pot.model.view import View
from pot.rules import Gesture
from pot.rules.arranging import Stage
from pot.runner.promises import check_table
from tests.engine.party import Party


class Refereed(Party):
    def __init__(self, package, *wishes, key=b"key", **options):
        self.package, self.key = package, key
        self.game, self.now, self.journal = package.game(), 0.0, []
        first = first_snapshot(self.game, key, package.module, package.chosen(options))
        self.snapshots = {0: msgpack.encode(first)}
        self.restart()
        viewers = viewer_of(), viewer_of(1), viewer_of(2)
        self.views = {viewer: View(self.game, whole_view(self.table, viewer)) for viewer in viewers}
        for wish in wishes or (1, 2):
            self.join(str(wish), wish)

    @property
    def standing(self):
        return standing_in(self.table)

    @property
    def position(self):
        return self.sitting.referee.state(self.table)

    def restart(self):
        snapshot = msgpack.decode(self.snapshots[0], type=Snapshot)
        self.sitting = Sitting(self.game, self.key, snapshot, self.package.module)
        for entry in self.journal:
            self.sitting.apply(msgpack.decode(entry, type=Entry))

    def move(self):
        seat = self.standing.waiting[0]
        return seat, Act(refereeing.choices(self.sitting)[seat].gestures[0])

    def play(self, moves=1):
        for _ in range(moves):
            self.do(*self.move())
            self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        while entry := refereeing.tick(self.sitting, self.now):
            self._apply(entry)

    def check(self):
        check_table(
            Stage(self.table.game), self.table, self.sitting.referee.rules(self.table).layout(self.position)
        )


def test_raw_requests_change_nothing(high_card):
    party = Refereed(high_card)
    card, kitty = party.table.contents("hand:1")[0].handle, party.table.contents("table")[0].handle
    theirs, before = f"c{party.position.hands[1][0]}", party.state()
    for request in (
        requests.Move([(card, 0, 60)], "table"),
        requests.Move([(card, 0, 0)], "hand:2"),
        requests.Move([(kitty, 0, 0)], "hand:1"),
        requests.Move([(kitty, 9, 9)]),
        requests.NextFace([kitty]),
        requests.Peek([kitty]),
        requests.Draw("deck"),
        requests.Reset(),
        requests.PassTurn(),
        requests.SetClocks(1, 0),
        Act(Gesture()),
        Act(Gesture("hand:1", "spots/south", kinds=(theirs,))),
        Act(Gesture("hand:1", kinds=party.move()[1].gesture.kinds, picture="x" * 5000)),
        Resume(),
    ):
        assert party.ask(1, request), request
    assert party.ask(2, Act(Gesture("hand:2", "spots/north", kinds=(theirs,)))) == "It is South's turn."
    assert party.ask(1, party.move()[1], token="2") == "That seat is not yours."
    assert party.state() == before
    party.do(1, requests.Move([(card, 500, 0)]))
    assert party.sitting.steps == 0


def test_nobody_can_keep_a_deal_that_lacks_the_others_luck(high_card):
    party = Refereed(high_card, 1)
    for request in party.move()[1], requests.WriteLabel("mine", 0, 0), Resign():
        assert party.ask(1, request) == "The game starts when every seat is taken."
    party.join("2", 2)
    party.sitting.keying = True
    assert party.ask(*party.move()) == "Wait a moment for the deal."


def test_a_step_stays_for_its_time_and_holds_up_moves(high_card):
    party = Refereed(high_card, pause="1")
    party.play(2)
    assert len(party.table.contents("table")) == 3
    assert refereeing.choices(party.sitting) == {}
    assert party.ask(1, Resign()).startswith("Wait a moment")
    party.wait(0.9)
    party.restart()
    assert party.standing.status.endswith("takes it")
    party.wait(0.1)
    assert party.standing.waiting == (1,)
    party.check()
    party.check_views()


def test_no_hidden_card_can_be_followed_into_a_new_deal(high_card):
    kept = 0
    for key in range(20, 36):
        party = Refereed(high_card, key=bytes([key]))
        party.play(3)
        was = party.position.kitty
        party.do(*party.move())
        handles = {piece.handle for piece in party.table.contents("table")}
        party.wait(0)
        kept += party.position.kitty == was
        for viewer in party.views:
            update = view_of(party.table, party.last.changes, viewer)
            assert not update.came and {place for _, place in update.gone} == {""}
            assert {handle for handle, _ in update.gone} == handles
            assert not handles & {piece.handle for piece in update.pieces}
    assert kept


def test_clocks_start_with_the_first_move_add_their_increment_and_end_the_game(high_card):
    party = Refereed(high_card, clock="3+2", pause="1")
    party.wait(999)
    party.play()
    party.wait(30)
    party.play()
    party.wait(1)
    assert clocks_in(party.table.notes).left == (180, 152)
    party.now += 180
    assert party.ask(*party.move()) == "The time is up."
    party.wait(0)
    assert (party.standing.status, party.standing.scores) == ("North wins on time", (0, 1))
    assert party.ask(1, Resign()) == "The game is over."


def test_a_bot_that_is_kept_waiting_does_not_lose_on_time(high_card):
    party = Refereed(high_card, 1, clock="1+0")
    party.do(1, AddBot())
    party.play()
    party.wait(999)
    party.play()
    assert not party.standing.scores and refereeing.due(party.sitting) == 999 + 60


def test_nobody_pays_for_the_time_that_the_server_was_down(high_card):
    party = Refereed(high_card, clock="1+0")
    party.play()
    party.now = 1000
    party._apply(refereeing.recover(party.sitting, 999, party.now))
    assert refereeing.due(party.sitting) == 1060


def test_an_offer_of_a_draw_outlasts_its_players_move_and_not_the_answering_one(high_card):
    party = Refereed(high_card)
    party.do(1, Propose("draw"))
    party.play()
    assert party.proposal
    party.play()
    assert not party.proposal
    party.do(2, Propose("draw"))
    party.agree()
    assert (party.standing.status, party.sitting.votes.over) == ("Draw by agreement", True)


def test_a_move_is_taken_back_only_by_consent_with_its_steps_and_its_time(high_card):
    party = Refereed(high_card, clock="1+0")
    party.play()
    party.wait(10)
    before = party.position
    party.play(2)
    party.do(2, Undo())
    assert party.position != before
    party.wait(20)
    party.agree()
    assert (party.position, refereeing.due(party.sitting)) == (before, 30 + 50)
    party.check()
    party.play(7)
    assert sum(party.standing.scores) == 4
    party.check_views()


def test_a_resignation_can_be_taken_back_and_the_rules_dropped(high_card):
    party = Refereed(high_card)
    assert party.ask(1, Propose("rematch")) == "Finish this game first, or resign."
    party.do(1, Resign(), Undo())
    party.agree()
    assert not party.sitting.votes.over
    party.play()
    party.do(1, Propose("free"))
    assert party.ask(1, requests.Draw("deck"))
    party.agree()
    party.do(1, requests.Draw("deck"))
    assert not party.table.notes
    assert party.ask(1, Resign()) == refereeing.NO_RULES
    party.check_views()


@pytest.mark.parametrize(
    "method", ["apply", "notation", "tell", "steps", "layout", "actors", "actions", "gesture", "status"]
)
def test_an_error_pauses_the_table_until_it_is_tried_again(high_card, tmp_path, method):
    (fuse := tmp_path / "fuse").write_text("")
    party = Refereed(high_card, fuse=str(fuse), clock="1+0")
    party.play(2)
    move, pieces = party.move(), party.state()[0]
    fuse.write_text(method)
    party.do(*move)
    assert party.standing.fault == "The game is paused: its rules failed (RuntimeError)."
    assert party.ask(*move) == party.standing.fault
    assert party.state()[0] == pieces
    party.wait(999)
    fuse.write_text("")
    party.restart()
    party.do(2, Resume())
    party.play(6)
    assert sum(party.standing.scores) == 4


def test_an_error_in_a_step_or_on_loading_pauses_too_but_not_one_in_a_refusal(high_card, tmp_path):
    (fuse := tmp_path / "fuse").write_text("why_not")
    party = Refereed(high_card, fuse=str(fuse), pause="1")
    assert party.ask(1, Act(Gesture("deck"))) == "The rules do not allow that."
    party.play(2)
    fuse.write_text("layout")
    party.wait(1)
    assert party.standing.fault
    fuse.write_text("")
    party.do(1, Resume())
    party.wait(0)
    party.sitting.referee.__init__(None)
    party.wait(0)
    assert party.standing.fault == "The game is paused: this server does not have the game's rules."


def test_the_position_is_in_no_view(high_card):
    party = Refereed(high_card)
    party.play(5)
    for viewer, view in party.views.items():
        assert RULES in view.notes and POSITION not in view.notes
        assert b"position" not in json.encode(whole_view(party.table, viewer, party.sitting.log))


def test_a_revision_is_laid_out_by_the_rules_or_refused(high_card):
    party = Refereed(high_card)
    party.play(3)

    def revise(old, new):
        revised = high_card.revised({"package.yaml": high_card.files["package.yaml"].replace(old, new)})
        matching = Matching(party.table.game, revised.game(), set())
        return answering.revise(
            party.sitting, party.sitting.players.in_seat(1), Revision("", {}), matching, 0
        )

    refusal = revise(b"kitty", b"widow")
    assert isinstance(refusal, Refusal) and "no spot 'spots/kitty'" in refusal.reason
    party.check()
    party.sitting.apply(revise(b"[0, 60]", b"[20, 99]"))
    party.views = {}
    assert (20, 99) in [(piece.x, piece.y) for piece in party.table.contents("table")]
    party.play(5)
    party.check()
