"""Hair and beards, in the coordinates of a face. Each style has a part behind the face and one over it."""

from collections.abc import Callable

from .geometry import blend, offset, oval, place, ribbon, smooth, spiral, walk
from .ornament import jewel, pearls
from .svg import GOLD, INK, RED, dark, disc, line, pale, shape


def _strand(colour: str) -> str:
    # Dark lines would vanish in black hair.
    return pale(colour, 0.28) if int(colour[1:3], 16) < 0x50 else dark(colour, 0.42)


def lock(d: str, colour: str, *widths: float) -> str:
    def beside(share: float) -> str:
        return smooth(offset(d, [w * share for w in widths], 16))

    return (
        shape(ribbon(d, *widths, gap=12), colour, 2)
        + line(beside(0.26) + beside(-0.24), _strand(colour), 1.2)
        + line(beside(0), pale(colour, 0.3), 1.8)
    )


def _curl(at: complex, radius: float, colour: str, turns: float = 1.4) -> str:
    return disc(at, radius, colour, 2) + line(spiral(at, radius * 0.85, -90, turns), _strand(colour), 1.4)


def _parting(colour: str) -> str:
    return lock("M-14 -58C-36 -56 -50 -40 -52 -6", colour, 18, 22, 3) + lock(
        "M-14 -58C14 -58 24 -22 60 -2", colour, 18, 30, 30, 22, 2
    )


def _rolled(c: str) -> tuple[str, str]:
    behind = lock("M-42 -55C-62 -20 -52 20 -60 58", c, 20, 30, 30) + _curl(-64 + 60j, 16, c, -1.4)
    behind += lock("M48 -55C76 -20 66 20 80 54", c, 26, 32, 28) + _curl(83 + 56j, 16, c)
    return behind, lock("M38 -55C58 -20 44 24 56 64", c, 24, 28, 26) + _curl(60 + 66j, 15, c)


def _bob(c: str) -> tuple[str, str]:
    behind = shape("M-40 -60C-66 -40 -62 10 -68 44Q-62 64 -36 58L40 40Z", c, 2)
    behind += line(
        blend("M-48 -44C-60 -20 -56 20 -61 48", "M-40 -44C-50 -20 -46 20 -46 54", 3), _strand(c), 1.3
    )
    return behind, _page(c)[1]


def _page(c: str) -> tuple[str, str]:
    mass = "M-46 -56L-50 -32Q-10 -42 28 -30C36 0 34 30 28 54C44 72 84 66 84 42C74 10 80 -40 52 -64Z"
    strands = blend("M30 -52C44 -10 42 30 36 56", "M52 -54C74 -20 68 20 77 50", 6)
    strands += blend("M-40 -54L-43 -35", "M18 -54L21 -33", 9)
    return "", shape(mass, c, 2) + line(strands, _strand(c), 1.4)


def _curly(c: str) -> tuple[str, str]:
    def row(d: str, radius: float) -> str:
        return "".join(_curl(p, radius, c) for p, _ in walk(d, radius * 1.45))

    behind = row("M-48 36Q-60 0 -48 -40", 12) + row("M66 52Q82 0 58 -44", 14)
    return behind, row("M50 44Q60 0 42 -36", 13) + row("M24 -42Q-8 -48 -38 -42", 11)


def _flowing(c: str) -> tuple[str, str]:
    behind = shape("M-50 -40L-56 96L70 96L56 -40Z", dark(c, 0.35), 2)
    behind += lock("M-42 -55C-74 -20 -48 20 -66 52C-80 78 -58 96 -76 124", c, 20, 28, 30, 24, 2)
    behind += lock("M46 -55C84 -24 64 16 84 46C100 74 80 92 102 116", c, 22, 30, 32, 24, 2)
    return behind, lock("M36 -50C76 -4 42 34 60 66C76 96 50 114 66 146", c, 14, 26, 30, 24, 2) + _parting(c)


