"""VASSAL modules. docs/importing-vassal.md says what becomes of each part."""

from pathlib import Path

from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.vassal.module import opened
from pot_designer.importing.vassal.table import Table


def read(path: Path, choices: Choices) -> Imported:
    with opened(path, choices.art) as (root, images):
        return Table(root, images, path.stem, choices.progress).imported
