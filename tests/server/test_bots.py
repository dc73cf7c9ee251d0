"""Bots at a real server's tables."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from subprocess import PIPE, Popen
from time import sleep

import pytest

from pot.bots.contract import Budget
from pot.bots.levels import LEVELS, Level
from pot.cli import main
from pot.client import RefusedError, background, host, join
from pot.client.robot import Robot
from pot.engine.bots import BeBot
from pot.engine.consent import Propose
from pot.engine.players import Unseat
from pot.engine.refereeing import Resign
from pot.protocol.invite import Invite
from pot.protocol.messages import Known
from pot.rules.coding import encode
from pot.runner import thinking
from pot.runner.bots import make_bot
from pot.runner.loading import variant
from pot_server import bot_pool, bot_process, bots
from pot_server.bot_process import Question
from tests.server.inside import on_reactor, running
from tests.serving import eventually

MANUAL = Path(__file__).parents[2] / "docs" / "playing-with-bots.md"


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(bots, "PAUSE", (0.002, 0.004))
    for name in "normal", "hard":
        monkeypatch.setitem(LEVELS, name, Level("default", 0.02))


@pytest.fixture(scope="module")
def inside(tmp_path_factory):
    with running(tmp_path_factory.mktemp("bots")) as server:
        yield server


@contextmanager
def table(server, game, **how):
    with host(game, name="Ann", server=str(server.invite()), **how) as ann:
        yield ann


def my_turn(player):
    player.wait_until(lambda: player.mirror.standing.scores or player.seat in player.mirror.standing.waiting)
    player.wait_until(lambda: player.mirror.standing.scores or player.moves)
    return not player.mirror.standing.scores


def play(player, moves):
    while moves and my_turn(player):
        with suppress(RefusedError):  # The cards are dealt afresh once the seats are filled.
            player.play(player.moves[0])
            moves -= 1


def answered(player, what):
    player.ask(Propose(what))
    player.wait_until(lambda: not player.proposal)
    return player.log[-1]


def test_a_game_of_hearts_with_three_bots_is_proven_fair(inside):
    with table(inside, "hearts") as ann:
        ann.add_bot(level="easy")
        assert [each.bot for each in ann.mirror.people.people] == ["", "easy", "easy", "easy"]
        play(ann, 2)
        my_turn(ann)
        assert "refused" in answered(ann, "draw")
        ann.ask(Resign())
        verdict = ann.verify()
        assert verdict.fair and verdict.lucky, verdict


def test_a_bot_agrees_to_a_take_back_and_a_rematch_and_can_be_removed(inside):
    with table(inside, "tic-tac-toe") as ann:
        ann.add_bot(2)
        play(ann, 1)
        my_turn(ann)
        ann.undo()
        ann.wait_until(lambda: not ann.mirror.plies)
        play(ann, 9)
        answered(ann, "rematch")
        ann.wait_until(lambda: ann.seat == 2 and len(ann.mirror.plies) == 1)
        for _ in range(3):
            ann.remove_bot(1)
            assert not ann.mirror.in_seat(1)
            ann.add_bot(1, "hard")
        assert (ann.mirror.in_seat(1).number, ann.mirror.in_seat(1).bot) == (2, "hard")


def test_on_a_clock_a_bot_hurries(inside, monkeypatch):
    monkeypatch.setattr(bots, "PAUSE", (600, 600))
    monkeypatch.setattr(bots, "_MOVES_LEFT", 6000)
    with table(inside, "chess", options={"clock": "1+0"}) as ann:
        ann.add_bot(level="hard")
        play(ann, 2)
        assert my_turn(ann) and len(ann.mirror.plies) == 4


def test_bots_act_out_of_turn_see_one_hand_each_and_are_proven_fair(inside, monkeypatch):
    def ask(pool, room, job):
        """In turn, the first move. Out of turn, the last, which is the call."""
        asked.append(job.question)
        known = job.question.known
        job.then(bot_process.Answer(known.gestures[0 if known.waited else -1]))

    asked, rules = [], variant("tichu").rules
    monkeypatch.setattr(bot_pool.Workers, "ask", ask)
    with table(inside, "tichu") as ann:
        ann.add_bot(level="easy")
        play(ann, 1)  # The bots then finish trading, and only Ann is waited for.
        ann.wait_until(lambda: any(line.endswith("called tichu") for line in ann.log))
        eventually(lambda: resigned(ann))
        verdict = ann.verify()
        assert verdict.fair, verdict
    for question in asked:
        hands = thinking._turn(rules, question.known, Budget()).knowledge.state.play.hands
        assert [seat for seat, hand in enumerate(hands, 1) if hand] == [question.known.seat]
        if not question.known.waited:
            assert bot_process._answer(question).gesture in (None, *question.known.gestures)


def resigned(player):
    with suppress(RefusedError):
        player.ask(Resign())
    return player.mirror.standing.scores


def test_a_stand_in_plays_but_does_not_vote_and_hands_the_seat_back(inside):
    with table(inside, "tic-tac-toe") as ann:
        with join(ann.invite, "Bob") as bob:
            with pytest.raises(RefusedError, match="only a free seat"):
                ann.add_bot(2)
            with pytest.raises(RefusedError, match="Only the host"):
                bob.remove_bot(1)
        ann.wait_until(lambda: len(ann.mirror.people.present) == 1)
        ann.add_bot(2)
        ann.ask(Propose("open"))
        play(ann, 1)
        my_turn(ann)
        assert ann.proposal.waiting == (2,)
        with join(bob.invite, token=bob.token) as bob:
            assert "The bot handed the seat back to Bob" in bob.log
            play(ann, 1)
            sleep(0.2)
            play(bob, 1)
            assert len(bob.mirror.plies) == 4


def test_a_bot_does_not_agree_to_show_the_cards_that_a_person_held(inside):
    with table(inside, "hearts") as ann, join(ann.invite, "Bob") as bob:
        ann.add_bot(level="easy")
        play(ann, 1)
        ann.ask(Unseat(bob.seat))
        ann.add_bot(level="easy")
        for what in "save", "open", "free":
            assert "refused" in answered(ann, what)


def test_a_hint_is_legal_and_the_others_are_told_only_that_it_was_asked_for(inside):
    with table(inside, "tic-tac-toe") as ann, join(ann.invite, "Bob") as bob:
        with pytest.raises(RefusedError, match="your turn"):
            bob.hint()
        assert ann.hint() in ann.moves
        bob.wait_until(lambda: bob.log[-1] == "X asked for a hint")


def test_bots_rest_while_nobody_is_there_and_come_back_after_a_restart(tmp_path, monkeypatch):
    mute = [sys.executable, "-S", "-c", ""]
    monkeypatch.setattr(bot_pool, "spawn", lambda _: Popen(mute, stdin=PIPE, stdout=PIPE))
    monkeypatch.setattr(bots, "PAUSE", (60, 60))
    with running(tmp_path) as server:
        with table(server, "tic-tac-toe") as ann:
            ann.add_bot()
            play(ann, 1)
            [room] = server.tables.rooms.values()
            eventually(lambda: room.bots._tasks)
        eventually(lambda: not room.bots._tasks)
    monkeypatch.setattr(bots, "PAUSE", (0, 0))
    # Its workers still crash, so the moves are the server's own.
    with running(tmp_path, server.port), join(ann.invite, token=ann.token) as ann:
        play(ann, 9)
        assert ann.mirror.standing.scores


def test_tables_take_turns_at_the_workers_and_a_stuck_one_is_replaced(monkeypatch):
    script = (
        "import sys,time\nfor line in sys.stdin: time.sleep(99*('stuck' in line)); print('{}',flush=True)"
    )
    monkeypatch.setattr(
        bot_pool, "spawn", lambda _: Popen([sys.executable, "-S", "-c", script], stdin=PIPE, stdout=PIPE)
    )
    pool, answers = bot_pool.Workers(background.reactor(), 1), []

    def ask(lane, game="", seconds=0):
        question = Question(game, 2, (), "easy", seconds, Known(1, None, None, [], True))
        pool.ask(lane, bot_pool.Job(question, lambda answer: answers.append((lane, bool(answer)))))

    on_reactor(lambda: [ask("a", "stuck", 0.1 - 3 * bot_pool.GRACE_SECONDS), *map(ask, "aaab")])
    eventually(lambda: len(answers) == 5)
    on_reactor(pool.stop)
    assert answers == [("a", False), ("a", True), ("b", True), ("a", True), ("a", True)]


def test_the_manuals_own_bot_plays_as_a_client(inside, tmp_path, capsys):
    [source] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert len(source.splitlines()) <= 20
    (tmp_path / "dreamer.py").write_text(source)
    with table(inside, "tic-tac-toe") as ann, ThreadPoolExecutor() as thread:
        assert main(["bot", ann.invite, "--bot", "nobody"]) == 1
        assert not ann.mirror.in_seat(2)
        named = ["--bot", f"{tmp_path / 'dreamer.py'}:Dreamer", "--seat", "2", "--think", "0.01"]
        status = thread.submit(main, ["bot", ann.invite, *named])
        play(ann, 9)
        assert status.result(20) == 0
        assert ann.mirror.in_seat(2).bot == "remote"
        assert ann.mirror.standing.status in capsys.readouterr().out


def test_a_client_is_told_what_a_seat_knows_only_as_its_declared_bot(inside):
    with table(inside, "hearts") as ann, Robot(Invite.parse(ann.invite), "Bot", "any", None) as robot:
        ann.add_bot(level="easy")
        play(ann, 1)
        with pytest.raises(RefusedError):
            robot._known()
        robot.ask(BeBot())
        seen = thinking._turn(variant("hearts").rules, robot._known(), Budget()).knowledge
        assert [hand.bit_count() for hand in seen.state.play.hands] == [0, 13, 0, 0]
        robot.seat = 1
        with pytest.raises(RefusedError):
            robot._known()


@pytest.mark.parametrize("game", ["chess", "go", "bridge", "big-two", "holdem", "mahjong", "tichu", "lora"])
def test_a_seats_knowledge_and_actions_survive_the_journey(game):
    dice, played = Random(1), variant(game)
    rules, bot = played.rules, make_bot("random", played, dice)
    state = rules.start(dice)
    for _ in range(60):
        if not rules.actors(state):
            break
        seat = rules.actors(state)[0]
        seen, actions = rules.observe(state, seat), list(rules.actions(state, seat))
        known = Known(seat, encode(seen), encode(actions), list(range(len(actions))), True)
        assert thinking._turn(rules, known, Budget())[1:3] == (seen, actions)
        state = rules.apply(state, seat, actions[thinking.move(bot, known, Budget())], dice)
