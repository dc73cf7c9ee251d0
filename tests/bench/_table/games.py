"""Large games, written as ordinary packages."""

from math import ceil, sqrt
from pathlib import Path
from random import Random

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from pot import package
from pot.model import requests
from pot.model.chance import Chance
from pot.model.decide import decide, set_up
from pot.model.game import COMMON
from pot.model.sight import whole_view
from pot.model.table import Table
from pot.package import Package
from pot.package.limits import MAX_SIZE

BOARD = 10_275, 6_675
PIXELS_TO_THE_MM = 10
_ACROSS, _DOWN = 74, 98


def write(folder: Path, text: str) -> Package:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "package.yaml").write_text(f"format: 1\nname: Large\nplayers: 2\n{text}")
    return package.load(str(folder))


def playing_cards(folder: Path, count: int) -> Package:
    """The bundled French deck, as often over as it takes."""
    decks, odd = divmod(count, 52)
    keys = [rank + suit for suit in "CDHS" for rank in (*map(str, range(2, 11)), *"JQKA")]
    copies = {key: decks + (index < odd) for index, key in enumerate(keys)}
    kinds = ", ".join(f"{key}: {{count: {copies[key]}}}" for key in keys)
    return write(
        folder, f"{_felt(count)}pieces:\n  cards: {{set: french, except: jokers, kinds: {{{kinds}}}}}"
    )


def raster_cards(folder: Path, count: int) -> Package:
    """Each has a JPEG of its own, at 300 dots to the inch."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(1, count + 1):
        _painting(744, 1039, 250, number).save(str(folder / f"{number}.jpg"))
    return write(folder, f'{_felt(count)}pieces:\n  card: {{each: {{n: 1..{count}}}, face: "{{n}}.jpg"}}')


def board(folder: Path, width: int, height: int) -> Package:
    """A PNG, with stripes two pixels wide at its centre that only a sharp picture shows."""
    folder.mkdir(parents=True, exist_ok=True)
    image = _painting(width, height, 150, 0)
    with QPainter(image) as painter:
        for x in range(-100, 100, 2):
            painter.fillRect(width // 2 + x, height // 2 - 100, 2, 200, QColor("white" if x % 4 else "black"))
    image.save(str(folder / "board.png"), quality=80)
    size = [width / PIXELS_TO_THE_MM, height / PIXELS_TO_THE_MM]
    return write(folder, f"pieces:\n  board: {{size: {size}, face: board.png, board: true, locked: true}}")


def contrast(picture: QImage) -> float:
    """From 0 to 1: how far the board's stripes, in the middle of a picture, are from an even grey."""
    middle = picture.rect().center()
    greys = [picture.pixelColor(middle.x() + x, middle.y()).lightnessF() for x in range(-20, 20)]
    return max(greys) - min(greys)


def laid_out(game: Package) -> Table:
    """All the pieces in loose rows, with one in four askew."""
    table, chance, random = set_up(game.game(2, {}), Chance(b"bench", 0)), Chance(b"bench", 1), Random(0)
    handles = [piece.handle for piece in whole_view(table, 0).pieces]
    if len(handles) > 1:
        random.shuffle(handles)
        columns, rows = _rows(len(handles))
        spots = [
            (
                handle,
                (index % columns - (columns - 1) / 2) * _ACROSS + random.uniform(-4, 4),
                (index // columns - (rows - 1) / 2) * _DOWN + random.uniform(-4, 4),
            )
            for index, handle in enumerate(handles)
        ]
        for request in requests.Move(spots, COMMON), requests.Rotate(handles[::4], 15):
            table.apply(decide(table, 1, request, chance))
    return table


def _rows(count: int) -> tuple[int, int]:
    columns = min(ceil(sqrt(count * 2 * _DOWN / _ACROSS)), MAX_SIZE // _ACROSS - 1)
    return columns, ceil(count / columns)


def _felt(count: int) -> str:
    columns, rows = _rows(count)
    return f"table: {{size: [{(columns + 1) * _ACROSS}, {(rows + 1) * _DOWN}]}}\n"


def _painting(width: int, height: int, cell: int, seed: int) -> QImage:
    image, random = QImage(width, height, QImage.Format.Format_RGB32), Random(seed)
    with QPainter(image) as painter:
        for x in range(0, width, cell):
            for y in range(0, height, cell):
                wash = QLinearGradient(x, y, x + cell, y + cell)
                for stop in 0, 1:
                    wash.setColorAt(stop, QColor.fromHsv(random.randrange(360), 90, 230))
                painter.fillRect(box := QRect(x, y, cell, cell), wash)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{seed}: {x}, {y}")
    return image
