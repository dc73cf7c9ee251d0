"""What a field may refer to: the pieces, boards, containers and grids that there are."""

from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from pot.errors import PotError
from pot.model.game import Game, Kind
from pot.package import Package
from pot.package.seats import HAND
from pot.package.tree import KeyPath
from pot_designer.editing.forms.entry import Entry
from pot_designer.editing.forms.shared import whole_set
from pot_designer.editing.values import as_list, is_on, piece_entries, unseated

AREAS = {"table": "The table", HAND: "Each player's hand"}
_MOST = 300


def kind_of(entry: Entry) -> Kind | None:
    """The first that an entry of `pieces` makes, in the last game that could be built."""
    document = entry.document
    if not document.package:
        return None
    by_key, by_path = _kinds(document.package, document.seats, tuple(document.options.items()))
    return by_path.get(entry.path) or by_key.get(str(entry.value("supply") or entry.path[-1]))


@lru_cache(maxsize=1)
def _kinds(
    package: Package, seats: int, options: tuple[tuple[str, str], ...]
) -> tuple[dict[str, Kind], dict[KeyPath, Kind]]:
    game = package.game(seats, dict(options))
    by_path: dict[KeyPath, Kind] = {}
    for start, origin in zip(game.starts, package.origins(seats, dict(options)), strict=True):
        for size in range(2, len(origin.path) + 1, 2) if origin.path not in by_path else ():
            by_path.setdefault(origin.path[:size], game.kinds[start.kind])
    return {unseated(kind.key): kind for kind in reversed(game.kinds)}, by_path


def kinds(entry: Entry) -> dict[str, str]:
    return _named(entry.document.game)


def selectable(entry: Entry) -> dict[str, str]:
    """The entries of `pieces` first, and then single kinds."""
    paths = (path for path, _ in piece_entries(entry.document.get) if path[-2] != "copies")
    families = [path[-1] for path in paths if len(path) == 2 or entry.document.source.keys((*path, "kinds"))]
    return {str(key): str(key) for key in families[:_MOST]} | kinds(entry)


def within(entry: Entry) -> dict[str, str]:
    """The kinds of an entry's sheet or set, with those that it leaves out."""
    document = entry.document
    left_out = {each: each for each in as_list(entry.own("except")) if isinstance(each, str)}
    if isinstance(name := entry.own("set"), str):
        with suppress(PotError):
            return left_out | _named(whole_set(name).game())
    if not (document.package and (game := document.game)):
        return left_out
    pairs = zip(game.starts, document.package.origins(document.seats, document.options), strict=True)
    made = (game.kinds[start.kind] for start, origin in pairs if origin.path[: len(entry.path)] == entry.path)
    return left_out | dict(islice({unseated(kind.key): kind.name for kind in made}.items(), _MOST))


def boards(entry: Entry) -> dict[str, str]:
    game = entry.document.game
    return {unseated(kind.key): kind.name for kind in (game.kinds if game else ()) if kind.board}


def keys(entry: Entry, section: str) -> dict[str, str]:
    return {key: key for key in entry.document.source.keys((section,))}


def containers(entry: Entry) -> dict[str, str]:
    """Those that can be filled and shuffled, which a supply cannot."""
    others = {key: Entry(entry.document, ("containers", key)) for key in keys(entry, "containers")}
    return {key: key for key, each in others.items() if not each.has("supply") and each != entry}


def is_repeated(entry: Entry) -> bool:
    said: Any = entry.value("per-seat")
    return entry.value("in") == HAND if said is None else bool(is_on(said))


def _named(game: Game | None) -> dict[str, str]:
    return {unseated(kind.key): kind.name for kind in (game.kinds[:_MOST] if game else ())}
