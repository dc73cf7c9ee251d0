"""Plays many games among bots, each deal in every rotation of the seats, so that its luck cancels."""

from collections.abc import Callable, Mapping
from concurrent.futures import wait
from random import Random
from time import process_time
from typing import Any, NamedTuple, TypeVar

from pot.bots.levels import Level
from pot.errors import PotError
from pot.rules import Rules, Scores
from pot.runner.bots import make_bot
from pot.runner.games import Player, Watcher, play_game
from pot.runner.loading import Kept, Variant, variant
from pot.runner.workers import cores, processes

T = TypeVar("T")
Lineup = tuple[int, ...]
"""For each seat, which of the bots sits there."""
Progress = Callable[[int], object]
"""Takes how many games are done. It is also called during a long game, and may raise an error to stop."""
_PATIENCE = 0.2
"""Seconds between two such calls."""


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
    fixture: Fixture, games: int, jobs: int | None = None, progress: Progress = lambda _: None
) -> list[Played]:
    """On `jobs` processes, by default one for each core. Raises PotError."""
    return each_game(play_one, fixture, games, jobs, progress)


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
    work: Callable[[Fixture, Variant, int], T],
    fixture: Fixture,
    games: int,
    jobs: int | None = None,
    progress: Progress = lambda _: None,
) -> list[T]:
    """What `work` gives for each game's number, in order. It must be a function that a module names."""
    loaded, done = fixture.variant(), list[T]()
    lineups(loaded.rules, len(fixture.bots))
    for level in fixture.bots:
        make_bot(level.bot, loaded, Random(0))
    if jobs == 1 or games <= 1:
        for number in range(games):
            done.append(work(fixture, loaded, number))
            progress(len(done))
        return done
    with processes(min(jobs or cores(), games), _prepare, fixture) as pool:
        # Not `map`, which cancels what is left on an error, and so trips the pool when its workers are ended.
        size = games // 500 + 1
        batches = [pool.submit(_work, work, range(games)[at : at + size]) for at in range(0, games, size)]
        for batch in batches:
            while wait([batch], _PATIENCE).not_done:
                progress(len(done))
            done += batch.result()
            progress(len(done))
    return done


_given: tuple[Fixture, Variant]
"""In a worker."""


def _prepare(fixture: Fixture) -> None:
    global _given
    _given = fixture, fixture.variant()


def _work(work: Callable[[Fixture, Variant, int], T], numbers: range) -> list[T]:
    return [work(*_given, number) for number in numbers]
