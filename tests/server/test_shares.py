"""No table, and no crowd of links, takes more than its share of a server."""

from random import Random
from types import SimpleNamespace

import pytest
from msgspec import Raw
from twisted.internet.testing import StringTransport

from pot.package import Package
from pot.package.sources import Held, installed
from pot.protocol.messages import Known
from pot.rules.coding import encode
from pot.runner import loading
from pot_server import bot_process, bots, output, rations, room
from pot_server.buffers import Buffers
from tests.server.test_timing import table as table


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
