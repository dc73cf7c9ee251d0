"""One random game to its end, in each library's own way, with each action chosen by the same `choice`."""

import os
from collections.abc import Callable, Mapping
from importlib import import_module
from random import Random
from time import process_time
from typing import NamedTuple

from pot.package import Package
from pot.runner.loading import variant

Playout = Callable[[], object]


class Peer(NamedTuple):
    name: str
    load: Callable[[], Playout]
    target: float | None


def ours(game: str | Package, options: Mapping[str, str]) -> Playout:
    rules, rng = variant(game, None, options).rules, Random(0)
    actors, actions, apply, choice = rules.actors, rules.actions, rules.apply, rng.choice

    def playout() -> object:
        state = rules.start(rng)
        while waiting := actors(state):
            seat = waiting[0]
            state = apply(state, seat, choice(actions(state, seat)), rng)
        return rules.outcome(state)

    return playout


def open_spiel(name: str, target: float | None = None) -> Peer:
    def load() -> Playout:
        game, choice = import_module("pyspiel").load_game(name), Random(0).choice

        def playout() -> object:
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))  # Chance's too: cards are equally likely.
            return state.returns()

        return playout

    return Peer("OpenSpiel", load, target)


def pettingzoo(name: str, target: float | None = None) -> Peer:
    def load() -> Playout:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        # Without the wrappers that check each step, which would only slow it down.
        env, choice = import_module(f"pettingzoo.classic.{name}").raw_env(), Random(0).choice

        def playout() -> object:
            env.reset()
            while not (any(env.terminations.values()) or any(env.truncations.values())):
                env.step(choice(env.observe(env.agent_selection)["action_mask"].nonzero()[0]))
            return env.rewards

        return playout

    return Peer("PettingZoo", load, target)


def rlcard(name: str, target: float | None = None, **config: int) -> Peer:
    def load() -> Playout:
        env, choice = import_module("rlcard").make(name, config={"seed": 0, **config}), Random(0).choice

        def playout() -> object:
            state, _ = env.reset()
            while not env.is_over():
                state, _ = env.step(choice([*state["legal_actions"]]))
            return env.get_payoffs()

        return playout

    return Peer("RLCard", load, target)


def rate(playout: Playout, seconds: float) -> float:
    """Whole games per CPU second. The clock is read ever more seldom, as it costs as much as a short game."""
    start, games = process_time(), 0
    while (spent := process_time() - start) < seconds:
        batch = games // 20 + 1
        for _ in range(batch):
            playout()
        games += batch
    return games / spent
