"""Race for the Galaxy, from the user's own copy of the `cards.txt` that its open-source AI reads."""

from pathlib import Path

from pot.errors import PotError
from pot.package.faults import BadFile
from pot.package.limits import MAX_TEXT
from pot_designer.importing.cards.art import Art
from pot_designer.importing.cards.deck import Card, keys
from pot_designer.importing.cards.layout import Layout, back
from pot_designer.importing.cards.rows import Row, written
from pot_designer.importing.imported import Choices, Imported, Line
from pot_designer.importing.rftg import words
from pot_designer.importing.rftg.designs import LEVELS, Design, designs
from pot_designer.importing.rftg.table import HAND, table

_INKS = {"novelty": "#23739c", "rare": "#84542b", "gene": "#2f7a3d", "alien": "#8f7400", "any": "#6b4796"}


def read(path: Path, choices: Choices) -> Imported:
    if not 0 <= choices.expansion < len(LEVELS):
        raise PotError(f"--expansion must be from 0 to {len(LEVELS) - 1}, not {choices.expansion}.")
    found = designs(path)
    if not any(choices.expansion in design.copies for design in found):
        raise PotError(f"{path} has no cards of expansion {choices.expansion}.")
    cards = [_card(path, design, choices.expansion) for design in found]
    starts = sum(card.count for card in cards if card.fields["place"] == "start-worlds")
    playing = sum(card.count for card in cards if card.fields["place"] != "box")
    # One start world must be left over, since dealing the rest from an empty pile is a fault.
    if (most := min(starts - 1, playing // (HAND + 1))) < 2:
        raise PotError(f"{path} has only {starts} start worlds, and {playing} cards in all. Is it cut short?")
    made, art = Imported({}), Art(choices.art, path.parent)
    rows = [_row(card, key, art, made) for card, key in zip(cards, keys(cards), strict=True)]
    stats = {"cost": "{price}", "defence": "{defence}", "VP": "{worth}"}
    layout = Layout(
        subtitle=("{summary}",), text="{text}", stats=stats, align="left", shared=("cost", "defence")
    )
    face = layout.face(art.aspects(), missing="", may_fill=True)
    face.append(Line({"shape": "rect", "stroke": "#d9342b", "line": 2, "if": "{defence}"}))
    deck = {"rows": "cards.csv", "count": "{count}", "in": "{place}", "back": back("✦"), "face": face}
    made.manifest = table(deck, choices.expansion, most)
    made.files = art.files | {"cards.csv": written(rows).encode()}
    made.guesses.append(f"The expansion: {choices.expansion} (to change it: --expansion)")
    made.came["designs"] = len(cards)
    made.came["pictures"] = len(art.files)
    for card in cards:
        promo = card.fields["place"] == "box"
        made.came["promos, left in the box" if promo else "cards in the deck"] += card.count
    made.left["designs with no copies in this expansion"] = sum(not card.count for card in cards)
    return made


def _card(path: Path, design: Design, expansion: int) -> Card:
    level, military = str(min(design.copies)), "MILITARY" in design.flags
    fields = {
        "type": design.type,
        "cost": design.cost,
        "vp": design.vp,
        "good": design.good,
        "flags": " ".join(design.flags),
        "powers": "\n".join(design.powers),
        "bonuses": "\n".join(design.bonuses),
        "expansion": level,
        "summary": words.summary(design),
        "text": words.rules(design),
        "price": "" if military else design.cost,
        "defence": design.cost if military else "",
        "worth": f"{design.vp}+?" if design.bonuses else design.vp,
        "ink": _INKS.get(design.good, "#4a5260" if design.type == "world" else "#27344d"),
    }
    if max(map(len, fields.values())) > MAX_TEXT:
        raise PotError(f"{path}, line {design.line}: this design takes over {MAX_TEXT:,} characters to tell.")
    fields["place"] = (
        "box" if "PROMO" in design.flags else "start-worlds" if "START" in design.flags else "deck"
    )
    return Card(design.name, fields, design.count(expansion), level)


def _row(card: Card, key: str, art: Art, made: Imported) -> Row:
    try:
        picture = art.find(key) or art.find(card.name)
    except BadFile as error:
        made.left[f"pictures left out: that of {card.name} {error}"] += 1
        picture = ""
    if not picture and art.offered and card.count:
        made.left["designs with no picture, drawn with words alone"] += 1
    return {"key": key} | card.row() | {"art": picture}
