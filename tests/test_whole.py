import errno
import os
import stat

import pytest

from pot.errors import PotError
from pot.whole import replacing, write_whole


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_write_that_fails_leaves_the_earlier_file_and_no_draft(tmp_path):
    write_whole(path := tmp_path / "a", b"earlier")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"earlier"


def test_a_file_keeps_its_mode_and_the_links_to_it_unless_it_is_to_be_private(tmp_path):
    (path := tmp_path / "a").touch()
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    write_whole(link, b"later")
    assert link.is_symlink() and (path.read_bytes(), mode(path)) == (b"later", 0o640)
    write_whole(path, b"secret", private=True)
    assert mode(path) == 0o600


def test_where_a_mode_cannot_be_set_the_file_is_written_and_opened_to_nobody_new(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    write_whole(path := tmp_path / "a", b"earlier", private=True)
    monkeypatch.setattr(os, "chmod", refuse)
    write_whole(path, b"later")
    assert (path.read_bytes(), mode(path)) == (b"later", 0o600)


def test_only_a_file_is_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    for path, cause in (pipe, "not a file"), (tmp_path, "not a file"), (tmp_path / "no/a", "No such"):
        with pytest.raises(PotError, match=f"Cannot write {path}: .*{cause}"):
            write_whole(path, b"")
    assert pipe.is_fifo()
