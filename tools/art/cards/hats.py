"""Crowns and caps, in the coordinates of a face. Each takes a cloth colour and an accent."""

from collections.abc import Callable

from .geometry import blend, both, offset, oval, place, polyline, ribbon, star, symmetric, walk
from .ornament import LEAF, TREFOIL, blossom, braid, jewel, pearls
from .svg import BRONZE, GOLD, INK, PAPER, RED, STEEL, cord, dark, disc, dots, fill, group, line, pale, shape


def plume(d: str, colour: str, width: float = 30) -> str:
    widths = (4, width, width * 1.1, width * 0.8, 2)
    sides = [offset(d, [w * k for w in widths], 8) for k in (-0.42, 0, 0.42)]
    barbs = "".join(polyline(v) for v in zip(sides[0][1:], sides[1], sides[2][1:], strict=False))
    return shape(ribbon(d, *widths, gap=9), colour, 2) + line(barbs + d, dark(colour, 0.35), 1.2)


def _circlet(cloth: str, accent: str) -> str:
    band = shape("M-55 -40Q0 -52 62 -38L64 -60Q0 -74 -58 -62Z", GOLD)
    stones = "".join(
        jewel(p, 5.5 if i % 2 else 7, cloth if i % 2 else accent)
        for i, (p, _) in enumerate(walk("M-44 -53Q0 -62 50 -52", 23))
    )
    return band + stones


def _fleurons(cloth: str, accent: str) -> str:
    cap = shape("M-54 -60C-84 -152 90 -152 60 -58Z", cloth)
    rim = "M-57 -60L-68 -96Q-46 -72 -34 -102Q-14 -74 2 -106Q20 -74 38 -102Q52 -72 74 -94L63 -58Z"
    tips = ((-69 - 101j, -18), (-35 - 108j, -8), (2 - 113j, 0), (39 - 108j, 8), (75 - 99j, 18))
    leaves = "".join(place(TREFOIL, at, 1.5, angle) for at, angle in tips)
    return (
        cap
        + shape(rim, GOLD)
        + shape(leaves, GOLD, 2)
        + dots("M-50 -73Q0 -85 58 -71", BRONZE, 4, 10)
        + _circlet(cloth, accent)
    )


def _arched(cloth: str, accent: str) -> str:
    arch = "M-52 -62C-92 -112 -30 -124 3 -108C36 -124 98 -112 58 -60"
    ribs = "M-22 -66C-40 -104 -14 -114 3 -108C20 -114 46 -104 28 -66"
    cross = place(symmetric("M0 -12L5 -12L3 -3L11 -5L11 5L3 3L5 12"), 3 - 131j)
    top = shape(cross, GOLD, 1.8) + jewel(3 - 114j, 9, accent)
    return (
        shape(arch + "Z", cloth)
        + cord(arch + ribs, GOLD, 9)
        + dots(arch + ribs, PAPER, 4.5, 9)
        + top
        + _circlet(cloth, accent)
    )


def _spiked(cloth: str, accent: str) -> str:
    tips = (-74 - 112j, -38 - 122j, 2 - 128j, 42 - 122j, 80 - 110j)
    rim = "M-57 -60L-74 -112L-42 -82L-38 -122L-15 -86L2 -128L20 -86L42 -122L47 -82L80 -110L63 -58Z"
    facets = (
        "M-74 -112L-42 -82L-46 -62ZM-38 -122L-15 -86L-26 -64ZM2 -128L20 -86L3 -66ZM42 -122L47 -82L32 -64Z"
    )
    cap = shape("M-54 -60C-60 -120 66 -120 60 -58Z", cloth)
    return (
        cap
        + shape(rim, GOLD)
        + fill(facets, BRONZE, 0.5)
        + "".join(jewel(p, 6, PAPER) for p in tips)
        + _circlet(cloth, accent)
    )


def _tiara(cloth: str, accent: str) -> str:
    art = shape("M-50 -52C-50 -96 56 -96 56 -48Z", cloth)
    for at, size, angle in (
        (-44 - 58j, 1.1, -26),
        (50 - 56j, 1.1, 26),
        (-23 - 62j, 1.45, -12),
        (27 - 61j, 1.45, 12),
        (2 - 62j, 1.85, 0),
    ):
        petal = shape(LEAF, GOLD, 1.5) + fill(place(LEAF, -9j, 0.48), accent) + disc(-36j, 3.6, PAPER, 1.2)
        art += group(petal, at, size, angle)
    rim = "M-50 -52Q0 -70 57 -49"
    return art + cord(rim, GOLD, 11) + dots(rim, cloth, 6, 11)


def _hood(cloth: str, accent: str) -> str:
    arc = "M-56 -22C-70 -104 70 -112 70 -16"
    crescent = shape(ribbon(arc, 6, 34, 42, 34, 6), cloth)
    points = group(
        shape("M-26 0L-36 -32L-16 -18L0 -42L16 -18L36 -32L26 0Q0 -6 -26 0Z", GOLD) + jewel(-15j, 6, accent),
        3 - 94j,
    )
    return (
        points
        + crescent
        + pearls("M-52 -34C-52 -76 50 -84 62 -28", 6)
        + dots("M-60 -50C-48 -104 56 -106 73 -44", GOLD, 6, 11)
    )


