"""A command is declared once. Menus, the right-click menu, the toolbar and keys all come from here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pot.table.commands import COMMANDS as AT_TABLE

if TYPE_CHECKING:
    from pot_designer.editing.window import DesignWindow

Test = Callable[["DesignWindow"], object]
Run = TypeVar("Run", bound=Callable[..., object])


@dataclass(frozen=True)
class Command:
    menu: str
    """A slash leads into a submenu."""
    text: str
    key: str = ""
    """Several are parted by semicolons."""
    enabled: Test = lambda ui: True
    checked: Test | None = None
    choices: Callable[["DesignWindow"], Sequence[tuple[str, Any]]] | None = None
    """Makes it a submenu. The chosen value is passed on."""
    scope: Literal["window", "things", "canvas"] = "window"
    """Where the focus must be for its key: anywhere, on the canvas or the outline, or on the canvas."""
    tool: str = ""
    """Its symbol on the toolbar."""
    context: bool = False
    """Whether the right-click menu offers it."""
    group: int = 0
    """Menus draw a line between groups."""

    def __call__(self, run: Run) -> Run:
        COMMANDS[self] = run
        return run


COMMANDS: dict[Command, Callable[..., object]] = {}


def as_at_table(name: str, *more_keys: str) -> tuple[str, str]:
    """The text and the keys of a command that players have too."""
    return AT_TABLE[name].text, "; ".join((AT_TABLE[name].key, *more_keys))
