"""Every role against every lobby request, greeting and URL: each gets what its row says, and no more."""

import base64
import json
import secrets
import socket
from argparse import Namespace
from contextlib import ExitStack
from typing import NamedTuple, get_args

from twisted.internet.defer import Deferred
from twisted.internet.testing import MemoryReactorClock

from pot.protocol import lobby, messages, relay
from pot.protocol.invite import KEY, Invite
from pot.protocol.messages import VERSION
from pot_server import operator_invites, serving
from pot_server.checking import Checked
from pot_server.club import accounts, moderation, people, versions
from pot_server.server import Server
from pot_server.settings import Settings
from tests.club.clubhouse import PASSWORD, png
from tests.serving import Bare, Closed, secured

INVITES = {
    "club invite",
    "admin invite",
    "server invite",
    "relay invite",
    "player invite",
    "spectator invite",
}
MEMBERS = {"member", "friend", "seated", "spectator", "host", "admin"}
INSIDE = MEMBERS | {"guest"}
EVERYONE = INSIDE | INVITES | {"stranger", "withdrawn invite", "banned"}
TABLE_INVITES = {"player invite", "spectator invite"}
NOBODY = set()
TABLE = "/tables/([0-9a-f]{16})"


class Holder(NamedTuple):
    """All that a role has to show. It shows it wherever a secret, a session or a code is asked for."""

    secret: str = ""
    session: str = ""
    name: str = ""


class World(ExitStack):
    """A private table with a host, a seated player and a spectator; and the host's other things."""

    def __init__(self, club):
        super().__init__()
        self.club, self.links = club, {}
        logins = {
            role: club.login(role if role in ("guest", "admin") else "member") for role in INSIDE | {"banned"}
        }
        self.ids = {role: club.id_of(login) for role, login in logins.items()}
        self.roles = {role: Holder("", login.session, login.name) for role, login in logins.items()}
        self.other = club.login()
        self.other_id = club.id_of(self.other)
        club.befriend(self.ids["host"], self.ids["friend"])
        for role in MEMBERS | {"banned"}:
            club.befriend(self.ids[role], self.other_id)
        self.tables = {
            privacy: self.call("host", "createtable", game="tic-tac-toe", privacy=privacy)["value"]["table"]
            for privacy in get_args(lobby.Privacy)
        }
        host = self.enter_context(self.dial(f"/tables/{self.tables['private']}"))
        old = host.hello(secret="", session=logins["host"].session)["invites"]
        host.send({"is": "ask", "seq": 1, "seat": 1, "request": {"do": "withdraw invites"}})
        new = host.until("invites")
        for role, secret in ("seated", new["player"]), ("spectator", new["spectator"]):
            self.enter_context(self.dial(f"/tables/{self.tables['private']}")).hello(
                secret=secret, session=logins[role].session
            )
        self.roles["spectator"] = self.roles["spectator"]._replace(secret=new["spectator"])
        self.table_secrets = [
            *(old[kind] for kind in ("player", "spectator")),
            new["player"],
            new["spectator"],
        ]
        self.roles |= {
            "stranger": Holder(secrets.token_hex(16)),
            "withdrawn invite": Holder(old["player"]),
            "player invite": Holder(new["player"]),
            "spectator invite": Holder(new["spectator"]),
        }
        club.office(self._furnish)

    def _furnish(self, sql):
        moderation.ban(sql, self.roles["banned"].name)
        for kind in "club", "admin", "server", "relay":
            self.roles[f"{kind} invite"] = Holder(
                operator_invites.invite(sql, self.club.served.folder, kind, url=self.club.url).secret
            )
        moderation.reset_password(sql, self.other.name)
        self.picture = people.keep_picture(sql, self.other_id, png())
        package = Checked(secrets.token_hex(32), "Trial", "", (2,), 2, {}, 1)
        self.game = versions.add(sql, accounts.get(sql, self.ids["host"]), package, b"", Settings()).game

    def dial(self, path):
        return Bare(self.club.invite, path=path)

    def greet(self, role, path, kind, **fields):
        """The first answer, or else {"is": "closed"} with the reason."""
        secret, session, _ = self.roles[role]
        shown = {"secret": secret or session, "session": session, "token": secrets.token_hex(16)}
        with self.dial(path) as link:
            link.send({"is": kind, "version": VERSION} | shown | fields)
            try:
                return link.receive()
            except Closed as end:
                return {"is": "closed", "reason": end.reason}

    def call(self, role, do, /, **fields):
        try:
            if role not in self.links:
                self.links[role] = None
                link = self.enter_context(self.dial(lobby.PATH))
                link.send({"is": "enter", "version": VERSION, "session": self.shown(role)})
                link.until("entered")
                self.links[role] = link
            if link := self.links[role]:
                link.send({"is": "call", "seq": 1, "request": {"do": do} | fields})
                return link.until("answer", "denied")
        except Closed:
            pass
        return {"is": "closed"}

    def shown(self, role):
        return self.roles[role].session or self.roles[role].secret


