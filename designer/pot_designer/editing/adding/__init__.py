"""All that can be added to a game: new things, shared sets and pictures."""

from pot_designer.editing.adding.files import add_files
from pot_designer.editing.adding.offers import ADDITIONS
from pot_designer.editing.adding.palette import Palette
from pot_designer.editing.adding.placing import At

__all__ = ["ADDITIONS", "At", "Palette", "add_files"]
