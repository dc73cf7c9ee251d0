"""No table, and no crowd of links, takes more than its share of a server."""

from random import Random
from time import thread_time
from types import SimpleNamespace

import pytest
from msgspec import Raw
from twisted.internet.testing import StringTransport

from pot.engine import answering, refereeing
from pot.engine.referee import Referee
from pot.engine.undoing import Undo
from pot.model.state import viewer_of
from pot.package import Package
from pot.package.sources import Held, installed
from pot.protocol.messages import Known
from pot.rules.coding import encode
from pot.runner import loading
from pot_server import bot_process, bots, output, rations, room, watchdog
from pot_server.buffers import Buffers
from pot_server.settings import MB
from tests.runner.conftest import high_card as high_card
from tests.runner.test_refereeing import Refereed
from tests.server.test_timing import table as table
from tests.serving import ask, frame


class Clogged(StringTransport):
    def setTcpNoDelay(self, on):
        pass

    def getHandle(self):
        return SimpleNamespace(send=lambda data: 0)

    def abortConnection(self):
        self.disconnecting = True


def test_when_backlogs_are_too_much_together_the_longest_is_cut(monkeypatch):
    monkeypatch.setattr(output, "_PIECE", 1)
    monkeypatch.setattr(output, "_backlogs", Buffers(6400))
    ends = [Clogged() for _ in range(3)]
    outputs = [output.Output(end) for end in ends]
    for each, size in zip(outputs, (2001, 4001, 401), strict=True):
        each.write(bytes(size))
    assert not any(end.disconnecting for end in ends)
    outputs[2].write(bytes(101))
    outputs[0].write(bytes(3000))
    assert [end.disconnecting for end in ends] == [False, True, False]


@pytest.mark.parametrize("worker", ["timer", "bot"])
def test_a_table_whose_rules_are_slow_gets_a_quarter_of_the_time_for_its_own_moves(
    table, monkeypatch, worker
):
    def slow_move(*_):
        moves.append(reactor.seconds())
        reactor.rightNow += 0.5

    def bots_move():
        slow_move()
        ask_bot()

    def ask_bot():
        slow.bots._tasks["move", 1] = bots._Task(None)
        slow.bots._later(("move", 1), 0.01, bots_move)

    table.sit("s")
    reactor, moves, [slow] = table.reactor, [], table.server.tables.rooms.values()
    if worker == "bot":
        monkeypatch.setattr(slow.bots, "_look", lambda: None)
        ask_bot()
    else:
        monkeypatch.setattr(room.refereeing, "tick", slow_move)
        monkeypatch.setattr(room.refereeing, "due", lambda sitting: reactor.seconds() + 0.01)
        slow.alarm.set(0)
    while reactor.seconds() < 50:
        reactor.advance(0.01)
    assert len(moves) * 0.5 == pytest.approx((50 + rations.BURST_SECONDS) / rations.TIME_PRICE, abs=1)


FAULTY = b"""
move Fall
    set bank.score to 1 / stake.points
move Stroll
    raise bank.score by 1
move Leap
    raise bank.score by 100
when bank.score >= goal
    win "by leaping"
"""


def test_a_bot_whose_search_meets_a_fault_of_the_rules_still_finds_the_win(monkeypatch):
    pig = installed("pot.games")["pig"]
    files = {each.relative_to(pig).as_posix(): each.read_bytes() for each in pig.rglob("*.*")}
    package = Package(Held(files | {"rules.txt": FAULTY}))
    monkeypatch.setitem(bot_process._written, "faulty", package)
    rules = loading.variant(package, 2, {}).rules
    state = rules.start(Random(1))
    actions = list(rules.actions(state, 1))
    gestures = [rules.gesture(state, 1, each) for each in actions]
    known = Known(1, Raw(encode(rules.observe(state, 1))), Raw(encode(actions)), gestures, True)
    answer = bot_process._answer(bot_process.Question("", 2, (), "normal", 0.05, known, written="faulty"))
    assert answer.gesture == gestures[2]


@pytest.fixture
def slow_undo(table, monkeypatch):
    """An undo takes the reactor half a second. Gives the times at which one began."""
    began, decide = [], answering.ask

    def slowly(sitting, player, seq, seat, request, now):
        if isinstance(request, Undo):
            began.append(now)
            table.reactor.rightNow += 0.5
        return decide(sitting, player, seq, seat, request, now)

    monkeypatch.setattr(answering, "ask", slowly)
    return began


