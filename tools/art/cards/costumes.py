"""Clothes, from the shoulders (170 above the origin) down to the waist, where the two heads meet."""

from collections.abc import Callable

from .geometry import blend, both, flip, hatch, oval, place, ribbon, scatter, spiral, symmetric, walk
from .ornament import LEAF, LOZENGE, SPARK, TREFOIL, braid, cloud, jewel, pearls
from .svg import CREAM, GOLD, INK, PAPER, STEEL, cord, dark, disc, dots, fill, group, line, pale, shape

_SHOULDER = "M40 -172C80 -158 140 -162 175 -135C215 -105 232 -50 236 0"
_TAIL = "M0 -7Q6 4 2 9L0 5L-2 9Q-6 4 0 -7Z"


def _mantle(colour: str, motif: str) -> str:
    side = _SHOULDER + "L70 0Z"
    pattern = scatter(side, motif, 46, 11)
    folds = ribbon("M150 -120Q166 -60 160 0", 0, 8, 14) + ribbon("M190 -112Q222 -60 226 0", 0, 14, 18)
    return (
        shape(symmetric(_SHOULDER), colour, 3) + fill(both(folds), dark(colour)) + fill(both(pattern), GOLD)
    )


def _quilted(region: str, colour: str, thread: str) -> str:
    lattice = line(hatch(region, 45, 17) + hatch(region, -45, 17), thread, 2)
    return fill(region, colour) + lattice + line(region, INK, 2.4)


def _chain(d: str, pendant: complex, stone: str) -> str:
    links = "".join(disc(p, 8, GOLD, 1.8) + disc(p, 3.5, stone) for p, _ in walk(d, 17))
    return links + disc(pendant, 16, GOLD, 2) + jewel(pendant, 9, stone)


def _puffs(colour: str, slash: str) -> str:
    lower = "M120 -70L222 -70Q236 -36 236 0L110 0Z"
    puff = "M104 -150C160 -176 236 -130 224 -66Q170 -40 116 -62Z"
    cuts = (
        "M120 -146Q142 -110 132 -66",
        "M138 -150Q174 -116 162 -62",
        "M160 -148Q202 -118 190 -64",
        "M186 -138Q220 -110 212 -72",
    )
    sleeve = (
        shape(lower, slash)
        + line(hatch(lower, 80, 17), dark(slash), 5)
        + shape(puff, colour, 3)
        + shape("".join(ribbon(d, 0, 13, 13, 0) for d in cuts), GOLD, 1.5)
        + braid("M120 -60Q170 -40 220 -64", 13, CREAM, colour)
    )
    return sleeve + group(sleeve, mirror=True)


def ruff() -> str:
    edge = walk("M-62 -176C-60 -128 72 -128 74 -182", 13)
    pleats = "".join(f"M{(p.real - 6) * 0.55 + 6} {p.imag * 0.5 - 90}L{p.real} {p.imag}" for p, _ in edge)
    frill = "".join(disc(p, 9, PAPER, 2) for p, _ in edge)
    cloth = fill("M-62 -176C-60 -128 72 -128 74 -182L40 -192Q6 -168 -30 -188Z", PAPER)
    return (
        frill
        + cloth
        + line(pleats, dark(STEEL), 1.5)
        + line("M-64 -184L-30 -188Q6 -168 40 -192L76 -190", INK, 2)
    )


def _robe(main: str, second: str, skin: str) -> str:
    lapel = "M62 -166C104 -130 84 -60 74 0"
    tails = "".join(place(_TAIL, p + (9 if i % 2 else -9)) for i, (p, _) in enumerate(walk(lapel, 20)[1:-1]))
    return (
        _mantle(main, TREFOIL)
        + _quilted(symmetric("M0 -168L64 -168L64 0"), second, GOLD)
        + cord(both("M96 -154C130 -120 110 -60 100 -6"), GOLD, 12)
        + dots(both("M96 -154C130 -120 110 -60 100 -6"), second, 6, 12)
        + shape(both(ribbon(lapel, 46, 52, 44, 38)), PAPER)
        + fill(both(tails), INK)
        + _chain("M-64 -128C-50 -66 50 -66 64 -128", -72j, main)
    )


def _cape(main: str, second: str, skin: str) -> str:
    fur = symmetric(
        "M0 -172L40 -174C80 -162 140 -166 184 -130"
        "Q180 -100 146 -100Q130 -74 94 -84Q70 -58 38 -74Q20 -60 0 -66"
    )
    return (
        _mantle(main, SPARK)
        + _quilted(symmetric("M0 -100L56 -100L74 0"), second, GOLD)
        + braid("M60 -90L78 -8", 18, GOLD, main)
        + braid("M-60 -90L-78 -8", 18, GOLD, main)
        + shape(fur, PAPER)
        + fill(scatter(fur, _TAIL, 40, 9), INK)
        + _chain("M-108 -154C-80 -76 80 -76 108 -154", -84j, second)
    )


