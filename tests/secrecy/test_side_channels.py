"""Leaks that take several steps, or that a viewer's own luck would give away."""

import pytest

from pot.model.game import COMMON, hand
from pot.model.requests import (
    Draw,
    Gather,
    Lock,
    Move,
    NextFace,
    Pour,
    Put,
    Reset,
    Roll,
    Search,
    Show,
    Shuffle,
)
from pot.model.view import Update
from tests.games import RED, Play, container, down, faces, front, up

KEYS = [bytes([number]) for number in range(12)]


def test_a_handle_from_before_a_shuffle_moves_nothing():
    play = Play(down("A B"))
    stale = play.spot("A")
    play.do(Shuffle(play.handles("A B")))

    assert "no longer there" in play.refusal(Move(stale))


def test_a_handle_from_before_a_deck_was_shuffled_moves_nothing_that_is_drawn():
    play = Play(up("A") + down("B C", "deck"), container("deck", facing="down"))
    stale = play.spot("A")
    play.do(Put(play.handles("A"), "deck"))
    play.do(Search("deck"))
    found = play.spot("A")
    play.do(Shuffle("deck"))
    play.do(Draw("deck", 3, COMMON))

    assert all("no longer there" in play.refusal(Move(spots)) for spots in (stale, found))


def test_a_card_cannot_be_followed_through_a_deck():
    play = Play(up("A") + down("B", "deck"), container("deck", facing="down"))
    noted = play["A"].handle
    play.do(Put([noted], "deck"))
    play.do(Shuffle("deck"))
    play.do(Draw("deck", 2, COMMON), seat=2)

    update = play.update(1)
    assert noted not in play.table.handles and {piece.face for piece in update.pieces} == {RED}
    assert update.events[0].faces == ()


def test_another_seats_pieces_are_refused_like_pieces_that_do_not_exist():
    play = Play(up("A", hand(2)) + down("B", "own"), container("own", area=hand(2)))

    assert play.refusal(NextFace(play.handles("A"))) == play.refusal(NextFace([1]))
    for request in Draw("own"), Search("own"), Shuffle("own"), Draw(hand(2)), Search(hand(2)):
        assert "You see no container" in play.refusal(request)


@pytest.mark.parametrize("key", KEYS)
def test_the_log_does_not_name_the_top_discard_when_a_refill_deals_it(key):
    play = Play(up("A B", "used"), container("deck", refill="used"), container("used"), key=key)
    play.do(Draw("deck"))

    assert [event.faces for event in play.update(2).events] == [(), ()]


@pytest.mark.parametrize("key", KEYS)
def test_one_who_looks_in_a_bag_does_not_learn_what_another_draws(key):
    play = Play(down("A", "bag") + down("B"), container("bag", order="random"), key=key)
    play.do(Search("bag"))
    seen = play["A"].handle
    play.do(Put(play.handles("B"), "bag"))
    play.do(Draw("bag"), seat=2)

    assert (play.update(1).gone, play.update(1).events[0].faces) == ([(seen, "")], ())


def test_a_card_drawn_face_down_is_not_named_to_its_owner():
    play = Play(down("A", "deck"), container("deck"))
    play.do(Draw("deck", facing="down"))

    assert play.update(1).events[0].faces == ()


def test_a_card_that_all_saw_is_named_when_it_is_picked_up():
    play = Play(up("A"))
    play.do(Move(play.spot("A"), hand(1)))

    assert play.update().events[0].faces == (front("A"),)


def test_nothing_tells_from_where_in_a_private_area_a_card_came():
    def seen(place: str):
        first, second = container("one", area=hand(1), x=9, refill="two"), container("two", area=hand(1))
        play = Play(down("A", place), first, second)
        play.do(Draw("one", to=COMMON))
        return play.update(2)

    assert seen("one") == seen("two")
    assert [(piece.x, piece.y) for piece in seen("one").pieces] == [(0, 0)]


def test_a_refusal_does_not_tell_which_backs_lie_deeper():
    for buried in "AW":
        play = Play(down(f"{buried} B", "deck"), container("deck"), container("reds", accepts=faces("A")))
        play.do(Draw("deck", 2, "reds"))


def test_a_roll_behind_a_screen_is_logged_without_its_result():
    play = Play(up("die", hand(1)))
    play.do(Roll(play.handles("die")))

    assert [(event.verb, event.faces) for event in play.update(2).events] == [("roll", ())]
    assert play.update(1).events[0].faces


def test_a_reset_does_not_tell_where_known_cards_went():
    play = Play(up("A", hand(2)))
    play.do(Move(play.spot("A"), COMMON), seat=2)
    play.do(Reset())

    assert [place for _, place in play.update(1).gone] == [""]


def test_one_who_is_shown_a_card_does_not_see_its_owner_sort_the_hand():
    play = Play(up("A B", hand(1)))
    play.do(Show(play.handles("A"), [2]))
    play.do(Move(play.spot("A", 99)))

    assert play.update(2) == Update()


def test_gathering_does_not_tell_which_cards_of_a_hand_are_locked():
    play = Play(down("A", "deck") + up("B C", hand(2)), container("deck"))
    play.do(Lock(play.handles("B")), seat=2)
    play.do(Gather("deck"))

    assert play.keys(hand(2)) == ""


def test_pouring_does_not_tell_which_way_up_buried_cards_lie():
    for buried in up, down:
        play = Play(buried("A", "one") + up("B", "one"), container("one"), container("two"))
        play.do(Pour("one", "two"))

        assert play.view().summaries["two"].top == front("B")
