"""What a seated player sends to a free or a refereed table, while honest players sit at it too."""

from msgspec import Raw

from pot.protocol.messages import MAX_MESSAGE, Ask, Fetch, Reveal
from tests.fuzz.calling import beside_a_game, damaged, outcome
from tests.simulation.asking import Asker
from tests.simulation.evening import GAMES

FEW = 1
SECONDS = 20
_EACH = 200


def case(random):
    with beside_a_game(random, random.choice([*GAMES, *["homely"] * 10]), None) as (evening, counts):
        rogue, earlier = random.choice(evening.friends[: random.choice([1, 2, 5])]), []
        rogue.reckless = True
        for _ in range(_EACH):
            if random.random() < 0.03:
                evening.play_on(10)
            evening.gather()
            if not rogue.mirror:
                continue
            asker, index = Asker(evening.sitting.table, rogue.mirror, random), evening.sitting.index
            earlier.append(asker.request())
            request = (
                random.choice(earlier) if random.random() < 0.2 else earlier[-1]
            )  # Its handles are stale.
            _send(random, rogue, asker, request)
            evening.wait(0.05)
            counts[outcome(evening.sitting.index > index)] += 1
        if rogue.connection:
            rogue.go()
    return counts


def _send(random, rogue, asker, request):
    if random.random() < 0.15:
        rogue.ask(asker.seat, request)
    elif random.random() < 0.8:
        # A client would send for ever what ends its link as a WebSocket's fault.
        if len(data := damaged(random, request)) < MAX_MESSAGE - 100 and data.isascii():
            rogue.ask(asker.seat if random.random() < 0.95 else random.choice([0, -1, 9, 10**30]), Raw(data))
    else:
        hashes = (rogue.mirror.package.hash,) * 2
        rare = Fetch(1), Fetch(0, patch=hashes), Fetch(0, proof=1, held=(1, 1)), Reveal("a" * 64, "b" * 64)
        message = random.choice([asker.mention(), asker.mention(), random.choice(rare), Ask(1, 1, request)])
        rogue.connection.mention(Raw(damaged(random, message)))
