"""Files that are dragged in from another program."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent


def accept_copy(event: QDropEvent, wanted: object = True) -> bool:
    """Whether it was accepted. Never as a move, after which a file manager may delete the user's file."""
    # Qt would fall back on the proposed action if a copy is not on offer.
    accepted = bool(wanted and event.possibleActions() & Qt.DropAction.CopyAction)
    event.setDropAction(Qt.DropAction.CopyAction if accepted else Qt.DropAction.IgnoreAction)
    event.setAccepted(accepted)
    return accepted
