"""The last trick, for anyone to look at."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from pot.engine.referee import stage_of
from pot.table.refereed.buttons import spread
from pot.table.refereed.floating import Floating, clear
from pot.table.refereed.play import Play
from pot.table.tabletop import Tabletop
from pot.table.theme import button, label
from pot.table.toast import announce

_Trick = tuple[tuple[int, tuple[str, ...]], ...]
_MOST = 5
"""Of the plays of a long trick, the last."""


class LastTrick(Floating):
    """Once opened it follows the play, until it is closed."""

    def __init__(self, window: QWidget, tabletop: Tabletop, play: Play) -> None:
        super().__init__(window, tabletop, "The last trick")
        self.button = button("Last trick")
        self.button.setParent(tabletop.private)
        self.button.setCheckable(True)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.setToolTip("Show the last trick (L)")
        self.button.move(12, 7)
        self.button.toggled.connect(self._refresh)
        self._shown: _Trick = ()
        play.stood.connect(self._refresh)
        self._refresh()

    @property
    def trick(self) -> _Trick:
        return standing.picture.last if (standing := self.channel.mirror.standing) else ()

    def _refresh(self) -> None:
        self.button.setVisible(bool(self.trick))
        trick = self.trick if self.button.isChecked() else ()
        if trick and trick != self._shown:
            self._lay_out(trick)
        self._shown = trick
        self.present(bool(trick))

    def _lay_out(self, trick: _Trick) -> None:
        game, single = self.channel.game, all(len(keys) == 1 for _, keys in trick)
        clear(self.column)
        self.column.addLayout(grid := QGridLayout())
        grid.setSpacing(3)
        for rank, (seat, keys) in enumerate(trick[-_MOST:]):
            name, cards = label(game.seats[seat - 1].name), label()
            step = min(1, 5 / len(keys or "?"))
            spread(self.tabletop, keys, 68 if single else 40, cards, cards.setPixmap, step)
            for at, widget in enumerate((name, cards)):
                if single:
                    grid.addWidget(widget, at, rank, Qt.AlignmentFlag.AlignHCenter)
                else:
                    grid.addWidget(widget, rank, at)
                widget.show()
        numbers = stage_of(game).kinds
        names = {key: game.traits[game.kinds[number].faces[0]].label for key, number in numbers.items()}
        plays = (
            f"{game.seats[seat - 1].name}: {', '.join(names.get(key, key) for key in keys)}"
            for seat, keys in trick
        )
        self.setAccessibleDescription(words := ". ".join(plays))
        announce(self, f"The last trick. {words}")
