import random
from dataclasses import replace

import pytest

from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite

KEY = "abcdefghijklmnopqrstuvwx27"
WAYS = Endpoint("example.org", 7654, KEY), Endpoint("10.0.0.2", 7654, KEY), Endpoint("::1", 80, KEY)
INVITE = Invite(WAYS, "0123456789abcdef", "ab" * 18, relay=(Endpoint("relay.test", 443),))
TEXT = str(INVITE)


@pytest.mark.parametrize(
    "pasted",
    [
        TEXT,
        f"  {TEXT}\r\n",
        f"Come and play: <{TEXT}>. Be quick!",
        f"pot join '{TEXT}'",
        f"{TEXT} cafe at 8?",
        TEXT.capitalize(),
        TEXT.upper(),
        f"{TEXT[:30]}\n   {TEXT[30:]}",
        f"> {TEXT[:50]}\n> {TEXT[50:]}",
        f"\ufeff{TEXT[:20]}\u200b{TEXT[20:40]}\u00ad{TEXT[40:]}\u00a0",
    ],
)
def test_an_invite_is_read_as_people_paste_it(pasted):
    assert Invite.parse(pasted) == INVITE


def test_the_written_form():
    ways = f"example.org:7654,10.0.0.2,[::1]:80/{KEY}/via/relay.test:443"
    assert f"pot1://{ways}/0123456789abcdef/36-{'ab' * 18}" == TEXT


def test_any_invite_comes_back_from_among_other_words():
    rng = random.Random(5)

    def ways(key):
        hosts = rng.choices(["via", "club", "1.2.3.4", "2001:db8::80", "a-b.test"], k=rng.randint(1, 16))
        return tuple(Endpoint(host, rng.choice([1, 80, 65535]), key) for host in hosts)

    for _ in range(300):
        key, kind = rng.choice(["", KEY, "a" * 26]), rng.choice(["table", "server", "club", "relay"])
        relay = ways(rng.choice(["", KEY])) if key and rng.random() < 0.5 else ()
        secret = rng.randbytes(32).hex()[: rng.choice([32, rng.randint(33, 64)])]
        invite = Invite(ways(key), rng.randbytes(8).hex() if kind == "table" else "", secret, kind, relay)
        assert Invite.parse(f"Here: {invite} 12 faded cafes") == invite


def test_the_kind_follows_the_table():
    assert replace(INVITE, table="").kind == "server"
    assert replace(INVITE, kind="club").kind == "table"


def test_the_secret_stays_out_of_a_repr():
    assert INVITE.secret not in repr(INVITE)


def test_a_servers_invite_names_no_table():
    door = Invite(INVITE.endpoints, "", INVITE.secret)
    assert Invite.parse(str(door)) == door


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("", "not an invite"),
        ("https://example.org/", "not an invite"),
        (TEXT.replace("pot1", "pot2"), "another version"),
        (TEXT.replace("7654", "99999"), "not an address"),
    ],
)
def test_what_is_no_invite_is_explained(pasted, reason):
    with pytest.raises(PotError, match=reason):
        Invite.parse(pasted)


def test_an_invite_that_is_cut_anywhere_says_so():
    for end in range(len("pot1://"), len(TEXT)):
        with pytest.raises(PotError, match="cut short"):
            Invite.parse(TEXT[:end])
