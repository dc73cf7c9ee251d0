"""The folders that were last opened or saved, the latest first."""

from pathlib import Path

from pot.package.sources import MANIFEST
from pot.table.settings import remember, setting

_MOST = 10


def folders() -> list[Path]:
    return [Path(line) for line in setting("designed").splitlines() if Path(line, MANIFEST).is_file()]


def note(folder: Path) -> None:
    remember("designed", "\n".join(list(dict.fromkeys(map(str, [folder, *folders()])))[:_MOST]))
