"""A package's written rules, compiled for each of its games. It is imported only for those that have any."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from math import prod
from typing import Any

from pot.package.builder import Built
from pot.package.faults import Report
from pot.rules import Rules
from pot.rules.written.flaws import Flaw, Source
from pot.rules.written.limits import MAX_FILE, MAX_PLACES
from pot.rules.written.parsing import Tree, parse
from pot.rules.written.places import Lattice
from pot.rules.written.program import Program
from pot.rules.written.setting import Parts

_WORK = 4
"""What rules cost the package for each operation, kind and point."""


class Written:
    def __init__(self, text: str, path: str, options: Mapping[str, tuple[str, ...]]) -> None:
        self._path, self._options = path, options
        self._programs: dict[tuple[int, tuple[str, ...]], Program] = {}
        if len(text.encode(errors="replace")) > MAX_FILE:
            self.tree = Tree([], {}, [self._flaw(f"the rules are over {MAX_FILE:,} bytes long")])
        else:
            self.tree = parse(text, path)

    def compile(self, built: Built, chosen: Mapping[str, str]) -> tuple[list[Flaw], int]:
        """For one game. Gives the flaws, and the work that it took."""
        game, key = built.game, self._key(len(built.game.seats), chosen)
        lattices = {name: Lattice(each.cells, each.hex) for name, each in built.lattices.items()}
        # Before they are numbered, which takes memory by the square of their number.
        if (points := sum(prod(each.room) for each in lattices.values())) > MAX_PLACES:
            return [self._flaw(f"written rules can have at most {MAX_PLACES:,} places")], 0
        options = {name: (chosen[name], choices) for name, choices in self._options.items()}
        parts = Parts(game, options, built.kinds.groups(), built.kinds.rows(), lattices)
        program = self._programs[key] = Program(self.tree, parts)
        return program.flaws, _WORK * (program.book.flaws.work + len(game.kinds) + points) + len(game.starts)

    def blame(self, flaws: Iterable[Flaw], report: Report) -> None:
        for flaw in flaws:
            report.add(flaw.source.file, flaw.file_line, flaw.message, flaw.word, flaw.known)

    def checked(self, built: Built, chosen: Mapping[str, str]) -> Program:
        """Compiles it if that was put off. Raises PackageError."""
        key = self._key(len(built.game.seats), chosen)
        known = self._programs.get(key)
        self.blame(known.flaws if known else self.compile(built, chosen)[0], report := Report())
        report.finish()
        return self._programs[key]

    def program(self, seats: int, chosen: Mapping[str, str]) -> Program:
        return self._programs[self._key(seats, chosen)]

    @cached_property
    def module(self) -> type[Rules[Any, Any]] | None:
        if not self.tree.has_moves:
            return None
        from pot.rules.written.module import module_for

        return module_for(self.program, [*self._programs.values()])

    def _flaw(self, cause: str) -> Flaw:
        return Flaw(Source(self._path), 1, 1, cause)

    def _key(self, seats: int, chosen: Mapping[str, str]) -> tuple[int, tuple[str, ...]]:
        return seats, tuple(chosen.get(name, choices[0]) for name, choices in self._options.items())
