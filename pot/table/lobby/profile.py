"""One's own account."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QFileDialog, QLabel, QMenu, QPushButton, QWidget

from pot.protocol.lobby import MAX_CHAT, MAX_NAME, ChangePassword, DeleteAccount, EditProfile, LogOut
from pot.table import dialogs
from pot.table.lobby.club import Club, settle
from pot.table.lobby.form import Form, repeated
from pot.table.lobby.pictures import Pictures, avatar_from, decoded, paint_picture
from pot.table.lobby.ratings import Record
from pot.table.theme import button, menu_text, named, row
from pot.table.work import Courier


def _face(image: QImage | None, name: str, side: int) -> QPixmap:
    pixmap = QPixmap(2 * side, 2 * side)
    pixmap.setDevicePixelRatio(2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_picture(painter, QRectF(0, 0, side, side), image, name)
    return pixmap


class Account(QPushButton):
    """The member's face and name, with a menu."""

    logged_out = Signal()
    deleted = Signal()

    def __init__(self, club: Club, pictures: Pictures) -> None:
        super().__init__()
        self.setIconSize(QSize(16, 16))
        self.setAccessibleName("Your account")
        self._club, self._pictures = club, pictures
        self._courier = Courier(self)
        menu = QMenu(self)
        self._for_members = [
            menu.addAction("Profile…", lambda: ProfileForm(self.window(), club, pictures)),
            menu.addAction("Change the password…", self._change_password),
            menu.addAction("Delete the account…", self._delete),
        ]
        menu.addSeparator()
        menu.addAction("Log out", self._log_out)
        self.setMenu(menu)
        club.entered.connect(self._refresh)
        club.lost.connect(self._refresh)
        pictures.came.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        me = self._club.me
        self.setText(f" {menu_text(me.display)} ")
        self.setIcon(QIcon(_face(self._pictures.uploaded(me.avatar), me.display, 16)))
        for action in self._for_members:
            action.setVisible(self._club.member and not self._club.ended)

    def _change_password(self) -> None:
        club = self._club
        form = Form(self.window(), "Change the password", "Change it", "Your other computers are logged out.")
        old, new = form.password("Old password"), form.password("New password", new=True)
        again = form.password("New password again")
        form.submits(
            lambda: club.link.ask(ChangePassword(old.text(), repeated(new, again))),
            lambda _: club.told.emit("Your password is changed."),
        )

    def _delete(self) -> None:
        about = (
            "Your seats, friends, ratings and games on the shelf go with it. This cannot be undone. "
            "A table's log keeps your name and words until that table is closed."
        )
        form = Form(self.window(), "Delete your account", "Delete it", about)
        password = form.password("Password")
        form.submits(
            lambda: self._club.link.ask(DeleteAccount(password.text())), lambda _: self.deleted.emit()
        )

    def _log_out(self) -> None:
        def log_out() -> None:
            # Whether or not the club hears of it, this computer forgets the session.
            done = self._club.link.ask(LogOut())
            settle(self._courier, done, lambda _: self.logged_out.emit(), lambda _: self.logged_out.emit())

        if self._club.login.guest:
            dialogs.ask(self.window(), "A guest who logs out loses their seats. Log out?", "Log out", log_out)
        else:
            log_out()


class ProfileForm(Form):
    def __init__(self, parent: QWidget, club: Club, pictures: Pictures) -> None:
        me = club.me
        super().__init__(parent, "Your profile", "Save", f"You log in as {me.name}.")
        self._avatar: bytes | None = None
        self.display = self.line("Display name", me.display, most=MAX_NAME)
        self.words = self.line("About you", me.about, "What you like to play, and when", MAX_CHAT)
        self._face = named(QLabel(), "Your picture")
        self._face.setPixmap(_face(pictures.uploaded(me.avatar), me.display, 72))
        choose, remove = button("Choose a picture…"), button("Remove")
        self.column.insertLayout(2, row(self._face, choose, remove))
        self.record = Record(club, pictures, me.id)
        self.column.insertWidget(self.column.indexOf(self.fault), self.record, 100)
        self.setMinimumWidth(560)
        choose.clicked.connect(self._browse)
        remove.clicked.connect(lambda: self._show(b""))
        self.submits(
            lambda: club.link.ask(EditProfile(self.display.text().strip(), self.words.text(), self._avatar)),
            lambda _: None,
        )

    def choose(self, path: str) -> None:
        self.yes.setEnabled(False)
        self.courier.later(partial(avatar_from, Path(path)), lambda outcome: self.wait(outcome, self._show))

    def _browse(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Choose a picture", "", "Pictures (*.png *.jpg *.jpeg)")[
            0
        ]:
            self.choose(path)

    def _show(self, avatar: bytes) -> None:
        self._avatar = avatar
        self._face.setPixmap(_face(decoded(avatar) if avatar else None, self.display.text(), 72))
        self.fault.hide()
        self.yes.setEnabled(True)
