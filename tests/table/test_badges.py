"""The signs on a piece's corner."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from pot.table.badges import paint_badge


def drawn(badge):
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill("black")
    with QPainter(image) as painter:
        paint_badge(painter, badge, QPointF(20, 20), 20)
    return image


def lowest_ink(badge):
    image, blank = drawn(badge), drawn("")
    return max(y for y in range(40) if image.pixel(20, y) != blank.pixel(20, y))


@pytest.mark.parametrize("count", ["6", "9"])
def test_a_count_that_is_another_upside_down_is_underlined(qapp, count):
    assert lowest_ink(count) > lowest_ink("8")
