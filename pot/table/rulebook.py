"""A table's written rules in plain sentences, with what has changed marked: to read, or to agree to."""

from concurrent.futures import Future
from difflib import SequenceMatcher
from html import escape
from typing import Literal, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from pot.engine.consent import Proposal, Vote
from pot.table.channel import Channel
from pot.table.theme import button, label, named
from pot.table.work import Courier

Mark = Literal["", "New", "Gone"]
_TINTS = {"": "transparent", "New": "rgba(63, 164, 91, 70)", "Gone": "rgba(224, 82, 77, 60)"}


class Sentence(NamedTuple):
    mark: Mark
    depth: int
    words: str


def compared(before: str, after: str) -> list[Sentence]:
    from pot.rules.written.wording import plain  # Most tables have no use for the language.

    old, new = plain(before), plain(after)
    sentences: list[Sentence] = []
    for how, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if how != "equal":
            sentences += (Sentence("Gone", *each) for each in old[start:stop])
        sentences += (Sentence("" if how == "equal" else "New", *each) for each in new[first:last])
    return sentences


class Rulebook(QDialog):
    """With a proposal, it goes when that does. It does not block, so the players can talk it over."""

    def __init__(self, parent: QWidget, channel: Channel, proposal: Proposal | None = None) -> None:
        super().__init__(parent)
        self.proposal = proposal
        self._channel = channel
        mirror = channel.mirror
        self._package = mirror.package
        now = mirror.package.written_text
        before, after = (now, proposal.rules) if proposal else (mirror.first.written_text, now)
        self._reworded = before != after
        self.setWindowTitle("New rules" if proposal else "The rules")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.summary = label("Reading the rules…", "dim", wrap=True)
        self.page = named(QTextBrowser(), "The rules in plain words")
        self.page.setTabChangesFocus(True)
        self.page.document().setDocumentMargin(10)
        # A screen reader follows the caret.
        flags = Qt.TextInteractionFlag
        self.page.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for part in label(self._heading(), "heading", wrap=True), self.summary, self.page, self.buttons:
            layout.addWidget(part)
        if proposal and mirror.may_agree:
            for word, agree in ("Agree", True), ("Refuse", False):
                self.buttons.addButton(answer := button(word, agree), QDialogButtonBox.ButtonRole.ActionRole)
                answer.clicked.connect(
                    lambda _=False, agree=agree: self._answer(Vote(proposal.number, agree))
                )
        # It opens by itself, so a key that was meant for the chat must not answer it.
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setDefault(True)
        self.resize(640, 560)
        self.page.setFocus()
        channel.heard.connect(self._hear)
        Courier(self).later(lambda: compared(before, after), self._show)

    def _heading(self) -> str:
        channel, mirror = self._channel, self._channel.mirror
        if not self.proposal:
            return (
                "The host has changed these rules." if self._reworded else f"The rules of {channel.game.name}"
            )
        asker = mirror.person(self.proposal.player)
        return channel.teller.ask(self.proposal, asker.name if asker and asker != mirror.me else "")

    def _show(self, outcome: "Future[list[Sentence]]") -> None:
        sentences = outcome.result()
        new, gone = (sum(each.mark == mark for each in sentences) for mark in ("New", "Gone"))
        told = f"Sentences that are new: {new}. Gone: {gone}." if new or gone else "No sentence is different."
        self.summary.setText(
            f"{told} At a club, games at this table are then not rated." if self.proposal else told
        )
        self.summary.setVisible(self._reworded or bool(self.proposal))
        self.page.setHtml("".join(map(_paragraph, sentences)))
        # From a little before the first change, which shows what it belongs to.
        if (first := next((at for at, each in enumerate(sentences) if each.mark), 0)) > 3:
            block = self.page.document().findBlockByNumber(first - 3)
            top = self.page.document().documentLayout().blockBoundingRect(block).top()
            self.page.verticalScrollBar().setValue(round(top))

    def _answer(self, vote: Vote) -> None:
        self._channel.ask(vote)
        self.close()

    def _hear(self) -> None:
        mirror = self._channel.mirror
        lapsed = self.proposal and not (mirror.proposal and mirror.proposal.number == self.proposal.number)
        if lapsed or mirror.package is not self._package:
            self.close()


def open_rulebook(window: QWidget, channel: Channel, proposal: Proposal | None = None) -> None:
    for earlier in window.findChildren(Rulebook):
        earlier.close()
    Rulebook(window, channel, proposal).show()


def _paragraph(sentence: Sentence) -> str:
    """A change is told by a word as well as by its colour."""
    mark, depth, words = sentence
    text = f"<s>{escape(words)}</s>" if mark == "Gone" else escape(words)
    style = f"margin: {3 if depth else 10}px 0 0 {18 * depth}px; font-weight: {400 if depth else 600}"
    return f'<p style="{style}; background-color: {_TINTS[mark]}">{mark and f"<b>{mark}:</b> "}{text}</p>'
