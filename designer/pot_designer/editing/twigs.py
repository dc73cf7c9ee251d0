"""All that a game is made of, as a tree of plain values for the outline."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pot.package.tree import KeyPath
from pot_designer.editing.arranging.entries import Entries, lineage
from pot_designer.editing.document import Document
from pot_designer.editing.values import as_list, is_on


class Twig(NamedTuple):
    path: KeyPath
    text: str
    symbol: str = ""
    """Empty for a heading, which cannot be selected."""
    note: str = ""
    children: Sequence["Twig"] = ()

    def matching(self, words: list[str]) -> "Twig | None":
        """With only the branches that have all these words in a name or a key."""
        text = f"{self.text} {self.path[-1] if self.path else ''}".casefold()
        if self.symbol and all(word in text for word in words):
            return self
        children = [found for child in self.children if (found := child.matching(words))]
        return self._replace(children=children) if children else None


class Twigs:
    """Entries come from the text, so that they are listed even while it has faults."""

    def __init__(self, document: Document) -> None:
        self._document, self._entries = document, Entries(document)
        self._counts: Counter[KeyPath] = Counter()
        self._names: dict[KeyPath, str] = {}
        """For an entry that makes one kind."""
        self._rows: dict[KeyPath, dict[KeyPath, None]] = {}
        if (package := document.package) and (game := document.game):
            origins = package.origins(document.seats, document.options)
            made = Counter(
                (origin.path, start.kind) for origin, start in zip(origins, game.starts, strict=True)
            )
            for (path, kind), count in made.items():
                name = game.kinds[kind].name
                self._names[path] = name if self._names.get(path, name) == name else ""
                for entry in lineage(path):
                    self._counts[entry] += count
                row = path[:-2] if path[-2] == "copies" else path
                self._rows.setdefault(row[:-2], {})[row] = None

    def all(self) -> list[Twig]:
        document = self._document
        seats = enumerate(document.game.seats if document.game else ())
        places = [
            Twig(("table",), "Table", "area"),
            Twig(("hand",), "Private area", "area"),
            *(Twig(("seats", index), seat.name, "seat") for index, seat in seats),
        ]
        sections = [
            Twig(("pieces",), "Pieces", children=[self._piece(path) for path in self._within(("pieces",))]),
            Twig(("grids",), "Grids", children=self._fixtures("grids", "grid")),
            Twig(("containers",), "Containers", children=self._fixtures("containers", "container")),
        ]
        steps = len(as_list(self._entries.value(("setup",))))
        return [
            Twig((), document.package.name if document.package else "The game", "game"),
            Twig(("seats",), "Seats and areas", children=places),
            *(each for each in sections if each.children),
            Twig(("setup",), "Set-up", "setup", str(steps or "")),
        ]

    def _within(self, path: KeyPath) -> list[KeyPath]:
        keys = (key for layer in self._entries.layers for key in self._document.source.keys(layer + path))
        return [(*path, key) for key in dict.fromkeys(keys)]

    def _fixtures(self, section: str, symbol: str) -> list[Twig]:
        twigs = []
        for path in self._within((section,)):
            repeated = self._document.seats and is_on(self._entries.value(path, "per-seat"))
            twigs.append(Twig(path, str(path[-1]), symbol, f"×{self._document.seats}" if repeated else ""))
        return twigs

    def _piece(self, path: KeyPath) -> Twig:
        keys = {each[-1] for each in self._within(path)}
        symbol, children = "family", []
        if "rows" in keys:
            symbol, children = "sheet", [self._kind(row, "piece") for row in self._rows.get(path, ())]
        elif "kinds" in keys:
            children = [self._piece(each) for each in self._within((*path, "kinds"))]
        elif "copies" in keys:
            copies = ((*path, "copies", n) for n in range(len(as_list(self._entries.value(path, "copies")))))
            children = [
                Twig(each, f"Copy {n}", "piece", self._note(each)) for n, each in enumerate(copies, 1)
            ]
        elif self._names.get(path, True):
            symbol = "piece"
        return self._kind(path, symbol)._replace(children=children)

    def _kind(self, path: KeyPath, symbol: str) -> Twig:
        return Twig(path, self._names.get(path) or str(path[-1]), symbol, self._note(path))

    def _note(self, path: KeyPath) -> str:
        return f"×{count:,}" if (count := self._counts[path]) > 1 else ""
