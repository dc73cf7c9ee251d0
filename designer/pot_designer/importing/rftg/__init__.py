"""Race for the Galaxy, from the user's own copy of the `cards.txt` that its open-source AI reads."""

from pathlib import Path

from pot.errors import PotError
from pot.package.faults import BadFile
from pot_designer.importing.cards.art import Art
from pot_designer.importing.cards.deck import Card, Layers, family, keys
from pot_designer.importing.cards.layout import Layout, back, whole
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.rftg import words
from pot_designer.importing.rftg.designs import LEVELS, Design, designs
from pot_designer.importing.rftg.table import table

_INKS = {"novelty": "#23739c", "rare": "#84542b", "gene": "#2f7a3d", "alien": "#8f7400", "any": "#6b4796"}


def read(path: Path, choices: Choices) -> Imported:
    if not 0 <= choices.expansion < len(LEVELS):
        raise PotError(f"--expansion must be from 0 to {len(LEVELS) - 1}, not {choices.expansion}.")
    found = designs(path)
    cards = [_card(design, choices.expansion) for design in found]
    starts = sum(card.count for card in cards if card.place == "start-worlds")
    if starts < 3:
        raise PotError(f"{path} has only {starts} start worlds. Is it cut short?")
    made, art = Imported({}), Art(choices.art, path.parent)
    faces = [_face(*each, art, made) for each in zip(found, cards, keys(cards), strict=True)]
    made.manifest = table(family(cards, faces, back("✦")), choices.expansion, starts)
    made.files = art.files
    made.guesses.append(f"The expansion: {choices.expansion} (to change it: --expansion)")
    made.came["designs"] = len(cards)
    made.came["pictures"] = len(art.files)
    for card in cards:
        made.came["promos, left in the box" if card.place == "box" else "cards in the deck"] += card.count
    made.left["designs with no copies in this expansion"] = sum(not card.count for card in cards)
    return made


def _card(design: Design, expansion: int) -> Card:
    level = str(min(design.copies))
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
        "ink": _INKS.get(design.good, "#4a5260" if design.type == "world" else "#27344d"),
    }
    place = "box" if "PROMO" in design.flags else "start-worlds" if "START" in design.flags else "deck"
    return Card(design.name, fields, design.count(expansion), level, place)


def _face(design: Design, card: Card, key: str, art: Art, made: Imported) -> Layers:
    try:
        picture = art.find(key) or art.find(card.name)
    except BadFile as error:
        made.left[f"picture of {card.name}, which {error}"] += 1
        picture = None
    if picture:
        card.fields["art"] = picture.file
    elif art.offered and card.count:
        made.left["designs with no picture, drawn with words alone"] += 1
    military = "MILITARY" in design.flags
    stats = {"defence" if military else "cost": "{cost}", "VP": "{vp}+?" if design.bonuses else "{vp}"}
    face = Layout(subtitle="{summary}", text="{text}", stats=stats, align="left").face(picture)
    if military:
        face.append({"shape": "rect", "stroke": "#d9342b", "line": 2})
    return whole(picture) or face
