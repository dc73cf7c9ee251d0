"""A stranger's zip, read in memory and within bounds."""

import zlib
from io import BytesIO
from pathlib import Path
from typing import NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pot.errors import PotError
from pot.package.limits import MAX_FILES

MAX_UNZIPPED = 300_000_000
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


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
        except _DAMAGE:
            self.refuse("it is not a zip, or is damaged")
        self.entries = {entry.filename.lstrip("/"): entry for entry in self._zip.infolist()}
        if sum(entry.file_size for entry in self.entries.values()) > MAX_UNZIPPED:
            self.refuse(f"it is more than {MAX_UNZIPPED:,} bytes when unzipped")

    def read(self, name: str) -> bytes | None:
        if (entry := self.entries.get(name.lstrip("/"))) is None:
            return None
        # The other methods cannot be inflated a little at a time.
        if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            self.refuse(f"{name!r} needs a password, or is compressed in an unusual way")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _DAMAGE:
            self.refuse(f"{name!r} is damaged in the zip")

    def refuse(self, cause: str) -> NoReturn:
        raise PotError(f"Cannot import {self._path}: {cause}.")
