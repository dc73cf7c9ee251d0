"""The club's queries give the same answers in SQLite and in PostgreSQL."""

from contextlib import closing

from msgspec.structs import replace

from pot.engine.players import Player
from pot.engine.results import Result
from pot.protocol.lobby import EditProfile, ListPeople, ListRatings, ListResults, ListShelf, ListTables
from pot.protocol.lobby_rows import Listing
from pot_server.checking import Checked
from pot_server.club import accounts, chat, history, listings, moderation, people, ratings, versions
from pot_server.settings import Settings
from tests.club.clubhouse import png
from tests.server.test_databases import url  # noqa: F401

PUBLIC = Listing("public", 0, "", "chess", "Chess", "public", 1, "", 2, 0, [], False, True, 0)


def test_a_clubs_life(tmp_path, url):  # noqa: F811
    with closing(moderation.open_database(tmp_path, url=url)) as club:
        ada, bob, zoe = club.now(lambda sql: [accounts.create(sql, n, n, "") for n in ("ada", "Bob", "Zoë")])
        for part in meeting, listing, shelving, rating, leaving:
            club.now(lambda sql, part=part: part(sql, ada, bob, zoe))


def meeting(sql, ada, bob, zoe):
    def shown(**request):
        return [each.display for each in people.page(sql, ada, ListPeople(**request))]

    first, *_, last = [accounts.issue(sql, ada.id, "session") for _ in range(11)]
    assert (accounts.bearer(sql, first, "session"), accounts.authenticate(sql, last)) == (None, ada)
    people.befriend(sql, ada.id, bob.id)
    people.befriend(sql, bob.id, ada.id)
    people.edit(sql, zoe, EditProfile(about="100% ? :me $1", avatar=png()))
    profile = people.profile(sql, ada.id, zoe.id)
    assert (profile.about, people.picture(sql, profile.avatar)) == ("100% ? :me $1", png())
    assert shown(among="all") == ["ada", "Bob", "Zoë"]
    assert shown(among="friends") == shown(among="all", starting="b") == ["Bob"]
    assert shown(among="all", starting="b\0") == []
    chat.say(sql, ada.id, "ada", "Hello")
    moderation.announce(sql, "Welcome")
    assert [(each.author, each.text) for each in chat.since(sql)] == [(ada.id, "Hello"), (0, "Welcome")]


def listing(sql, ada, bob, zoe):
    def shown(member, **request):
        return [each.table for each in listings.page(sql, member.id, ListTables(**request))]

    listings.add(sql, PUBLIC, "")
    listings.add(sql, replace(PUBLIC, table="friends", privacy="friends", host=bob.id, game="go", free=1), "")
    assert (shown(ada), shown(zoe), shown(ada, mine=True)) == (["friends", "public"], ["public"], [])
    assert shown(ada, game="go") == shown(ada, free=True) == shown(bob, mine=True) == ["friends"]
    assert shown(ada, before=2) == ["public"]


def shelving(sql, ada, bob, zoe):
    for content_hash in "one", "two":
        package = Checked(content_hash, "Game", "", (2,), 2, {}, 2**31)
        game = versions.add(sql, ada, package, b"", Settings(member_shelf_mb=5000)).game
    assert [each.version for each in versions.page(sql, ListShelf())] == [2]
    assert repr(versions.used(sql, ada.id)) == str(2**32)
    versions.remove(sql, ada, game, 2)
    assert (versions.tidy(sql, "two"), versions.find(sql, game, 0)[1]) == (False, "one")


def rating(sql, ada, bob, zoe):
    players = tuple(
        Player(seat, each.name, (seat,), False, token=f"member:{each.id}")
        for seat, each in [(1, ada), (2, bob)]
    )
    for index, table in (1, PUBLIC), (1, PUBLIC), (2, replace(PUBLIC, privacy="private")):
        ratings.record(sql, table, Result(index, 0, players, ((1,), (2,)), (1, 0), ()))
    standings = ratings.page(sql, ListRatings(game="chess"))
    assert [(each.member, each.played, each.won) for each in standings] == [(ada.id, 2, 2), (bob.id, 2, 0)]
    assert [len(history.page(sql, each.id, ListResults(ada.id))) for each in (bob, zoe)] == [2, 1]


def leaving(sql, ada, bob, zoe):
    moderation.delete_user(sql, "ada")
    moderation.ban(sql, "zoë", "Spam")
    moderation.close_table(sql, "public")
    assert [(each.name, each.ban) for each in moderation.users(sql)] == [("Bob", None), ("Zoë", "Spam")]
    assert [each.table for each in moderation.tables(sql)] == ["friends"]
    assert not versions.page(sql, ListShelf()) and not people.are_friends(sql, bob.id, ada.id)
