from random import Random

import pytest
from msgspec.structs import replace

from pot.bots import Budget
from pot.rules import Line
from pot.runner.bots import make_bot
from pot.runner.games import Player, play_game
from pot.runner.loading import variant
from pot_packages.holdem.hand import CALL, DECK, FOLD, MUCK, SHOW
from pot_packages.holdem.odds import equity, standing
from tests.packages.advising import advised

BOARD = "KD 9C 4H 2S 7C"
TO_THE_RIVER = (30, *(CALL,) * 5)


def cards(text):
    return DECK.set_of(text.split())


def does(hole, before=(), seats=2, times=8, sheet=()):
    """What the next seat does on several tries, after those actions. The others hold a pair of queens."""
    game = variant("holdem", seats)
    rules, state = game.rules, game.rules.start(Random(0))
    board = tuple(map(cards, BOARD.split()))
    for action in before:
        state = rules.apply(state, rules.actors(state)[0], action, Random(0))
    seat = rules.actors(state)[0]
    holes = tuple(cards(hole if at == seat else "QC QD") for at in range(1, seats + 1))
    state = replace(state, play=replace(state.play, holes=holes, board=board), sheet=sheet)
    return [advised(game, state, seat, seed) for seed in range(times)]


def test_aces_are_the_best_hand_and_win_as_often_as_is_known():
    aces, rng = cards("AS AH"), Random(0)
    assert standing(aces) == 0 < standing(cards("AS KS")) < 0.05 < 0.9 < standing(cards("7S 2H"))
    assert sum(equity(aces, 0, [1], rng) for _ in range(8)) / 8 == pytest.approx(0.85, abs=0.03)


def test_a_keen_rival_lowers_a_middling_hands_share():
    hole, board = cards("9S 8S"), cards(BOARD)
    assert equity(hole, board, [6], Random(0)) < equity(hole, board, [1], Random(0)) - 0.2


def test_it_raises_more_hands_on_the_button_than_first_to_act():
    assert set(does("KS 8H", seats=6)) == {FOLD}
    assert set(does("KS 8H", (FOLD,) * 3, seats=6)) == {25, 30}


def test_it_calls_an_all_in_only_with_a_strong_hand():
    assert set(does("KS KH", (1000,))) == {CALL}
    assert set(does("9S 6H", (1000,))) == {FOLD}


def test_it_stands_up_to_a_player_who_takes_every_pot():
    assert set(does("KS 10H", (1000,))) == {FOLD}
    assert set(does("KS 10H", (1000,), sheet=(Line("", (10, -10)),) * 15)) == {CALL}


def test_it_calls_by_the_pot_odds():
    assert set(does("4S 3S", (*TO_THE_RIVER, 10))) == {CALL}
    assert set(does("4S 3S", (*TO_THE_RIVER, 300))) == {FOLD}


def test_it_bluffs_sometimes_and_with_the_sizes_of_its_good_hands():
    good, bad = (does(hole, (*TO_THE_RIVER, CALL), times=40) for hole in ("KS KH", "5D 3H"))
    assert good.count(CALL) < 8 < 20 < bad.count(CALL) < 40
    assert set(bad) - {CALL} <= set(good)


def test_it_mucks_only_a_beaten_hand():
    checked_down = (*TO_THE_RIVER, CALL, CALL)
    assert does("5D 3H", checked_down, times=1) == [MUCK]
    assert does("KS 3H", checked_down, times=1) == [SHOW]


@pytest.mark.parametrize("seats", [2, 5, 8])
def test_it_plays_legally_until_one_has_all_the_chips(seats):
    game, budget = variant("holdem", seats, {"chips": "200", "rising": "every 5 hands"}), Budget()
    names = (["default", "hasty", "default", "random"] * 2)[:seats]
    players = [Player(name, make_bot(name, game, Random(at)), budget) for at, name in enumerate(names)]
    assert max(play_game(game.rules, players, 0)) == 200 * (seats - 1)
