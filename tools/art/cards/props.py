"""Things that the figures hold, upright, with the grip at the origin."""

from .geometry import blend, both, box, oval, place, ribbon, ring, symmetric
from .hats import plume
from .ornament import LEAF, TREFOIL, blossom, braid, cloud, jewel
from .svg import (
    BLUE,
    BROWN,
    CREAM,
    GOLD,
    GREEN,
    INK,
    PAPER,
    RED,
    STEEL,
    cord,
    dark,
    disc,
    dots,
    fill,
    group,
    line,
    shape,
)


def arm(sleeve: str, skin: str) -> str:
    """A forearm rising from the right, its fist closed round the grip."""
    pen = "#43262a"
    fingers = "".join(
        cord(f"M{x} {y}L8 {y + 2}", skin, 8.5, pen) for x, y in ((-9, 19), (-13, 9), (-15, -2), (-14, -13))
    )
    return (
        shape("M20 30L46 4C70 24 76 60 72 92L22 92Q34 60 20 30Z", sleeve)
        + line("M42 40Q52 64 46 88M54 32Q66 58 60 88", GOLD, 3)
        + shape("M2 -22C20 -26 30 -10 38 12L22 32Q10 30 0 26Z", skin, 2, pen)
        + fingers
        + fill("M4 -17L18 -16L26 20L4 24Z", skin)
        + shape("M24 -12C20 -30 4 -32 -10 -27C-14 -20 -6 -17 6 -17", skin, 2, pen)
        + braid("M20 37L48 9", 13, PAPER, sleeve)
    )


def _shaft(top: float, colour: str = BROWN) -> str:
    return cord(f"M0 84L0 {top}", colour, 9)


def _stem(top: float) -> str:
    leaves = place(LEAF, -50j, 1.5, 40) + place(LEAF, -3 - 78j, 1.4, -42) + place(LEAF, -108j, 1.2, 44)
    return cord(f"M2 50C-4 0 6 -60 0 {top}", GREEN, 4) + shape(leaves, "#4c9a4f", 2)


def _knop(y: float) -> str:
    return shape(oval(1j * y, 12, 7), GOLD, 2)


_SWORD = (
    shape(symmetric("M0 -286L15 -254L16 -40"), "#eef2f7")
    + fill("M0 -282L14 -254L15 -42L0 -42Z", dark(STEEL, 0.15))
    + line("M0 -250L0 -44", INK, 1.3)
    + cord("M0 -30L0 36", BROWN, 10)
    + shape(symmetric("M0 -52Q14 -40 34 -50C50 -56 52 -32 38 -32L0 -30"), GOLD)
    + jewel(-40j, 6, RED)
    + jewel(42j, 11, GOLD)
)
_AXE = (
    _shaft(-250)
    + shape("M6 -236Q30 -234 46 -266C74 -230 74 -190 46 -156Q30 -190 6 -188Z", STEEL)
    + line("M47 -252C66 -226 66 -194 47 -170", PAPER, 4)
    + shape("M-6 -228L-36 -212L-6 -196Z", STEEL)
    + fill(place(TREFOIL, 32 - 212j, 1.2, 90), BLUE)
    + shape("M-9 -242L9 -242L9 -182L-9 -182Z" + place(LEAF, -244j), GOLD)
)
_HALBERD = (
    _shaft(-200)
    + shape(symmetric("M0 -290L12 -246L5 -226L6 -160"), STEEL)
    + shape(
        "M6 -214Q30 -214 54 -242Q42 -200 58 -160Q30 -186 6 -182ZM-6 -210Q-26 -208 -42 -180Q-22 -190 -6 -186Z",
        STEEL,
    )
    + disc(28 - 199j, 5, INK)
    + shape("M-7 -156L-15 -116Q0 -108 15 -116L7 -156Z", RED)
    + line(blend("M-4 -150L-8 -116", "M4 -150L8 -116", 3), dark(RED), 1.5)
    + _knop(-158)
)
_SCEPTRE = (
    _shaft(-200, GOLD)
    + dots("M0 -40L0 -180", RED, 4, 12)
    + "".join(_knop(y) for y in (-44, -116, -186))
    + shape(place(TREFOIL, -238j, 3.1), GOLD)
    + jewel(-222j, 8, RED)
    + jewel(-202j, 11, BLUE)
)
_LILY = symmetric("M0 -222Q16 -204 12 -186Q24 -208 42 -200Q22 -188 20 -166Q14 -146 0 -144")
_TULIP = symmetric("M0 -214L12 -196L28 -210C38 -170 24 -146 0 -144")
_FAN = "M0 -24L-62 -92Q0 -150 62 -92Z"

_LOTUS = "".join(
    shape(place(LEAF, -146j, size, angle), colour, 2)
    for size, angle, colour in (
        *((1.6, a, "#e8708a") for a in (-66, 66)),
        *((1.9, a, "#f29db0") for a in (-32, 32)),
        (2.2, 0, "#fbd0d8"),
    )
)

