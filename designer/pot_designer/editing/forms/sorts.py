"""The sorts of value that a field may have. Each makes an editor, given the field's label."""

from collections.abc import Callable, Mapping
from functools import partial
from math import inf

from pot_designer.editing.forms.choosing import Choice, Colour, Flag, Options, Picture, Several
from pot_designer.editing.forms.editor import Editor
from pot_designer.editing.forms.entry import Entry
from pot_designer.editing.forms.lines import Line, Lines, Number, Numbers, Words
from pot_designer.editing.forms.table import Table

Sort = Callable[[str], Editor]

TEXT: Sort = Line
LINES: Sort = Lines
FLAG: Sort = Flag
COLOUR: Sort = Colour
PICTURE: Sort = Picture
"""The path of an image. A file that is chosen is copied into the package."""


def text(hint: str = "", live: bool = True) -> Sort:
    """The hint shows while nothing else does. If not `live`, it is written when the box is left."""
    return partial(Line, hint=hint, live=live)


def words(hint: str = "") -> Sort:
    """One value, or a list that is typed with commas."""
    return partial(Words, hint=hint)


def number(low: float = -inf, step: float = 1, unit: str = "", hint: str = "") -> Sort:
    """The arrow keys add and take `step`, down to `low`."""
    return partial(Number, low=low, step=step, unit=unit, hint=hint)


def numbers(*parts: str, one: bool = False, low: float = -inf, unit: str = "") -> Sort:
    """A pair or a frame. With `one`, a single number may stand for every part."""
    return partial(Numbers, parts=parts, one=one, low=low, unit=unit)


def choice(options: Options) -> Sort:
    return partial(Choice, options=options)


def several(options: Callable[[Entry], Mapping[str, str]], hint: str = "") -> Sort:
    return partial(Several, options=options, hint=hint)


def table(name: str, value: str, first: str = "", lists: bool = False) -> Sort:
    """Under these two headings. A new row's value is `first`; with `lists`, commas part a value."""
    return partial(Table, headings=(name, value), first=first, lists=lists)


SIZE = numbers("width", "height", one=True, low=1, unit="mm")
POINT = numbers("x", "y", unit="mm")
