"""Checks the proof of a finished game, and says what it shows."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from pot.client.mirror import Mirror
from pot.client.proofs import SUFFIX, export
from pot.client.verifying import Verdict, verify
from pot.errors import PotError
from pot.table.dialogs import ask_file
from pot.table.theme import button, label
from pot.table.work import Courier


def show_verdict(parent: QWidget, mirror: Mirror) -> QDialog:
    proved, standing = mirror.proved, mirror.standing
    dialog = QDialog(parent)
    dialog.setWindowTitle("Was it fair?")
    dialog.resize(520, 130)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    title, words = label("Checking every move…", "title"), label("", wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
    close = button("Close")
    close.setDefault(True)
    close.clicked.connect(dialog.reject)
    save, buttons = button("Export the proof…"), QHBoxLayout()
    buttons.addStretch()
    buttons.addWidget(save)
    buttons.addWidget(close)
    layout = QVBoxLayout(dialog)
    layout.setSpacing(12)
    layout.addWidget(title)
    layout.addWidget(words, 1)
    layout.addLayout(buttons)
    save.setVisible(bool(proved and proved.path))
    courier = Courier(dialog)

    def say(heading: str, *lines: str) -> None:
        title.setText(heading)
        words.setText("\n\n".join(lines))
        dialog.setAccessibleDescription(" ".join((heading, *lines)))
        dialog.resize(dialog.width(), dialog.heightForWidth(dialog.width()))

    def show(outcome: Future[Verdict]) -> None:
        try:
            verdict = outcome.result()
        except PotError as error:
            say("It cannot be checked", str(error))
        else:
            which = ["This is of the last game that ended."] if standing and not standing.scores else []
            say(verdict.heading, *which, *verdict.lines, f"The proof is {proved and proved.path}")

    def choose(path: Path) -> None:
        def write(name: str) -> None:
            courier.later(partial(export, path, Path(name)), partial(exported, name))

        ask_file(dialog, "Export the proof", "", f"Proofs (*{SUFFIX})", write, path.name)

    def exported(name: str, outcome: Future[None]) -> None:
        try:
            outcome.result()
        except PotError as error:
            say(title.text(), words.text(), str(error))
        else:
            say(title.text(), words.text(), f"A copy that stands alone is {name}")

    if not proved:
        when = "when the game has a result" if standing else "once all agree to History > End the game"
        say("The game is not over", f"The proof shows every hand, so it comes {when}.")
    elif not proved.path:
        say("It cannot be checked", proved.trouble)
    else:
        save.clicked.connect(partial(choose, proved.path))
        courier.later(partial(verify, proved.path), show)
    dialog.open()
    return dialog
