"""A list that the club gives a page at a time, kept fresh while it is on show."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from pot.protocol.lobby import PAGE, Request, Topic
from pot.table.lobby.club import Club, settle
from pot.table.lobby.rows import Rows
from pot.table.theme import button, label, row
from pot.table.work import Courier

T = TypeVar("T")

# However busy the club is, a list is asked for again no more often than this.
_FRESH_MS = 400


class Pages(QWidget, Generic[T]):
    def __init__(
        self,
        club: Club,
        topic: Topic,
        rows: Rows,
        request: Callable[[T | None], Request[list[T]]],
        show: Callable[[list[T]], object],
    ) -> None:
        """`request` is given the last row of the page before, if there is one."""
        super().__init__()
        self._club, self._topic, self._rows = club, topic, rows
        self._request, self._show = request, show
        self._ends: list[T] = []
        self._page: list[T] = []
        self._asked = 0
        self._courier = Courier(self)
        self._soon = QTimer(self, singleShot=True, interval=_FRESH_MS)
        self._number, self._back, self._on = label("", "dim"), button("Previous"), button("Next")
        self._turner = QWidget(visible=False)
        self._turner.setLayout(line := row(self._number, self._back, self._on))
        line.setContentsMargins(0, 0, 2, 0)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(rows, 1)
        column.addWidget(self._turner)
        self._soon.timeout.connect(self._ask)
        self._back.clicked.connect(lambda: self._turn(self._ends[:-1]))
        self._on.clicked.connect(lambda: self._turn(self._ends + self._page[-1:]))
        club.stale.connect(self._stale)
        club.lost.connect(self._lost)

    def restart(self) -> None:
        """From the first page, as when a filter has changed."""
        self._turn([])

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def _stale(self, topic: Topic) -> None:
        if topic == self._topic and not self._soon.isActive():
            self._soon.start(_FRESH_MS if self._asked else 0)

    def _lost(self) -> None:
        if self._club.ended:  # Nothing will keep the list true.
            self._rows.fill([], "You are not logged in.")
            self._turner.hide()

    def _turn(self, ends: list[T]) -> None:
        self._ends, self._page = ends, []
        self._rows.scrollToTop()
        self._ask()

    def _ask(self) -> None:
        if self.isVisible() and self._club.online:
            self._asked += 1
            request = self._request(self._ends[-1] if self._ends else None)
            answered = partial(self._answered, self._asked)
            settle(self._courier, self._club.link.ask(request), answered, self._club.refused)

    def _answered(self, asked: int, page: list[T]) -> None:
        if asked != self._asked:
            return
        self._page = page
        self._show(page)
        if self._ends and not page:
            self._rows.fill([], "There are no more.")
        self._number.setText(f"Page {len(self._ends) + 1}")
        self._back.setEnabled(bool(self._ends))
        self._on.setEnabled(len(page) >= PAGE)
        self._turner.setVisible(bool(self._ends) or len(page) >= PAGE)
