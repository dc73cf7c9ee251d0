"""Any game with rules as a PettingZoo environment. It needs the extra `pot-table[pettingzoo]`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Any
from zlib import crc32

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict
from numpy.typing import NDArray

from pot.errors import PotError
from pot.rules import Line, Seat
from pot.rules.match import Match
from pot.runner.loading import short_name, variant

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError("Environments need PettingZoo: pip install 'pot-table[pettingzoo]'") from error


class Environment(AECEnv):  # type: ignore[misc]
    """Agents are `seat_1` and so on. Rewards come after each deal or at the end, and add up to the scores."""

    def __init__(
        self,
        game: str | Path,
        seats: int | None = None,
        options: Mapping[str, str] | None = None,
        *,
        inputs: int = 4096,
        actions: int = 8192,
    ) -> None:
        """`inputs` and `actions` are the sizes of the two spaces. Raises PotError."""
        super().__init__()
        package, _, self.rules = variant(game, seats, options)
        self.metadata = {"name": short_name(package), "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = [f"seat_{seat}" for seat in range(1, self.rules.seats + 1)]
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (inputs,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._inputs, self._actions, self._luck = inputs, actions, Random()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        if seed is not None:
            self._luck = Random(int(seed))
        self.agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards, self._paid = (
            dict.fromkeys(self.agents, 0.0) for _ in range(3)
        )
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._state = self.rules.start(self._luck)
        self._answers: list[tuple[Seat, Any]] = []
        self._skip_agent_selection = None
        self._go_on()

    def knowledge(self, agent: str) -> Any:
        """What the rules' `observe` gives."""
        return self.rules.observe(self._state, self._seat(agent))

    def legal(self, agent: str) -> dict[int, Any]:
        """The game's actions, by their numbers here. Only the selected agent has any."""
        if agent != self.agent_selection or not self.rules.actors(self._state):
            return {}
        actions = list(self.rules.actions(self._state, self._seat(agent)))
        if all(isinstance(each, int) and 0 <= each < self._actions for each in actions):
            return {each: each for each in actions}
        if len(actions) > self._actions:
            raise PotError(f"There are {len(actions):,} legal actions, so `actions` must be at least that.")
        return dict(enumerate(actions))

    def encode(self, knowledge: Any, seat: Seat) -> NDArray[np.float32]:
        """Each bit of the knowledge lights the input that its place hashes to. A subclass may do better."""
        lit = np.zeros(self._inputs, np.float32)
        lit[[each % self._inputs for each in _bits((1 << seat, knowledge), "")]] = 1
        return lit

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        mask = np.zeros(self._actions, np.int8)
        mask[list(self.legal(agent))] = 1
        return {"observation": self.encode(self.knowledge(agent), self._seat(agent)), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Raises PotError for an action that is not legal, and then nothing has changed."""
        agent, rules = self.agent_selection, self.rules
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in (legal := self.legal(agent)):
            raise PotError(f"{action} is not a legal action for {agent}. See its action_mask.")
        self._cumulative_rewards[agent] = 0
        self._answers.append((self._seat(agent), legal[int(action)]))
        # Claims wait until all have answered, so that none is made in knowledge of another.
        if not rules.window(self._state) or len(self._answers) == len(rules.actors(self._state)):
            for seat, answer in self._answers:
                self._state = rules.apply(self._state, seat, answer, self._luck)
            self._answers = []
        self._go_on()

    def _go_on(self) -> None:
        rules, state = self.rules, self._state
        if actors := rules.actors(state):
            self.agent_selection: str = self.possible_agents[actors[len(self._answers)] - 1]
        else:
            self.terminations = dict.fromkeys(self.agents, True)
        scores = rules.outcome(state)
        if scores is None and isinstance(rules, Match) and state.sheet:
            scores = rules.scores(state.sheet)
        for agent, score in zip(self.agents, scores or self._paid.values(), strict=True):
            self.rewards[agent], self._paid[agent] = score - self._paid[agent], score
        self._accumulate_rewards()

    def _seat(self, agent: str) -> Seat:
        return self.possible_agents.index(agent) + 1


def _bits(value: Any, place: str) -> Iterator[int]:
    """A whole number's bits lie side by side, as it is often a set of cards or squares."""
    if isinstance(value, Line):
        value = value.points
    elif isinstance(value, Struct):
        value = asdict(value)
    if isinstance(value, str | bytes):
        yield from (crc32(f"{place}/{at}={each}".encode()) for at, each in enumerate(value))
    elif isinstance(value, int):
        first = crc32(f"{place}{'-' * (value < 0)}".encode()) if value else 0
        yield from (first + at for at in range(value.bit_length()) if abs(value) >> at & 1)
    elif isinstance(value, Mapping | tuple | list):
        for key, each in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _bits(each, f"{place}/{key}")
    elif isinstance(value, set | frozenset):
        yield from (crc32(f"{place}={each!r}".encode()) for each in value)
    elif hasattr(value, "__dataclass_fields__"):
        yield from _bits({name: getattr(value, name) for name in value.__dataclass_fields__}, place)
    else:
        yield crc32(f"{place}={value!r}".encode())
