"""Chooses what a sheet's cards show: where each column goes, their colours and their pictures."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from pot.package.faults import BadFile
from pot.package.limits import MAX_TEXT
from pot.package.values import COLOURS
from pot_designer.importing.cards.art import Art
from pot_designer.importing.cards.deck import Card
from pot_designer.importing.cards.layout import INKS, MOST_STATS, Layout
from pot_designer.importing.cards.rows import Row
from pot_designer.importing.imported import Imported
from pot_designer.importing.spreadsheet.cells import tidied
from pot_designer.importing.spreadsheet.columns import Column, is_colour, is_prose, is_stat
from pot_designer.importing.spreadsheet.memory import Memory
from pot_designer.importing.spreadsheet.table import Table
from pot_designer.progress import Progress

ADDED = ("key", "ink", "art", "missing")
"""The fields that are worked out, and not copied from cells."""
_NAMED_MISSING = 10
_SHORT_TEXT = 120


def colour(cards: Sequence[Card], table: Table, memory: Memory) -> None:
    """Gives each card its `ink`, and its `section` if there are any."""
    kind, own = (_field(table, role) for role in ("type", "colour"))
    groups = [card.group or card.fields.get(kind, "") for card in cards]
    for group in sorted(set(groups) - set(memory.inks)):
        memory.inks[group] = INKS[len(memory.inks) % len(INKS)]
    sections = any(card.group for card in cards)
    for card, group in zip(cards, groups, strict=True):
        if sections:
            card.fields["section"] = card.group
        ink = card.fields.get(own, "")
        card.fields["ink"] = (
            _darkened(ink) if is_colour(ink) else ink if ink in COLOURS else memory.inks[group]
        )


def illustrate(
    cards: Sequence[Card], table: Table, art: Art, progress: Progress, optional: bool
) -> dict[int, str]:
    """Gives each card its `art`, or says in `missing` what was looked for. Returns why, by their places.

    An `optional` folder may be there for icons alone, so it counts only once it has some card's picture.
    """
    if not (image := _field(table, "image")) and not (
        art.offered and (not optional or any(art.has(card.name) for card in cards))
    ):
        return {}
    lacking = {}
    for done, card in enumerate(cards):
        progress(done, len(cards), "Finding pictures")
        wanted = card.fields.get(image) or (table.exported and card.fields.get("missing")) or card.name
        if "://" in wanted:
            wanted = tidied(unquote(wanted.partition("?")[0]))
        picture, why = _found(art, wanted)
        # A path is known by its last part, but a name such as Fire/Ice is no path.
        short = wanted if wanted == card.name else re.split(r"[/\\]", wanted)[-1]
        label = "" if picture else short[:80].strip()
        card.fields.update(art=picture, missing=label)
        if not picture:
            lacking[done] = why
    return lacking


def follow_renames(rows: Sequence[Row], earlier: Sequence[Row], art: Art, memory: Memory) -> None:
    """A card whose new name finds no picture keeps that of its old name."""
    names = {row["key"]: row["name"] for row in earlier if row.get("art")} | memory.former
    memory.former = {}
    for row in rows:
        name = names.get(row["key"], row["name"])
        if row.get("missing") == row["name"] != name and (picture := _found(art, name)[0]):
            row.update(art=picture, missing="")
            memory.former[row["key"]] = name


def report_placeholders(rows: Sequence[Row], lacking: Mapping[int, str], made: Imported) -> None:
    missing = set[str]()
    for place, why in lacking.items():
        if not rows[place]["art"]:
            missing.add(label := rows[place]["missing"])
            which = label if len(missing) <= _NAMED_MISSING else "another picture"
            made.left[f"cards with a placeholder: {which} {why}"] += 1


def back_picture(rows: Sequence[Row], art: Art) -> str:
    """The one called `back`, unless it is a card's."""
    picture = _found(art, "back")[0]
    return "" if any(row.get("art") == picture for row in rows) else picture


def _found(art: Art, wanted: str) -> tuple[str, str]:
    """The picture, or else why there is none."""
    try:
        return art.find(wanted), "was not found"
    except BadFile as error:
        return "", str(error)


def layout(cards: Sequence[Card], table: Table, size: tuple[float, float], made: Imported) -> Layout:
    roles = {role: column for role, column in table.roles.items() if column.values}
    free = [c for c in table.columns if c.values and c not in roles.values()]
    free = [column for column in free if column.field not in (*ADDED, "section")]
    stats = [column for column in free if is_stat(column)][:MOST_STATS]
    text: list[Column] = []
    room = MAX_TEXT
    for column in filter(None, (roles.get("text"), *(each for each in free if is_prose(each)))):
        room -= max(map(len, column.values)) + bool(text)
        if room >= 0 or not text:
            text.append(column)
    if not text and "text" in table.roles:
        text.append(table.roles["text"])  # Still empty, but it will not stay so.
    if unseen := [column.heading for column in free if column not in (*stats, *text)]:
        made.guesses.append(f"Kept as fields, but not drawn: {', '.join(unseen)}")
    subtitle = ["{section}"] if "section" in cards[0].fields else []
    if "type" in roles and max(map(len, roles["type"].values)) <= 200:
        subtitle.append(_blank(roles["type"], table))
    window = 0.65 if MAX_TEXT - room <= _SHORT_TEXT else 0.5
    return Layout(
        subtitle=tuple(subtitle),
        text="\n".join(_blank(column, table) for column in text),
        note=_blank(roles["note"], table) if "note" in roles else "",
        stats={column.heading[:30]: _blank(column, table) for column in stats},
        window=window if any(card.fields.get("art") for card in cards) else 0.4,
        size=size,
    )


def _blank(column: Column, table: Table) -> str:
    stored = next((role for role in ("name", "count") if table.roles.get(role) is column), column.field)
    return f"{{{stored}}}"


def _field(table: Table, role: str) -> str:
    return table.roles[role].field if role in table.roles else ""


def _darkened(colour: str) -> str:
    """Enough for white text to be read on it."""
    red, green, blue = channels = bytes.fromhex(colour[1:])
    share = 115 / max(0.3 * red + 0.59 * green + 0.11 * blue, 115)
    return "#" + bytes(int(channel * share) for channel in channels).hex()
