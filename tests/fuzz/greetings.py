"""The first message of a link to a table or to `/tables`, and the uploads that it leads to."""

from msgspec import msgpack

from pot.engine import saving
from pot.protocol import messages
from pot.protocol.messages import VERSION, Hello, Open, Revise
from tests.fuzz.calling import Caller, beside_a_game, damaged, outcome
from tests.fuzz.mutate import mutate_bytes

FEW = 1
SECONDS = 20
_EACH = 60


def case(random):
    with beside_a_game(random) as (evening, counts):
        for _ in range(_EACH):
            path, greeting, upload = random.choice([_hello, _hello, _open, _revise])(random, evening)
            caller, whole = Caller(evening, path), upload and random.random() < 0.4
            heard = caller.say(greeting if whole else damaged(random, greeting), random.random() < 0.05)
            if heard and heard[0]["is"] == "fetch":
                heard = caller.say(mutate_bytes(random, upload) if whole else upload, binary=True)
            counts[outcome(heard and heard[0]["is"] != "refused")] += 1
            caller.hang_up()
    return counts


def _hello(random, evening):
    role, generation = random.choice(["player", "spectator"]), evening.sitting.doors.generation
    secret = evening.server.tables.invitations.secret(evening.table, role, generation)
    wish, token = random.choice(["any", "all", "watch", 2]), random.randbytes(16).hex()
    hello = Hello(VERSION, secret, token, "Zed", wish, pledge=token * 2, window="one")
    return f"/tables/{evening.table}", hello, b""


def _open(random, evening):
    (package, zipped), secret = evening.shelved, evening.server.tables.secret()
    table = saving.saved(evening.sitting, package.hash, {}, 0)
    saved = messages.encode(table) if random.random() < 0.5 else b""
    return (
        "/tables",
        Open(VERSION, secret, package.hash, len(zipped), 3, {}, len(saved), True),
        saved or zipped,
    )


def _revise(random, evening):
    """Its patch leads nowhere new, so that the players' game stays as it is."""
    package, secret = evening.shelved.package, evening.server.tables.secret(evening.table)
    patch = msgpack.encode({"r1.svg": package.files["r1.svg"], "gone.svg": None})
    revise = Revise(VERSION, secret, "A" * 16, package.hash, package.hash, len(patch))
    return f"/tables/{evening.table}", revise, patch
