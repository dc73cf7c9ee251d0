"""Peeking, showing, and sealed choices."""

import pytest

from pot.model import requests as r
from pot.model.game import COMMON, hand
from tests.games import BLUE, RED, Play, container, down, front, up


def fronts(play: Play, *seats: int) -> list[int | None]:
    return [piece.details.front for piece in play.view(*seats).contents(COMMON)]


def showing(play: Play, place: str, *seats: int) -> list[int]:
    return [piece.face for piece in play.view(*seats).contents(place)]


def test_a_peek_shows_a_front_to_one_seat_and_all_know_of_it():
    play = Play(down("A"))
    play.do(r.Peek(play.handles("A")))

    assert (fronts(play, 1), fronts(play, 2)) == ([front("A")], [None])
    assert [(event.verb, event.faces) for event in play.update(2).events] == [("peek", ())]


def test_a_peek_outlasts_a_move_but_not_a_shuffle():
    play = Play(down("A B"))
    play.do(r.Peek(play.handles("A")))
    play.do(r.Move(play.spot("A", 9)), seat=2)
    assert front("A") in fronts(play, 1)

    play.do(r.Shuffle(play.handles("A B")))
    assert fronts(play, 1) == [None, None]


def test_only_what_lies_face_down_on_the_table_is_peeked_at():
    play = Play(up("A pawn") + down("B", hand(1)))

    assert all("face down" in play.refusal(r.Peek(play.handles(key))) for key in ("A", "pawn", "B"))


def test_cards_are_shown_to_the_seats_named_until_others_or_none_are():
    play = Play(up("A B", hand(1)))
    for seats in [2], [3], []:
        play.do(r.Show(play.handles("A"), seats))

        for seat in 2, 3:
            assert showing(play, hand(1), seat) == [front("A")] * (seat in seats)
        assert showing(play, hand(1)) == []


def test_a_card_that_is_shown_cannot_be_taken_or_shown_on():
    play = Play(up("A", hand(1)))
    play.do(r.Show(play.handles("A"), [2]))

    for asked in r.Put(play.handles("A"), hand(2)), r.Show(play.handles("A"), [3]):
        assert "not yours" in play.refusal(asked, seat=2)


def choosing() -> Play:
    """Seat 1 has sealed A, on a board."""
    starts = up("A B pawn", hand(1)) + up("W", hand(2)) + down("C", "deck") + up("board", y=180)
    play = Play(starts, container("deck"))
    play.do(r.Seal(play.handles("A")))
    return play


def test_sealed_choices_turn_up_together_once_every_player_is_ready():
    play = choosing()
    play.do(r.Seal(play.handles("W")), seat=2)
    assert showing(play, COMMON)[1:] == [RED, BLUE] and fronts(play, 2) == [None, None, front("W")]

    play.do(r.Seal(), seat=3)
    assert showing(play, COMMON)[1:] == [front("A"), front("W")] and not play.table.notes
    reveals = [(event.seat, event.faces) for event in play.update().events if event.verb == "reveal"]
    assert reveals == [(1, (front("A"),)), (2, (front("W"),))]


def test_a_sealed_choice_can_be_taken_back_but_not_added_to():
    play = choosing()
    assert "sealed already" in play.refusal(r.Seal(play.handles("B")))

    play.do(r.Unseal())
    assert front("A") in showing(play, hand(1), 1) and not play.table.notes
    assert "no sealed choice" in play.refusal(r.Unseal())


def test_only_pieces_of_ones_hand_that_have_a_back_are_sealed():
    play = Play(up("pawn", hand(1)) + down("A"))

    assert "with a back" in play.refusal(r.Seal(play.handles("pawn")))
    assert "your hand" in play.refusal(r.Seal(play.handles("A")))


@pytest.mark.parametrize("seat", [1, 2])
def test_no_request_can_name_a_sealed_piece(seat):
    play = choosing()
    it = play.handles("A")

    for asked in (
        *(kind(it) for kind in (r.NextFace, r.Roll, r.Lock, r.Shuffle, r.Peek, r.Show, r.Group)),
        *(r.Move(play.spot("A")), r.SetZ(it, "top"), r.SetFace(it, "up"), r.Rotate(it, 9)),
        *(r.Mark(it[0], "life"), r.Put(it, "deck"), r.Draw(f"pile:{it[0]}")),
    ):
        assert "sealed" in play.refusal(asked, seat)


def test_a_choice_stays_sealed_through_a_gathering_and_on_a_moving_board():
    play = choosing()
    (x, y), (_, start) = play.at("A"), play.at("board")
    play.do(r.Gather("deck"), seat=2)
    play.do(r.Move(play.spot("board", 50, 180)), seat=2)

    assert (play["A"].sealed, play.at("A")) == (1, (x + 50, y + 180 - start))


def test_a_reset_ends_a_sealed_choice_unseen():
    play = choosing()
    play.do(r.Reset(), seat=2)

    assert not play["A"].sealed and not play.table.notes and not play.table.shown


def test_free_seats_are_not_waited_for():
    play = choosing()
    play.players = [1, 2]
    play.do(r.Seal(), seat=2)

    assert front("A") in showing(play, COMMON)


def test_one_who_is_alone_at_the_table_waits_for_company():
    play = Play(up("A", hand(1)))
    play.players = [1]
    play.do(r.Seal(play.handles("A")))

    assert showing(play, COMMON) == [RED] and "sealed already" in play.refusal(r.Seal())


def test_when_the_last_who_was_waited_for_leaves_sealing_nothing_turns_all_up():
    play = choosing()
    play.do(r.Seal(), seat=2)
    play.players = [1, 2]
    play.do(r.Seal())

    assert [event.verb for event in play.last.events] == ["reveal"]
