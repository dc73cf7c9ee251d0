"""The club's games, with their versions."""

from collections.abc import Callable
from functools import partial
from unicodedata import normalize

from PySide6.QtCore import QLocale, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit, QVBoxLayout, QWidget

from pot.protocol import lobby_rows
from pot.protocol.lobby import ListShelf, Unshelve
from pot.protocol.lobby_rows import Game
from pot.rules.words import dotted
from pot.table import dialogs
from pot.table.drops import accept_copy
from pot.table.lobby.cards import Card, Deed
from pot.table.lobby.chat import when
from pot.table.lobby.club import Club
from pot.table.lobby.form import Form
from pot.table.lobby.pictures import Pictures
from pot.table.lobby.rows import Rows
from pot.table.lobby.uploading import Uploading
from pot.table.theme import button, label, named, row


def _size(count: int) -> str:
    return QLocale.c().formattedDataSize(count, 1, QLocale.DataSizeFormat.DataSizeTraditionalFormat)


def _letters(text: str) -> str:
    """So that "tic tac" finds Tic-tac-toe, and "holdem" finds hold'em."""
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))


def _card(game: Game, pictures: Pictures, deeds: list[Deed]) -> Card:
    facts = (
        [f"From {game.owner_name}", when(game.time), _size(game.size)] if game.version else ["Comes with POT"]
    )
    players = "–".join(map(str, dict.fromkeys(game.seats[:1] + game.seats[-1:])))
    return Card(
        f"{game.game}/{game.version}",
        game.name,
        [game.about, dotted(f"Players: {players}", *facts)],
        partial(pictures.uploaded, game.picture) if game.version else partial(pictures.of_game, game.game),
        deeds,
        [f"Version {game.version}"] if game.version else [],
    )


class Games(QWidget):
    """The latest version of each, to be searched."""

    found = Signal()
    """The search has changed, and its first game is chosen, if it has one."""

    def __init__(self, club: Club, pictures: Pictures, deeds: Callable[[Game], list[Deed]]) -> None:
        super().__init__()
        self._club, self._pictures, self._deeds = club, pictures, deeds
        self._games: list[Game] = []
        self.search = named(QLineEdit(placeholderText="Find a game", clearButtonEnabled=True), "Find a game")
        self.rows = Rows("Games", pictures)
        self.top = row(self.search)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self.top)
        column.addWidget(self.rows, 1)
        self.search.textChanged.connect(self._find)
        club.shelved.connect(self._list)
        self._list()

    @property
    def chosen(self) -> Game | None:
        return self._games[self.rows.currentRow()] if self.rows.chosen else None

    def _find(self) -> None:
        self._list()
        self.rows.setCurrentRow(0)
        self.found.emit()

    def _list(self) -> None:
        sought = _letters(self.search.text())
        found = (
            each
            for each in self._club.games.values()
            if sought in _letters(each.name) or sought in _letters(each.owner_name)
        )
        self._games = sorted(found, key=lambda game: not game.version)
        cards = [_card(game, self._pictures, self._deeds(game)) for game in self._games]
        self.rows.fill(cards, "No game on the shelf has that name." if sought else "")


class Shelf(QWidget):
    table_wanted = Signal(object)

    def __init__(self, club: Club, pictures: Pictures) -> None:
        super().__init__(acceptDrops=True)
        self._club, self._pictures = club, pictures
        self.games = Games(club, pictures, self._deeds)
        self.quota = label("", "dim", wrap=True)
        self._uploads = button("Upload a folder…"), button("Upload a .pot file…")
        for each in self._uploads:
            self.games.top.addWidget(each)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 10, 0, 0)
        column.addWidget(self.games, 1)
        column.addWidget(self.quota)
        self._uploads[0].clicked.connect(
            lambda: self.upload(QFileDialog.getExistingDirectory(self, "Upload a game"))
        )
        self._uploads[1].clicked.connect(
            lambda: self.upload(QFileDialog.getOpenFileName(self, "Upload a game", "", "Games (*.pot)")[0])
        )
        club.shelved.connect(self._count)

    def upload(self, path: str) -> None:
        if path:
            Uploading(self, self._club, path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event, event.mimeData().hasUrls() and self._club.member)

    def dropEvent(self, event: QDropEvent) -> None:
        if accept_copy(event):
            self.upload(event.mimeData().urls()[0].toLocalFile())

    def _count(self) -> None:
        shelf = self._club.shelf
        left = f"You have {_size(max(0, shelf.allowed - shelf.used))} left of {_size(shelf.allowed)}."
        words = f"{left} Upload a game again under the same name to add a version."
        self.quota.setText(words if self._club.member else "Members can add their own games to the shelf.")
        for each in self._uploads:
            each.setVisible(self._club.member)

    def _deeds(self, game: Game) -> list[Deed]:
        if not self._club.member:
            return []
        deeds = [Deed("Play", partial(self.table_wanted.emit, game), button=True)]
        if game.version:
            deeds.append(Deed("Versions…", partial(self._versions, game)))
        return deeds + self._removal(self, game, 0, lambda: None)

    def _removal(self, parent: QWidget, game: Game, version: int, then: Callable[[], object]) -> list[Deed]:
        def remove() -> None:
            self._club.do(Unshelve(game.game, version))
            then()

        what = f"version {version} of {game.name}" if version else f"{game.name}, with all its versions,"
        question = f"Take {what} off the shelf? Its open tables play on."
        allowed = game.version and (self._club.admin or game.owner == self._club.me.id)
        return [Deed("Remove…", partial(dialogs.ask, parent, question, "Remove", remove))] if allowed else []

    def _versions(self, game: Game) -> None:
        def play(version: Game) -> None:
            form.accept()
            self.table_wanted.emit(version)

        def card(each: Game) -> Card:
            removal = self._removal(form, each, each.version, form.accept)
            return _card(each, self._pictures, [Deed("Play", partial(play, each), button=True), *removal])

        def show(shelf: lobby_rows.Shelf) -> None:
            rows.fill([card(each) for each in shelf.games], "It has been taken off the shelf.")

        form = Form(self, game.name, "Done", "A table keeps the version that it started with.")
        rows = Rows("Versions", self._pictures)
        form.resize(640, 440)
        form.wait(self._club.link.ask(ListShelf(game.game)), show)
        form.shows(rows)
