"""Avatars and games' pictures: made small enough to send, and decoded as a stranger's."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import QBuffer, QIODevice, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QImage, QImageWriter, QPainter, QPainterPath

from pot import package as packages
from pot.art.decoding import decode
from pot.errors import PotError
from pot.package.faults import BadFile
from pot.package.images import pixels
from pot.protocol.lobby import MAX_PICTURE, PICTURE_PIXELS, GetPicture
from pot.table.cover import cover
from pot.table.lobby.club import Club
from pot.table.work import Courier

_AVATAR = 192
_KEPT = 300
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def decoded(data: bytes, most: int | None = None) -> QImage:
    """Raises BadFile unless it is a PNG or a JPEG whose header promises at most so many pixels."""
    png = data.startswith(b"\x89PNG")
    try:
        count = pixels(data, "png" if png else "jpeg")
    except BadFile as error:
        known = png or data.startswith(b"\xff\xd8")
        raise BadFile(str(error) if known else "is not a PNG or a JPEG image") from error
    if most and count > most:
        raise BadFile("is too large")
    if (image := decode(data, png)).isNull():
        raise BadFile("is damaged")
    return image


def encoded(image: QImage) -> bytes:
    """As sharp as fits in a club's limit."""
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    for form, quality in (b"png", -1), (b"jpeg", 88), (b"jpeg", 70), (b"jpeg", 40), (b"jpeg", 10):
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QImageWriter(buffer, form)
        writer.setQuality(quality)
        writer.write(image if form == b"png" else flat)
        if buffer.size() <= MAX_PICTURE:
            break
    return bytes(buffer.data().data())


def picture_of(package: packages.Package) -> bytes:
    return encoded(cover(package, 2))


def avatar_from(path: Path) -> bytes:
    """The middle square of a picture, shrunk. Nothing else of the file goes with it, such as a place."""
    try:
        if path.stat().st_size > packages.MAX_BYTES:
            raise BadFile("is too large")
        image = decoded(path.read_bytes())
    except OSError as error:
        raise PotError(f"Cannot read {path.name}: {error.strerror}.") from error
    except BadFile as error:
        raise PotError(f"{path.name} {error}.") from error
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    small = square.scaled(_AVATAR, _AVATAR, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH)
    bare = QImage(small.size(), QImage.Format.Format_ARGB32_Premultiplied)
    bare.fill(Qt.GlobalColor.transparent)
    with QPainter(bare) as painter:
        painter.drawImage(bare.rect(), small)
    return encoded(bare)


def paint_picture(painter: QPainter, box: QRectF, image: QImage | None, name: str) -> None:
    """It fills the box, which is round if it is square. With no image, the name's initial on a colour."""
    radius = box.height() / 2 if box.width() == box.height() else 7
    frame = QPainterPath()
    frame.addRoundedRect(box, radius, radius)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if image:
        ratio = painter.device().devicePixelRatioF()
        size = (box.size() * ratio).toSize()
        fitted = image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH)
        fitted.setDevicePixelRatio(ratio)
        painter.setBrushOrigin(box.topLeft())
        painter.fillPath(frame, fitted)
    else:
        painter.fillPath(frame, colour_of(name))
        font = QFont(painter.font())
        font.setPixelSize(round(box.height() * 0.45))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor("white"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name[:1].upper())
    painter.restore()


def colour_of(name: str, lightness: int = 95) -> QColor:
    return QColor.fromHsl(crc32(name.encode()) % 360, 120, lightness)


class Pictures(QObject):
    """Each is fetched when it is first drawn, and is None until it has come."""

    came = Signal()

    def __init__(self, club: Club) -> None:
        super().__init__(club)
        self.pending = 0
        self._club = club
        self._bundled = set(packages.bundled())
        self._images: dict[str, QImage | None] = {}
        self._courier = Courier(self)
        club.entered.connect(self._forget_failures)

    def uploaded(self, picture: str) -> QImage | None:
        def fetch() -> QImage:
            return decoded(self._club.link.ask(GetPicture(picture)).result(), PICTURE_PIXELS**2)

        return self._get(f"club/{picture}", fetch) if picture else None

    def of_game(self, game: str) -> QImage | None:
        # Only a name that is known here is loaded, as the club's word could be a path or a URL.
        if game in self._bundled:
            return self._get(f"bundled/{game}", lambda: cover(packages.load(game), 2))
        shelved = self._club.games.get(game)
        return self.uploaded(shelved.picture) if shelved else None

    def _get(self, key: str, make: Callable[[], QImage]) -> QImage | None:
        if key not in self._images:
            self.pending += 1
            self._courier.later(make, partial(self._made, key))
        image = self._images[key] = self._images.pop(key, None)
        if len(self._images) > _KEPT:
            del self._images[next(iter(self._images))]
        return image

    def _made(self, key: str, outcome: "Future[QImage]") -> None:
        self.pending -= 1
        try:
            self._images[key] = outcome.result()
        except (PotError, BadFile):
            return  # Its initial stands in for it.
        self.came.emit()

    def _forget_failures(self) -> None:
        self._images = {key: image for key, image in self._images.items() if image}
