"""Starting points for rules that are still empty, in the game's own names."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QWidget

from pot.rules.written.kinds import BACKED
from pot.rules.written.setting import Setting
from pot.table.theme import button, label
from pot.table.writing.page import Page
from pot.table.writing.reading import Reading

_OFFERS = {
    "A Deal button": "The table stays free, and one click does a chore.",
    "A house rule": "The table stays free, but one thing is forbidden.",
    "A first move": "POT referees the game, and bots can play it.",
}


class _Names(NamedTuple):
    stock: str
    """The container that starts with the most."""
    other: str
    grid: str
    cards: bool


def starting_points(setting: Setting) -> dict[str, str]:
    """By title. One that the game has no parts for is left out."""
    stock, other, grid, cards = _names(setting)
    found = {}
    if stock and cards:
        found["A Deal button"] = (
            f"button Deal\n    gather everything into {stock}\n    shuffle {stock}\n"
            f"    deal 5 from {stock} to each hand\n"
        )
    found["A house rule"] = (
        'forbid drawing if count(hand) >= 7, saying "Seven cards is the limit."\n'
        if cards
        else 'forbid moving a thing if the thing is theirs, saying "Move only your own pieces."\n'
    )
    if cards:
        move = f"move Play a card\n    choose card in hand\n    move card to {other or 'table'}\n"
        draw = f"\nmove Draw a card\n    require count({stock}) > 0\n    draw 1 from {stock}\n"
        found["A first move"] = move + draw * bool(stock)
    elif grid and stock:
        found["A first move"] = (
            f"move Place a piece\n    require count({stock}) > 0\n    choose spot in empty({grid})\n"
            f"    move top({stock}) to spot\n"
        )
    elif grid:
        found["A first move"] = (
            f"move Move a piece\n    choose start in mine({grid})\n"
            f"    choose spot in empty(around(start))\n    move start.piece to spot\n"
        )
    else:
        found["A first move"] = (
            "variable points = 0 for each seat\n\nmove Take a point\n    raise points by 1\n\n"
            'when points >= 3\n    win "with three points"\n'
        )
    return found


def _names(setting: Setting) -> _Names:
    places = setting.places
    stocked = Counter(place for place, _ in setting.starts)
    held = {name: each.copies[1] for name, each in places.families.items() if each.type == "place"}
    boxes = sorted(
        (name for name in held if held[name] in places.containers), key=lambda n: -stocked[held[n]]
    )
    stock = boxes.pop(0) if boxes and stocked[held[boxes[0]]] else ""
    grids = {name: each.mask.bit_count() for name, each in places.families.items() if each.type == "points"}
    return _Names(
        stock,
        next((name for name in boxes if not stocked[held[name]]), ""),
        max(grids, key=grids.__getitem__, default=""),
        any(token & BACKED for _, token in setting.starts),
    )


class Starters(QWidget):
    """Shown only while there is no statement."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._texts: dict[str, str] = {}
        self.buttons = {title: button(title) for title in _OFFERS}
        grid = QGridLayout(self, spacing=8)
        grid.setContentsMargins(14, 12, 14, 14)
        grid.setColumnStretch(1, 1)
        grid.addWidget(label("Type above, or start from an example", "heading"), 0, 0, 1, 2)
        for at, (title, about) in enumerate(_OFFERS.items(), 1):
            grid.addWidget(self.buttons[title], at, 0)
            grid.addWidget(label(about, "dim", wrap=True), at, 1)
            self.buttons[title].setAccessibleDescription(about)
            self.buttons[title].clicked.connect(partial(self._start, title))
        self.hide()

    def take(self, reading: Reading) -> None:
        program = None if reading.tree.sentences else reading.program
        self._texts = starting_points(program.setting) if program else {}
        for title, each in self.buttons.items():
            each.setEnabled(title in self._texts)
        self.setVisible(bool(self._texts))

    def _start(self, title: str) -> None:
        page = self._page
        page.moveCursor(QTextCursor.MoveOperation.End)
        page.insertPlainText("\n" * bool(page.textCursor().block().text()) + self._texts[title])
        page.setFocus(Qt.FocusReason.OtherFocusReason)
        self.hide()
