"""Draws the faces of a package, for the table and for pictures of it."""

from pot.art.markdown import typeset
from pot.art.painter import Painter
from pot.art.shapes import outline

__all__ = ["Painter", "outline", "typeset"]
