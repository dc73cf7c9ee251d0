"""The chessmen, side on. Each stands on y = 96 in a square of 100, with its axis at x = 0."""

import re
from dataclasses import dataclass

from .svg import box, circle, coordinates, ellipse, group, line, linear, picture, place, radial, shape


@dataclass(frozen=True)
class Finish:
    edge: str
    shine: str
    body: str
    shadow: str
    carving: str

    @property
    def turned(self) -> str:
        stops = (0, self.body), (0.26, self.shine), (0.58, self.body), (1, self.shadow)
        return linear(*stops, to=(1, 0))

    @property
    def domed(self) -> str:
        return radial((0, self.shine), (0.5, self.body), (1, self.shadow), at=(0.33, 0.3), reach=0.8)


FINISHES = {
    "white": Finish(edge="#2e2014", shine="#ffffff", body="#faf0d9", shadow="#d3b888", carving="#4a3520"),
    "black": Finish(edge="#0b0908", shine="#6f6a68", body="#363231", shadow="#1b1818", carving="#c4bbb0"),
}


def _mirrored(half: str) -> str:
    """Complete a profile given as a start and cubic curves down its right side."""
    values = [float(value) for value in re.findall(r"-?[\d.]+", half)]
    right = list(zip(values[::2], values[1::2], strict=True))
    left = [(-x, y) for x, y in reversed(right)]
    return f"{half}L{coordinates(left[:1])}C{coordinates(left[1:])}Z"


def _ring(y: float, width: float, height: float, finish: Finish) -> str:
    return box(0, y, width, height, finish.turned, rx=height / 2)


def _foot(reach: float, finish: Finish) -> str:
    swell = f"M{reach - 9} 79C{reach - 3} 80 {reach - 1} 84 {reach - 2} 89"
    return shape(_mirrored(swell), finish.turned) + box(0, 92, reach * 2 + 2, 8, finish.turned, rx=2.6)


def _stem(top: float, neck: float, reach: float, finish: Finish) -> str:
    profile = f"M{neck} {top}C{neck} {top + (80 - top) * 0.55:g} {neck + 3} 74 {reach - 9} 80"
    return shape(_mirrored(profile), finish.turned) + _foot(reach, finish)


def _pawn(finish: Finish) -> str:
    return _stem(50, 7, 26, finish) + circle(0, 33, 14, finish.domed) + _ring(48.5, 32, 7, finish)


def _rook(finish: Finish) -> str:
    battlements = "M-25 14h11v9h7.5v-9h13v9h7.5v-9h11v18l-7 7h-36l-7-7Z"
    masonry = "M-11 52h22M-12 64h24M0 43v9M-6 52v12M6 52v12M0 64v7"
    return (
        shape(_mirrored("M16.5 38C16.5 52 17.5 66 21 76"), finish.turned)
        + line(masonry, finish.carving, 1.1, stroke_opacity=0.4)
        + shape(battlements, finish.turned)
        + line("M-20 31.5h40", finish.carving, 1.4, stroke_opacity=0.7)
        + _foot(32, finish)
        + _ring(76.5, 49, 6, finish)
    )


def _bishop(finish: Finish) -> str:
    mitre = "M0 13C3 15 6 17.5 8.500 20L-1 36L3.500 38.500L12.500 25C17 31 20 36 20 42C20 49 15 54 10 56H-10"
    mitre += "C-15 54 -20 49 -20 42C-20 31 -10 20 0 13Z"
    return (
        _stem(60, 8, 30, finish)
        + shape(mitre.replace(".500", ".5"), finish.domed)
        + circle(0, 9.5, 5, finish.domed)
        + _ring(58.5, 37, 6.5, finish)
    )


def _collar(finish: Finish) -> str:
    return _stem(62, 11, 33, finish) + _ring(61.5, 42, 6, finish) + _ring(55.5, 35, 6, finish)


