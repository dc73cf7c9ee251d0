"""Tichu's four special cards: each function paints one creature about the middle of the card."""

from .geometry import (
    along,
    blend,
    both,
    offset,
    oval,
    place,
    polyline,
    ribbon,
    smooth,
    spiral,
    symmetric,
    walk,
    warp,
)
from .ornament import LEAF, blossom, cloud, jewel, rays
from .svg import (
    BRONZE,
    BROWN,
    CREAM,
    GOLD,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    RED,
    TEAL,
    WINE,
    cord,
    dark,
    disc,
    dots,
    fill,
    group,
    line,
    pale,
    shape,
)

_FLAME = "M-14 6Q-12 -18 14 -32Q6 -12 16 6Z"


def _tongues(colour: str, width: float, *curves: str) -> str:
    return "".join(shape(ribbon(d, width, width, width * 0.6, 0, gap=10), colour, 2) for d in curves)


def _clouds(colour: str, edge: str, *spots: tuple[complex, float]) -> str:
    return "".join(group(cloud(colour, edge), at, size) for at, size in spots)


def _leg(d: str) -> str:
    foot, heading = walk(d, 10)[-1]
    art = ""
    for turn in (0.2 - 1j, 0.85 - 0.45j, 0.9 + 0.35j, 0.2 + 1j):
        toe = heading * turn
        art += shape(
            ribbon(smooth([foot + toe * k for k in (22, 38, 50 + 12j)]), 12, 9, 0, gap=8), PAPER, 1.8
        )
        art += cord(smooth([foot, foot + toe * 12, foot + toe * 25]), GOLD, 11)
    return art + shape(ribbon(d, 48, 34, 24, 22), GOLD) + line(along(d, "M0 -8Q9 0 0 8", 12), BRONZE, 2)


def _dragon_head() -> str:
    mane = _tongues(
        RED, 34, "M20 30C60 70 80 50 104 96", "M30 20C80 40 100 10 136 44", "M30 0C80 0 104 -30 144 -10",
        "M20 -20C70 -30 90 -66 130 -58", "M0 44C14 80 44 76 50 116",
    )  # fmt: skip
    horns = _tongues(
        CREAM, 14, "M-14 -40C0 -80 30 -84 44 -124", "M46 -76Q50 -96 70 -120", "M8 -36C34 -76 76 -74 104 -108"
    )
    jaw = "M30 20C30 60 -10 62 -40 62C-66 66 -84 78 -102 66Q-108 54 -96 50C-66 52 -44 38 -20 20Z"
    skull = (
        "M44 -6C44 -40 10 -54 -16 -48C-34 -58 -54 -44 -56 -28C-72 -20 -88 -22 -98 -32"
        "C-120 -46 -138 -20 -124 0C-116 16 -96 12 -80 12C-56 10 -36 16 -18 28C8 46 44 30 44 -6Z"
    )
    teeth = "M-114 8L-106 32L-98 10ZM-88 10L-82 24L-75 10ZM-68 10L-61 25L-55 12Z"
    teeth += "M-98 52L-92 32L-84 52ZM-72 50L-68 36L-59 46Z"
    return (
        mane
        + horns
        + _tongues(PAPER, 16, "M-84 66Q-80 92 -98 110", "M-64 62Q-54 88 -68 104", "M-44 58Q-30 78 -38 96")
        + shape("M-104 6Q-84 30 -94 54L-10 50L-10 10Z", dark(WINE))
        + _tongues("#f0605c", 11, "M-30 34C-70 20 -100 56 -136 32")
        + shape(teeth, PAPER, 1.6)
        + shape(jaw, GOLD)
        + shape(skull, GOLD, 3)
        + line(
            spiral(14 + 8j, 19, -90, 1.3) + blend("M-88 -14Q-82 -8 -84 0", "M-64 -16Q-58 -8 -60 0", 3),
            BRONZE,
            2.6,
        )
        + line(spiral(-111 - 19j, 10, 60, 1.2), INK, 2.6)
        + shape("M-48 -16Q-36 -40 -8 -30Q-14 -4 -48 -16Z", PAPER)
        + disc(-30 - 22j, 8.5, RED, 1.5)
        + _eye(-30 - 22j, 5)
        + _tongues(RED, 13, "M-54 -24C-40 -48 -14 -30 14 -54")
        + shape(place(LEAF, 30 - 20j, 1.4, 62), ORANGE, 2)
        + cord("M-106 -34C-110 -84 -64 -66 -70 -104M-118 6C-156 20 -160 70 -134 92", CREAM, 2.5)
    )


