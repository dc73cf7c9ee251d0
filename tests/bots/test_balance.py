import json
import re
import shutil
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from pot.bots.levels import Level
from pot.cli import main
from pot.runner.balance import measure, share
from pot.runner.charts import WIDTH, histogram
from pot.runner.matches import Fixture
from pot_packages import tic_tac_toe


def playtest(game, *more):
    return main(["playtest", str(game), "--jobs", "1", *map(str, more)])


def test_the_first_player_of_tic_tac_toe_is_found_to_have_the_edge(capsys):
    assert playtest("tic-tac-toe", "--bot", "random", "--games", 200, "--json") == 0
    report = json.loads(capsys.readouterr().out)
    x, o = (side["wins"] for side in report["sides"])
    # By counting, X wins 737 random games in 1,260 and draws 160.
    assert 0.5 < x["low"] < (737 + 80) / 1260 < x["high"]
    assert x["mean"] + o["mean"] == pytest.approx(1)
    assert (min(report["lengths"]), max(report["lengths"])) == (5, 9)
    assert report["skill"][0]["ahead"]["low"] < 0.5 < report["skill"][0]["ahead"]["high"]
    assert not report["never_taken"]


def test_the_page_names_what_was_never_taken_and_keeps_text_as_text(tmp_path):
    game = Path(shutil.copytree(Path(tic_tac_toe.__file__).parent, tmp_path / "game"))
    text = (game / "package.yaml").read_text()
    (game / "package.yaml").write_text(text.replace("Tic-tac-toe", "<b>&co").replace("[X, O]", "['<i>X', O]"))
    (bot := tmp_path / "first.py").write_text(
        "from pot.bots import Bot\nclass First(Bot):\n    def choose(self, turn): return turn.actions[0]\n"
    )
    path = tmp_path / "r.html"
    assert playtest(game, "--bot", f"{bot}:First", "--games", 4, "-o", path) == 0
    page = path.read_text()
    assert "never taken: squares b3, squares c3." in page
    assert "Only 1 of the games differ" in page
    assert "&lt;b&gt;&amp;co" in page and "&lt;i&gt;X" in page
    assert not re.search("<b>|<i>|<script|src=|href=", page)


def test_a_page_that_cannot_be_written_is_refused_before_any_game(tmp_path, capsys):
    assert playtest("chess", "-o", tmp_path / "no" / "r.html") == 1
    assert "a folder that exists" in capsys.readouterr().err


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (7, 30), (50, 50)])
def test_a_share_has_wilsons_interval(wins, games):
    from scipy.stats import binomtest  # It is slow to load, and only one process need do so.

    found = share(wins / games, games)
    assert (found.low, found.high) == pytest.approx(
        binomtest(wins, games).proportion_ci(0.95, "wilson"), abs=1e-4
    )


def test_a_histogram_counts_every_game_within_its_frame():
    dice = Random(0)
    for _ in range(100):
        step, reach = dice.choice([1, 0.5, 0.1, 50]), dice.choice([1, 3, 40, 9000])
        values = [step * dice.randrange(-reach // 2, reach) for _ in range(dice.randrange(1, 30))]
        bars = ElementTree.fromstring(histogram(values, "Score")).findall("{*}rect")
        assert sum(int(bar[0].text.rpartition(" ")[2]) for bar in bars) == len(values)
        assert all(
            0 < float(bar.get("x")) < float(bar.get("x")) + float(bar.get("width")) < WIDTH for bar in bars
        )


@pytest.mark.parametrize(("bot", "rivals"), [("heuristic", 2), ("mcts", 3)])
def test_one_count_covers_all_the_games_and_only_a_searching_bot_meets_a_hastier_self(bot, rivals):
    shown = []
    balance = measure(
        Fixture("tic-tac-toe", (Level(bot, iterations=8),)), 2, 1, lambda *each: shown.append(each)
    )
    total = 2 + 4 * rivals
    assert len(balance.skill) == rivals
    assert shown == [(done, total, "Games played") for done in range(1, total + 1)]


def test_a_deck_builders_report_counts_what_is_bought_and_names_what_nobody_could_afford(tmp_path, capsys):
    (tmp_path / "cards.csv").write_text("name,cost\nSkiff,1\nGalleon,9\n")
    (tmp_path / "package.yaml").write_text(
        "format: 1\nname: Bay\nplayers: 2\nwritten: rules.txt\ngrids: {market: {columns: 2, step: 70}}\n"
        "pieces: {cards: {rows: cards.csv, in: stock, back: {text: B}}}\n"
        "containers: {stock: {at: [0, 100]}, spent: {at: [100, 100]}}\n"
    )
    (tmp_path / "rules.txt").write_text(
        "setup: deal 1 from stock to market\nwhen spent: win\n"
        "move Buy\n  choose card in market where card.cost = 1\n  move card to hand\n"
        "move Play\n  choose card in hand\n  move card to spent\n"
    )
    assert playtest(tmp_path, "--bot", "heuristic", "--games", 2, "-o", path := tmp_path / "r.html") == 0
    said = capsys.readouterr().out
    assert "Never in any hand: Galleon." in said and "aimless play" in said
    assert "clock" not in path.read_text()

    (tmp_path / "rules.txt").write_text(
        (tmp_path / "rules.txt").read_text().replace("when spent", "when hand")
    )
    assert playtest(tmp_path, "--bot", "heuristic", "--games", 2, "--json") == 0
    assert "Skiff" in [use["name"] for use in json.loads(capsys.readouterr().out)["taken"]]
