"""SVG Tiny elements, the shared inks, and the blank card. The origin is the middle of the card."""

from .geometry import parse

INK = "#211c2b"
PAPER = "#fffdf7"
CREAM = "#fbf0d4"
RED = "#cc1f2d"
WINE = "#8c1730"
BLUE = "#1f55a8"
NAVY = "#1a2d5e"
GREEN = "#187a45"
TEAL = "#17787c"
GOLD = "#f0b93a"
BRONZE = "#b57a1c"
ORANGE = "#ea7420"
BROWN = "#7d4a26"
STEEL = "#cfd9e4"


def mix(a: str, b: str, share: float) -> str:
    channels = zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]), strict=True)
    return "#" + bytes(round(x + (y - x) * share) for x, y in channels).hex()


def dark(colour: str, share: float = 0.3) -> str:
    return mix(colour, INK, share)


def pale(colour: str, share: float = 0.3) -> str:
    return mix(colour, PAPER, share)


def _compact(d: str) -> str:
    """Relative coordinates to one decimal, which halves the size of a court card."""
    out, here, start = [], 0j, 0j
    for command, points in parse(d):
        ps = [complex(round(p.real, 1), round(p.imag, 1)) for p in points]
        numbers = " ".join(f"{round(n, 1) + 0:g}" for p in ps for n in ((p - here).real, (p - here).imag))
        out.append(command.lower() + numbers.replace(" -", "-"))
        here = ps[-1] if ps else start
        if command == "M":
            start = here
    return "".join(out)


def fill(d: str, colour: str, opacity: float = 1) -> str:
    faded = f' fill-opacity="{opacity:g}"' if opacity < 1 else ""
    return f'<path d="{_compact(d)}" fill="{colour}"{faded}/>' if d else ""


def shape(d: str, colour: str, width: float = 2.4, edge: str = INK) -> str:
    return f'<path d="{_compact(d)}" fill="{colour}" stroke="{edge}" stroke-width="{width:g}"/>' if d else ""


def line(d: str, colour: str = INK, width: float = 2) -> str:
    return shape(d, "none", width, colour)


def cord(d: str, colour: str, width: float, edge: str = INK) -> str:
    return line(d, edge, width + 4) + line(d, colour, width)


def dots(d: str, colour: str, size: float, gap: float) -> str:
    # Qt drops dashes of no length, so each is just long enough to get its round caps.
    return line(d, colour, size).replace("/>", f' stroke-dasharray="0.1 {gap:g}"/>')


def disc(at: complex, radius: float, colour: str, width: float = 0, edge: str = INK) -> str:
    stroke = f' stroke="{edge}" stroke-width="{width:g}"' if width else ""
    return f'<circle cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{radius:.1f}" fill="{colour}"{stroke}/>'


def _transform(at: complex, scale: float, angle: float, mirror: bool) -> str:
    turn = f" rotate({angle:.1f})" if angle else ""
    size = f" scale({-scale if mirror else scale:.3g} {scale:.3g})" if mirror or scale != 1 else ""
    return f'transform="translate({at.real:.1f} {at.imag:.1f}){turn}{size}"'


def group(art: str, at: complex = 0, scale: float = 1, angle: float = 0, mirror: bool = False) -> str:
    return f"<g {_transform(at, scale, angle, mirror)}>{art}</g>"


def stretch(art: str, x: float, y: float = 1) -> str:
    return art if x == y == 1 else f'<g transform="scale({x:g} {y:g})">{art}</g>'


def define(name: str, art: str) -> str:
    return f'<defs><g id="{name}">{art}</g></defs>'


def use(name: str, at: complex = 0, scale: float = 1, angle: float = 0, mirror: bool = False) -> str:
    return f'<use xlink:href="#{name}" {_transform(at, scale, angle, mirror)}/>'


def two_way(name: str, art: str) -> str:
    """The art, and the same again for the player opposite."""
    return define(name, art) + use(name) + use(name, angle=180)


def four_way(name: str, art: str) -> str:
    return two_way(name, art) + use(name, mirror=True) + use(name, angle=180, mirror=True)


def card(art: str, width: int = 630, paper: str = PAPER) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.2" '
        f'baseProfile="tiny" width="{width / 10:g}mm" height="88mm" viewBox="0 0 {width} 880">\n'
        f'<rect x="1" y="1" width="{width - 2}" height="878" rx="34" fill="{paper}" stroke="#5f5a54" '
        'stroke-width="2"/>\n'
        f'<g transform="translate({width // 2} 440)" stroke-linecap="round" stroke-linejoin="round" '
        f'fill-rule="nonzero">{art}</g>\n</svg>\n'
    )
