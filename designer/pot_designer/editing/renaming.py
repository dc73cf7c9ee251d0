"""Gives an entry another key, which all that refers to it follows."""

import re
from functools import partial

from pot.errors import PotError
from pot.model.game import BOX, COMMON
from pot.package.limits import MAX_NAME
from pot.package.seats import HAND
from pot.package.tree import KeyPath
from pot_designer.editing.edit import Edit
from pot_designer.editing.references import built_from, piece_keys, roots, sites_of
from pot_designer.editing.values import as_mapping, mapped, piece_entries, unseated


def rename(edit: Edit, path: KeyPath, key: str) -> None:
    """Give a piece, a grid or a container another key. Raises PotError if it cannot have that one."""
    section, old = str(path[0]), str(path[-1])
    if key == old:
        return
    if key in (COMMON, BOX, HAND) or not re.fullmatch(rf"(?!none$|.*\.\.)[^:/{{}}]{{1,{MAX_NAME}}}", key):
        raise PotError(
            f"A key has 1 to {MAX_NAME} characters, no : / {{ }} or .., and is not table, box or hand."
        )
    places = [*(edit.get(("grids",)) or ()), *(edit.get(("containers",)) or ())]
    if key in (piece_keys(edit) if section == "pieces" else places):
        raise PotError(f"There is another '{key}' already.")
    if section == "pieces":
        _pin_key(edit, path)
    elif section == "containers" and (template := _template_for(edit, old)):
        raise PotError(f"Pieces start in it by the template {template}. Change that first.")
    for site in sites_of(edit, section):
        # A point is named after its grid only before a slash.
        after = "(?=(:\\d+)?/)" if site[-1] == "at" else "(?=(:\\d+)?$)"
        pattern = re.compile(f"^{re.escape(old)}{after}")
        edit.set(site, mapped(edit.get(site), partial(pattern.sub, lambda _: key), deep=False))
    for root in roots(edit):
        edit.rename((*root, *path), key)
    size = len(path)
    edit.select(
        (*path[:-1], key, *each[size:]) if each[:size] == path else each for each in edit.after.selection
    )


def _template_for(edit: Edit, container: str) -> str:
    """An `in` such as "{value}s" that names the container, and cannot follow it to another key."""
    for path, entry in piece_entries(edit.get):
        if isinstance(place := entry.get("in"), str) and "{" in place and (built := built_from(edit)):
            for start, origin in zip(built.game.starts, built.origins, strict=True):
                if origin.path[: len(path)] == path and unseated(start.place) == container != unseated(place):
                    return place
    return ""


def _pin_key(edit: Edit, path: KeyPath) -> None:
    """A face such as `art/{key}.svg` must go on naming the file that it did."""
    chain = [as_mapping(edit.get(path[:size])) for size in range(2, len(path) + 1, 2)]
    entry = {key: value for each in chain for key, value in each.items()}
    if "kinds" not in chain[-1] and not {"each", "rows", "key", "set"} & set(entry):
        for key in ("face", "faces", "back", "at", "in"):
            pinned = mapped(entry.get(key), lambda text: text.replace("{key}", str(path[-1])))
            if pinned != entry.get(key):
                edit.set((*path, key), pinned)
