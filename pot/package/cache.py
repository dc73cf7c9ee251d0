"""Packages kept on disk by their hash, so that a guest fetches each one once."""

import re
from pathlib import Path

from pot.errors import PotError
from pot.package.faults import PackageError
from pot.package.package import Package, load
from pot.whole import replacing


class Cache:
    def __init__(self, folder: str | Path) -> None:
        self._folder = Path(folder)

    def get(self, hash: str) -> Package | None:
        """None if it is not there, or is damaged."""
        # A server chooses the hash, so it must not be able to name a path.
        if not re.fullmatch("[0-9a-f]{64}", hash):
            return None
        try:
            package = load(self._folder / f"{hash}.pot")
        except PackageError:
            return None
        return package if package.hash == hash else None

    def put(self, package: Package) -> None:
        """Stores it whole or not at all. Raises PotError if the folder cannot be written."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._folder / f"{package.hash}.pot") as file:
                file.write(package.zipped())
        except OSError as error:
            if self.get(package.hash):
                return  # Another window has stored it, and Windows replaces no file that is being read.
            raise PotError(f"Cannot store the package in {self._folder}: {error.strerror}") from error
