"""Looks for a position that meets a goal, and says how much its answer proves."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from time import monotonic
from typing import Any, Literal, NamedTuple

from psutil import Process

from pot.rules import Rules, Seat
from pot.rules.contract import RuleError
from pot.rules.match import Match
from pot.runner.luck import Falls

_REST = 0.05
"""Seconds between two looks at the memory."""


class Limits(NamedTuple):
    depth: int | None = None
    """Actions in a line."""
    states: int = 1_000_000
    seconds: float = 60
    megabytes: int = 1_000
    """Beyond what the process had when the search began."""
    luck: int = 36
    """The most falls of one action's luck that are all tried. With 0, no action that takes luck is."""


class Question(NamedTuple):
    goal: Callable[[Any], object]
    order: Literal["breadth", "depth", "best"] = "breadth"
    worth: Callable[[Any], float] | None = None
    """For the order `best`, which goes on from where it is highest."""
    only: Seat = 0
    """If given, only this seat acts, so a line ends with its turn."""
    traps: bool = False
    """Whether a position from which no play leads to an end also meets the goal."""


class Play(NamedTuple):
    seat: Seat
    action: Any
    luck: tuple[int, ...] = ()


class Answer(NamedTuple):
    verdict: Literal["found", "none", "unknown", "fault"]
    line: list[Play]
    """To what was found, or to where the rules failed."""
    shortest: bool
    cut: list[str]
    """What kept the search from being complete: the names of Limits, `amounts` or `interrupt`."""
    states: int
    depth: int
    """Of the longest line that was tried."""
    seconds: float
    lucky: bool
    """Whether any action took luck."""
    trapped: bool = False
    fault: str = ""


class _Node(NamedTuple):
    state: Any
    depth: int
    parent: "_Node | None" = None
    play: Play | None = None


class _Cut(Exception):
    pass


class Search:
    """Every seat's actions are tried alike, so a line is one that may happen, not one that can be forced."""

    def __init__(self, rules: Rules[Any, Any], question: Question, limits: Limits, seed: int = 0) -> None:
        self._rules, self._question, self._limits = rules, question, limits
        self._falls = Falls(limits.luck, seed)
        self._seen: dict[Any, _Node] = {}
        self._fringe: set[Any] = set()
        """The states that only the limit of depth kept it from going on from."""
        self._sources: dict[Any, list[Any]] = defaultdict(list)
        """For `traps`: the states that lead to each."""
        self._at = _Node(None, 0)
        self._deepest = 0
        self._ranged = False
        """Whether it has met rules that allow more amounts than they list."""

    def run(self, start: Any, progress: Callable[[int], object] = int) -> Answer:
        began, found, fault, cut = monotonic(), None, "", []
        try:
            found = self._find(_Node(start, 0), self._keeper(progress))
        except _Cut as limit:
            cut.append(str(limit))
        except KeyboardInterrupt:
            cut.append("interrupt")
        except Exception as error:
            found, fault = self._at, str(error) if isinstance(error, RuleError) else repr(error)
        gaps = {
            "luck": self._falls.sampled and self._limits.luck,
            "amounts": self._ranged,
        }
        shortest = self._question.order == "breadth" and not any(gaps.values())
        cut += [name for name, gap in ({"depth": self._fringe and not found} | gaps).items() if gap]
        trap = self._trap() if self._question.traps and not (found or cut or self._falls.sampled) else None
        line, node = [], found or trap
        while node and node.play:
            line.append(node.play)
            node = node.parent
        return Answer(
            "fault" if fault else "found" if found or trap else "unknown" if cut else "none",
            line[::-1],
            shortest and bool(found or trap),
            cut,
            len(self._seen),
            self._deepest,
            monotonic() - began,
            self._falls.used,
            bool(trap),
            fault,
        )

    def _find(self, root: _Node, keep_limits: Callable[[], None]) -> _Node | None:
        (goal, order, worth, _, traps), seen, limits = self._question, self._seen, self._limits
        seen[root.state] = self._at = root
        if goal(root.state):
            return root
        waiting, numbers = [(0.0, 0, 0, root)], count(1)
        while waiting:
            if (node := heappop(waiting)[-1]) is not seen[node.state]:
                continue
            if node.depth == limits.depth:
                self._fringe.update([node.state] if self._movers(node.state) else ())
                continue
            self._fringe.discard(node.state)
            for state, play in self._following(node):
                keep_limits()
                if traps:
                    self._sources[state].append(node.state)
                if known := seen.get(state):
                    # Under a limit of depth, a shorter way to a state leaves room to see more beyond it.
                    if limits.depth is None or known.depth <= node.depth + 1:
                        continue
                elif len(seen) >= limits.states:
                    raise _Cut("states")
                seen[state] = self._at = child = _Node(state, node.depth + 1, node, play)
                self._deepest = max(self._deepest, child.depth)
                if goal(state):
                    return child
                rank = -worth(state) if worth else child.depth if order == "breadth" else -child.depth
                heappush(waiting, (rank, child.depth, next(numbers), child))
        return None

    def _movers(self, state: Any) -> list[Seat]:
        rules, only = self._rules, self._question.only
        if not (actors := rules.actors(state)) or (only and only not in actors):
            return []
        # Claims are applied in order. At other times a seat may act though it is not waited for.
        return [actors[0]] if rules.window(state) else [only] if only else [*range(1, rules.seats + 1)]

    def _following(self, node: _Node) -> Iterator[tuple[Any, Play]]:
        rules, state, self._at = self._rules, node.state, node
        in_force = rules.rules(state.terms) if isinstance(rules, Match) else rules
        self._ranged |= type(in_force).sized is not Rules.sized
        for seat in self._movers(state):
            for action in rules.actions(state, seat):
                for after, luck in self._falls.of(partial(rules.apply, state, seat, action)):
                    if self._limits.luck or not luck:
                        yield after, Play(seat, action, luck)
                        self._at = node

    def _trap(self) -> _Node | None:
        """The nearest state that leads to no end, once all are known."""
        ends = [state for state in self._seen if not self._movers(state)]
        free = set(ends)
        while ends:
            fresh = set(self._sources.get(ends.pop(), ())) - free
            free |= fresh
            ends += fresh
        trapped = (node for state, node in self._seen.items() if state not in free)
        return min(trapped, key=lambda node: node.depth, default=None)

    def _keeper(self, progress: Callable[[int], object]) -> Callable[[], None]:
        """What raises _Cut once the time or the memory is spent."""
        process, due = Process(), monotonic()
        end, most = due + self._limits.seconds, process.memory_info().rss + (self._limits.megabytes << 20)

        def keep() -> None:
            nonlocal due
            if (now := monotonic()) >= end:
                raise _Cut("seconds")
            if now >= due:
                due = now + _REST
                progress(len(self._seen))
                if process.memory_info().rss > most:
                    raise _Cut("megabytes")

        return keep
