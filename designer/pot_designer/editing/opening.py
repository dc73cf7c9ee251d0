"""What a name or a path means to the editor. Nothing here needs a window."""

from contextlib import suppress
from pathlib import Path

from pot.package import Package
from pot.package.sources import MANIFEST, installed


def folder_of(game: str | Path) -> Path | None:
    """The package's folder, if it can be edited in place. A bundled name wins over a folder."""
    if game in installed("pot.games"):
        return None
    path = Path(game)
    return (
        path.parent
        if path.name == MANIFEST and path.is_file()
        else path
        if (path / MANIFEST).is_file()
        else None
    )


def is_game(path: Path) -> bool:
    return path.suffix.lower() == ".pot" or folder_of(path) is not None


def own_files(package: Package) -> dict[str, bytes]:
    """Without the files of the shared sets, which the loader finds by itself."""

    def shared(path: str, data: bytes) -> bool:
        with suppress(ValueError, KeyError, OSError):
            top, name, rest = path.split("/", 2)
            return top == "sets" and (installed("pot.sets")[name] / rest).read_bytes() == data
        return False

    return {path: data for path, data in package.files.items() if not shared(path, data)}
