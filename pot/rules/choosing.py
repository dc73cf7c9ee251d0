"""The choices that come with any rule module, besides its own."""

from collections.abc import Mapping
from typing import Any

from pot.rules.contract import Option, Rules

MAX_TYPED = 200
_RULES = Option("Rules", ("on", "off"), "With rules off, anything can be moved anywhere")
_CLOCK = Option(
    "Clock",
    ("none", "1+0", "3+2", "5+0", "10+5", "15+10", "30+0", "90+30"),
    "Minutes for each player, and seconds more after each move",
)


def options_of(module: type[Rules[Any, Any]]) -> dict[str, Option]:
    return {"rules": _RULES, **module.options, **({"clock": _CLOCK} if module.timed else {})}


def clock_in(chosen: Mapping[str, str]) -> tuple[int, int] | None:
    """The seconds to start with, and to add after each move."""
    minutes, plus, seconds = chosen.get("clock", "").partition("+")
    return (60 * int(minutes), int(seconds)) if plus else None
