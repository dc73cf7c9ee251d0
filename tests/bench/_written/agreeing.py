"""Plays seeded random games beside OpenSpiel. Each function gives how many positions agreed, or fails."""

from importlib import import_module
from random import Random
from typing import Any

from pot.runner.loading import variant


def four_in_a_row(games: int) -> int:
    rules, peer, rng, positions = *_both("four-in-a-row", "connect_four"), Random(1), 0
    cells = rules.program.setting.places.cells
    for _ in range(games):
        state, theirs = rules.start(rng), peer.new_initial_state()
        while actors := rules.actors(state):
            assert actors == (theirs.current_player() + 1,)
            columns = {cells[action[1]][0] - 1: action for action in rules.actions(state, *actors)}
            assert sorted(columns) == theirs.legal_actions()
            theirs.apply_action(column := rng.choice(sorted(columns)))
            state = rules.apply(state, *actors, columns[column], rng)
            positions += 1
        _check_end(rules, state, theirs)
    return positions


def checkers(games: int) -> int:
    """OpenSpiel ties after twenty moves each with nothing taken, which is sooner than we do."""
    rules, peer, rng, positions = *_both("checkers", "checkers"), Random(1), 0
    label = rules.program.setting.places.label
    for _ in range(games):
        state, theirs = rules.start(rng), peer.new_initial_state()
        while not theirs.is_terminal():
            actors = rules.actors(state)
            assert actors == (theirs.current_player() + 1,)
            own = {label(action[1]) + label(action[2]): action for action in rules.actions(state, *actors)}
            legal = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
            assert own.keys() == legal.keys(), theirs
            theirs.apply_action(legal[name := rng.choice(sorted(own))])
            state = rules.apply(state, *actors, own[name], rng)
            positions += 1
        if any(theirs.returns()):
            _check_end(rules, state, theirs)
    return positions


def pig(games: int) -> int:
    rules, peer, rng, positions = *_both("pig", "pig(horizon=100000)", seats=2), Random(1), 0
    for _ in range(games):
        state, theirs = rules.start(rng), peer.new_initial_state()
        while actors := rules.actors(state):
            assert actors == (theirs.current_player() + 1,)
            legal = [number for (number,) in rules.actions(state, *actors)]
            assert legal == theirs.legal_actions()
            theirs.apply_action(number := legal[-1] if rng.random() < 0.3 else legal[0])
            state = rules.apply(state, *actors, (number,), rng)
            if theirs.is_chance_node():
                theirs.apply_action(*state.drawn)
            positions += 1
        _check_end(rules, state, theirs)
    return positions


def _both(game: str, peer: str, seats: int | None = None) -> tuple[Any, Any]:
    return variant(game, seats).rules, import_module("pyspiel").load_game(peer)


def _check_end(rules: Any, state: Any, theirs: Any) -> None:
    assert theirs.is_terminal()
    assert [2 * score - 1 for score in rules.outcome(state)] == theirs.returns()
