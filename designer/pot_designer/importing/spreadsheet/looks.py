"""Chooses what a sheet's cards show: where each column goes, their colours and their pictures."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from urllib.parse import unquote

from pot.package.faults import BadFile
from pot.package.limits import MAX_TEXT
from pot_designer.importing.cards.art import Art
from pot_designer.importing.cards.deck import Card, Layers, literal
from pot_designer.importing.cards.layout import INKS, MOST_STATS, Layout, whole
from pot_designer.importing.imported import Imported
from pot_designer.importing.spreadsheet.columns import Column, is_prose, is_stat

_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_NAMED_MISSING = 10
_SHORT_TEXT = 120


def faces(
    cards: Sequence[Card], columns: Sequence[Column], roles: Mapping[str, Column], art: Art, made: Imported
) -> list[Layers]:
    """Also gives each card the fields that its face needs."""
    free = [column for column in columns if column.values and column not in roles.values()]
    colour = next((column for column in free if all(map(_COLOUR.fullmatch, column.values))), None)
    sections = any(card.group for card in cards)
    section = "section_" if any(column.field == "section" for column in columns) else "section"
    layout = _layout([c for c in free if c is not colour], roles, section if sections else "", made)
    kind = roles.get("type")
    groups = [card.group or (card.fields[kind.field] if kind else "") for card in cards]
    inks = {group: INKS[number % len(INKS)] for number, group in enumerate(sorted(set(groups)))}
    image, missing = roles.get("image"), set[str]()
    found = []
    for card, group in zip(cards, groups, strict=True):
        if sections:
            card.fields[section] = card.group
        card.fields["ink"] = _darkened(own) if colour and (own := card.fields[colour.field]) else inks[group]
        wanted = card.fields[image.field] if image else ""
        if "://" in wanted:
            wanted = unquote(wanted.partition("?")[0])
        try:
            picture, why = art.find(wanted or card.name), "was not found"
        except BadFile as error:
            picture, why = None, str(error)
        label = ""
        if picture:
            card.fields["art"] = picture.file
        elif wanted or (art.offered and not image) or why != "was not found":
            label = card.fields["art"] = re.split(r"[/\\]", wanted or card.name)[-1][:80]
            missing.add(label)
            which = label if len(missing) <= _NAMED_MISSING else "another picture"
            made.left[f"with a placeholder, as {which} {why}"] += 1
        bare = not (layout.text or layout.stats)
        parts = [part for part in layout.subtitle.split(" · ") if card.fields.get(part.strip("{}"))]
        # With one of its two parts, the subtitle would keep a stray dot.
        own_layout = replace(layout, subtitle=parts[0]) if len(parts) == 1 else layout
        found.append((bare and whole(picture)) or own_layout.face(picture, label and "{art}"))
    return found


def _darkened(colour: str) -> str:
    """Enough for white text to be read on it."""
    red, green, blue = channels = bytes.fromhex(colour[1:])
    share = 115 / max(0.3 * red + 0.59 * green + 0.11 * blue, 115)
    return "#" + bytes(round(channel * share) for channel in channels).hex()


def _layout(free: Sequence[Column], roles: Mapping[str, Column], section: str, made: Imported) -> Layout:
    stats = [column for column in free if is_stat(column)][:MOST_STATS]
    text: list[Column] = []
    room = MAX_TEXT
    for column in filter(None, (roles.get("text"), *(each for each in free if is_prose(each)))):
        room -= max(len(literal(value)) for value in column.values or [""]) + bool(text)
        if room >= 0 or not text:
            text.append(column)
    kind, note = roles.get("type"), roles.get("note")
    if kind and max(map(len, kind.values)) > 200:
        kind = None
    if unseen := [column.heading for column in free if column not in (*stats, *text)]:
        made.guesses.append(f"Kept as fields, but not drawn: {', '.join(unseen)}")
    return Layout(
        subtitle=" · ".join(f"{{{field}}}" for field in (section, kind and kind.field) if field),
        text="\n".join(f"{{{column.field}}}" for column in text),
        note=f"{{{note.field}}}" if note else "",
        stats={column.heading[:30]: f"{{{column.field}}}" for column in stats},
        window=0.65 if MAX_TEXT - room <= _SHORT_TEXT else 0.5,
    )
