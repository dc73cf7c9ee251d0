"""Finds a game's Python. It comes only from an installed distribution, never from a package."""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from types import ModuleType
from typing import Any

from pot.errors import PotError
from pot.package.sources import installed
from pot.rules import Rules
from pot.rules.match import Round


def module_of(game: str, name: str) -> ModuleType | None:
    """A file such as `rules.py` in an installed game's folder, if it has one."""
    if not (folder := installed("pot.games").get(game)) or not (folder / f"{name}.py").is_file():
        return None
    entry = next(iter(entry_points(group="pot.games", name=game)))
    try:
        return import_module(f"{entry.module}.{folder.name}.{name}")
    except Exception as error:
        raise PotError(f"The {name} of {game} cannot be loaded: {error!r}") from error


@cache
def rules_of(game: str) -> type[Rules[Any, Any]] | None:
    """The one subclass of Rules that its `rules.py` defines, besides rounds. Raises PotError."""
    if not (module := module_of(game, "rules")):
        return None
    own = (each for each in vars(module).values() if getattr(each, "__module__", "") == module.__name__)
    found = {each for each in own if isinstance(each, type) and issubclass(each, Rules)}
    found = {each for each in found if not issubclass(each, Round)}
    if len(found) != 1:
        raise PotError(f"{module.__file__} must define one subclass of pot.rules.Rules, not {len(found)}.")
    return found.pop()
