"""Bots, matches and playtests of games with written rules."""

import json
from random import Random

import pytest

from pot.bots import Advice
from pot.bots.mcts import Mcts
from pot.cli import main
from pot.runner.loading import variant
from tests.bots.toys import Toy, move, turn_in
from tests.package.making import Maker

GAME = """
players: 2
written: rules.txt
pieces:
  cards: {rows: cards.csv, in: deck, face: [{text: "{name}"}], back: [{text: "?"}]}
containers:
  deck: {facing: down}
  pile: {at: [100, 0], facing: up}
"""
ENDLESS = "move Wait\nmove Idle\n"


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sheet = "name,power\n<b>Ace,1\nTwo,0\nThree,0\nFour,0\n"
    return lambda rules: str(Maker(tmp_path / "game").write(GAME, {"rules.txt": rules, "cards.csv": sheet}))


@pytest.mark.parametrize("gain", ["3", "random([2, 3])"])
def test_a_bot_goes_by_the_estimate_with_or_without_luck(game, gain):
    moves = (f"move Take {at}\n    raise gold by {each}\n" for at, each in enumerate([0, gain, 1]))
    loaded = variant(game(f"variable gold = 0 for each seat\n{''.join(moves)}estimate gold\n"))
    start = loaded.rules.start(Random(0))
    for bot in "default", "heuristic":
        assert {move(bot, loaded, start, 12, seed) for seed in range(5)} == {(1,)}


def test_games_that_never_end_are_stopped_and_reported(game, capsys):
    assert (
        main(["match", game(ENDLESS), "--games", "2", "--jobs", "1", "--iterations", "2", "--longest", "6"])
        == 0
    )
    assert "2 games did not end in time" in capsys.readouterr().out
    assert main(["playtest", game(ENDLESS), "--games", "2", "--jobs", "1", "--bot", "random", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["unfinished"], report["lengths"], report["draws"]["mean"]) == (2, [1000, 1000], 1)


def test_a_search_ends_where_forced_moves_go_round_for_ever():
    class Circle(Toy):
        def actors(self, state):
            return (1,)

        def actions(self, state, seat):
            return (0,) if state else (0, 1)

        def apply(self, state, seat, action, rng):
            return (action,)

    class Brief(Advice):
        longest_playout = 10

    rules = Circle((), (), None)
    assert Mcts(rules, Brief(rules), Random(0)).choose(turn_in(rules, (), 40)) in (0, 1)


def test_a_rule_that_fails_in_a_playout_is_named(game, capsys):
    rules = f"variable n = 0\n{ENDLESS}    raise n by 1\nwhile n > 20\n    set n to 21\n"
    assert main(["match", game(rules), "--jobs", "1"]) == 1
    error = capsys.readouterr().err
    assert (
        "looking ahead" in error
        and "'while n > 20' does not come to an end" in error
        and "rules.txt:" in error
    )


def test_a_policy_is_named_for_its_game_and_is_trained_though_no_game_ends(game, tmp_path):
    assert main(["train", game("move Wait\n"), "--games", "1", "--jobs", "1"]) == 0
    assert json.loads((tmp_path / "test.json").read_text())["game"] == "test"


def test_a_playtest_finds_the_card_that_wins(game, capsys, tmp_path):
    rules = """\
setup
    shuffle deck
    deal 2 from deck to each hand
move Play a card
    choose card in hand where card.power = 1
    move card to pile
    win
move Give up
    require not any(card.power = 1 for card in hand)
    lose
"""
    options = ["--games", "60", "--bot", "random", "--jobs", "1"]
    assert main(["playtest", game(rules), *options, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    ace, *others = report["cards"]
    assert (ace["name"], ace["drawn"]["games"], ace["drawn"]["wins"]["mean"]) == ("<b>Ace", 60, 1)
    # Only the first seat ever moves, and it wins just when it plays the ace.
    assert ace["played"]["games"] == round(60 * report["sides"][0]["wins"]["mean"])
    assert [card["played"] for card in others] == [None] * 3
    assert sum(card["drawn"]["wins"]["mean"] for card in others) == pytest.approx(1)
    assert main(["playtest", game(rules), *options]) == 0
    page = (tmp_path / "test-playtest.html").read_text()
    assert "more than a fair 50% with &lt;b&gt;Ace (100%)" in page and "<b>" not in page
