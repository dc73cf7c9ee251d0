"""Each limit of a server, just within it and just beyond. The figures are the manual's own."""

import json
import sys
from contextlib import nullcontext
from functools import partial

import pytest
from msgspec import ValidationError
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock
from websockets.frames import Frame, Opcode

from pot.client import wire
from pot.errors import PotError
from pot.protocol import messages
from pot.protocol.invite import Endpoint, Invite
from pot_server import channel, output, strangers, uploads
from pot_server.buffers import Buffers
from pot_server.rations import Ration
from pot_server.relay import Bill, Place, Quotas
from pot_server.room import Room
from pot_server.settings import Settings
from pot_server.strangers import Strangers
from tests.server.test_shares import Clogged
from tests.server.test_timing import table as table
from tests.serving import ask, frame

MIB = 1 << 20
RELEASE = b'{"is": "release"}'


def hello(**fields):
    return {"is": "hello", "version": 1, "secret": "", "token": "t" * 16, "name": "A"} | fields


def request(do, **fields):
    return ask(1, 1, do) | {"request": {"do": do} | fields}


def refused(whether, words):
    return pytest.raises(PotError, match=words) if whether else nullcontext()


def opening(saved):
    return {
        "is": "open",
        "version": 1,
        "secret": "",
        "package": "0" * 64,
        "size": 1,
        "seats": 2,
        "saved": saved,
    }


# The last value that is taken, the first that is not, and the message that holds one.
FIELDS = {
    "short token": (16, 15, lambda n: hello(token="t" * n)),
    "long token": (200, 201, lambda n: hello(token="t" * n)),
    "short name": (1, 0, lambda n: hello(name="é" * n)),
    "long name": (40, 41, lambda n: hello(name="é" * n)),
    "number": (2**53, 2**53 + 1, lambda n: ask(n, 1, "reset")),
    "saved table": (24 * MIB, 24 * MIB + 1, opening),
    "pieces": (10_000, 10_001, lambda n: request("roll", pieces=[1] * n)),
    "pieces moved": (10_000, 10_001, lambda n: request("move", spots=[[1, 0, 0]] * n)),
    "pieces drawn": (10_000, 10_001, lambda n: request("draw", source="deck", count=n)),
    "pieces held": (10_000, 10_001, lambda n: {"is": "grab", "seat": 1, "x": 0, "y": 0, "pieces": [1] * n}),
    "x": (100_000, 100_000.1, lambda n: request("move", spots=[[1, n, 0]])),
    "y": (-100_000, -100_000.1, lambda n: request("move", spots=[[1, 0, n]])),
    "high mark": (10**9, 10**9 + 1, lambda n: request("mark", piece=1, name="a", to=n)),
    "low mark": (-(10**9), -(10**9) - 1, lambda n: request("mark", piece=1, name="a", by=n)),
    "turn right": (360, 360.1, lambda n: request("rotate", pieces=[1], by=n)),
    "turn left": (-360, -360.1, lambda n: request("rotate", pieces=[1], by=n)),
    "score rows": (200, 201, lambda n: request("write score", row=n - 1, seat=1)),
    "label": (200, 201, lambda n: request("write label", text="é" * n, x=0, y=0)),
    "chat": (1000, 1001, lambda n: request("say", text="é" * n)),
    "rules": (100_000, 100_001, lambda n: request("rewrite", text="#" * n)),
}


@pytest.mark.parametrize(("within", "beyond", "message"), FIELDS.values(), ids=FIELDS)
def test_a_field_is_read_up_to_its_limit(within, beyond, message):
    messages.from_client.decode(json.dumps(message(within)))
    with pytest.raises(ValidationError):
        messages.from_client.decode(json.dumps(message(beyond)))


def test_an_invite_has_16_ways_and_a_secret_of_64_digits_at_most():
    def invite(ways, digits):
        return Invite(tuple(Endpoint(f"host{n}", 1) for n in range(ways)), "", "a" * digits)

    assert Invite.parse(str(invite(16, 64))) == invite(16, 64)
    for beyond in invite(17, 64), invite(16, 65):
        with pytest.raises(PotError):
            Invite.parse(str(beyond))


@pytest.mark.parametrize("parts", [1, 2])
@pytest.mark.parametrize(("size", "code"), [(MIB, None), (MIB + 1, 1009)])
def test_a_message_has_a_mebibyte(table, parts, size, code):
    south, text = table.sit("s"), RELEASE.ljust(size)
    halves = Frame(Opcode.TEXT, text[:9], False), Frame(Opcode.CONT, text[9:])
    south.line.dataReceived(frame(text) if parts == 1 else b"".join(it.serialize(mask=True) for it in halves))
    assert south.close_code == code


