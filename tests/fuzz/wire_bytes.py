"""The bytes under the messages: TLS's first, the HTTP request, and WebSocket frames."""

from websockets.frames import Close, Frame, Opcode

from pot.protocol.invite import Endpoint
from pot.protocol.messages import MAX_MESSAGE, VERSION, Hello, Point, Seek, encode
from pot.protocol.tls import Cipher
from tests.fuzz.calling import Caller, beside_a_game, outcome
from tests.fuzz.mutate import mutate_bytes, mutate_text, to_bytes
from tests.simulation.checks import require

FEW = 1
SECONDS = 20
_EACH = 100
_WORDS = (
    "POST",
    "HEAD",
    "Content-Length",
    "Transfer-Encoding",
    "chunked",
    "tables",
    "relay",
    "::ffff:1",
    "fe80::1%x",
)


def case(random):
    with beside_a_game(random) as (evening, counts):
        for _ in range(_EACH):
            caller, data = random.choice([_tls, _request, _request, _frames, _frames])(random, evening)
            while data:
                size = random.choice([1, 2, 7, 100, len(data), len(data)])
                caller.write(data[:size])
                evening.wait(0.01)
                data = data[size:]
            counts[outcome(caller.transport.open)] += 1
            caller.hang_up()
        evening.wait(3)
        require(len(evening.server.lines) <= len(evening.friends), "stuck: a link is never let go")
    return counts


def _tls(random, evening):
    cipher = Cipher.to(Endpoint("127.0.0.1", 1, evening.server.key.pin))
    cipher.open(b"")
    return Caller(evening, tls=evening.server.key.context), mutate_bytes(random, cipher.reply())


def _request(random, evening):
    caller = Caller(evening)
    request = caller.socket.connect()
    caller.socket.key = request.headers["Sec-WebSocket-Key"]
    request.path = random.choice(["/tables", f"/tables/{evening.table}", "/relay", "/"])
    request.headers["X-Forwarded-For"] = random.choice(["10.0.0.1, 192.0.2.1", "2001:db8::1"])
    data = request.serialize()
    if random.random() < 0.3:
        return caller, mutate_bytes(random, data)
    early = Frame(Opcode.TEXT, b"{}").serialize(mask=True) * (random.random() < 0.2)
    return caller, to_bytes(mutate_text(random, data.decode(), _WORDS)) + early


def _frames(random, evening):
    """Before the greeting or after it, since a stranger's are read apart."""
    caller = Caller(evening, f"/tables/{evening.table}")
    secret = evening.server.tables.invitations.secret(evening.table, "spectator", 0)
    hello = encode(Hello(VERSION, secret, "Z" * 16, "Zed"))
    if random.random() < 0.7:
        caller.say(hello)
    text = encode(random.choice([Point((1, 2)), Seek(0)])) + b" " * random.choice([0, 100, 126, 1 << 16])
    frames = [
        [Frame(Opcode.TEXT, hello)],
        [Frame(Opcode.TEXT, text)],
        [Frame(Opcode.BINARY, text)],
        [Frame(Opcode.TEXT, text[:5], fin=False), Frame(Opcode.PING, b"?"), Frame(Opcode.CONT, text[5:])],
        [Frame(Opcode.TEXT, text, fin=False)]
        + [Frame(Opcode.CONT, b" " * (MAX_MESSAGE // 2), fin=False)] * 2,
        [Frame(Opcode.CONT, text)],
        [Frame(Opcode.PONG, b"")],
        [Frame(Opcode.CLOSE, Close(1000, "Bye").serialize())],
    ]
    chosen = random.choices(frames, [2, 10, 2, 4, 0.2, 1, 2, 2], k=random.randint(1, 4))
    data = [frame.serialize(mask=random.random() < 0.98) for each in chosen for frame in each]
    at = random.randrange(len(data))
    data[at] = mutate_bytes(random, data[at][:16]) + data[at][16:]
    return caller, b"".join(data)
