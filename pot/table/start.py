"""The start window: choose a game, join a table or a club, or go back to one."""

from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from pot.client import saves
from pot.client.club_logins import login_for
from pot.client.playing import rules_for
from pot.client.words import listed
from pot.engine.bots import LEVELS
from pot.errors import PotError
from pot.package import Package
from pot.protocol.invite import Invite
from pot.protocol.messages import MAX_NAME
from pot.table import designer, dialogs
from pot.table.choices import Choices
from pot.table.drops import accept_copy
from pot.table.gallery import Gallery
from pot.table.lobby.clubs import Clubs
from pot.table.theme import button, label, named, row, tip
from pot.table.tickets import Ticket, tickets
from pot.table.toast import Toast, announce
from pot.table.work import Courier


def _club_of(ticket: Ticket) -> str:
    with suppress(PotError):
        if login := login_for(Invite.parse(ticket.invite)):
            return login.club
    return ""


class StartWindow(QWidget):
    play_wanted = Signal(object, int, object, bool, object)
    """The package, the number of players, the options, whether to play all the seats, and the bots' level."""
    save_opened = Signal(object, bool)
    """The saved table, and whether to play all the seats."""
    join_wanted = Signal(object, bool)
    """The invite, and whether only to watch."""
    resume_wanted = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(windowTitle="POT", acceptDrops=True)
        self.package: Package | None = None
        self.gallery = Gallery()
        sources = "A game, save, record, sheet or URL"
        self.source = named(QLineEdit(placeholderText=sources), "File or address to open")
        self.name = named(QLineEdit(name, maxLength=MAX_NAME), "Your name")
        self.choices = Choices()
        self.all_seats = QCheckBox("Play all the seats myself")
        self.bots = named(QComboBox(), "Other seats")
        self.bots.addItem("Leave them for friends", None)
        for level in LEVELS:
            self.bots.addItem(f"Fill with {level} bots", level)
        self.play = button("Play", primary=True)
        self.invite = named(QLineEdit(placeholderText="Paste an invite"), "Invite")
        self.invite_fault = label("", "hint", wrap=True)
        self.join = button("Join")
        self.watch = button("Watch")
        self.tables = named(QListWidget(), "Your tables")
        self.tables.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clubs = Clubs()
        self.resume = button("Resume")
        self.remove = button("Remove")
        self.design = button("Design a game")
        self.design_copy = button("Design from a copy")
        self.message = named(QPlainTextEdit(readOnly=True), "Message")
        self._title = label("", "title", wrap=True)
        self._about = label("", "dim", wrap=True)
        self._tickets: list[Ticket] = []
        self._courier = Courier(self)
        self._toast = Toast(self.gallery)

        layout = QHBoxLayout(self)
        layout.setSpacing(14)
        layout.setContentsMargins(18, 14, 18, 16)
        layout.addLayout(self._games(), 1)
        layout.addWidget(self._choices())
        layout.addWidget(self._tables())
        # Only now, as a widget that gets a new parent loses its place.
        self.setTabOrder(self.bots, self.choices.players)
        self.resize(QSize(1440, 760).boundedTo(self.screen().availableSize() - QSize(20, 50)))

        self.gallery.chosen.connect(self._choose)
        self.gallery.failed.connect(self.say)
        self.gallery.itemActivated.connect(self._play)
        self.play.clicked.connect(self._play)
        self.choices.entered.connect(self.play.click)
        for signal in self.join.clicked, self.invite.returnPressed:
            signal.connect(lambda: self._join(watch=False))
        self.watch.clicked.connect(lambda: self._join(watch=True))
        self.invite.textChanged.connect(self.invite_fault.hide)
        for signal in self.resume.clicked, self.tables.itemActivated:
            signal.connect(lambda: self.resume_wanted.emit(self._tickets[self.tables.currentRow()]))
        self.remove.clicked.connect(self._remove)
        self.design.clicked.connect(lambda: self._design())
        self.design_copy.clicked.connect(lambda: self._design(self.package))
        self.design_copy.setEnabled(False)
        self.gallery.setFocus()

    def say(self, text: str, waiting: bool = False) -> None:
        """Show progress or a fault. While waiting, nothing more can be started."""
        self.message.setPlainText(text)
        self.message.setVisible(bool(text))
        self.message.setStyleSheet(
            f"border: 1px solid {'palette(highlight)' if waiting else '#e0524d'}; border-radius: 6px"
        )
        lines = min(7, sum(len(line) // 90 + 1 for line in text.splitlines()))
        self.message.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 16)
        for widget in self.gallery, self.join, self.watch, self.invite, self.tables, self.clubs:
            widget.setEnabled(not waiting)
        self.play.setEnabled(not waiting and self.package is not None)
        self.resume.setEnabled(not waiting and bool(self._tickets))

    def list_tables(self) -> None:
        self.clubs.refresh()
        self._tickets = [ticket for ticket in tickets() if ticket.game]
        self.tables.clear()
        for ticket in self._tickets:
            when = datetime.fromtimestamp(ticket.played).strftime("%d %b, %H:%M")
            company = f" with {listed(ticket.company)}" if ticket.company else ""
            role = "you host" if ticket.hosted else _club_of(ticket) or "guest"
            QListWidgetItem(f"{ticket.game}{company}\n{when} · {role}", self.tables)
        self.tables.setCurrentRow(0)
        for each in self.resume, self.remove:
            each.setEnabled(bool(self._tickets))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event, event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        if accept_copy(event):
            url = event.mimeData().urls()[0]
            self._open(url.toLocalFile() or url.toString())

    def _games(self) -> QVBoxLayout:
        open_it, browse = button("Open"), button("Browse…")
        for signal in open_it.clicked, self.source.returnPressed:
            signal.connect(lambda: self._open(self.source.text()))
        browse.clicked.connect(self._browse)
        column = QVBoxLayout()
        self.design.setToolTip(tip("Make your own, from nothing or from a spreadsheet"))
        self.design_copy.setToolTip(tip("Change a copy of the chosen game"))
        column.addLayout(row(label("Choose a game", "title"), self.design_copy, self.design))
        column.addWidget(self.gallery, 1)
        column.addWidget(self.message)
        column.addLayout(row(self.source, open_it, browse))
        return column

    def _choices(self) -> QWidget:
        side = QWidget()
        self.choices.form.insertRow(0, "Other seats", self.bots)
        self.all_seats.toggled.connect(self.bots.setDisabled)
        self.play.setMinimumHeight(38)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(side)
        column.setSpacing(8)
        column.setContentsMargins(0, 0, 4, 0)
        column.addWidget(self._title)
        column.addWidget(self._about)
        column.addWidget(self.choices)
        column.addWidget(self.all_seats)
        column.addWidget(self.play)
        # Above Play, it would push the button away whenever an option took the focus.
        self.choices.form.takeRow(self.choices.note)
        column.addWidget(self.choices.note)
        column.addStretch()
        # A game may have more options than a small screen has room for.
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QScrollArea.Shape.NoFrame)
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scrolled.setFixedWidth(334)
        scrolled.setWidget(side)
        return scrolled

    def _tables(self) -> QWidget:
        side = QWidget()
        side.setFixedWidth(236)
        self.tables.setSpacing(3)
        self.tables.setWordWrap(True)
        self.tables.setResizeMode(QListWidget.ResizeMode.Adjust)
        column = QVBoxLayout(side)
        column.setSpacing(8)
        column.setContentsMargins(0, 6, 0, 0)
        column.addWidget(label("Your name", "heading"))
        column.addWidget(self.name)
        column.addSpacing(8)
        column.addWidget(label("Join a friend's table, or a club", "heading"))
        column.addWidget(self.invite)
        column.addWidget(self.invite_fault)
        self.invite_fault.hide()
        column.addLayout(row(self.join, self.watch))
        column.addWidget(self.clubs)
        column.addSpacing(8)
        column.addWidget(label("Your tables", "heading"))
        column.addWidget(self.tables, 1)
        column.addLayout(row(self.resume, self.remove))
        return side

    def _join(self, watch: bool) -> None:
        try:
            invite = Invite.parse(self.invite.text())
        except PotError as error:
            self.invite_fault.setText(str(error))
            self.invite_fault.show()
            announce(self, str(error))
        else:
            self.join_wanted.emit(invite, watch)

    def _choose(self, package: Package) -> None:
        self.package = package
        self._title.setText(package.name)
        self._about.setText(package.about)
        self.choices.offer(package.seats, package.default_seats, package.choices)
        self.play.setEnabled(self.gallery.isEnabled())
        self.choices.form.setRowVisible(self.bots, "rules" in self.choices.boxes)
        self.design_copy.setEnabled(True)

    def _play(self) -> None:
        assert self.package
        seats, options = self.choices.seats, self.choices.options
        try:
            rules = rules_for(self.package, seats, options)
        except PotError as error:
            self.choices.refuse(str(error))
        else:
            alone = self.all_seats.isChecked()
            bots = self.bots.currentData() if rules and not alone else None
            self.play_wanted.emit(self.package, seats, options, alone, bots)

    def _open(self, source: str) -> None:
        from pot.runner.records import is_record  # Records bring the whole table, which is slow to load.
        from pot.table.records.files import open_record

        if not self.gallery.isEnabled():
            return  # A table is being opened.
        self.say("")
        source = source.strip().strip("\"'")
        if source.startswith("~/"):
            source = str(Path(source).expanduser())
        if saves.is_save(source):
            self.say("Reading the saved table…", waiting=True)
            self._courier.later(partial(saves.read, Path(source)), self._read)
        elif is_record(source):
            open_record(self, Path(source), self.say)
        elif designer.imports(source):
            self._design(source)
        elif source:
            self.gallery.open(source)

    def _design(self, game: str | Package | None = None) -> None:
        def started(outcome: "Future[None]") -> None:
            try:
                outcome.result()
            except PotError as error:
                self.say(str(error))
            else:
                self._toast.say("The designer opens in a window of its own.")

        self._courier.later(partial(designer.start, game), started)

    def _read(self, outcome: "Future[saves.Save]") -> None:
        try:
            self.save_opened.emit(outcome.result(), self.all_seats.isChecked())
        except PotError as error:
            self.say(str(error))

    def _browse(self) -> None:
        from pot.runner.records import suffixes

        known = " *".join([saves.SUFFIX, *suffixes()])
        kinds = f"Games, saved tables and records (*.pot package.yaml *{known});;All files (*)"
        dialogs.ask_file(self, "Open a game", "", kinds, self._open)

    def _remove(self) -> None:
        ticket = self._tickets[self.tables.currentRow()]
        if not (lock := ticket.claim()):
            self.say("That table is open in another window. Close that first.")
            return
        lock.unlock()
        loss = "It is stored here, so nobody can resume it." if ticket.hosted else "You lose your seat."
        if club := _club_of(ticket):
            loss = f"If it is under My tables at {club}, your seat waits there. If not, you lose it."

        def forget() -> None:
            ticket.forget()
            self.list_tables()

        dialogs.ask(self, f"Remove this table of {ticket.game}? {loss}", "Remove", forget)