@pytest.mark.parametrize(("size", "code"), [(1 << 16, None), ((1 << 16) + 1, 4000)])
def test_a_stranger_may_send_64_kibibytes(table, size, code):
    stranger = table.connect()
    stranger.line.dataReceived(frame(bytes(MIB))[: size - stranger.request_size])
    assert stranger.close_code == code


@pytest.mark.parametrize(("seated", "seconds"), [(False, 20), (True, 60)], ids=["greeting", "silence"])
def test_a_link_is_cut_off_in_time(table, seated, seconds):
    end = table.sit("s") if seated else table.connect()
    end.line.check(seconds - 0.1)
    assert not end.disconnected
    end.line.check(seconds + 0.1)
    assert end.disconnected


def test_the_server_pings_after_20_seconds(table):
    south = table.sit("s")
    south.line.check(19.9)
    assert not south.pings
    south.line.check(20.1)
    assert south.pings == 1


@pytest.mark.parametrize(("seconds", "held"), [(7.9, True), (8.1, False)])
def test_a_silent_players_hold_lasts_8_seconds(table, seconds, held):
    table.sit("s").say({"is": "grab", "seat": 1, "x": 0, "y": 0, "source": "deck"})
    table.reactor.advance(seconds)
    assert bool(table.room().sitting.holds.by_player) == held


@pytest.mark.parametrize(("frames", "state"), [(980, "producing"), (1000, "paused")])
def test_a_client_may_send_about_a_thousand_frames_at_once(table, frames, state):
    south = table.sit("s")
    south.line.dataReceived(frame(RELEASE) * frames)
    assert south.producerState == state


@pytest.mark.parametrize(("frames", "code"), [(500, None), (501, 4001)])
def test_a_client_that_waits_may_line_up_500_frames(table, frames, code):
    south = table.sit("s")
    south.line.allowance = -1
    south.line.dataReceived(frame(RELEASE) * frames)
    assert south.close_code == code


@pytest.mark.parametrize(("seconds", "spent"), [(2.49, False), (2.51, True)])
def test_a_ration_has_a_burst_of_two_and_a_half_seconds(seconds, spent):
    clock = Clock()
    ration = Ration(clock.seconds)
    with ration.counted():
        clock.advance(seconds)
    assert ration.spent == spent


def test_a_client_may_lag_by_16_mebibytes():
    out = output.Output(end := Clogged())
    out.write(bytes(16 * MIB))
    assert not end.disconnecting
    out.write(b"!")
    assert end.disconnecting and not out.buffered


class Holder:
    def __init__(self, buffers, size):
        self.buffered = size
        buffers.grow(self, size)

    def shed(self):
        self.buffered = 0


@pytest.mark.parametrize(
    ("limit", "most"),
    [(output.MAX_BACKLOGS, 512), (channel.MAX_UNREAD, 128), (uploads.MAX_UPLOADS, 512)],
    ids=["output", "input", "uploads"],
)
@pytest.mark.parametrize("beyond", [0, 1])
def test_all_links_together_hold_so_much_and_then_the_largest_is_shed(limit, most, beyond):
    buffers = Buffers(limit)
    large, small = Holder(buffers, (most - 20) * MIB), Holder(buffers, 20 * MIB + beyond)
    assert (bool(large.buffered), bool(small.buffered)) == (not beyond, True)


@pytest.mark.parametrize(
    "begun",
    [frame(bytes(MIB))[:5000], Frame(Opcode.TEXT, bytes(5000), False).serialize(mask=True)],
    ids=["a frame", "fragments"],
)
def test_unfinished_messages_count_against_the_input_of_all(table, monkeypatch, begun):
    monkeypatch.setattr(channel, "_unread", Buffers(6400))
    south, north = table.sit("s"), table.sit("n")
    south.line.dataReceived(begun)
    last = frame(json.dumps(ask(1, 2, "draw", source="deck")).encode().ljust(3000))
    north.line.dataReceived(last[:1400])
    assert south.close_code is None
    north.line.dataReceived(last[1400:1600])
    assert (south.close_code, south.line.buffered) == (4001, 0)
    north.line.dataReceived(last[1600:])
    table.reactor.until(lambda: north.heard("done"))


def test_a_frame_that_is_begun_behind_the_request_is_read_as_any_other(table):
    early = frame(hello(secret=table.secret))
    south = table.connect(early[:9])
    assert south.line.buffered == 9
    south.line.dataReceived(early[9:])
    table.reactor.until(lambda: south.heard("welcome"))


