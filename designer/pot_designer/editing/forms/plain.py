"""The simplest face: one colour and a label. It suits any outline and size, as it has no frames."""

from typing import Any

from pot.table.theme import ink_on
from pot_designer.editing.forms.choosing import to_colour


def plain_layers(colour: str, text: str = "", size: float = 5) -> list[dict[str, Any]]:
    words = {"text": text, "size": size, "colour": ink_for(colour), "bold": True}
    return [{"shape": "rect", "fill": colour}, *([words] if text else [])]


def ink_for(colour: str) -> str:
    paper = to_colour(colour)
    return "black" if paper.isValid() and ink_on(paper).lightness() < 128 else "white"