def _eye(at: complex, radius: float) -> str:
    return disc(at, radius, INK) + disc(at - radius * (0.3 + 0.35j), radius * 0.33, PAPER)


def wyrm() -> str:
    """The dragon's head as a silhouette that still reads in a corner."""
    head = (
        "M-52 -8Q-52 -22 -38 -16L-22 -14Q-16 -28 -4 -26L12 -52L10 -26L36 -44L24 -18L54 -16L36 -2L54 14"
        "L32 16L40 40L16 28L10 50L-4 30L-26 42L-24 32L-42 30L-40 18L-34 24L-10 12L-34 3L-40 12L-44 2Z"
    )
    return fill(head, GOLD) + fill("M-16 -8Q-10 -20 4 -16Q0 -4 -16 -8Z", INK)


def dragon() -> str:
    spine = (
        "M50 -236C190 -250 220 -90 90 -50C0 -22 -170 -50 -172 70C-172 180 -30 150 40 130"
        "C150 104 150 270 40 290C-30 302 -80 256 -150 296"
    )
    widths = (64, 78, 82, 80, 70, 56, 40, 14)

    def beside(share: float, gap: float = 20) -> str:
        return smooth(offset(spine, [w * share for w in widths], gap))

    edges = (offset(spine, [w * k for w in widths], 14) for k in (0.17, 0.48))
    plates = "".join(polyline(pair) for pair in zip(*edges, strict=True))
    scales = "".join(along(beside(k), "M0 -9Q14 0 0 9", gap) for k, gap in ((-0.3, 19), (-0.04, 18)))
    return (
        _clouds(
            "#2f4b8c",
            "#8fa9dc",
            (170 - 358j, 0.9),
            (-170 - 90j, 1),
            (186 + 76j, 0.7),
            (210 + 220j, 0.7),
        )
        + _leg("M-160 110C-230 130 -226 170 -214 204")
        + _leg("M150 -90Q236 -60 222 0")
        + _leg("M90 -50C150 30 100 44 62 44")
        + _leg("M100 160C60 220 20 206 -14 212")
        + shape(along(beside(-0.44), _FLAME, 30), RED, 2)
        + _tongues(
            RED,
            26,
            "M-130 290Q-180 280 -226 300",
            "M-130 292Q-180 320 -206 366",
            "M-130 292Q-140 330 -140 372",
            "M-130 290Q-180 300 -236 340",
        )
        + fill(ribbon(spine, *widths, gap=20), GOLD)
        + line(scales, BRONZE, 2.2)
        + fill(ribbon(beside(0.33), *[w * 0.34 for w in widths], gap=20), CREAM)
        + line(plates + beside(0.16), ORANGE, 2)
        + line(ribbon(spine, *widths, gap=20), INK, 3)
        + fill(place(rays(12, 10, 44), -50 + 52j), ORANGE)
        + jewel(-50 + 52j, 26, "#bfeee6")
        + group(_dragon_head(), 24 - 252j, 1.1, -8)
    )


def _train(d: str, colour: str) -> str:
    """A tail feather that ends in an eye."""
    tip, heading = walk(d, 10)[-1]
    drop = "M-34 0C-10 -34 30 -28 48 0C30 28 -10 34 -34 0Z"

    def eye(scale: float) -> str:
        return warp(drop, lambda p: tip + p * heading * scale)

    barbs = along(d, "M-10 0Q2 -20 22 -19Q12 -8 14 0Q12 8 22 19Q2 20 -10 0Z", 22)
    return (
        shape(barbs, colour, 1.6)
        + line(d, GOLD, 4)
        + shape(eye(1), GOLD, 2)
        + shape(eye(0.66), TEAL, 1.6)
        + jewel(tip + heading * 3, 9, WINE)
    )


