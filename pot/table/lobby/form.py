"""A dialog that asks the club for something, and stays open with the reason if that is refused."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from pot.errors import PotError
from pot.protocol.lobby import MIN_PASSWORD
from pot.table.lobby.club import settle
from pot.table.theme import label, named, title_text
from pot.table.toast import announce
from pot.table.work import Courier

T = TypeVar("T")

NEW_PASSWORD = f"At least {MIN_PASSWORD} characters"


class Form(QDialog):
    def __init__(self, parent: QWidget | None, title: str, yes: str, about: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title_text(f"{title} – POT"))
        self.setMinimumWidth(420)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.title, self.about = label(title, "title", wrap=True), label(about, "dim", wrap=True)
        self.fields = QFormLayout()
        self.fault = label("", "hint", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.cancel = self.buttons.button(QDialogButtonBox.StandardButton.Cancel)
        self.yes = self.buttons.addButton(yes, QDialogButtonBox.ButtonRole.AcceptRole)
        self.yes.setObjectName("primary")
        self.cancel.setIcon(QIcon())
        self.courier = Courier(self)
        self.buttons.rejected.connect(self.reject)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(12)
        self.column.setContentsMargins(20, 16, 20, 16)
        self.column.addWidget(self.title)
        self.column.addWidget(self.about)
        self.column.addLayout(self.fields, 1)
        self.column.addWidget(self.fault)
        self.column.addWidget(self.buttons)
        self.yes.setDefault(True)  # Only once it is in the dialog, or Enter would cancel.
        self.about.setVisible(bool(about))
        self.fault.hide()

    def line(self, name: str, text: str = "", hint: str = "", most: int = 200) -> QLineEdit:
        field = named(QLineEdit(text, placeholderText=hint, maxLength=most), name)
        caption = label(name)
        # A form would set it above the middle of its field.
        caption.setMinimumHeight(field.sizeHint().height())
        self.fields.addRow(caption, field)
        return field

    def password(self, name: str, new: bool = False) -> QLineEdit:
        field = self.line(name, hint=NEW_PASSWORD if new else "")
        field.setEchoMode(QLineEdit.EchoMode.Password)
        return field

    def submits(self, ask: Callable[[], "Future[T]"], then: Callable[[T], object]) -> None:
        """Say what the button does, and open. Either function may raise PotError."""

        def submit() -> None:
            self.fault.hide()
            self.yes.setEnabled(False)
            try:
                self.wait(ask(), partial(self.finish, then))
            except PotError as error:
                self.refuse(str(error))

        self.buttons.accepted.connect(submit)
        self.open()
        if self.fields.rowCount() and (first := self.fields.itemAt(0, QFormLayout.ItemRole.FieldRole)):
            (first.widget() or self).setFocus()

    def shows(self, widget: QWidget) -> None:
        """Open, with nothing to submit."""
        self.column.insertWidget(2, widget, 100)
        self.cancel.hide()
        self.buttons.accepted.connect(self.accept)
        self.open()
        widget.setFocus()

    def wait(self, future: "Future[T]", then: Callable[[T], object]) -> None:
        settle(self.courier, future, then, self.refuse)

    def finish(self, then: Callable[[T], object], answer: T) -> None:
        try:
            then(answer)
        except PotError as error:
            self.refuse(str(error))
        else:
            self.accept()

    def refuse(self, reason: str) -> None:
        self.fault.setText(reason)
        self.fault.show()
        self.yes.setEnabled(True)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        announce(self, reason)


def repeated(password: QLineEdit, again: QLineEdit) -> str:
    if password.text() != again.text():
        raise PotError("The two passwords differ. Type them again.")
    return password.text()
