"""Opening a table at a club."""

from collections.abc import Mapping
from concurrent.futures import Future
from itertools import pairwise

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from pot import package as packages
from pot.client.club import Lobby, Login, upload
from pot.errors import PotError
from pot.package import Package
from pot.protocol.invite import Invite
from pot.protocol.lobby import CreateTable
from pot.protocol.lobby_rows import Game, Listing
from pot.table.choices import Choices
from pot.table.lobby.club import Club
from pot.table.lobby.form import Form
from pot.table.lobby.pictures import Pictures, picture_of
from pot.table.lobby.shelf import Games
from pot.table.theme import label, named

_WHO = {"Anyone in the club": "public", "My friends": "friends", "Only those I invite": "private"}
_RATED = "With the rules enforced, a game between members is rated."


class NewTable(Form):
    def __init__(self, parent: QWidget, club: Club, pictures: Pictures, game: Game | None = None) -> None:
        """Of any game on the shelf, or of that very version of the one given."""
        super().__init__(parent, "New table", "Open the table")
        self._club = club
        self._game = game
        self._title, self._about = label("", "heading", wrap=True), label("", "dim", wrap=True)
        self._rated = label(_RATED, "dim", wrap=True)
        self.games = Games(club, pictures, lambda _: [])
        self.choices = Choices()
        self.name = named(QLineEdit(placeholderText="Optional", maxLength=60), "Title")
        self.who = named(QComboBox(), "Who may come")
        for text, privacy in _WHO.items():
            self.who.addItem(text, privacy)
        self.choices.form.insertRow(0, "Title", self.name)
        self.choices.form.insertRow(1, "Who may come", self.who)
        side = QWidget(minimumWidth=320, maximumWidth=16000 if game else 320)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in self._title, self._about, self.choices, self._rated:
            column.addWidget(widget)
        column.insertSpacing(2, 8)
        column.addStretch()
        both = QHBoxLayout()
        both.setSpacing(18)
        both.addWidget(self.games, 1)
        both.addWidget(side)
        self.column.insertLayout(1, both, 100)
        order = self.games.search, self.games.rows, self.name, self.who, self.choices.players, self.yes
        for before, after in pairwise(order):
            self.setTabOrder(before, after)
        if game:
            self.games.hide()
            self._choose(game)
        else:
            self.resize(860, 560)
            self.games.rows.setCurrentRow(0)
            self._choose(self.games.chosen)
            for signal in self.games.rows.currentRowChanged, self.games.found:
                signal.connect(lambda: self._choose(self.games.chosen))
        self.submits(self._create, lambda table: club.table_wanted.emit(table.table, False))
        (self.name if game else self.games.search).setFocus()

    def _choose(self, game: Game | None) -> None:
        self._game = game
        for widget in self._title, self._about, self.choices:
            widget.setVisible(bool(game))
        self._rated.setVisible(bool(game and "rules" in game.options))
        if game:
            self._title.setText(game.name + (f", version {game.version}" if game.version else ""))
            self._about.setText(game.about[:300])
            self.choices.offer(game.seats, game.default_seats, game.options)

    def _create(self) -> "Future[Listing]":
        if not self._game:
            raise PotError("Choose a game first.")
        seats, options, title = self.choices.seats, self.choices.options, self.name.text().strip()
        request = CreateTable(
            self._game.game, seats, options, self.who.currentData(), title, self._game.version
        )
        return self._club.link.ask(request)


def open_private(
    login: Login, source: str, package: Package, seats: int, options: Mapping[str, str]
) -> Invite:
    """For the command line, which may wait. A game that is not bundled goes on the shelf first."""
    game, version = source, 0
    if source not in packages.bundled():
        shelved = upload(login, package, picture_of(package)).result()
        game, version = shelved.game, shelved.version
    try:
        with Lobby(login) as lobby:
            return login.table(
                lobby.ask(CreateTable(game, seats, dict(options), "private", "", version)).table
            )
    except TimeoutError as error:
        raise PotError(str(error) or "The club does not answer.") from error
