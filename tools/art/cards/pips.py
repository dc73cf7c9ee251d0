"""Where the suit signs go on the number cards."""

from .svg import define, use

_SIDES = {
    4: (-1, 1),
    6: (-1, 0, 1),
    8: (-1, -1 / 3, 1 / 3, 1),
}
# Each count is two side columns of so many pips in all, and the rows of the middle column.
_LAYOUTS: dict[int, tuple[int, tuple[float, ...]]] = {
    2: (0, (-1, 1)),
    3: (0, (-1, 0, 1)),
    4: (4, ()),
    5: (4, (0,)),
    6: (6, ()),
    7: (6, (-0.5,)),
    8: (6, (-0.5, 0.5)),
    9: (8, (0,)),
    10: (8, (-2 / 3, 2 / 3)),
}


def pips(count: int, sign: str, scale: float) -> str:
    """The traditional layout, with the lower pips upside down."""
    sides, middle = _LAYOUTS[count]
    spots = [complex(x, 282 * row) for row in _SIDES.get(sides, ()) for x in (-108, 108)]
    spots += [282j * row for row in middle]
    return define("pip", sign) + "".join(use("pip", p, scale, 180 * (p.imag > 0)) for p in spots)
