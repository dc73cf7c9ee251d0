"""A club's lobby: its tables and its shelf on the left, its people and their chat on the right."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHBoxLayout, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from pot.client.club import Login
from pot.client.news import Status
from pot.errors import PotError
from pot.protocol.lobby import Entered, Invited, LeaveTable
from pot.protocol.lobby_rows import Game, Remark
from pot.table.lobby import admin
from pot.table.lobby.cards import Deed
from pot.table.lobby.chat import ChatPanel
from pot.table.lobby.club import Club
from pot.table.lobby.opening import NewTable
from pot.table.lobby.people import People
from pot.table.lobby.pictures import Pictures
from pot.table.lobby.profile import Account
from pot.table.lobby.ratings import Leaderboard
from pot.table.lobby.shelf import Shelf
from pot.table.lobby.strip import NEWS, TROUBLE, Strip
from pot.table.lobby.tables import Tables
from pot.table.theme import button, label, named, row, title_text
from pot.table.toast import Toast

_MOST_STRIPS = 3


class LobbyWindow(QWidget):
    start_wanted = Signal()
    sign_in_wanted = Signal()
    closed = Signal()

    def __init__(self, login: Login) -> None:
        super().__init__(windowTitle=title_text(f"{login.club} – POT"))
        club = self.club = Club(login, self)
        pictures = self.pictures = Pictures(club)
        self.title = label(login.club, "title")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.new = button("New table", primary=True)
        self.manage = button("Manage ")
        self.manage.setMenu(admin.menu(self, club))
        start = button("Start window")
        self.account = Account(club, pictures)
        self.tabs = named(QTabWidget(), "The club")
        self.tables, self.mine = Tables(club, pictures, mine=False), Tables(club, pictures, mine=True)
        self.shelf = Shelf(club, pictures)
        self.leaderboard = Leaderboard(club, pictures)
        self.people, self.chat = People(club, pictures), ChatPanel(club)
        self._strips = QVBoxLayout()
        self._shown: dict[str, Strip] = {}
        self._lay_out(row(self.title, self.new, self.manage, start, self.account))
        self.toast = Toast(self)

        self.new.setShortcut(QKeySequence.StandardKey.New)
        self.new.clicked.connect(lambda: self._new_table(None))
        self.shelf.table_wanted.connect(self._new_table)
        start.clicked.connect(self.start_wanted)
        self.account.logged_out.connect(lambda: self._leave(keep=not login.guest))
        self.account.deleted.connect(lambda: self._leave(keep=False))
        club.told.connect(self.toast.say)
        club.entered.connect(self._entered)
        club.lost.connect(self._lost)
        club.invited.connect(self._offer)
        club.said.connect(self._notices)
        club.table_wanted.connect(self._clear)
        club.parted.connect(self._clear)
        self.manage.hide()
        self.new.setEnabled(False)
        self.tables.rows.fill([], "Connecting to the club…")
        self.tables.rows.setFocus()

    def fail(self, reason: str) -> None:
        self._strip("fault", reason, [Deed("Dismiss", lambda: None)], TROUBLE)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.club.link.close()
        self.closed.emit()

    def _lay_out(self, top: QHBoxLayout) -> None:
        for page, text in (self.tables, "Tables"), (self.mine, "My tables"), (self.shelf, "Shelf"):
            self.tabs.addTab(page, text)
        self.tabs.addTab(self.leaderboard, "Leaderboard")
        side = QWidget()
        side.setFixedWidth(340)
        right = QVBoxLayout(side)
        right.setContentsMargins(0, 0, 0, 0)
        right.addWidget(self.people, 1)
        right.addWidget(self.chat, 1)
        both = QHBoxLayout()
        both.setSpacing(20)
        both.addWidget(self.tabs, 1)
        both.addWidget(side)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 14, 18, 16)
        column.addLayout(top)
        column.addLayout(self._strips)
        column.addLayout(both, 1)
        self.resize(QSize(1180, 760).boundedTo(self.screen().availableSize() - QSize(20, 50)))

    def _new_table(self, game: Game | None) -> None:
        NewTable(self, self.club, self.pictures, game)

    def _entered(self, entered: Entered) -> None:
        self._clear("link")
        self.title.setText(entered.club.name)
        self.setWindowTitle(title_text(f"{entered.club.name} – POT"))
        self.manage.setVisible(self.club.admin)
        self.new.setEnabled(True)
        self.new.setVisible(self.club.member)

    def _lost(self, status: Status) -> None:
        self.new.setEnabled(False)
        if status.state == "closed":
            for key in list(self._shown):
                self._clear(key)
            for part in self.tabs, self.people, self.chat, self.manage:
                part.setEnabled(False)
            self._strip(
                "link", status.reason, [Deed("Log in again", self.sign_in_wanted.emit, True)], TROUBLE
            )
            return
        words = f"The link to the club is lost. {status.reason} Trying again…"
        if "link" in self._shown:
            self._shown["link"].words.setText(words)  # The cause may change, but is announced only once.
        else:
            self._strip("link", words, [], TROUBLE)

    def _offer(self, offer: Invited) -> None:
        table = offer.listing
        join = Deed("Join", partial(self.club.table_wanted.emit, table.table, False), button=True)
        decline = Deed("Decline", partial(self.club.part, LeaveTable(table.table)))
        title = f": {table.title}" if table.title else "."
        words = f"{offer.by} invites you to play {table.game_name}{title}"
        self._strip(table.table, words, [join, decline, Deed("Later", lambda: None)])
        QApplication.alert(self)

    def _notices(self, remarks: list[Remark]) -> None:
        for remark in remarks:
            if not remark.author:
                self._strip("notice", f"Notice: {remark.text}", [Deed("Dismiss", lambda: None)])

    def _strip(self, key: str, words: str, deeds: list[Deed], colour: str = NEWS) -> None:
        """It takes the place of the last one with this key."""
        self._clear(key)
        if len(self._shown) >= _MOST_STRIPS:
            self._clear(next(each for each in self._shown if each != "link"))
        # The link's strip outlasts its button: after a sign-in that is cancelled, it is the only way back.
        done = (lambda: None) if key == "link" else partial(self._clear, key)
        self._shown[key] = Strip(words, deeds, done, colour)
        self._strips.addWidget(self._shown[key])

    def _clear(self, key: str) -> None:
        if strip := self._shown.pop(key, None):
            strip.hide()
            strip.deleteLater()

    def _leave(self, keep: bool) -> None:
        """A club that is kept stays in the start window, and asks for the password."""
        try:
            replace(self.club.login, session="").save() if keep else self.club.login.forget()
        except PotError as error:
            self.fail(str(error))
            return
        self.start_wanted.emit()
        self.close()
