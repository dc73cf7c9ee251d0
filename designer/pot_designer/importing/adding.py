"""A spreadsheet as a further deck of the game that is being edited."""

from pathlib import Path
from textwrap import wrap

from pot.model.game import COMMON
from pot.package.looks import CARD
from pot.package.naming import portable
from pot_designer.editing.document import Document
from pot_designer.importing.cards.deck import piles, slug
from pot_designer.importing.imported import Choices
from pot_designer.importing.spreadsheet import ImportedSheet
from pot_designer.importing.spreadsheet.memory import Link, link

_GAP = 25


def deck_key(document: Document, file: Path) -> str:
    """One that no piece has, and no CSV: the designer's own sheet may lie in the game's folder."""
    name = wrap(slug(file.stem) or "cards", 15)[0].rstrip("-")  # Whole words, as the piles are named by it.
    name = portable(name)
    key, number = document.free_key(("pieces",), name), 1
    while document.read(f"{key}.csv") is not None:
        number += 1
        key = document.free_key(("pieces",), f"{name}-{number}")
    return key


def add_deck(document: Document, made: ImportedSheet, file: Path, choices: Choices) -> None:
    """As one step, with a shuffled pile and a discard pile below the containers that are there."""
    ((key, entry),) = made.manifest["pieces"].items()
    width, height = choices.size or CARD
    others = (
        [each for each in document.game.containers.values() if each.area == COMMON] if document.game else []
    )
    y = round(max((each.y + each.height / 2 + _GAP + height / 2 for each in others), default=0))
    link(made.memory.token, document.folder, Link.to(file, choices.art))
    with document.editing(f"Import {file.name}") as edit:
        for path, data in made.files.items():
            edit.write_file(path, data)
        names = {pile: edit.free_key(("containers",), f"{key}-{pile}") for pile in piles()}
        for pile, container in piles(width).items():
            container.update(at=[container["at"][0], y], accepts=key)
            if "refill" in container:
                container["refill"] = names[container["refill"]]
            edit.set(("containers", names[pile]), container)
        edit.set(("pieces", key), entry | {"in": names["deck"]})
        steps, shuffle = edit.get(("setup",)), {"shuffle": names["deck"]}
        if isinstance(steps, list):
            edit.set(("setup", len(steps)), shuffle)
        else:
            edit.set(("setup",), [steps, shuffle] if steps else [shuffle])
        edit.select([("pieces", key)])
