"""A game's picture for the gallery, drawn from its own pieces."""

from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QRadialGradient

from pot.art import Painter
from pot.model.chance import Chance
from pot.model.game import COMMON, Game, Start
from pot.model.geometry import Point
from pot.package import Package
from pot.table.looks import Look, blank, dressed

WIDTH, HEIGHT = 176, 118
_SHOWN = 5


def cover(package: Package, ratio: float) -> QImage:
    """Its board as it is set up, with a hand of cards if it is a card game; or else a few of its pieces."""
    game = package.game()
    image = blank(round(WIDTH * ratio), round(HEIGHT * ratio))
    with QPainter(image) as canvas:
        canvas.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        canvas.scale(ratio, ratio)
        frame = QPainterPath()
        frame.addRoundedRect(QRectF(0, 0, WIDTH, HEIGHT), 8, 8)
        felt = QRadialGradient(QPointF(WIDTH / 2, HEIGHT / 2), WIDTH * 0.6)
        felt.setColorAt(0, QColor(game.areas[COMMON].colour).lighter(120))
        felt.setColorAt(1, QColor(game.areas[COMMON].colour).darker(130))
        canvas.fillPath(frame, felt)
        canvas.setClipPath(frame)
        canvas.translate(WIDTH / 2, HEIGHT / 2)
        painter = Painter(package)
        for scale, start in _laid(game):
            kind = game.kinds[start.kind]
            face = kind.faces[start.side]
            picture = dressed(
                painter, game.faces[face], Look(face, tuple(kind.marks.items())), 2 * scale * ratio
            )
            canvas.save()
            canvas.translate(start.x * scale, start.y * scale)
            canvas.rotate(start.angle)
            canvas.scale(0.5 / ratio, 0.5 / ratio)
            canvas.drawImage(-QRectF(picture.rect()).center(), picture)
            canvas.restore()
    image.setDevicePixelRatio(ratio)
    return image


def _laid(game: Game) -> list[tuple[float, Start]]:
    """Each piece with its scale, from the bottom up."""
    layers = [board] if (board := _board(game)) else []
    cards = sum(game.kinds[start.kind].back is not None and start.place != COMMON for start in game.starts)
    if not board or 2 * cards > len(game.starts):
        layers.append(_handful(game))
    return [(scale, start) for scale, starts in layers for start in starts]


def _board(game: Game) -> tuple[float, list[Start]] | None:
    loose = [start for start in game.starts[:500] if start.place == COMMON]
    boards = [start for start in loose if game.kinds[start.kind].board]
    widths = {start: game.faces[game.kinds[start.kind].faces[0]].width for start in boards}
    # A small mat is no picture of a game.
    boards = [start for start in boards if widths[start] > game.areas[COMMON].width / 2.2][:1]
    if not boards:
        return None
    board = game.faces[game.kinds[boards[0].kind].faces[boards[0].side]]
    x, y = boards[0].x, boards[0].y
    men = [each for each in loose if each not in boards and board.covers(each.x - x, each.y - y)]
    laid = [Start(each.kind, COMMON, each.x - x, each.y - y, each.angle, each.side) for each in boards + men]
    return min((WIDTH - 8) / board.width, (HEIGHT - 8) / board.height), laid + _samples(game, bool(men))


def _samples(game: Game, has_men: bool) -> list[Start]:
    """A few pieces on a board that would otherwise be bare."""
    kinds = [number for number, kind in enumerate(game.kinds) if not kind.board]
    if has_men or not kinds or not game.grids:
        return []
    points = list(game.grids[0].points.values())
    spots = Chance(b"cover", 0).shuffled(points[:400])[: min(40, len(points) // 10 + 5)]
    if len(game.seats) > 1 and len({seat.angle for seat in game.seats}) == 1:
        # Players sit side by side to face a standing frame, in which nothing floats.
        spots = _fallen(spots, points)
    return [Start(kinds[rank % len(kinds)], COMMON, *spot) for rank, spot in enumerate(spots)]


def _fallen(spots: list[Point], points: list[Point]) -> list[Point]:
    """Each spot in turn, moved to the lowest free point of its column."""
    fallen: list[Point] = []
    for x, _ in spots:
        fallen.append(max(point for point in points if point[0] == x and point not in fallen))
    return fallen


def _handful(game: Game) -> tuple[float, list[Start]]:
    used = sorted({start.kind for start in game.starts}) or list(range(len(game.kinds)))
    used = [kind for kind in used if game.kinds[kind].back is not None] or used
    if not used:
        return 1, []
    # Games that share a deck differ by their names, so each gets its own hand.
    offset = sum(game.name.encode())
    count = min(_SHOWN, len(used))
    kinds = [
        used[(offset + rank * max(1, len(used) // count + offset % 3)) % len(used)] for rank in range(count)
    ]
    face = game.faces[game.kinds[kinds[0]].faces[0]]
    is_card = face.height > 50
    scale = 78 / face.height if is_card else min(60 / face.height, WIDTH * 0.86 / count / face.width)
    laid = []
    for rank, kind in enumerate(kinds):
        step = rank - (count - 1) / 2
        angle, radius = step * 13, face.height * 1.15
        spot = (
            (radius * sin(radians(angle)), radius * (0.97 - cos(radians(angle))), angle)
            if is_card
            else (step * face.width * 1.04, 0, 0)
        )
        laid.append(Start(kind, COMMON, *spot))
    return scale, laid
