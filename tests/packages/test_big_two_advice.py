import pytest

from pot.rules.climbing import PASS
from pot.rules.match import Progress
from pot.runner.loading import variant
from pot_packages.big_two.rules import Shedding
from tests.packages.advising import advised, lead

GAME = variant("big-two", 2)
DEAL = GAME.rules.rules(1)
MANY = "3C 4C 6C 7H 8C 9H JC QH KC 2H"


def played(own, rivals=MANY, top=""):
    hands, laid = (
        tuple(DEAL.deck.set_of(hand.split()) for hand in (own, rivals)),
        DEAL.deck.set_of(top.split()),
    )
    trick = tuple((2, play) for play in DEAL.beating(laid, PASS) if play.cards == laid)
    action = advised(GAME, Progress(1, Shedding((1,), hands, (0, laid), trick)), 1)
    return " ".join(DEAL.deck.keys_of(action.cards))


def test_it_leads_a_straight_and_not_its_lowest_card_alone():
    assert played("3D 4S 5D 6H 7S 10D KH") == "3D 4S 5D 6H 7S"


def test_it_follows_with_an_odd_card_and_keeps_its_pair_and_its_two():
    assert played("5D 5S 9D QD 2S", top="4D") == "9D"


def test_it_does_not_feed_a_player_who_has_one_card():
    assert played("4D 9D 9S KD", rivals="8C") == "9D 9S"
    assert played("4D 9D KD", rivals="8C") == "KD"


def test_it_plays_the_best_card_first_when_one_other_is_left():
    assert played("4D 2S") == "2S"


@pytest.mark.parametrize(
    ("bot", "seats", "options"),
    [
        ("default", 4, {}),
        ("heuristic", 3, {"straights": "JQKA2 highest", "passing": "out of the trick"}),
        ("heuristic", 2, {"suits": "clubs low", "flushes": "suit first", "straights": "no twos"}),
    ],
)
def test_it_beats_random_play(bot, seats, options):
    mean, margin = lead("big-two", (bot, "random"), 16, seats, length="one deal", **options)
    assert mean > margin
