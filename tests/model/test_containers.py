"""Drawing, putting, shuffling, dealing and setting up."""

from collections import Counter

import pytest

from pot.model import draft
from pot.model.game import BOX, COMMON, Step, hand
from pot.model.requests import Deal, Draw, Mark, Move, Put, Reset, Search, SetZ, Shuffle
from tests.games import KIND, RED, Play, container, down, faces, front, squares, up

BANK = container("bank", supply=KIND["chip"])


@pytest.mark.parametrize(("order", "drawn"), [("filo", "B A C"), ("fifo", "C A B"), ("z", "C B A")])
def test_pieces_come_out_in_the_containers_order(order, drawn):
    play = Play(up("A B C"), container("deck", order=order))
    for key in "CAB":
        play.do(Put(play.handles(key), "deck"))
    play.do(Draw("deck", 3))

    assert play.keys(hand(1)) == drawn


def test_pieces_of_equal_z_all_go_in_a_container_ordered_by_z():
    play = Play(up("A B C"), container("deck", order="z"))
    play.do(SetZ(play.handles("A B C"), 1.0))
    play.do(Put(play.handles("A"), "deck"))
    play.do(Put(play.handles("B C"), "deck"))

    assert play.keys("deck") == "A B C"


def test_a_bag_gives_its_pieces_in_any_order_equally_often():
    play, orders = Play(down("A B C", "bag"), container("bag", order="random")), Counter()
    for _ in range(1200):
        play.do(Draw("bag", 3))
        orders[play.keys(hand(1))] += 1
        play.do(Put(play.handles("A B C"), "bag"))

    assert len(orders) == 6 and all(150 < count < 250 for count in orders.values())


def test_a_shuffle_gives_any_order_equally_often():
    play, orders = Play(down("A B C", "deck"), container("deck"), setup=[Step("shuffle", "deck")]), Counter()
    for _ in range(1200):
        play.do(Reset())
        orders[play.keys("deck")] += 1

    assert len(orders) == 6 and all(150 < count < 250 for count in orders.values())


def test_the_bottom_can_be_drawn_from_and_put_to():
    play = Play(down("A B C", "deck") + down("D"), container("deck"))
    play.do(Draw("deck", pick="bottom"))
    play.do(Put(play.handles("D"), "deck", bottom=True))

    assert (play.keys(hand(1)), play.keys("deck")) == ("A", "D B C")


def test_a_draw_goes_to_a_spot_on_the_table_another_seat_or_a_container():
    play = Play(down("A B C", "deck"), container("deck"), container("pile"), grids=[squares()])
    play.do(Draw("deck", to=COMMON, at=(45, 5), facing="up"))
    play.do(Draw("deck", to=hand(3)))
    play.do(Draw("deck", to="pile"))

    assert (play.at("C"), play["C"].side, play.keys(hand(3)), play.keys("pile")) == ((50, 0), 0, "B", "A")


def test_cards_drawn_to_a_spot_in_a_hand_run_to_the_right_for_every_seat():
    play = Play(down("A B", "deck"), container("deck"))
    play.do(Draw("deck", 2, at=(5, 0)), seat=3)

    assert (play.at("B"), play.at("A")) == ((5, 0), (25, 0))


def test_a_seat_gives_away_a_card_at_random_but_never_a_locked_one():
    play = Play(up("A", hand(1)) + up("B", hand(1), locked=True))

    assert "too few" in play.refusal(Draw(hand(1), 2, hand(2)))
    play.do(Draw(hand(1), to=hand(2)))
    assert play.keys(hand(2)) == "A"


def test_drawing_more_than_there_is_draws_nothing():
    play = Play(down("A B", "deck"), container("deck"))

    assert play.refusal(Draw("deck", 3)) == "The deck has only 2 left."


@pytest.mark.parametrize(("who", "allowed"), [("all", [1, 2]), ("owner", [2]), ("nobody", [])])
def test_a_container_says_who_may_draw_and_who_may_look(who, allowed):
    for request, rule in (Draw("deck"), "draw"), (Deal("deck", 1, [1]), "draw"), (Search("deck"), "look"):
        play = Play(down("A", "deck"), container("deck", owner=2, **{rule: who}))

        assert [seat for seat in (1, 2) if not hasattr(play.decide(request, seat), "reason")] == allowed


def test_a_search_shows_the_searcher_alone_what_is_inside_until_it_ends():
    play = Play(down("A B C", "deck"), container("deck"))
    play.do(Search("deck"))
    assert [piece.face for piece in play.view(1).contents("deck")] == [front(key) for key in "ABC"]
    assert not play.view(2).pieces and play.update(2).events[0].verb == "search"

    play.do(Move(play.spot("B")))
    play.do(Search("deck", False))
    assert [(piece.face, piece.place) for piece in play.view(1).pieces.values()] == [(front("B"), hand(1))]


def test_looking_gives_no_right_to_take():
    play = Play(down("A", "deck"), container("deck", draw="nobody"))
    play.do(Search("deck"))

    assert "Nobody may take" in play.refusal(Move(play.spot("A")))


