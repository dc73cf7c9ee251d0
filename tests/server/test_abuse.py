"""Clients that misbehave are refused or dropped, and their table plays on."""

import json
import socket
import sys
from contextlib import suppress
from pathlib import Path
from time import sleep

import pytest
from websockets.frames import Frame, Opcode

from pot import package
from pot.client import join
from pot.protocol.messages import CHUNK, MAX_MESSAGE
from pot_server.output import MAX_BACKLOG
from tests.serving import Bare, ask, frame, secured, write_game


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@pytest.fixture
def player(invite):
    """Someone who was at the table first, and can still play at the end."""
    with join(invite) as player:
        yield player
        player.draw("deck")
        assert player.mirror.status.state == "connected"


@pytest.fixture
def bare(invite, player):
    with Bare(invite) as bare:
        bare.hello()
        yield bare


BAD = {
    "not JSON": (frame(b"{"), 4000),
    "not UTF-8": (frame(b'{"is": "\xff"}'), 1007),
    "empty": (frame(b""), 4000),
    "unknown": (frame({"is": "cheat"}), 4000),
    "deep": (frame(b'{"is": "ask", "x": ' + b"[" * 100_000), 4000),
    "binary": (masked(Opcode.BINARY, b"\0\1"), 4000),
    "second greeting": (
        frame({"is": "hello", "version": 1, "secret": "", "token": "t" * 16, "name": "A"}),
        4000,
    ),
    "unmasked": (Frame(Opcode.TEXT, b"{}").serialize(mask=False), 1002),
    "reserved bits": (b"\xc1\x80\0\0\0\0", 1002),
    "stray fragment": (masked(Opcode.CONT, b"{}"), 1002),
    "text amid fragments": (masked(Opcode.TEXT, b"{", False) + frame({"is": "release"}), 1002),
    "oversized": (frame(bytes(MAX_MESSAGE + 1)), 1009),
    "oversized header": (b"\x81\xff" + (2**62).to_bytes(8), 1009),
    "oversized in parts": (
        masked(Opcode.TEXT, b"", False) + masked(Opcode.CONT, bytes(60_000), False) * 18,
        1009,
    ),
    "flood of requests": (b"".join(frame(ask(n, 2, "draw", source="none")) for n in range(1, 5000)), 4001),
    "flood of pings": (masked(Opcode.PING, b"") * 20_000, 4001),
    "flood of pongs": (masked(Opcode.PONG, b"") * 20_000, 4001),
    "flood of empty parts": (
        masked(Opcode.TEXT, b"", False) + masked(Opcode.CONT, b"", False) * 20_000,
        4001,
    ),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_client_is_dropped_with_a_reason(bare, player, name):
    data, code = BAD[name]
    player.wait_until(lambda: player.mirror.people.present == [1, 2])
    bare.socket.sendall(data)
    end = bare.closed()
    assert (end.code, bool(end.reason)) == (code, True)
    player.wait_until(lambda: player.mirror.people.present == [1], 2)


def test_a_bad_request_is_refused_and_its_sender_plays_on(bare):
    bad = [
        ask(1, 2, "conjure"),
        ask(2, 2, "draw", source="deck", count=-1),
        ask(3, 2, "draw", source="deck", cheat=True),
        ask(4, 2, "move", spots=[[1, 1e300, 0]]),
        ask(5, 2, "move", spots=[[10**30, 0, 0]]),
        ask(6, 1, "draw", source="deck"),
        ask(7, 10**30, "reset"),
    ]
    bare.send(*bad, {"is": "grab", "seat": -1, "x": 0, "y": 0}, ask(8, 2, "draw", source="deck"))
    answers = [bare.until("done", "refused") for _ in range(8)]
    assert [(each["is"], each["seq"]) for each in answers] == [
        *(("refused", n) for n in range(1, 8)),
        ("done", 8),
    ]


def test_messages_may_come_in_any_pieces(bare):
    first, second = (json.dumps(ask(seq, 2, "draw", source="deck")).encode() for seq in (1, 2))
    parts = masked(Opcode.TEXT, first[:9], False) + masked(Opcode.PING, b"") + masked(Opcode.CONT, first[9:])
    for byte in parts + frame(second + b" " * 100):
        bare.socket.sendall(bytes([byte]))
        sleep(0.0002)
    bare.send(json.dumps(ask(3, 2, "shuffle", what="deck")).encode() + b" " * 100_000)
    assert [bare.until("done")["seq"] for _ in range(3)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("greeting", "reason"),
    [
        (b"[]", "Malformed greeting"),
        ({"is": "hello", "version": 0}, "update your POT"),
        ({"is": "hi", "version": 2}, "update the server"),
        ({"is": "release", "version": 1}, "Greet /tables/ID with hello"),
        (
            {"is": "hello", "version": 1, "secret": "é", "token": "t" * 16, "name": "A"},
            "not know that invite",
        ),
        (bytes(500_000), "too long"),
    ],
    ids=range(6),
)
def test_a_bad_greeting_is_told_why(invite, greeting, reason):
    with Bare(invite) as stranger:
        stranger.send(greeting)
        end = stranger.closed()
    assert end.code == 4000
    assert reason in end.reason


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        (b"GET / HTTP/1.1\r\nHost: a\r\n\r\n", b"This is a POT server"),
        (b"GET /tables HTTP/1.1\r\nHost: a\r\n\r\n" + frame({"version": 1}), b"426"),
        (b"GET / HTTP/1.1\r\nHost: a\r\n\r\n\xff\xff\xff", b""),
        (b"\x16\x03\x01 a TLS greeting\r\n", b""),
        (b"GET /" + b"a" * 20_000, b""),
    ],
    ids=range(5),
)
def test_what_is_no_websocket_is_turned_away(server, said, answer):
    with (
        socket.create_connection(("127.0.0.1", server.port), 5) as raw,
        secured(raw) as link,
        link.makefile("rb") as heard,
    ):
        link.sendall(said)
        assert answer in heard.read()


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return package.load(write_game(tmp_path_factory.mktemp("large"), ballast=400_000))


def test_a_slow_reader_gets_every_byte_in_order(server, large):
    invite, zipped = server.open(large), large.zipped()
    with Bare(invite, small_buffer=True) as slow:
        slow.hello()
        for seq in 1, 41:  # The second time, the backlog has been and gone.
            offsets = range(seq, seq + 40)
            for offset in offsets:
                slow.send({"is": "fetch", "offset": offset}, ask(offset, 1, "shuffle", what="deck"))
            sleep(0.1)
            heard = [slow.receive() for _ in range(3 * len(offsets))]
            assert [each for each in heard if isinstance(each, bytes)] == [
                zipped[n : n + CHUNK] for n in offsets
            ]
            assert [each["seq"] for each in heard if isinstance(each, dict) and "seq" in each] == list(
                offsets
            )


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_stalled_reader_is_dropped_before_it_costs_much(own_server, large):
    def peak():
        return (
            int(Path(f"/proc/{own_server.process.pid}/status").read_text().split("VmHWM:")[1].split()[0])
            << 10
        )

    invite = own_server.open(large)
    with join(invite) as player, Bare(invite, small_buffer=True) as stalled:
        stalled.hello()
        player.wait_until(lambda: player.mirror.people.present == [1, 2])
        before = peak()
        with suppress(OSError):
            stalled.send(*[{"is": "fetch", "offset": 0}] * 400)
        player.wait_until(lambda: player.mirror.people.present == [1], 5)
        player.draw("deck")
        assert peak() - before < 2.5 * MAX_BACKLOG
