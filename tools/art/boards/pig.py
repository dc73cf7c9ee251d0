"""A tray with pigs trotting round it, piggy banks, a pig who holds up the turn's total, and a die."""

from .dice import PIPS, cube
from .materials import gleam, grain, round_felt, round_grain, rounded_edge
from .svg import (
    Pictures,
    Value,
    around,
    box,
    circle,
    ellipse,
    group,
    line,
    linear,
    picture,
    place,
    radial,
    ring,
    shade,
    shape,
    text,
)

PINK, ROSE, INK, HOOF = "#f7b3b4", "#ec868f", "#7a3340", "#8d5450"
OAK, GOLD = "#a86c36", "#efc143"
SKIN = radial((0, "#ffdcd6"), (0.55, PINK), (1, "#e58f98"), at=(0.4, 0.3), reach=0.75)
INKED: dict[str, Value] = {"stroke": INK, "stroke_width": 9}


def _eye(x: float, y: float) -> str:
    return ellipse(x, y, 20, 25, "#33161c") + circle(x - 6, y - 9, 8, "#ffffff")


def _cheek(x: float, y: float) -> str:
    return circle(x, y, 52, radial((0, "#f0616f", 0.6), (1, "#f0616f", 0)))


def _leg(x: float, swing: float, colour: str) -> str:
    leg = shape("M-52 0L-40 150H40L52 0Z", colour, **INKED)
    return place(x, 150, leg, shape("M-42 126L-40 162H-6L0 146L6 162H40L42 126Z", HOOF, **INKED), turn=swing)


def _pig(stride: float = 0, markings: str = "") -> str:
    """From the side, facing right."""
    muzzle = linear((0, PINK, 0), (0.3, "#f2a8ac"), (1, PINK), to=(1, 0))
    tail = "M-305-30c-50 10-96-24-80-60c14-28 54-12 40 18c-10 22-36 30-58 22"
    return group(
        line(tail, INK, 28),
        line(tail, PINK, 12),
        _leg(-95, -stride / 2, ROSE),
        _leg(165, stride / 2, ROSE),
        _leg(-170, stride, PINK),
        _leg(90, -stride, PINK),
        shape("M170-170Q215-265 295-255Q305-170 250-100Z", ROSE, **INKED),
        ellipse(-10, 10, 310, 240, SKIN, **INKED),
        markings,
        shape("M240-48Q320-28 365-38V98Q320 90 240 112Z", muzzle),
        line("M290-38Q330-32 365-38M365 98Q325 92 278 102", INK, 9),
        ellipse(365, 30, 34, 68, ROSE, **INKED),
        *(ellipse(x, 30, 6, 19, INK) for x in (354, 378)),
        shape("M105-165Q95-275 185-300Q240-220 200-135", PINK, **INKED),
        shape("M135-172Q130-240 177-262Q205-210 183-158Z", ROSE),
        _cheek(195, 50),
        _eye(218, -42),
        line("M205 108Q228 142 258 132", INK, 9),
    )


def _bank() -> str:
    coin = circle(0, 0, 66, linear((0, "#fff0a0"), (1, "#d79a1e")), stroke="#8a5c0c", stroke_width=8)
    coin += ring(46, "#b47d14", 6) + gleam(-20, -22, 36, 0.7)
    slot = line("M-135-196Q-60-212 15-203", INK, 16)
    return picture(84, 68, _pig(), slot, place(-60, -268, coin))


def _snout(ink: str = INK) -> str:
    nostrils = "".join(ellipse(x, 0, 14, 23, ink) for x in (-34, 34))
    return ellipse(0, 0, 92, 66, linear((0, "#f9a5aa"), (1, ROSE)), stroke=ink, stroke_width=9) + nostrils


def _head() -> str:
    """From the front."""
    ear = shape("M70-170Q150-275 268-250Q285-140 205-70Z", PINK, **INKED)
    ear += shape("M125-165Q170-228 238-220Q244-155 200-112Z", ROSE)
    return group(
        ear,
        group(ear, transform="scale(-1 1)"),
        ellipse(0, 0, 245, 205, SKIN, **INKED),
        *(_cheek(side * 160, 50) + _eye(side * 102, -45) for side in (-1, 1)),
        line("M-128-98q22-20 48-10M128-98q-22-20-48-10", INK, 8),
        line("M-62 122Q0 168 62 122", INK, 9),
        place(0, 35, _snout()),
    )


def _total() -> str:
    sign = box(0, 0, 660, 330, OAK, rx=40, stroke="#4d2a0e", stroke_width=9) + grain(620, 310, 3, 14, 3, 6)
    sign += box(0, 0, 600, 272, "#fffaf0", rx=22, stroke="#4d2a0e", stroke_width=5)
    trotter = box(0, 0, 104, 104, PINK, rx=46, **INKED) + line("M0 16V50", INK, 9)
    return picture(
        70,
        80,
        shape("M-270 80Q-250-40-120-50H120Q250-40 270 80Z", "#efa0a5", **INKED),
        place(0, -135, _head()),
        place(0, 228, sign, text(0, -96, "THIS TURN", 50, INK)),
        *(place(x, 70, trotter) for x in (-238, 238)),
    )


def _tray() -> str:
    spots = ellipse(-150, -60, 85, 70, HOOF) + ellipse(-10, 110, 60, 48, HOOF) + circle(10, -110, 38, HOOF)
    daisy = line("M0 0V70", "#3c7a35", 7) + around(6, circle(0, -17, 11, "#ffffff")) + circle(0, 0, 10, GOLD)
    cloud = (
        box(0, 8, 110, 30, "#ffffff", rx=15) + circle(-12, -6, 24, "#ffffff") + circle(18, 0, 18, "#ffffff")
    )
    return picture(
        240,
        240,
        circle(0, 0, 1200, linear((0, shade(OAK, 0.15)), (1, shade(OAK, -0.3)))),
        round_grain(1190, 5, 70, "#4d2a0e", 0.3, 0.03),
        rounded_edge(1200, 18, 0.7),
        circle(0, 0, 1135, radial((0.75, "#f4f6dc"), (1, "#9fd2ea"))),
        around(10, place(0, -1075, cloud), place(0, -950, daisy), start=18),
        around(60, circle(0, -850, 48, "#79b552")),
        around(5, place(0, -992, _pig(24), scale=0.39)),
        around(5, place(0, -992, _pig(-10, spots), scale=0.39), start=36),
        rounded_edge(1142, 14, 0.9, sunken=True),
        circle(0, 0, 836, linear((0, shade(OAK, 0.15)), (1, shade(OAK, -0.3)))),
        rounded_edge(836, 10, 0.7),
        round_felt(790, "#2b6b4a"),
        rounded_edge(798, 16, 0.9, sunken=True),
        ring(750, GOLD, 5, stroke_dasharray="26 16.1", stroke_opacity=0.5),
    )


def pictures() -> Pictures:
    yield "tray", _tray()
    yield "bank", _bank()
    yield "total", _total()
    yield "die-1", cube(1, place(0, 0, _snout(), scale=0.62))
    for number in list(PIPS)[1:]:
        yield f"die-{number}", cube(number)
