"""Cards as a CSV, which a spreadsheet shows as typed and which imports as the same cards."""

from collections.abc import Mapping
from pathlib import Path

from pot.errors import PotError
from pot.model.game import Game
from pot.package import Package
from pot_designer.importing.cards.rows import EXPORTED, guarded, written


def sheet(game: Game, counts: Mapping[int, int]) -> bytes:
    """`counts` has each wanted kind, by its number."""
    if not counts:
        raise PotError("There are no such pieces, so nothing was written.")
    rows = []
    for number, count in counts.items():
        kind = game.kinds[number]
        own = dict(zip(EXPORTED, (kind.key, kind.name, str(count)), strict=True))
        rows.append({guarded(field): guarded(cell) for field, cell in (own | kind.fields | own).items()})
    # Without the byte order mark, Excel takes it for an old encoding.
    return written(rows).encode("utf-8-sig")


def require_outside(file: Path, package: Package, folder: Path) -> None:
    """An export has other rows and guarded cells, so it must not replace the CSV that a game is made from."""
    if any(
        file.resolve() == (folder / name).resolve() for name in package.files if name.endswith(file.suffix)
    ):
        raise PotError(f"{file} is part of the game. Name another file.")
