"""What a reader makes of a file, and how that becomes a package's folder."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from pot import package
from pot.errors import PotError
from pot_designer.importing.wording import counted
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
    sheet: str | None = None
    """Which of a workbook's."""
    heading_row: int | None = None
    """From 1, or 0 if every row is a card."""
    size: tuple[float, float] | None = None
    """Of a spreadsheet's cards, in millimetres."""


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
            if listed := [counted(what, count) for what, count in counts.most_common() if count]:
                lines += [title, *listed]
        return lines

    def contents(self) -> dict[str, bytes]:
        """Every file of the package."""
        return self.files | {"package.yaml": b"".join(_dumped({"format": 1} | self.manifest))}

    def write(self, folder: Path, progress: Progress = unwatched) -> package.Package:
        """The folder appears whole and free of faults, or not at all. It takes the manifest away."""
        files, self.manifest = self.contents(), {}  # Checking the game needs the memory.
        try:
            require_new(folder)
            folder.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder.parent, prefix=".importing-") as scratch:
                made = Path(scratch, "package").resolve()
                for done, (name, data) in enumerate(files.items()):
                    progress(done, len(files), "Writing files")
                    if not (path := (made / name).resolve()).is_relative_to(made):
                        raise PotError(f"The file {name!r} would lie outside the package.")
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with path.open("xb") as file:  # Some systems take two names for one.
                        file.write(data)
                progress(0, 1, "Checking the game")
                loaded = package.load(made)
                progress(1, 1, "Checking the game")
                if folder.exists():  # It may be the current folder, or a link, so it must stay.
                    for path in list(made.iterdir()):
                        path.rename(folder / path.name)
                else:
                    made.rename(folder)
        except OSError as error:
            raise PotError(f"Cannot write {folder}: {error.strerror}.") from error
        return loaded


def require_new(folder: Path) -> None:
    if (folder / "package.yaml").exists():
        raise PotError(
            f"{folder} already holds a game, and importing over it would lose any edits. Name a new folder. "
            "Only a game that came from a spreadsheet can be updated from one."
        )
    if file := next(filter(Path.is_file, (folder, *folder.parents)), None):
        raise PotError(f"{file} is a file. Name a new folder.")
    if folder.exists() and any(folder.iterdir()):
        raise PotError(f"{folder} is not empty. Name a new folder.")


def _dumped(manifest: dict[str, Any]) -> Iterator[bytes]:
    """A few pieces at a time, as the library needs about 25 times the memory of what it writes."""
    for key, part in manifest.items():
        if key == "pieces" and part:
            yield b"pieces:\n"
            pieces = iter(part.items())
            while some := dict(islice(pieces, 20)):
                yield _dump({key: some}).partition(b"\n")[2]
        else:
            yield _dump({key: part})


def _dump(part: dict[str, Any]) -> bytes:
    # The empty list keeps a lone value out of braces.
    text = yaml.dump(
        part | {"_": []},
        Dumper=_Plain,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=160,
    )
    return text.removesuffix("_: []\n").encode()


class Line(dict[str, Any]):
    """A mapping that is written on one line, although it holds a list."""


class _Plain(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True  # The package format has none.


_Plain.add_representer(
    Line, lambda dumper, line: dumper.represent_mapping("tag:yaml.org,2002:map", line, True)
)
