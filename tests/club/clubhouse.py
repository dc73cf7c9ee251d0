"""A real club, with members made straight in its database, since hashing passwords is slow."""

import os
import secrets
import struct
from contextlib import ExitStack, closing

from pot.client.club import Lobby, Login
from pot.protocol import lobby
from pot.protocol.invite import Invite
from pot_server.club import accounts, moderation, people
from pot_server.club.admission import guest_name
from pot_server.club.schema import fact
from tests.postgres import Postgres
from tests.serving import Served

PASSWORD = "correct horse"


def png(side=64):
    return b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + struct.pack(">IIB", side, side, 8) + bytes(20)


def cheap_hash():
    from argon2 import PasswordHasher

    return PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


class Clubhouse(ExitStack):
    """With POT_TEST_POSTGRES=1 in the environment, it stores in PostgreSQL."""

    def __init__(self, folder, *arguments, database=""):
        super().__init__()
        self.url = database
        if not database and os.environ.get("POT_TEST_POSTGRES"):
            self.url = self.enter_context(Postgres()).create()
        storing = ["--database", self.url] if self.url else []
        self.served = self.enter_context(Served(folder / "club", *arguments, *storing))
        self._db = self.enter_context(closing(moderation.open_database(self.served.folder, url=self.url)))
        self.office = self._db.now

    @property
    def invite(self):
        return self.invite_with(fact(self._db.sql, "invite"))

    def invite_with(self, secret):
        return str(Invite(Invite.parse(self.served.invite).endpoints, "", secret, "club"))

    def login(self, role="member", name=""):
        name = name or "P" + "".join(secrets.choice("abcdefghjk") for _ in range(10))

        def make(sql):
            display, password = (guest_name(sql, name), "") if role == "guest" else (name, cheap_hash())
            account = accounts.create(sql, name, display, password, role)
            return accounts.issue(sql, account.id, "session")

        return Login(self.invite, "Club", name, self.office(make))

    def member(self, role="member", name=""):
        return self.enter_context(Lobby(self.login(role, name)))

    def id_of(self, login):
        return self.office(lambda sql: accounts.find(sql, login.name).id)

    def befriend(self, one, other):
        self.office(lambda sql: (people.befriend(sql, one, other), people.befriend(sql, other, one)))


def listed(member, table, **filters):
    return next((each for each in member.ask(lobby.ListTables(**filters)) if each.table == table), None)
