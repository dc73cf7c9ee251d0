"""A list of cards: their keys, and the piles that they lie in."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from unicodedata import normalize

from pot.package.limits import MAX_NAME
from pot.package.looks import CARD
from pot_designer.importing.cards.rows import Row
from pot_designer.importing.imported import Line

Layers = list[Line]


@dataclass
class Card:
    name: str
    fields: dict[str, str]
    count: int = 1
    group: str = ""
    """What tells it from a namesake, such as its section."""

    def row(self) -> Row:
        return {
            "name": " ".join(self.name.split())[:MAX_NAME].strip(),
            "count": str(self.count),
            **self.fields,
        }


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", normalize("NFKC", text[:500]).casefold()))[:30].rstrip("-")


def literal(text: str) -> str:
    """So that the package does not take its braces for a template's."""
    return text.replace("{", "{{").replace("}", "}}")


def keys(cards: Sequence[Card], taken: Collection[str] = (), prefix: str = "") -> list[str]:
    """Each is as short as is unique. All namesakes get a longer one, so that order never decides."""
    found = [prefix + (slug(card.name) or "card") for card in cards]
    endings: tuple[Callable[[Card], str], ...] = (lambda card: slug(card.group)[:20], _digest)
    for ending in endings:
        uses = Counter([*found, *taken])
        found = [
            key if uses[key] == 1 else f"{key}-{ending(card)}".rstrip("-")
            for key, card in zip(found, cards, strict=True)
        ]
    # A card that has been edited still holds the key that its first cells gave it.
    for place in range(len(found)):
        while found[place] in taken:
            found[place] += "x"
    return found


def piles(width: float = CARD[0]) -> dict[str, Any]:
    apart = round(width / 2 + 8.5)
    return {
        "deck": Line(at=[-apart, 0], accepts="cards", facing="down", refill="discards"),
        "discards": Line(at=[apart, 0], accepts="cards", facing="up"),
    }


def _digest(card: Card) -> str:
    return sha256(repr((card.name, card.group, sorted(card.fields.items()))).encode()).hexdigest()[:8]
