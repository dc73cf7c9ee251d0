"""Tic-tac-toe's rules."""

from random import Random

import pyspiel

from pot_packages.tic_tac_toe.rules import TicTacToe


def test_random_games_agree_with_open_spiel():
    rules, rng, outcomes = TicTacToe(2, {}), Random(1), set()
    for _ in range(300):
        state, theirs = rules.start(rng), pyspiel.load_game("tic_tac_toe").new_initial_state()
        while actors := rules.actors(state):
            assert actors == (theirs.current_player() + 1,)
            assert list(rules.actions(state, *actors)) == theirs.legal_actions()
            theirs.apply_action(square := rng.choice(theirs.legal_actions()))
            state = rules.apply(state, *actors, square, rng)
        assert theirs.is_terminal()
        assert [2 * score - 1 for score in rules.outcome(state)] == theirs.returns()
        outcomes.add(rules.outcome(state))
    assert len(outcomes) == 3
