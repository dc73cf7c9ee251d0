"""Answers one request of a member's, if their role allows it."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, assert_never

from msgspec import to_builtins
from msgspec.structs import replace

from pot.errors import PotError
from pot.protocol import lobby
from pot.protocol.lobby_rows import Profile
from pot_server.club import (
    accounts,
    attendance,
    chat,
    history,
    listings,
    moderation,
    people,
    ratings,
    versions,
)
from pot_server.club.accounts import Account
from pot_server.club.news_items import Invitation
from pot_server.club.passwords import check_new
from pot_server.credentials import hashed
from pot_server.line import Line
from pot_server.sql import Sql

if TYPE_CHECKING:
    from pot_server.club.club import Club

T = TypeVar("T")

FOR_MEMBERS = "Only members can do that. Register first."

Reading = (
    lobby.GetProfile | lobby.GetPicture | lobby.ListPeople | lobby.ListTables | lobby.ListShelf
    | lobby.ListRatings | lobby.ListResults
)  # fmt: skip
ForGuests = Reading | lobby.LogOut | lobby.Chat | lobby.LeaveTable | lobby.CloseTable
ForMembers = (
    lobby.ChangePassword | lobby.EditProfile | lobby.DeleteAccount | lobby.Befriend | lobby.Unfriend
    | lobby.CreateTable | lobby.InviteFriend | lobby.Unshelve
)  # fmt: skip
ForAdmins = lobby.Ban | lobby.Unban | lobby.SetRole | lobby.ResetPassword | lobby.Announce | lobby.ClubInvite

_log = logging.getLogger(__name__)


class Requests:
    def __init__(self, club: "Club", line: Line, account: Account, session: str) -> None:
        self.has_effects = False
        self._club = club
        self._line = line
        self._me = account
        self._session = session
        self._run = club.db.run

    async def answer(self, request: lobby.AnyRequest) -> object:
        """Raises PotError."""
        if isinstance(request, Reading):
            return await self._read(request)
        if isinstance(request, lobby.Chat | lobby.Befriend | lobby.InviteFriend | lobby.EditProfile):
            self._pace()
        if isinstance(request, ForGuests):
            return await self._for_guests(request)
        if self._me.role == "guest":
            raise PotError(FOR_MEMBERS)
        if isinstance(request, ForMembers):
            return await self._for_members(request)
        if self._me.role != "admin":
            raise PotError("Only an admin can do that.")
        answer = await self._change(lambda sql: self._for_admins(sql, request))
        _log.info("An admin acted", extra={"admin": self._me.name, "request": to_builtins(request)})
        return answer

    async def _read(self, request: Reading) -> object:
        club, me = self._club, self._me
        match request:
            case lobby.GetProfile(member):
                return (await self._profiles(lambda sql: [people.profile(sql, me.id, member)]))[0]
            case lobby.GetPicture(picture):
                return await club.db.read(lambda sql: people.picture(sql, picture))
            case lobby.ListPeople():
                club.broadcaster.watch(self._line, "people")
                await club.presence.write(club.server.tables.owners.id)
                return await self._profiles(lambda sql: people.page(sql, me, request))
            case lobby.ListTables():
                club.broadcaster.watch(self._line, "tables")
                if tables := {use.table for use in club.presence.lines(me.id).values() if use.table}:
                    await club.show_seats(tables)
                page = await club.db.read(lambda sql: listings.page(sql, me.id, request))
                return [*map(club.tables.live, page)]
            case lobby.ListShelf():
                club.broadcaster.watch(self._line, "shelf")
                return await club.shelves.page(me.id, request)
            case lobby.ListRatings():
                club.broadcaster.watch(self._line, "tables")
                return await club.db.read(lambda sql: ratings.page(sql, request))
            case lobby.ListResults():
                return await club.db.read(lambda sql: history.page(sql, me.id, request))
        assert_never(request)

    async def _for_guests(
        self, request: lobby.LogOut | lobby.Chat | lobby.LeaveTable | lobby.CloseTable
    ) -> object:
        me, tables = self._me, self._club.tables
        match request:
            case lobby.LogOut():
                await self._change(lambda sql: accounts.log_out(sql, me, self._session))
            case lobby.Chat(text):
                await self._run(lambda sql: chat.say(sql, me.id, me.display, text))
            case lobby.LeaveTable(table):
                await tables.refresh(table)
                await self._change(lambda sql: listings.seen_by(sql, me.id, table))
                await self._club.effects.ask("leave", f"{table} {me.id}")
            case lobby.CloseTable(table):
                await tables.refresh(table)
                await self._change(lambda sql: self._check_may_close(sql, table))
                await self._club.effects.ask("concede", f"{table} {me.id}")
                await self._change(lambda sql: moderation.close_table(sql, table))
        return None

    async def _for_members(self, request: ForMembers) -> object:
        club, me = self._club, self._me
        match request:
            case lobby.ChangePassword(old, new):
                check_new(new)
                await self._confirm(old)
                password = await club.admission.hash(self._line, new)
                await self._change(lambda sql: accounts.set_password(sql, me.id, password, self._session))
            case lobby.DeleteAccount(given):
                await self._confirm(given)
                await self._change(self._delete)
            case lobby.EditProfile():
                club.server.tables.need_disk(0)
                await self._change(lambda sql: people.edit(sql, me, request))
            case lobby.Befriend(other) | lobby.Unfriend(other):
                change = people.befriend if isinstance(request, lobby.Befriend) else people.unfriend
                await self._run(lambda sql: change(sql, me.id, other))
                club.tell([me.id, other], "people")
                club.tell([me.id, other], "tables")
            case lobby.CreateTable():
                return await club.tables.create(me, self._session, request)
            case lobby.InviteFriend(table, friend):
                await club.tables.refresh(table)
                if listing := await self._run(lambda sql: listings.invite(sql, me.id, table, friend)):
                    club.news.tell(Invitation(friend, lobby.Invited(me.display, listing)))
                    club.tell([friend], "tables")
            case lobby.Unshelve(game, version):
                await self._change(lambda sql: versions.remove(sql, me, game, version))
        return None

    def _for_admins(self, sql: Sql, request: ForAdmins) -> str | None:
        match request:
            case lobby.Ban(name, reason):
                moderation.ban(sql, name, reason)
            case lobby.Unban(name):
                moderation.unban(sql, name)
            case lobby.SetRole(name, role):
                moderation.set_role(sql, name, role)
            case lobby.Announce(text):
                moderation.announce(sql, text)
            case lobby.ResetPassword(name):
                return moderation.reset_password(sql, name)
            case lobby.ClubInvite(renew):
                return str(self._club.invite(moderation.club_secret(sql, renew)))
        return None

    async def _change(self, job: Callable[[Sql], T]) -> T:
        """Run a job that may leave effects, unless the session has ended while it waited."""

        def checked(sql: Sql) -> T:
            accounts.authenticate(sql, self._session)
            return job(sql)

        self.has_effects = True
        return await self._run(checked)

    def _check_may_close(self, sql: Sql, table: str) -> None:
        if self._me.role == "admin":
            if not listings.find(sql, table):
                raise PotError(listings.UNKNOWN)
        elif listings.seen_by(sql, self._me.id, table).host != self._me.id:
            raise PotError("Only its host or an admin can close a table.")

    def _delete(self, sql: Sql) -> None:
        moderation.check_not_last_admin(sql, self._me)
        accounts.delete(sql, self._me.id)

    async def _confirm(self, password: str) -> None:
        me = self._me
        await self._club.admission.verify(self._line, hashed(self._session), me.name, password, me.password)

    def _pace(self) -> None:
        if not self._club.take("chatter", self._me.id):
            raise PotError("Not so fast. Try again in a moment.")

    async def _profiles(self, job: Callable[[Sql], list[Profile]]) -> list[Profile]:
        """With who is online."""

        def look(sql: Sql) -> tuple[list[Profile], set[int]]:
            found = job(sql)
            return found, attendance.elsewhere(sql, own, [each.id for each in found])

        own, lines = self._club.server.tables.owners.id, self._club.presence.lines
        found, elsewhere = await self._club.db.read(look)
        return [replace(each, online=each.id in elsewhere or bool(lines(each.id))) for each in found]
