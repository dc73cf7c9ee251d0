"""The same moves with rules on and off, by turns, at busy tables of one real server with two players each."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from random import Random
from signal import SIGCONT, SIGSTOP
from statistics import mean
from time import clock_gettime_ns, process_time
from typing import Any, NamedTuple

from msgspec import to_builtins

from pot.client import background
from pot.client.opening import open_table
from pot.engine.referee import stage_of
from pot.protocol.invite import Invite
from pot.rules import Gesture
from pot.runner.loading import Variant, variant
from tests.bench import CannotMeasure, Case
from tests.bench.server import on_disk
from tests.serving import Bare, Served, ask


class Play(NamedTuple):
    state: Any
    seat: int
    action: Any
    gesture: Gesture
    pieces: int = 1
    """How many it changes."""


class Load(NamedTuple):
    name: str
    game: str
    measured: range
    """Which of its moves."""
    busy: bool = False
    """Whether each changes as many pieces as it can, and not just one."""


def cases(loads: Sequence[Load], tables: int) -> Iterator[Case]:
    with on_disk() as folder, Served(folder / "data") as server:
        for name, game, measured, busy in loads:
            chosen = variant(game)
            plays = (busy_game if busy else quiet_game)(chosen, measured.stop)
            if busy:
                name += f", {mean(play.pieces for play in plays[measured.start :]):.1f} pieces"
            free, refereed = _costs(server, chosen, plays, measured, tables)
            generation = _generation(chosen, plays[measured.start :])
            yield Case(f"free move, {name}", "µs", round(free))
            yield Case(f"move generation, {name}", "µs", round(generation))
            allowed = round(3 * free + generation)
            yield Case(f"refereed move, {name}", "µs", round(refereed), allowed, "3 free + generation", 1)


def quiet_game(chosen: Variant, length: int) -> list[Play]:
    """Random moves that each change one piece, as the free moves beside them do."""
    rules, flat = chosen.rules, stage_of(chosen.game).flat
    for seed in range(100):
        rng, plays = Random(seed), []
        state = rules.start(rng)
        while len(plays) < length:
            seat, was = rules.actors(state)[0], flat(rules.layout(state))
            rng.shuffle(actions := list(rules.actions(state, seat)))
            for action in actions:
                gesture, after = rules.gesture(state, seat, action), rules.apply(state, seat, action, rng)
                changed = {spot for spot, _ in was.items() ^ flat(rules.layout(after)).items()}
                quiet = (
                    gesture.target
                    and gesture.target not in was
                    and changed <= {gesture.source, gesture.target}
                )
                if quiet and rules.actors(after):
                    break
            else:
                break
            plays.append(Play(state, seat, action, gesture))
            state = after
        else:
            return plays
    raise CannotMeasure(f"{chosen.package.name} has no {length} quiet moves.")


def busy_game(chosen: Variant, length: int) -> list[Play]:
    """Of a game in which pieces are only put down and turned, so that a changed spot is a changed piece."""
    rules, rng, plays = chosen.rules, Random(0), []
    state = rules.start(rng)
    while len(plays) < length:
        seat, was = rules.actors(state)[0], rules.layout(state).items()
        afters = {action: rules.apply(state, seat, action, rng) for action in rules.actions(state, seat)}
        pieces, action = max((len(rules.layout(each).items() - was), at) for at, each in afters.items())
        plays.append(Play(state, seat, action, rules.gesture(state, seat, action), pieces))
        state = afters[action]
    return plays


class _Table:
    def __init__(
        self, server: Served, chosen: Variant, rules: str, plays: list[Play], closing: ExitStack
    ) -> None:
        door, options = Invite.parse(server.invite), {"rules": rules}
        invite = background.run(lambda: open_table(background.reactor(), door, chosen.package, 2, options))
        self._players = [closing.enter_context(Bare(str(invite.result()))) for _ in range(2)]
        self._stage, self._free = stage_of(chosen.game), rules == "off"
        self._seq, self._points, most = 0, [*self._stage.points], max(play.pieces for play in plays)
        self._players[0].hello()
        # To match a move of many pieces, as many are put down, and each goes to and fro between two points.
        self._shifted = [2 * at for at in range(most)] if self._free and most > 1 else []
        for at in self._shifted:
            self._ask(1, "draw", source=plays[0].gesture.source, to="table", at=self._xy(self._points[at]))
            self.answered(plays[0])
        view = self._players[1].hello()["view"]
        men = (piece for piece in view["pieces"] if not chosen.game.traits[piece[1]].board)
        self._handles = {self._stage.at(*piece[2:5]): piece[0] for piece in men}

    def send(self, play: Play) -> None:
        seat, (source, target) = play.seat, (play.gesture.source, play.gesture.target)
        if not self._free:
            self._ask(seat, "act", gesture=to_builtins(play.gesture))
        elif self._shifted:
            shifts = [(self._points[at], self._points[at ^ 1]) for at in self._shifted[: play.pieces]]
            self._shifted[: play.pieces] = [at ^ 1 for at in self._shifted[: play.pieces]]
            self._move(seat, shifts)
        elif source in self._stage.points:
            self._move(seat, [(source, target)])
        else:
            self._ask(seat, "draw", source=source, to="table", at=self._xy(target))

    def answered(self, play: Play) -> None:
        if (answer := self._players[play.seat - 1].until("done", "refused"))["is"] != "done":
            raise CannotMeasure(f"the server refused a move: {answer['reason']}")

    def _move(self, seat: int, shifts: list[tuple[str, str]]) -> None:
        for source, target in shifts:
            self._handles[target] = self._handles.pop(source)
        self._ask(seat, "move", spots=[[self._handles[target], *self._xy(target)] for _, target in shifts])

    def _ask(self, seat: int, verb: str, **fields: Any) -> None:
        self._seq += 1
        self._players[seat - 1].send(ask(self._seq, seat, verb, **fields))

    def _xy(self, spot: str) -> tuple[float, float]:
        return self._stage.points[spot][1:3]


def _costs(server: Served, chosen: Variant, plays: list[Play], measured: range, tables: int) -> list[float]:
    """The microseconds of a free move, and of a refereed one."""
    spent = [0, 0]
    with ExitStack() as closing:
        sides = [
            [_Table(server, chosen, rules, plays, closing) for _ in range(tables)] for rules in ("off", "on")
        ]
        for number, play in enumerate(plays):
            for side, busy in enumerate(sides):
                before = cpu_of(server)
                # All arrive at once, or the cost of waking for each would hide that of the moves.
                server.process.send_signal(SIGSTOP)
                for table in busy:
                    table.send(play)
                server.process.send_signal(SIGCONT)
                for table in busy:
                    table.answered(play)
                spent[side] += (cpu_of(server) - before) * (number in measured)
    return [each / 1000 / tables / len(measured) for each in spent]


def _generation(chosen: Variant, plays: list[Play]) -> float:
    """The microseconds that the rules alone take to make a move and list the next."""
    rules, rng, start = chosen.rules, Random(0), process_time()
    for _ in range(20):
        state = plays[0].state
        for _, seat, action, _, _ in plays:
            state = rules.apply(state, seat, action, rng)
            rules.actions(state, rules.actors(state)[0])
    return (process_time() - start) * 1e6 / 20 / len(plays)


def cpu_of(server: Served) -> int:
    """Nanoseconds, of all its threads. Linux keeps a clock for each process, under this number."""
    return clock_gettime_ns((~server.process.pid << 3) | 2)