def _plaits(c: str) -> tuple[str, str]:
    def plait(d: str) -> str:
        steps = walk(d, 11)
        end, heading = steps[-1]
        art = lock(smooth([end + heading * k for k in (0, 18, 36)]), c, 12, 18, 2)
        for i, (p, _) in reversed(list(enumerate(steps))):
            side = 1 if i % 2 else -1
            art += shape(place(oval(0, 8.5, 15), p + 5 * side, 1, 32 * side), c, 1.6)
            art += line(place("M0 -6L0 9", p + 5 * side, 1, 32 * side), _strand(c), 1.2)
        return art + jewel(end + 12j, 7, RED)

    return plait("M-50 -10C-58 40 -52 60 -56 90"), plait("M54 -6C58 40 62 80 58 134") + _parting(c)


def _coiled(c: str) -> tuple[str, str]:
    def coil(at: complex, radius: float) -> str:
        return disc(at, radius, c, 2) + line(spiral(at, radius, 0, 3), _strand(c), 1.6)

    drop = line("M50 34L51 52", INK, 1.5) + jewel(51 + 56j, 6, GOLD)
    net = pearls("M52 -20C88 -18 90 32 58 35", 5)
    return coil(-50 + 2j, 23), _parting(c) + drop + coil(58 + 8j, 26) + net


def _swept(c: str) -> tuple[str, str]:
    behind = shape("M-54 0C-76 -60 -30 -88 6 -86C60 -88 88 -40 62 24L40 40Z", c, 2)
    return behind, _parting(c) + lock("M48 -30Q52 0 42 30", c, 22, 16, 1)


STYLES: dict[str, Callable[[str], tuple[str, str]]] = {
    "rolled": _rolled,
    "bob": _bob,
    "page": _page,
    "curly": _curly,
    "flowing": _flowing,
    "plaits": _plaits,
    "coiled": _coiled,
    "swept": _swept,
}
_CHEEKS = "L47 12C40 34 26 42 8 41L-30 41Q-44 38 -48 24Z"


def beard(style: str, c: str, profile: bool) -> str:
    if profile and style:
        mass = "M-46 58C-62 76 -60 104 -66 122C-20 122 40 84 46 12L30 10C20 40 -10 40 -28 54Z"
        strands = blend("M-44 66C-54 80 -52 100 -60 116", "M36 26C32 60 10 88 -20 106", 8)
        return shape(mass, c, 2) + line(strands, _strand(c), 1.4)
    if style == "long":
        mass = "M-48 24C-58 60 -44 84 -42 104C-38 126 -20 134 -16 158C0 136 22 128 28 104C36 84 56 60 50 12"
        strands = blend(
            "M-44 48C-48 70 -36 84 -36 104Q-30 124 -18 142", "M42 38C44 64 26 84 22 102Q14 122 -10 142", 9
        )
        return shape(mass + _CHEEKS, c, 2) + line(strands, _strand(c), 1.4)
    if style == "forked":
        mass = "M-48 24C-56 60 -44 96 -56 128Q-24 126 -13 98Q-2 128 30 128C22 96 58 64 50 12"
        strands = blend("M-44 48C-48 70 -40 96 -48 120", "M-18 66C-18 80 -18 104 -40 120", 4)
        strands += blend("M-8 66C-8 80 -6 104 14 120", "M42 38C44 66 18 96 23 120", 6)
        return shape(mass + _CHEEKS, c, 2) + line(strands, _strand(c), 1.4)
    if style == "round":
        edge = "M-44 52C-44 112 38 112 44 42"
        curls = "".join(_curl(p, 11, c) for p, _ in walk(edge, 17))
        mass = shape("M-48 24C-60 110 56 116 50 12" + _CHEEKS, c, 2)
        return mass + curls + "".join(_curl(p, 9, c) for p in (-24 + 74j, 14 + 68j, -6 + 76j))
    if style == "goatee":
        return lock("M-14 63Q-16 90 -22 118", c, 20, 30, 18, 1)
    return ""


def moustache(style: str, c: str, profile: bool) -> str:
    if not style:
        return ""
    if profile:
        return lock("M-51 39C-34 36 -30 56 -8 50", c, 8, 13, 1)
    far, near = {
        "curled": ("M-16 40C-30 38 -38 56 -56 38", "M-16 40C0 36 10 58 32 36"),
        "drooping": ("M-16 40C-32 38 -38 52 -46 72", "M-16 40C4 36 12 52 22 72"),
    }[style]
    return "".join(
        shape(ribbon(d, 5, 12, 8, 0.5, gap=7), c, 1.6) + line(d, _strand(c), 1) for d in (far, near)
    )
