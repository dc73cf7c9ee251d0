"""Whether a data folder is fit to be used. A file that is lost must not be begun anew without a word."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from pot.errors import PotError
from pot_server import journals, zips
from pot_server.club.schema import FILE as CLUB_FILE
from pot_server.identity import KEY_FILE, KEY_REMEDY

MOVED = "moved"
"""A file that names the database to which the folder's club has gone."""
RESTORING = "restoring"
"""A file that is there while a restore swaps the others."""


def check_not_moved(folder: Path) -> None:
    """Else a ban or a backup would seem to work, on a copy that nobody plays at."""
    try:
        place = (folder / MOVED).read_text("utf-8", "replace").strip()
    except OSError:
        return
    raise PotError(
        f"The club in {folder} has moved to {place}. Give that --database, "
        f"or delete {folder / MOVED} to go back to the club as it was."
    )


def check_whole(folder: Path) -> None:
    if (folder / RESTORING).exists():
        raise PotError(f"A restore to {folder} was cut short. Run it again, with --replace.")
    # A first start makes the journals, the packages, the key and the club's file in turn.
    was_there: dict[str, Callable[[], bool]] = {
        journals.FILE: lambda: _filled(folder / zips.FILE),
        zips.FILE: lambda: _filled(folder / journals.FILE) and _filled(folder / KEY_FILE),
        CLUB_FILE: lambda: (folder / CLUB_FILE).exists() or _has_club(folder),
        KEY_FILE: lambda: _filled(folder / journals.FILE) and _filled(folder / CLUB_FILE),
    }
    for name, was in was_there.items():
        if not _filled(folder / name) and (_filled(folder / f"{name}-wal") or was()):
            remedy = KEY_REMEDY if name == KEY_FILE else "Or else give another --data."
            raise PotError(
                f"Cannot use {folder / name}: it is empty or missing, though the folder has been used. "
                f"Put it back, or run `pot admin restore BACKUP --replace`. {remedy}"
            )


def _has_club(folder: Path) -> bool:
    if not _filled(folder / journals.FILE):
        return False
    with closing(journals.open_journals(folder)) as database:
        return journals.has_club(database.sql)


def _filled(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0
