"""A package's written rules, compiled for each of its games. It is imported only for those that have any."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from pot.package.builder import Built
from pot.package.faults import Report
from pot.package.limits import RULE_WORK
from pot.rules import Rules
from pot.rules.written.flaws import Flaw, Source
from pot.rules.written.limits import MAX_FILE
from pot.rules.written.parsing import Tree, parse
from pot.rules.written.places import Lattice
from pot.rules.written.program import Program
from pot.rules.written.setting import Parts


class Written:
    def __init__(self, text: str, path: str, options: Mapping[str, tuple[str, ...]]) -> None:
        self._options = options
        self._parts: dict[tuple[int, tuple[str, ...]], Parts] = {}
        self._programs: dict[tuple[int, tuple[str, ...]], Program] = {}
        if len(text.encode(errors="replace")) > MAX_FILE:
            self.tree = Tree(
                [], {}, [Flaw(Source(path), 1, 1, f"the rules are over {MAX_FILE:,} bytes long")]
            )
        else:
            self.tree = parse(text, path)

    def compile(self, built: Built, chosen: Mapping[str, str]) -> Program:
        key = self._key(len(built.game.seats), chosen)
        parts = self._parts[key] = Parts(
            built.game,
            {name: (chosen[name], choices) for name, choices in self._options.items()},
            built.kinds.groups(),
            built.kinds.rows(),
            {name: Lattice(each.cells, each.hex) for name, each in built.lattices.items()},
        )
        program = self._programs[key] = Program(self.tree, parts)
        return program

    def check(self, built: Built, chosen: Mapping[str, str], report: Report) -> None:
        game = built.game
        points = sum(len(grid.points) for grid in game.grids)
        report.spend(RULE_WORK * (len(game.kinds) + points) + len(game.starts))
        program = self.compile(built, chosen)
        self.blame(self.flaws(program), report)
        report.spend(RULE_WORK * program.book.flaws.work)

    def flaws(self, program: Program) -> list[Flaw]:
        found = {flaw[:4]: flaw for flaw in (*self.tree.flaws, *program.flaws)}
        return sorted(found.values(), key=lambda flaw: flaw[:3])

    def blame(self, flaws: Iterable[Flaw], report: Report) -> None:
        for flaw in flaws:
            report.add(flaw.source.file, flaw.file_line, flaw.message, flaw.word, flaw.known)

    def program(self, seats: int, chosen: Mapping[str, str]) -> Program:
        return self._programs[self._key(seats, chosen)]

    @cached_property
    def module(self) -> type[Rules[Any, Any]] | None:
        if not self.tree.has_moves:
            return None
        from pot.rules.written.module import module_for

        return module_for(
            self.tree, lambda seats, chosen: self._parts[self._key(seats, chosen)], [*self._programs.values()]
        )

    def _key(self, seats: int, chosen: Mapping[str, str]) -> tuple[int, tuple[str, ...]]:
        return seats, tuple(chosen.get(name, choices[0]) for name, choices in self._options.items())
