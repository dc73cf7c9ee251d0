"""Bringing pieces back to a container."""

from pot.model.game import BOX, COMMON, hand
from pot.model.requests import Draw, Gather, Search
from tests.games import RED, Play, container, down, faces, up

DECK = container("deck")
TRICKS = container("tricks", owner=2, draw="owner")


def held(play: Play, place: str) -> str:
    return " ".join(sorted(play.keys(place).split()))


def test_all_with_the_decks_back_comes_home_face_down():
    starts = down("A", "deck") + up("B C D W") + up("E X", hand(2)) + down("F", "tricks")
    play = Play(starts, DECK, TRICKS)
    play.pile("C D")
    play.do(Gather("deck"))

    assert (held(play, "deck"), play.keys(COMMON), play.keys(hand(2))) == ("A B C D E F", "W", "X")
    assert play.view().summaries["deck"].top == RED and not play.table.piles


def test_what_is_boxed_or_locked_or_not_to_be_drawn_stays():
    starts = down("A", "deck") + up("B", BOX) + up("C", locked=True) + down("D", "kitty")
    play = Play(starts, DECK, container("kitty", draw="nobody"))
    play.do(Gather("deck"))

    assert play.keys("deck") == "A"


def test_pieces_with_no_back_come_from_the_table_and_its_piles_but_not_from_hands():
    play = Play(
        up("pawn disc die chip") + up("chip", hand(2)), container("pot", accepts=faces("chip", "pawn"))
    )
    play.pile("pawn disc")
    play.do(Gather("pot"))

    assert (held(play, "pot"), held(play, COMMON), play.keys(hand(2))) == ("chip pawn", "die disc", "chip")


def test_gathering_into_a_pile_gets_round_no_limits():
    play = Play(
        down("A B") + down("C", "tricks") + down("D", "deck"), container("deck", look="nobody"), TRICKS
    )
    pile = play.pile("A B")
    play.do(Gather(pile))

    assert (held(play, pile), play.keys("tricks")) == ("A B D", "C")
    assert "Nobody may look" in play.refusal(Search(pile))


def test_a_seats_own_container_takes_nothing_of_another_seats():
    starts = down("A B", "tricks") + up("C", hand(1)) + down("D", "other")
    play = Play(starts, TRICKS, container("other", owner=1))
    play.do(Draw("tricks"), seat=2)
    assert "Only its owner" in play.refusal(Gather("tricks"))

    play.do(Gather("tricks"), seat=2)
    assert held(play, "tricks") == "A B"


def test_nothing_is_gathered_into_the_box_a_private_area_or_where_nothing_belongs():
    play = Play(up("A") + down("B", "own"), container("own", area=hand(1)), DECK)

    assert all("Nothing can" in play.refusal(Gather(name)) for name in (BOX, "own"))
    assert "No pieces belong" in play.refusal(Gather("deck"))
