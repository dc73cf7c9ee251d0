"""Tichu's four special cards: each function paints one creature about the middle of the card."""

from .geometry import along, blend, both, offset, oval, place, ribbon, smooth, spiral, symmetric, walk, warp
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


def dragon_head() -> str:
    mane = _tongues(
        RED, 34, "M20 30C60 70 80 50 104 96", "M30 20C80 40 100 10 136 44", "M30 0C80 0 104 -30 144 -10",
        "M20 -20C70 -30 90 -66 130 -58", "M0 44C14 80 44 76 50 116",
    )  # fmt: skip
    horns = _tongues(
        CREAM, 14, "M-14 -40C0 -80 30 -84 44 -124", "M46 -76Q50 -96 70 -120", "M8 -36C34 -76 76 -74 104 -108"
    )
    jaw = "M30 20C30 60 -10 62 -40 62C-66 66 -84 78 -102 66Q-108 54 -96 50C-66 52 -44 38 -20 20Z"
    skull = (
        "M44 -6C44 -40 10 -54 -16 -48C-34 -58 -54 -44 -56 -28C-72 -20 -88 -22 -98 -32C-120 -46 -138 -20 -124 0"
        "C-116 16 -96 12 -80 12C-56 10 -36 16 -18 28C8 46 44 30 44 -6Z"
    )
    teeth = "M-114 8L-106 32L-98 10ZM-88 10L-82 24L-75 10ZM-68 10L-61 25L-55 12ZM-98 52L-92 32L-84 52ZM-72 50L-68 36L-59 46Z"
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
            spiral(14 + 8j, 19, -90, 1.3) + "M-88 -14Q-82 -8 -84 0M-76 -14Q-70 -8 -72 0M-64 -16Q-58 -8 -60 0",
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


