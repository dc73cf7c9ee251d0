"""Commands for a game's rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pot.client.words import listed
from pot.engine.consent import Proposal, Propose, has_begun
from pot.engine.refereeing import Act, Resign, Resume
from pot.engine.undoing import Undo
from pot.rules import Gesture
from pot.table.channel import Channel
from pot.table.commands.history import may_propose, propose
from pot.table.commands.registry import command, other_seats, seated
from pot.table.refereed.buttons import caption
from pot.table.rulebook import open_rulebook

if TYPE_CHECKING:
    from pot.table.window import TableWindow

MENU = "Game"


def _calls(ui: TableWindow) -> list[tuple[str, Gesture]]:
    return [(caption(ui.channel.game, each), each) for each in ui.play.legal.calls if not each.most]


def _over(ui: TableWindow) -> bool:
    return bool((standing := ui.channel.mirror.standing) and standing.scores)


def _paused(ui: TableWindow) -> bool:
    return bool((standing := ui.channel.mirror.standing) and standing.fault)


def _playing(ui: TableWindow) -> bool:
    return seated(ui) and not (_over(ui) or _paused(ui))


def _enforceable(ui: TableWindow) -> bool:
    mirror = ui.channel.mirror
    return mirror.revised and mirror.package.refereed and not mirror.standing


def _writable(ui: TableWindow) -> bool:
    return not ui.channel.mirror.package.referee


def _may_rewrite(ui: TableWindow) -> bool:
    mirror = ui.channel.mirror
    return mirror.me.host and seated(ui) and not has_begun(mirror.log, mirror.people.people)


def _swaps(ui: TableWindow) -> list[tuple[str, int]]:
    mirror = ui.channel.mirror
    between_games = _over(ui) or not has_begun(mirror.log, mirror.people.people)
    if len(mirror.me.seats) != 1 or not (may_propose(ui) and between_games):
        return []
    return [(name + _partnership(ui.channel, seat), seat) for name, seat in other_seats(ui)]


def _partnership(channel: Channel, seat: int) -> str:
    """Whom one would play with from that seat, since to swap with a friend is not to join them."""
    mirror = channel.mirror
    side = next((side for side in mirror.sides if seat in side), ())
    # Whoever has that seat comes to one's own.
    partners = [mirror.in_seat(seat if each == channel.seat else each) for each in side if each != seat]
    names = [each.name for each in partners if each]
    return f", to partner {listed(names)}" if names else ""


def _proposed(ui: TableWindow) -> Proposal | None:
    proposal = ui.channel.mirror.proposal
    return proposal if proposal and proposal.what == "rules" else None


@command(MENU, "Call", enabled=_calls, choices=_calls)
def call(ui: TableWindow, gesture: Gesture) -> None:
    ui.play.make(Act(gesture))


@command(MENU, "Go to the calls", "C", enabled=lambda ui: ui.calls.buttons)
def go_to_calls(ui: TableWindow) -> None:
    ui.calls.buttons[0].setFocus()


@command(MENU, "Play the selected cards", "P", enabled=lambda ui: ui.holding.selected)
def play_selected(ui: TableWindow) -> None:
    ui.holding.play()


@command(
    MENU,
    "Last trick",
    "L",
    enabled=lambda ui: ui.last_trick.trick,
    checked=lambda ui: ui.last_trick.button.isChecked(),
)
def last_trick(ui: TableWindow) -> None:
    ui.last_trick.button.toggle()


@command(MENU, "Go to the score sheet", "F6", enabled=lambda ui: not ui.sheet.scores.isHidden())
def go_to_scores(ui: TableWindow) -> None:
    ui.side.show()
    ui.sheet.scores.setFocus()


@command(MENU, "Go to the move list", "Ctrl+L", enabled=lambda ui: not ui.sheet.moves.isHidden())
def go_to_moves(ui: TableWindow) -> None:
    ui.side.show()
    ui.sheet.moves.setFocus()


@command(
    MENU,
    "Take back my move",
    enabled=lambda ui: may_propose(ui) and ui.sheet.moves.model().rowCount(),
    group=1,
)
def take_back(ui: TableWindow) -> None:
    ui.channel.ask(Undo())


@command(MENU, "Offer a draw", enabled=lambda ui: _playing(ui) and may_propose(ui), group=1)
def offer_draw(ui: TableWindow) -> None:
    if any(each.bot for each in ui.channel.mirror.people.people):
        ui.channel.ask(Propose("draw"))
    else:
        propose(ui, Propose("draw"), "End the game as a draw?", "Draw")


@command(MENU, "Resign…", enabled=_playing, group=1)
def resign(ui: TableWindow) -> None:
    seat = ui.channel.actor
    question = f"Resign the game as {ui.channel.game.seats[seat - 1].name}?"
    ui.confirm(question, "Resign", lambda: ui.channel.ask(Resign(), seat=seat))


@command(MENU, "Rematch", enabled=lambda ui: _over(ui) and may_propose(ui), group=2)
def rematch(ui: TableWindow) -> None:
    ui.channel.ask(Propose("rematch"))


@command(MENU, "Swap seats with", enabled=_swaps, choices=_swaps, group=2)
def swap_seats(ui: TableWindow, seat: int) -> None:
    ui.channel.ask(Propose("swap", seat))


@command(MENU, "Try again", enabled=lambda ui: seated(ui) and _paused(ui), group=2)
def try_again(ui: TableWindow) -> None:
    ui.channel.ask(Resume())


@command(MENU, "Drop the rules…", enabled=may_propose, group=2)
def drop_rules(ui: TableWindow) -> None:
    propose(ui, Propose("free"), "Go on without rules? This game cannot take them up again.", "Drop them")


@command(MENU, "Turn the rules on…", enabled=may_propose, group=2, at=_enforceable)
def enforce_rules(ui: TableWindow) -> None:
    propose(ui, Propose("enforce"), "Start a new game, with the rules on?", "Start")


@command(
    MENU,
    "Read the rules…",
    enabled=lambda ui: _proposed(ui) or ui.channel.mirror.package.written,
    group=3,
    at=_writable,
)
def read_rules(ui: TableWindow) -> None:
    open_rulebook(ui, ui.channel, _proposed(ui))


@command(MENU, "Change the rules…", enabled=_may_rewrite, group=3, at=_writable)
def change_rules(ui: TableWindow) -> None:
    from pot.table.rewriter import Rewriter  # The editor is slow to load, and few players open it.

    dialog = ui.findChild(Rewriter) or Rewriter(ui, ui.channel)
    dialog.show()
    dialog.activateWindow()
