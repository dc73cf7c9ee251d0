"""Thousands of tests open a bundled game, which never changes, so each process reads it only once.

That goes for its folder, its zip, and a guest's copy from that zip. Other packages are read every time.
"""

from functools import cache

from pot import package

wanted = True
"""Whether the test in hand may be given what an earlier one read."""

_load, _from_zip = package.load, package.from_zip
_guests_copy = cache(_from_zip)
_BUNDLED = package.bundled()
_zips = set()
_files = set()


def begin():
    """Before any module takes these functions by name."""
    package.load, package.from_zip = load, from_zip


def load(source, earlier=None, *, strict=False):
    shared = wanted and source in _BUNDLED and not (earlier or strict)
    return _bundled(source) if shared else _load(source, earlier, strict=strict)


def from_zip(data):
    return _guests_copy(data) if wanted and isinstance(data, bytes) and data in _zips else _from_zip(data)


def is_bundled(content):
    return wanted and content in _files


@cache
def _bundled(name):
    loaded = _load(name)

    @cache
    def zipped():
        _zips.add(data := package.Package.zipped(loaded))
        return data

    loaded.zipped = zipped
    _files.update(loaded.files.values())
    return loaded
