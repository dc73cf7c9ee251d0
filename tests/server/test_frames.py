"""Our short cuts past `websockets` read every stream of frames as that library does alone."""

from random import Random

import pytest
from msgspec import Raw
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from websockets.frames import Frame, Opcode, apply_mask
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from pot.protocol.messages import MAX_MESSAGE
from pot_server.channel import RATE, Channel
from pot_server.frames import framed

SIZES = 0, 1, 124, 125, 126, 127, 65_535, 65_536
TEXTS = b"", "é€😀".encode(), b"\xff", b"\xe2\x82", b"\xed\xa0\x80", b"\xc0\xaf"
CODES = 999, 1000, 1001, 1004, 1005, 1006, 1011, 1015, 2999, 3000, 4999, 5000


class Ours(StringTransport):
    def __init__(self):
        super().__init__()
        self.messages = []
        self.channel = Channel(Clock(), lambda data, binary: self.messages.append((bytes(data), binary)))
        self.channel.known = True
        self.channel.socket = ServerProtocol(state=OPEN, max_size=MAX_MESSAGE)
        self.channel.makeConnection(self)

    def setTcpNoDelay(self, on):
        pass

    def loseWriteConnection(self):
        pass

    def getHandle(self):
        return self

    def send(self, data):
        self.write(data)
        return len(data)


def raw(random, opcode, data, fin=True):
    """Now and then it is faulty, or says its size in a longer form than it needs."""
    first = fin << 7 | opcode | (random.choice([0x10, 0x20, 0x40]) if random.random() < 0.01 else 0)
    forms = [form for form, most in ((0, 125), (2, 65_535), (8, 2**63)) if len(data) <= most]
    form = random.choice(forms) if random.random() < 0.1 else forms[0]
    size, more = ({2: 126, 8: 127}[form], len(data).to_bytes(form)) if form else (len(data), b"")
    if random.random() < 0.01:
        return bytes([first, size]) + more + data
    mask = random.choice([bytes(4), random.randbytes(4)])
    return bytes([first, size | 0x80]) + more + mask + apply_mask(data, mask)


def some_frames(random):
    kind = random.choices(["whole", "parts", "control", "close", "odd"], [10, 5, 4, 1, 0.5])[0]
    size = random.choices([*SIZES, MAX_MESSAGE, MAX_MESSAGE + 1], [*[20] * len(SIZES), 1, 1])[0]
    data = random.choices(TEXTS, [40, 20, 1, 1, 1, 1])[0].rjust(size)
    opcode = random.choices([Opcode.TEXT, Opcode.BINARY], [4, 1])[0]
    if kind == "whole":
        return raw(random, opcode, data)
    if kind == "parts":
        cut = max(0, len(data) - random.randrange(9))  # Perhaps within a character.
        between = random.choices([Opcode.PING, Opcode.CONT, Opcode.TEXT], [10, 10, 1])[0]
        return (
            raw(random, opcode, data[:cut], False)
            + raw(random, between, b"", between is not Opcode.CONT)
            + raw(random, Opcode.CONT, data[cut:])
        )
    if kind == "control":
        payload = bytes(random.choices([0, 125, 126], [10, 10, 1])[0])
        return raw(random, random.choice([Opcode.PING, Opcode.PONG]), payload, random.random() < 0.97)
    if kind == "close":
        payload = random.choice([b"", b"\3", random.choice(CODES).to_bytes(2) + random.choice(TEXTS)])
        return raw(random, Opcode.CLOSE, payload)
    return raw(random, random.choice([0, 3, 7, 11, 15]), b"")


def by_websockets(frames):
    """The messages and the replies. As its own connections do, it decodes a text once that is whole."""
    socket, messages, parts = ServerProtocol(state=OPEN, max_size=MAX_MESSAGE), [], []
    for data in frames:
        socket.receive_data(data)
        for frame in socket.events_received():
            if frame.opcode < Opcode.CLOSE:
                parts.append(frame)
                if frame.fin:
                    whole, binary = b"".join(each.data for each in parts), parts[0].opcode is Opcode.BINARY
                    parts = []
                    if not binary and whole.decode(errors="ignore").encode() != whole:
                        socket.fail(1007, "A text message must be UTF-8.")
                    else:
                        messages.append((whole, binary))
        if socket.state is not OPEN:
            break
    return messages, b"".join(socket.data_to_send())


def test_random_streams_give_the_same_messages_replies_and_close_codes():
    endings = set()
    for seed in range(600):
        random, ours = Random(seed), Ours()
        frames = [some_frames(random) for _ in range(6)]
        data, at = b"".join(frames), 0
        while at < len(data):
            size, ours.channel.allowance = random.choice([1, 2, 3, 11, 500, 1 << 16]), RATE
            ours.channel.dataReceived(data[at : (at := at + size)])
        assert (ours.messages, ours.value()) == by_websockets(frames), seed
        endings.add(getattr(ours.channel.socket.close_sent, "code", None))
    assert endings >= {None, 1002, 1005, 1007, 1009}


@pytest.mark.parametrize("size", SIZES[1:])
def test_a_message_is_framed_as_websockets_would(size):
    assert framed(Raw(b"1" * size)) == Frame(Opcode.TEXT, b"1" * size).serialize(mask=False)
