"""The same moves with rules on and off, by turns, at busy tables of one real server with two players each."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from random import Random
from signal import SIGCONT, SIGSTOP
from time import clock_gettime_ns, process_time
from typing import Any, NamedTuple

from msgspec import to_builtins

from pot.client import background
from pot.client.connection import open_table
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


def cases(loads: Sequence[tuple[str, str, range]], tables: int) -> Iterator[Case]:
    with on_disk() as folder, Served(folder / "data") as server:
        for name, game, measured in loads:
            chosen = variant(game)
            plays = quiet_game(chosen, measured.stop)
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


class _Table:
    def __init__(self, server: Served, chosen: Variant, rules: str, closing: ExitStack) -> None:
        door, options = Invite.parse(server.invite), {"rules": rules}
        invite = background.run(lambda: open_table(background.reactor(), door, chosen.package, 2, options))
        self._players = [closing.enter_context(Bare(str(invite.result()))) for _ in range(2)]
        for player in self._players:
            view = player.hello()["view"]
        self._stage, self._free = stage_of(chosen.game), rules == "off"
        men = (piece for piece in view["pieces"] if not chosen.game.traits[piece[1]].board)
        self._handles = {self._stage.at(*piece[2:5]): piece[0] for piece in men}

    def send(self, seq: int, play: Play) -> None:
        seat, (source, target) = play.seat, (play.gesture.source, play.gesture.target)
        _, x, y, _ = self._stage.points[target]
        if not self._free:
            request = ask(seq, seat, "act", gesture=to_builtins(play.gesture))
        elif source in self._stage.points:
            self._handles[target] = self._handles.pop(source)
            request = ask(seq, seat, "move", spots=[[self._handles[target], x, y]])
        else:
            request = ask(seq, seat, "draw", source=source, to="table", at=[x, y])
        self._players[seat - 1].send(request)

    def answered(self, play: Play) -> None:
        if (answer := self._players[play.seat - 1].until("done", "refused"))["is"] != "done":
            raise CannotMeasure(f"the server refused a move: {answer['reason']}")


def _costs(server: Served, chosen: Variant, plays: list[Play], measured: range, tables: int) -> list[float]:
    """The microseconds of a free move, and of a refereed one."""
    spent = [0, 0]
    with ExitStack() as closing:
        sides = [[_Table(server, chosen, rules, closing) for _ in range(tables)] for rules in ("off", "on")]
        for number, play in enumerate(plays):
            for side, busy in enumerate(sides):
                before = _cpu(server)
                # All arrive at once, or the cost of waking for each would hide that of the moves.
                server.process.send_signal(SIGSTOP)
                for table in busy:
                    table.send(number + 1, play)
                server.process.send_signal(SIGCONT)
                for table in busy:
                    table.answered(play)
                spent[side] += (_cpu(server) - before) * (number in measured)
    return [each / 1000 / tables / len(measured) for each in spent]


def _generation(chosen: Variant, plays: list[Play]) -> float:
    """The microseconds that the rules alone take to make a move and list the next."""
    rules, rng, start = chosen.rules, Random(0), process_time()
    for _ in range(20):
        state = plays[0].state
        for _, seat, action, _ in plays:
            state = rules.apply(state, seat, action, rng)
            rules.actions(state, rules.actors(state)[0])
    return (process_time() - start) * 1e6 / 20 / len(plays)


def _cpu(server: Served) -> int:
    """Nanoseconds, of all its threads. Linux keeps a clock for each process, under this number."""
    return clock_gettime_ns((~server.process.pid << 3) | 2)
