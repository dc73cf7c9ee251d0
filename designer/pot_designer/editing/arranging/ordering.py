"""What is listed later lies higher."""

from dataclasses import replace

from pot.package.tree import KeyPath
from pot_designer.editing.arranging.entries import lineage
from pot_designer.editing.edit import Edit
from pot_designer.editing.rewriting import regrouped
from pot_designer.editing.source import Source
from pot_designer.editing.syntax import Group, Item


class _Reordering(Source):
    def shifted(self, path: KeyPath, last: bool) -> Source:
        def shift(holder: Item, indent: int | None) -> Item:
            group = holder.value
            assert isinstance(group, Group)
            items = list(group.items)
            item = items.pop(group.places[str(path[-1])])
            items.insert(len(items) if last else 0, item)
            if group.indent is None:  # Between brackets, the spacing belongs to the place.
                places = zip(items, group.items, strict=True)
                items = [replace(new, above=old.above, tail=old.tail) for new, old in places]
            return regrouped(holder, items, range(len(items)), indent)

        return self._changed(path[:-1], shift)


def reorder(edit: Edit, path: KeyPath, last: bool) -> None:
    """List an entry, with its comments, first or last in its family; and that family likewise."""
    for entry in lineage(path):
        if entry[-1] in edit.after.source.keys(entry[:-1]) and edit.get((*entry[:-2], "rows")) is None:
            edit.set_text(_Reordering(edit.after.source._whole).shifted(entry, last).text)
