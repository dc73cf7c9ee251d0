"""A contact sheet: the front of each kind, with its name and count."""

from collections.abc import Mapping
from math import ceil, sqrt

from PySide6.QtGui import QColor, QImage, QPainter

from pot.art import Painter
from pot.art.writing import write
from pot.model.face import Text
from pot.model.game import Game
from pot_designer.progress import Progress

_CELL, _GAP, _CAPTION = 360, 16, 30
_MOST_PIXELS = 50_000_000
"""A larger deck gets smaller pictures, or no viewer would open the sheet."""


def contact_sheet(game: Game, counts: Mapping[int, int], art: Painter, progress: Progress) -> QImage:
    faces = {n: game.faces[game.kinds[n].faces[0]] for n in counts}
    # Each fills its cell, or one board would make specks of the cards.
    fit = {n: _CELL / max(face.width, face.height) for n, face in faces.items()}
    width = max(_CELL / 2, *(face.width * fit[n] for n, face in faces.items()))
    height = max(face.height * fit[n] for n, face in faces.items())
    across, down = width + _GAP, height + _CAPTION + _GAP
    columns = min(ceil(sqrt(1.5 * len(faces) * down / across)), len(faces))
    whole = columns * across + _GAP, ceil(len(faces) / columns) * down + _GAP
    scale = min(1, sqrt(_MOST_PIXELS / whole[0] / whole[1]))
    sheet = QImage(int(whole[0] * scale), int(whole[1] * scale), QImage.Format.Format_RGB32)
    sheet.fill(QColor("#d9dcdf"))
    with QPainter(sheet) as painter:
        for place, (n, face) in enumerate(faces.items()):
            progress(place, len(faces), "Pieces")
            kind = game.kinds[n]
            left, top = _GAP + place % columns * across, _GAP + place // columns * down
            image = art.image(face, fit[n] * scale, kind.marks)
            x, y = (left + width / 2) * scale, (top + height / 2) * scale
            painter.drawImage(round(x - image.width() / 2), round(y - image.height() / 2), image)
            caption = kind.name if counts[n] < 2 else f"{kind.name} × {counts[n]}"
            frame = left * scale, (top + height) * scale, width * scale, _CAPTION * scale
            write(painter, Text(caption, frame, 17 * scale), caption)
    return sheet
