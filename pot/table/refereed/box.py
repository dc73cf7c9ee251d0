"""The call box: a game's chart, and under it the calls that are too many for a line by the hand."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from pot.engine.refereeing import Act
from pot.rules import Gesture
from pot.table.refereed.buttons import Call, suited
from pot.table.refereed.floating import Floating, clear
from pot.table.refereed.play import Play
from pot.table.tabletop import Tabletop
from pot.table.theme import label

_IN_A_LINE = 6
_CHART_ROWS = 8
"""The latest are shown, and a tooltip has them all."""


class Box(Floating):
    def __init__(self, window: QWidget, tabletop: Tabletop, play: Play) -> None:
        super().__init__(window, tabletop, "The call box")
        self._play = play
        self.buttons: list[Call] = []
        self.chart = label()
        self.chart.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._calls = QWidget()
        self._calls.setStyleSheet(
            "QPushButton { padding: 4px 9px; font-size: 14px; font-weight: 600; }"
            "QPushButton:disabled { color: rgba(128, 128, 128, 130); border-color: transparent; }"
        )
        self._lines = QVBoxLayout(self._calls)
        self._lines.setContentsMargins(0, 0, 0, 0)
        self._lines.setSpacing(3)
        self._rows: list[list[Gesture]] = []
        self.column.addWidget(self.chart)
        self.column.addWidget(self._calls)
        play.changed.connect(self._refresh)
        play.stood.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        standing, calls = self.channel.mirror.standing, self._play.legal.calls
        chart = standing.picture.chart if standing else ()
        bare = chart and not self.tabletop.common.area.pieces
        calling = standing and standing.waiting and not (standing.picture.last or self.channel.mirror.wanted)
        rows = self._arranged(
            calls, waiting=bool(bare and calling and self._play.on and not self._play.awaited)
        )
        if rows != self._rows:
            self._lay_out(rows)
        for each in self.buttons:
            if each.hasFocus() and each.gesture not in calls:
                self.tabletop.common.setFocus()
            each.setEnabled(each.gesture in calls)
        self.chart.setVisible(bool(chart))
        if chart:
            self.chart.setTextFormat(Qt.TextFormat.RichText)  # Its cells are escaped.
            self.chart.setText(_table([chart[0], *chart[1:][-_CHART_ROWS:]]))
            self.chart.setToolTip(_table(chart))
            self.chart.setAccessibleName(". ".join(", ".join(filter(None, row)) for row in chart))
        self._calls.setVisible(bool(rows))
        self.central = bool(rows)
        self.present(bool(chart or rows))

    def _arranged(self, calls: list[Gesture], waiting: bool) -> list[list[Gesture]]:
        """Fixed rows stay between turns while there is a chart on a bare table, as in an auction."""
        ruleset, plain = self.channel.mirror.ruleset, [each for each in calls if not each.most]
        fixed, legal = ruleset.calls if ruleset else (), {each.word: each for each in plain}
        words = [word for row in fixed for word in row]
        if len(words) > _IN_A_LINE and (waiting or legal.keys() & words):
            return [[legal.get(word, Gesture(word=word)) for word in row] for row in fixed]
        if len(plain) <= _IN_A_LINE:
            return []
        across = 5 if sum(len(each.word) for each in plain) <= 3 * len(plain) else 2
        return [plain[at : at + across] for at in range(0, len(plain), across)]

    def _lay_out(self, rows: list[list[Gesture]]) -> None:
        if any(each.hasFocus() for each in self.buttons):
            self.tabletop.common.setFocus()
        clear(self._lines)
        self._rows, self.buttons = rows, []
        for row in rows:
            self._lines.addLayout(line := QHBoxLayout())
            for gesture in row:
                self.buttons.append(
                    call := Call(self.tabletop, gesture, partial(self._play.make, Act(gesture)))
                )
                line.addWidget(call, 1)
                call.show()


def _table(chart: Sequence[Sequence[str]]) -> str:
    rows = (
        "".join(f'<{tag} align="center">&nbsp;{suited(cell)}&nbsp;</{tag}>' for cell in row)
        for tag, row in zip(("th", *["td"] * len(chart)), chart, strict=False)
    )
    return f'<table align="center" cellpadding="1"><tr>{"</tr><tr>".join(rows)}</tr></table>'