def _armour(main: str, second: str, skin: str) -> str:
    plate = "M96 -152C150 -176 206 -140 210 -96Q150 -120 104 -92Z"
    arm = "".join(
        group(
            shape(plate, STEEL)
            + cord("M106 -94Q150 -120 208 -98", GOLD, 5)
            + line("M124 -148Q156 -154 180 -134", PAPER, 5),
            at,
        )
        for at in (18 + 52j, 10 + 26j, 0j)
    )
    chest = symmetric("M0 -160L44 -170L104 -152Q130 -70 104 0")
    return (
        _mantle(second, LOZENGE)
        + arm
        + group(arm, mirror=True)
        + _quilted(chest, main, dark(main))
        + fill(scatter(chest, place(SPARK, scale=0.8), 48, 10), GOLD)
        + shape(ribbon("M-96 -152C-70 -100 -30 -50 22 -4", 34, 44), second)
        + braid("M-94 -146C-70 -100 -30 -50 18 -8", 16, GOLD, main)
        + shape("M-44 -178Q6 -156 54 -180L70 -152Q6 -108 -60 -152Z", STEEL)
        + braid("M-58 -150Q6 -110 68 -150", 11, GOLD, main)
    )


def _gown(main: str, second: str, skin: str) -> str:
    neckline = "M-92 -150C-84 -84 84 -84 96 -150"
    return (
        _puffs(second, main)
        + shape(symmetric("M0 -150L108 -152Q132 -70 108 0"), main, 3)
        + fill(both(scatter("M60 -104L112 -140L120 -60L108 0L34 0Z", place(TREFOIL, scale=0.8), 36, 8)), GOLD)
        + _quilted(symmetric("M0 -110L58 -110L26 0"), CREAM, second)
        + cord(both("M58 -106L28 -4"), GOLD, 7)
        + shape(neckline + "Q54 -158 42 -174L-21 -172Q-36 -156 -92 -150Z", skin, 2)
        + braid(neckline, 16, GOLD, second)
    )


def _court_dress(main: str, second: str, skin: str) -> str:
    neckline = "M-70 -158L-60 -106Q4 -92 68 -106L78 -158"
    stole = "M84 -156C112 -110 104 -50 84 -6"
    return (
        _mantle(main, TREFOIL)
        + shape(symmetric("M0 -150L84 -156L90 0"), second)
        + line(both(spiral(38 - 58j, 24, 150, 1.6) + "M0 -20Q6 -36 17 -46"), GOLD, 3.5)
        + fill(place(LEAF, -48j, 1.1), GOLD)
        + shape(neckline + "Q52 -166 42 -176L-20 -174Q-34 -166 -70 -160Z", skin, 2)
        + cord(neckline, CREAM, 12)
        + dots(neckline, second, 5, 10)
        + braid(stole, 24, GOLD, main)
        + braid(flip(stole), 24, GOLD, main)
    )


def _doublet(main: str, second: str, skin: str) -> str:
    half = "M0 -168L44 -170L110 -152Q134 -70 110 0L0 0Z"
    return (
        _puffs(main, second)
        + _quilted(half, second, pale(second, 0.4))
        + shape(flip(half), main)
        + fill(scatter(flip(half), SPARK, 40, 10), GOLD)
        + cord(both("M108 -150Q132 -70 108 -6"), GOLD, 8)
        + cord("M0 -150L0 -6", GOLD, 18)
        + dots("M0 -120L0 -10", INK, 8, 18)
        + ruff()
    )


def _jerkin(main: str, second: str, skin: str) -> str:
    chest = symmetric("M0 -168L44 -170L110 -152Q134 -70 110 0")
    return (
        _puffs(second, main)
        + shape(chest, main)
        + line(both(blend("M52 -150Q60 -70 46 -4", "M100 -148Q120 -70 100 -4", 4)), GOLD, 3)
        + shape(symmetric("M0 -168L46 -168L22 0"), CREAM)
        + line("M-38 -124L34 -102L-31 -80L28 -58L-25 -36M38 -124L-34 -102L31 -80L-28 -58L25 -36", second, 3.5)
        + braid("M98 -150C70 -100 30 -50 -18 -8", 22, second, GOLD)
        + shape("M6 -158L-30 -184L-76 -158L-40 -120ZM6 -158L46 -188L88 -158L52 -120Z", PAPER)
        + dots("M-66 -157L-39 -129L-6 -157M78 -157L51 -129L18 -157", second, 3.5, 7)
    )


