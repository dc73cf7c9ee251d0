"""A board of 10,275 x 6,675 pixels, in a real window. The table benchmark measures its memory."""

from itertools import pairwise
from time import thread_time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QImage, QPainter

from pot.table.surface import Camera

WIDTH, HEIGHT = 10_275, 6_675


def test_it_opens_without_freezing_the_window_and_is_sharp_when_zoomed_in(sit, tmp_path):
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        for x in range(-100, 100, 4):
            painter.fillRect(WIDTH // 2 + x, HEIGHT // 2 - 100, 2, 200, QColor("black"))
    image.save(str(tmp_path / "map.png"), quality=80)
    del image
    board = f"map: {{size: [{WIDTH / 10}, {HEIGHT / 10}], face: map.png, board: true}}"
    (tmp_path / "package.yaml").write_text(f"format: 1\nname: Map\nplayers: 2\npieces:\n  {board}")
    # This thread's own time, which a busy machine does not stretch. Decoding the image takes a second or two.
    turns, clock = [], QTimer(interval=5)
    clock.timeout.connect(lambda: turns.append(thread_time()))
    clock.start()

    player = sit(tmp_path)
    surface = player.tabletop.common
    surface.fitted = False
    surface.aim(Camera(scale=10))
    player.rest()
    clock.stop()

    assert max(later - earlier for earlier, later in pairwise(turns)) < 0.6
    picture = surface.viewport().grab().toImage()
    middle = picture.rect().center()
    greys = [picture.pixelColor(middle.x() + x, middle.y()).lightnessF() for x in range(-20, 20)]
    assert max(greys) - min(greys) > 0.8
