"""The kinds of a game: its own, and those that it takes from shared sets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pot.model.game import MAX_MARK, Kind, Seat
from pot.package.designs import LOOKS, PLACING, SPOT, Design, designs, leaves
from pot.package.faces import Faces
from pot.package.index import Index
from pot.package.layers import OUTLINES, Body
from pot.package.limits import MAX_FIELDS, MAX_KINDS, MAX_SIDES, MAX_SIZE
from pot.package.rows import row_designs
from pot.package.seats import copy_name, repeated
from pot.package.tree import KeyPath, merged
from pot.package.values import Value

CARD = (63.0, 88.0)


@dataclass(frozen=True, slots=True)
class Lot:
    """Some copies of a kind, and the entry that says how many and where."""

    kind: int
    name: str
    """The kind's key as written, with `:N` if the lot is seat N's."""
    seat: int
    entry: Value
    path: KeyPath
    """Where the entry is written."""


class Kinds:
    def __init__(self, faces: Faces, seats: Sequence[Seat], find_set: Callable[[Value], Value]) -> None:
        self.all: list[Kind] = []
        self.lots: list[Lot] = []
        self.by_name: dict[str, int] = {}
        """By the name of a lot, and by key."""
        self.faces = faces
        self._seats = seats
        self._find_set = find_set
        self._index = Index()
        self._selections: dict[frozenset[int], frozenset[int]] = {}
        self._designs: dict[str, Design] = {}
        self._sets: dict[str, tuple[list[Design], Index]] = {}

    def read(self, pieces: Value) -> None:
        for path, entry in leaves(pieces, (*LOOKS, *PLACING, "set", "rows")):
            if "set" in entry:
                for design in self._borrowed(entry):
                    placing = entry.knowing({**design.fields, "key": design.key})
                    self._add(design, placing, path, (*path, entry["set"].name()))
            elif "rows" in entry:
                for design in row_designs(path, entry, self.faces.files):
                    self._add(design, design.entry, (*path, design.key), ())
            else:
                for design in designs(path, entry):
                    self._add(design, design.entry, path, ())

    def selected(self, value: Value) -> frozenset[int] | None:
        """Every face of the kinds that a selection names, or None if it is left out."""
        if not value:
            return None
        kinds = frozenset(self._index.select(value))
        if kinds not in self._selections:
            faces = [face for kind in kinds for face in self.all[kind].faces]
            value.report.spend(len(faces))
            self._selections[kinds] = frozenset(faces)
        return self._selections[kinds]

    def _borrowed(self, entry: Value) -> Iterator[Design]:
        name = entry["set"].name()
        if not (root := self._find_set(entry["set"])):
            return
        if name not in self._sets:
            index = Index()
            listed = [each for path, leaf in leaves(root["pieces"], LOOKS) for each in designs(path, leaf)]
            for number, design in enumerate(listed):
                index.add(number, (design.key, *design.families), design.fields)
            self._sets[name] = listed, index
        listed, index = self._sets[name]
        wanted = index.select(entry["only"]) if "only" in entry else set(range(len(listed)))
        entry.report.spend(len(wanted))
        yield from (listed[number] for number in sorted(wanted - index.select(entry["except"])))

    def _add(self, design: Design, placing: Value, keys: tuple[str, ...], names: tuple[str, ...]) -> None:
        if (first := self._designs.setdefault(design.key, design)) is not design:
            file, line = first.written
            blamed = design if placing is design.entry else placing
            blamed.fault(f"two kinds have the key '{design.key}'; the other is at {file}:{line}")
            return
        copies = repeated(placing, self._seats)
        path = ("pieces", keys[0], *(step for key in keys[1:] for step in ("kinds", key)))
        own = placing is design.entry
        kinds = [self._kind(design, entry if own else design.entry) for _, entry in copies]
        # A piece that is the same for every seat is one kind; one in each seat's colour is several.
        alike = all(kind == kinds[0] for kind in kinds)
        for (seat, entry), kind in zip(copies, kinds, strict=True):
            name = copy_name(design.key, seat)
            key = design.key if alike else name
            if key not in self.by_name:
                if len(self.all) == MAX_KINDS:
                    entry.report.stop(f"more than {MAX_KINDS:,} kinds of piece")
                self.by_name[key] = len(self.all)
                self.all.append(kind if alike else replace(kind, key=key))
            number = self.by_name[name] = self.by_name[key]
            self._index.add(number, (design.key, name, *design.families, *names), design.fields)
            self.lots += [Lot(number, name, seat, each, path + more) for more, each in _copies(entry)]

    def _kind(self, design: Design, entry: Value) -> Kind:
        entry.report.spend(8 + len(design.fields))
        name = entry["name"].name(design.fields.get("name") or design.key.replace("-", " "))
        entry = entry.knowing({"name": name})
        marks = {mark: value.integer(0, -MAX_MARK, MAX_MARK) for mark, value in entry["marks"].items()}
        if len(marks) > MAX_FIELDS:
            entry["marks"].fault(f"more than {MAX_FIELDS} marks")
        outline = entry["outline"].choice(OUTLINES, "rect")
        corner = entry["corner"].number(0 if "size" in entry else 3.5, 0, MAX_SIZE)
        body = Body(*entry["size"].size(CARD), outline, corner, marks)
        if entry.one_of("face", "faces") == "face":
            faces = [self.faces.one(entry["face"], body)]
        else:
            faces = self.faces.several(entry["faces"], body) or [self.faces.plain(name, body)]
        back = len(faces) if "back" in entry else None
        if back is not None:
            faces.append(self.faces.back(entry["back"], body))
        if len(faces) > MAX_SIDES:
            entry["faces"].fault(f"a piece may have at most {MAX_SIDES} faces")
        die = entry["die"].flag()
        if die and len(faces) < 2:
            entry["die"].fault("a die needs at least two faces")
        return Kind(design.key, name, tuple(faces), back, design.fields, marks, entry["board"].flag(), die)


def _copies(entry: Value) -> Iterator[tuple[KeyPath, Value]]:
    """The entry once for each of its `copies`, which start in different ways; or else just once."""
    if "copies" not in entry:
        yield (), entry
    for index, each in enumerate(entry["copies"].entries()):
        each.allow(SPOT)
        entry.report.spend(10)
        node = replace(merged(entry.node, each.node, entry.report), line=each.node.line)
        yield ("copies", index), entry.holding(node)
