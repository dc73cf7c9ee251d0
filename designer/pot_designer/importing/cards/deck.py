"""A list of cards as an entry of `pieces`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from unicodedata import normalize

from pot.package.limits import MAX_NAME

Layers = list[dict[str, Any]]


@dataclass
class Card:
    name: str
    fields: dict[str, str]
    count: int = 1
    group: str = ""
    """What tells it from a namesake, such as its section."""
    place: str = "deck"


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", normalize("NFKC", text).casefold()))[:30].rstrip("-")


def literal(text: str) -> str:
    """So that the package does not take its braces for a template's."""
    return text.replace("{", "{{").replace("}", "}}")


def keys(cards: Sequence[Card]) -> list[str]:
    """Each is as short as is unique. All namesakes get a longer one, so that order never decides."""
    found = [slug(card.name) or "card" for card in cards]
    endings: tuple[Callable[[Card], str], ...] = (lambda card: slug(card.group), _digest)
    for ending in endings:
        uses = Counter(found)
        found = [
            key if uses[key] == 1 else f"{key}-{ending(card)}".rstrip("-")
            for key, card in zip(found, cards, strict=True)
        ]
    return found


def family(cards: Sequence[Card], faces: Sequence[Layers], back: Layers) -> dict[str, Any]:
    """Cards that have the same template share an entry, so that it is edited in one place."""
    layouts: dict[str, dict[str, Any]] = {}
    for key, card, face in zip(keys(cards), cards, faces, strict=True):
        kind: dict[str, Any] = {"name": literal(" ".join(card.name.split())[:MAX_NAME]), "count": card.count}
        if card.place != "deck":
            kind["in"] = card.place
        kind["fields"] = {field: literal(text) for field, text in card.fields.items()}
        layouts.setdefault(repr(face), {"face": face, "kinds": {}})["kinds"][key] = kind
    named = {f"layout-{number}": layout for number, layout in enumerate(layouts.values(), 1)}
    return {"in": "deck", "back": back, "kinds": named}


def piles() -> dict[str, Any]:
    return {
        "deck": {"at": [-40, 0], "accepts": "cards", "facing": "down", "refill": "discards"},
        "discards": {"at": [40, 0], "accepts": "cards", "facing": "up"},
    }


def _digest(card: Card) -> str:
    return sha256(repr((card.name, sorted(card.fields.items()))).encode()).hexdigest()[:10]
