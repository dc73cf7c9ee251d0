"""Gathers pieces, containers, snap points and seats, one at a time, into a manifest."""

import re
from collections import Counter
from unicodedata import normalize

from pot.errors import PotError
from pot.model.game import MAX_SEATS
from pot.package.limits import MAX_KINDS
from pot_designer.importing.imported import Imported
from pot_designer.importing.tabletop.looks import Entry, point, title

# What the format or the shared sets have a use for.
_RESERVED = re.compile(r"table|box|hand|none|d\d+|chip-\d+|joker-\w+")


class Layout:
    def __init__(self, imported: Imported) -> None:
        self.seats: list[Entry] = []
        self._left = imported.left
        self._pieces: dict[str, Entry] = {}
        self._copies: dict[str, list[Entry]] = {}
        self._containers: dict[str, Entry] = {}
        self._grids: dict[str, Entry] = {}
        self._kinds: dict[str, str] = {}
        self._keys: set[str] = set()
        self._uses: Counter[str] = Counter()

    def kind(self, look: Entry, *, single: bool = False) -> str:
        """The key of the kind with this look. A `single` one is never shared, so a grid can lie on it."""
        if single or (key := self._kinds.get(repr(look))) is None:
            if len(self._pieces) == MAX_KINDS:
                raise PotError(f"The file has more than {MAX_KINDS:,} kinds of piece, the most for a game.")
            key = look["only"] if "set" in look else self._key(look["name"], "piece")
            self._pieces[key], self._copies[key] = look, []
            if not single:
                self._kinds[repr(look)] = key
        return key

    def put(self, kind: str, spot: Entry, count: int = 1) -> None:
        """Pieces are put from the bottom up."""
        spot = {key: value for key, value in spot.items() if value}
        self._copies[kind].append(spot | ({"count": count} if count != 1 else {}))
        if "in" in spot and spot["in"] in self._containers:
            self._containers[spot["in"]]["held"].append(kind)

    def container(self, label: str, entry: Entry) -> str:
        """One with no `at` is given a place below the rest."""
        key = self._key(label, "pile")
        self._containers[key] = {"label": title(label, "Pile"), **entry, "held": []}
        return key

    def grid(self, points: list[list[float]], reach: float, on: str = "") -> None:
        if points:
            entry = {"points": points, "reach": reach} | ({"on": on} if on else {})
            self._grids[self._key(f"{on} points", "points")] = entry

    def seat(self, name: str, colour: str = "") -> int:
        """Its number, or 0 if the table is full."""
        if len(self.seats) == MAX_SEATS:
            return 0
        number = len(self.seats) + 1
        name = title(name, f"Seat {number}")
        while any(seat["name"] == name for seat in self.seats):
            name, number = f"Seat {number}", number + 1
        self.seats.append({"name": name} | ({"colour": colour} if colour else {}))
        return len(self.seats)

    def centre(self) -> None:
        """Moves everything together to the middle, since a table is as large on each side of it."""
        spots = [*self._containers.values(), *(spot for copies in self._copies.values() for spot in copies)]
        if places := [spot["at"] for spot in spots if "at" in spot]:
            x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*places, strict=True))
            places += [each for grid in self._grids.values() if "on" not in grid for each in grid["points"]]
            for place in places:
                place[:] = point(place[0] - x, place[1] - y)

    def manifest(self) -> Entry:
        self._place_the_rest()
        # A package lists pieces by kind, so that is the order in which a pile is filled.
        rank = {key: number for number, key in enumerate(self._pieces)}
        spots = (spot for copies in self._copies.values() for spot in copies)
        hidden = {spot.get("in") for spot in spots if spot.get("shows") == "back"}
        setup = []
        for key, container in self._containers.items():
            held = container.pop("held")
            # Every player has the package, so an order that it fixed would be no secret.
            if len(set(held)) > 1 and (key in hidden or container.get("facing") == "down"):
                setup.append({"shuffle": key})
                self._left["orders of face-down piles: they are shuffled at set-up"] += 1
            elif held != sorted(held, key=rank.__getitem__):
                self._left["orders of piles: equal pieces now lie together"] += 1
        pieces = {key: look | _starts(self._copies[key]) for key, look in self._pieces.items()}
        parts = {"seats": self.seats, "containers": self._containers, "grids": self._grids, "setup": setup}
        return {key: part for key, part in parts.items() if part} | {"pieces": pieces}

    def _place_the_rest(self) -> None:
        spots = [(spot, self._pieces[key]) for key, copies in self._copies.items() for spot in copies]
        for container in self._containers.values():
            spots += [(container, container), *((container, self._pieces[key]) for key in container["held"])]
        edges = [spot["at"][1] + max(look.get("size", [88])) / 2 for spot, look in spots if "at" in spot]
        rest = [container for container in self._containers.values() if "at" not in container]
        step = 20 + max((max(container["size"]) for container in rest), default=0)
        for number, container in enumerate(rest):
            row, column = divmod(number, 8)
            x = (column - (min(len(rest), 8) - 1) / 2) * step
            container["at"] = point(x, max(edges, default=0) + (row + 0.6) * step)

    def _key(self, name: str, default: str) -> str:
        plain = normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        key = stem = "-".join(re.findall("[a-z0-9]+", plain[:40])) or default
        while key in self._keys or _RESERVED.fullmatch(key):
            self._uses[stem] += 1
            key = f"{stem}_{self._uses[stem] + 1}"
        self._keys.add(key)
        return key


def _starts(copies: list[Entry]) -> Entry:
    if not copies:
        return {"count": 0}
    if any(spot != copies[0] for spot in copies):
        return {"copies": copies}
    return copies[0] | ({"count": len(copies) * copies[0].get("count", 1)} if len(copies) > 1 else {})
