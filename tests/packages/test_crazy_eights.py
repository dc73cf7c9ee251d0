"""Crazy eights, as its written rules play it."""

from random import Random

import pytest

from pot.rules import Gesture
from pot.rules.written.kinds import DOWN
from pot.runner.conformance import check
from tests.packages.playing import Game, package


def dealt(first, second, discard, stock=""):
    game = Game("crazy-eights")
    setting, state = game.rules.program.setting, list(game.state)
    tokens = {kind.key: token for kind, token in zip(setting.kinds.all, setting.kinds.fresh, strict=True)}
    for spot, keys in {"hand:1": first, "hand:2": second, "discards": discard, "stock": stock}.items():
        state[setting.places.numbers[spot]] = tuple(
            tokens[key] | DOWN * (spot == "stock") for key in keys.split()
        )
    game.state = tuple(state)
    return game


def playable(game):
    return {key for gesture in game.gestures() for key in gesture.kinds}


@pytest.mark.parametrize(("seats", "cards"), [(2, 7), (5, 5)])
def test_the_deal(seats, cards):
    rules = package("crazy-eights").module(seats, package("crazy-eights").chosen({}))
    layout = rules.layout(rules.start(Random(0)))

    assert [len(layout[f"hand:{seat}"]) for seat in range(1, seats + 1)] == [cards] * seats
    assert (len(layout["discards"]), len(layout["stock"])) == (1, 51 - seats * cards)


def test_a_card_must_match_the_suit_or_the_rank_or_be_an_eight():
    game = dealt("2H 5C 8S KD", "3D", "5H")

    assert playable(game) == {"2H", "5C", "8S"}
    assert game.why_not(Gesture("hand:1", kinds=("KD",))) == "Play hearts, or else another 5 or an eight."


def test_an_eight_calls_a_suit_until_it_is_covered():
    game = dealt("8S 3H 4S", "2S 3D 9D", "5H").play("8♠_(diamonds)")

    assert game.layout["called/the called suit"] == ("diamonds-marker",)
    assert playable(game) == {"3D", "9D"}
    game.play("3♦")
    assert game.layout["suits/diamonds"] == ("diamonds-marker",)
    assert playable(game) == {"3H"}


def test_a_draw_ends_the_turn_and_names_no_card():
    game = dealt("2H", "3D", "5H", stock="KS")
    before, action = game.state, game.gestures()[Gesture("stock", "hand:1", "Draw a card")]
    game.act(action)

    assert (game.seat, set(game.layout["hand:1"])) == (2, {"2H", "KS"})
    assert game.rules.tell(before, 1, action, game.state) == "drew a card"
    assert game.why_not(Gesture("stock", "hand:2")) == "The stock is empty."


def test_the_first_out_wins():
    game = dealt("2H", "3D", "5H").play("2♥")

    assert (game.outcome, game.status) == ((1, 0), "by going out")


def test_when_nobody_can_move_the_fewest_cards_win():
    game = dealt("2C 3C", "3D", "5H").play("Pass Pass")

    assert (game.outcome, game.status) == ((-2, -1), "with the fewest cards")


@pytest.mark.parametrize("seats", [2, 5])
def test_it_conforms(seats):
    assert check(package("crazy-eights"), seats, games=1) > 10
