"""Faces, looking left. The origin is on the line of the eyes and the chin is about 80 below it."""

from dataclasses import dataclass
from typing import Literal

from .geometry import oval, ribbon
from .svg import PAPER, dark, disc, fill, group, line, mix, shape, stretch

TAN, DEEP = "#eec39a", "#c48e66"
UMBER, HAZEL = "#6b4226", "#5b7d4a"
_PEN = "#43262a"
_BLUSH = "#e8605a"
_MAN = (
    "M-42 -58C-47 -40 -50 -24 -49 -12C-48 -6 -46 -2 -47 4C-51 14 -50 24 -46 36C-43 48 -39 60 -34 70"
    "C-30 80 -14 83 -2 80C18 75 38 63 46 45C52 28 56 0 54 -25C52 -70 -20 -84 -42 -58Z"
)
_WOMAN = (
    "M-40 -58C-46 -40 -48 -24 -47 -12C-46 -6 -45 -2 -46 4C-50 16 -48 28 -43 40C-39 51 -32 61 -26 69"
    "C-21 76 -12 77 -3 74C16 68 35 56 43 39C50 24 54 0 52 -25C50 -70 -20 -84 -40 -58Z"
)
_PROFILE = (
    "M-36 -58C-44 -42 -48 -25 -48 -13C-48 -8 -45 -5 -46 0C-50 10 -57 19 -61 26C-62 32 -55 34 -49 35"
    "C-49 39 -51 42 -52 45Q-51 49 -47 50Q-52 54 -47 58C-43 62 -48 67 -47 72C-45 82 -30 81 -18 77"
    "C8 72 34 60 44 40C52 24 56 0 54 -25C52 -70 -16 -84 -36 -58Z"
)
_NOSES = {
    "straight": "M-21 -9C-17 0 -22 14 -27 26C-29 32 -22 35 -16 35",
    "hooked": "M-21 -9C-16 -2 -29 10 -31 26C-31 34 -22 36 -16 35",
    "small": "M-21 -6C-18 4 -21 16 -25 25C-26 30 -21 32 -16 32",
}


@dataclass(frozen=True)
class Face:
    kind: Literal["man", "woman", "profile"] = "man"
    mood: Literal["calm", "stern", "merry"] = "calm"
    nose: str = "straight"
    iris: str = "#4a6f9c"
    skin: str = "#fbdcbf"
    old: bool = False
    gaze: float = 1.5
    """How far the eyes turn back towards the player."""
    eyes: float = 1
    """How wide open they are."""
    build: float = 1
    """How broad the head is."""


def _eye(face: Face, gaze: float) -> str:
    """One eye with its brow bone, the outer corner to the right."""
    lid = "M-13 2C-8 -8 6 -9 14 0"
    lashes = "M8 -5Q15 -2 20 -6Q18 2 12 1Z" if face.kind == "woman" else ""
    art = (
        fill("M-15 0C-12 -15 10 -16 17 -2Z", mix(face.skin, "#a5604e", 0.26))
        + fill(lid + "C7 7 -5 7 -13 2Z", PAPER)
        + disc(gaze - 0.7j, 5.9, face.iris, 1, _PEN)
        + disc(gaze - 0.7j, 3, "#1a1218")
        + disc(gaze - 2.4j + 1.9, 1.4, PAPER)
        + fill(ribbon(lid, 1, 3.4, 3.4, 2, gap=5) + lashes, "#2a181e")
        + line("M-12 2.5C-5 7 7 7 13 1M-11 -6C-5 -12 7 -12 14 -5", mix(face.skin, _PEN, 0.6), 1)
    )
    return stretch(art, 1, face.eyes)


def _brows(face: Face, colour: str) -> str:
    near, far = {
        "calm": ("M-4 -14C6 -21 20 -22 31 -12", "M-22 -13C-28 -20 -39 -21 -46 -14"),
        "stern": ("M-5 -10C6 -16 20 -24 32 -14", "M-21 -10C-28 -15 -39 -22 -48 -16"),
        "merry": ("M-4 -17C5 -26 20 -26 30 -14", "M-22 -16C-28 -24 -39 -24 -46 -16"),
    }[face.mood]
    w = 3.2 if face.kind == "woman" else 6.5 if face.old else 5
    return fill("".join(ribbon(d, w * 0.7, w, w * 0.8, 0.5, gap=6) for d in (near, far)), colour)


