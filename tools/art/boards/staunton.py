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
    "black": Finish(edge="#0b0908", shine="#7d7672", body="#3d3836", shadow="#201c1b", carving="#c4bbb0"),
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
    return _stem(50, 8, 27, finish) + circle(0, 32.5, 14.5, finish.domed) + _ring(48.5, 32, 7, finish)


def _rook(finish: Finish) -> str:
    battlements = "M-25 14h11v9h7.5v-9h13v9h7.5v-9h11v18l-7 7h-36l-7-7Z"
    return (
        shape(_mirrored("M16.5 38C16.5 52 17.5 66 21 76"), finish.turned)
        + shape(battlements, finish.turned)
        + line("M-20 30.5h40", finish.carving, 1.2, stroke_opacity=0.5)
        + _ring(40, 41, 5, finish)
        + _foot(32, finish)
        + _ring(76.5, 49, 6, finish)
    )


def _bishop(finish: Finish) -> str:
    mitre = "M0 13C3 15 6 17.5 8.5 20L-1 36L3.5 38.5L12.5 25C17 31 20 36 20 42C20 49 15 54 10 56H-10"
    mitre += "C-15 54 -20 49 -20 42C-20 31 -10 20 0 13Z"
    return (
        _stem(60, 9, 30, finish)
        + shape(mitre, finish.domed)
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
    cross = "M-4.5 2h9l-1.3 7.3l7.8-1.3v9l-7.8-1.3l1.3 10h-9l1.3-10l-7.8 1.3v-9l7.8 1.3Z"
    crown = "M0 31C8 25 19 23 25 27C31 31 29 38 25 43C21 48 17 51 15 55"
    return (
        shape(cross, finish.domed)
        + shape(_mirrored(crown), finish.domed)
        + line("M-22 33Q-21 40 -12 48M22 33Q21 40 12 48", finish.carving, 1.4, stroke_opacity=0.7)
        + shape(_mirrored("M0 23C6 23 8.5 28 8.5 33C8.5 40 5.5 47 4.5 55"), finish.turned)
        + _collar(finish)
    )


def _knight(finish: Finish) -> str:
    mane = (
        "M-6 12Q3 6 13 9L12 11Q21 11 27 18L25 19Q32 22 35.5 31L33 31Q38 37 38.5 46L36 44.5"
        "Q39 52 36.5 61L34.5 58Q35 67 31 74L29.5 71Q29 77 25 81H10Z"
    )
    locks = "M3 14Q7 11 12 11M14 20Q19 18 25 19M21 29Q27 28 33 31M24 40Q31 40 36 44.5M25 52Q31 53 34.5 58"
    locks += "M23 64Q27 66 29.5 71"
    head = (
        "M-22 80C-26 70 -19 62 -11 55C-8 52 -6 49 -6 46C-9 49 -14 49.5 -19 49.5C-23 51 -24 55 -28 57.5"
        "C-31 59 -34 58 -34.5 55.5C-38 56 -42 52.5 -41 47.5C-40 43 -35 38.5 -31 32.5C-27 26 -24 20 -15 16"
        "C-15 12 -14 8 -11 3.5C-7 7 -4.5 10 -3.5 15C14 16 24 32 24 51C24 63 18 71 19 80Z"
    )
    far_ear = "M-20 20C-22 15 -22 11 -21 7C-16 9 -13 12 -11 17Z"
    throat = "M-5 47C0 44 2 39 1.5 34C8 45 0 56 -13 66C-8 58 -3 53 -5 47Z"
    eye = shape("M-4.4 1.2Q-1 -3.6 4.4 -1Q1.5 3.6 -4.4 1.2Z", finish.edge, stroke="none")
    eye += circle(-0.3, -0.5, 0.8, "#ffffff", stroke="none") + line(
        "M-4.6 -1.8Q-1 -5.6 4.6 -3.4", finish.carving, 1
    )
    return (
        shape(mane, linear((0, finish.body), (1, finish.shadow)))
        + line(locks, finish.carving, 1.2, stroke_opacity=0.6)
        + shape(far_ear, finish.shadow)
        + shape(head, finish.domed)
        + shape(throat, finish.shadow, stroke="none", fill_opacity=0.8)
        + shape("M2 20C17 27 23 45 17 64C19 45 14 30 2 20Z", finish.shine, stroke="none", fill_opacity=0.8)
        + line("M-6 46C-1 43 1 38 0 33M-34.5 55Q-32 51.5 -28 49.5", finish.edge, 1.7)
        + line("M-10.5 11Q-11 14 -9.5 17M-22 35Q-24 40 -27.5 43.5", finish.carving, 1.1, stroke_opacity=0.5)
        + place(-18, 29, eye, turn=-14)
        + place(-35.5, 46.5, ellipse(0, 0, 2.4, 1.4, finish.edge, stroke="none"), turn=-55)
        + _foot(32, finish)
    )


MEN = {"king": _king, "queen": _queen, "rook": _rook, "bishop": _bishop, "knight": _knight, "pawn": _pawn}


def man(colour: str, name: str) -> str:
    finish = FINISHES[colour]
    drawing = group(MEN[name](finish), stroke=finish.edge, stroke_width=2.4)
    return picture(46, 46, place(0, -227, drawing, scale=4.6))
