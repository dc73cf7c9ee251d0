"""Makes `[fire]` or `{fire}` in a card's cells an icon, if the art folder has a picture of that name."""

from collections.abc import Mapping, Sequence

from pot.package.faults import BadFile
from pot.package.layers import BRACKETED
from pot.package.limits import MAX_NAME
from pot.package.tree import KeyPath
from pot_designer.editing.source import Source
from pot_designer.editing.values import as_list
from pot_designer.importing.cards.art import Art
from pot_designer.importing.cards.deck import Card
from pot_designer.importing.imported import Imported

Icons = dict[str, dict[str, str]]
"""By field, and then by word: the picture in the package."""


def find_icons(cards: Sequence[Card], art: Art, made: Imported) -> Icons:
    icons: Icons = {}
    for field in cards[0].fields if art.offered else ():
        marked = {word[1:-1] for card in cards for word in BRACKETED.findall(card.fields[field])}
        for word in sorted(marked):
            try:
                if len(word) <= MAX_NAME and word == " ".join(word.split()) and (file := art.find(word)):
                    icons.setdefault(field, {})[word] = file
            except BadFile as error:
                made.left[f"icons shown as words: {word} {error}"] = 1
    if words := words_of(icons):
        made.came[f"icons: {', '.join(words)}"] = len(words)
    return icons


def words_of(icons: Icons) -> list[str]:
    return sorted({word for words in icons.values() for word in words})


def shown_by(layer: object, icons: Icons) -> dict[str, str]:
    """The icons of the fields that a layer has in its text."""
    text = str(layer.get("text")) if isinstance(layer, Mapping) else ""
    return {word: file for field in icons if f"{{{field}}}" in text for word, file in icons[field].items()}


def with_icons(source: Source, rows: str, icons: Icons, earlier: Icons) -> Source:
    """An icon that the designer has chosen or taken away since the `earlier` import stays so."""
    for key in source.keys(("pieces",)):
        if source.get(("pieces", key, "rows")) != rows:
            continue
        face: tuple[str, ...] = "pieces", key, "face"
        if source.get((*face, "layers")) is not None:
            face += ("layers",)
        layers = source.get(face)
        for place, layer in enumerate(as_list(layers)):
            path: KeyPath = (*face, place, "icons") if isinstance(layers, list) else (*face, "icons")
            before = shown_by(layer, earlier)
            for word, file in shown_by(layer, icons).items():
                if source.get((*path, word)) == before.get(word) != file:
                    source = source.set((*path, word), file)
    return source