def dragon() -> str:
    spine = (
        "M50 -236C190 -250 220 -90 90 -50C0 -22 -170 -50 -172 70C-172 180 -30 150 40 130"
        "C150 104 150 270 40 296C-30 312 -80 260 -150 300"
    )
    widths = (64, 78, 82, 80, 70, 56, 40, 14)

    def beside(share: float, gap: float = 20) -> str:
        return smooth(offset(spine, [w * share for w in widths], gap))

    scales = "".join(along(beside(k), "M0 -9Q14 0 0 9", gap) for k, gap in ((-0.3, 19), (-0.04, 18)))
    return (
        _clouds(
            "#2f4b8c",
            "#8fa9dc",
            (170 - 358j, 0.9),
            (-170 - 90j, 1),
            (196 + 60j, 0.8),
            (-190 + 220j, 0.8),
            (20 + 366j, 1),
        )
        + _leg("M-130 130Q-100 220 -50 216")
        + _leg("M130 -80Q220 -50 206 0")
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
        + line(along(beside(0.33), "M0 -7L0 7", 13) + beside(0.16), ORANGE, 2)
        + line(ribbon(spine, *widths, gap=20), INK, 3)
        + _leg("M60 -44Q70 40 6 44")
        + _leg("M100 220Q150 220 186 150")
        + fill(place(rays(12, 10, 54), -74 + 54j), ORANGE)
        + jewel(-74 + 54j, 26, "#bfeee6")
        + group(dragon_head(), 10 - 250j, 1.08, -8)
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
    art = ""
    for colour, length, count in ((RED, 1, 10), (ORANGE, 0.7, 9), (GOLD, 0.44, 7)):
        quills = blend("M10 30Q70 50 130 56", "M20 -10Q140 -60 176 -226", count).split("M")[1:]
        for i, quill in enumerate(quills):
            d = place("M" + quill, scale=length * (1 + 0.9 * (i / count) * (1 - i / count)))
            art += shape(ribbon(d, 14, 26, 34, 28, 2, gap=20), colour, 2)
            art += line(d, pale(colour, 0.5), 1.5) if length == 1 else ""
    return art


def phoenix_head() -> str:
    crest = ("M4 -16C10 -50 40 -44 58 -70", "M8 -12C34 -34 54 -14 80 -36", "M-4 -18C-12 -50 16 -58 18 -84")
    return (
        _tongues(TEAL, 13, *crest)
        + "".join(jewel(p, 7, GOLD) for p in (58 - 70j, 80 - 36j, 18 - 84j))
        + shape("M-22 -10Q-48 -10 -58 14Q-40 6 -20 10Z", GOLD, 2)
        + shape("M26 20C36 -30 -20 -36 -26 -6Q-28 16 -6 24", RED)
        + shape(place(LEAF, -18 + 10j, 0.8, 186), ORANGE, 1.6)
        + shape("M-18 -4Q-6 -18 14 -8Q-2 6 -18 -4Z", PAPER, 1.6)
        + _eye(-5 - 6j, 5)
    )


def phoenix() -> str:
    neck = "M-6 -262C20 -220 -34 -170 -8 -90Q6 -40 0 30"
    tails = (
        ("M-6 0C-30 90 -200 40 -208 170", ORANGE),
        ("M6 0C40 80 180 10 206 96", ORANGE),
        ("M-4 0C-10 150 -150 150 -160 300", RED),
        ("M4 0C20 120 130 120 116 232", RED),
        ("M0 0C30 160 -80 220 -10 336", WINE),
    )
    return (
        fill(place(rays(32, 60, 158), -236j), GOLD, 0.7)
        + disc(-236j, 112, "#fff6d2", 3, GOLD)
        + "".join(_train(d, colour) for d, colour in tails)
        + group(_wing(), 24 - 84j, 1.05, 4)
        + group(_wing(), -24 - 70j, 0.95, -22, True)
        + _tongues(GOLD, 22, "M-8 0Q-20 50 -50 76", "M8 0Q20 50 50 76", "M0 0Q6 50 0 96")
        + shape(ribbon(neck, 40, 36, 62, 84, 60, 14), RED, 2.6)
        + line(
            along("M-12 -170Q-16 -130 -8 -90Q4 -50 2 -6", "M0 -21Q12 -14 2 -7Q14 0 2 7Q12 14 0 21", 17),
            GOLD,
            2.4,
        )
        + shape("".join(place(LEAF, -6 - 222j, 1.6, a) for a in (148, 218, 183)), TEAL, 2)
        + group(phoenix_head(), -8 - 270j, 1.15)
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
        + fill(both("M26 -14Q36 -36 60 -20Q48 -2 26 -14Z"), INK)
        + "".join(disc(x - 18j, 8, BROWN) + _eye(x - 18j, 6) for x in (-42, 42))
        + shape("M-26 56Q0 48 26 56Q18 84 0 84Q-18 84 -26 56Z", dark(WINE), 2)
        + shape("M-14 64Q0 58 14 64C18 100 -18 100 -14 64Z", "#ee7c86", 2)
        + line("M0 30L0 46M0 66L0 80" + both("M0 46Q24 68 46 42"), INK, 2.6)
        + fill(symmetric("M0 10C26 8 24 28 0 38"), INK)
        + line("M-8 16L3 15", pale(INK, 0.6), 3)
    )
    foreleg = "M74 60C76 130 60 200 60 262C80 272 76 296 46 296C16 296 14 280 18 260L12 130"
    return (
        disc(20 - 150j, 176, "#fff6dc", 3, GOLD)
        + _branch(
            "M270 -380C200 -360 170 -330 110 -340M210 -360Q214 -310 240 -280",
            (112 - 342j, 170 - 338j, 238 - 282j, 222 - 372j),
        )
        + fill(oval(-10 + 296j, 190, 30), "#8fb9ae")
        + shape("M-90 220C-210 230 -240 90 -160 70C-100 60 -90 140 -140 144Q-120 170 -80 160Z", fur, 3)
        + fill("M-160 78C-112 70 -102 128 -140 136C-170 130 -150 104 -160 78Z", PAPER)
        + line(spiral(-152 + 116j, 34, 60, 1.2), INK, 2.2)
        + shape(both("M60 110C140 140 150 230 116 272L40 272Z"), fur, 3)
        + shape(both("M70 262C110 246 150 262 146 286L66 288Z"), PAPER, 3)
        + shape(symmetric("M0 -90L78 -90C108 -20 104 80 84 150L60 266"), fur, 3)
        + fill(symmetric("M0 -60L56 -60C76 0 60 50 44 70L46 90L28 100L20 262"), PAPER)
        + shape(both(foreleg), fur, 3)
        + fill(both("M21 236Q40 222 58 236L58 263C78 274 72 294 46 294C18 294 16 280 20 260Z"), PAPER)
        + line(both("M38 280L38 294M54 280L55 294M114 274L116 286M130 272L133 286M14 50L22 70L28 52"), INK, 2)
        + cord("M-80 -62Q0 6 80 -62", RED, 22)
        + dots("M-76 -58Q0 6 80 -62", GOLD, 7, 18)
        + jewel(2j, 22, GOLD)
        + line("M-20 0L20 0M0 10L0 22", INK, 2.4)
        + group(face, 4 - 150j, 1.06, 7)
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


def sparrow() -> str:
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
        + fill("M-88 -58Q-66 -52 -64 -30Q-58 -10 -78 6Q-92 -24 -88 -58Z" + oval(-38 - 52j, 10, 8), INK)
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
    spray = "".join(
        place("M0 0Q-17 -40 0 -112Q13 -44 0 0Z", 0, k, a) for k, a in ((0.85, -38), (1, 0), (0.8, 40))
    )
    leaves = (
        (186 - 300j, -100, 1),
        (200 - 200j, -30, 0.7),
        (-190 + 110j, 150, 0.9),
        (-90 + 300j, 60, 0.9),
        (200 + 60j, -10, 0.7),
    )
    return (
        disc(10 - 170j, 150, "#e2483a")
        + _clouds(PAPER, "#d9a48c", (-76 - 290j, 0.9), (130 - 110j, 0.7))
        + fill(
            "M-276 386L-276 300Q-220 200 -170 290Q-100 190 -30 300Q60 210 164 320L164 408L-256 408Z",
            "#bcd6b8",
        )
        + _bamboo("M226 144Q232 -120 206 -392", 24, "#5da453")
        + _bamboo("M-130 392Q-170 200 -226 -130", 26, "#5da453")
        + _bamboo("M-186 104Q20 96 228 56", 14, GREEN)
        + "".join(shape(place(spray, at, k, a), GREEN, 2, dark(GREEN, 0.6)) for at, a, k in leaves)
        + group(sparrow(), -10 - 60j, 1.24)
    )


PAW = symmetric("M0 -2C20 -2 22 16 34 26C42 48 14 48 0 42") + both(
    oval(16 - 30j, 12, 17) + oval(39 - 4j, 10, 15)
)
