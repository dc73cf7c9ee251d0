"""The user's clubs, in the start window."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from pot.client.club_logins import Login, logins
from pot.table import dialogs
from pot.table.theme import label, named, tip

_SHOWN = 3


class Clubs(QWidget):
    """Out of sight while there are none."""

    wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._logins: list[Login] = []
        self.list = named(QListWidget(), "Your clubs")
        self.list.setSpacing(2)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet(
            "QListWidget { background: transparent; border: none; outline: none; }"
            "QListWidget::item { background: palette(button); color: palette(text); padding: 6px;"
            " border: 1px solid rgba(128, 128, 128, 110); border-radius: 6px; }"
            "QListWidget::item:hover, QListWidget::item:focus { border-color: palette(highlight); }"
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        forget = QAction("Forget this club…", self.list, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        forget.setShortcut(QKeySequence.StandardKey.Delete)
        forget.triggered.connect(self._forget)
        self.list.addAction(forget)
        for signal in self.list.itemClicked, self.list.itemActivated:
            signal.connect(lambda item: self.wanted.emit(self._logins[self.list.row(item)]))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 14, 0, 0)
        column.addWidget(label("Your clubs", "heading"))
        column.addWidget(self.list)

    def refresh(self) -> None:
        self._logins = logins()
        self.list.clear()
        for login in self._logins:
            who = "logged out" if not login.session else "guest" if login.guest else login.name
            QListWidgetItem(f"{login.club} · {who}", self.list).setToolTip(tip(f"Open {login.club}"))
        self.list.setFixedHeight(min(_SHOWN, len(self._logins)) * (self.list.sizeHintForRow(0) + 4) + 2)
        self.setVisible(bool(self._logins))

    def _forget(self) -> None:
        def forget() -> None:
            login.forget()
            self.refresh()

        if self.list.currentRow() >= 0:
            login = self._logins[self.list.currentRow()]
            loss = "A guest loses their seats." if login.guest else "Your account stays."
            question = f"Forget {login.club} on this computer? You need its invite to come back. {loss}"
            dialogs.ask(self, question, "Forget", forget)
