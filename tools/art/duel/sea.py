"""The parts that every picture is built from: water, the sea bed, and the bodies of its creatures."""

from random import Random

from tools.art.boards.svg import linear, picture, radial
from tools.art.cards.geometry import along, oval, place, ribbon, smooth, walk
from tools.art.cards.ornament import SPARK
from tools.art.cards.svg import disc, fill, group, line, mix, shape

INK = "#101a33"
FOAM = "#f4fcff"
SAND = "#f7e6bd"
GOLD = "#ffc83d"
ORANGE = "#ff8a2b"
RED = "#e8453c"
PINK = "#ff8fb1"
VIOLET = "#9163de"
BLUE = "#3182e0"
AQUA = "#6fe6e0"
GREEN = "#4fb862"
GREY = "#8ba3bd"
BROWN = "#9c6238"

Water = tuple[str, str]
LAGOON: Water = "#8cecdf", "#1788ab"
OPEN: Water = "#62c3f5", "#17509e"
KELP: Water = "#b4e8a0", "#14706b"
DUSK: Water = "#f7a9b8", "#4c3a96"
DEEP: Water = "#27519b", "#0b1233"


def drawing(width_mm: float, height_mm: float, *parts: str) -> str:
    return picture(width_mm, height_mm, '<g stroke-linecap="round" fill-rule="nonzero">', *parts, "</g>")


def fade(top: str, bottom: str) -> str:
    return linear((0, top), (1, bottom), to=(0, 1))


def solid(d: str, colour: str, edge: float = 6) -> str:
    """An inked shape, lit from above."""
    return shape(d, fade(mix(colour, FOAM, 0.25), mix(colour, INK, 0.22)), edge, INK)


def limb(d: str, colour: str, *widths: float) -> str:
    return solid(ribbon(d, *widths, gap=20), colour, 5)


def rod(d: str, colour: str, width: float) -> str:
    return line(d, INK, width + 10) + line(d, colour, width)


def arm(d: str, colour: str, width: float) -> str:
    """A tentacle with its suckers."""
    spots = walk(d, 26)[1:-1]
    suckers = (disc(p, width * 0.2 * (1 - i / len(spots)) + 1.5, SAND) for i, (p, _) in enumerate(spots))
    return limb(d, colour, width, width * 0.75, 5) + "".join(suckers)


def fin(root: complex, rim: str, colour: str) -> str:
    """A fan from a point to a curve, with rays."""
    start = f"M{root.real} {root.imag}L"
    rays = "".join(f"{start}{p.real:.1f} {p.imag:.1f}" for p, _ in walk(rim, 24)[1:-1])
    return solid(f"{start}{rim[1:]}Z", colour, 5) + line(rays, mix(colour, INK, 0.35), 2.5)


def spines(d: str, colour: str, length: float, gap: float) -> str:
    """Along the left of a curve."""
    return shape(along(d, f"M{-gap / 2} 4L0 {-length}L{gap / 2} 4Z", gap), colour, 4, INK)


def eye(at: complex, size: float, brow: int = 0, white: str = FOAM) -> str:
    """A brow of 1 scowls to the right, and one of -1 to the left."""
    pupil = at + size * 0.18 * (brow or 1)
    scowl = place(f"M{-1.2 * brow} -1.15L{1.2 * brow} -.45", at, size) if brow else ""
    glint = disc(pupil - size * (0.2 + 0.25j), size * 0.2, FOAM)
    return disc(at, size, white, 4, INK) + disc(pupil, size * 0.58, INK) + glint + line(scowl, INK, 8)


def face(at: complex, size: float = 1, cross: bool = False) -> str:
    mouth = "M-15 32Q0 20 15 32" if cross else "M-15 24Q0 40 15 24"
    return group(eye(-28, 17, cross) + eye(28, 17, -cross) + line(mouth, INK, 5), at, size)


def glow(at: complex, radius: float, colour: str) -> str:
    return disc(at, radius, radial((0, colour, 0.9), (0.45, colour, 0.35), (1, colour, 0)))


def pearl(at: complex, radius: float, colour: str = "#7fd0ff") -> str:
    return disc(
        at,
        radius,
        radial((0, FOAM), (0.45, mix(colour, FOAM, 0.6)), (1, colour), at=(0.38, 0.3), reach=0.75),
        5,
        INK,
    )


def sparks(colour: str, *spots: complex) -> str:
    return fill("".join(place(SPARK, at, 2.4 - i % 3 * 0.55) for i, at in enumerate(spots)), colour)


def spots(colour: str, size: float, *places: complex) -> str:
    return "".join(disc(at, size * (1 - i % 3 * 0.2), colour) for i, at in enumerate(places))


def bubbles(chance: Random, count: int, x: float, y: float) -> str:
    places = (complex(chance.uniform(-x, x), chance.uniform(-y, y)) for _ in range(count))
    rings = "".join(disc(at, chance.uniform(4, 12), "none", 2.5, FOAM) for at in places)
    return f'<g stroke-opacity=".45">{rings}</g>'


def weed(at: complex, height: float, colour: str) -> str:
    blades = (
        place(ribbon("M0 0C-40 -60 40 -110 0 -200", 8, 26, 20, 1, gap=40), at, height / 200 * size, angle)
        for size, angle in ((1, 0), (0.7, -22), (0.8, 20))
    )
    return fill("".join(blades), colour)


BRANCHES = (
    "M0 0L0 -60Q-8 -90 4 -130M0 -30Q-50 -40 -52 -100M-42 -58Q-75 -60 -82 -82M0 -45"
    "Q45 -55 48 -112M38 -70Q68 -68 76 -92M-2 -88L-22 -112"
)


def water(seed: str, colours: Water) -> str:
    """The backdrop of a card. Each seed has its own light, rocks and plants."""
    chance, (top, bottom) = Random(seed), colours
    far, near = mix(bottom, top, 0.12), mix(bottom, INK, 0.45)
    art = fill("M-295 -220L295 -220L295 220L-295 220Z", fade(top, bottom))
    for x in range(-200, 300, 130):
        ray = place("M0 0L45 0L-10 400L-110 400Z", x + chance.uniform(-30, 30) - 220j)
        art += fill(ray, linear((0, FOAM, 0.22), (1, FOAM, 0), to=(0, 1)))
    for colour, level in ((far, 115), (near, 165)):
        side = chance.choice((-1, 1))
        ridge = smooth([complex(x, level + chance.uniform(-28, 22)) for x in range(-300, 301, 100)])
        art += fill(ridge + "L300 220L-300 220Z", colour)
        art += weed(complex(side * chance.uniform(225, 275), level + 25), chance.uniform(170, 260), colour)
        art += line(place(BRANCHES, complex(-side * chance.uniform(200, 260), level + 22), 0.8), colour, 12)
    return art + bubbles(chance, 10, 280, 190) + fill(oval(0, 270, 200), radial((0, top, 0.5), (1, top, 0)))
