"""Makes a bot from its name, and finds a game's advice."""

import os
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isabstract
from math import isfinite
from pathlib import Path
from types import ModuleType
from typing import Any

from pot.bots import Advice, Bot, Dice
from pot.bots.levels import LEVELS
from pot.bots.mcts import Mcts
from pot.bots.minimax import Minimax
from pot.bots.simple import AtRandom, Hasty, Heuristic, Mix
from pot.bots.written import Estimating, WrittenAdvice
from pot.errors import PotError, hint
from pot.package.modules import module_of
from pot.rules import Rules, Seat
from pot.rules.written.module import WrittenRules
from pot.runner import policies
from pot.runner.loading import Variant

BOTS: dict[str, type[Bot]] = {
    "random": AtRandom,
    "hasty": Hasty,
    "heuristic": Heuristic,
    "minimax": Minimax,
    "mcts": Mcts,
}
_MIX = "mix:"


def make_bot(name: str, variant: Variant, dice: Dice, *, local: bool = True) -> Bot:
    """Raises PotError. Unless `local`, as on a server, no name can read a file or run a user's code."""
    rules, advice = variant.rules, advice_of(variant)

    def named(name: str | type[Bot]) -> Bot:
        if not isinstance(name, str):
            return name(rules, advice, dice)
        if name == "default":
            return named(advice.default)
        if name in LEVELS:
            return named(LEVELS[name].bot)
        if name in BOTS:
            return named(BOTS[name])
        if name.startswith(_MIX):
            return Mix(rules, advice, dice, [(named(part), weight) for part, weight in _parts(name)])
        if local and ":" in name and name.rpartition(":")[2].isidentifier():
            return _guarded(name, lambda: named(_users(name)))
        if local and name.endswith(".py"):
            raise PotError(f"Name the bot's class too, as in {name}:CLASS.")
        if local and (name.endswith(".json") or os.path.isfile(name)):  # noqa: PTH113  A long name is no error.
            return policies.read(Path(name), variant).bot(rules, advice, dice)
        if local and name == "q":
            raise PotError(
                "Train q with `pot train GAME -o FILE.json`, and give that file as the bot's name."
            )
        if (meant := hint(name, ["default", *BOTS, *LEVELS])).endswith("?"):
            raise PotError(f"There is no bot {name!r}{meant}")
        known = ", ".join(["default", *BOTS, *LEVELS, "mix:A=3+B=1"])
        own = ", a trained policy's file, and FILE.py:CLASS or MODULE:CLASS" * local
        raise PotError(f"There is no bot {name!r}. There are {known}{own}.")

    return named(name)


def advice_of(variant: Variant) -> Advice[Any, Any]:
    """From a game's written rules or its `advice.py`, or else the plain kind. Raises PotError."""
    if isinstance(rules := variant.rules, WrittenRules):
        return Estimating(rules, rules.program.estimate) if rules.program.estimate else WrittenAdvice(rules)
    own = isinstance(rules, variant.package.module or ())
    return (_advice(variant.package.referee) if own else Advice)(rules)


def is_legal(rules: Rules[Any, Any], state: Any, seat: Seat, action: Any) -> bool:
    """Whether it is listed, or is a listed one at another amount."""
    if action in (actions := rules.actions(state, seat)):
        return True
    return any(
        rules.sized(state, seat, listed, amount) == action
        for listed in actions
        if (gesture := rules.gesture(state, seat, listed)).most
        for amount in range(gesture.amount, gesture.most + 1)
    )


@cache
def _advice(game: str) -> type[Advice[Any, Any]]:
    if not (module := module_of(game, "advice")):
        return Advice
    own = (each for each in vars(module).values() if getattr(each, "__module__", "") == module.__name__)
    found = {each for each in own if isinstance(each, type) and issubclass(each, Advice)}
    if len(found) != 1:
        raise PotError(f"{module.__file__} must define one subclass of pot.bots.Advice, not {len(found)}.")
    return found.pop()


def _parts(name: str) -> list[tuple[str, float]]:
    parts = []
    for part in name.removeprefix(_MIX).split("+"):
        bot, equals, text = part.partition("=")
        try:
            weight = float(text) if equals else 1
        except ValueError:
            weight = 0
        if not (weight > 0 and isfinite(weight)):
            raise PotError(f"In {name!r}, a weight must be a number above 0, as in mix:mcts=0.9+random=0.1.")
        parts.append((bot, weight))
    return parts


def _guarded(name: str, make: Callable[[], Bot]) -> Bot:
    try:
        return make()
    except PotError:
        raise
    except Exception as error:
        raise PotError(f"The bot {name} cannot be loaded: {type(error).__name__}: {error}") from error


def _users(name: str) -> type[Bot]:
    source, _, title = name.rpartition(":")
    module = _file(Path(source).resolve()) if source.endswith(".py") else import_module(source)
    if not (found := getattr(module, title, None)):
        raise PotError(f"{source} has no class {title}.")
    if not (isinstance(found, type) and issubclass(found, Bot)) or isabstract(found):
        raise PotError(f"{name} must be a subclass of pot.bots.Bot that has a method `choose`.")
    return found


@cache
def _file(path: Path) -> ModuleType:
    if not path.is_file():
        raise PotError(f"There is no file {path}.")
    spec = spec_from_file_location(f"pot_bot_{path.stem}", path)
    assert spec and spec.loader
    # Dataclasses look their module up by its name.
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