def _wing() -> str:
    """Rows of feathers hang from the arm of a raised right wing, the longest row underneath."""
    arm = "M0 10C50 0 84 -50 104 -130"
    roots = [p for p, _ in walk(arm, 17)]
    art = ""
    for colour, length in ((RED, 1), (ORANGE, 0.66), (GOLD, 0.36)):
        for i, root in enumerate(roots):
            t = i / (len(roots) - 1)
            at, size, angle = root, length * (0.86 + 0.74 * t), 72 - 128 * t
            art += shape(place("M0 -9Q70 -16 104 -12Q70 26 0 9Z", at, size, angle), colour, 2)
            if length == 1:
                art += line(place("M60 2Q80 0 94 -7", at, size, angle), GOLD, 2)
    return art + shape(ribbon(arm, 34, 30, 22, 4), RED) + dots(arm, GOLD, 5, 13)


def _phoenix_head() -> str:
    crest = _tongues(ORANGE, 18, "M8 -6C40 -18 56 10 92 -6", "M0 -14C20 -56 56 -34 78 -70")
    return (
        crest
        + _tongues(GOLD, 18, "M4 -12C36 -40 66 -12 102 -42", "M-8 -16C-4 -52 28 -52 36 -80")
        + shape("M-22 -10Q-46 -10 -58 12Q-40 5 -20 9Z", GOLD, 2)
        + shape("M22 14C30 -30 -20 -34 -26 -6Q-27 14 -8 20", RED)
        + shape("M-19 -4Q-6 -18 16 -10Q-2 6 -19 -4Z", PAPER, 1.6)
        + _eye(-6 - 6j, 5)
    )


def firebird() -> str:
    """The phoenix cut down to a silhouette that still reads in a corner."""
    wing = "M4 -2Q30 -8 42 -38Q52 -22 42 -12L52 -14Q48 4 34 6L42 10Q26 22 4 16Z"
    body = "M-18 -30L-7 -37Q0 -46 16 -48Q8 -40 8 -30Q4 -16 9 0L6 20L-6 20Q-12 -6 -4 -26Z"
    tail = "M0 14Q10 34 0 56Q-10 34 0 14Z" + both("M3 16Q22 24 26 46Q8 38 3 16Z")
    return "".join(fill(d, "#ffe9a8") for d in (both(wing), body, tail))


def phoenix() -> str:
    neck = "M-14 -282C34 -250 -34 -190 -20 -110Q-10 -60 14 0"
    tails = (
        ("M4 -20C-20 80 -210 -10 -226 130", ORANGE),
        ("M14 -20C60 60 220 0 232 120", ORANGE),
        ("M6 -20C10 130 -190 110 -196 290", RED),
        ("M12 -20C40 110 190 110 160 236", RED),
        ("M8 -20C60 140 -110 170 -80 280", WINE),
        ("M10 -20C90 120 10 190 56 282", WINE),
    )
    breast = "M0 -18Q12 -12 2 -6Q14 0 2 6Q12 12 0 18"
    return (
        fill(place(rays(36, 60, 300), -110j), "#f9b550", 0.6)
        + disc(-250j, 126, "#fff6d2", 3, GOLD)
        + _clouds("#fff1c9", ORANGE, (-100 - 366j, 0.6), (226 + 240j, 0.55))
        + "".join(_train(d, colour) for d, colour in tails)
        + group(_wing(), 10 - 104j, 1.08, 8)
        + group(_wing(), -34 - 92j, 0.98, -10, True)
        + _tongues(GOLD, 24, "M2 -30Q-10 30 -48 56", "M14 -30Q40 20 76 40", "M8 -30Q28 30 12 84")
        + shape(ribbon(neck, 36, 30, 50, 82, 66, 14, gap=10), RED, 2.6)
        + line(along("M-18 -180Q-30 -110 4 -26", breast, 16), GOLD, 2.4)
        + _tongues(
            TEAL, 15, "M2 -250Q20 -220 44 -212", "M-8 -246Q-24 -220 -44 -208", "M-2 -248Q0 -216 -12 -192"
        )
        + group(_phoenix_head(), -16 - 290j, 1.15, -6)
    )


