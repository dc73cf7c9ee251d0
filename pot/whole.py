"""Writes a file whole or not at all, so that a full disk or a crash leaves any earlier one as it was."""

import errno
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from shutil import copymode
from typing import IO, BinaryIO

from pot.errors import PotError


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """A draft that takes the file's place at the end. Only its owner reads a private one. Raises OSError."""
    path = Path(os.path.realpath(path))
    if (exists := path.exists()) and not (path.is_file() and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "It is read-only" if path.is_file() else "It is not a file")
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    # Whoever opened the draft before it got the earlier file's mode could go on reading it.
    mode = 0o600 if private or exists else 0o666
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            if exists and not private:
                with suppress(OSError):  # A memory stick or a network share may have no modes.
                    copymode(path, draft)
            yield file
            sync_file(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # It has been replaced, though the file system may not sync folders.
        sync_folder(path.parent)


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Raises PotError."""
    try:
        with replacing(path, private) as file:
            file.write(data)
    except OSError as error:
        raise PotError(f"Cannot write {path}: {error.strerror}. Any earlier file is as it was.") from error


def sync_file(file: IO[bytes]) -> None:
    """Have it on the disk before it takes another's place."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # There, that leaves it in the drive's cache.
        import fcntl

        with suppress(OSError):  # A network's folder may have no such call.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Make renames last. Windows cannot open a folder."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
