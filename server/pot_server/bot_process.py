"""The process in which bots think: a line of JSON in, a line out. It ends when its input does."""

import faulthandler
import sys
from contextlib import suppress
from functools import cache, lru_cache
from random import Random
from time import monotonic

from msgspec import Struct, json, msgpack

from pot.bots.contract import Budget
from pot.bots.levels import LEVELS
from pot.package import Package, load
from pot.package.sources import Held, installed
from pot.protocol.messages import Known
from pot.rules import Gesture
from pot.rules.contract import RuleError
from pot.runner import loading
from pot.runner.loading import Variant

_ORPHAN_SECONDS = 60
"""The server ends a stuck worker much sooner, unless it has been killed itself."""
_WARY_SECONDS = 0.05
"""The least that a bot has to think again, once its search has met a fault of the rules."""
_AT_HAND = 4
"""How many packages with written rules a worker keeps."""

_written: dict[str, Package] = {}
"""By hash, the latest used last."""


class Question(Struct, frozen=True):
    referee: str
    seats: int
    options: tuple[tuple[str, str], ...]
    level: str
    seconds: float
    known: Known
    draw: bool = False
    """Whether to take a draw, and not what to play."""
    written: str = ""
    """In place of a referee, the hash of a package with written rules."""


class Answer(Struct, frozen=True):
    gesture: Gesture | None = None
    agrees: bool = False
    wants_files: bool = False
    """The real answer follows once it has been sent a line with their size, and the files as MessagePack."""


def _answer(question: Question) -> Answer:
    from pot.bots.written import Wary  # The server imports this file too, and has no use for these.
    from pot.runner import thinking
    from pot.runner.bots import make_bot

    level = LEVELS[question.level]
    if question.written:
        variant = loading.variant(_written[question.written], question.seats, dict(question.options))
    else:
        variant = _variant(question.referee, question.seats, question.options)
    bot = make_bot(question.level, variant, Random(), local=False)
    # By the wall, so that a busy machine makes a bot weaker and not later.
    timed = Budget(question.seconds, monotonic)
    end = monotonic() + question.seconds
    with suppress(RuleError):
        if question.draw:
            return Answer(agrees=thinking.takes_draw(bot, question.known, timed))
        return Answer(thinking.move(bot, question.known, timed if level.seconds else level.budget(monotonic)))
    if not question.draw:
        with suppress(RuleError):
            left = Budget(max(_WARY_SECONDS, end - monotonic()), monotonic)
            return Answer(thinking.move(Wary(bot.rules, bot.advice, bot.dice), question.known, left))
    return Answer()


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

    def send(answer: Answer) -> None:
        answers.write(json.encode(answer) + b"\n")
        answers.flush()

    def fetch() -> Package:
        send(Answer(wants_files=True))
        return Package(Held(msgpack.decode(asked.read(int(asked.readline())))))

    for line in (asked := sys.stdin.buffer):
        faulthandler.dump_traceback_later(_ORPHAN_SECONDS, exit=True)
        question = json.decode(line, type=Question)
        if question.written:
            _written[question.written] = (
                _written.pop(question.written) if question.written in _written else fetch()
            )
            if len(_written) > _AT_HAND:
                del _written[next(iter(_written))]
        send(_answer(question))
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
