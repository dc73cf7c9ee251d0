"""The jester, who dances while juggling the four suits."""

from .faces import Face
from .figures import AUBURN, Figure, head
from .geometry import both, hatch, oval, place, ribbon, scatter, symmetric
from .ornament import braid, jewel, rays
from .svg import GOLD, INK, PAPER, RED, cord, disc, dots, fill, group, line, pale, shape

_PALM = (
    "M-10 8C-16 -2 -26 -8 -28 -18Q-22 -22 -12 -12L-14 -38Q-9 -44 -5 -37L-2 -22L0 -43Q5 -48 8 -41L8 -22"
    "L14 -38Q20 -40 20 -33L16 -16L23 -26Q28 -25 26 -19Q20 0 10 8Z"
)
_SHOE = "M-14 -8L14 -8L18 12C40 20 56 14 58 -6C76 24 46 40 -16 34Z"


def _limb(d: str, colour: str, *widths: float) -> str:
    outline = ribbon(d, *widths, gap=10)
    return (
        fill(outline, colour) + line(hatch(outline, 20, 20), pale(colour, 0.45), 4) + line(outline, INK, 2.6)
    )


def jester(main: str, second: str, signs: dict[str, str]) -> str:
    face = Face("man", "merry", "hooked", "#5b7d4a")
    who = Figure(face, "curly", AUBURN, "fool", "", main, second, "")
    art = fill(rays(28, 40, 212), pale(GOLD, 0.62)) + fill(oval(-6 + 376j, 130, 12), pale(INK, 0.85))
    art += _limb("M-32 130C-44 210 -30 270 -30 344", second, 64, 46, 40, 22)
    art += _limb("M28 130C90 150 140 170 116 210L70 280", main, 64, 48, 38, 22)
    for at, angle, mirror, colour in ((-30 + 342j, 0, True, main), (70 + 280j, 36, False, second)):
        art += group(
            shape(_SHOE, colour) + jewel(58 - 10j, 8, GOLD) + cord("M-14 -8L14 -8", GOLD, 7),
            at,
            1,
            angle,
            mirror,
        )
    for mirror, colour in ((False, main), (True, second)):
        limb = _limb("M50 -36C100 10 134 30 156 -44", colour, 50, 44, 34, 24)
        limb += group(shape(_PALM, face.skin, 2), 160 - 56j, 1.1, 18) + cord("M144 -50L170 -42", PAPER, 9)
        art += group(limb, mirror=mirror)
    half = "M0 -64L62 -54Q76 10 54 86L92 160L52 140L36 182L0 146Z"
    for mirror, colour in ((False, second), (True, main)):
        diamonds = fill(scatter(half, "M0 -15L11 0L0 15L-11 0Z", 34, 10), GOLD)
        art += group(
            shape(half, colour) + diamonds + jewel(94 + 166j, 8, GOLD) + jewel(36 + 188j, 8, GOLD),
            mirror=mirror,
        )
    art += braid("M-52 88Q0 100 52 88", 16, PAPER, main)
    art += shape(symmetric("M0 -84L40 -84L98 -40L54 -42L52 6L20 -22L0 20"), PAPER)
    art += dots(both("M0 -40L0 0M24 -56L46 -10M44 -68L80 -47"), main, 5, 10)
    art += "".join(jewel(p, 8, GOLD) for p in (24j, 53 + 10j, -53 + 10j, 102 - 38j, -102 - 38j))
    art += group(head(who), 2 - 136j, 0.92, -7)
    for suit, at in zip("SHCD", (-140 - 286j, -56 - 356j, 92 - 356j, 190 - 256j), strict=True):
        colour = main if main != RED else RED if suit in "HD" else INK
        art += disc(at, 38, PAPER, 4, GOLD) + fill(place(signs[suit], at, 0.5, at.real / 8), colour)
    return group(art, 0, 0.98)
