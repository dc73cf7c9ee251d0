"""How bots play hearts."""

from random import Random

import pytest

from pot.bots import Advice, Budget, Turn
from pot.rules.cards import distinct, each_of
from pot.rules.match import Progress
from pot.rules.tricks import Tricks
from pot.runner.bots import advice_of, make_bot
from pot.runner.games import Player, play_game
from pot.runner.loading import variant
from pot_packages.hearts.rules import DECK, QUEEN
from pot_packages.hearts.tactics import DUCK, SHOOT, STOP, Tactics, aim
from tests.packages.playing import package


def hearts(seats=4, **options):
    return variant(package("hearts"), seats, {"to": "one deal"} | options)


def cards(keys):
    return DECK.set_of(keys.split())


def played(hand, trick):
    """By the rules of thumb, in the second trick."""
    loaded, first = hearts(), tuple(each_of(cards("2C 3C 4C 5C")))
    trick = tuple(DECK.numbers[key] for key in trick.split())
    hands, won = (0,) * len(trick) + (cards(hand),), (cards("2C 3C 4C 5C"), 0, 0, 0)
    state = Progress((3, False), Tricks((len(hands),), hands, 1, trick, won, (0,) * 4, ((1, first),)))
    actions = loaded.rules.actions(state, len(hands))
    return DECK.keys[advice_of(loaded).pick(state, len(hands), actions)]


@pytest.mark.parametrize(
    ("hand", "trick", "card"),
    [
        pytest.param("QS 2S AH", "KS", "QS", id="drops the queen under the king"),
        pytest.param("QS AH KC", "5D", "QS", id="discards the queen first"),
        pytest.param("AS 2S AH", "5D", "AS", id="discards what could catch her"),
        pytest.param("AS 9S 2D", "5S", "9S", id="keeps the ace from her"),
        pytest.param("AS 9S 2D", "5S 6S 7S", "AS", id="is rid of the ace when last"),
        pytest.param("QS JS 2D", "5S 6S 7S", "JS", id="never wins with the queen by choice"),
        pytest.param("KD 9D 2D", "10D QS", "9D", id="ducks as high as it can"),
        pytest.param("JS 4S 3D 9C", "", "JS", id="smokes out the queen"),
        pytest.param("QS 4S 3S 8D", "", "8D", id="keeps the queen's guards"),
    ],
)
def test_the_rules_of_thumb(hand, trick, card):
    assert played(hand, trick) == card


@pytest.mark.parametrize(
    ("hand", "passed"),
    [
        ("QS AS 3S AH 4H 3H 2H KD 2C 3C 4C 5C 6C", "QS AS KD"),
        ("QS 9S 5S 4S 3S 4H 3H 2H KD JD 10D 2C 3C", "KD JD 10D"),
        ("AH KH QH JH 10H 9H AS KS QS AC 2C 3D 4D", "2C 3D 4D"),
    ],
)
def test_the_pass_sheds_a_bare_queen_makes_a_void_or_keeps_a_moon(hand, passed):
    assert Tactics(4, 0, moon=True).passed(cards(hand)) == cards(passed)


def test_a_hand_of_winners_shoots_and_the_others_stop_it():
    taken = cards("QS 2H 3H 4H 5H")
    strong, weak = cards("AH KH QH AS AC"), cards("6H 7H 2S 2C 3D")
    assert aim(strong, DECK.all - taken - strong - weak, taken, taken) == SHOOT
    assert aim(weak, DECK.all - taken - weak, taken, taken) == DUCK
    assert aim(weak, DECK.all - taken - weak, 0, taken) == STOP
    tactics, led = Tactics(4, 0, moon=True), cards("9H")
    assert tactics.follow(cards("AH 6H"), cards("KH 7H"), led, led, 0, STOP) == cards("AH")
    assert tactics.discard(cards("AH 9D"), cards("KH 2D"), STOP) == cards("9D")


def test_touching_cards_count_once_but_the_queen_stands_alone():
    found = distinct(DECK, cards("2C 3C 5C 7C AH 2S JS QS KS AS"), cards("6C 3S"), QUEEN)
    assert [DECK.keys[card] for card in found] == ["2C", "7C", "AH", "2S", "JS", "QS", "KS"]


@pytest.mark.parametrize("seats", [3, 4, 5])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"moon": "26 off", "jack": "-10", "breaking": "a heart or the queen"},
        {"moon": "not allowed", "first-trick": "anything", "passing": "none"},
    ],
)
def test_the_quick_playout_ends_as_the_rules_do(seats, options):
    loaded, dice = hearts(seats, to="100", **options), Random(seats)
    rules, advice = loaded.rules, advice_of(loaded)
    state = rules.start(dice)
    while rules.actors(state) and len(state.sheet) < 4:
        seat = rules.actors(state)[0]
        actions = rules.actions(state, seat)
        if state.terms[1] or dice.random() < 0.3:
            assert advice.play_out(state, dice) == Advice.play_out(advice, state, dice)
        turn = Turn(seat, rules.observe(state, seat), actions, Budget())
        sensible = advice.sensible(state, seat, actions)
        assert sensible[0] == advice.heuristic(turn, dice) and set(sensible) <= set(actions)
        state = rules.apply(state, seat, dice.choice(sensible), dice)


def test_the_default_takes_far_fewer_points_than_random_play():
    loaded, dice = hearts(moon="not allowed"), Random(0)
    names = "default", "random", "random", "random"
    players = [Player(name, make_bot(name, loaded, dice), Budget(iterations=20)) for name in names]
    assert sum(play_game(loaded.rules, players, deal)[0] for deal in range(12)) > -12 * 6.5 / 2
