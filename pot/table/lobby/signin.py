"""The way into a club: register, log in, be a guest, or set a new password."""

from collections.abc import Callable
from concurrent.futures import Future

from msgspec.structs import replace
from PySide6.QtWidgets import QDialogButtonBox, QTabBar

from pot.client import club as clubs
from pot.client.club import Login
from pot.errors import PotError
from pot.protocol.invite import Invite
from pot.protocol.lobby import MAX_NAME, About
from pot.table.lobby.form import NEW_PASSWORD, Form, repeated
from pot.table.theme import button, menu_text, named

_REGISTER, _LOG_IN, _GUEST, _RESET = range(4)
_WAYS = (
    ("New account", "Register", "An account keeps your tables and your friends, on any computer."),
    ("Log in", "Log in", "This computer remembers you until you log out."),
    ("Guest", "Enter", "A guest needs no password, but is known only on this computer."),
    ("Forgot password", "Set the password", "Ask one of the club's admins for a reset code."),
)


class SignIn(Form):
    def __init__(
        self, invite: Invite, about: About, name: str, then: Callable[[Login], object], ended: bool
    ) -> None:
        """The invite is the club's, or one of its tables'. `then` is given the login, once it is saved.

        `ended` says that the club has refused the saved session.
        """
        super().__init__(
            None, f"This table is at {about.name}" if invite.table else about.name, "Register", " "
        )
        earlier = clubs.login_for(invite)
        self._then = then
        # A table's secret is of no use in the lobby, and is not kept with the login.
        nameless = Invite(invite.endpoints, "", "0" * 32, "club", invite.relay)
        self._invite = str(invite) if invite.kind == "club" else earlier.invite if earlier else str(nameless)
        self._lacks_invite = Invite.parse(self._invite).secret == nameless.secret and about.access != "open"
        self.ways = named(QTabBar(drawBase=False, expanding=False), "How to come in")
        for text, _, _ in _WAYS:
            self.ways.addTab(text)
        self.ways.setTabVisible(_GUEST, about.access == "guests")
        self.column.insertWidget(1, self.ways)
        known = earlier.name if earlier and not earlier.guest else ""
        self.name = self.line("Name", known or name, most=MAX_NAME)
        self.code = self.line("Reset code")
        self.secret = self.password("Password")
        self.again = self.password("Password again")
        self.club_invite = self.line("The club's invite", hint="Ask an admin for it", most=2000)
        may_stay = bool(earlier and earlier.session) and invite.kind == "club" and not ended
        if earlier and may_stay:
            stay = button(f"Carry on as {earlier.name}" if known else "Carry on as a guest")
            self.buttons.addButton(stay, QDialogButtonBox.ButtonRole.ActionRole)
            stay.clicked.connect(lambda: self.finish(self._admitted, replace(earlier, invite=str(invite))))
        self.ways.currentChanged.connect(self._arrange)
        self.ways.setCurrentIndex(_LOG_IN if known and not may_stay else _REGISTER)
        self._arrange(self.ways.currentIndex())
        self.setMinimumWidth(470)
        self.submits(self._ask, self._admitted)
        self.name.selectAll()  # It is only a guess, which typing should replace.
        if known:
            self.secret.setFocus()

    def _arrange(self, way: int) -> None:
        new = way in (_REGISTER, _RESET)
        for field, shown in (
            (self.code, way == _RESET),
            (self.secret, way != _GUEST),
            (self.again, new),
            (self.club_invite, way in (_REGISTER, _GUEST) and self._lacks_invite),
        ):
            self.fields.setRowVisible(field, shown)
        self.secret.setPlaceholderText(NEW_PASSWORD if new else "")
        self.yes.setText(menu_text(_WAYS[way][1]))
        self.about.setText(_WAYS[way][2])
        self.fault.hide()
        if way == _RESET and self.secret.hasFocus():
            self.code.setFocus()

    def _ask(self) -> "Future[Login]":
        way, invite, name = self.ways.currentIndex(), self._invite, self.name.text().strip()
        if way == _LOG_IN:
            return clubs.log_in(invite, name, self.secret.text())
        if way == _GUEST:
            return clubs.visit(self._whole_invite(), name)
        password = repeated(self.secret, self.again)
        if way == _RESET:
            return clubs.reset(invite, name, self.code.text().strip(), password)
        return clubs.register(self._whole_invite(), name, password)

    def _whole_invite(self) -> str:
        if not self._lacks_invite:
            return self._invite
        if (given := Invite.parse(self.club_invite.text())).kind != "club":
            raise PotError("That is not the club's invite. Ask an admin for it.")
        return str(given.reached_as(Invite.parse(self._invite)))

    def _admitted(self, login: Login) -> None:
        login.save()
        self._then(login)
