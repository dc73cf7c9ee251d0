from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from pot.errors import PotError
from pot.package import bundled, load
from pot.runner.environment import Environment


def move(env, dice):
    env.step(dice.choice(list(env.legal(env.agent_selection))))


# It advises against a dict with a mask, except in the games that it knows by name.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", bundled())
def test_every_game_with_rules_passes_pettingzoos_own_test(game):
    if load(game).module:
        api_test(Environment(game), num_cycles=10)
    else:
        with pytest.raises(PotError, match="has no rules"):
            Environment(game)


def test_a_seed_fixes_the_game():
    seed_test(lambda: Environment("lora", options={"game": "no-reds"}), num_cycles=40)


def test_a_seat_observes_its_own_hand_and_no_other():
    env = Environment("lora")
    env.reset(seed=1)
    before = [env.observe(agent)["observation"] for agent in env.agents]
    env._state = env.rules.sample(env.knowledge("seat_1"), Random(2))
    same = [
        (env.observe(agent)["observation"] == old).all()
        for agent, old in zip(env.agents, before, strict=True)
    ]
    assert same == [True, False, False, False]


def test_the_rewards_add_up_to_the_scores():
    env, dice = Environment("lora", options={"rounds": "1"}), Random(0)
    env.reset(seed=0)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, over, _, _ = env.last(observe=False)
        totals[agent] += reward
        env.step(None) if over else move(env, dice)
    assert tuple(totals.values()) == env.rules.outcome(env._state)


def test_a_claim_is_unseen_until_all_have_answered():
    env, dice = Environment("mahjong"), Random(0)
    env.reset(seed=0)
    while not env.rules.window(state := env._state):
        move(env, dice)
    for seat in env.rules.actors(state):
        assert (env.agent_selection, env._state) == (f"seat_{seat}", state)
        move(env, dice)
    assert env._state != state


def test_an_illegal_action_changes_nothing():
    env = Environment("tic-tac-toe")
    env.reset()
    env.step(4)
    with pytest.raises(PotError, match="not a legal action for seat_2"):
        env.step(4)
    assert list(env.legal("seat_2")) == [0, 1, 2, 3, 5, 6, 7, 8]
