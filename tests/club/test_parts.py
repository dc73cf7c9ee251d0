"""The club's parts that bound its work, with no server."""

import json
import random

import pytest
from msgspec.structs import replace
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pot.errors import PotError
from pot.protocol.lobby import PAGE, Changed, ListTables
from pot.protocol.lobby_rows import Listing, Remark
from pot_server.club import accounts, chat, listings, moderation, names, people
from pot_server.club.broadcast import Broadcaster
from pot_server.club.passwords import Turns
from pot_server.club.throttles import Guesses

ALIKE = {"a": "AаАａá", "o": "O0оОοΟ", "l": "L1IІ", "e": "EеЕé", "p": "PрРΡ", "m": ["M", "rn", "М"]}


def test_a_disguised_name_shares_a_look_with_the_name():
    rng = random.Random(5)
    for _ in range(300):
        name = "".join(rng.choices(list(ALIKE), k=rng.randint(2, 8)))
        disguised = "".join(rng.choice(ALIKE[each]) + rng.choice(["", "", " ", "."]) for each in name)
        assert names.looks(names.checked(disguised)) & names.looks(name), disguised
        assert not names.looks(name) & names.looks(name + "x")


@pytest.mark.parametrize(
    "name", ["", "a\u200bb", "a\u3164", "\u202eada", "a\ufe0f", "Ada (guest 1)", "Adm1n", "-"]
)
def test_a_name_that_hides_something_or_claims_authority_is_refused(name):
    with pytest.raises(PotError, match="name"):
        names.checked_own(name)


def test_a_page_costs_the_same_however_many_tables_there_are(sql):
    me, friend = (accounts.create(sql, name, name, "").id for name in ("Ada", "Bob"))
    people.befriend(sql, me, friend)
    people.befriend(sql, friend, me)
    usual = Listing("", 0, "", "chess", "Chess", "public", 1, "", 2, 0, [], False, True, 0)
    rare = [replace(usual, game="go", free=1), replace(usual, privacy="friends", host=friend)]
    requests = [ListTables(game, free, mine) for game in ("", "go") for free in (0, 1) for mine in (0, 1)]

    def add(some):
        for each in some:
            listings.add(sql, replace(each, table=random.randbytes(8).hex()), "")

    def steps(request):
        counted = []
        sql.set_progress_handler(lambda: counted.append(1), 10)
        listings.page(sql, me, request)
        sql.set_progress_handler(None, 0)
        return len(counted)

    add([*rare, *[usual] * 98])
    few = [*map(steps, requests)]
    add(
        [usual] * 1000
        + [replace(usual, privacy=each, game="go", free=1) for each in ("private", "friends")] * 1000
    )
    assert all(steps(each) <= 1.5 * cost for each, cost in zip(requests, few, strict=True))
    first = listings.page(sql, me, ListTables())
    second = listings.page(sql, me, ListTables(before=first[-1].number))
    assert [each.number for each in first + second] == [*range(1100, 1100 - 2 * PAGE, -1)]


def test_chat_is_bounded_and_does_not_crowd_out_a_notice(sql):
    ada = accounts.create(sql, "Ada", "Ada", "")
    moderation.announce(sql, "Welcome")
    for number in range(2 * chat.KEPT):
        chat.say(sql, ada.id, "Ada", str(number))
    assert sql.execute("SELECT count(*) FROM remarks").fetchone() == (chat.KEPT + 1,)
    assert [each.text for each in chat.since(sql)] == ["Welcome", *map(str, range(350, 400))]


def test_a_flood_from_one_address_neither_delays_nor_displaces_another():
    clock, busy, served, refused = Clock(), Deferred(), [], []
    turns = Turns(clock, most=10)

    async def log_in(address):
        try:
            async with turns.take(address):
                served.append(address)
                if not busy.called:
                    await busy
        except PotError:
            refused.append(address)

    for address in ["flood"] * 50 + ["member"]:
        Deferred.fromCoroutine(log_in(address))
    busy.callback(None)
    clock.advance(0)
    assert (served.index("member"), len(served), refused) == (2, 11, ["flood"] * 40)


def test_guesses_from_many_addresses_get_one_each_and_the_member_still_gets_theirs():
    clock = Clock()
    guesses = Guesses(clock.seconds)
    for address in map(str, range(100)):
        guesses.wrong(address, "ada")
    assert guesses.allows("0", "ada") and not guesses.allows("99", "ada")
    assert guesses.allows("home", "ada") and guesses.allows("99", "bob")
    clock.advance(1200)
    assert guesses.allows("99", "ada")


class Ear(list):
    send = write = list.append
    __hash__ = object.__hash__


def test_asking_for_one_list_does_not_cancel_the_news_that_another_is_out_of_date():
    broadcaster, line = Broadcaster(), Ear()
    broadcaster.add(line, 0)
    broadcaster.watch(line, "people")
    broadcaster.change("people")
    broadcaster.gather([])
    broadcaster.watch(line, "people")
    broadcaster.tick()
    assert line == [Changed("people")]


def test_a_crowd_is_told_of_many_changes_once_and_a_few_at_a_time():
    broadcaster, crowd = Broadcaster(), [Ear() for _ in range(200)]
    for line in crowd:
        broadcaster.add(line, 0)
        broadcaster.watch(line, "tables")
    for number in range(1, 4):
        broadcaster.change("tables")
        broadcaster.gather([Remark(number, 0, 1, "Ada", "Hello")])
    broadcaster.tick()
    assert 0 < sum(map(len, crowd)) < 20
    for _ in range(300):
        broadcaster.tick()
    for line in crowd:
        [said] = [each for each in line if isinstance(each, bytes)]
        assert (len(line), len(json.loads(said[said.index(b'{"is') :])["remarks"])) == (2, 3)
