"""Text that is painted, and so is in no widget for the sweep to read, is drawn as it was typed."""

import pytest
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from pot import package
from pot.art import Painter
from pot.model.face import Face, Text
from pot.model.notes import Label
from pot.table import holder, labels, plate
from pot.table.looks import blank


def on_a_card(text):
    return Painter(package.load("dice")).image(
        Face(200, 20, (Text(text, (0, 0, 200, 20), 10, "#000000"),), "rect"), 1
    )


def on_a_plate(text):
    image = blank(200, 20)
    with QPainter(image) as painter:
        plate._write(painter, image.rect().toRectF(), text, 13, QColor("black"))
    return image


def on_the_felt(text):
    sign, image = labels._sign(Label("label:1", text, 0, 0)), blank(400, 60)
    with QPainter(image) as painter:
        sign.childItems()[0].paint(painter, QStyleOptionGraphicsItem(), None)
    return image


def on_a_tag(text):
    return holder.tag(text, 1, colour="transparent").toImage()


def in_an_empty_place(text):
    return holder._written(text, 200, 13, 1).toImage()


def breadth(image):
    """From the first ink to the last."""
    inked = [
        x for x in range(image.width()) if any(image.pixelColor(x, y).alpha() for y in range(image.height()))
    ]
    return inked[-1] - inked[0]


@pytest.mark.parametrize("draw", [on_a_card, on_a_plate, on_the_felt, on_a_tag, in_an_empty_place])
def test_no_sign_is_taken_for_markup(qapp, draw):
    bare = breadth(draw("x"))
    for text in "<i>x</i>", "&x", "*x*", "&#120;":
        assert breadth(draw(text)) > bare + 3, text
