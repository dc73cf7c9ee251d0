"""A command is declared once. Menus, the right-click menu, keys and help all come from this list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

if TYPE_CHECKING:
    from pot.table.window import TableWindow

Test = Callable[["TableWindow"], object]
Run = TypeVar("Run", bound=Callable[..., None])
Tables = Literal["any", "free", "refereed"]
_USUAL: dict[str, Tables] = {"Game": "refereed", "Piece": "free", "Deck": "free", "Hand": "free"}


@dataclass(frozen=True)
class Command:
    name: str
    menu: str
    text: str
    run: Callable[..., None]
    key: str
    """The default. Of the commands that share a key, the first that is enabled runs."""
    enabled: Test
    choices: Callable[["TableWindow"], Sequence[tuple[str, Any]]] | None
    """Makes it a submenu. The chosen value is passed to `run`."""
    checked: Test | None
    """Whether it is ticked; or, with choices, the value of the one that is."""
    group: int
    """Menus draw a line between groups."""
    repeats: bool
    """Whether it runs again and again while its key is held."""
    at: Tables | Test
    """The tables that have it at all."""

    def fits(self, ui: "TableWindow") -> bool:
        if callable(self.at):
            return bool(self.at(ui))
        return self.at in ("any", "refereed" if ui.channel.mirror.standing else "free")

    def can_run(self, ui: "TableWindow") -> bool:
        return self.fits(ui) and bool(self.enabled(ui))


COMMANDS: dict[str, Command] = {}


def command(
    menu: str,
    text: str,
    key: str = "",
    *,
    enabled: Test = lambda ui: True,
    choices: Callable[["TableWindow"], Sequence[tuple[str, Any]]] | None = None,
    checked: Test | None = None,
    group: int = 0,
    repeats: bool = False,
    name: str = "",
    at: Tables | Test | None = None,
) -> Callable[[Run], Run]:
    def declare(run: Run) -> Run:
        called = name or run.__name__
        tables = at or _USUAL.get(menu.partition("/")[0], "any")
        COMMANDS[called] = Command(
            called, menu, text, run, key, enabled, choices, checked, group, repeats, tables
        )
        return run

    return declare


def seated(ui: "TableWindow") -> bool:
    return bool(ui.channel.seat)


def other_seats(ui: "TableWindow") -> list[tuple[str, int]]:
    return [(ui.channel.seat_name(seat), seat) for seat in ui.channel.seats if seat != ui.channel.seat]
