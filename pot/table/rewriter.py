"""Where a host changes the written rules before a game, and puts them to the others."""

from concurrent.futures import Future

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QVBoxLayout, QWidget

from pot.engine.rewriting import Rewrite
from pot.errors import PotError
from pot.package import Package
from pot.table.channel import Channel
from pot.table.theme import button, label
from pot.table.work import Courier
from pot.table.writing.editor import RulesEditor

_ABOUT = (
    "The others read your changes in plain words, and must agree. A game with rules is then set up again."
)


class Rewriter(QDialog):
    """Closing it only hides it, so that the draft is still there if the others refuse."""

    def __init__(self, parent: QWidget, channel: Channel) -> None:
        super().__init__(parent)
        self._channel = channel
        self._package = package = channel.mirror.package
        self._courier = Courier(self)
        self._sending = False
        self.setWindowTitle("Change the rules")
        self.editor = RulesEditor(package, package.written_text)
        self.note = label(_ABOUT, wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.propose = button("Propose these rules", primary=True)
        buttons.addButton(self.propose, QDialogButtonBox.ButtonRole.ActionRole)
        foot = QHBoxLayout()
        foot.addWidget(self.note, 1)
        foot.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(self.editor, 1)
        layout.addLayout(foot)
        for each in self.propose, buttons.button(QDialogButtonBox.StandardButton.Close):
            each.setAutoDefault(False)  # Enter belongs to the editor's forms.
        buttons.rejected.connect(self.reject)
        self.propose.clicked.connect(self._check)
        self.editor.changed.connect(self._edited)
        channel.renewed.connect(self._follow)
        channel.refused.connect(self._refused)
        self.resize(self.screen().availableSize().boundedTo(parent.size()) * 0.9)
        self.editor.setFocus()
        self._follow()

    def _follow(self) -> None:
        """Takes up a revised package's rules, unless there is a draft."""
        mirror = self._channel.mirror
        if not self._is_changed():
            self.editor.set_text(mirror.package.written_text)
        self._package = mirror.package
        self.editor.set_game(mirror.package, len(mirror.game.seats), mirror.options)
        self._edited()

    def _is_changed(self) -> bool:
        return self.editor.text().splitlines() != self._package.written_text.splitlines()

    def _edited(self, note: str = _ABOUT) -> None:
        self.note.setText(note)
        self.propose.setEnabled(self._is_changed() and not self._sending)

    def _check(self) -> None:
        """For every number of players and choice of options, as the server will."""
        package, text, self._sending = self._package, self.editor.text(), True
        self._edited("Checking the rules…")
        self._courier.later(lambda: package.rewritten(text), self._send)

    def _send(self, outcome: "Future[Package]") -> None:
        try:
            self._channel.ask(Rewrite(outcome.result().written_text), self._answered)
        except PotError as error:
            self._sending = False
            self._edited(f"Mend this first: {str(error).splitlines()[0]}")

    def _refused(self, reason: str) -> None:
        if self._sending:
            self.note.setText(reason)

    def _answered(self, accepted: bool) -> None:
        self._sending = False
        self._edited(_ABOUT if accepted else self.note.text())
        if accepted:
            self.hide()
