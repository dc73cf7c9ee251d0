"""The kinds of a game: its own, and those that it takes from shared sets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from msgspec import Struct

from pot.model.game import Kind, Seat
from pot.package.designs import LOOKS, PLACING, SPOT, Design, designs, leaves
from pot.package.faces import Faces
from pot.package.index import Index
from pot.package.limits import MAX_KINDS
from pot.package.looks import read_kind
from pot.package.memo import Memo
from pot.package.rows import row_designs
from pot.package.seats import copy_name, may_repeat, repeated
from pot.package.tree import KeyPath, Node, merged
from pot.package.values import Value


class Lot(Struct, gc=False):
    """Some copies of a kind, and the entry that says how many and where."""

    kind: int
    name: str
    """The kind's key as written, with `:N` if the lot is seat N's."""
    seat: int
    entry: Value
    path: KeyPath
    """Where the entry is written."""


@dataclass(eq=False, slots=True)
class Batch:
    """Lots that follow each other and have one `in`, such as a whole deck."""

    place: Node | None
    lots: list[Lot] = field(default_factory=list)


class Kinds:
    """Starts with the kinds of `base`, which many games share and none changes."""

    def __init__(
        self, memo: Memo, seats: Sequence[Seat], find_set: Callable[[Value], Value], base: "Kinds | None"
    ) -> None:
        self.memo = memo
        self.base = base
        self.all: list[Kind] = base.all.copy() if base else []
        self.faces: Faces = Faces(base.faces if base else None)
        self.boards: dict[str, list[Lot]] = base.boards.copy() if base else {}
        """By the key of the entry of `pieces`."""
        self.batches: dict[str, list[Batch]] = base.batches.copy() if base else {}
        """Likewise, all that are not boards."""
        self.by_name: dict[str, int] = base.by_name.copy() if base else {}
        """By the name of a lot, and by key."""
        self._seats = seats
        self._find_set = find_set
        self._index: Index = Index(base._index if base else None)
        self._selections: dict[frozenset[int], frozenset[int]] = base._selections if base else {}
        self._designs: dict[str, Design] = base._designs.copy() if base else {}
        self._sets: dict[str, tuple[list[Design], Index]] = {}

    def read(self, key: str, piece: Value) -> None:
        """Adds one entry of `pieces`."""
        self.boards[key], self.batches[key] = [], []
        for keys, entry in leaves([(key, piece)], (*LOOKS, *PLACING, "set", "rows")):
            path = ("pieces", key, *(step for each in keys[1:] for step in ("kinds", each)))
            if "set" in entry:
                for design in self._borrowed(entry):
                    placing = entry.knowing({**design.fields, "key": design.key})
                    self._add(design, placing, path, (*keys, entry["set"].name()))
            elif "rows" in entry:
                for design in row_designs(keys, entry, self.memo.files):
                    self._add(design, design.entry, (*path, "kinds", design.key), ())
            else:
                for design in designs(keys, entry):
                    self._add(design, design.entry, path, ())

    def selected(self, value: Value) -> frozenset[int] | None:
        """Every face of the kinds that a selection names, or None if it is left out."""
        if not value:
            return None
        kinds = frozenset(self._index.select(value))
        if (faces := self._selections.get(kinds)) is None:
            listed = [face for kind in kinds for face in self.all[kind].faces]
            value.report.spend(len(listed) // 10)
            faces = frozenset(listed)
            # The other games number only the base's kinds as this one does.
            if self.base and max(kinds, default=0) < len(self.base.all):
                self._selections[kinds] = faces
        return faces

    def groups(self) -> dict[str, set[int]]:
        """The kinds that go by each key, family or set."""
        return self._index.groups()

    def rows(self) -> dict[int, tuple[str, int]]:
        """The file and the line where each kind is written."""
        return {n: self._designs[kind.key.partition(":")[0]].written for n, kind in enumerate(self.all)}

    def _borrowed(self, entry: Value) -> Iterator[Design]:
        name = entry["set"].name()
        if not (root := self._find_set(entry["set"])):
            return
        if name not in self._sets:
            index = Index()
            found = leaves(root["pieces"].items(), LOOKS)
            listed = [each for path, leaf in found for each in designs(path, leaf)]
            for number, design in enumerate(listed):
                index.add(number, (design.key, *design.families), design.fields)
            self._sets[name] = listed, index
        listed, index = self._sets[name]
        wanted = index.select(entry["only"]) if "only" in entry else set(range(len(listed)))
        entry.report.spend(len(wanted))
        yield from (listed[number] for number in sorted(wanted - index.select(entry["except"])))

    def _add(self, design: Design, placing: Value, path: tuple[str, ...], names: tuple[str, ...]) -> None:
        own = placing is design.entry
        if (first := self._designs.setdefault(design.key, design)) is not design:
            file, line = first.written
            blamed = design if own else placing
            blamed.fault(f"two kinds have the key '{design.key}'; the other is at {file}:{line}")
            return
        if not may_repeat(placing.node):
            number = self._number(read_kind(design, design.entry, self.faces, self.memo), placing)
            self._index.add(number, (design.key, *design.families, *names), design.fields)
            self._place(Lot(number, design.key, 0, placing, path))
            return
        copies = repeated(placing, self._seats)
        placing.report.spend(3 * len(copies))
        kinds = [
            read_kind(design, each if own else design.entry, self.faces, self.memo) for _, each in copies
        ]
        # A piece that is the same for every seat is one kind; one in each seat's colour is several.
        alike = kinds.count(kinds[0]) == len(kinds)
        for (seat, entry), kind in zip(copies, kinds, strict=True):
            name = copy_name(design.key, seat)
            number = self.by_name[name] = self._number(kind if alike else replace(kind, key=name), entry)
            self._index.add(number, (design.key, name, *design.families, *names), design.fields)
            self._place(Lot(number, name, seat, entry, path))

    def _number(self, kind: Kind, entry: Value) -> int:
        number = self.by_name.setdefault(kind.key, len(self.all))
        if number == len(self.all):
            if number == MAX_KINDS:
                entry.report.stop(f"more than {MAX_KINDS:,} kinds of piece")
            self.all.append(kind)
        return number

    def _place(self, whole: Lot) -> None:
        key = str(whole.path[1])
        for lot in _copies(whole) if "copies" in whole.entry else (whole,):
            if self.all[lot.kind].board:
                self.boards[key].append(lot)
                continue
            batches, place = self.batches[key], lot.entry.node.child("in")
            if not batches or batches[-1].place is not place:
                batches.append(Batch(place))
            batches[-1].lots.append(lot)


def _copies(lot: Lot) -> Iterator[Lot]:
    """The lot once for each of its `copies`, which start in different ways."""
    entry = lot.entry
    for index, each in enumerate(entry["copies"].entries()):
        each.allow(SPOT)
        entry.report.spend(10)
        node = Node(merged(entry.node, each.node, entry.report).content, entry.node.file, each.node.line)
        yield Lot(lot.kind, lot.name, lot.seat, entry.holding(node), (*lot.path, "copies", index))