def _beret(cloth: str, accent: str) -> str:
    crown = "M-52 -46C-108 -66 -70 -112 0 -108C70 -112 112 -70 60 -42Z"
    slashes = "".join(place(LEAF, complex(x, -64), 1.1, x * 0.9) for x in (-44, -22, 0, 22, 44))
    feather = plume("M30 -70C20 -130 90 -140 104 -84", PAPER)
    return (
        feather
        + shape(crown, cloth)
        + shape(slashes, accent, 1.5)
        + braid("M-50 -48Q0 -62 58 -44", 15, GOLD, cloth)
    )


def _hunter(cloth: str, accent: str) -> str:
    return (
        shape("M-50 -52C-34 -96 10 -122 34 -118C52 -100 62 -70 62 -46Z", cloth)
        + line("M30 -114Q14 -94 16 -74", dark(cloth), 2)
        + plume("M30 -60C44 -96 66 -120 102 -126", accent, 24)
        + shape("M-84 -40C-40 -62 20 -84 70 -76L66 -34Q0 -52 -84 -40Z", dark(cloth, 0.22))
        + dots("M-60 -47C-30 -60 20 -76 64 -70", GOLD, 4, 9)
        + disc(36 - 57j, 11, GOLD, 2)
        + jewel(36 - 57j, 6, accent)
    )


def _toque(cloth: str, accent: str) -> str:
    return (
        shape("M-50 -50L-64 -108Q0 -128 72 -104L58 -46Z", cloth)
        + line(blend("M-40 -58L-50 -108", "M48 -56L58 -105", 6), GOLD, 4)
        + cord("M-63 -108Q0 -128 71 -104", GOLD, 6)
        + shape(
            "M-58 -38Q0 -54 64 -34L72 -70L48 -74L44 -62L30 -64L30 -78L4 -80L2 -66L-14 -66L-16 -80"
            "L-38 -76L-38 -64L-50 -62L-52 -74L-66 -70Z",
            accent,
        )
        + dots("M-52 -49Q0 -63 60 -45", GOLD, 6, 12)
    )


def _helmet(cloth: str, accent: str) -> str:
    return (
        plume("M4 -100C20 -146 92 -130 98 -66", cloth, 32)
        + shape("M-52 -46C-58 -126 66 -126 62 -42Z", STEEL)
        + fill("M20 -103C50 -94 62 -70 60 -44L38 -48Q42 -80 20 -103Z", dark(STEEL, 0.25))
        + line("M-36 -66Q-32 -86 -20 -94", PAPER, 5)
        + cord("M-8 -58Q-8 -90 4 -106", GOLD, 7)
        + shape(
            "M-76 -50Q-60 -56 -50 -58Q0 -70 60 -54L84 -42Q66 -30 54 -36Q0 -52 -50 -38Q-66 -38 -76 -50Z", GOLD
        )
        + dots("M-54 -48Q0 -61 64 -43", accent, 5, 12)
    )


def _fool(cloth: str, accent: str) -> str:
    horns = (
        ("M-10 -56C-14 -110 0 -160 52 -156Q22 -130 36 -56Z", GOLD, 58 - 152j),
        ("M-54 -40C-62 -72 -92 -80 -118 -50C-116 -128 -24 -134 4 -56Z", cloth, -119 - 42j),
        ("M60 -38C68 -72 98 -78 124 -48C122 -126 30 -134 2 -56Z", accent, 125 - 40j),
    )
    art = "".join(shape(d, colour) + jewel(bell, 11, GOLD) for d, colour, bell in horns)
    return art + braid("M-50 -46Q0 -62 58 -43", 16, PAPER, cloth)


def _emperor(cloth: str, accent: str) -> str:
    strings = "".join(f"M{x} {-104 - x * 0.07}L{x} {-36 - x * 0.07}" for x in (-92, -80, -68, 74, 86, 98))
    return (
        shape("M-50 -46L-42 -106L48 -110L58 -42Z", INK)
        + line(blend("M-32 -60L-28 -104", "M40 -60L34 -106", 5), GOLD, 2.5)
        + pearls(strings, 6, GOLD)
        + shape("M-100 -100L-84 -120L92 -132L106 -114Z", cloth)
        + cord("M-100 -100L106 -114", GOLD, 5)
        + _circlet(cloth, accent)
    )


