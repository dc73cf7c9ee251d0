"""A `.pot` file: a zip that is read in memory and never unpacked to disk."""

import struct
import zlib
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pot.package.faults import BadFile, Fault, PackageError, refuse
from pot.package.files import path_fault
from pot.package.limits import MAX_BYTES, MAX_CONTENT, MAX_FAULTS, MAX_FILES, MAX_RATIO, RATIO_FROM
from pot.package.sources import MANIFEST
from pot.package.text import composed

# What zipfile raises for damage; RuntimeError is for passwords and unknown versions.
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)
_UTF_8 = 0x800
_UNICODE_PATH = 0x7075


class Archive:
    """Raises PackageError unless the zip's directory is sound."""

    def __init__(self, data: bytes, label: str) -> None:
        if len(data) > MAX_BYTES:
            refuse(label, f"larger than {MAX_BYTES:,} bytes")
        # Counted by signature, because zipfile builds its whole directory before it can be asked.
        if data.count(b"PK\x01\x02") > MAX_FILES:
            refuse(label, f"more than {MAX_FILES:,} files")
        try:
            self._zip = ZipFile(BytesIO(data))
        except DAMAGE:
            refuse(label, "not a .pot file (a zip), or a damaged one")
        entries: dict[str, ZipInfo] = {}
        faults = []
        for entry in self._zip.infolist():
            name = entry_name(entry)
            if name.endswith("/"):
                continue
            if fault := "is in the zip twice" if name in entries else path_fault(name) or _packing(entry):
                faults.append(Fault(label, 0, f"'{name[:200]}' {fault}"))
            entries[name] = entry
        if sum(entry.file_size for entry in entries.values()) > MAX_CONTENT:
            faults.insert(0, Fault(label, 0, f"more than {MAX_CONTENT:,} bytes when unzipped"))
        if sum(entry.compress_size for entry in entries.values()) > len(data):
            faults.insert(0, Fault(label, 0, "damaged: its files overlap"))
        if faults:
            raise PackageError(faults[:MAX_FAULTS])
        # File managers zip a folder with the folder itself at the top.
        tops = [name for name in entries if name.partition("/")[2] == MANIFEST]
        top = tops[0].removesuffix(MANIFEST) if MANIFEST not in entries and len(tops) == 1 else ""
        self._entries = {name[len(top) :]: each for name, each in entries.items() if name.startswith(top)}

    def read(self, path: str) -> bytes | None:
        entry = self._entries.get(path)
        return None if entry is None else unzipped(self._zip, entry)

    def beside(self, path: str) -> list[str]:
        folder = path.rpartition("/")[0]
        return [name for name in self._entries if name.rpartition("/")[0] == folder]


def unzipped(archive: ZipFile, entry: ZipInfo) -> bytes:
    """One file of a stranger's zip, whose stated size the caller has checked. Raises BadFile."""
    if fault := _unreadable(entry):
        raise BadFile(fault)
    try:
        with archive.open(entry) as file:
            # With a size, so that an entry which lies about its own is never inflated whole.
            return file.read(entry.file_size + 1)
    except DAMAGE as error:
        raise BadFile("is damaged in the zip") from error


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes: no dates, and one order."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, data in sorted(files.items()):
            entry = ZipInfo(path)
            entry.create_system = 3
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED if _worth_deflating(path, data) else ZIP_STORED)
    return buffer.getvalue()


def _worth_deflating(path: str, data: bytes) -> bool:
    if path.lower().endswith((".png", ".jpg", ".jpeg")):
        return False
    # What we write must pass our own check of ratios.
    return len(data) <= RATIO_FROM or len(data) < len(zlib.compress(data)) * MAX_RATIO / 2


def entry_name(entry: ZipInfo) -> str:
    """As its maker meant it, on whichever system."""
    name = entry.orig_filename
    if not entry.flag_bits & _UTF_8:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            spelt = name.encode("cp437")
            name = (_unicode_path(entry.extra, spelt) or spelt).decode()
    return composed(name).replace("\\", "/")


def _unicode_path(extra: bytes, spelt: bytes) -> bytes:
    """Some programs spell a name in the local code page, and add it in UTF-8 with a checksum of that."""
    at, head = 0, struct.pack("<BI", 1, zlib.crc32(spelt))
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        if kind == _UNICODE_PATH and extra.startswith(head, at + 4):
            return extra[at + 4 + len(head) : at + 4 + size]
        at += 4 + size
    return b""


def _unreadable(entry: ZipInfo) -> str:
    if entry.flag_bits & 1:
        return "needs a password"
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "is compressed in an unusual way; use an ordinary zip (deflate)"
    return ""


def _packing(entry: ZipInfo) -> str:
    if fault := _unreadable(entry):
        return fault
    if entry.file_size > max(RATIO_FROM, entry.compress_size * MAX_RATIO):
        return f"is compressed more than {MAX_RATIO} to 1"
    return ""
