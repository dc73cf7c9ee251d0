"""Piles, and what is done to all of a container at once."""

import pytest

from pot.model.game import BOX, COMMON, hand
from pot.model.requests import (
    Cut,
    Draw,
    Group,
    Move,
    MovePile,
    Pour,
    Put,
    Reset,
    Rotate,
    Search,
    Spread,
    TurnOver,
)  # fmt: skip
from tests.games import KIND, RED, Play, container, down, faces, front, squares, up


def test_a_pile_is_made_where_its_lowest_piece_lies():
    play = Play(up("A", x=40, y=7) + up("B C"))
    pile = play.pile("A C B")

    view = play.view()
    assert play.keys(pile) == "A C B" and view.pose(pile) == (40, 7, 0) and not view.pieces
    assert (view.summaries[pile].count, view.summaries[pile].top) == (3, front("B"))


def test_a_card_from_a_hand_is_not_shown_by_being_piled_on_a_face_down_one():
    play = Play(down("A") + up("B", hand(1)))
    pile = play.pile("A B")

    assert play.view().summaries[pile].top == RED and play.update(2).events[0].faces == ()


def test_a_pile_needs_two_pieces_on_the_table_and_no_board():
    play = Play(up("A board") + up("B", hand(1)))

    assert "two pieces" in play.refusal(Group(play.handles("A A")))
    assert "on the table" in play.refusal(Group(play.handles("B A")))
    assert "board" in play.refusal(Group(play.handles("board A")))


def test_the_last_piece_of_a_pile_lies_loose_where_the_pile_was():
    play = Play(down("A B", x=40))
    play.do(Draw(play.pile("A B")))

    assert not play.table.piles and (play.keys(COMMON), play.at("A")) == ("A", (40, 0))


def test_two_who_draw_from_a_pile_of_two_at_once_each_get_a_card_and_a_third_is_told():
    play = Play(down("A B"))
    draw = Draw(play.pile("A B"))
    play.do(draw, seat=1)
    play.do(draw, seat=2)

    assert (play.keys(hand(1)), play.keys(hand(2))) == ("B", "A")
    assert play.refusal(draw, seat=3) == "That pile is gone."


def test_a_board_with_a_grid_cannot_be_drawn_as_if_it_were_left_of_a_pile():
    play = Play(up("board"), grids=[squares(board=0)])

    assert "stays where it is" in play.refusal(Draw(f"pile:{play['board'].handle}"))


def test_a_search_ends_when_it_leaves_one_card_of_a_pile():
    play = Play(down("A B"))
    pile = play.pile("A B")
    play.do(Search(pile))
    play.do(Put(play.handles("A"), hand(1)))
    play.do(Search(pile, looking=False))

    assert [(piece.face, piece.extra) for piece in play.view(1).contents(COMMON)] == [(RED, None)]


def test_a_pile_rides_on_a_board_and_stays_above_it():
    play = Play(up("board") + down("A B", x=50))
    pile = play.pile("A B")
    play.do(Move(play.spot("board", 100, 0)))
    play.do(Rotate(play.handles("board"), 90))

    assert play.view().pose(pile) == (100, 50, 90) and play.table.piles[pile].z > play["board"].z


def test_a_pile_that_is_moved_lies_on_top_until_something_else_is():
    play = Play(down("A B") + up("pawn"))
    pile = play.pile("A B")
    play.do(MovePile(pile, 10, 20, turn=90))
    assert play.view().pose(pile) == (10, 20, 90) and play.table.piles[pile].z > play["pawn"].z

    play.do(Move(play.spot("pawn")))
    assert play.table.piles[pile].z < play["pawn"].z


def test_all_of_a_container_leaves_as_a_pile_or_as_its_only_card():
    play = Play(down("A B", "deck") + down("C", "kitty"), container("deck"), container("kitty"))
    play.do(MovePile("deck", 0, 0))
    play.do(MovePile("kitty", 5, 5))

    [pile] = play.table.piles
    assert (play.keys(pile), play.keys(COMMON), play.at("C")) == ("A B", "C", (5, 5))


