"""Small questions. They do not block, so the table plays on behind them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from pot.table.theme import label, menu_text


def ask(
    parent: QWidget, question: str, yes: str, then: Callable[[], object], field: QWidget | None = None
) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle("POT")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setMinimumWidth(380)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    accept = buttons.addButton(menu_text(yes), QDialogButtonBox.ButtonRole.AcceptRole)
    accept.setObjectName("primary")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.accepted.connect(then)
    layout = QVBoxLayout(dialog)
    layout.setSpacing(12)
    layout.addWidget(label(question, wrap=True))
    if field:
        field.setAccessibleName(question)
        layout.addWidget(field)
    layout.addWidget(buttons)
    accept.setDefault(True)  # Only once it is in the dialog.
    (field or accept).setFocus()
    dialog.open()
    return dialog


def tell(parent: QWidget, title: str, text: str) -> None:
    """It stays until it is closed, and takes neither the keys nor the mouse from the table."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, QMessageBox.StandardButton.Close, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    box.setModal(False)
    box.show()


def ask_file(
    parent: QWidget, title: str, folder: str, kinds: str, then: Callable[[str], object], save_as: str = ""
) -> None:
    """For one to open, or with `save_as` one to write. Qt's static functions must not lose their parent."""
    dialog = QFileDialog(parent, title, folder or str(Path.home()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(then)
    dialog.open()


def ask_number(
    parent: QWidget, question: str, value: int, least: int, most: int, then: Callable[[int], object]
) -> None:
    field = QSpinBox(minimum=least, maximum=most, value=max(least, min(most, value)))
    field.selectAll()
    ask(parent, question, "OK", lambda: then(field.value()), field)
