"""Opens a file of records, and writes the game in play to one."""

import re
from collections.abc import Callable
from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from pot.client.mirror import Mirror
from pot.errors import PotError
from pot.runner.records import RecordFile, exportable, suffixes, written
from pot.table.dialogs import ask_file
from pot.table.records.window import RecordWindow
from pot.table.settings import remember, setting
from pot.table.work import Courier
from pot.whole import write_whole

Say = Callable[[str], object]


def browse(parent: QWidget, say: Say) -> None:
    kinds = f"Records (*{' *'.join(suffixes())});;All files (*)"
    ask_file(
        parent, "Open a record", setting("records"), kinds, lambda name: open_record(parent, Path(name), say)
    )


def open_record(parent: QWidget, path: Path, say: Say) -> None:
    """`say` is told why a file cannot be opened."""

    def opened(outcome: "Future[RecordFile]") -> None:
        try:
            RecordWindow(outcome.result()).show()
        except PotError as error:
            say(str(error))
        else:
            remember("records", str(path.absolute().parent))

    Courier(parent).later(partial(RecordFile, path), opened)


def export(parent: QWidget, mirror: Mirror, say: Say) -> None:
    """The game as it stands now, whatever is played while the file is being named."""
    package, records, standing = mirror.package, exportable(mirror.package, mirror.deals), mirror.standing
    assert records and standing
    people = map(mirror.in_seat, range(1, len(mirror.game.seats) + 1))
    players = [person.name if person else "" for person in people]
    text = partial(written, package, mirror.options, players, mirror.plies, standing.scores, mirror.deals)

    def done(path: Path, outcome: "Future[None]") -> None:
        try:
            outcome.result()
        except PotError as error:
            say(str(error))
        else:
            remember("records", str(path.parent))
            say(f"Exported as {path.name}.")

    def write(name: str) -> None:
        Courier(parent).later(lambda: write_whole(Path(name), text().encode()), partial(done, Path(name)))

    suffix = records.SUFFIXES[0]
    name = " ".join(re.findall(r"[\w-]+", " ".join([package.name, *dict.fromkeys(players)])))
    ask_file(
        parent,
        "Export the game",
        setting("records"),
        f"Records (*{suffix})",
        write,
        f"{name} {date.today()}{suffix}",
    )
