"""Loads a game together with its rules."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from pot.errors import PotError
from pot.model.game import Game
from pot.package import Package, load, printable
from pot.rules import Rules


class Variant(NamedTuple):
    """A game for one number of seats and one choice of options."""

    package: Package
    game: Game
    rules: Rules[Any, Any]


@dataclass(frozen=True)
class Kept:
    """Names a game that each process loads only once, however often it is asked for."""

    source: str
    _reading: UUID = field(default_factory=uuid4)
    """Another `Kept` of the same source sees its files anew."""

    @property
    def package(self) -> Package:
        return _loaded(self)


@lru_cache(1)
def _loaded(game: Kept) -> Package:
    return load(game.source)


def short_name(package: Package) -> str:
    """What files and figures call a game, such as `four-in-a-row`."""
    return package.referee or "-".join(re.findall(r"\w+", package.name.lower()))[:50] or "game"


def variant(
    game: str | Path | Package,
    seats: int | None = None,
    options: Mapping[str, str] | None = None,
    module: type[Rules[Any, Any]] | None = None,
) -> Variant:
    """`module` stands in for the package's own. Raises PotError."""
    package = game if isinstance(game, Package) else load(game)
    if not (module := module or package.module):
        lack = f"needs the rules of '{package.referee}', which are not installed"
        raise PotError(printable(f"{package.name} {lack if package.referee else 'has no rules'}."))
    chosen = package.chosen(options or {}, module)
    built = package.game(seats, {name: chosen[name] for name in package.options})
    return Variant(package, built, module(len(built.seats), chosen))
