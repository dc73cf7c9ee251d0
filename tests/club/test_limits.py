"""Each limit that the manual states, just within it and just past it."""

import struct
from contextlib import ExitStack
from time import time

import pytest

from pot.client.club import Lobby
from pot.errors import PotError
from pot.protocol.lobby import ListPeople
from pot.protocol.lobby_rows import Listing
from pot_server.checking import Checked
from pot_server.club import accounts, chat, listings, moderation, names, people, versions
from pot_server.club.accounts import DAY
from pot_server.club.passwords import check_new
from pot_server.club.throttles import RATES, Guesses, Throttle
from pot_server.settings import MB, Settings
from tests.club.clubhouse import png
from tests.club.test_club import ended


def members(sql, count):
    return [accounts.create(sql, f"No. {number + 2}", "Someone", "", "guest").id for number in range(count)]


@pytest.fixture
def ada(sql):
    return accounts.create(sql, "Ada", "Ada", "")


def later(monkeypatch, seconds):
    monkeypatch.setattr(accounts, "time", lambda: time() + seconds)


@pytest.mark.parametrize(
    ("check", "within", "past"),
    [
        (check_new, "x" * 8, "x" * 7),
        (names.checked, "x" * 30, "x" * 31),
        (people.check_picture, png(512), png(512)[:16] + struct.pack(">I", 513) + png(512)[20:]),
        (people.check_picture, png().ljust(32 << 10), png().ljust((32 << 10) + 1)),
    ],
    ids=["password", "name", "pixels", "bytes"],
)
def test_sizes(check, within, past):
    check(within)
    with pytest.raises(PotError):
        check(past)


def test_chat_has_500_characters_and_three_notices_are_kept(sql):
    for number in range(4):
        moderation.announce(sql, str(number) * 500)
    assert [each.text[0] for each in chat.since(sql)] == ["1", "2", "3"]
    with pytest.raises(PotError, match="500"):
        moderation.announce(sql, "x" * 501)


@pytest.mark.parametrize(("kind", "days", "most"), [("session", 90, 10), ("reset", 1, 1)])
def test_tokens_are_few_and_run_out(sql, ada, monkeypatch, kind, days, most):
    tokens = []
    for second in range(most + 1):
        later(monkeypatch, second)
        tokens.append(accounts.issue(sql, ada.id, kind))
    assert [accounts.bearer(sql, each, kind) for each in tokens] == [None, *[ada] * most]
    for margin, bearer in (-60, ada), (60, None):
        later(monkeypatch, days * DAY + margin)
        assert accounts.bearer(sql, tokens[-1], kind) == bearer


def test_a_guest_is_forgotten_after_seven_days(sql, monkeypatch):
    members(sql, 1)
    for margin, left in (-60, 1), (60, 0):
        later(monkeypatch, 7 * DAY + margin)
        accounts.forget_guests(sql)
        assert accounts.count(sql, "guest") == left


def test_a_member_has_200_friends_and_200_requests(sql, ada):
    *others, last = members(sql, 201)
    sql.execute("UPDATE accounts SET role = 'member'")
    bob = accounts.create(sql, "Bob", "Bob", "")
    for other in others:
        people.befriend(sql, ada.id, other)
        people.befriend(sql, other, bob.id)
    for asker, asked, words in (ada.id, last, "200 friends"), (last, bob.id, "too many requests"):
        with pytest.raises(PotError, match=words):
            people.befriend(sql, asker, asked)


@pytest.mark.parametrize(("name", "burst", "seconds"), [("chatter", 10, 2), ("newcomers", 500, 120)])
def test_rates(name, burst, seconds):
    now = 1000
    throttle = Throttle(lambda: now, *RATES[name])
    assert [throttle.take("key") for _ in range(burst + 1)] == [True] * burst + [False]
    now += seconds - 0.5
    assert not throttle.take("key")
    now += 0.5
    assert [throttle.take("key") for _ in range(2)] == [True, False]


def test_five_wrong_guesses_slow_the_next():
    guesses = Guesses(lambda: 1000)
    for _ in range(5):
        assert guesses.allows("here", "ada")
        guesses.wrong("here", "ada")
    assert not guesses.allows("here", "ada")


def test_a_member_has_50_versions_on_the_shelf(sql, ada):
    def add(number):
        versions.add(sql, ada, Checked(str(number), "Trial", "", (2,), 2, {}, 1), b"", Settings())

    for number in range(50):
        add(number)
    with pytest.raises(PotError, match="50 versions"):
        add(50)


@pytest.mark.parametrize("setting", ["member_shelf_mb", "shelf_mb"])
def test_the_shelfs_megabytes(sql, ada, setting):
    settings = Settings(**{setting: 1})
    versions.add(sql, ada, Checked("hash", "Trial", "", (2,), 2, {}, 100), b"", settings)
    versions.check_room(sql, ada.id, MB - 100, settings)
    with pytest.raises(PotError, match="shelf"):
        versions.check_room(sql, ada.id, MB - 99, settings)


@pytest.mark.parametrize("setting", ["member_tables", "club_tables"])
def test_the_number_of_tables(sql, ada, setting):
    settings = Settings(**{setting: 2})
    for table in "ab":
        listings.check_room(sql, ada.id, settings)
        listings.add(
            sql, Listing(table, 0, "", "go", "Go", "public", ada.id, "", 2, 0, [], False, True, 0), ""
        )
    with pytest.raises(PotError, match="table"):
        listings.check_room(sql, ada.id, settings)


def test_a_members_41st_link_ends_the_first(club):
    login = club.login()
    with ExitStack() as stack:
        first, second, *_ = [stack.enter_context(Lobby(login)) for _ in range(40)]
        first.ask(ListPeople())
        stack.enter_context(Lobby(login))
        ended(first, "too many windows")
        second.ask(ListPeople())
