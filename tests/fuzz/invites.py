"""Invites, as they might be pasted."""

from pot.protocol.invite import Endpoint, Invite
from pot.protocol.passes import Pass
from tests.fuzz.mutate import mutate_text

_KEY = "abcdefghijklmnopqrstuvwxyz"
_WAYS = Endpoint("192.0.2.7", 7654, _KEY), Endpoint("2001:db8::1", 7654, _KEY), Endpoint("a.test", 1, _KEY)
_INVITES = [
    Invite(_WAYS, "0123456789abcdef", "10000002" + "ab" * 16, relay=(Endpoint("relay.test", 443),)),
    Invite(_WAYS[:1], "", "c" * 32),
    Invite((Endpoint("club.test", 443),), "", "d" * 32, "club"),
    Invite(_WAYS[1:], "", "e" * 32, "relay"),
]
_WORDS = "via", "club", "relay", "pot1", "pot2", _KEY, "65535", "65536", "64", "99", "\n> ", "١٢"


def case(random):
    text = random.choice(["{}", "Come and play: {}.", "<{}>\n"]).format(random.choice(_INVITES))
    invite = Invite.parse(mutate_text(random, text, _WORDS))
    assert Invite.parse(str(invite)) == invite, "it does not read back as it was written"
    Pass.claimed_by(invite.secret)