def test_unfinished_uploads_count_against_those_of_all(table, monkeypatch):
    monkeypatch.setattr(uploads, "_uploads", Buffers(3 * messages.CHUNK))
    large, small = ends = table.connect(), table.connect()
    for end in ends:
        end.line._greeted = True
        Deferred.fromCoroutine(end.line.fetch(9 * messages.CHUNK))
    for end in large, large, small, large:
        assert large.close_code is None
        end.line.dataReceived(Frame(Opcode.BINARY, bytes(messages.CHUNK)).serialize(mask=True))
        table.reactor.advance(0.1)
    assert (large.close_code, small.close_code) == (4001, None)


def test_a_full_server_says_so_until_someone_leaves_and_keeps_to_its_links(table):
    table.server.strangers = Strangers(table.reactor, 40)
    guests = [table.sit(f"{n:02}") for n in range(40 - 16)]
    late = table.connect()
    late.hello("z")
    assert (late.close_code, "server is full" in late.line.socket.close_sent.reason) == (4001, True)
    crowd = [late, *(table.connect() for _ in range(30))]
    assert sum(not end.disconnected for end in guests + crowd) == 40
    guests[0].line.connectionLost()
    assert table.sit("z")


@pytest.mark.skipif(sys.platform == "win32", reason="it stands in for the other systems")
@pytest.mark.parametrize(("system", "sockets"), [("win32", 512), ("darwin", 1024)])
def test_the_links_fit_in_what_select_takes(monkeypatch, system, sockets):
    monkeypatch.setattr(strangers.sys, "platform", system)
    assert 0.8 * sockets < strangers.room_for_links(False) < sockets
    assert 2 * strangers.room_for_links(True) < sockets


def test_a_table_holds_250_people(table, monkeypatch):
    monkeypatch.setattr(Room, "tell_people", lambda *_, **__: None)  # Telling each of all is slow.
    for number in range(250):
        table.sit(f"{number:03}")
    late = table.connect()
    late.hello("z")
    assert late.close_code == 4000


def test_a_welcome_has_the_last_200_lines_of_the_log(table):
    south = table.sit("s")
    for seq in range(1, 201):
        south.say(ask(seq, 1, "say", text=str(seq)))
        table.reactor.advance(0.1)
    events = table.sit("n").heard("welcome")[0]["view"]["events"]
    assert (len(events), events[0]["text"]) == (200, "2")


def test_a_player_has_5_seconds_to_reveal(table):
    south, north = table.connect(), table.connect()
    for end, token in (south, "s"), (north, "n"):
        end.say(hello(secret=table.secret, token=token * 16, pledge="0" * 64))
    table.reactor.until(lambda: south.heard("pledges"))
    table.reactor.advance(4.9)
    assert table.room().sitting.keying
    table.reactor.advance(0.2)
    assert not table.room().sitting.keying


def test_a_client_takes_6_seconds_of_silence_for_a_dead_link():
    clock, end = Clock(), Clogged()
    wire.Wire(clock, Endpoint("here", 1, "a" * 26), "/tables", messages.from_server).makeConnection(end)
    clock.pump([1] * 5 + [0.9])
    assert not end.disconnecting
    clock.advance(0.1)
    assert end.disconnecting


@pytest.mark.parametrize(("wait", "code"), [(0.99, None), (1.01, 4001)])
def test_a_join_may_go_a_second_beyond_its_ration(table, wait, code):
    table.sit("s")
    table.room().rations.arriving.charge(10 + wait)
    (late := table.connect()).hello("n")
    table.reactor.until(lambda: late.heard("welcome") or late.close_code)
    assert late.close_code == code


@pytest.mark.parametrize(("took", "rest"), [(0, 0.02), (0.5, 0.5)])
def test_a_seek_is_followed_by_a_rest_as_long_as_it_took_and_20_ms_at_least(table, monkeypatch, took, rest):
    async def answer(*_):
        begun.append(table.reactor.seconds())
        table.reactor.rightNow += took

    south, begun = table.sit("s"), []
    monkeypatch.setattr(table.server.tables.replays, "_answer", answer)
    for _ in range(2):
        table.server.tables.replays.seek(table.room(), south.line.desk, 0)
    table.reactor.advance(rest - 0.001)
    assert len(begun) == 1
    table.reactor.advance(0.002)
    assert len(begun) == 2


