"""`pot explore` as a search, held against brute force."""

import json
import re
import shlex
from functools import partial
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from pot.cli import main
from pot.client import host
from pot.errors import PotError
from pot.rules import Rules
from pot.rules.contract import RuleError
from pot.runner.exploring import count
from pot.runner.film import Film
from pot.runner.lines import read_line, write_line
from pot.runner.loading import variant
from pot.runner.luck import Falls, Luck
from pot.runner.questions import is_stuck
from pot.runner.records import RecordFile, is_record
from pot.runner.searching import Limits, Play, Question, Search
from tests.server.inside import running


class Maze(Rules):
    """A state is a room. A door lists the rooms that luck may lead to. A room with no door is an end."""

    open = True
    layout = gesture = None

    def __init__(self, doors):
        super().__init__(2, {})
        self.doors = doors

    def start(self, rng):
        return 0

    def actors(self, room):
        return (1 + room // 3 % 2,) if self.doors[room] else ()

    def actions(self, room, seat):
        return range(len(self.doors[room])) if seat in self.actors(room) else ()

    def apply(self, room, seat, door, rng):
        if not self.doors[room][door]:
            raise RuleError("the door leads nowhere")
        return rng.choice(self.doors[room][door])

    def outcome(self, room):
        return None if self.doors[room] else (0, 0)


def random_maze(rng, size=12):
    def door():
        return rng.sample(range(size), rng.choice([1, 1, 1, 2]))

    return Maze([[door() for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))] for _ in range(size)])


def distances(maze, start, only=0, luck=True):
    """By relaxing every door over and over, which shares nothing with the search."""
    far = {start: 0}
    for _ in maze.doors:
        for room in [room for room in far if not only or only in maze.actors(room)]:
            for to in (to for door in maze.doors[room] if luck or len(door) == 1 for to in door):
                far[to] = min(far.get(to, 99), far[room] + 1)
    return far


def end_of(maze, line):
    room = 0
    for seat, door, luck in line:
        assert door in maze.actions(room, seat)
        room = maze.apply(room, seat, door, Luck(luck))
    return room


@pytest.mark.parametrize("order", ["breadth", "depth", "best"])
def test_a_search_finds_exactly_what_brute_force_can_reach(order):
    rng, verdicts = Random(order), set()
    for _ in range(250):
        maze, goal, only = random_maze(rng), rng.randrange(12), rng.choice([0, 0, 1])
        limits = Limits(depth=rng.choice([None, 2, 3, 4]), luck=rng.choice([0, 36, 36]))
        worth = rng.sample(range(12), 12).__getitem__ if order == "best" else None
        answer = Search(maze, Question(goal.__eq__, order, worth, only), limits).run(0)
        far = distances(maze, 0, only, limits.luck)
        verdicts.add(answer.verdict)
        if far.get(goal, 99) <= (limits.depth or 12):
            assert (answer.verdict, end_of(maze, answer.line)) == ("found", goal)
            assert len(answer.line) <= (far[goal] if answer.shortest else limits.depth or 12)
            assert answer.shortest == (order == "breadth")
        elif answer.verdict == "none":
            assert goal not in far and answer.states == len(far)
        else:
            assert (answer.verdict, answer.cut) == ("unknown", ["depth"])
            assert max(far.values()) >= limits.depth
    assert verdicts == {"found", "none", "unknown"}


def test_a_game_is_stuck_where_no_play_leads_to_an_end():
    rng, verdicts = Random(0), set()
    for _ in range(120):
        maze = random_maze(rng)
        far = distances(maze, 0)
        traps = [room for room in far if all(maze.doors[to] for to in distances(maze, room))]
        answer = Search(maze, Question(partial(is_stuck, maze), traps=True), Limits()).run(0)
        verdicts.add(answer.verdict)
        assert answer.verdict == ("found" if traps else "none")
        assert not traps or (
            end_of(maze, answer.line) in traps and len(answer.line) == min(map(far.get, traps))
        )
    assert verdicts == {"found", "none"}


