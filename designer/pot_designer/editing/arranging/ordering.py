"""What is listed later lies higher."""

from pot.package.tree import KeyPath
from pot_designer.editing.arranging.entries import lineage
from pot_designer.editing.edit import Edit


def reorder(edit: Edit, path: KeyPath, last: bool) -> None:
    """List an entry, with its comments, first or last in its family; and that family likewise."""
    for entry in lineage(path):
        if edit.get((*entry[:-2], "rows")) is None:
            edit.move(entry, len(edit.after.source.keys(entry[:-1])) if last else 0)
