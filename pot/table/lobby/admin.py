"""What only a club's admins may do."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from pot.protocol.lobby import MAX_CHAT, Announce, Ban, ClubInvite, ResetPassword, SetRole, Unban
from pot.protocol.lobby_rows import Profile
from pot.table import dialogs
from pot.table.lobby.cards import Deed
from pot.table.lobby.club import Club
from pot.table.lobby.form import Form


def menu(parent: QWidget, club: Club) -> QMenu:
    def copy(renew: bool) -> None:
        def copied(invite: str) -> None:
            QApplication.clipboard().setText(invite)
            start = "The old invite is withdrawn, and the new one" if renew else "The club's invite is"
            club.told.emit(f"{start} copied. Paste it to those who should join.")

        club.ask(ClubInvite(renew), copied)

    def withdraw() -> None:
        question = "Withdraw the club's invite, and copy a new one? Members keep their accounts."
        dialogs.ask(parent, question, "Withdraw", partial(copy, True))

    made = QMenu(parent)
    made.addAction("Copy the club's invite", lambda: copy(False))
    made.addAction("Withdraw the club's invite…", withdraw)
    made.addAction("Send a notice…", lambda: _notice(parent, club))
    return made


def deeds(parent: QWidget, club: Club, person: Profile) -> list[Deed]:
    name = person.name
    if person.banned:
        return [Deed("Lift the ban", partial(club.do, Unban(name), f"{person.display} may come in again."))]
    found = [] if person.role == "admin" else [Deed("Ban…", partial(_ban, parent, club, person))]
    if person.role != "guest":
        found.append(Deed("Reset the password…", partial(_reset, parent, club, person)))
    if person.role == "admin":
        found.append(Deed("Make an ordinary member", partial(club.do, SetRole(name, "member"))))
    elif person.role == "member":
        question = f"Make {person.display} (@{name}) an admin? They can then ban anyone, and close any table."
        promote = partial(club.do, SetRole(name, "admin"))
        found.append(Deed("Make an admin…", partial(dialogs.ask, parent, question, "Make an admin", promote)))
    return found


def _notice(parent: QWidget, club: Club) -> None:
    form = Form(parent, "Send a notice", "Send", "It shows in the lobby, and at every table.")
    text = form.line("Notice", most=MAX_CHAT)
    form.submits(lambda: club.link.ask(Announce(text.text())), lambda _: None)


def _ban(parent: QWidget, club: Club, person: Profile) -> None:
    about = (
        f"@{person.name} is put out at once and gives up their seats. Their tables where nobody else sits "
        "are deleted. You can lift the ban under Everyone, but that brings no table back. "
        "The club's invite is withdrawn, so that they cannot come back under another name."
    )
    form = Form(parent, f"Ban {person.display}", "Ban", about)
    reason = form.line("Reason", hint="They are told this")
    form.submits(
        lambda: club.link.ask(Ban(person.name, reason.text())),
        lambda _: club.told.emit(f"{person.display} is banned. The club's new invite is under Manage."),
    )


def _reset(parent: QWidget, club: Club, person: Profile) -> None:
    def show(code: str) -> None:
        about = f"Give this to @{person.name}, who enters it under Forgot password. It works once, for a day."
        shown = Form(parent, "The reset code", "Copy", about)
        shown.line("Code", code).setReadOnly(True)
        shown.cancel.setText("Close")  # The code is made, and closing does not take it back.
        shown.buttons.accepted.connect(shown.accept)
        shown.accepted.connect(lambda: QApplication.clipboard().setText(code))
        shown.open()

    question = f"Make a code with which {person.display} (@{person.name}) can choose a new password?"
    dialogs.ask(parent, question, "Make a code", lambda: club.ask(ResetPassword(person.name), show))