def test_each_fall_of_luck_is_tried_once_unless_there_are_too_many():
    def shuffled(luck):
        luck.shuffle(cards := [1, 2, 3, 4])
        return tuple(cards)

    falls = Falls(24, 0)
    assert sorted(cards for cards, _ in falls.of(shuffled)) == [*permutations([1, 2, 3, 4])]
    assert all(shuffled(Luck(script)) == cards for cards, script in falls.of(shuffled))
    assert [each for each, _ in falls.of(lambda luck: luck.randrange(2) and 1 + luck.randrange(2))] == [
        0,
        1,
        2,
    ]
    assert not falls.sampled
    answer = Search(Maze([[[1, 2, 3]], [], [], [], []]), Question((4).__eq__), Limits(luck=2)).run(0)
    assert (answer.verdict, answer.cut) == ("unknown", ["luck"])


def test_rules_that_fail_are_reported_with_the_line_that_leads_there():
    answer = Search(Maze([[[0], [1]], [[]]]), Question((5).__eq__), Limits()).run(0)
    assert (answer.verdict, answer.fault, answer.line) == ("fault", "the door leads nowhere", [(1, 1, ())])


def test_a_search_that_fills_the_memory_is_stopped():
    class Hoard(Maze):
        def apply(self, room, seat, door, rng):
            return room[0] + 1, b"x" * (20_000 + room[0])

        def actors(self, room):
            return (1,)

        def actions(self, room, seat):
            return [0] * (seat == 1)

    answer = Search(Hoard([]), Question(lambda _: False), Limits(megabytes=1, states=20_000)).run((0, b""))
    assert (answer.verdict, answer.cut) == ("unknown", ["megabytes"])


def test_a_move_in_steps_counts_as_one():
    class Stepped(Maze):
        def unfinished(self, room):
            return room == 1

    maze = Stepped([[[1], [2]], [[2], [3], [4]], [[4]], [[4], [4]], []])
    assert [count(maze, depth) for depth in range(4)] == [1, 4, 4, 0]


@pytest.fixture
def explore(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def explore(*arguments):
        status = main(["explore", *map(str, arguments), "--json"])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)

    return explore


@pytest.mark.parametrize(("limit", "value"), [("depth", 2), ("states", 50), ("seconds", 0.001)])
def test_a_search_that_is_cut_short_names_its_limit(explore, limit, value):
    answer = explore("othello", "--over", f"--{limit}", value)
    assert (answer["verdict"], answer["cut"]) == ("unknown", [limit])
    assert f"--{limit} {value}" in answer["answer"]


@pytest.mark.parametrize(("game", "verdict"), [("holdem", "unknown"), ("big-two", "none")])
def test_only_a_range_of_amounts_keeps_the_search_of_a_turn_from_being_complete(explore, game, verdict):
    answer = explore(game, "--win", "--this-turn")
    assert (answer["verdict"], "amounts" in answer["cut"]) == (verdict, game == "holdem")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--win --seat 3", "no seat '3'"),
        ("--win --seat o --this-turn", "not the turn"),
        ("--win --states 0", "--states is from 1"),
        ("--win --seconds nan", "--seconds is from"),
        ("--win --turn 0", "Turns count"),
        ("--win --turn 10", "no turn 10"),
        ("--win -o line.txt", ".potline"),
        ("--where yes", "in Python"),
        ("--win --order best", "no estimate"),
        ("--count 2 --this-turn", "takes no limits"),
        ("--count 2 --order depth", "takes no limits"),
    ],
)
def test_a_question_that_cannot_be_put_is_refused(explore, arguments, cause):
    assert cause in explore("tic-tac-toe", *arguments.split())


