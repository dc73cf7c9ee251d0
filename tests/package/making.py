"""Small packages, made on disk and in memory."""

import struct
import zlib
from io import BytesIO
from pathlib import Path
from textwrap import dedent
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from pot.package import Package, PackageError, load

HEAD = "format: 1\nname: Test\n"


def svg(inside: str = '<rect width="10" height="10" fill="red"/>') -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 10 10">{inside}</svg>'
    )


def png_header(width: int, height: int) -> bytes:
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + chunk + struct.pack(">I", zlib.crc32(chunk))


def jpeg_header(width: int, height: int) -> bytes:
    return b"\xff\xd8\xff\xe0\0\4ab\xff\xc0\0\x11\x08" + struct.pack(">HH", height, width)


def zip_of(files, method: int = ZIP_DEFLATED) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, data in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, data)
    return buffer.getvalue()


def faults_of(function, *args) -> str:
    with pytest.raises(PackageError) as caught:
        function(*args)
    return str(caught.value)


class Maker:
    """Writes a package. Its text follows the two lines of HEAD, so it starts on line 3."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def write(self, text: str, files=None) -> Path:
        for name, data in {"package.yaml": HEAD + dedent(text).lstrip("\n"), **(files or {})}.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        return self.folder

    def __call__(self, text: str, files=None) -> Package:
        return load(self.write(text, files), strict=True)

    def faults(self, text: str, files=None) -> str:
        return faults_of(self, text, files)