def dog() -> str:
    fur = "#df8f3e"
    skull = symmetric("M0 -88C40 -90 74 -76 88 -40C104 -10 116 16 106 32L112 44L92 52C72 84 36 96 0 96")
    mask = symmetric("M0 -22C14 -22 18 4 36 8C60 0 90 8 102 34L90 51C70 82 36 94 0 94")
    face = (
        shape(both("M26 -82Q52 -140 82 -150Q104 -100 86 -40Z"), fur, 3)
        + fill(both("M46 -84Q60 -118 77 -128Q88 -98 80 -62Z"), "#f6c9b4")
        + fill(skull, fur)
        + fill(mask + both(oval(36 - 48j, 12, 8)), PAPER)
        + line(skull, INK, 3)
        + fill(both("M27 -13C28 -36 54 -36 59 -17Q46 -2 27 -13Z"), INK)
        + "".join(disc(x - 19j, 10, BROWN) + _eye(x - 19j, 8) for x in (-42, 42))
        + shape("M-26 56Q0 48 26 56Q18 84 0 84Q-18 84 -26 56Z", dark(WINE), 2)
        + shape("M-14 64Q0 58 14 64C18 100 -18 100 -14 64Z", "#ee7c86", 2)
        + line("M0 30L0 46M0 66L0 80" + both("M0 46Q24 68 46 42"), INK, 2.6)
        + fill(symmetric("M0 10C26 8 24 28 0 38"), INK)
        + line("M-8 16L3 15", pale(INK, 0.6), 3)
    )
    foreleg = "M99 50C96 140 66 200 60 262C80 272 76 296 46 296C16 296 14 280 18 260L12 130"
    return (
        disc(-150j, 190, "#fff6dc", 3, GOLD)
        + _clouds(PAPER, "#7fb3a8", (-210 - 10j, 0.8), (214 + 40j, 0.7))
        + _hills(220, "#9ccbb4")
        + _hills(290, "#76b08c")
        + _branch(
            "M294 -386C200 -360 170 -330 110 -340M210 -360Q214 -310 240 -280",
            (112 - 342j, 170 - 338j, 238 - 282j, 222 - 372j),
        )
        + fill(oval(-10 + 296j, 180, 24), "#568f6e")
        + shape("M-90 220C-210 230 -240 90 -160 70C-100 60 -90 140 -140 144Q-120 170 -80 160Z", fur, 3)
        + fill("M-160 78C-112 70 -102 128 -140 136C-170 130 -150 104 -160 78Z", PAPER)
        + line(spiral(-152 + 116j, 34, 60, 1.2), INK, 2.2)
        + shape(both("M60 110C140 140 150 230 116 272L40 272Z"), fur, 3)
        + shape(both("M70 262C110 246 150 262 146 286L66 288Z"), PAPER, 3)
        + shape(symmetric("M0 -90L78 -90C98 -50 102 0 99 50L50 200L50 266"), fur, 3)
        + fill(symmetric("M0 -60L56 -60C76 0 60 50 44 70L46 90L28 100L20 262"), PAPER)
        + fill(symmetric("M0 130L14 124L22 266"), "#d9c7ab")
        + shape(both(foreleg), fur, 3)
        + fill(both("M21 236Q40 222 58 236L58 263C78 274 72 294 46 294C18 294 16 280 20 260Z"), PAPER)
        + line(both("M38 280L38 294M54 280L55 294M114 274L116 286M130 272L133 286"), INK, 2)
        + cord("M-80 -62Q0 6 80 -62", RED, 22)
        + dots("M-76 -58Q0 6 80 -62", GOLD, 7, 18)
        + jewel(2j, 22, GOLD)
        + line("M-20 0L20 0M0 10L0 22", INK, 2.4)
        + group(face, 4 - 150j, 1.06, 7)
    )


def _hills(y: float, colour: str) -> str:
    return fill(
        f"M-292 {y}Q-220 {y - 110} -140 {y - 10}Q-60 {y - 70} 20 {y}"
        f"Q160 {y - 130} 292 {y - 10}L292 416L-292 416Z",
        colour,
    )


