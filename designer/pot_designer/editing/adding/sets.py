"""Pieces from the shared sets."""

from collections.abc import Sequence

from pot.errors import PotError
from pot.package.seats import HAND
from pot.package.tree import KeyPath
from pot_designer.editing.adding.placing import Placer
from pot_designer.editing.forms.shared import whole_set


def add_from_set(name: str, only: str | None, placer: Placer) -> None:
    """All of a set, or one kind. A game can hold a kind only once, so what it has gets another copy."""
    game = whole_set(name).game()
    faces = {kind.key: game.faces[kind.faces[0]] for kind in game.kinds if only in (None, kind.key)}
    sizes = {key: (face.width, face.height) for key, face in faces.items()}
    present = {kind.key for kind in placer.game.kinds} & set(sizes)
    if not (new := [key for key in sizes if key not in present]):
        _another(sizes, placer)
    elif only:
        placer.add("pieces", placer.key(only), {"set": name, "only": only} | placer.place(sizes[only]))
    elif all(kind.back is not None for kind in game.kinds):
        key = placer.key(f"{name} cards")
        chosen = {"only": new} if len(new) < len(present) else {"except": sorted(present) or None}
        deck = placer.deck("deck", key, sizes[new[0]])
        placer.add(
            "pieces", key, {"set": name, **chosen, "in": deck, "per-seat": placer.in_hand or None}, False
        )
    else:
        spots = placer.spread([sizes[key] for key in new])
        kinds = {key: {"at": spot} for key, spot in zip(new, spots, strict=True)}
        placer.add(
            "pieces", placer.key(name), {"set": name, "in": HAND if placer.in_hand else None, "kinds": kinds}
        )


def _another(sizes: dict[str, tuple[float, float]], placer: Placer) -> None:
    game, edit = placer.game, placer.edit
    lots: dict[KeyPath, list[int]] = {}
    for number, origin in enumerate(placer.origins):
        if origin.seat <= 1:
            lots.setdefault(origin.path, []).append(number)
    done: set[str] = set()
    for path, numbers in lots.items():
        starts = [game.starts[number] for number in numbers]
        keys = {game.kinds[start.kind].key for start in starts}
        if not keys <= set(sizes) - done:
            continue
        done |= keys
        placer.added.append(path)
        spots = _spots(edit.get((*path, "at")))
        if spots and len(starts) == len(spots):
            edit.set((*path, "at"), [*spots, placer.spot(sizes[min(keys)])])
        else:
            places = {placer.origins[number].spot for number in numbers}
            edit.set((*path, "count"), len(starts) // len(keys) // len(places) + 1)
    if not done:
        raise PotError("The game has that already, among other pieces. Change their count to get more.")


def _spots(at: object) -> Sequence[object]:
    """None unless they are all given as numbers."""
    if not isinstance(at, list):
        return []
    if all(isinstance(each, list) for each in at):
        return at
    return [at] if all(isinstance(each, str) and not each[:1].isalpha() for each in at) else []