def test_a_line_through_hidden_cards_and_a_new_deal_opens_as_a_replay(explore, high_card, tmp_path):
    answer = explore(
        "high-card", "--win", "--seat", 2, "--order", "depth", "-o", path := tmp_path / "a.potline"
    )
    assert any(play["luck"] for play in answer["line"]) and any("hidden" in each for each in answer["notes"])
    assert is_record(str(path))
    [record] = file = RecordFile(path)
    film = Film(record, file.package)
    film.wind(len(film.frames))
    [scores] = (note.scores for note in film.view.notes if hasattr(note, "scores"))
    assert scores == record.scores and scores[1] > scores[0]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("plays", [[1, 0, []], [2, 0, []]], "action 2 is not legal"),
        ("plays", [[1, 0, [3]]], "has luck"),
        ("version", 7, "version 7"),
        ("start", "x", "Expected"),
        ("package", "", "not a sound line"),
    ],
)
def test_a_damaged_line_is_refused(explore, tmp_path, capsys, field, value, cause):
    explore("tic-tac-toe", "--win", "--order", "depth", "-o", path := tmp_path / "a.potline")
    path.write_text(json.dumps(json.loads(path.read_text()) | {field: value}))
    assert main(["replay", str(path)]) == 1
    assert cause in capsys.readouterr().err


def test_a_saved_table_is_searched_from_where_it_stands(explore, tmp_path):
    with (
        running(tmp_path / "server") as server,
        host("tic-tac-toe", server=str(server.invite()), seat="all") as ann,
    ):
        for seat, square in (1, "a1"), (2, "a2"), (1, "b1"), (2, "b2"):
            ann.seat = seat
            ann.play(next(each for each in ann.moves if f"squares/{square}" in (each.source, each.target)))
        ann.save(tmp_path / "a.potsave")
    answer = explore("a.potsave", "--win", "--this-turn", "-o", "a.potline")
    assert [play["words"] for play in answer["line"]] == ["played c1"]
    [record] = file = RecordFile(tmp_path / "a.potline")
    assert [ply.text for ply in Film(record, file.package).plies] == ["c1"]
    assert [play["seat"] for play in explore("a.potsave", "--win", "--seat", "o")["line"]] == [1, 2]
    assert explore("a.potsave", "--count", 2)["count"] == 4 * 4


def test_the_manuals_commands_print_what_it_shows(capsys, tmp_path, monkeypatch):
    def steady(command, text):
        """Duel's line changes with its cards, so only its verdict is held to."""
        if "duel" in command:
            return re.findall(r"^Yes|wins this turn|all legal", text, re.MULTILINE)
        return re.sub(r"in [\d.]+ s", "", text)

    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[2] / "docs" / "exploring.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ pot (.*)\n((?:[^$`].*\n)+)", manual, re.MULTILINE)
    assert len(examples) == 5
    for command, shown in examples:
        assert main(shlex.split(command)) == 0
        assert steady(command, capsys.readouterr().out) == steady(command, shown) != []


@pytest.mark.parametrize(("falls", "verdict"), [(36, "none"), (37, "unknown")])
def test_luck_is_tried_in_every_way_up_to_that_of_two_dice(falls, verdict):
    maze = Maze([[range(1, falls + 1)], *[[]] * falls])
    assert Search(maze, Question((99).__eq__), Limits()).run(0).verdict == verdict


@pytest.mark.parametrize(("limit", "enough"), [("depth", 4), ("states", 5)])
def test_a_limit_that_is_just_enough_lets_the_search_end(limit, enough):
    corridor, end = Maze([[[1]], [[2]], [[3]], [[4]], []]), Question((4).__eq__)
    verdicts = [
        Search(corridor, end, Limits(**{limit: each})).run(0).verdict for each in (enough, enough - 1)
    ]
    assert verdicts == ["found", "unknown"]


def test_a_replay_holds_twenty_thousand_actions(tmp_path):
    (tmp_path / "package.yaml").write_text("format: 1\nname: T\nplayers: 1\nwritten: r.txt\npieces: {}\n")
    (tmp_path / "r.txt").write_text("move Wait\n")
    loaded, path = variant(str(tmp_path)), tmp_path / "a.potline"
    start = loaded.rules.start(Random(0))
    line = [Play(1, loaded.rules.actions(start, 1)[0], ())] * 20_000

    write_line(path, loaded, "", start, line)
    assert read_line(path, path.read_bytes())[1].moves == 20_000
    with pytest.raises(PotError, match="at most 20,000"):
        write_line(path, loaded, "", start, [*line, line[0]])
