"""A stranger's zip, read in memory and within bounds."""

from io import BytesIO
from pathlib import Path
from typing import NoReturn
from zipfile import ZipFile

from pot.errors import PotError
from pot.package.archive import DAMAGE, entry_name, unzipped
from pot.package.faults import BadFile
from pot.package.limits import MAX_FILES
from pot.package.text import composed

MAX_UNZIPPED = 300_000_000


class Zipped:
    def __init__(self, path: Path) -> None:
        self._path = path
        if path.stat().st_size > MAX_UNZIPPED:
            self.refuse(f"it is larger than {MAX_UNZIPPED:,} bytes")
        data = path.read_bytes()
        # Counted by signature, because zipfile builds its whole directory before it can be asked.
        if data.count(b"PK\x01\x02") > MAX_FILES:
            self.refuse(f"it holds more than {MAX_FILES:,} files")
        try:
            self._zip = ZipFile(BytesIO(data))
        except DAMAGE:
            self.refuse("it is not a zip, or is damaged")
        listed = {entry_name(entry).lstrip("/"): entry for entry in self._zip.infolist()}
        listed = {name: entry for name, entry in listed.items() if not name.startswith("__MACOSX/")}
        # Whoever unzips a file to change it often zips the folder, and not what is in it.
        tops = {name[: name.find("/") + 1] for name in listed}
        folder = tops.pop() if len(tops) == 1 else ""
        self.entries = {name.removeprefix(folder): entry for name, entry in listed.items()}
        if sum(entry.file_size for entry in self.entries.values()) > MAX_UNZIPPED:
            self.refuse(f"it is more than {MAX_UNZIPPED:,} bytes when unzipped")

    def read(self, name: str) -> bytes | None:
        if (entry := self.entries.get(composed(name).lstrip("/"))) is None:
            return None
        try:
            return unzipped(self._zip, entry)
        except BadFile as error:
            self.refuse(f"{name!r} {error}")

    def refuse(self, cause: str) -> NoReturn:
        raise PotError(f"Cannot import {self._path}: {cause}.")
