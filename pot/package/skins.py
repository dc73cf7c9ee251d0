"""Skins: other pictures for a package's files. Each player chooses one, and the game never knows."""

from collections.abc import Iterable

from pot.package.files import Files, beside
from pot.package.limits import MAX_SKINS
from pot.package.sources import MANIFEST
from pot.package.values import Value


def read_skins(sections: Iterable[Value], files: Files) -> dict[str, dict[str, str]]:
    """For each skin, the picture to draw in place of each. Call it once every face has been read."""
    used = dict(files.pictures)
    skins: dict[str, dict[str, str]] = {}
    for section in sections:
        for name, skin in section.items():
            for old, entry in skin.items():
                swaps = _swaps(beside(entry, old), entry, used, files)
                if swaps:
                    skins[name] = swaps | skins.get(name, {})
                # A game may well use none of the pieces that a set's skin changes.
                elif entry.node.file == MANIFEST:
                    entry.fault(f"'{entry.name()}' has no picture to replace one that is used in '{old}'")
        if len(skins) > MAX_SKINS:
            section.report.stop(f"more than {MAX_SKINS} skins")
    return skins


def _swaps(old: str, entry: Value, used: dict[str, str], files: Files) -> dict[str, str]:
    new = files.path(entry)
    swaps: dict[str, str] = {}
    entry.report.spend(len(used) // 10)
    for path, shared in used.items():
        if new and f"{path}/".startswith(f"{old}/"):
            entry.report.spend(20)
            # By the path that equal files share, so that no skin can tell equal backs apart.
            if files.has(other := new + path.removeprefix(old)):
                swaps.setdefault(shared, files.picture(entry, other))
    return swaps
