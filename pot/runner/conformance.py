"""Plays any game at random, through the referee on a table, and checks all that its rules promise."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import Any

from msgspec import msgpack

from pot.engine.journal import Snapshot
from pot.engine.referee import Module, Referee, position_in, stage_of, steps_of
from pot.errors import PotError
from pot.model.chance import Chance
from pot.model.draft import Draft
from pot.model.table import Table
from pot.package import Package, printable
from pot.rules import Seat
from pot.rules.arranging import BadLayout
from pot.rules.coding import encode
from pot.rules.contract import RuleError
from pot.runner.lines import gestured
from pot.runner.loading import Variant, variant
from pot.runner.promises import Broken, check_choices, check_knowledge, check_state, check_table

_SHOWN = 8


class Nonconforming(PotError):
    """Its text says what to mend, and how the game got there."""


def check(
    game: str | Path | Package,
    seats: int | None = None,
    options: Mapping[str, str] | None = None,
    games: int = 3,
    seed: int = 0,
    *,
    longest: int = 10_000,
    module: Module | None = None,
) -> int:
    """Gives the number of actions that were played. Raises Nonconforming.

    A game must end within `longest` actions. `module` stands in for the package's own rules.
    """
    chosen, played = variant(game, seats, options, module), 0
    for number in range(1, games + 1):
        trial = _Trial(chosen, Random(f"{seed} {number}"))
        try:
            trial.run(longest)
        except Exception as error:
            place = f"{chosen.package.name}, game {number} of seed {seed}, after {len(trial.plays)} actions"
            last = "; ".join(_noted(chosen, *play[:3]) for play in trial.plays[-_SHOWN:])
            history = f"\nThe last actions: {last}" if last else ""
            raise Nonconforming(f"{place}: {_cause(error)}.{history}") from error
        played += len(trial.plays)
    return played


class _Trial:
    def __init__(self, chosen: Variant, rng: Random) -> None:
        self._rules, self._rng, self._key = chosen.rules, rng, rng.randbytes(32)
        self._module, self._stage = type(chosen.rules), stage_of(chosen.game)
        self._table, self._referee = Table(chosen.game), Referee(self._module)
        self._entries = 0
        self.plays: list[tuple[Any, Seat, Any, int]] = []
        """Each with the state before it, and the number of the entry whose luck it took."""

    def run(self, longest: int) -> None:
        rules, table, referee, stage, rng = self._rules, self._table, self._referee, self._stage, self._rng
        check_state(rules, rules.start(Chance(self._key, 0)))
        table.apply(referee.begin(table, rules.chosen, Chance(self._key, 0)))
        states = []
        while True:
            states.append(state := referee.state(table))
            lying = check_table(stage, table, rules.layout(state))
            check_knowledge(rules, stage, state, rng.randint(1, rules.seats), rng)
            if not rules.actors(state):
                break
            if len(self.plays) >= longest:
                raise Broken("the game has not ended: make sure that even random play ends")
            choices = referee.choices(table)
            check_choices(rules, stage, lying, choices)
            if rules.window(state):
                states += self._claim(state)
                continue
            seat = rng.choice([seat for seat, each in choices.items() if each.actions])
            at = rng.randrange(len(choices[seat].actions))
            self.plays.append((state, seat, action := choices[seat].actions[at], self._entries + 1))
            check_state(rules, rules.apply(state, seat, action, Chance(self._key, self._entries + 1)))
            if encode(state) != position_in(table).state:
                raise Broken("a method has changed the state that it was given: make a new one")
            self._decide(seat, partial(Referee.act, gesture=choices[seat].gestures[at], handles=()))
            self._show_steps(seat)
        self._replay(states)

    def _claim(self, state: Any) -> list[Any]:
        """Some answer, in any order, and the time runs out. Gives the states within the window."""
        rules, rng, choices = self._rules, self._rng, self._referee.choices(self._table)
        actors = list(rules.actors(state))
        if any(each.actions for seat, each in choices.items() if seat not in actors):
            raise Broken("while claims may be made, only the `actors` may have actions")
        picks = {seat: rng.randrange(len(choices[seat].actions)) for seat in actors}
        for seat in rng.sample(actors, len(actors)):
            if picks[seat] or rng.random() < 0.5:
                self._decide(
                    seat, partial(Referee.act, gesture=choices[seat].gestures[picks[seat]], handles=())
                )
        states, chance = [], Chance(self._key, self._entries + 1)
        for at, seat in enumerate(actors):
            action = choices[seat].actions[picks[seat]]
            if not rules.window(state) or list(rules.actors(state)) != actors[at:]:
                raise Broken("a `window` must last until each of its actors has answered once, in order")
            if list(rules.actions(state, seat)) != list(choices[seat].actions):
                raise Broken("an answer in a `window` must not change what the others may claim")
            check_knowledge(rules, self._stage, state, rng.randint(1, rules.seats), rng)
            self.plays.append((state, seat, action, self._entries + 1))
            states.append(state := rules.apply(state, seat, action, chance))
        self._decide(actors[0], Referee.settle)
        self._show_steps(actors[0])
        return states[:-1]

    def _show_steps(self, seat: Seat) -> None:
        while steps := steps_of(position_in(self._table)):
            check_table(self._stage, self._table, steps[0].layout)
            self._decide(seat, Referee.step)

    def _decide(self, seat: Seat, work: Callable[[Referee, Draft], None]) -> None:
        """Both by the referee that has seen the game, and by one that a restarted server would load."""
        table, self._entries = self._table, self._entries + 1
        snapshot = Snapshot(0, [*table.pieces.values()], [], table.height, notes=[*table.notes.values()])
        stored = msgpack.decode(msgpack.encode(snapshot), type=Snapshot)
        loaded = Table(table.game, stored.pieces, (), stored.notes)
        loaded.height, loaded.next_number = stored.height, table.next_number
        drafts = [Draft(each, seat, Chance(self._key, self._entries)) for each in (table, loaded)]
        work(self._referee, drafts[0])
        work(Referee(self._module), drafts[1])
        if (changes := drafts[0].changes()) != drafts[1].changes():
            raise Broken(
                "rules that are loaded afresh decide otherwise: keep all that changes in the state, "
                "and take luck only from `rng`"
            )
        table.apply(changes)

    def _replay(self, states: list[Any]) -> None:
        rules = self._module(self._rules.seats, self._rules.chosen)
        replayed = [rules.start(Chance(self._key, 0))]
        for _, seat, action, entry in self.plays:
            replayed.append(rules.apply(replayed[-1], seat, action, Chance(self._key, entry)))
        if replayed != states:
            raise Broken("the same actions, with the same luck, lead elsewhere: take luck only from `rng`")


def _noted(chosen: Variant, state: Any, seat: Seat, action: Any) -> str:
    (_, game, rules), words = chosen, ""
    with suppress(Exception):  # The fault may be in these very methods.
        if not (words := rules.notation(state, seat, action)):
            gesture, names = rules.gesture(state, seat, action), {kind.key: kind.name for kind in game.kinds}
            words = gestured(gesture, ", ".join(names[key] for key in gesture.kinds))
    return printable(f"{words or repr(action)} by {game.seats[seat - 1].name}")


def _cause(error: Exception) -> str:
    if isinstance(error, Broken | RuleError):
        return str(error)
    if isinstance(error, BadLayout):
        return f"the layout cannot be laid out, as {error}"
    frame = extract_tb(error.__traceback__)[-1]
    return f"`{frame.name}` raised {error!r} at {frame.filename}:{frame.lineno}"
