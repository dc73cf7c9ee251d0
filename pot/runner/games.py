"""Plays one game among bots, with no table."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random
from traceback import extract_tb
from typing import Any, NamedTuple

from pot.bots import Bot, Budget, Turn
from pot.bots.contract import Unfinished
from pot.errors import PotError
from pot.rules import Rules, Scores, Seat
from pot.rules.contract import RuleError
from pot.rules.match import Match
from pot.runner.bots import is_legal


class Player(NamedTuple):
    name: str
    bot: Bot
    budget: Budget


Watcher = Callable[[Any, Seat, Any], object]
"""Is told each state, and the seat and the action that follow it."""


def play_game(
    rules: Rules[Any, Any],
    players: Sequence[Player],
    deal: object,
    watch: Watcher | None = None,
    longest: int | None = None,
) -> Scores:
    """Equal values of `deal` give equal luck. Raises PotError for a bot or a rule that fails.

    After `longest` actions, by default as many as the game's advice says, the scores are Unfinished.
    """
    longest = longest or players[0].bot.advice.longest_game
    state, draws, played = rules.start(first_luck(deal)), 1, 0
    while (scores := rules.outcome(state)) is None:
        if (played := played + 1) > longest:
            return Unfinished.of(rules)
        for seat, action in list(_moves(rules, players, state)):
            if watch:
                watch(state, seat, action)
            lines = len(rules.sheet(state)) if isinstance(rules, Match) else 0
            after = rules.apply(state, seat, action, luck := _Luck(f"{deal} {lines} {draws}"))
            draws += luck.is_used
            if isinstance(rules, Match) and len(sheet := rules.sheet(after)) > lines:
                # Dealt again, by luck that owes nothing to how much the deals before it took.
                after, draws = rules.apply(state, seat, action, _Luck(f"{deal} {len(sheet)} 0")), 1
            state = after
    return scores


def first_luck(deal: object) -> Random:
    return Random(f"{deal} 0 0")


def _moves(rules: Rules[Any, Any], players: Sequence[Player], state: Any) -> Iterator[tuple[Seat, Any]]:
    """One action, or all the answers to a window for claims, none of which knows of another."""
    actors = rules.actors(state)
    if not (window := rules.window(state)):
        for seat, player in enumerate(players, 1):
            if seat not in actors and (action := _asked(rules, player, state, seat, False)) is not None:
                yield seat, action
                return
    for seat in actors if window else actors[:1]:
        yield seat, _asked(rules, players[seat - 1], state, seat, True)


def _asked(rules: Rules[Any, Any], player: Player, state: Any, seat: Seat, awaited: bool) -> Any:
    if not (actions := rules.actions(state, seat)):
        return None
    turn, who = (
        Turn(seat, rules.observe(state, seat), actions, player.budget),
        f"{player.name} in seat {seat}",
    )
    try:
        action = player.bot.choose(turn) if awaited else player.bot.volunteer(turn)
    except RuleError as error:
        raise PotError(f"The rules failed while {who} was looking ahead: {error}") from error
    except Exception as error:
        place = extract_tb(error.__traceback__)[-1]
        raise PotError(f"{who} raised {error!r} at {place.filename}, line {place.lineno}.") from error
    if (awaited or action is not None) and not is_legal(rules, state, seat, action):
        some = ", ".join(repr(actions[at]) for at in range(min(len(actions), 5))) + ", …" * (len(actions) > 5)
        raise PotError(f"{who} chose {action!r:.200}, which is not one of its legal actions: {some}.")
    return action


class _Luck:
    """Seeded only when it is drawn on, as most actions take none."""

    def __init__(self, seed: str) -> None:
        self._seed, self.is_used = seed, False

    @cached_property
    def _random(self) -> Random:
        self.is_used = True
        return Random(self._seed)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._random, name)