PROPS = {
    "lotus": _stem(-150) + _LOTUS,
    "ruyi": cord("M0 60C-14 -20 22 -90 4 -170", GOLD, 11)
    + jewel(5 - 80j, 10, GREEN)
    + group(cloud(GOLD, INK), 4 - 186j, 0.62)
    + jewel(4 - 188j, 11, GREEN),
    "glaive": _shaft(-160, RED)
    + shape("M-8 -160L-10 -212L-24 -222L-10 -230Q-8 -264 -20 -294C36 -264 36 -206 14 -160Z", STEEL)
    + line("M-4 -276C24 -248 24 -210 10 -172", PAPER, 3.5)
    + _knop(-158)
    + _knop(-144),
    "lantern": cord("M0 60L-8 -200Q-6 -250 44 -244L44 -214", BROWN, 4)
    + cord("M44 -140L44 -104", RED, 6)
    + shape(place(box(16, 40, 3), 44 - 178j), GOLD, 2)
    + shape(oval(44 - 178j, 38, 32), RED)
    + line(oval(44 - 178j, 25, 32) + oval(44 - 178j, 9, 32), GOLD, 2),
    "sabre": shape("M-9 -34C-14 -120 -8 -210 20 -280C16 -200 12 -120 11 -34Z", "#eef2f7")
    + line("M0 -40C-3 -120 0 -190 12 -244", dark(STEEL), 2)
    + cord("M0 -30L0 36M-24 -34L22 -34M-22 -34C-40 -6 -30 34 0 40", GOLD, 6),
    "fife": cord("M0 56L0 -190", GOLD, 11) + dots("M0 -50L0 -150", INK, 5, 18) + _knop(-186) + _knop(56),
    "tankard": cord("M4 -14C30 -20 30 -70 6 -72", STEEL, 6)
    + shape("M-34 -24L-30 -104L22 -104L26 -24Z", GOLD)
    + line(blend("M-21 -34L-19 -84", "M13 -34L11 -84", 4), BROWN, 2)
    + cord("M-34 -26L26 -26", STEEL, 6)
    + shape(
        "M-34 -96C-50 -116 -28 -132 -16 -122C-8 -142 16 -136 18 -122C40 -122 36 -94 20 -96"
        "Q12 -76 4 -96Q-16 -88 -34 -96Z",
        PAPER,
        2,
    ),
    "sword": _SWORD,
    "axe": _AXE,
    "halberd": _HALBERD,
    "sceptre": _SCEPTRE,
    "lance": _shaft(-220)
    + shape(symmetric("M0 -290Q20 -244 14 -232L4 -212"), STEEL)
    + line("M0 -280L0 -216", INK, 1.3)
    + shape("M-5 -206C-24 -186 -10 -170 -20 -144L-6 -154L2 -138L8 -156L20 -146C10 -170 24 -186 5 -206Z", RED)
    + _knop(-210),
    "rose": _stem(-150)
    + shape(place(ring(LEAF, 5, 16), -176j, 1, 36), GREEN, 2)
    + group(blossom(RED), -176j, 1.1),
    "lily": _stem(-150)
    + shape(_LILY, PAPER)
    + line("M0 -150L0 -204" + both("M4 -152Q10 -170 12 -186"), GOLD, 2.5),
    "tulip": _stem(-150) + shape(_TULIP, RED) + shape(place(LEAF, -145j, 1.9), GOLD, 2),
    "daisy": _stem(-150) + shape(place(ring(LEAF, 12, 8), -178j), PAPER, 1.8) + jewel(-178j, 13, GOLD),
    "feather": cord("M0 50L0 -40", CREAM, 4) + plume("M0 -30C-8 -100 -4 -170 30 -226", GOLD, 44),
    "arrow": _shaft(-230)
    + shape(symmetric("M0 -280L19 -226L4 -236"), STEEL)
    + shape(both("M6 -100L22 -80L22 -36L6 -54Z"), RED, 2),
    "orb": cord("M0 -20L0 24", GOLD, 9)
    + shape(place(TREFOIL, -94j, 1.4), GOLD, 2)
    + jewel(-52j, 29, GOLD)
    + cord("M-27 -52Q0 -42 27 -52M0 -48L0 -79", RED, 6),
    "fan": cord("M0 -24L0 34", BROWN, 7)
    + shape(_FAN, CREAM)
    + line("M-52 -90Q0 -136 52 -90", RED, 9)
    + line("".join(place("M0 0L0 -94", -24j, 1, a) for a in range(-30, 31, 10)), BROWN, 1.5),
    "moon fan": _shaft(-110, RED)
    + disc(-156j, 52, GOLD, 2.4)
    + disc(-156j, 45, PAPER, 1.5)
    + fill(ribbon("M-30 -126Q-4 -150 22 -190", 6, 1), BROWN)
    + "".join(
        group(blossom("#e8708a"), at, k)
        for at, k in ((-14 - 150j, 0.42), (18 - 174j, 0.36), (18 - 140j, 0.26))
    ),
}
