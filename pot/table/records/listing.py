"""The games of a file, to pick from. The list grows while the file is read."""

from concurrent.futures import Future
from threading import Event
from time import monotonic, sleep

from PySide6.QtCore import QModelIndex, QRegularExpression, QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QLineEdit, QListView, QVBoxLayout, QWidget

from pot.errors import PotError
from pot.rules.records import Record
from pot.runner.records import RecordFile, in_words, names, occasion
from pot.table.theme import label, named, tip
from pot.table.work import Courier

_BATCH_SECONDS = 0.2


class Listing(QWidget):
    """It shows only once there are two games."""

    picked = Signal(object)
    failed = Signal(str)

    def __init__(self, file: RecordFile, parent: QWidget) -> None:
        super().__init__(parent)
        self.records: list[Record] = []
        self.reading = True
        self.filter = named(
            QLineEdit(placeholderText="Player, event or date", clearButtonEnabled=True), "Filter"
        )
        self.games = named(QListView(uniformItemSizes=True, spacing=4), "Games")
        self.count = label("", "dim", wrap=True)
        self._all = QStandardItemModel(self)
        self._found = QSortFilterProxyModel(self)
        self._found.setSourceModel(self._all)
        self._found.setFilterRole(Qt.ItemDataRole.UserRole)
        self._stopped = Event()
        self._courier = Courier(self)
        self.games.setModel(self._found)
        self.games.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.games.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 6)
        for widget in self.filter, self.games, self.count:
            column.addWidget(widget)
        self.setFixedWidth(290)
        self.hide()
        self.filter.textChanged.connect(self._narrow)
        self.filter.returnPressed.connect(self._open_first)
        self.games.selectionModel().currentChanged.connect(self._pick)
        self._courier.later(lambda: self._read(file), self._finished)

    def stop(self) -> None:
        self._stopped.set()

    def _read(self, file: RecordFile) -> None:
        batch, due = [], 0.0
        try:
            for record in file:
                if self._stopped.is_set():
                    return
                players = " – ".join(names(record, file.package))
                result = "faulty" if record.fault else in_words(record.scores) if record.scores else ""
                batch.append((record, players, " · ".join(filter(None, (result, occasion(record))))))
                if monotonic() > due:
                    self._courier.call(self._add, batch)
                    batch, due = [], monotonic() + _BATCH_SECONDS
                sleep(0)  # Lets the window's thread have the interpreter.
        finally:
            self._courier.call(self._add, batch)

    def _add(self, batch: list[tuple[Record, str, str]]) -> None:
        first, items = not self.records, []
        for record, players, details in batch:
            self.records.append(record)
            items.append(item := QStandardItem(f"{len(self.records):,}. {players}\n{details}"))
            item.setData(" ".join([item.text(), *record.tags.values()]), Qt.ItemDataRole.UserRole)
            item.setToolTip(tip(item.text()))
        self._all.invisibleRootItem().appendRows(items)
        self.setVisible(len(self.records) > 1)
        if first:
            self.games.setCurrentIndex(self._found.index(0, 0))
        self._tell()

    def _finished(self, outcome: "Future[None]") -> None:
        self.reading = False
        self._tell()
        try:
            outcome.result()
        except PotError as error:
            self.failed.emit(str(error))

    def _narrow(self, text: str) -> None:
        """To the games that have every word. The one on the table stays there."""
        self.games.selectionModel().clear()
        words = (QRegularExpression.escape(word) for word in text.split())
        self._found.setFilterRegularExpression("(?is)^" + "".join(f"(?=.*{word})" for word in words))
        self._tell()

    def _open_first(self) -> None:
        """The keyboard leaves the filter, which would keep the keys that step through the moves."""
        if self._found.rowCount():
            self.games.setCurrentIndex(self._found.index(0, 0))
            self.games.setFocus()

    def _tell(self) -> None:
        found, total = self._found.rowCount(), len(self.records)
        games = f"{total:,} games" if found == total else f"{found:,} of {total:,} games"
        self.count.setText(games + " so far…" * self.reading)

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self.records[self._found.mapToSource(index).row()])
