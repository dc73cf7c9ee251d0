"""Commands for the past: undo, the replay, saving, and the consent that they may need."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from pot.engine.consent import Propose
from pot.engine.undoing import Redo, Undo
from pot.table.commands.registry import command, seated
from pot.table.replay import ReplayWindow

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "History"


def may_propose(ui: TableWindow) -> bool:
    return seated(ui) and not ui.channel.mirror.proposal


@command(MENU, "Undo", "Ctrl+Z", enabled=seated)
def undo(ui: TableWindow) -> None:
    ui.channel.ask(Undo())


@command("Keyboard", "Redo", "Ctrl+Y", enabled=seated, name="redo_too")
@command(MENU, "Redo", "Ctrl+Shift+Z", enabled=seated)
def redo(ui: TableWindow) -> None:
    ui.channel.ask(Redo())


@command(MENU, "Agree", "Ctrl+Shift+Y", enabled=lambda ui: ui.channel.mirror.may_agree, group=1)
def agree(ui: TableWindow) -> None:
    ui.channel.ask(ui.channel.mirror.vote(True))


@command(
    MENU,
    "Refuse or withdraw",
    "Ctrl+Shift+N",
    enabled=lambda ui: ui.channel.mirror.may_agree or (seated(ui) and ui.channel.mirror.proposal),
    group=1,
)
def refuse(ui: TableWindow) -> None:
    ui.channel.ask(ui.channel.mirror.vote(False))


@command(MENU, "Replay…", "Ctrl+Shift+R", group=2)
def replay(ui: TableWindow) -> None:
    replay_from(ui, 0)


def replay_from(ui: TableWindow, move: int) -> None:
    """From a move of the move list or, with 0, from wherever it is."""
    window = ui.findChild(ReplayWindow, options=Qt.FindChildOption.FindDirectChildrenOnly)
    if not window or window.isHidden():
        window = ReplayWindow(ui, ui.channel)
        ui.closed.connect(window.close)
    if move:
        window.go_to_move(move)
    window.show()
    window.activateWindow()


@command(MENU, "Open every hand in the replay", enabled=may_propose, group=2)
def open_hands(ui: TableWindow) -> None:
    propose(ui, Propose("open"), "Let all who come to this table see every hand so far?", "Open them")


@command(MENU, "End the game", enabled=may_propose, at="free", group=2)
def end_game(ui: TableWindow) -> None:
    propose(ui, Propose("end"), "End the game, and let all see every hand in the replay?", "End it")


@command(MENU, "Verify that it was fair…", group=2)
def verify_game(ui: TableWindow) -> None:
    from pot.table.verdict import show_verdict  # Slow to load, and a table opens without it.

    show_verdict(ui, ui.channel.mirror)


@command(MENU, "Save the table…", "Ctrl+S", enabled=may_propose, group=3)
def save(ui: TableWindow) -> None:
    ui.channel.ask(Propose("save"))


def propose(ui: TableWindow, request: Propose, question: str, yes: str) -> None:
    """A player who is alone has nobody to refuse a slip, and hands cannot be closed again."""
    if sum(bool(each.seats) and not each.bot for each in ui.channel.mirror.people.people) > 1:
        ui.channel.ask(request)
    else:
        ui.confirm(question, yes, lambda: ui.channel.ask(request))