def _queen(finish: Finish) -> str:
    coronet = (
        "M0 10C2 22 4 31 7.5 35C12 31 15 23 17.5 14C18 24 18 33 20 38C25 36 30 30 34 24C28 37 21 46 15 55"
    )
    pearls = [(0, 8.5), (-17.5, 12.5), (17.5, 12.5), (-34, 22.5), (34, 22.5)]
    return (
        shape(_mirrored(coronet), finish.domed)
        + line("M-15 47Q0 42 15 47", finish.carving, 1.4, stroke_opacity=0.7)
        + "".join(circle(x, y, 4.5, finish.domed) for x, y in pearls)
        + _collar(finish)
    )


def _king(finish: Finish) -> str:
    cross = (
        "M-4.5 2h9l-1.300 7.300l7.800-1.300v9l-7.800-1.300l1.300 10h-9l1.300-10l-7.800 1.300v-9l7.800 1.300Z"
    )
    crown = "M0 31C8 25 19 23 25 27C31 31 29 38 25 43C21 48 17 51 15 55"
    return (
        shape(cross.replace("00", ""), finish.domed)
        + shape(_mirrored(crown), finish.domed)
        + line("M-22 33Q-21 40 -12 48M22 33Q21 40 12 48", finish.carving, 1.4, stroke_opacity=0.7)
        + shape(_mirrored("M0 23C6 23 8.5 28 8.5 33C8.5 40 5.5 47 4.5 55"), finish.turned)
        + _collar(finish)
    )


def _knight(finish: Finish) -> str:
    mane = (
        "M-5 13C2 9 10 10 16 13L14.5 15C21 16 26 20 29 25L26.5 25.5C31 29 34 34 35.5 40L33 39.500"
        "C36 45 36.500 51 36 57L33.500 55C34 61 33 67 31 72L29 69.500C28.500 74 27 78 25 81H10Z"
    ).replace(".500", ".5")
    head = (
        "M-22 80C-25 69 -17 62 -10 55C-7 52 -5.5 49 -5.5 46C-9 49 -14 49.5 -19 49.5C-23 51 -24 55 -28 57.5"
        "C-31 59 -34 58 -34.5 55.5C-38 56 -42 52.5 -41 47.5C-40 43 -35 38.5 -31 32.5C-27 26 -24 20 -15 16"
        "C-15 12 -14 8 -11 3.5C-7 7 -4.5 10 -3.5 15C15 16 26 32 26 52C26 63 21 72 21 80Z"
    )
    far_ear = "M-21 20C-23 15 -23 11 -22 7C-17 9 -14 12 -12 17Z"
    locks = "M7 15l4-1.500M17 21l5-.5M23.500 30l5 1.500M27.500 41l4 3M28.500 53l3 4".replace(".500", ".5")
    eye = ellipse(0, 0, 3.6, 2.1, finish.carving, stroke="none") + circle(
        -0.6, 0, 1.3, finish.edge, stroke="none"
    )
    return (
        shape(mane, linear((0, finish.body), (1, finish.shadow)))
        + line(locks, finish.carving, 1.1, stroke_opacity=0.6)
        + shape(far_ear, finish.shadow)
        + shape(head, finish.domed)
        + shape("M-5 46C0 43 2 38 1 33C8 44 2 55 -9 63C-5 56 -3 51 -5 46Z", finish.shadow, stroke="none")
        + line("M-5.5 46C-1 43 1 38 0 33M-34.5 55L-28.5 49.5M-10.5 11L-9.5 17", finish.carving, 1.5)
        + line("M12 29C19 40 19 56 13 70", finish.carving, 1.2, stroke_opacity=0.35)
        + place(-18.5, 28.5, eye, turn=-28)
        + place(-35.5, 46.5, ellipse(0, 0, 2.3, 1.3, finish.carving, stroke="none"), turn=-55)
        + _foot(32, finish)
    )


MEN = {"king": _king, "queen": _queen, "rook": _rook, "bishop": _bishop, "knight": _knight, "pawn": _pawn}


def man(colour: str, name: str) -> str:
    finish = FINISHES[colour]
    drawing = group(MEN[name](finish), stroke=finish.edge, stroke_width=2.4)
    return picture(46, 46, place(0, -227, drawing, scale=4.6))
