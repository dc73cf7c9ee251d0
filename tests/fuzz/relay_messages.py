"""Claims and calls at a relay, while an honest host keeps its place there."""

from pot.protocol.invite import Endpoint
from pot.protocol.messages import VERSION
from pot.protocol.relay import Call, Claim, claim_words
from pot_server.relay import Quotas
from tests.fuzz.calling import Caller, beside_a_game, damaged, outcome
from tests.fuzz.mutate import mutate_bytes
from tests.simulation.checks import require

FEW = 1
SECONDS = 20
_EACH = 100


def case(random):
    with beside_a_game(random) as (evening, counts):
        relay, key = evening.server.relay, evening.server.key
        relay.quotas = Quotas(hosts=2, links=4, kb_per_second=64, mb_per_day=10, total_mb_per_day=100)
        signature, place = key.sign(claim_words(Endpoint("", 0, key.pin))), f"/relay/{key.pin}"
        claim, host = Claim(VERSION, relay.invite().secret, key.public, signature), None
        for _ in range(_EACH):
            if not (host and host.open):  # A claim that is still good takes its place.
                host = Caller(evening, "/relay")
                require(host.say(claim), "closed: an honest host has no place")
            guest, rogue = Caller(evening, place), Caller(evening, random.choice(["/relay", place]))
            guest.say(Call(VERSION))
            answer = Call(VERSION, host.heard[-1]["ticket"])
            forged = Claim(
                VERSION, claim.secret, *(mutate_bytes(random, each) for each in (key.public, signature))
            )
            heard = rogue.say(damaged(random, random.choice([claim, forged, answer, answer, Call(VERSION)])))
            counts[outcome(heard)] += 1
            random.choice([guest, rogue]).say(
                random.randbytes(random.choice([0, 9, 9000])), random.random() < 0.8
            )
            guest.hang_up()
            rogue.hang_up()
            evening.wait(0.2)
            require(not relay.places[key.pin].guests, "stuck: a guest is never let go")
        host.hang_up()
    return counts
