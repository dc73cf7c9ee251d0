"""The ways to a session: registering, logging in, a reset code, and coming as a guest."""

import hmac
import logging
import secrets
from typing import TYPE_CHECKING

from pot.errors import PotError
from pot.protocol.lobby import About, Admitted, LogIn, Register, Reset, Visit
from pot.protocol.lobby_rows import Role
from pot.protocol.messages import MAX_NAME
from pot_server.addresses import network
from pot_server.club import accounts, moderation, names, people
from pot_server.club.accounts import Account
from pot_server.club.news_items import Wrong
from pot_server.club.passwords import Passwords, check_new
from pot_server.club.schema import fact, set_fact
from pot_server.club.throttles import Guesses
from pot_server.credentials import hashed
from pot_server.line import Line
from pot_server.sql import Sql

if TYPE_CHECKING:
    from pot_server.club.club import Club

WRONG = "The name or the password is wrong."
_GUESSING = "Too many wrong passwords. Wait some minutes, or ask an admin for a reset code."
_UNINVITED = "This club does not know that invite. Ask one of its admins for a new one."

_log = logging.getLogger(__name__)


class Admission:
    def __init__(self, club: "Club") -> None:
        db, settings = club.db, club.settings
        self.about = About(settings.name, settings.access)
        self.passwords = Passwords(db.reactor)
        self.guesses = Guesses(db.reactor.seconds)
        self._club = club
        self._db = db
        self._settings = settings

    async def register(self, line: Line, request: Register) -> Admitted:
        def vet(sql: Sql) -> tuple[Role, str, str]:
            role = self._role_for(sql, request.secret)
            checked = names.checked if role == "admin" else names.checked_own
            name, display = checked(request.name), checked(request.display or request.name)
            accounts.check_unclaimed(sql, name)
            accounts.check_unclaimed(sql, display)
            return role, name, display

        def create(sql: Sql) -> Admitted:
            role, name, display = vet(sql)  # Another may have been quicker.
            if role == "admin":
                set_fact(sql, "admin", "")
            return self._admit(sql, accounts.create(sql, name, display, password, role))

        check_new(request.password)
        await self._db.run(vet)
        self._count_newcomer(line)
        password = await self.hash(line, request.password)
        admitted = await self._db.run(create)
        _log.info("%s registered as %s, from %s", admitted.me.name, admitted.me.role, line.address)
        return admitted

    async def visit(self, line: Line, request: Visit) -> Admitted:
        def create(sql: Sql) -> Admitted:
            accounts.forget_guests(sql)
            self._check_room(sql, "guest")
            display = guest_name(sql, request.name)
            return self._admit(
                sql, accounts.create(sql, f"guest#{secrets.token_hex(4)}", display, "", "guest")
            )

        if self._settings.access != "guests":
            raise PotError("This club takes no guests. Register, or log in.")
        if not _same(request.secret, await self._db.run(moderation.club_secret)):
            raise PotError(_UNINVITED)
        self._count_newcomer(line)
        return await self._db.run(create)

    async def log_in(self, line: Line, request: LogIn) -> Admitted:
        def look(sql: Sql) -> tuple[Account | None, Account | None]:
            return accounts.find(sql, request.name), accounts.bearer(sql, request.device, "device")

        def admit(sql: Sql) -> Admitted:
            now = accounts.find(sql, request.name)
            if not (account and now and now.password == account.password):
                raise PotError(WRONG)  # It was changed meanwhile.
            return self._admit(sql, now, device)

        account, owner = await self._db.read(look)
        device = request.device if account and owner == account else ""
        source = hashed(device) if device else network(line.address)
        await self.verify(line, source, request.name, request.password, account.password if account else "")
        return await self._db.run(admit)

    async def reset(self, line: Line, request: Reset) -> Admitted:
        def holder(sql: Sql) -> Account:
            account = accounts.bearer(sql, request.code.strip().lower(), "reset")
            if not account or account != accounts.find(sql, request.name):
                raise PotError("That reset code is wrong, used or out of date. Ask an admin for another.")
            account.check_welcome()
            return account

        def change(sql: Sql) -> Admitted:
            account = holder(sql)
            accounts.set_password(sql, account.id, password)
            return self._admit(sql, account)

        check_new(request.password)
        await self._db.read(holder)
        password = await self.hash(line, request.password)
        return await self._db.run(change)

    async def hash(self, line: Line, password: str) -> str:
        async with self.passwords.turn(network(line.address)):
            _check_waiting(line)
            return await self.passwords.hash(password)

    async def verify(self, line: Line, source: str, name: str, password: str, stored: str) -> None:
        """Raises PotError unless it is right. With nothing `stored`, it takes as long to fail."""
        # Disguised, as it is passed to the other processes, and people type their password there.
        name = hmac.digest(
            self._club.server.writer.store.key, f"guess {names.folded(name)}".encode(), "sha256"
        ).hex()
        if not self.guesses.allows(source, name):
            raise PotError(_GUESSING)
        async with self.passwords.turn(source):
            _check_waiting(line)
            if not self.guesses.allows(source, name):  # Else many at once would all be tried.
                raise PotError(_GUESSING)
            if not await self.passwords.matches(password, stored):
                self._club.news.tell(Wrong(source, name))
                await self._club.news.send()
                # Not the name, since people type their password there.
                _log.info("A wrong password came from %s", line.address)
                raise PotError(WRONG)

    def _role_for(self, sql: Sql, secret: str) -> Role:
        if _same(hashed(secret), fact(sql, "admin")):
            return "admin"
        if self._settings.access != "open" and not _same(secret, moderation.club_secret(sql)):
            raise PotError(_UNINVITED)
        self._check_room(sql, "member")
        return "member"

    def _check_room(self, sql: Sql, role: Role) -> None:
        if accounts.count(sql, role) >= self._settings.members:
            raise PotError(f"This club has no room for another {role}.")

    def _count_newcomer(self, line: Line) -> None:
        self._club.server.tables.need_disk(0)
        if not self._club.take("newcomers", network(line.address)):
            raise PotError("Too many newcomers have come from your address. Try again in some minutes.")

    def _admit(self, sql: Sql, account: Account, device: str = "") -> Admitted:
        account.check_welcome()
        session = accounts.issue(sql, account.id, "session")
        device = device or accounts.issue(sql, account.id, "device")
        return Admitted(self.about, people.profile(sql, account.id, account.id), session, device)


def guest_name(sql: Sql, wanted: str) -> str:
    """Marked in a way that no member's name can be, and numbered to tell guests apart."""
    name = names.checked_own(wanted)
    accounts.check_unclaimed(sql, name)
    mark = f"{names.GUEST_MARK}{secrets.randbelow(9000) + 1000})"
    return name[: MAX_NAME - len(mark)] + mark


def _check_waiting(line: Line) -> None:
    if line.closed:
        raise PotError("Nobody waits for the answer.")


def _same(given: str, known: str) -> bool:
    return hmac.compare_digest(given.encode(), known.encode())
