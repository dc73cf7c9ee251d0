"""Card backs. Each is built from mirrored quarters, so none tells which way up it lies."""

from .geometry import along, both, box, hatch, place, ring, spiral, star
from .ornament import LEAF, LOZENGE, SPARK, beads, blossom, cloud, rosette, scroll
from .svg import CREAM, GOLD, NAVY, card, dark, disc, dots, fill, four_way, group, line, pale, shape


def _field(colour: str, x: float) -> str:
    inner = box(x - 36, 376, 8)
    return (
        fill(box(x, 412, 22), dark(colour, 0.25))
        + line(box(x - 9, 403, 16), GOLD, 2.5)
        + fill(inner, colour)
        + line(hatch(inner, 45, 14) + hatch(inner, -45, 14), pale(colour, 0.13), 1.6)
        + line(inner, GOLD, 3.5)
    )


def french_back() -> str:
    colour = "#1e3f86"
    quarter = (
        fill(along("M0 -390L265 -390", LOZENGE, 22) + along("M265 -390L265 0", LOZENGE, 22), CREAM)
        + fill(place(SPARK, 265 - 390j, 1.1) + place(LOZENGE, -390j) + place(LOZENGE, 265, 1, 90), GOLD)
        + shape("M251 -376L151 -376C151 -320 196 -276 251 -276Z", NAVY, 3, GOLD)
        + fill("".join(place(LEAF, 243 - 368j, 2.2, a) for a in (192, 225, 258)), CREAM)
        + group(scroll(CREAM), 46 - 238j, 1.08, 4)
        + group(scroll(GOLD), 4 - 322j, 0.8, -4)
        + group(scroll(CREAM), 208 - 6j, 1.08, -98)
        + group(scroll(GOLD), 6 - 170j, 0.8, 6)
    )
    poles = "".join(group(rosette(46, colour), y * 1j) for y in (-250, 250))
    return card(_field(colour, 287) + four_way("quarter", quarter) + poles + rosette(132, colour))


def german_back(leaf: str) -> str:
    colour = "#96212c"
    lozenge = "M0 -330Q70 -130 196 0Q70 130 0 330Q-70 130 -196 0Q-70 -130 0 -330Z"
    quarter = (
        dots("M0 -390L230 -390L230 0", CREAM, 7, 15.4)
        + dots("M0 -304Q64 -120 180 0", CREAM, 4, 10)
        + group(scroll(GOLD), 196 - 60j, 1.15, -112)
        + group(scroll(CREAM), 24 - 330j, 0.72, 6)
        + group(leaf, 176 - 322j, 0.62, 35)
    )
    return card(
        _field(colour, 252)
        + shape(lozenge, "#17452f", 5, GOLD)
        + four_way("quarter", quarter)
        + "".join(group(leaf, 172j * k, 0.85, 90 + 90 * k) for k in (-1, 1))
        + rosette(92, "#17452f"),
        560,
    )


def tichu_back() -> str:
    colour = "#9c1c22"
    fret = "M-13 8L-13 -8L8 -8L8 3L-3 3L-3 -2M-13 8L13 8"
    quarter = (
        line(along("M-13 -390L265 -390", fret, 26) + along("M265 -390L265 13", fret, 26), GOLD, 2.4)
        + line("M251 -316L221 -316L221 -361L236 -361L236 -346L191 -346L191 -376", GOLD, 4)
        + line("M0 -250Q40 -250 60 -226Q150 -240 170 -160Q236 -130 226 -50Q240 -30 240 0", GOLD, 3)
        + group(cloud(dark(colour), GOLD), 150 - 286j, 0.95)
        + group(blossom("#f3b6a8"), 216 - 214j, 0.55)
        + group(blossom("#f3b6a8"), 96 - 346j, 0.4)
    )
    lotus = ring(place(LEAF, scale=2.6), 16, 96)
    return card(
        _field(colour, 287)
        + four_way("quarter", quarter)
        + "".join(group(cloud(GOLD, dark(colour)), 316j * k, 1.1, 90 + 90 * k) for k in (-1, 1))
        + shape(place(lotus, scale=1.06, angle=11.25), dark(colour), 2.5, GOLD)
        + shape(lotus, GOLD, 2.5, dark(colour))
        + disc(0, 130, "#124a3c", 5, GOLD)
        + beads(118, 6, CREAM)
        + line(ring(both(spiral(17 - 4j, 14, 170, 1.4) + "M0 24L3 -2"), 8, 88), GOLD, 3)
        + shape(star(8, 68, 50), colour, 3, GOLD)
        + shape(ring(place(LEAF, scale=1.4), 8), CREAM, 2, colour)
        + disc(0, 10, GOLD, 2, colour)
    )