def _branch(d: str, flowers: tuple[complex, ...]) -> str:
    return cord(d, BROWN, 5) + "".join(group(blossom("#f08ca0"), p, 0.55, p.real) for p in flowers)


def _bamboo(d: str, width: float, colour: str) -> str:
    joints = along(d, f"M0 {-width / 2 - 2}Q6 0 0 {width / 2 + 2}", 104)
    return (
        cord(d, colour, width, dark(colour, 0.6))
        + line(place(d, -width / 4), pale(colour, 0.4), 3)
        + cord(joints, pale(colour), 3, dark(colour, 0.6))
    )


def _sparrow() -> str:
    coat = "#a5642e"
    body = "M-92 -76C-84 -122 -14 -128 2 -76C40 -50 96 10 110 62C60 100 -30 90 -70 30C-88 2 -92 -30 -88 -54Z"
    quills = "".join(
        shape(ribbon("M" + q, 20, 24, 20, 2), dark(coat, 0.35), 1.8, CREAM)
        for q in blend("M-10 6Q40 54 108 70", "M10 -44Q80 -6 134 60", 5).split("M")[1:]
    )
    return (
        _tongues(dark(coat), 28, "M84 50Q140 100 168 160", "M90 44Q150 84 192 136")
        + cord("M-14 70L-24 112L-40 120M-24 112L-14 124M26 80L16 116L0 124M16 116L26 128", "#dca078", 4)
        + fill(body, CREAM)
        + fill("M-70 30C-30 90 60 100 110 62C40 74 -30 60 -70 30Z", "#dcc9a4")
        + fill(
            "M-92 -76C-84 -122 -14 -128 2 -76C40 -50 96 10 110 62L-20 -30Q-8 -60 -34 -76Q-60 -86 -92 -76Z",
            coat,
        )
        + fill(
            "M-88 -58Q-66 -52 -64 -30Q-58 -10 -78 6Q-92 -24 -88 -58Z"
            + place(oval(0, 11, 5), -40 - 48j, 1, 20),
            INK,
        )
        + line(body, INK, 3)
        + quills
        + shape("M-26 -20C-24 -66 36 -52 62 -8Q44 -8 46 10Q24 2 20 24Q-20 24 -26 -20Z", coat)
        + line(along("M-12 6Q16 -2 36 -30", "M-5 -4Q0 12 5 -4", 14), CREAM, 2.4)
        + shape("M-90 -80L-122 -62L-88 -54Q-80 -66 -90 -80Z", GOLD, 2)
        + disc(-62 - 76j, 10, CREAM)
        + _eye(-62 - 76j, 8)
    )


def mahjong() -> str:
    """Mah-jong is named for the sparrow, which perches on the one of bamboo."""
    blade = "M0 0Q-17 -40 0 -112Q13 -44 0 0Z"
    spray = "".join(place(blade, 0, k, a) for k, a in ((0.85, -38), (1, 0), (0.8, 40)))
    leaves = (
        (226 - 310j, -76, 1.1),
        (234 - 200j, -24, 0.7),
        (-196 + 112j, 150, 1),
        (-240 - 20j, 4, 0.9),
        (236 + 110j, -140, 1),
    )
    return (
        disc(-10 - 150j, 170, "#e2483a")
        + _clouds(PAPER, "#d9a48c", (-140 - 250j, 0.9), (130 - 110j, 0.8))
        + _hills(270, "#d3e0c0")
        + _hills(350, "#a9cba4")
        + _bamboo("M250 412Q246 0 222 -412", 26, "#5da453")
        + _bamboo("M-222 412Q-226 160 -292 -190", 22, "#5da453")
        + _bamboo("M-236 112Q20 100 240 60", 14, GREEN)
        + "".join(shape(place(spray, at, k, a), GREEN, 2, dark(GREEN, 0.6)) for at, a, k in leaves)
        + group(_sparrow(), -20 - 66j, 1.32)
    )


PAW = symmetric("M0 -2C20 -2 22 16 34 26C42 48 14 48 0 42") + both(
    oval(16 - 30j, 12, 17) + oval(39 - 4j, 10, 15)
)
