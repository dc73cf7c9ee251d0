"""Writes a file whole or not at all, so that a full disk or a crash leaves any earlier one as it was."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from shutil import copymode
from typing import BinaryIO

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
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows opens no folder, and some file systems sync none.
        _sync(path.parent)


def _sync(folder: Path) -> None:
    """Or a power cut could take the new name back."""
    opened = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(opened)
    finally:
        os.close(opened)


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Raises PotError."""
    try:
        with replacing(path, private) as file:
            file.write(data)
    except OSError as error:
        raise PotError(f"Cannot write {path}: {error.strerror}. Any earlier file is as it was.") from error
