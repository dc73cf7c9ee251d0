"""What the designer's dialogs lay out alike."""

from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QPushButton


def line_up(*forms: QFormLayout) -> None:
    """Level with their fields, as Qt leaves them too high, and in one column through all the forms."""
    rows = [
        (name, field)
        for form in forms
        for row in range(form.rowCount())
        if (item := form.itemAt(row, QFormLayout.ItemRole.LabelRole)) and (name := item.widget())
        if (field := form.itemAt(row, QFormLayout.ItemRole.FieldRole))
    ]
    width = max((name.sizeHint().width() for name, _ in rows), default=0)
    for name, field in rows:
        if widget := field.widget():
            widget.ensurePolished()
        name.setMinimumSize(width if len(forms) > 1 else 0, field.sizeHint().height())


def button_box(accept: QPushButton, reject: QPushButton, *others: QPushButton) -> QDialogButtonBox:
    """In the system's own order, as at the table."""
    box, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
    box.addButton(accept, roles.AcceptRole)
    box.addButton(reject, roles.RejectRole)
    for each in others:
        box.addButton(each, roles.ActionRole)
    return box