def keep_busy(table, ends, seconds):
    for end in ends:
        end.line.dataReceived(b"".join(frame(ask(n, 1, "undo")) for n in range(1, 100)))
    while table.reactor.seconds() < seconds:
        table.reactor.advance(0.01)


def test_the_players_of_a_table_have_a_quarter_of_the_time_between_them(table, slow_undo):
    keep_busy(table, [table.sit("s"), table.sit("n")], 50)
    assert len(slow_undo) * 0.5 == pytest.approx((50 + rations.BURST_SECONDS) / rations.TIME_PRICE, abs=1)


def test_spectators_who_have_spent_their_quarter_hold_up_no_player_who_moves_or_comes(table, slow_undo):
    south, watchers = table.sit("s"), [table.sit(token, wish="watch") for token in "abcd"]
    keep_busy(table, watchers, 50)
    assert len(slow_undo) * 0.5 == pytest.approx((50 + rations.BURST_SECONDS) / rations.TIME_PRICE, abs=1)

    table.room().rations.watching.charge(rations.BURST_SECONDS)
    south.say(ask(1, 1, "draw", source="deck"))
    table.reactor.until(lambda: south.heard("done"))
    assert table.sit("n").line.desk.viewer == viewer_of(2)


def test_spectators_cannot_fill_a_table_so_that_play_must_end(table):
    south, watcher = table.sit("s"), table.sit("w", wish="watch")
    half = table.server.tables.limits.table_mb * MB // 2
    table.server.writer.sizes[table.room().number] = half
    for seq in 1, 2:
        watcher.say(ask(seq, 0, "say", text="Hello"))
    south.say(ask(1, 1, "say", text="Hello"))
    (late := table.connect()).hello("z", wish="watch")
    table.reactor.until(lambda: south.heard("done"))
    assert [[each["seq"] for each in watcher.heard(kind)] for kind in ("done", "refused")] == [[1], [2]]
    assert late.close_code == 4000
    assert table.sit("n")


def test_a_rule_module_that_never_returns_pauses_its_own_table(high_card, monkeypatch):
    def for_ever(self, *_):
        while True:
            pass

    monkeypatch.setattr(watchdog, "MAX_SECONDS", 0.05)
    monkeypatch.setattr(watchdog, "_LOOK_SECONDS", 0.01)
    party = Refereed(high_card)
    with watchdog.watching_rules():
        until = thread_time() + 0.15  # Other work may take longer, and so may many calls together.
        while thread_time() < until:
            high_card.module(2, high_card.chosen({})).start(Random(1))
        monkeypatch.setattr(high_card.module, "apply", for_ever)
        party.do(*party.move())
    assert "paused: its rules failed (for_ever did not return within 0.05 seconds)" in party.standing.fault


def test_a_link_with_a_backlog_is_shut_once_all_has_gone():
    out, shut = output.Output(end := Clogged()), []
    end.loseWriteConnection = lambda: shut.append(end.value())
    out.write(data := Random(1).randbytes(300_000))
    out.end()
    while end.producer:
        end.producer.resumeProducing()
    assert shut == [data]


def test_sweeping_goes_on_after_an_error(table, monkeypatch, caplog):
    stranger = table.connect()
    with monkeypatch.context() as patch:
        patch.setattr(table.server.tables, "sweep", lambda: 1 / 0)
        table.reactor.advance(2)
    table.reactor.advance(30)
    assert stranger.disconnected and "ZeroDivisionError" in caplog.text


def test_rules_that_fail_on_a_table_just_loaded_are_asked_once_and_again_on_resuming(high_card, monkeypatch):
    party, asked = Refereed(high_card), []
    sitting = party.sitting
    sitting.referee = Referee(high_card.module)
    with monkeypatch.context() as patch:
        patch.setattr(high_card.module, "vet", lambda *_: asked.append(1) or 1 / 0)
        assert (refereeing.due(sitting), refereeing.choices(sitting)) == (0, {})
        sitting.apply(refereeing.tick(sitting, 1))
    assert party.standing.fault and len(asked) == 1
    party.do(1, refereeing.Resume())
    assert refereeing.choices(sitting)
