import json
import pickle
from functools import cache
from random import Random

import pytest

from pot.bots import Advice, Bot, Budget
from pot.bots.levels import LEVELS, Level
from pot.bots.simple import AtRandom
from pot.cli import main
from pot.errors import PotError
from pot.package import bundled, load
from pot.rules import Line
from pot.rules.match import Match, Next, Round
from pot.runner.bots import is_legal, make_bot
from pot.runner.games import Player, play_game
from pot.runner.loading import variant
from pot.runner.matches import Fixture, Played, lineups, play
from pot.runner.standings import estimate, standing
from tests.bots.toys import Together, turn_in

loaded_once = cache(variant)
RULED = [game for game in bundled() if load(game).module]


def match(capsys, *arguments):
    status = main(["match", *arguments])
    return status, *capsys.readouterr()


def chancers(rules, seed, bot=AtRandom):
    return [Player("", bot(rules, Advice(rules), Random(seed + at)), Budget()) for at in range(rules.seats)]


class Enough(Exception):
    pass


@pytest.mark.parametrize("game", RULED)
def test_a_bot_is_given_what_its_seat_observes_and_nothing_more(game):
    rules, turns, checked = loaded_once(game).rules, [], []

    class Spy(AtRandom):
        def choose(self, turn):
            turns.append(turn)
            return super().choose(turn)

        def volunteer(self, turn):
            turns.append(turn)

    def watch(state, seat, action):
        for turn in turns:
            assert turn._fields == ("seat", "knowledge", "actions", "budget")
            assert turn.knowledge == rules.observe(state, turn.seat)
            assert rules.open or pickle.dumps(state) != pickle.dumps(turn.knowledge)
            # Its actions tell nothing either: they are the same in any world that it cannot tell from this.
            world = rules.sample(turn.knowledge, Random(0))
            assert list(turn.actions) == list(rules.actions(world, turn.seat))
        checked.extend(turns)
        turns.clear()
        if len(checked) >= 5:
            raise Enough

    with pytest.raises(Enough):
        play_game(rules, chancers(rules, 0, Spy), 0, watch)


@pytest.mark.parametrize("game", RULED)
def test_the_easy_level_and_plain_search_can_open_any_game(game):
    loaded = loaded_once(game)
    rules = loaded.rules
    turn = turn_in(rules, state := rules.start(Random(1)), 2)
    for name in "easy", "hasty", "heuristic", "mcts":
        assert is_legal(rules, state, turn.seat, make_bot(name, loaded, Random(1), local=False).choose(turn))


def test_an_answer_to_a_window_is_chosen_before_any_is_applied():
    rules, seen = Together(range(2), lambda *picks: picks, seconds=3), []

    class Spy(Bot):
        def choose(self, turn):
            seen.append(turn.knowledge[2])
            return turn.seat - 1

    assert play_game(rules, chancers(rules, 0, Spy), 0) == (0, 1)
    assert seen == [(1, 2), (1, 2)]


def test_a_later_deal_owes_nothing_to_the_luck_that_earlier_play_took():
    class Rolling(tuple):
        waiting = property(lambda self: self[0])

    class Rolls(Round):
        layout = gesture = None

        def start(self, rng):
            return Rolling(((1,), rng.randrange(10**9)))

        def actions(self, state, seat):
            return "roll", "roll", "stop"

        def apply(self, state, seat, action, rng):
            if action == "roll":
                rng.randrange(6)
            return state if action == "roll" else Rolling(((), state[1]))

    class Deals(Match):
        def first(self):
            return 1

        def observe(self, state, seat):
            return state

        def round(self, terms):
            return Rolls(1, {})

        def after(self, terms, play, sheet):
            return Next(terms + 1 if terms < 4 else None, None, Line("", (play[1],)))

    rules = Deals(1, {})
    assert len({play_game(rules, chancers(rules, seed), "one") for seed in range(8)}) == 1
    assert len({play_game(rules, chancers(rules, 0), deal) for deal in range(8)}) == 8


def test_seats_rotate_and_partners_stay_together():
    hearts, bridge = loaded_once("hearts").rules, loaded_once("bridge").rules
    assert lineups(hearts, 2) == lineups(bridge, 2) == [(0, 1, 0, 1), (1, 0, 1, 0)]
    assert sorted(lineup.index(0) for lineup in lineups(hearts, 4)) == [0, 1, 2, 3]
    assert lineups(bridge, 1) == [(0, 0, 0, 0)]


