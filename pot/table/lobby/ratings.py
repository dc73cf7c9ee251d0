"""The club's leaderboard, and a member's statistics and history."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QTabWidget, QVBoxLayout, QWidget

from pot.client.words import listed
from pot.protocol.lobby import ListRatings, ListResults
from pot.protocol.lobby_rows import Played, Rating
from pot.rules.words import dotted
from pot.table.lobby.cards import FACE, Card, Deed
from pot.table.lobby.chat import when
from pot.table.lobby.club import Club
from pot.table.lobby.form import Form
from pot.table.lobby.pages import Pages
from pot.table.lobby.pictures import Pictures
from pot.table.lobby.rows import Rows
from pot.table.theme import named

_NO_RATINGS = (
    "Nobody has a rating yet. Finish a game with rules against other members, with no bots or hints."
)
_NO_GAMES = "No games with rules have been finished yet."


class Leaderboard(QWidget):
    def __init__(self, club: Club, pictures: Pictures) -> None:
        super().__init__()
        self._club, self._pictures = club, pictures
        self.game = named(QComboBox(minimumContentsLength=22, maxVisibleItems=20), "Game")
        self.game.addItem("All games", "")
        self.rows = Rows("Leaderboard", pictures, FACE)
        self._pages = Pages[Rating](club, "tables", self.rows, self._request, self._show)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 10, 0, 0)
        column.addWidget(self.game, alignment=Qt.AlignmentFlag.AlignLeft)
        column.addWidget(self._pages, 1)
        self.game.activated.connect(self._pages.restart)
        club.shelved.connect(self._list_games)

    def _list_games(self) -> None:
        for game in self._club.games.values():
            if "rules" in game.options and self.game.findData(game.game) < 0:
                self.game.addItem(f"{game.name} ({game.owner_name})" if game.owner else game.name, game.game)

    def _request(self, last: Rating | None) -> ListRatings:
        return ListRatings(self.game.currentData(), skip=last.row if last else 0)

    def _show(self, ratings: list[Rating]) -> None:
        self.rows.fill(list(map(self._card, ratings)), _NO_RATINGS)

    def _card(self, rating: Rating) -> Card:
        record = partial(show_record, self, self._club, self._pictures, rating.member, rating.name)
        return Card(
            f"{rating.member} {rating.game}",
            rating.name,
            [dotted(rating.game_name, f"Rated {rating.rating}", _tally(rating))],
            partial(self._pictures.uploaded, rating.avatar),
            [Deed("Games", record, True)],
            [f"No. {rating.place}"],
        )


class Record(QTabWidget):
    """A member's."""

    def __init__(self, club: Club, pictures: Pictures, member: int) -> None:
        super().__init__()
        self.setAccessibleName("Games played")
        self.setMinimumHeight(250)
        self.history, self.ratings = Rows("History", pictures, FACE), Rows("Ratings", pictures, FACE)
        history = Pages[Played](
            club,
            "tables",
            self.history,
            lambda last: ListResults(member, last.number if last else 0),
            lambda page: self.history.fill(list(map(_played, page)), _NO_GAMES),
        )
        ratings = Pages[Rating](
            club,
            "tables",
            self.ratings,
            lambda last: ListRatings(member=member, skip=last.row if last else 0),
            lambda page: self.ratings.fill(list(map(_standing, page)), _NO_GAMES),
        )
        self.addTab(history, "History")
        self.addTab(ratings, "Ratings")


def show_record(parent: QWidget, club: Club, pictures: Pictures, member: int, name: str) -> None:
    form = Form(parent, f"{name}'s games", "Close")
    form.resize(600, 420)
    form.shows(Record(club, pictures, member))


def _played(game: Played) -> Card:
    rated = f"Unrated: {game.unrated}" if game.unrated else f"Rated {game.rating} ({game.change:+})"
    words = dotted(rated, when(game.time), f"with {listed(game.company)}" if game.company else "")
    return Card(str(game.number), game.game_name, [words], lambda: None, tags=[game.outcome.capitalize()])


def _standing(rating: Rating) -> Card:
    words = dotted(f"Rated {rating.rating}" if rating.rated else "No rated games", _tally(rating))
    return Card(
        rating.game,
        rating.game_name,
        [words],
        lambda: None,
        tags=[f"No. {rating.place}"] * bool(rating.rated),
    )


def _tally(rating: Rating) -> str:
    lost = rating.played - rating.won - rating.drawn
    return f"{rating.won} won, {rating.drawn} drawn, {lost} lost"
