import json
import os
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest

from pot.bots import Advice, Budget, learning
from pot.bots.learning import Learned, Learner
from pot.cli import main
from pot.errors import PotError
from pot.runner.bots import make_bot
from pot.runner.loading import variant
from pot.runner.policies import untrained
from pot_packages.tic_tac_toe.rules import TicTacToe
from tests.bots.lines import losing_lines


class Opened(TicTacToe):
    """X has a corner and O the centre, which leaves the trap of the opposite corner."""

    def start(self, rng):
        return 1, 1 << 4


def learner(rules, learned):
    return Learner(rules, Advice(rules), Random(1), learned, 0)


def train(path, *more, game="tic-tac-toe"):
    return main(["train", game, "-o", str(path), "--games", "12", "--jobs", "1", *more])


def test_it_learns_to_lose_no_line_of_play_and_then_explores_less():
    loaded = variant("tic-tac-toe", module=Opened)
    policy = untrained(loaded, 0, "self")
    assert losing_lines(loaded.rules, policy)[0]
    first, later = learner(loaded.rules, policy.learned), learner(loaded.rules, policy.learned)
    for each, games in (first, 2500), (later, 100):
        for _ in range(games):
            each.play({}, Budget())
    assert losing_lines(loaded.rules, policy)[0] == 0
    assert later.explored / later.choices < first.explored / first.choices - 0.1


def test_lessons_are_merged_by_how_much_each_saw():
    learned = Learned({"a": 9, "b": 5}, {"a": 2, "b": 1})
    learned.absorb([Learned({"a": 1}, {"a": 3}), Learned({"a": 5, "c": 2}, {"a": 1, "c": 1})])
    assert (learned.values, learned.updates) == ({"a": 2, "b": 5, "c": 2}, {"a": 6, "b": 1, "c": 1})


def test_the_table_stops_growing_at_its_limit(monkeypatch):
    monkeypatch.setattr(learning, "MAX_KEYS", 10)
    pupil = learner(variant("tic-tac-toe").rules, learned := Learned())
    for _ in range(20):
        pupil.play({}, Budget())
    assert len(learned.values) == len(pupil.lesson().values) == 10


def test_training_is_resumed_plotted_and_played(tmp_path, capsys):
    path = tmp_path / "q.json"
    assert train(path) == 0
    before = path.read_bytes()
    assert train(path) == 1
    assert "--resume" in capsys.readouterr().err
    assert train(path, "--resume", "--combine", "1") == 1
    assert path.read_bytes() == before
    assert train(path, "--resume") == 0
    policy = json.loads(path.read_text())
    assert [point["games"] for point in policy["curve"]] == [12, 24]
    assert policy["learned"]["values"].keys() > json.loads(before)["learned"]["values"].keys()
    assert ElementTree.parse(tmp_path / "q.svg").find("{*}polyline").get("points").count(",") == 2
    assert main(["match", "tic-tac-toe", "--bots", f"{path},random", "--games", "2", "--jobs", "1"]) == 0


def test_a_policy_owes_nothing_to_pythons_hashing(tmp_path):
    here, there, more = tmp_path / "a.json", tmp_path / "b.json", ["--option", "game=no-reds"]
    assert train(here, *more, game="lora") == 0
    command = [
        sys.executable,
        "-m",
        "pot",
        "train",
        "lora",
        "-o",
        there,
        "--games",
        "12",
        "--jobs",
        "1",
        *more,
    ]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True, capture_output=True)
    assert here.read_bytes() == there.read_bytes()


def test_resuming_never_runs_a_bot_that_the_file_names(tmp_path, capsys):
    train(path := tmp_path / "q.json", "--against", "random")
    assert train(path, "--resume") == 1
    assert "Say --against again" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "trained for chess"),
        ({"version": 99}, "version 99"),
        ({"combine": 40}, "combine"),
        ({"learned": {"values": {"a": 1e300}}}, "learned.values"),
        (None, "not a policy"),
    ],
)
def test_a_policy_is_checked_when_it_is_read(tmp_path, change, cause):
    train(path := tmp_path / "q.json")
    path.write_bytes(json.dumps(json.loads(path.read_text()) | change).encode() if change else b"\x80\x04.")
    with pytest.raises(PotError, match=cause):
        make_bot(str(path), variant("tic-tac-toe"), Random(0))


def test_a_server_reads_no_policy(tmp_path):
    train(path := tmp_path / "q.json")
    with pytest.raises(PotError, match="There is no bot"):
        make_bot(str(path), variant("tic-tac-toe"), Random(0), local=False)