def _empress(cloth: str, accent: str) -> str:
    pins = "M-84 -98L0 -70L92 -100M-88 -66L0 -66L96 -66"
    comb = group(shape("".join(place(LEAF, 0, 1.3, a) for a in (-70, 70, -35, 35, 0)), GOLD, 1.8), 2 - 66j)
    return (
        cord(pins, GOLD, 3)
        + shape(place(both(place(oval(0, 24, 30), 20, 1, 24)), 4 - 102j), "#2c2733")
        + comb
        + jewel(2 - 68j, 9, cloth)
        + pearls("M-86 -64L-86 -14M95 -64L95 -14", 6)
        + shape(place(LEAF, -86 + 12j, 0.8) + place(LEAF, 95 + 12j, 0.8), cloth, 1.6)
        + group(blossom(accent), 54 - 56j, 0.56)
        + group(blossom(accent), -46 - 60j, 0.42)
        + fill(place(star(4, 6, 2.5), -13 - 28j), RED)
    )


def _topknot(cloth: str, accent: str) -> str:
    tails = shape(
        ribbon("M20 -96C60 -130 70 -80 106 -96", 8, 16, 2)
        + ribbon("M20 -92C70 -100 66 -50 104 -52", 8, 16, 2),
        accent,
        2,
    )
    knot = shape(oval(8 - 104j, 24, 24), cloth) + line(
        "M-4 -122Q-8 -104 -2 -88M16 -124Q24 -104 18 -88", pale(cloth), 2
    )
    return (
        tails
        + knot
        + cord("M-30 -96L46 -92", GOLD, 4)
        + braid("M-52 -42Q0 -60 62 -38", 15, cloth, GOLD)
        + jewel(-12 - 50j, 9, GOLD)
    )


def _tricorn(cloth: str, accent: str) -> str:
    brim = "M-92 -70Q-56 -108 -20 -44Q30 -118 104 -72"
    return (
        shape("M-50 -60C-50 -126 60 -126 60 -60Z", dark(cloth, 0.55))
        + shape(brim + "Q84 -40 58 -34Q10 -50 -20 -36Q-40 -44 -54 -36Q-76 -44 -92 -70Z", dark(cloth, 0.4))
        + cord(brim, GOLD, 6)
        + plume("M50 -70Q52 -110 74 -140", PAPER, 20)
        + shape(place(star(12, 17, 13), 48 - 66j), accent, 1.6)
        + jewel(48 - 66j, 6, GOLD)
    )


def _shako(cloth: str, accent: str) -> str:
    return (
        plume("M-14 -108Q-12 -142 26 -146", accent, 20)
        + shape("M-50 -46L-60 -116Q2 -130 66 -114L58 -40Z", dark(cloth, 0.45))
        + braid("M-55 -110Q2 -123 61 -108", 12, GOLD, cloth)
        + pearls("M-54 -94C-40 -50 44 -48 60 -92", 5, GOLD)
        + shape(place(star(8, 19, 11), -10 - 88j), GOLD, 1.6)
        + jewel(-10 - 88j, 6, accent)
        + shape("M-50 -50Q0 -58 58 -46L58 -36Q10 -44 -20 -36Q-56 -28 -72 -34Z", INK)
        + line("M-48 -48Q0 -56 56 -44", GOLD, 3)
    )


def _scholar(cloth: str, accent: str) -> str:
    wings = place(both("M40 0C70 -4 76 -18 98 -14C114 -8 112 12 96 12C76 12 70 6 40 8Z"), 4 - 70j)
    return (
        shape(wings + "M-32 -80C-40 -142 54 -142 48 -80Z", dark(cloth, 0.7))
        + shape("M-52 -40C-58 -112 66 -112 62 -36Q0 -54 -52 -40Z", dark(cloth, 0.55))
        + line("M-34 -72Q-24 -86 -6 -88", pale(cloth), 3)
        + cord("M-51 -43Q0 -57 61 -39", accent, 7)
        + jewel(-12 - 54j, 9, GOLD)
    )


def _general(cloth: str, accent: str) -> str:
    wing = "M44 -44C64 -48 70 -76 92 -92Q92 -70 82 -62Q92 -62 96 -66Q88 -30 52 -28Z"
    return (
        shape(ribbon("M4 -122C30 -156 76 -136 84 -98", 6, 22, 20, 2), accent, 2)
        + shape(place(symmetric("M0 -132L5 -112C40 -104 58 -80 57 -44"), 4), cloth)
        + line(blend("M0 -108Q-36 -90 -36 -54", "M8 -108Q46 -90 46 -52", 5), GOLD, 3)
        + shape(place(both(wing), 4), GOLD, 2)
        + braid("M-50 -44Q0 -58 58 -42", 15, GOLD, accent)
        + shape(place(TREFOIL, -10 - 64j, 2), GOLD, 2)
        + jewel(-10 - 56j, 7, accent)
    )


HATS: dict[str, Callable[[str, str], str]] = {
    "fleurons": _fleurons,
    "arched": _arched,
    "spiked": _spiked,
    "tiara": _tiara,
    "hood": _hood,
    "beret": _beret,
    "hunter": _hunter,
    "toque": _toque,
    "helmet": _helmet,
    "fool": _fool,
    "emperor": _emperor,
    "empress": _empress,
    "topknot": _topknot,
    "tricorn": _tricorn,
    "shako": _shako,
    "scholar": _scholar,
    "general": _general,
}
