"""Takes an entry away, and mends or drops all that refers to it."""

from collections.abc import Callable
from typing import Any

from pot.model.game import COMMON, Game
from pot.model.geometry import turned
from pot.package.seats import HAND
from pot.package.tree import KeyPath
from pot_designer.editing.edit import Edit
from pot_designer.editing.references import STEP, built_from, is_among, piece_keys, roots, sites_of
from pot_designer.editing.values import as_list, as_mapping, point, unseated, walk


def remove(edit: Edit, path: KeyPath) -> None:
    """Take an entry away, and mend or drop what referred to it. Of one list, remove the last entry first."""
    match path:
        case ():
            return
        case ("pieces", *_, "kinds", str(row)) if edit.get((*path[:-2], "rows")):
            left_out = (*path[:-2], "except")
            _remove_pieces(edit, path, lambda: edit.set(left_out, [*as_list(edit.get(left_out)), row]))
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


def _is_last(group: Any, step: str | int) -> bool:
    """A family with no kinds, or a kind with no copies, would be nothing."""
    return list(as_mapping(group)) == [step] if isinstance(step, str) else len(as_list(group)) == 1


def _remove_pieces(edit: Edit, path: KeyPath, leave_out: Callable[[], None]) -> None:
    words = [word for site in sites_of(edit, "pieces") for word in as_list(edit.get(site))]
    if _stands_apart(edit, path, words):
        _drop(edit, path)
        return
    written, stocked, board = piece_keys(edit), _stocked(edit), as_mapping(edit.get(path))
    # Only building the game tells which kinds a sheet, a set or an `each` makes.
    made = any(not isinstance(word, str) or unseated(word) not in written for word in words)
    before = built_from(edit) if made else None
    leave_out()
    _drop(edit, path)
    after = built_from(edit) if before else None
    gone = written - piece_keys(edit)

    def lost(word: Any) -> bool:
        if isinstance(word, str) and unseated(word) in gone:
            return True
        return bool(before and after and _selects(word, before.game) and not _selects(word, after.game))

    for site in sites_of(edit, "pieces"):
        if _trim(edit, site, lost):
            if site[-1] == "supply":
                remove(edit, site[:-1])
            elif site[-1] == "on":
                _step_off(edit, site[:-1], board)
    if emptied := stocked - _stocked(edit):
        for site in sites_of(edit, "containers"):
            if site[-1] == "from" and is_among(edit.get(site), emptied):
                edit.set(site[:-1], None)


def _stands_apart(edit: Edit, path: KeyPath, words: list[Any]) -> bool:
    """Whether an entry is one loose kind that no selection can name, so that no other need be looked at."""
    keys = {key for root in roots(edit) for key in as_mapping(edit.get((*root, *path)))}
    return (
        len(path) == 2
        and keys.isdisjoint(("kinds", "copies", "rows", "set", "each", "key", "in"))
        and all(
            unseated(word) != path[1] if isinstance(word, str) else "fields" not in keys for word in words
        )
    )


def _stocked(edit: Edit) -> set[str]:
    """The places that something starts in, or is dealt to."""
    sites = (site for site in sites_of(edit, "containers") if site[-1] in ("in", "to"))
    return {unseated(word) for site in sites for word in as_list(edit.get(site)) if isinstance(word, str)}


def _selects(word: Any, game: Game) -> bool:
    if isinstance(word, dict):
        return all(
            any(field in kind.fields and (".." in text or kind.fields[field] == text) for kind in game.kinds)
            for field, texts in word.items()
            for text in as_list(texts)
        )
    return isinstance(word, str) and any(unseated(kind.key) == unseated(word) for kind in game.kinds)


def _step_off(edit: Edit, path: KeyPath, board: dict[str, Any]) -> None:
    """What stood on a board stays where it was."""
    (left, top), (x, y) = point(board.get("at")), point(edit.get((*path, "at")))
    if left or top:
        edit.set((*path, "at"), [left + x, top + y])
    if is_among(board.get("in"), [HAND]):
        edit.set((*path, "in"), board["in"])


def _leave_container(edit: Edit, key: str) -> None:
    """Its pieces lie where it stood."""
    container = as_mapping(edit.get(("containers", key)))
    for site in sites_of(edit, "containers"):
        if site[-1] == "in" and is_among(edit.get(site), [key]):
            entry = edit.get(site[:-1])
            edit.set(site, container.get("in") or (COMMON if len(site) > 3 else None))
            if not any("in" in each for _, each in list(walk((), entry))[1:]):
                edit.set((*site[:-1], "at"), container.get("at"))


def _leave_grid(edit: Edit, key: str) -> None:
    """Pieces on its points get the same positions as numbers."""
    sites = [site for site in sites_of(edit, "grids") if site[0] == "pieces"]
    if not sites or not (built := built_from(edit)):
        return
    game = built.game
    points = {name for grid in game.grids if unseated(grid.name) == key for name in grid.points}
    spots: dict[KeyPath, dict[int, list[float]]] = {}
    for start, origin in zip(game.starts, built.origins, strict=True):
        if origin.seat <= 1:
            turn = game.seats[0].angle if origin.seat and start.place == COMMON else 0
            spots.setdefault(origin.path, {})[origin.spot] = list(turned(start.x, start.y, -turn))
    for site in sites:
        words = [word.partition("/") for word in as_list(edit.get(site)) if isinstance(word, str)]
        if point(edit.get(site)) == (0, 0) and any(
            unseated(first) == key if slash else first.partition("..")[0] in points
            for first, slash, _ in words
        ):
            found = next(
                (list(each.values()) for at, each in spots.items() if at[: len(site) - 1] == site[:-1]), []
            )
            edit.set(site, found[0] if len(found) == 1 else found or None)


def _remove_place(edit: Edit, path: KeyPath) -> None:
    for site in sites_of(edit, str(path[0])):
        if site[-1] not in ("in", "at") and _trim(edit, site, lambda word: is_among(word, path[-1:])):
            edit.set(site[:-1] if site[-1] in STEP else site, None)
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
    words = as_list(edit.get(site))
    if (kept := [word for word in words if not lost(word)]) != words:
        edit.set(site, kept or None)
    return bool(words and not kept)
