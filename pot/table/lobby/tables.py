"""The club's tables, or one's own."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from pot.client.words import listed
from pot.protocol.lobby import CloseTable, LeaveTable, ListTables
from pot.protocol.lobby_rows import Listing
from pot.rules.words import dotted
from pot.table import dialogs
from pot.table.lobby.cards import Card, Deed
from pot.table.lobby.chat import when
from pot.table.lobby.club import Club
from pot.table.lobby.pages import Pages
from pot.table.lobby.people import invite_friends
from pot.table.lobby.pictures import Pictures
from pot.table.lobby.rows import Rows
from pot.table.theme import named

_RESIGNS = (
    "\n\nIf a rated game is under way, you lose it. "
    "But if it has waited three days for another player's move, they lose it."
)
_PRIVACY = {"public": "", "friends": "Friends only", "private": "Private"}


class Tables(QWidget):
    def __init__(self, club: Club, pictures: Pictures, mine: bool) -> None:
        super().__init__()
        self._club, self._pictures, self._mine = club, pictures, mine
        self.game = named(QComboBox(minimumContentsLength=22, maxVisibleItems=20), "Game")
        self.game.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.free = QCheckBox("With a free seat")
        self.rows = Rows("My tables" if mine else "Tables", pictures)
        self._pages = Pages[Listing](club, "tables", self.rows, self._request, self._show)
        filters = QHBoxLayout()
        filters.setSpacing(12)
        filters.addWidget(self.game)
        filters.addWidget(self.free)
        filters.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 10, 0, 0)
        column.addLayout(filters)
        column.addWidget(self._pages, 1)
        self._list_games()
        self.game.currentIndexChanged.connect(self._pages.restart)
        self.free.toggled.connect(self._pages.restart)
        club.shelved.connect(self._list_games)

    def _list_games(self) -> None:
        chosen = self.game.currentData() or ""
        self.game.blockSignals(True)
        self.game.clear()
        self.game.addItem("All games", "")
        for game in self._club.games.values():
            self.game.addItem(f"{game.name} ({game.owner_name})" if game.owner else game.name, game.game)
        self.game.setCurrentIndex(max(0, self.game.findData(chosen)))
        self.game.blockSignals(False)
        if self.game.currentData() != chosen:
            self._pages.restart()
        self.rows.viewport().update()

    def _request(self, last: Listing | None) -> ListTables:
        return ListTables(
            self.game.currentData(), self.free.isChecked(), self._mine, last.number if last else 0
        )

    def _show(self, tables: list[Listing]) -> None:
        if self.game.currentData() or self.free.isChecked():
            empty = "No table matches. Change the filter, or open one with New table."
        elif self._mine:
            empty = "Your games wait here, on any computer. Join one under Tables, or open your own."
        else:
            empty = "No table is open yet."
            empty += " Open the first with New table." if self._club.member else ""
        self.rows.fill([self._card(table) for table in tables], empty)

    def _card(self, table: Listing) -> Card:
        host = "You host" if table.host == self._club.me.id else f"Hosted by {table.host_name}"
        now = f"{table.present} here now" if table.present else f"Last played {when(table.played)}"
        free = f"{table.free} seat{'s' * (table.free > 1)} free" if table.free > 0 else "Full"
        tags = [
            _PRIVACY[table.privacy],
            "Locked" * table.locked,
            "You are invited" * (table.place == "invited"),
        ]
        return Card(
            table.table,
            table.title or table.game_name,
            [
                dotted(table.title and table.game_name, table.host_name and host, now),
                dotted(free, listed(table.players) if table.players else ""),
            ],
            partial(self._pictures.of_game, table.game),
            self._deeds(table),
            list(filter(None, tags)),
            (table.seats - table.free, table.seats),
        )

    def _deeds(self, table: Listing) -> list[Deed]:
        club, deeds = self._club, []
        hosting, seated = table.host == club.me.id, table.place == "seated"
        if seated or hosting or (table.free and not table.locked):
            text = "Resume" if seated or hosting else "Join"
            deeds.append(Deed(text, partial(club.table_wanted.emit, table.table, False), button=True))
        if not (seated or hosting or table.locked) and table.spectators:
            deeds.append(Deed("Watch", partial(club.table_wanted.emit, table.table, True), button=True))
        if (seated or hosting) and club.member:
            deeds.append(Deed("Invite a friend…", partial(invite_friends, self, club, self._pictures, table)))
        name = table.title or f"this table of {table.game_name}"
        leave, close = (
            partial(club.part, LeaveTable(table.table)),
            partial(club.part, CloseTable(table.table)),
        )
        if table.place == "invited":
            deeds.append(Deed("Decline", leave))
        elif seated or hosting:
            question = f"Leave {name}? You give up your seat. If nobody else sits there, it closes.{_RESIGNS}"
            deeds.append(Deed("Leave…", partial(dialogs.ask, self, question, "Leave", leave)))
        if hosting or club.admin:
            question = f"Close {name} for everyone? Nobody can resume it.{_RESIGNS * seated}"
            deeds.append(
                Deed("Close the table…", partial(dialogs.ask, self, question, "Close the table", close))
            )
        return deeds
