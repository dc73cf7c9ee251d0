"""The real server in this process, with a clock and a disk that wait for the test."""

import json
from functools import partial
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from pot import package
from pot.engine import answering
from pot_server import channel, line, rations, room
from pot_server.packages import Shelved
from pot_server.server import SWEEP_SECONDS, Server
from tests.serving import ask, frame


class Reactor(Clock):
    def __init__(self):
        super().__init__()
        self._calls = SimpleQueue()

    def callFromThread(self, function, *args):
        self._calls.put((function, args))

    def getThreadPool(self):
        return SimpleNamespace(callInThreadWithCallback=lambda done, work, *args: done(True, work(*args)))

    def until(self, condition):
        self.advance(0)
        while not condition():
            function, args = self._calls.get(timeout=10)
            function(*args)
            self.advance(0)


class End(StringTransport):
    """A client, as its guest's transport."""

    def __init__(self, server, table, early=b""):
        super().__init__()
        self.line = server.line("", tls=None)
        self.line.makeConnection(self)
        self._protocol = ClientProtocol(parse_uri(f"ws://here/tables/{table}"), max_size=None)
        self._protocol.send_request(self._protocol.connect())
        [request] = self._protocol.data_to_send()
        self.request_size = len(request)
        self.line.dataReceived(request + early)
        self._secret = server.tables.secret(table)
        self._heard = []

    def setTcpNoDelay(self, on):
        pass

    def loseWriteConnection(self):
        pass

    def getHandle(self):
        return self

    def send(self, data):
        self._protocol.receive_data(data)
        return len(data)

    def say(self, message):
        self.line.dataReceived(frame(message))

    def hello(self, token, wish="any"):
        greeting = {"is": "hello", "version": 1, "secret": self._secret, "token": token * 16}
        self.say(greeting | {"name": token, "wish": wish})

    @property
    def close_code(self):
        return self._protocol.close_rcvd and self._protocol.close_rcvd.code

    @property
    def pings(self):
        return sum(isinstance(it, Frame) and it.opcode is Opcode.PING for it in self._protocol.events)

    def heard(self, kind=None):
        frames = [each for each in self._protocol.events_received() if isinstance(each, Frame)]
        self._heard += [json.loads(each.data) for each in frames if each.opcode is Opcode.TEXT]
        return [each for each in self._heard if kind in (None, each["is"])]


@pytest.fixture
def table(tmp_path, game):
    reactor = Reactor()
    server = Server(reactor, tmp_path)
    loaded, opened = package.load(game), []
    Deferred.fromCoroutine(server.tables.open(Shelved(loaded, loaded.zipped()), 2, {})).addBoth(opened.append)
    reactor.until(lambda: opened)

    def sit(token, wish="any"):
        end = End(server, opened[0])
        end.hello(token, wish)
        reactor.until(lambda: end.heard("welcome"))
        return end

    yield SimpleNamespace(
        reactor=reactor,
        server=server,
        sit=sit,
        connect=partial(End, server, opened[0]),
        room=lambda: server.tables.rooms[opened[0]],
        secret=server.tables.secret(opened[0]),
    )
    server.writer.stop()


def test_nothing_that_rests_on_a_move_leaves_before_its_commit(table, monkeypatch):
    south, north = table.sit("s"), table.sit("n")
    store, disk = table.server.writer.store, Event()
    append = store.append
    monkeypatch.setattr(store, "append", lambda *rows: disk.wait(10) and append(*rows))
    newcomer = table.connect()
    ends = south, north, newcomer
    before = [len(end.heard()) for end in ends]

    south.say(ask(1, 1, "draw", source="deck", count=8))
    table.reactor.advance(0)
    south.say(ask(1, 1, "draw", source="deck", count=8))
    north.say(ask(1, 2, "draw", source="deck"))
    north.say({"is": "grab", "seat": 2, "x": 0, "y": 0, "source": "deck"})
    newcomer.hello("w")
    table.reactor.advance(1)
    assert [len(end.heard()) for end in ends] == before

    disk.set()
    table.reactor.until(lambda: newcomer.heard("welcome"))
    assert [each["is"] for each in south.heard()[before[0] :]][:4] == ["update", "done", "done", "held"]
    assert north.heard("refused")[0]["reason"] == "Deck is empty."


def test_a_silent_holder_lets_go_and_in_time_is_cut_off(table):
    south, north = table.sit("s"), table.sit("n")
    handle = south.heard("welcome")[0]["view"]["pieces"][0][0]
    for end, seat in (south, 1), (north, 2):
        end.say({"is": "grab", "seat": seat, "x": 0, "y": 0, "pieces": [handle]})

    def wait(seconds):
        for _ in range(seconds):
            table.reactor.advance(1)
            north.line.dataReceived(Frame(Opcode.PONG, b"").serialize(mask=True))

    wait(room.HOLD_SECONDS - 1)
    assert len(north.heard("held")) == 2
    wait(1 + SWEEP_SECONDS)
    assert north.heard("held")[2:] == [{"is": "held", "player": 1}]
    assert not south.disconnected
    wait(channel.SILENT_SECONDS)
    assert south.disconnected
    assert not north.disconnected


