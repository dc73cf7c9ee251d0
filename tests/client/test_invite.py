import pytest

from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite

INVITE = Invite((Endpoint("example.org", 7654), Endpoint("::1", 80)), "0123456789abcdef", "ab" * 16)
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
