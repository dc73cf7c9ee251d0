from collections import Counter
from functools import cache
from itertools import count
from random import Random

import pytest

from pot.bots import Advice, Budget, Turn
from pot.bots.mcts import Mcts
from pot.bots.minimax import Minimax
from pot.errors import PotError
from pot.runner.bots import make_bot
from pot.runner.loading import variant
from tests.bots.toys import Together, Toy, choice, move, turn_in


@pytest.mark.parametrize("own", [1, 2])
def test_minimax_never_loses_tic_tac_toe_to_any_line_of_play(own):
    loaded = variant("tic-tac-toe")
    rules = loaded.rules

    @cache
    def worst(state):
        if not (actors := rules.actors(state)):
            return rules.outcome(state)[own - 1]
        seat = actors[0]
        tries = [move("minimax", loaded, state, 200)] if seat == own else rules.actions(state, seat)
        return min(worst(rules.apply(state, seat, action, None)) for action in tries)

    assert worst(rules.start(None)) == 0.5


@pytest.mark.parametrize("seed", range(25))
def test_minimax_agrees_with_a_full_search_though_turns_repeat_and_lines_meet(seed):
    dice = Random(seed)
    order = (1, *(dice.choice((1, 2)) for _ in range(4)))
    prizes = [dice.randrange(-50, 50) for _ in range(32)]

    class Meeting(Toy):
        def apply(self, state, seat, action, rng):
            return tuple(sorted((*state, action)))

    rules = Meeting(order, (0, 1, 6), lambda *picks: (prizes[sum(picks)], 0))

    def worth(state):
        if not (actors := rules.actors(state)):
            return rules.outcome(state)[0]
        return (max, min)[actors[0] - 1](worth(rules.apply(state, 0, each, None)) for each in rules.choices)

    assert worth((choice(Minimax, rules, (), seed=seed),)) == worth(())


def test_minimax_refuses_a_game_with_secrets():
    with pytest.raises(PotError, match="two players with nothing hidden"):
        make_bot("minimax", variant("hearts"), Random(0))


@pytest.mark.parametrize("scale", [0.001, 1, 10_000])
def test_mcts_sees_the_one_refutation_on_any_scale(scale):
    def pays(first, reply):
        return (scale * (-9 if reply == 2 else 9) if first else 0), 0

    assert choice(Mcts, Toy((1, 2), range(5), pays), (), 600) == 0


def test_mcts_expects_help_from_a_partner():
    def pays(first, reply):
        ours = (9 if reply == 2 else -9) if first == 1 else 0
        return ours, 0, ours, 0

    rules = Toy((1, 3), range(3), pays, seats=4)
    rules.sides = (1, 3), (2, 4)
    assert choice(Mcts, rules, ()) == 1


def test_mcts_does_not_fear_an_answer_to_a_choice_that_is_made_at_the_same_time():
    """The gamble pays unless it is guessed."""
    rules = Together(range(6), lambda own, guess: ((-2 if guess == own else 2) if own else 0, 0))
    assert choice(Mcts, rules, (None, None), 1000) != 0


def test_mcts_applies_claims_in_their_order():
    rules = Together(range(3), lambda first, second: (0, second == 1), seconds=3)
    assert choice(Mcts, rules, (None, None), seat=2) == 1


def test_mcts_keeps_its_budget_among_thousands_of_actions():
    ends = []
    rules = Toy((1,), range(5000), lambda pick: ends.append(pick) or (pick, 0))
    assert choice(Mcts, rules, (), 100) > 4000
    assert len(ends) == 100


@pytest.mark.parametrize("bot", [Mcts, Minimax])
def test_a_search_stops_by_the_clock_that_it_is_given(bot):
    rules, ticks = variant("othello").rules, count()
    state = rules.start(None)
    turn = Turn(1, state, state.moves, Budget(20, lambda: next(ticks)))
    assert bot(rules, Advice(rules), Random(0)).choose(turn) in state.moves
    assert 20 < next(ticks) < 25


def test_a_mix_draws_its_bots_by_their_weights():
    loaded = variant("tic-tac-toe")
    turn = turn_in(loaded.rules, (0o003, 0o030), 10)
    bot = make_bot("mix:minimax=1+random=3", loaded, Random(0))
    wins = Counter(bot.choose(turn) for _ in range(400))[2]
    assert wins / 400 == pytest.approx(1 / 4 + 3 / 4 / 5, abs=0.06)
