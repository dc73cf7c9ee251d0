import pytest

from pot.rules.match import Progress
from pot.runner.loading import variant
from pot_packages.mahjong.hand import PASS, WIN, Hand, Move
from pot_packages.mahjong.play import Terms
from pot_packages.mahjong.tiles import Meld
from tests.packages.advising import advised, lead
from tests.packages.test_mahjong import held, tile, tiles


def does(own, offer="", minimum="3", **fields):
    """Seat 2 has a flower that scores nothing, and has drawn its last tile or is offered seat 1's."""
    facts = {"offer": tile(offer)} if offer else {"drawn": tiles(own)[-1]}
    facts |= {"flowers": ((), tiles("1f"), (), ()), "discards": (tiles("4h"), (), (), ())} | fields
    hand = Hand((2,), 1 if offer else 2, (0,) * 50, ((), held(own), (), ()), **facts)
    return advised(variant("mahjong", options={"minimum": minimum}), Progress(Terms(1, 0), hand), 2)


def test_it_takes_any_win():
    assert does("123d 456b 789c 22d 11b", "1b", minimum="0") == WIN


def test_it_discards_for_the_wait_with_more_live_tiles():
    hand = "123d 456b 789b 99d 357c"
    assert does(hand, minimum="0", discards=(tiles("444c"), (), (), ())) == Move("discard", tile("3c"))
    assert does(hand, minimum="0", discards=(tiles("666c"), (), (), ())) == Move("discard", tile("7c"))


def test_it_breaks_up_a_cheap_hand_for_one_suit_only_where_it_needs_the_faan():
    hand, melds = "456d 99d 2d 3h 34b 77h", ((), (Meld("chow", tile("1d"), 1),), (), ())
    assert does(hand, melds=melds).tile in tiles("34b")
    assert does(hand, melds=melds, minimum="0").tile in tiles("2d 3h")


def test_it_claims_only_what_helps_towards_enough_faan():
    assert does("123d 56d 99d 55h 3h 7h 2b 8c", "5h") == Move("pung", tile("5h"))
    assert does("123d 56b 99c 34c 78d 2b 3h", "4b") == PASS
    assert does("1257d 1689b 23467h", "7b") == PASS


def test_a_poor_hand_does_not_feed_a_player_who_shows_one_suit():
    melds = ((), (), tuple(Meld("chow", tile(low), 2) for low in ("1c", "4c", "6c")), ())
    assert does("124578d 1245b 78b 9b 9c", melds=melds).tile != tile("9c")


@pytest.mark.parametrize("options", [{}, {"minimum": "0"}, {"minimum": "5", "seven-pairs": "4 faan"}])
def test_it_beats_random_play(options):
    assert lead("mahjong", ("default", "random"), 4, length="one hand", **options)[0] > 0
