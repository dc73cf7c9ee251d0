"""What a reader makes of a file, and how that becomes a package's folder."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from pot import package
from pot.errors import PotError
from pot_designer.progress import Progress, unwatched


@dataclass(frozen=True)
class Choices:
    """What the user may say about an import. A reader ignores those that mean nothing to it."""

    art: Path | None = None
    """A folder of pictures, or another program's cache of them."""
    download: bool = False
    expansion: int = 0
    columns: dict[str, str] = field(default_factory=dict)
    """By role, such as `name` or `count`: the heading to use in place of the guess."""
    progress: Progress = unwatched


@dataclass
class Imported:
    manifest: dict[str, Any]
    """`package.yaml`, without its `format`."""
    files: dict[str, bytes] = field(default_factory=dict)
    came: Counter[str] = field(default_factory=Counter)
    """How many objects of each sort came across."""
    left: Counter[str] = field(default_factory=Counter)
    """How many did not, or only in part, by sort and reason."""
    guesses: list[str] = field(default_factory=list)

    def report(self) -> list[str]:
        lines = list(self.guesses)
        for title, counts in ("Came across:", self.came), ("Did not, or only in part:", self.left):
            if counted := [f"{count:6,}  {what}" for what, count in counts.most_common() if count]:
                lines += [title, *counted]
        return lines

    def write(self, folder: Path) -> package.Package:
        """The folder appears whole and free of faults, or not at all."""
        manifest = yaml.dump(
            {"format": 1} | self.manifest,
            Dumper=_Plain,
            sort_keys=False,
            allow_unicode=True,
            default_flow_style=None,
            width=110,
        )
        try:
            if folder.exists() and any(folder.iterdir()):
                raise PotError(f"{folder} is not empty. Name a new folder.")
            folder.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder.parent, prefix=".importing-") as scratch:
                made = Path(scratch, "package").resolve()
                for name, data in (self.files | {"package.yaml": manifest.encode()}).items():
                    if not (path := (made / name).resolve()).is_relative_to(made):
                        raise PotError(f"The file {name!r} would lie outside the package.")
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(data)
                loaded = package.load(made)
                if folder.exists():
                    folder.rmdir()
                made.rename(folder)
        except OSError as error:
            raise PotError(f"Cannot write {folder}: {error.strerror}.") from error
        return loaded


class _Plain(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True  # The package format has none.