def nothing(world):
    return {}


def table(privacy, **more):
    return lambda world: {"table": world.tables[privacy], **{key: each(world) for key, each in more.items()}}


def other_id(world):
    return world.other_id


def other_name(world):
    return {"name": world.other.name}


# Rows run in order, and in each the roles that are refused go first.
REQUESTS = [
    ("getprofile", lambda world: {"member": world.other_id}, INSIDE),
    ("getpicture", lambda world: {"picture": world.picture}, INSIDE),
    ("listpeople", nothing, INSIDE),
    ("listtables", nothing, INSIDE),
    ("listshelf", lambda world: {"game": world.game}, INSIDE),
    ("listratings", nothing, INSIDE),
    ("listresults", lambda world: {"member": world.other_id}, INSIDE),
    ("chat", lambda world: {"text": "Hello"}, INSIDE),
    ("editprofile", lambda world: {"about": "Me"}, MEMBERS),
    ("befriend", lambda world: {"member": world.other_id}, MEMBERS),
    ("invitefriend", table("private", member=other_id), {"host"}),
    ("invitefriend", table("friends", member=other_id), {"host"}),
    ("invitefriend", table("public", member=other_id), MEMBERS),
    ("unfriend", lambda world: {"member": world.other_id}, MEMBERS),
    ("createtable", lambda world: {"game": "tic-tac-toe"}, MEMBERS),
    ("announce", lambda world: {"text": "Hear this"}, {"admin"}),
    ("clubinvite", nothing, {"admin"}),
    ("resetpassword", other_name, {"admin"}),
    ("setrole", lambda world: other_name(world) | {"role": "member"}, {"admin"}),
    ("ban", other_name, {"admin"}),
    ("unban", other_name, {"admin"}),
    ("changepassword", lambda world: {"old": PASSWORD, "new": PASSWORD}, MEMBERS),
    ("unshelve", lambda world: {"game": world.game}, {"host", "admin"}),
    ("closetable", table("friends"), {"host", "admin"}),
    ("leavetable", table("private"), {"seated", "host"}),
    ("deleteaccount", lambda world: {"password": PASSWORD}, MEMBERS),
    ("logout", nothing, INSIDE),
]
USES_UP_ITS_TARGET = {"unshelve", "closetable", "leavetable"}


def is_a(*kinds):
    return lambda answer: answer["is"] in kinds


def seats_one(answer):
    people = answer.get("people", {}).get("people", [])
    return any(each["number"] == answer["you"] and each.get("may_sit", True) for each in people)


def fresh(world, role):
    return {"name": f"N{secrets.token_hex(8)}", "password": PASSWORD}


def own_account(world, role):
    name = world.roles[role].name
    return {"name": name or "Nobody", "password": PASSWORD if name else world.shown(role)}


def watching(world, role):
    return {"name": "Visitor", "wish": "watch"}


def no_more(world, role):
    return {}


def in_session(world, role):
    return {"session": world.shown(role), "size": 1}


def another_game(world, role):
    return {"package": "0", "base": "0", "size": 1, "seats": 2}


def unsigned(world, role):
    return dict.fromkeys(["key", "signature"], base64.b64encode(b"x").decode())


def past_the_invite(answer):
    return "not signed" in answer["reason"]