def test_a_match_is_the_same_on_any_number_of_processes():
    fixture = Fixture("tic-tac-toe", (Level("mcts", iterations=5), Level("random")), seed=3)
    games = play(fixture, 8, jobs=1)
    assert games == play(fixture, 8, jobs=2)
    assert games != play(fixture._replace(seed=4), 8, jobs=1)


def test_the_games_of_one_deal_count_as_one_trial():
    assert estimate([(0, 10), (0, -8), (1, 30), (1, -28)]) == (1, 0)
    assert estimate(enumerate([1, 2, 3, 4, 5])) == pytest.approx((3, 1.963), abs=0.001)
    assert estimate(enumerate([0, 1] * 5)).margin == pytest.approx(2.262 / 6, abs=0.003)
    assert str(estimate([(0, 1), (0, 0)])) == "0.500"


def test_a_bot_wins_with_its_partner_and_draws_with_a_rival():
    games = [Played(0, (0, 1, 2, 3), scores) for scores in [(5, 0, 5, 0), (2, 2, 2, 2), (0, 5, 0, 5)]]
    assert standing(games, 0, [(1, 3), (2, 4)])[2:] == (1, 1, 1)
    assert standing(games, 0, [(1,), (2,), (3,), (4,)])[2:] == (0, 2, 1)


def test_match_reports_each_bot(capsys):
    common = "tic-tac-toe", "--bots", "minimax,random", "--games", "9", "--jobs", "1"
    report = json.loads(match(capsys, *common, "--json")[1])
    best, worst = report["bots"]
    assert (report["games"], best["bot"], best["losses"]) == (9, "minimax", 0)
    assert best["wins"] == worst["losses"] == 9 - best["draws"]
    assert best["mean"] == pytest.approx((best["wins"] + best["draws"] / 2) / 9)
    assert f"minimax  {best['mean']:.3f} ± " in match(capsys, *common)[1]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--bots", "clever,random"], "There is no bot 'clever'"),
        (["--bots", "random,random,random"], "There are 2 seats"),
        (["--bots", "mix:random=0"], "a weight must be a number above 0"),
        (["--bots", "q"], "pot train"),
        (["--bots", "lost.json"], "Cannot read the policy lost.json"),
        (["--bots", "lost.py:Bot"], "There is no file"),
        (["--bots", "randm"], "did you mean 'random'?"),
        (["--bots", "json:JSONDecoder"], "must be a subclass of pot.bots.Bot"),
        (["--games", "0"], "--games must be above 0"),
        (["--think", "nan"], "--think must be above 0"),
        (["--option", "colour=red"], "colour"),
    ],
)
def test_match_explains_what_it_cannot_play(capsys, arguments, says):
    status, out, err = match(capsys, "tic-tac-toe", *arguments)
    assert (status, out) == (1, "")
    assert says in err


@pytest.mark.parametrize(
    ("body", "says"),
    [("return 99", "in seat 2 chose 99, which is not one of its legal actions"), ("1 / 0", "own.py, line 4")],
)
def test_match_names_a_bot_that_fails(capsys, tmp_path, body, says):
    file = tmp_path / "own.py"
    file.write_text(
        f"from pot.bots import Bot\nclass Own(Bot):\n    def choose(self, turn):\n        {body}\n"
    )
    status, _, err = match(capsys, "tic-tac-toe", "--bots", f"random,{file}:Own", "--jobs", "1")
    assert status == 1
    assert err.startswith(f"Game 1 of seed 0: {file}:Own")
    assert says in err


@pytest.mark.parametrize("name", ["pot.bots.mcts:Mcts", "mix:pot.bots.mcts:Mcts=1", "policy.json"])
def test_a_server_runs_no_code_and_reads_no_file_by_a_name(name):
    with pytest.raises(PotError, match="There is no bot"):
        make_bot(name, variant("tic-tac-toe"), Random(0), local=False)


def test_a_level_thinks_by_its_seconds_or_else_by_its_iterations():
    assert LEVELS["hard"].budget(float) == Budget(2, float)
    assert len(list(LEVELS["easy"].budget(float).rounds())) == 12
