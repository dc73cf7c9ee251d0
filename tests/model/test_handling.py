"""Moving, turning, rolling and marking pieces."""

from collections import Counter

import pytest

from pot.model.game import COMMON, MAX_MARK, hand
from pot.model.requests import Lock, Mark, Move, NextFace, Put, Roll, Rotate, SetFace, SetZ
from tests.games import RED, Play, container, down, front, squares, up


def test_a_moved_piece_lands_on_top_and_keeps_its_handle():
    play = Play(up("pawn chip"))
    handle = play["pawn"].handle
    play.do(Move(play.spot("pawn", 12, -7)))

    assert (play.at("pawn"), play["pawn"].handle, play.keys(COMMON)) == ((12, -7), handle, "chip pawn")


def test_pieces_moved_together_keep_their_order():
    play = Play(up("A B C"))
    play.do(Move(play.spot("B") + play.spot("A")))

    assert play.keys(COMMON) == "C A B"


def test_a_card_turns_up_in_a_hand_and_is_played_facing_its_seat():
    play = Play(down("A"))
    play.do(Move(play.spot("A"), hand(2)), seat=2)
    assert (play["A"].side, play["A"].angle) == (0, 0)

    play.do(Move(play.spot("A"), COMMON, "down"), seat=2)
    assert (play["A"].side, play["A"].angle) == (1, 90)


def test_a_request_applies_whole_or_not_at_all():
    play = Play(up("A"))

    assert "no longer there" in play.refusal(Move([*play.spot("A", 5, 5), (1, 0, 0)]))
    assert play.at("A") == (0, 0)


@pytest.mark.parametrize(("z", "order"), [("top", "B D A C"), ("bottom", "A C B D")])
def test_pieces_are_raised_and_lowered_in_their_order(z, order):
    play = Play(up("A B C D"))
    play.do(SetZ(play.handles("C A"), z))

    assert play.keys(COMMON) == order


def test_the_bottom_is_below_any_z_that_was_set():
    play = Play(up("A B"))
    play.do(SetZ(play.handles("A"), -500.0))
    play.do(SetZ(play.handles("B"), "bottom"))

    assert (play["A"].z, play.keys(COMMON)) == (-500, "B A")


def test_the_next_face_goes_round_all_the_faces():
    play, sides = Play(up("orc")), []
    for _ in range(4):
        play.do(NextFace(play.handles("orc")))
        sides.append(play["orc"].side)

    assert sides == [1, 2, 0, 1]


def test_a_face_is_set_by_number_or_by_facing():
    play = Play(up("die A pawn"))
    play.do(SetFace(play.handles("die"), 4))
    play.do(SetFace(play.handles("die A pawn"), "down"))

    assert [play[key].side for key in ("die", "A", "pawn")] == [4, 1, 0]
    assert "no side 6" in play.refusal(SetFace(play.handles("die"), 6))


def test_rotations_add_up_within_one_turn():
    play = Play(up("A"))
    play.do(Rotate(play.handles("A"), 30))
    play.do(Rotate(play.handles("A"), -45))

    assert play["A"].angle == 345


def test_a_locked_piece_stays_until_it_is_freed():
    play = Play(up("A"))
    held = play.handles("A")
    play.do(Lock(held))
    for request in Move(play.spot("A")), NextFace(held), Rotate(held, 9), Roll(held), Put(held, "box"):
        assert "locked" in play.refusal(request)

    play.do(Lock(held, False), seat=2)
    play.do(NextFace(held))


def test_two_dice_are_fair_and_independent():
    play, counts = Play(up("die die")), Counter()
    for _ in range(3600):
        play.do(Roll(list(play.table.handles)))
        counts[play.table.pieces[0].side, play.table.pieces[1].side] += 1

    # Chi-squared with 35 degrees of freedom passes 67 once in a thousand.
    assert len(counts) == 36
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 67


def test_a_mark_starts_at_its_kinds_value_and_is_added_to_or_set():
    play = Play(up("orc"))
    orc = play["orc"].handle
    play.do(Mark(orc, "life", -1))
    assert play.view().pieces[orc].details.marks == {"life": 2}
    assert play.update().events[0].text == "life from 3 to 2"

    play.do(Mark(orc, "life", to=MAX_MARK))
    assert "stays within" in play.refusal(Mark(orc, "life", 1))


def test_a_mark_on_the_front_is_neither_seen_nor_changed_from_the_back():
    play = Play(down("orc A"))

    assert play.refusal(Mark(play["orc"].handle, "life")) == play.refusal(Mark(play["A"].handle, "life"))
    assert {(piece.face, piece.extra) for piece in play.view(1).pieces.values()} == {(RED, None)}


def test_a_board_carries_what_lies_on_it_and_nothing_else():
    play = Play(up("board") + up("tray", x=90) + up("pawn", x=120) + up("chip", x=300))
    play.do(Move(play.spot("board", 0, 10)))

    assert [play.at(key) for key in ("tray", "pawn", "chip")] == [(90, 10), (120, 10), (300, 0)]
    assert play.keys(COMMON) == "chip board tray pawn"


def test_a_board_does_not_carry_the_board_beneath_it():
    play = Play(up("board tray"))
    play.do(Move(play.spot("tray", 50, 0)))

    assert play.at("board") == (0, 0)


def test_pieces_turn_with_their_board_once_even_if_they_are_named_too():
    play = Play(up("pawn", x=50) + up("board"))
    play.do(Rotate(play.handles("pawn board"), 90))

    assert (play.at("pawn"), play["pawn"].angle) == ((0, 50), 90)


def test_grids_and_containers_move_and_turn_with_their_board():
    play = Play(up("board") + up("pawn", x=400), container("deck", board=0, x=80), grids=[squares(board=0)])
    play.do(Move(play.spot("board", 100, 0)))
    play.do(Rotate(play.handles("board"), 90))
    play.do(Move(play.spot("pawn", 145, -45)))

    assert play.view().pose("deck") == (100, 80, 90)
    assert (play.at("pawn"), play.update().events[0].text) == ((150, -50), "a1")
    assert play.view().snap(COMMON, front("pawn"), 145, -45) == (150, -50, "a1")


def test_a_board_with_attachments_stays_in_its_area():
    play = Play(up("board"), grids=[squares(board=0)])

    assert "attached" in play.refusal(Put(play.handles("board"), "box"))
    assert "attached" in play.refusal(Move(play.spot("board"), hand(1)))