@pytest.mark.parametrize(
    ("order", "bottom", "result"),
    [("filo", False, "C A B"), ("filo", True, "A B C"), ("fifo", False, "A B C")],
)
def test_poured_pieces_keep_their_order(order, bottom, result):
    play = Play(down("A B", "one") + down("C", "two"), container("one"), container("two", order=order))
    play.do(Pour("one", "two", bottom))

    assert play.keys("two") == result


def test_a_pile_poured_into_a_hand_is_gone():
    play = Play(down("A B"))
    play.do(Pour(play.pile("A B"), hand(2)))

    assert play.keys(hand(2)) == "A B" and not play.table.piles


def test_nothing_is_poured_where_it_does_not_go():
    bank, reds = container("bank", supply=KIND["chip"]), container("reds", accepts=faces("A"))
    play = Play(down("W", "deck"), container("deck"), bank, reds)

    assert "does not go" in play.refusal(Pour("deck", "reds"))
    assert "you can see" in play.refusal(Pour("deck", "bank"))
    assert "no end" in play.refusal(Pour("bank", BOX))


def test_a_cut_moves_some_cards_but_never_all_and_keeps_their_cycle():
    orders = set()
    for key in range(20):
        play = Play(down("A B C", "deck"), container("deck"), key=bytes([key]))
        play.do(Cut("deck"))
        orders.add(play.keys("deck"))

    assert orders == {"B C A", "C A B"}


def test_turning_a_pile_over_reverses_it_and_flips_what_has_another_side():
    play = Play(down("A") + up("B disc die"))
    pile = play.pile("A B disc die")
    play.do(TurnOver(pile))

    assert play.keys(pile) == "die disc B A"
    assert [play[key].side for key in ("A", "B", "disc", "die")] == [0, 1, 1, 0]


def test_a_face_down_deck_cannot_be_turned_over():
    play = Play(down("A B", "deck"), container("deck", facing="down"))

    assert "stay the way up" in play.refusal(TurnOver("deck"))


def test_a_spread_runs_from_the_left_face_down_and_stays_on_the_table():
    play = Play(down("A B C", x=440))
    play.do(Spread(play.pile("A B C")))

    assert play.at("A") < play.at("B") < play.at("C") <= (450 - 63 / 2, 0)
    assert {piece.face for piece in play.view(1).pieces.values()} == {RED}


@pytest.mark.parametrize(
    "asked", [MovePile("own", 0, 0), Pour("own", hand(1)), Spread("own"), TurnOver("own"), Cut("own")]
)
def test_what_only_its_owner_may_draw_from_only_its_owner_may_handle_whole(asked):
    play = Play(down("A B", "own"), container("own", owner=2, draw="owner"))

    assert "Only its owner" in play.refusal(asked)
    play.do(asked, seat=2)


def test_a_deck_that_nobody_may_look_in_stays_so_as_a_pile_and_poured_on_another():
    play = Play(down("A B", "deck") + down("C D"), container("deck", look="nobody"))
    other = play.pile("C D")
    play.do(MovePile("deck", 0, 0))
    pile = play["A"].place
    play.do(MovePile(pile, 9, 9))
    assert "Nobody may look" in play.refusal(Search(pile)) == play.refusal(TurnOver(pile))

    play.do(Pour(pile, other))
    assert "Nobody may look" in play.refusal(Search(other))


def test_what_nobody_may_look_in_is_spread_only_face_down():
    closed = (container(name, look="nobody") for name in ("deck", "discard"))
    play = Play(down("A B", "deck") + up("C D", "discard"), *closed)

    play.do(Spread("deck"))
    assert "Nobody may look" in play.refusal(Spread("discard"))


def test_a_reset_ends_all_piles():
    play = Play(up("A B"))
    pile = play.pile("A B")
    play.do(Reset())

    assert play.update().piles_gone == [pile] and play.keys(COMMON) == "A B"
