"""What a command prints, and the files that it writes."""

from pathlib import Path

from pot.errors import PotError
from pot.package.faults import printable


def say(*lines: str) -> None:
    """Prints a stranger's text, which must not steer the terminal."""
    print("\n".join(map(printable, lines)))


def check_output(path: Path, suffix: str | None = None) -> None:
    """Before the work is done. A file of another kind is not replaced, since its name was surely a slip."""
    if path.is_dir() or not path.parent.is_dir():
        raise PotError(f"Cannot write {path}: name a file in a folder that exists.")
    if suffix and path.exists() and path.suffix.lower() != suffix:
        raise PotError(f"Cannot write {path}: it exists, and only a {suffix} file would be replaced.")