def mouth(face: Face) -> str:
    """Apart from the face, so that it can be drawn over a beard."""
    if face.kind == "profile":
        lips = fill("M-52 45Q-44 45 -35 51Q-42 57 -48 57Q-51 53 -47 50Z", mix(face.skin, "#c23c44", 0.6))
        return lips + line("M-48 50Q-40 52 -32 48", _PEN, 1.7)
    y = {"calm": 48.5, "stern": 51, "merry": 45.5}[face.mood]
    if face.kind == "woman":
        y -= 1.5
        lips = f"M-27 {y}Q-22 44 -18 43L-15 45L-11 43Q-5 44 2 {y - 1}C-4 59 -22 60 -27 {y}Z"
        return (
            fill(lips, "#d23445")
            + line(f"M-27 {y}Q-20 49 -15 50Q-8 49 3 {y - 1}", "#701426", 1.4)
            + line("M-17 53.5L-11 53.5", "#f4959a", 1.6)
        )
    lips = f"M-29 {y}Q-21 46 -15 47.5Q-8 45 5 {y}C-3 60 -23 61 -29 {y}Z"
    return fill(lips, mix(face.skin, "#c23c44", 0.55)) + line(f"M-30 {y}C-22 53 -6 53 7 {y - 1}", _PEN, 1.8)


def neck(face: Face) -> str:
    woman = face.kind == "woman"
    d = "M-18 50Q-14 74 -22 92L42 92Q31 70 36 30Z" if woman else "M-25 50L-28 112L46 112L42 30Z"
    edges = "M-18 50Q-15 70 -19 80M36 30Q33 60 37 77" if woman else "M-25 50L-28 105M42 30L46 105"
    shadow = fill("M-17 60L-17 82Q12 90 34 56L35 36Z", mix(face.skin, "#b4644c", 0.35))
    return fill(d, face.skin) + shadow + line(edges, _PEN, 2)


def _blush(at: complex, radius: float) -> str:
    # Stacked washes stand in for a blur, which QtSvg lacks.
    return "".join(fill(oval(at, radius * k, radius * k * 0.8), _BLUSH, 0.075) for k in (1, 0.8, 0.6, 0.4))


def features(face: Face, hair: str) -> str:
    shade = mix(face.skin, "#b4644c", 0.26)
    fine = mix(face.skin, _PEN, 0.55)
    brow = dark(hair, 0.45)
    if face.kind == "profile":
        return (
            shape(_PROFILE, face.skin, 2.2, _PEN)
            + fill("M22 -40C16 0 26 50 -16 75.5C8 71 34 59 43 40Q56 0 52 -30Z", shade)
            + _blush(-16 + 26j, 19)
            + shape("M15 4C18 -10 35 -8 33 10C32 22 24 34 16 28", face.skin, 1.8, _PEN)
            + line("M20 5Q28 -2 28 9Q27 18 21 21Q24 13 19 12M-42 2Q-38 14 -46 22", fine, 1.3)
            + f'<g transform="translate(-27 1) scale(.8 1)">{_eye(face, -5)}</g>'
            + fill(ribbon("M-45 -13C-34 -20 -20 -20 -8 -11", 4, 5.5, 4, 0.5, gap=6), brow)
            + line("M-53 30Q-48 27 -44 31C-38 31 -38 24 -42 21", _PEN, 1.5)
        )
    woman = face.kind == "woman"
    cheek = "M32 -44C42 -10 40 40 4 70Q32 58 42 39Q53 10 51 -30Z"
    jaw = "M32 -44C44 -10 40 12 30 32Q26 62 0 78Q34 68 45 45Q56 10 53 -30Z"
    base = 30 if face.nose == "small" else 33
    art = (
        shape(_WOMAN if woman else _MAN, face.skin, 2.2, _PEN)
        + fill(cheek if woman else jaw, shade)
        + _blush(19 + 27j, 18)
        + _blush(-37 + 26j, 10)
        + fill(
            f"M-5 -10C-14 0 -12 16 -4 {base - 5}Q-6 {base + 6} -22 {base + 3}"
            f"Q-10 {base - 2} -13 18Q-17 -4 -5 -10Z",
            shade,
        )
        + group(_eye(face, face.gaze), 13, 1.04, -3)
        + f'<g transform="translate(-33 0) rotate(3) scale(-.76 1)">{_eye(face, -face.gaze)}</g>'
        + _brows(face, brow)
        + fill(ribbon(_NOSES[face.nose], 0.4, 1.4, 2.4, 1.6, gap=5), _PEN)
        + line(f"M-15 {base}Q-11 {base - 2} -8 {base}Q-3 {base - 2} -6 {base - 7}", _PEN, 1.4)
        + line("M-19 63Q-14 64 -8 62.5" if woman else "M-20 64Q-14 62 -7 64", shade if woman else fine, 1.4)
    )
    if face.old:
        wrinkles = "M-34 -30Q-10 -36 20 -30M3 11Q14 15 25 8M-40 10Q-34 13 -27 10"
        wrinkles += "M30 1L37 -1M30 5L36 8M-2 28Q8 34 11 44"
        art += line(wrinkles, fine, 1.2)
    return art