SEE_PRIVATE = {"host", "seated", "spectator"} | TABLE_INVITES
GREETINGS = [
    (lobby.PATH, "knock", no_more, is_a("about"), EVERYONE),
    (lobby.PATH, "register", fresh, is_a("admitted"), {"club invite", "admin invite"}),
    (lobby.PATH, "visit", fresh, is_a("admitted"), {"club invite"}),
    (lobby.PATH, "login", own_account, is_a("admitted"), MEMBERS),
    (
        lobby.PATH,
        "reset",
        lambda w, r: fresh(w, r) | other_name(w) | {"code": w.shown(r)},
        is_a("admitted"),
        NOBODY,
    ),
    (lobby.PATH, "enter", in_session, is_a("entered"), INSIDE),
    (lobby.PATH, "upload", in_session, is_a("fetch"), MEMBERS),
    ("/tables", "open", another_game, is_a("fetch"), {"server invite"}),
    ("private", "hello", watching, is_a("welcome"), SEE_PRIVATE),
    ("private", "hello", watching, seats_one, {"host", "seated", "player invite"}),
    ("private", "hello", watching, lambda answer: "invites" in answer, {"host"}),
    ("friends", "hello", watching, is_a("welcome"), {"host", "friend"}),
    ("public", "hello", watching, is_a("welcome"), INSIDE),
    ("private", "revise", another_game, is_a("fetch"), NOBODY),
    ("/relay", "claim", unsigned, past_the_invite, {"relay invite", "club invite"}),
    (f"/relay/{'a' * 26}", "call", lambda w, r: {"ticket": w.shown(r)}, is_a("joined"), NOBODY),
]
ROUTES = {lobby.PATH, "/tables", TABLE, "/relay", f"/relay/({KEY})", "/health", "/awake"}
PAGES = {"/health": "ok\n", "/metrics": "This is a POT server.\n", "/club.sqlite": "This is a POT server.\n"}


def tags(kinds):
    return {kind.__struct_config__.tag for kind in kinds}


def test_every_request_greeting_and_route_has_a_row(tmp_path, monkeypatch):
    assert {row[0] for row in REQUESTS} == tags(get_args(lobby.AnyRequest))
    at_tables = [kind for kind in get_args(messages.ToServer) if "version" in kind.__struct_fields__]
    greetings = [*get_args(lobby.AnyGreeting), *at_tables, *get_args(relay.to_relay.type)]
    assert {row[1] for row in GREETINGS} == tags(greetings)
    monkeypatch.setattr(serving, "reactor", reactor := MemoryReactorClock())
    server = Server(reactor, tmp_path)
    monkeypatch.setattr(server, "listen", lambda *_: Deferred())  # It gets no further.
    start = serving._start(server, Settings(relay=True, access="guests"), Namespace(game="", child=False))
    start.send(None)
    server.writer.stop()
    assert set(server.routes) == ROUTES


def test_each_role_may_make_only_its_own_requests(club):
    with ExitStack() as worlds:
        world = worlds.enter_context(World(club))
        assert set(world.roles) == EVERYONE
        for do, fields, allowed in REQUESTS:
            for role in [*(EVERYONE - allowed), *sorted(allowed, reverse=True)]:
                answer = world.call(role, do, **fields(world))
                assert (answer["is"] == "answer") == (role in allowed), (do, role, answer)
                assert "Malformed" not in answer.get("reason", "")
                if role in allowed and do in USES_UP_ITS_TARGET and role != min(allowed):
                    world = worlds.enter_context(World(club))
            if do == "deleteaccount":
                world = worlds.enter_context(World(club))


def test_each_role_gets_only_its_own_from_each_greeting(club):
    with World(club) as world:
        answers = {}
        for place, kind, fields, granted, allowed in GREETINGS:
            path = f"/tables/{world.tables[place]}" if place in world.tables else place
            for role in EVERYONE:
                if (cell := (place, kind, role)) not in answers:
                    answers[cell] = world.greet(role, path, kind, **fields(world, role))
                assert granted(answers[cell]) == (role in allowed), (cell, answers[cell])
                assert "Malformed" not in answers[cell].get("reason", "")
        made = {
            role: answers[lobby.PATH, "register", role]["me"]["role"]
            for role in ("club invite", "admin invite")
        }
        assert made == {"club invite": "member", "admin invite": "admin"}


def test_each_role_is_listed_only_its_own_tables_and_no_secret_of_them(club):
    shown = {"public": INSIDE, "friends": {"host", "friend"}, "private": {"host", "seated"}}
    with World(club) as world:
        for role in INSIDE:
            text = json.dumps(world.call(role, "listtables"))
            for privacy, allowed in shown.items():
                assert (world.tables[privacy] in text) == (role in allowed), (role, privacy)
            assert not any(secret[-32:] in text for secret in world.table_secrets)


def test_pages_tell_nothing(club):
    for path, text in PAGES.items():
        with secured(socket.create_connection(Invite.parse(club.invite).endpoints[0].address)) as link:
            link.sendall(f"GET {path} HTTP/1.1\r\nHost: club\r\n\r\n".encode())
            assert link.recv(4096).decode().endswith(f"\r\n\r\n{text}")
