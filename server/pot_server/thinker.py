"""The process in which bots think: a line of JSON in, a line out. It ends when its input does."""

import faulthandler
import sys
from functools import cache, lru_cache
from random import Random
from time import monotonic

from msgspec import Struct, json

from pot.bots.contract import Budget
from pot.bots.levels import LEVELS
from pot.package import Package, load
from pot.package.sources import installed
from pot.protocol.messages import Known
from pot.rules import Gesture
from pot.runner.loading import Variant

_ORPHAN_SECONDS = 60
"""The server ends a stuck worker much sooner, unless it has been killed itself."""


class Question(Struct, frozen=True):
    referee: str
    seats: int
    options: tuple[tuple[str, str], ...]
    level: str
    seconds: float
    known: Known
    draw: bool = False
    """Whether to take a draw, and not what to play."""


class Answer(Struct, frozen=True):
    gesture: Gesture | None = None
    agrees: bool = False


def _answer(question: Question) -> Answer:
    from pot.runner import thinking  # The server imports this file too, and has no use for these.
    from pot.runner.bots import make_bot

    level, variant = LEVELS[question.level], _variant(question.referee, question.seats, question.options)
    bot = make_bot(question.level, variant, Random(), local=False)
    # By the wall, so that a busy machine makes a bot weaker and not later.
    timed = Budget(question.seconds, monotonic)
    if question.draw:
        return Answer(agrees=thinking.takes_draw(bot, question.known, timed))
    budget = timed if level.seconds else level.budget(monotonic)
    return Answer(thinking.move(bot, question.known, budget))


@lru_cache(32)
def _variant(referee: str, seats: int, options: tuple[tuple[str, str], ...]) -> Variant:
    """The table's own package may have other art, but a bot needs only its rules."""
    package = _package(referee)
    assert package.module
    return Variant(package, package.game(None, {}), package.module(seats, dict(options)))


@cache
def _package(referee: str) -> Package:
    return load(installed("pot.games")[referee])


def _serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    for line in sys.stdin.buffer:
        faulthandler.dump_traceback_later(_ORPHAN_SECONDS, exit=True)
        answers.write(json.encode(_answer(json.decode(line, type=Question))) + b"\n")
        answers.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
