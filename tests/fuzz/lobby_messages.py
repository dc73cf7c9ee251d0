"""Greetings and calls at a club's lobby, from strangers, a guest, a member and an admin."""

from typing import get_args
from unittest.mock import patch

from pot.protocol import lobby
from pot.protocol.messages import VERSION
from pot_server.club import moderation
from pot_server.club.club import Club
from pot_server.club.passwords import Passwords
from pot_server.settings import Settings
from tests.fuzz.calling import Caller, beside_a_game, damaged, outcome
from tests.simulation.checks import require

FEW = 1
SECONDS = 30
_EACH = 100
_PASSWORD = "a long password"


async def _hash(_, password):
    return password.encode(errors="replace").hex()


async def _matches(_, password, stored):
    return await _hash(_, password) == stored


def case(random):
    # Real hashing is slow by design.
    with patch.multiple(Passwords, hash=_hash, matches=_matches), beside_a_game(random) as (evening, counts):
        server, alive = evening.server, evening.world.host
        club = Club(alive, server, Settings(access="guests"))
        members = _Members(evening, club.db.now(moderation.admin_secret), club.db.now(moderation.club_secret))
        for _ in range(_EACH):
            counts[outcome(members.greet(random) if random.random() < 0.2 else members.call(random))] += 1
            evening.wait(0.5)
        members.check(club.db.now(moderation.club_secret))
    club.db.close()
    return counts


class _Members:
    def __init__(self, evening, admin_secret, secret):
        self._evening, self._secret, self._links = evening, secret, {}
        greetings = [
            lobby.Register(VERSION, admin_secret, "ada", _PASSWORD),
            lobby.Register(VERSION, secret, "bob", _PASSWORD),
            lobby.Visit(VERSION, secret, "cyd"),
        ]
        self._sessions = [self._once(each)[0]["session"] for each in greetings]
        self._table = self._link(1).say(lobby.Call(1, lobby.CreateTable("pig")))[0]["value"]["table"]

    def greet(self, random):
        secret, session, name = self._secret, random.choice(self._sessions), f"new{random.randrange(99)}"
        greetings = [
            lobby.Knock(VERSION),
            lobby.Register(VERSION, secret, name, _PASSWORD, name.upper()),
            lobby.LogIn(VERSION, "bob", _PASSWORD, session),
            lobby.Reset(VERSION, "bob", "a code", _PASSWORD),
            lobby.Visit(VERSION, secret, name),
            lobby.Enter(VERSION, session),
            lobby.Upload(VERSION, session, 100, random.choice([b"", b"\x89PNG\r\n\x1a\n" + bytes(30)])),
        ]
        assert {*map(type, greetings)} == {*get_args(lobby.AnyGreeting)}
        return self._once(damaged(random, random.choice(greetings)))

    def call(self, random):
        link, request = self._link(random.choice([0, 0, 1, 1, 2])), random.choice(self._requests(random))
        if random.random() < 0.1:
            data = damaged(random, lobby.Call(1, request))
        else:
            data = b'{"is":"call","seq":1,"request":%b}' % damaged(random, request)
        answers = [each["is"] for each in link.say(data) if each["is"] in ("answer", "denied")]
        require(answers or not link.open, "stuck: a call has no answer", data)
        return "answer" in answers

    def check(self, secret):
        """A newcomer can still get in, and read every list."""
        self._sessions.append(self._once(lobby.Register(VERSION, secret, "last", _PASSWORD))[0]["session"])
        for request in lobby.ListPeople("all"), lobby.ListTables(), lobby.ListShelf(), lobby.ListRatings():
            heard = self._link(-1).say(lobby.Call(1, request))
            require(any(each["is"] == "answer" for each in heard), "error: a list cannot be read", heard)

    def _requests(self, random):
        table, member, name = self._table, random.randint(1, 4), random.choice(["bob", "new1", "new2"])
        options = random.choice([{}, {"rules": "off"}])
        usual = [
            lobby.EditProfile("Bobby", "Hello", random.choice([b"", b"\xff\xd8\xff" + bytes(30)])),
            lobby.GetProfile(member), lobby.GetPicture("a" * 32), lobby.ListPeople("all", "b", "a"),
            lobby.Befriend(member), lobby.Unfriend(member), lobby.ListTables("pig", True, True, 9),
            lobby.CreateTable("pig", 2, options, "friends", "A title", random.randrange(2)),
            lobby.InviteFriend(table, member), lobby.LeaveTable(table), lobby.CloseTable(table),
            lobby.Chat("Hello"), lobby.ListShelf("pig", "a"), lobby.Unshelve("pig", 1),
            lobby.ListRatings("pig", member, 1), lobby.ListResults(member, 9), lobby.Unban(name),
            lobby.SetRole(name, "admin"), lobby.ResetPassword(name), lobby.Announce("Hello"),
            lobby.ClubInvite(),
        ]  # fmt: skip
        last = [
            lobby.LogOut(), lobby.ChangePassword(_PASSWORD, _PASSWORD), lobby.DeleteAccount(_PASSWORD),
            lobby.Ban(name, "A reason"),
        ]  # fmt: skip
        assert {*map(type, usual + last)} == {*get_args(lobby.AnyRequest)}
        return usual * 5 + last

    def _once(self, greeting):
        caller = Caller(self._evening, lobby.PATH)
        heard = caller.say(greeting)
        caller.hang_up()
        return heard

    def _link(self, member):
        if not ((link := self._links.get(member)) and link.open):
            link = self._links[member] = Caller(self._evening, lobby.PATH)
            link.say(lobby.Enter(VERSION, self._sessions[member]))
        return link
