"""The way from the start window to `pot design`, which runs as a program of its own."""

import sys
from importlib.metadata import entry_points
from os.path import isfile
from pathlib import Path

from PySide6.QtCore import QProcess

from pot import folders
from pot.errors import PotError
from pot.package import Package


def imports(source: str) -> bool:
    """Whether it is a file that the designer can make a game of."""
    commands = entry_points(group="pot.commands", name="design")
    return isfile(source) and any(each.load().imports(Path(source)) for each in commands)  # noqa: PTH113


def start(game: str | Package | None) -> None:
    """With a file to import, a game to copy, or neither. Raises PotError."""
    if isinstance(game, Package):
        file = folders.cache() / "copies" / f"{game.hash}.pot"
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(game.zipped())
        except OSError as error:
            raise PotError(f"Cannot write {file}: {error.strerror}.") from error
        game = str(file)
    # -P keeps a file in the working folder from being taken for one of our modules.
    arguments = ["-P", "-m", "pot", "design", *([str(Path(game).absolute())] if game else [])]
    if not QProcess.startDetached(sys.executable, arguments)[0]:
        raise PotError("The designer could not be started. Try `pot design` in a terminal.")
