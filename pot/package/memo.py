"""Remembers what parts of the YAML came to, for other rows, other games and the package's next revision.

A reading costs the same work and takes the same files whether it is done or recalled from an earlier
revision, so a package that passes its limits here passes them for a guest who has nothing to recall.
"""

from collections.abc import Callable, Hashable
from itertools import filterfalse
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct

from pot.package.faults import Report
from pot.package.files import Files
from pot.package.gist import gist
from pot.package.tree import Node, parse
from pot.package.values import Value

Result = TypeVar("Result")
Given = TypeVarTuple("Given")
_SLACK = 1.1


class _Reading(Struct, eq=False, gc=False):
    key: Hashable
    result: Any
    work: int
    """Without that of its parts."""
    pictures: tuple[tuple[str, str], ...]
    """Each path that it asked for, and the answer."""
    parts: "tuple[_Reading, ...]"
    """The readings that it used, and theirs, in the order in which they ended."""


class Memo:
    def __init__(self, files: Files, earlier: "Memo | None") -> None:
        self.files = files
        self._readings: dict[Hashable, _Reading] = earlier._readings.copy() if earlier else {}
        self._paid: set[_Reading] = set()
        """The readings that this revision has used, and so has been charged for."""
        self._paid_work = 0
        self._outdated = False
        self._parts: list[_Reading] | None = None
        self._trees: dict[str, tuple[bytes, Node]] = {}
        self._earlier_trees: dict[str, tuple[bytes, Node]] = earlier._trees if earlier else {}

    def close(self) -> None:
        """Lets go of what only earlier revisions used, once that is worth the time."""
        self._earlier_trees = {}
        # An unused reading may have an outdated part, which must never be charged beside its successor.
        if self._outdated or len(self._readings) > len(self._paid) * _SLACK:
            self._readings = {reading.key: reading for reading in self._paid}

    def tree(self, data: bytes, file: str, report: Report) -> Node | None:
        known = self._earlier_trees.get(file)
        if tree := known[1] if known and known[0] == data else parse(data, file, report):
            self._trees[file] = data, tree
        return tree

    def recall(
        self,
        read: "Callable[[Value, Memo, *Given], Result]",
        value: Value,
        keys: tuple[str, ...],
        *given: *Given,
    ) -> Result:
        """`read(value, memo, *given)`, which must look only at these `keys` of the value, if any are named.

        Two values are the same if they are written alike and their blanks are filled alike.
        """
        digest, blanks = gist(value.node, keys)
        report = value.report
        report.spend(1 + len(blanks) // 8)
        key = (read, digest, value.node.file, given, *map(value.scope.get, blanks))
        reading = self._readings.get(key)
        if reading is None or not (reading in self._paid or self._adopt(reading, report)):
            reading = self._read(key, lambda: read(value, self, *given), report)
        if self._parts is not None:
            self._parts += (*reading.parts, reading)
        result: Result = reading.result
        return result

    def _read(self, key: Hashable, read: Callable[[], object], report: Report) -> _Reading:
        faults, spent = report.noted, report.spent - self._paid_work
        outer = self._parts, self.files.asked
        parts: list[_Reading] = []
        pictures: list[tuple[str, str]] = []
        self._parts, self.files.asked = parts, pictures
        result = read()
        self._parts, self.files.asked = outer
        reading = _Reading(key, result, report.spent - self._paid_work - spent, tuple(pictures), tuple(parts))
        # One with a fault is read again each time, as each place that has the fault must be told.
        if report.noted == faults:
            self._readings[key] = reading
            self._paid.add(reading)
            self._paid_work += reading.work
        return reading

    def _adopt(self, reading: _Reading, report: Report) -> bool:
        """Takes a reading over from an earlier revision, unless its pictures now fare otherwise."""
        paid, shared = self._paid, self.files.shared
        work = 0
        for each in filterfalse(paid.__contains__, (*reading.parts, reading)):
            if each.pictures and any(shared(path) != answer for path, answer in each.pictures):
                self._outdated = True
                break
            paid.add(each)
            work += each.work
        self._paid_work += work
        report.spend(work)
        return reading in paid