def pointers(end):
    return [(each.get("at"), each.get("ping", False)) for each in end.heard("pointer")]


def test_pointers_are_merged_and_pings_rationed(table):
    south, north = table.sit("s"), table.sit("n")
    for x in range(200):
        south.say({"is": "point", "at": [x, 0], "ping": True})
        table.reactor.advance(0.005)
    table.reactor.advance(0.1)

    assert 25 <= len(pointers(north)) <= 33
    assert sum(ping for _, ping in pointers(north)) == 2
    assert pointers(north)[-1] == ([199, 0], False)
    assert not pointers(south)


def test_a_spectator_has_no_pointer_and_none_is_stored(table):
    south, north, watcher = table.sit("s"), table.sit("n"), table.sit("w")
    index = table.room().sitting.index
    for end in watcher, south:
        end.say({"is": "point", "at": [1, 2]})

    assert pointers(north) == pointers(watcher) == [([1, 2], False)]
    assert table.room().sitting.index == index


def test_a_client_that_lags_is_told_only_that_a_pointer_went(table):
    south, north, watcher = table.sit("s"), table.sit("n"), table.sit("w")
    watcher.line.output.backlog = 1
    for x in 1, 2:
        south.say({"is": "point", "at": [x, 0]})
    watcher.line.output.backlog = 0
    south.line.connectionLost()
    table.reactor.advance(1)

    assert pointers(north) == [([1, 0], False), (None, False)]
    assert pointers(watcher) == [(None, False)]


def test_one_who_never_greets_is_cut_off(table):
    stranger = table.connect()
    for _ in range(line.GREETING_SECONDS + SWEEP_SECONDS):
        stranger.line.dataReceived(Frame(Opcode.PONG, b"").serialize(mask=True))
        table.reactor.advance(1)
    assert stranger.disconnected


def test_a_table_that_was_left_for_a_month_resumes(table):
    south = table.sit("s")
    south.say(ask(1, 1, "draw", source="deck"))
    table.reactor.until(lambda: south.heard("done"))
    south.line.connectionLost()
    table.reactor.advance(30 * 24 * 3600)
    [welcome] = table.sit("s").heard("welcome")
    assert south.heard("update")[-1]["pieces"][0] in welcome["view"]["pieces"]


def test_costly_requests_take_turns_with_the_other_tables(table):
    south = table.sit("s")
    south.line.dataReceived(b"".join(frame(ask(n, 1, "draw", source="chips", count=10_000)) for n in (1, 2)))
    table.reactor.until(lambda: south.heard("done"))
    assert south.producerState == "paused"
    assert len(south.heard("done")) == 1
    table.reactor.advance(1)
    table.reactor.until(lambda: len(south.heard("done")) == 2)


@pytest.mark.parametrize(
    ("request_number", "most"),
    [
        (lambda n: ask(n, 1, "say", text="Hello"), 20),
        (lambda n: ask(n, 1, "propose", what="save"), 10),
        (lambda n: {"is": "ask", "seq": n, "seat": 0, "request": {"do": "sit", "seat": 1 + n % 2}}, 10),
    ],
    ids=["chat", "saves", "changes of seat"],
)
def test_small_requests_with_large_results_are_rationed(table, request_number, most):
    south = table.sit("s")
    sitting = table.room().sitting
    before = sitting.index
    south.line.dataReceived(b"".join(frame(request_number(n)) for n in range(1, 200)))
    assert 5 < sitting.index - before <= most


def test_a_request_that_is_slow_to_refuse_is_paid_for(table, monkeypatch):
    south = table.sit("s")
    decide = answering.ask

    def slowly(*args):
        table.reactor.rightNow += 0.1
        return decide(*args)

    monkeypatch.setattr(answering, "ask", slowly)
    south.line.dataReceived(b"".join(frame(ask(n, 1, "undo")) for n in range(1, 100)))
    assert (len(south.heard("refused")), south.producerState) == (3, "paused")


def test_coming_back_for_a_new_allowance_shuts_the_door_for_a_while(table):
    north = table.sit("n")
    for _ in range(rations.BURST_SECONDS + 3):
        south = table.connect()
        south.hello("s")
        south.line.dataReceived(frame({"is": "release"}) * channel.RATE)
        admitted = bool(south.line.desk)
        south.line.connectionLost()
    assert not admitted

    north.say(ask(1, 1, "draw", source="deck"))
    table.reactor.until(lambda: north.heard("done"))
    table.reactor.advance(rations.BURST_SECONDS)
    assert table.sit("s")