def _silk(main: str, second: str, skin: str) -> str:
    yoke = symmetric(
        "M0 -170L40 -174C80 -162 130 -166 172 -138C176 -108 146 -100 128 -108"
        "C132 -74 92 -62 70 -82C60 -50 20 -56 0 -36"
    )
    clouds = "".join(
        group(cloud(pale(main, 0.25), GOLD), at, 0.55) for at in (-172 - 66j, 172 - 66j, -92 - 38j, 92 - 38j)
    )
    return (
        shape(symmetric(_SHOULDER), main, 3)
        + clouds
        + shape(yoke, second)
        + line(place(yoke, -14j, 0.9), GOLD, 3)
        + line(both(spiral(146 - 128j, 13) + spiral(98 - 102j, 16)), GOLD, 2.5)
        + fill("M-28 -174L46 -176L8 -120Z", skin)
        + cord("M-32 -168L10 -122M48 -170Q20 -124 -6 -110", PAPER, 10)
        + braid("M-46 -162Q-24 -126 4 -104", 18, GOLD, main)
        + braid("M62 -164C40 -116 -10 -90 -46 -8", 18, GOLD, main)
    )


def _hussar(main: str, second: str, skin: str) -> str:
    rows = [(-128 + 24 * i, 84 - 7 * i) for i in range(5)]
    frogs = "".join(f"M{-x} {y}Q0 {y + 10} {x} {y}" + both(oval(complex(x + 8, y), 8, 5)) for y, x in rows)
    epaulette = cord(blend("M128 -146L132 -112", "M182 -130L194 -100", 7), GOLD, 5)
    epaulette += shape(place(oval(0, 46, 13), 142 - 146j, 1, 14), GOLD) + dots(
        "M112 -153L174 -138", second, 6, 12
    )
    return (
        shape(symmetric(_SHOULDER), main, 3)
        + line(both("M140 -120Q150 -60 140 0M176 -80Q190 -50 184 -10"), dark(main), 4)
        + shape(symmetric("M0 -160L104 -156Q112 -80 72 0"), second)
        + cord(frogs, GOLD, 4)
        + "".join(jewel(1j * (y + 5), 6.5, PAPER) for y, _ in rows)
        + epaulette
        + group(epaulette, mirror=True)
        + shape("M-36 -184Q4 -164 52 -190L58 -158Q4 -132 -42 -156Z", main)
        + line("M-36 -160Q4 -139 52 -162M0 -168L0 -150", GOLD, 3.5)
    )


def _lamellar(main: str, second: str, skin: str) -> str:
    chest = symmetric("M0 -160L104 -156Q124 -70 104 0")
    guard = "M96 -158C160 -176 216 -130 224 -62Q170 -44 122 -70Z"
    plate = "M-10 -6Q-10 8 0 9Q10 8 10 -6"
    return (
        _mantle(second, SPARK)
        + shape(both(guard) + chest, main)
        + line(scatter(chest, plate, 24, 8) + both(scatter(guard, plate, 24, 9)), GOLD, 2)
        + "".join(
            braid(d, 13, GOLD, second) for d in ("M122 -68Q170 -44 222 -62", "M-122 -68Q-170 -44 -222 -62")
        )
        + cord(both("M100 -154Q122 -70 104 -6"), GOLD, 7)
        + "".join(disc(x - 72j, 27, GOLD, 2) + jewel(x - 72j, 17, STEEL) for x in (-56, 56))
        + shape("M-34 -180Q6 -156 52 -184L86 -154Q50 -116 4 -122Q-44 -118 -76 -154Z", second)
        + shape(place(LEAF, 4 - 124j, 1.7, 160) + place(LEAF, 4 - 124j, 1.7, 204), second, 2)
        + disc(4 - 126j, 11, second, 2)
    )


def necklace(stone: str) -> str:
    return (
        pearls("M-22 -162C-18 -130 34 -130 41 -164", 6)
        + disc(9 - 128j, 11, GOLD, 1.8)
        + jewel(9 - 128j, 6.5, stone)
    )


def lace_collar() -> str:
    """Stands behind a queen's head."""
    edge = "M-70 -150C-150 -190 -124 -262 -70 -270L80 -270C134 -262 160 -190 80 -150"
    steps = walk(edge, 17)
    ribs = "".join(f"M5 -160L{p.real} {p.imag}" for p, _ in steps)
    scallops = "".join(disc(p, 10, PAPER, 1.8) for p, _ in steps)
    return scallops + fill(edge + "Z", PAPER) + line(ribs, dark(STEEL, 0.15), 1.4) + dots(edge, GOLD, 5, 8.4)


def veil(colour: str) -> str:
    cloth = "M-40 -320C-100 -300 -90 -210 -128 -140L140 -140C104 -210 110 -300 50 -320Z"
    folds = blend("M-50 -310C-88 -290 -78 -210 -112 -140", "M60 -310C98 -290 92 -210 124 -140", 14)
    return shape(cloth, pale(colour, 0.72), 2) + line(folds, pale(colour, 0.4), 1.5)


COSTUMES: dict[str, Callable[[str, str, str], str]] = {
    "robe": _robe,
    "cape": _cape,
    "armour": _armour,
    "gown": _gown,
    "dress": _court_dress,
    "doublet": _doublet,
    "jerkin": _jerkin,
    "silk": _silk,
    "hussar": _hussar,
    "lamellar": _lamellar,
}
