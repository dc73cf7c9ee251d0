"""The text in which VASSAL writes a piece: a list of traits, outermost first."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from xml.etree.ElementTree import Element

from pot.errors import PotError

_MAX_DEPTH = 50
_MAX_TRAITS = 2_000_000
"""In all pieces. Prototypes that each use the next twice would otherwise never end."""


@dataclass(frozen=True, slots=True)
class Trait:
    fields: list[str]
    state: str

    def __getitem__(self, index: int) -> str:
        """Field 0 is its sort. Older versions wrote fewer fields."""
        return self.fields[index] if index < len(self.fields) else ""


def split(text: str, separator: str) -> list[str]:
    parts = re.split(rf"(?<!\\){separator}", text)
    return [_unquoted(part.replace(f"\\{separator}", separator)) for part in parts]


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == "'" else text


def _parsed(text: str | None) -> list[Trait]:
    _, _, types, states, *_ = *split((text or "").strip(), "/"), "", "", ""
    pairs = zip_longest(_unnested(types), _unnested(states), fillvalue="")
    return [Trait(split(sort, ";"), state) for sort, state in pairs if sort]


def _unnested(text: str) -> list[str]:
    """Each level adds a backslash before the tab. A tab with more is in a trait that holds a whole piece."""
    found: list[list[str]] = [[]]
    for part in text.split("\t"):
        found[-1].append(bare := part.rstrip("\\"))
        if len(part) - len(bare) < len(found):
            found.append([])
    return ["\t".join(parts) for parts in found if parts]


class Traits:
    def __init__(self, root: Element, left: Counter[str]) -> None:
        self._prototypes = {
            each.get("name", ""): [trait for trait in _parsed(each.text) if trait[0] != "piece"]
            for each in root.iter("PrototypeDefinition")
        }
        self._left = left
        self._read = 0

    def of(self, slot: Element) -> list[Trait]:
        """With its prototypes written out."""
        return list(self._expanded(_parsed(slot.text), ()))

    def _expanded(self, traits: list[Trait], within: tuple[str, ...]) -> Iterator[Trait]:
        self._read += len(traits)
        if self._read > _MAX_TRAITS:
            raise PotError(f"The module's prototypes expand to more than {_MAX_TRAITS:,} traits.")
        for trait in traits:
            if trait[0] != "prototype":
                yield trait
            elif trait[1] not in self._prototypes or trait[1] in within or len(within) == _MAX_DEPTH:
                self._left["uses of a prototype that is missing, includes itself or lies too deep"] += 1
            else:
                yield from self._expanded(self._prototypes[trait[1]], (*within, trait[1]))