@pytest.mark.parametrize(("ping", "rate"), [(False, 30), (True, 2)])
@pytest.mark.parametrize(("margin", "shown"), [(0.001, 2), (-0.001, 1)])
def test_a_second_has_30_pointers_and_2_pings(table, ping, rate, margin, shown):
    south, north = table.sit("s"), table.sit("n")
    for x in range(2):
        table.reactor.advance(1 / rate + margin)
        south.say({"is": "point", "at": [x, 0], "ping": ping})
    assert sum(each.get("ping", False) == ping for each in north.heard("pointer")) == shown


@pytest.mark.parametrize(("limits", "most"), [(Settings(), 256 * MIB), (Settings(table_mb=3), 3 * MIB)])
@pytest.mark.parametrize("beyond", [0, 1])
def test_a_table_stores_so_much(table, limits, most, beyond):
    south, tables = table.sit("s"), table.server.tables
    room, tables.limits = table.room(), limits
    table.server.writer.sizes[room.number] = most - 9
    with refused(beyond, "stored all"):
        tables.need_room(room, 9 + beyond)
    table.server.writer.sizes[room.number] = most + beyond
    tables.sweep()
    assert south.close_code == (4001 if beyond else None)


@pytest.mark.parametrize(
    ("size", "answer"),
    [(256 * MIB, "done"), (256 * MIB + 1, "refused"), (272 * MIB, "refused"), (272 * MIB + 1, "closed")],
)
def test_a_full_table_opens_for_16_mebibytes_more_but_takes_no_move(table, monkeypatch, size, answer):
    load = (store := table.server.writer.store).load
    monkeypatch.setattr(store, "load", lambda name: load(name)._replace(size=size))
    (south := table.connect()).hello("s")
    table.reactor.until(lambda: south.heard("welcome") or south.close_code)
    south.say(ask(1, 1, "draw", source="deck"))
    table.reactor.until(lambda: south.heard("done") or south.heard("refused") or south.close_code)
    assert ("closed" if south.close_code else south.heard()[-1]["is"]) == answer


@pytest.mark.parametrize("beyond", [0, 1])
def test_the_packages_in_play_have_a_gibibyte(table, beyond):
    table.sit("s")
    packages = table.server.tables.packages
    assert packages.size > len(table.room().zipped)
    with refused(beyond, "no memory to spare"):
        packages.need_memory(1024 * MIB - packages.size + beyond)


@pytest.mark.parametrize("beyond", [0, 1])
def test_what_is_new_leaves_200_mebibytes_of_the_disk_and_play_leaves_half_of_that(
    table, monkeypatch, beyond
):
    tables = table.server.tables
    monkeypatch.setattr(tables, "free_disk", lambda: 200 * MIB + 9)
    with refused(beyond, "nearly full"):
        tables.need_disk(9 + beyond)
    monkeypatch.setattr(tables, "free_disk", lambda: 100 * MIB - beyond)
    tables.sweep()
    assert bool(table.server.writer.trouble) == beyond


@pytest.mark.parametrize(("hosts", "megabytes"), [(1, 2048), (20, 20480)], ids=["a host", "all"])
def test_a_relay_carries_so_much_until_midnight(table, hosts, megabytes):
    relay, usual = table.server.relay, Settings()
    relay.quotas = Quotas(hosts, 1, 64, usual.relay_host_mb, usual.relay_mb)
    places = relay.places = {str(number): Place() for number in range(hosts)}
    for place in places.values():
        relay.charge(place, megabytes * MIB // hosts - (place is places["0"]))
    assert not relay.spent(places["0"])
    relay.charge(places["0"], 1)
    table.reactor.rightNow = 24 * 3600 - 0.1
    assert f"its {megabytes} MB" in relay.spent(places["0"])
    table.reactor.rightNow += 0.1
    assert not relay.spent(places["0"])


def test_an_address_has_64_mebibytes_of_short_calls_at_a_relay(table):
    relay, place = table.server.relay, Place()
    relay.quotas = Quotas(1, 1, 64, 1, 1)
    first, second, other = (Bill(relay, place, address) for address in ("here", "here", "there"))
    first.add(64 * MIB - 2, from_host=False)
    assert not second.spent
    second.add(2, from_host=False)
    assert "64 MB" in first.spent and not other.spent


@pytest.mark.parametrize(("links", "most"), [(40, 20), (20_000, 6000)])
@pytest.mark.parametrize("beyond", [0, 1])
def test_strangers_have_half_of_the_links_and_6000_at_most(links, most, beyond):
    crowd, cut = Strangers(Clock(), links), []
    for number in range(most + beyond):
        crowd.add(number, f"10.0.0.{number % 2}", partial(cut.append, number))
    assert cut == [0] * beyond
