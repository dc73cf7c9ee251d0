"""Plays many games among bots, each deal in every rotation of the seats, so that its luck cancels."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context
from random import Random
from time import process_time
from typing import Any, NamedTuple, TypeVar

from pot.bots.levels import Level
from pot.errors import PotError
from pot.rules import Rules, Scores
from pot.runner.bots import make_bot
from pot.runner.games import Player, Watcher, play_game
from pot.runner.loading import Kept, Variant, variant

T = TypeVar("T")
Lineup = tuple[int, ...]
"""For each seat, which of the bots sits there."""


class Fixture(NamedTuple):
    """All that another process needs to play any game of a match."""

    game: str | Kept
    bots: tuple[Level, ...]
    seats: int | None = None
    options: Mapping[str, str] | None = None
    seed: int = 0
    longest: int | None = None
    """As for `play_game`."""

    def variant(self) -> Variant:
        return variant(
            self.game.package if isinstance(self.game, Kept) else self.game, self.seats, self.options
        )


class Played(NamedTuple):
    deal: int
    lineup: Lineup
    scores: Scores


def play(
    fixture: Fixture, games: int, jobs: int | None = None, progress: Callable[[int], object] | None = None
) -> list[Played]:
    """On `jobs` processes, by default one for each core. Raises PotError."""
    played = []
    for game in each_game(play_one, fixture, games, jobs):
        played.append(game)
        if progress:
            progress(len(played))
    return played


def play_one(fixture: Fixture, loaded: Variant, number: int, watch: Watcher | None = None) -> Played:
    """The game of that number, from 0, which is the same wherever it is played."""
    rotations = lineups(loaded.rules, len(fixture.bots))
    deal, turn = divmod(number, len(rotations))
    players = []
    for seat, at in enumerate(rotations[turn], 1):
        level, dice = fixture.bots[at], Random(f"bot {fixture.seed} {number} {seat}")
        players.append(Player(level.bot, make_bot(level.bot, loaded, dice), level.budget(process_time)))
    try:
        scores = play_game(loaded.rules, players, (fixture.seed, deal), watch, fixture.longest)
    except PotError as error:
        raise PotError(f"Game {number + 1} of seed {fixture.seed}: {error}") from error
    return Played(deal, rotations[turn], scores)


def lineups(rules: Rules[Any, Any], bots: int) -> list[Lineup]:
    """Too few bots repeat round the table, and partners are of one kind unless each seat has its own bot."""
    if not 0 < bots <= rules.seats:
        raise PotError(f"There are {rules.seats} seats, so name from 1 to {rules.seats} bots, not {bots}.")
    seats = range(1, rules.seats + 1)
    sides = rules.sides if bots <= len(rules.sides) else [(seat,) for seat in seats]
    side_of = {seat: at for at, side in enumerate(sides) for seat in side}
    turned = (tuple((side_of[seat] - by) % len(sides) % bots for seat in seats) for by in range(len(sides)))
    return list(dict.fromkeys(turned))


def each_game(
    work: Callable[[Fixture, Variant, int], T], fixture: Fixture, games: int, jobs: int | None = None
) -> Iterator[T]:
    """What `work` gives for each game's number, in order. It must be a function that a module names."""
    loaded = fixture.variant()
    lineups(loaded.rules, len(fixture.bots))
    for level in fixture.bots:
        make_bot(level.bot, loaded, Random(0))
    if (jobs := min(jobs or cores(), games)) <= 1:
        yield from map(partial(work, fixture, loaded), range(games))
        return
    pool = processes(jobs, _prepare, fixture)
    workers = pool._processes
    try:
        # Not `map`, which cancels what is left on an error, and so trips the pool when its workers are ended.
        size = games // 500 + 1
        batches = [pool.submit(_work, work, range(games)[at : at + size]) for at in range(0, games, size)]
        for batch in batches:
            yield from batch.result()
    except BaseException as error:
        # Shutting down would wait for the games in hand, which may take minutes.
        for worker in list(workers.values()):
            worker.terminate()
        if isinstance(error, BrokenProcessPool):
            raise PotError("A process that was playing games has died.") from error
        raise
    finally:
        pool.shutdown()


def processes(jobs: int, prepare: Callable[..., object], *args: object) -> ProcessPoolExecutor:
    most = min(jobs, 61) if sys.platform == "win32" else jobs  # Python refuses more there.
    return ProcessPoolExecutor(most, get_context("spawn"), prepare, args)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_given: tuple[Fixture, Variant]
"""In a worker."""


def _prepare(fixture: Fixture) -> None:
    global _given
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _given = fixture, fixture.variant()


def _work(work: Callable[[Fixture, Variant, int], T], numbers: range) -> list[T]:
    return [work(*_given, number) for number in numbers]
