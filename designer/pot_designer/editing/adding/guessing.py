"""What a picture is likely to be: its name, count and size, and whether it is a sheet of several."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from pot.art.decoding import decode
from pot.art.proving import PROVER
from pot.errors import PotError
from pot.package.limits import MAX_NAME, MAX_SIZE
from pot.package.looks import CARD
from pot_designer.editing.forms.art import Art

MAX_CELLS = 50
"""Columns or rows."""
_COUNT = re.compile(r"[ _-]+[x×](\d{1,3})$|[ _-]*\[(?:face,)?(\d{1,3})\]|^(\d{1,3})[x×][ _-]+", re.IGNORECASE)
_BOARDS = "board gameboard map mat playmat"
_SMALL = 900

Pixels = NDArray[np.int16]


class Guess(NamedTuple):
    sort: Literal["board", "card", "token"]
    size: tuple[float, float]


def says(title: str, words: str) -> bool:
    """Whether a file's name has one of these words, however its words are parted."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", title).lower()
    return not set(parted.split()).isdisjoint(words.split())


def is_back(title: str) -> bool:
    """`back` and `card_back` are; "Back Alley" and "Fall back" are cards."""
    return bool(
        re.fullmatch(
            r"[\W\d_]*((card|deck|tile)s?[\W_]*)?(back(s|side)?|reverse)[\W\d_]*|.*\[back\].*",
            title,
            re.IGNORECASE,
        )
    )


def name_and_count(title: str) -> tuple[str, int]:
    found = _COUNT.search(title)
    name = " ".join(_COUNT.sub("", title, 1).replace("_", " ").split())
    return name[: MAX_NAME // 2] or "piece", max(int(found[found.lastindex or 0]), 1) if found else 1


def guess(art: Art, columns: int = 1, rows: int = 1, board: bool = False) -> Guess:
    """For the picture, or for one cell of it."""
    width, height = art.width / columns, art.height / rows
    long, shape = max(width, height), min(width, height) / max(width, height)
    whole = columns * rows == 1
    board = board or (
        whole
        and says(art.title, _BOARDS)
        and (art.scale is not None or shape > 0.78 or width > height or long > 1500)
    )
    carded = 0.55 < shape < 0.78
    if art.scale and 5 <= long * art.scale <= MAX_SIZE / 5:
        length = long * art.scale
        board = board or (whole and length > 150)
        carded = carded and length > 55
    else:
        carded = carded and long >= 80 and not (whole and width > height and long > 1200)
        board = board or (whole and not carded and long >= 800)
        length = min(max(long / 6, 300), 800) if board else CARD[1] if carded else 30
    size = max(round(length * width / long, 1), 1), max(round(length * height / long, 1), 1)
    for card in CARD, CARD[::-1]:
        if not board and abs(size[0] - card[0]) < 1.5 and abs(size[1] - card[1]) < 1.5:
            size = card
    return Guess("board" if board else "card" if carded else "token", size)


def small(art: Art) -> QImage:
    """The picture at a size that is quick to search. Raises PotError."""
    if art.name.endswith(".svg"):
        if not PROVER.passes(art.data):
            raise PotError(f"{art.title} takes too long to draw. Save it as a PNG.")
        scale = _SMALL / max(art.width, art.height)
        image = QImage(
            max(round(art.width * scale), 1), max(round(art.height * scale), 1), QImage.Format.Format_ARGB32
        )
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            QSvgRenderer(QByteArray(art.data)).render(painter)
        return image
    if (image := decode(art.data, art.name.endswith(".png"))).isNull():
        raise PotError(f"{art.title} is damaged")
    if max(image.width(), image.height()) <= _SMALL:
        return image
    width, height = (
        max(round(_SMALL * side / max(art.width, art.height)), 1) for side in (art.width, art.height)
    )
    return image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)


def pixels_of(image: QImage) -> Pixels:
    """By row and column: red, green, blue and alpha."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888_Premultiplied)
    return (
        np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).astype(np.int16)
    )


def cells_of(art: Art, pixels: Pixels) -> tuple[int, int]:
    """Columns and rows: as the name says, or as the seams and gutters of the picture do."""
    if found := re.search(r"(?<![\d.])([1-9]|1[0-5])[x×]([1-9]|1[0-5])(?![\d.])", art.title):
        return int(found[1]), int(found[2])
    return _strips(pixels), _strips(pixels.swapaxes(0, 1))


def is_sheet(art: Art, pixels: Pixels, cells: tuple[int, int]) -> bool:
    """Whether to ask. A board has seams too, and so has a card with a picture over its text."""
    if says(art.title, "sheet spritesheet sprites atlas tileset"):
        return True
    if cells[0] * cells[1] < 4 or says(art.title, _BOARDS):
        return False
    return guess(art, *cells).sort == "card" or bool(
        pixels[:, pixels.shape[1] // cells[0] % pixels.shape[1], 3].max() == 0
    )


def filled(pixels: Pixels, columns: int, rows: int) -> list[int]:
    """The numbers, from 1, of the cells that are not plain white, black or clear."""
    cells = (cell for row in np.array_split(pixels, rows) for cell in np.array_split(row, columns, axis=1))
    return [number for number, cell in enumerate(cells, 1) if not _blank(cell)]


def _blank(cell: Pixels) -> bool:
    # Its rim may hold a cutting line, or some of its neighbour.
    down, across = (side // 12 for side in cell.shape[:2])
    inner = cell[down : cell.shape[0] - down, across : cell.shape[1] - across]
    if not inner.size:
        return True
    colours, alpha = inner[..., :3], inner[..., 3]
    return bool(colours.min() > 245 or (colours.max() < 10 and np.ptp(alpha) < 10))


def _strips(pixels: Pixels) -> int:
    """The most columns that the picture parts into, with a seam or a gutter between every two."""
    width = pixels.shape[1]
    if width < 16:
        return 1
    change = (np.abs(np.diff(pixels, axis=1)).max(axis=2) > 12).mean(axis=0)
    gutter = np.ptp(pixels, axis=0).max(axis=1) < 12
    seam = np.append(change > max(0.45, 2 * np.median(change)), False) | gutter
    for number in range(min(width // 8, 20), 1, -1):
        edges = [round(width * n / number) for n in range(number + 1)]
        parted = all(seam[edge - 2 : edge + 2].any() for edge in edges[1:-1])
        if parted and not any(gutter[(left + right) // 2] for left, right in pairwise(edges)):
            return number
    return 1
