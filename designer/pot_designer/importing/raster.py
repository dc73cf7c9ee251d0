"""A stranger's bitmap, in a form that a package can hold."""

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader, QImageWriter

from pot.package.faults import BadFile


def read_raster(data: bytes, form: str, to_png: bool) -> tuple[bytes, str, tuple[int, int]]:
    """The picture, its form and its size. It is read only as the form named. Raises BadFile."""
    source = QBuffer()
    source.setData(data)
    reader = QImageReader(source, QByteArray(form.encode()))
    reader.setAutoDetectImageFormat(False)
    size = reader.size()
    if size.isEmpty():
        raise BadFile("is damaged")
    if to_png:
        target = QBuffer()
        if not QImageWriter(target, QByteArray(b"png")).write(reader.read()):
            raise BadFile("is damaged, or too large to convert")
        data, form = bytes(target.data().data()), "png"
    return data, form, (size.width(), size.height())
