"""The part of SVG Tiny 1.2 that the pictures use. The origin is a picture's middle; a unit is 0.1 mm."""

import math
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

Point = tuple[float, float]
Value = str | float
Stop = tuple[float, str] | tuple[float, str, float]
Pictures = Iterator[tuple[str, str]]

# QtSvg reads a list of families as one unknown name, so ask for one and let each system supply it.
# Text is fitted to DejaVu Sans Bold, which is wider than the usual fonts of Windows and macOS.
LETTERING = {"font_family": "sans-serif", "font_weight": "bold", "text_anchor": "middle"}

# Gradients are kept by a name made from their content, so that a drawing can use one like a colour.
_gradients: dict[str, str] = {}


def num(value: float, digits: int = 1) -> str:
    return f"{round(value, digits) or 0:g}"


def element(tag: str, *children: str, **attributes: Value) -> str:
    head = tag + "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else num(value, 3)}"'
        for name, value in attributes.items()
    )
    return f"<{head}>{''.join(children)}</{tag}>" if children else f"<{head}/>"


def picture(width_mm: float, height_mm: float, *parts: str) -> str:
    body = "\n".join(parts)
    used = dict.fromkeys(re.findall(r"url\(#(\w+)\)", body))
    root = element(
        "svg",
        "\n",
        element("defs", *(_gradients[name] for name in used)) + "\n" if used else "",
        group(
            body,
            transform=f"translate({width_mm * 5:g} {height_mm * 5:g})",
            stroke_linejoin="round",
            **LETTERING,
        ),
        "\n",
        xmlns="http://www.w3.org/2000/svg",
        version="1.2",
        baseProfile="tiny",
        width=f"{width_mm:g}mm",
        height=f"{height_mm:g}mm",
        viewBox=f"0 0 {width_mm * 10:g} {height_mm * 10:g}",
    )
    return root + "\n"


def _gradient(tag: str, stops: Sequence[Stop], **geometry: Value) -> str:
    marks = [
        element("stop", offset=stop[0], stop_color=stop[1], stop_opacity=stop[2] if len(stop) == 3 else 1)
        for stop in stops
    ]
    name = f"g{zlib.crc32(element(tag, *marks, **geometry).encode()):08x}"
    _gradients[name] = element(tag, *marks, id=name, **geometry)
    return f"url(#{name})"


def linear(*stops: Stop, to: Point = (1, 1)) -> str:
    """Runs from the top left of whatever it fills, which is where the light comes from."""
    return _gradient("linearGradient", stops, x1=0, y1=0, x2=to[0], y2=to[1])


def radial(*stops: Stop, at: Point = (0.5, 0.5), reach: float = 0.5) -> str:
    return _gradient("radialGradient", stops, cx=at[0], cy=at[1], r=reach)


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def shade(colour: str, light: float) -> str:
    """From black at -1 through the colour itself to white at 1."""
    return mix(colour, "#ffffff" if light > 0 else "#000000", abs(light))


def group(*children: str, **attributes: Value) -> str:
    return element("g", *children, **attributes)


def place(x: float, y: float, *children: str, turn: float = 0, scale: float = 1) -> str:
    transform = f"translate({num(x)} {num(y)})"
    transform += f" rotate({num(turn)})" if turn else ""
    transform += f" scale({num(scale, 3)})" if scale != 1 else ""
    return group(*children, transform=transform)


def around(count: int, *children: str, start: float = 0) -> str:
    return "".join(place(0, 0, *children, turn=start + 360 * i / count) for i in range(count))


def circle(x: float, y: float, radius: float, fill: str, **style: Value) -> str:
    return element("circle", cx=num(x), cy=num(y), r=radius, fill=fill, **style)


def ring(radius: float, colour: str, width: float, **style: Value) -> str:
    return circle(0, 0, radius, "none", stroke=colour, stroke_width=width, **style)


def ellipse(x: float, y: float, rx: float, ry: float, fill: str, **style: Value) -> str:
    return element("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill, **style)


def box(x: float, y: float, width: float, height: float, fill: str, **style: Value) -> str:
    """A rectangle about its middle."""
    return element("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, fill=fill, **style)


def outline(width: float, height: float, colour: str, weight: float, **style: Value) -> str:
    return box(0, 0, width, height, "none", stroke=colour, stroke_width=weight, **style)


def shape(path: str, fill: str, **style: Value) -> str:
    return element("path", d=path, fill=fill, **style)


def line(path: str, colour: str, width: float, **style: Value) -> str:
    return shape(path, "none", stroke=colour, stroke_width=width, stroke_linecap="round", **style)


def text(x: float, y: float, words: str, size: int, fill: str, turn: float = 0) -> str:
    """Centred on the height of a capital, as QtSvg knows no dominant-baseline."""
    return place(x, y, element("text", words, y=size * 0.36, font_size=size, fill=fill), turn=turn)


def polar(radius: float, degrees: float) -> Point:
    """Clockwise from twelve o'clock."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def coordinates(points: Iterable[Point], digits: int = 1) -> str:
    return " ".join(f"{num(x, digits)} {num(y, digits)}" for x, y in points)


def polygon(points: Iterable[Point]) -> str:
    """In relative steps, which take half the room; rounding first keeps them from drifting."""
    corners = [(round(x, 1), round(y, 1)) for x, y in points]
    steps = coordinates((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(corners))
    return f"M{coordinates(corners[:1])}l{steps}Z".replace(" -", "-")


def curve(points: Sequence[Point], digits: int = 0) -> str:
    """A smooth path from the first point to the last, drawn towards those between."""
    ends = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(points[1:-1])] + [points[-1]]
    steps = [point for pair in zip(points[1:-1], ends, strict=True) for point in pair]
    return f"M{coordinates(points[:1], digits)}Q{coordinates(steps, digits)}"
