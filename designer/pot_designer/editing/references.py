"""Renames and removes entries, together with all that refers to them. Variants are followed too."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

from pot.errors import PotError
from pot.model.game import BOX, COMMON, Game
from pot.model.geometry import turned
from pot.package import PackageError
from pot.package.builder import Built
from pot.package.faults import Report
from pot.package.files import MANIFEST, Files
from pot.package.limits import MAX_NAME
from pot.package.manifest import Manifest
from pot.package.seats import HAND
from pot.package.tree import KeyPath
from pot.package.values import NUMBER
from pot_designer.editing.edit import Edit

_SELECTIONS = {"grids": ("on", "attracts"), "containers": ("on", "accepts", "supply")}
_STEP = ("shuffle", "from", "to")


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
    if key in (_piece_keys(edit) if section == "pieces" else places):
        raise PotError(f"There is another '{key}' already.")
    if section == "pieces":
        _pin_key(edit, path)
    elif section == "containers" and (template := _template_for(edit, old)):
        raise PotError(f"Pieces start in it by the template {template}. Change that first.")
    for site in _sites(edit, section):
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


def remove(edit: Edit, path: KeyPath) -> None:
    """Take an entry away, and mend or drop what referred to it. Of one list, remove the last entry first."""
    match path:
        case ():
            return
        case ("pieces", *_, "kinds", str(row)) if edit.get((*path[:-2], "rows")):
            left_out = (*path[:-2], "except")
            _remove_pieces(edit, path, lambda: edit.set(left_out, [*listed(edit.get(left_out)), row]))
        case ("pieces", _, _, _, *_) if _is_last(edit.get(path[:-1]), path[-1]):
            remove(edit, path[:-2])
        case ("pieces", _, *_):
            _remove_pieces(edit, path, lambda: None)
        case ("grids", str(key)):
            _leave_grid(edit, key)
            _remove_place(edit, path)
        case ("containers", str(key)):
            _leave_container(edit, key)
            _remove_place(edit, path)
        case _:
            edit.set(path, None)
    edit.select(each for each in edit.after.selection if each[: len(path)] != path)


def piece_entries(
    get: Callable[[KeyPath], Any], root: KeyPath = ()
) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    """Every entry under `pieces`: families before their kinds, and those before their copies."""
    for key, entry in _mapping(get((*root, "pieces"))).items():
        yield from walk((*root, "pieces", key), entry)


def walk(path: KeyPath, entry: Any) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    yield path, (entry := _mapping(entry))
    for key, each in _mapping(entry.get("kinds")).items():
        yield from walk((*path, "kinds", key), each)
    for index, each in enumerate(listed(entry.get("copies"))):
        yield (*path, "copies", index), _mapping(each)


def _is_last(group: Any, step: str | int) -> bool:
    """A family with no kinds, or a kind with no copies, would be nothing."""
    return list(_mapping(group)) == [step] if isinstance(step, str) else len(listed(group)) == 1


def roots(edit: Edit) -> list[KeyPath]:
    """The package itself, and each of its variants."""
    return [(), *(("variants", index) for index in range(len(listed(edit.get(("variants",))))))]


def _sites(edit: Edit, section: str) -> list[KeyPath]:
    """The values that may name something of a section. Later steps come first, so that any can be dropped."""
    sites: list[KeyPath] = []
    for root in roots(edit):
        for part, keys in _SELECTIONS.items():
            keys = keys if section == "pieces" else ("refill",)
            sites += [(*root, part, name, key) for name in _mapping(edit.get((*root, part))) for key in keys]
        if section != "pieces":
            key = "at" if section == "grids" else "in"
            sites += [(*path, key) for path, entry in piece_entries(edit.get, root) if key in entry]
            steps = reversed(range(len(listed(edit.get((*root, "setup"))))))
            sites += [(*root, "setup", index, key) for index in steps for key in _STEP]
    return [site for site in sites if edit.get(site) is not None]


def _piece_keys(edit: Edit) -> set[str]:
    entries = list(piece_entries(edit.get))
    sets = {entry["set"] for _, entry in entries if isinstance(entry.get("set"), str)}
    return sets | {key for path, _ in entries if isinstance(key := path[-1], str)}


def _template_for(edit: Edit, container: str) -> str:
    """An `in` such as "{value}s" that names the container, and cannot follow it to another key."""
    for path, entry in piece_entries(edit.get):
        if isinstance(place := entry.get("in"), str) and "{" in place and (built := _build(edit)):
            for start, origin in zip(built.game.starts, built.origins, strict=True):
                if origin.path[: len(path)] == path and _base(start.place) == container != _base(place):
                    return place
    return ""


def _pin_key(edit: Edit, path: KeyPath) -> None:
    """A face such as `art/{key}.svg` must go on naming the file that it did."""
    chain = [_mapping(edit.get(path[:size])) for size in range(2, len(path) + 1, 2)]
    entry = {key: value for each in chain for key, value in each.items()}
    if "kinds" not in chain[-1] and not {"each", "rows", "key", "set"} & set(entry):
        for key in ("face", "faces", "back", "at", "in"):
            pinned = mapped(entry.get(key), lambda text: text.replace("{key}", str(path[-1])))
            if pinned != entry.get(key):
                edit.set((*path, key), pinned)


def _remove_pieces(edit: Edit, path: KeyPath, leave_out: Callable[[], None]) -> None:
    words = [word for site in _sites(edit, "pieces") for word in listed(edit.get(site))]
    if _stands_apart(edit, path, words):
        _drop(edit, path)
        return
    written, stocked, board = _piece_keys(edit), _stocked(edit), _mapping(edit.get(path))
    # Only building the game tells which kinds a sheet, a set or an `each` makes.
    made = any(not isinstance(word, str) or _base(word) not in written for word in words)
    before = _build(edit) if made else None
    leave_out()
    _drop(edit, path)
    after = _build(edit) if before else None
    gone = written - _piece_keys(edit)

    def lost(word: Any) -> bool:
        if isinstance(word, str) and _base(word) in gone:
            return True
        return bool(before and after and _selects(word, before.game) and not _selects(word, after.game))

    for site in _sites(edit, "pieces"):
        if _trim(edit, site, lost):
            if site[-1] == "supply":
                remove(edit, site[:-1])
            elif site[-1] == "on":
                _step_off(edit, site[:-1], board)
    if emptied := stocked - _stocked(edit):
        for site in _sites(edit, "containers"):
            if site[-1] == "from" and _names(edit.get(site), emptied):
                edit.set(site[:-1], None)


def _stands_apart(edit: Edit, path: KeyPath, words: list[Any]) -> bool:
    """Whether an entry is one loose kind that no selection can name, so that no other need be looked at."""
    keys = {key for root in roots(edit) for key in _mapping(edit.get((*root, *path)))}
    return (
        len(path) == 2
        and keys.isdisjoint(("kinds", "copies", "rows", "set", "each", "key", "in"))
        and all(_base(word) != path[1] if isinstance(word, str) else "fields" not in keys for word in words)
    )


def _stocked(edit: Edit) -> set[str]:
    """The places that something starts in, or is dealt to."""
    sites = (site for site in _sites(edit, "containers") if site[-1] in ("in", "to"))
    return {_base(word) for site in sites for word in listed(edit.get(site)) if isinstance(word, str)}


def _selects(word: Any, game: Game) -> bool:
    if isinstance(word, dict):
        return all(
            any(field in kind.fields and (".." in text or kind.fields[field] == text) for kind in game.kinds)
            for field, texts in word.items()
            for text in listed(texts)
        )
    return isinstance(word, str) and any(_base(kind.key) == _base(word) for kind in game.kinds)


def _step_off(edit: Edit, path: KeyPath, board: dict[str, Any]) -> None:
    """What stood on a board stays where it was."""
    (left, top), (x, y) = point(board.get("at")), point(edit.get((*path, "at")))
    if left or top:
        edit.set((*path, "at"), [left + x, top + y])
    if _names(board.get("in"), [HAND]):
        edit.set((*path, "in"), board["in"])


def _leave_container(edit: Edit, key: str) -> None:
    """Its pieces lie where it stood."""
    container = _mapping(edit.get(("containers", key)))
    for site in _sites(edit, "containers"):
        if site[-1] == "in" and _names(edit.get(site), [key]):
            entry = edit.get(site[:-1])
            edit.set(site, container.get("in") or (COMMON if len(site) > 3 else None))
            if not any("in" in each for _, each in list(walk((), entry))[1:]):
                edit.set((*site[:-1], "at"), container.get("at"))


def _leave_grid(edit: Edit, key: str) -> None:
    """Pieces on its points get the same positions as numbers."""
    sites = [site for site in _sites(edit, "grids") if site[0] == "pieces"]
    if not sites or not (built := _build(edit)):
        return
    game = built.game
    points = {name for grid in game.grids if _base(grid.name) == key for name in grid.points}
    spots: dict[KeyPath, dict[int, list[float]]] = {}
    for start, origin in zip(game.starts, built.origins, strict=True):
        if origin.seat <= 1:
            turn = game.seats[0].angle if origin.seat and start.place == COMMON else 0
            spots.setdefault(origin.path, {})[origin.spot] = list(turned(start.x, start.y, -turn))
    for site in sites:
        words = [word.partition("/") for word in listed(edit.get(site)) if isinstance(word, str)]
        if point(edit.get(site)) == (0, 0) and any(
            _base(first) == key if slash else first.partition("..")[0] in points for first, slash, _ in words
        ):
            found = next(
                (list(each.values()) for at, each in spots.items() if at[: len(site) - 1] == site[:-1]), []
            )
            edit.set(site, found[0] if len(found) == 1 else found or None)


def _remove_place(edit: Edit, path: KeyPath) -> None:
    for site in _sites(edit, str(path[0])):
        if site[-1] not in ("in", "at") and _trim(edit, site, lambda word: _names(word, path[-1:])):
            edit.set(site[:-1] if site[-1] in _STEP else site, None)
    _drop(edit, path)
    for section in ("setup",), path[:1]:
        if not edit.get(section):
            edit.set(section, None)


def _drop(edit: Edit, path: KeyPath) -> None:
    # A variant replaces a list whole, so its indexes are its own.
    for root in roots(edit) if isinstance(path[-1], str) else [()]:
        edit.set((*root, *path), None)


def _trim(edit: Edit, site: KeyPath, lost: Callable[[Any], bool]) -> bool:
    """Take the lost words out of a list. True if none is left."""
    words = listed(edit.get(site))
    if (kept := [word for word in words if not lost(word)]) != words:
        edit.set(site, kept or None)
    return bool(words and not kept)


def _build(edit: Edit) -> Built | None:
    """The default game as the edit stands, faults and all."""

    class Edited:
        def read(self, path: str) -> bytes | None:
            return edit.after.source.text.encode() if path == MANIFEST else edit.read(path)

        def beside(self, path: str) -> list[str]:
            return []

    try:
        manifest = Manifest(Files(Edited()), Report())
        return manifest.game(*next(manifest.combinations()), Report())
    except PackageError:
        return None


def mapped(value: Any, change: Callable[[str], str], deep: bool = True) -> Any:
    if isinstance(value, list):
        return [mapped(each, change, deep) for each in value]
    if isinstance(value, dict) and deep:
        return {key: mapped(each, change, deep) for key, each in value.items()}
    return change(value) if isinstance(value, str) else value


def point(value: Any) -> tuple[float, float]:
    """The centre, unless it is given as two numbers."""
    numbers = [float(each) for each in listed(value) if isinstance(each, str) and NUMBER.fullmatch(each)]
    return (numbers[0], numbers[1]) if len(numbers) == 2 else (0, 0)


def _names(word: Any, keys: Collection[object]) -> bool:
    return isinstance(word, str) and _base(word) in keys


def _base(word: str) -> str:
    """Without the seat: `tricks:2` is a copy of `tricks`."""
    return word.partition(":")[0]


def listed(value: Any) -> list[Any]:
    """A list of one needs no brackets, and `none` takes away what a family or the top level gives."""
    return value if isinstance(value, list) else [] if value in (None, "none") else [value]


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