@pytest.mark.parametrize(("facing", "sides"), [("up", [0, 0]), ("down", [1, 1]), (None, [0, 1])])
def test_a_container_says_which_way_up_pieces_land(facing, sides):
    play = Play(up("A") + down("B"), container("deck", facing=facing))
    play.do(Put(play.handles("A B"), "deck"))

    assert [play[key].side for key in "AB"] == sides


def test_a_card_from_a_hand_lands_face_down_on_face_down_cards():
    play = Play(down("A", "deck") + up("B", hand(1)), container("deck"))
    play.do(Put(play.handles("B"), "deck"))

    assert play.view().summaries["deck"].top == RED


def test_a_container_accepts_only_its_own_pieces():
    play = Play(up("A pawn") + down("W", "blues"), container("deck", accepts=faces("A")), container("blues"))

    assert "does not go in" in play.refusal(Put(play.handles("A pawn"), "deck"))
    assert "does not go in" in play.refusal(Draw("blues", to="deck"))
    play.do(Put(play.handles("A"), "deck"))


def test_an_empty_deck_is_refilled_face_down_in_mid_draw():
    play = Play(down("A", "deck") + up("B C D", "used"), container("deck", refill="used"), container("used"))
    play.do(Draw("deck", 2))

    assert play.keys(hand(1)).startswith("A ") and not play.keys("used")
    assert [piece.side for piece in play.table.contents("deck")] == [1, 1]
    assert [event.verb for event in play.update().events] == ["shuffle", "draw"]


def test_a_supply_never_runs_out_and_takes_back_only_its_own():
    play = Play(up("pawn"), BANK)
    play.do(Draw("bank", 500, COMMON))
    assert len(play.table.pieces) == 501 and play.view().summaries["bank"].count is None

    assert "does not go in" in play.refusal(Put(play.handles("pawn"), "bank"))
    play.do(Put([piece.handle for piece in play.table.contents(COMMON)[1:]], "bank"))
    assert play.keys(COMMON) == "pawn" and len(play.table.pieces) == 1


def test_no_buried_piece_is_lost_in_a_supply():
    play = Play(up("pawn chip", "heap"), BANK, container("heap"))

    assert "that you can see" in play.refusal(Draw("heap", 2, "bank"))
    play.do(Draw("heap", 1, "bank"))


def test_a_table_holds_only_so_many_pieces_and_can_still_be_reset(monkeypatch):
    monkeypatch.setattr(draft, "MAX_PIECES", 10)
    play = Play([], BANK, setup=[Step("deal", "bank", 6, (hand(1),))])

    assert "at most" in play.refusal(Draw("bank", 5))
    play.do(Draw("bank", 4))
    play.do(Reset())
    assert len(play.table.pieces) == 6


def test_a_private_surface_gives_each_piece_a_spot_and_takes_more_when_they_run_out():
    play = Play([], container("orcs", supply=KIND["orc"]), free=(1,))
    play.do(Draw("orcs", 8))
    play.do(Draw("orcs", 8))
    assert len({(piece.x, piece.y) for piece in play.table.pieces.values()}) == 16

    play.do(Draw("orcs", 5600))
    play.do(Draw("orcs"))


def test_the_box_shows_nothing_and_gives_pieces_back_to_whoever_looks():
    play = Play(up("pawn"))
    play.do(Put(play.handles("pawn"), BOX))
    assert not play.view(1).pieces and play.view(1).summaries[BOX].top is None

    play.do(Search(BOX))
    play.do(Move(play.spot("pawn"), COMMON))
    assert play.keys(COMMON) == "pawn"


def test_a_deal_goes_one_at_a_time_from_the_dealers_left():
    play = Play(down("G F E D C B A", "deck"), container("deck"))
    play.do(Deal("deck", 2), seat=2)

    assert [play.keys(hand(seat)) for seat in (3, 1, 2)] == ["A D", "B E", "C F"]
    assert "only 1 left" in play.refusal(Deal("deck"))
    assert "3 seats" in play.refusal(Deal("deck", 1, [4]))


def test_loose_pieces_are_shuffled_among_their_own_spots():
    play = Play([start for x, key in enumerate("ABCDEFGH") for start in down(key, x=x)])
    play.do(Shuffle(list(play.table.handles)))

    spots = [play[key].x for key in "ABCDEFGH"]
    assert spots != sorted(spots) == list(range(8))


def test_the_set_up_deals_to_a_grid():
    play = Play(down("A B", "deck"), container("deck"), setup=[Step("deal", "deck", 2, grid=squares())])

    assert (play.at("B"), play.at("A"), play["A"].side) == ((-50, -50), (-50, 0), 1)


def test_a_reset_puts_everything_back_under_new_handles():
    play = Play(up("orc") + down("A B", "deck"), container("deck"), BANK)
    old = play["orc"].handle
    for request in Mark(old, "life", 4), Move(play.spot("orc", 9, 9)), Draw("deck"), Draw("bank"), Reset():
        play.do(request)

    assert (play.at("orc"), play["orc"].marks, play.keys("deck")) == ((0, 0), None, "A B")
    assert len(play.table.pieces) == 3 and old not in play.table.handles
