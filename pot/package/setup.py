"""The steps that set a table up, counted through so that no deal can run short."""

from collections import Counter
from collections.abc import Iterable

from pot.model.game import COMMON, MAX_PIECES, Container, Start, Step
from pot.model.grid import Grid
from pot.package.containers import read_facing
from pot.package.limits import MAX_MOVES, MAX_STEPS
from pot.package.places import Sites, resolve
from pot.package.seats import copy_name
from pot.package.values import Value


class Setup:
    def __init__(
        self, sites: Sites, containers: dict[str, Container], grids: dict[str, Grid], starts: Iterable[Start]
    ) -> None:
        self.steps: list[Step] = []
        self._seats = range(1, len(sites.seats) + 1)
        self._hands = [area for area in sites.areas if area != COMMON]
        self._containers = containers
        self._grids = grids
        self._targets = dict.fromkeys((*self._hands, *containers, *grids))
        self._held = Counter([start.place for start in starts])
        self._moves = 0

    def read(self, value: Value) -> tuple[Step, ...]:
        for entry in value.entries():
            match entry.one_of("shuffle", "deal"):
                case "shuffle":
                    entry.allow(("shuffle",))
                    self._shuffle(entry["shuffle"])
                case "deal":
                    entry.allow(("deal", "from", "to", "facing"))
                    if entry.require("from", "to"):
                        for seat, source in self._copies(entry["from"], self._containers, "container"):
                            self._deal(entry, source, seat)
                case _:
                    entry.fault("a step is 'shuffle: deck' or '{deal: 5, from: deck, to: hand}'")
            if len(self.steps) > MAX_STEPS or self._moves > MAX_MOVES:
                entry.fault(f"the set-up has over {MAX_STEPS:,} steps, or moves over {MAX_MOVES:,} pieces")
                break
        if self._held.total() > MAX_PIECES:
            value.fault(f"the set-up brings the pieces to more than {MAX_PIECES:,}")
        return tuple(self.steps)

    def _copies(
        self, value: Value, names: dict[str, Container] | dict[str, None], what: str
    ) -> list[tuple[int, str]]:
        """The place that a value names, or every seat's copy of it."""
        value.report.spend(len(self._seats))
        if copy_name(key := value.name(), 1) in names:
            return [(seat, copy_name(key, seat)) for seat in self._seats]
        return [(0, name)] if (name := resolve(value, names, 0, what)) else []

    def _shuffle(self, value: Value) -> None:
        for entry in value.entries():
            for _, source in self._copies(entry, self._containers, "container"):
                if self._containers[source].supply is not None:
                    entry.fault(f"'{source}' is a supply, which cannot be shuffled")
                self._moves += self._held[source]
                self.steps.append(Step("shuffle", source))

    def _deal(self, entry: Value, source: str, seat: int) -> None:
        # A seat's own deck deals only to that seat's places.
        targets = [
            name
            for each in entry["to"].entries()
            for owner, name in self._copies(each, self._targets, "hand, container or grid")
            if not seat or owner in (0, seat)
        ]
        if not targets:
            if entry["to"].node.content == []:
                entry["to"].fault("'to' lists no places")
            return
        count = self._count(entry, source, len(targets))
        self._moves += count * len(targets)
        for target in targets:
            self._held[target] += count
            if target == source or (
                target in self._containers and self._containers[target].supply is not None
            ):
                entry["to"].fault(f"cannot deal from '{source}' to '{target}'")
        facing = read_facing(entry["facing"])
        if places := tuple(name for name in targets if name not in self._grids):
            to_hands = all(place in self._hands for place in places)
            self.steps.append(
                Step("deal", source, count, places, facing=facing or ("up" if to_hands else None))
            )
        for name in targets:
            if name in self._grids:
                self.steps.append(Step("deal", source, count, grid=self._grids[name], facing=facing))

    def _count(self, entry: Value, source: str, targets: int) -> int:
        """How many go to each target. They are taken off the source's count."""
        if self._containers[source].supply is not None:
            return entry["deal"].integer(1, 1, MAX_PIECES)
        held = self._held[source]
        everything = entry["deal"].name() == "all"
        count = max(1, held // targets) if everything else entry["deal"].integer(1, 1, MAX_PIECES)
        if count * targets > held:
            entry["deal"].fault(f"this deals {count * targets:,} from '{source}', which holds {held:,}")
        self._held[source] = max(0, held - count * targets)
        return count
