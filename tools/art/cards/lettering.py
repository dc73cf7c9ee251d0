"""Index letters and digits: centre lines, 100 high, written with an oval pen."""

from .geometry import oval, place, warp
from .svg import group, line, stretch

_GLYPHS = {
    "1": "M-20 20Q-6 15 2 2L2 100M-21 100L25 100",
    "2": "M-25 30C-34 -8 30 -11 28 28C27 56 -24 62 -28 99L29 99L30 84",
    "3": "M-25 18L-24 2L26 2L-6 41C40 34 40 101 -2 101C-16 101 -27 94 -28 81",
    "4": "M14 100L14 1L-32 69L35 69M-4 100L31 100",
    "5": "M24 2L-20 2L-24 48C-4 28 29 38 29 68C29 106 -24 110 -28 81",
    "6": "M24 13C8 -12 -29 -2 -29 56C-29 115 29 112 29 68C29 30 -22 30 -28 64",
    "7": "M-28 19L-27 2L29 2C8 34 -4 62 -5 100",
    "8": "M0 47C-34 38 -32 -1 0 -1C32 -1 34 38 0 47C-40 56 -38 101 0 101C38 101 40 56 0 47Z",
    "9": "M-24 87C-8 112 29 102 29 44C29 -15 -29 -12 -29 32C-29 70 22 70 28 36",
    "10": "M-43 14Q-35 11 -30 2L-30 100M-41 100L-19 100" + oval(21 + 50j, 20, 51),
    "A": "M-27 100L0 1L27 100M-17 68L17 68M-38 100L-14 100M14 100L38 100",
    "D": "M-33 1L-4 1C42 1 42 100 -4 100L-33 100M-22 1L-22 100",
    "E": "M-32 1L27 1L27 17M-20 1L-20 100M-32 100L28 100L28 82M-20 49L12 49",
    "G": "M27 22C16 -14 -31 -4 -31 50C-31 106 10 108 26 90L26 58M8 58L34 58",
    "H": "M-23 1L-23 100M23 1L23 100M-23 49L23 49M-34 1L-12 1M12 1L34 1M-34 100L-12 100M12 100L34 100",
    "I": "M0 1L0 100M-18 1L18 1M-18 100L18 100",
    "J": "M-6 1L33 1M14 1L14 70C14 111 -30 109 -27 72",
    "K": "M-22 1L-22 100M25 1L-19 58M0 40L28 100M-35 1L-9 1M12 1L36 1M-35 100L-9 100M13 100L38 100",
    "M": "M-31 100L-29 1L0 76L29 1L31 100M-40 100L-21 100M21 100L40 100",
    "N": "M-23 100L-23 1L24 100L24 1M-34 100L-12 100M13 1L35 1M-34 1L-23 1",
    "O": oval(50j, 32, 51),
    "P": "M-32 1L0 1C38 1 38 56 0 56L-20 56M-20 1L-20 100M-32 100L-4 100",
    "Q": oval(49j, 32, 50) + "M-10 74C14 64 10 116 37 110",
    "R": "M-33 1L0 1C36 1 36 51 0 51L-21 51M-21 1L-21 100M-33 100L-8 100M1 51L26 100L36 100",
    "U": "M-25 1L-25 68C-25 112 25 112 25 68L25 1M-37 1L-13 1M13 1L37 1",
    "X": "M-24 1L24 100M24 1L-24 100M-34 1L-12 1M12 1L34 1M-34 100L-12 100M12 100L34 100",
}


def glyph(name: str, colour: str, at: complex, scale: float = 1, nib: float = 0) -> str:
    """`at` is the middle of the top; `nib` slants the pen, for a calligrapher's thick and thin."""
    breadth = 1.75 if nib else 1.6
    # Squeezing the line and stretching the stroked result leaves only the pen stretched.
    turned = place(_GLYPHS[name], angle=-nib)
    stroke = line(warp(turned, lambda p: complex(p.real / breadth, p.imag)), colour, 11.5)
    return group(stretch(stroke, breadth), at, scale, nib)


def column(word: str, colour: str, at: complex, scale: float) -> str:
    return "".join(glyph(c, colour, at + 132j * scale * i, scale) for i, c in enumerate(word))


def index(rank: str, colour: str, sign: str, width: int = 630, nib: float = 0) -> str:
    """The top left corner, all within the 22% of the card that shows in a fan."""
    scale = width / 630
    x = -241 * scale
    return glyph(rank, colour, x - 398j, 1.04 * scale, nib) + group(sign, x - 224j, 0.86 * scale)
