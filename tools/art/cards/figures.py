"""Puts a court figure together, and frames it double-headed."""

from dataclasses import dataclass

from .costumes import COSTUMES, lace_collar, necklace, veil
from .faces import Face, features, mouth, neck
from .geometry import hatch, oval, place
from .hair import STYLES, beard, moustache
from .hats import HATS
from .ornament import braid
from .props import PROPS, arm
from .svg import BRONZE, GOLD, PAPER, disc, dots, fill, group, line, mix, pale, stretch, two_way

BLACK, GREY, WHITE = "#2c2733", "#b9bcc6", "#eeece8"
BLOND, AUBURN, CHESTNUT = "#e9bb5c", "#bb5626", "#80492b"


@dataclass(frozen=True)
class Figure:
    face: Face
    hair: str
    hair_colour: str
    hat: str
    costume: str
    main: str
    second: str
    prop: str
    beard: str = ""
    moustache: str = ""
    off_hand: str = ""
    looks_right: bool = False


def head(who: Figure) -> str:
    behind, over = STYLES[who.hair](who.hair_colour)
    profile = who.face.kind == "profile"
    return (
        behind
        + features(who.face, who.hair_colour)
        + beard(who.beard, who.hair_colour, profile)
        + mouth(who.face)
        + moustache(who.moustache, who.hair_colour, profile)
        + over
        + HATS[who.hat](who.main, who.second)
    )


def bust(who: Figure, prop_left: bool = False) -> str:
    """The figure from the waist, at the origin, to about 400 above it."""
    skin = who.face.skin
    woman = who.face.kind == "woman"
    at, size = -252j, 1.06

    def on_shoulders(art: str) -> str:
        return group(stretch(art, who.face.build), at, size)

    behind = STYLES[who.hair](who.hair_colour)[0]
    clothes = stretch(COSTUMES[who.costume](who.main, who.second, skin), 0.92 if woman else 1)
    throat = on_shoulders(neck(who.face))
    # The far hair hangs behind the neck and shoulders, while the beard lies over the collar.
    body = {"gown": lace_collar(), "dress": veil(who.second)}.get(who.costume, "") + on_shoulders(behind)
    body += clothes + throat + necklace(who.main) if who.costume in ("gown", "dress") else throat + clothes
    body += on_shoulders(head(who).removeprefix(behind))
    hands = group(PROPS[who.prop] + arm(who.second, skin), (134 if prop_left else 168) - 98j)
    if who.off_hand:
        hands += group(PROPS[who.off_hand] + arm(who.second, skin), -128 - 62j, 0.72, mirror=True)
    return group(body, mirror=who.looks_right) + group(hands, mirror=prop_left)


def _panel(width: int, colour: str, tint: str) -> str:
    """A picture field that steps in at two corners, to leave the indices on bare paper."""
    x, step, drop = width / 2 - 36, -width * 0.265, -160
    edge = (
        f"M{-x} 0L{-x} {drop + 20}Q{-x} {drop} {20 - x} {drop}L{step - 24} {drop}"
        f"Q{step} {drop} {step} {drop - 24}L{step} -390Q{step} -410 {step + 20} -410"
        f"L{x - 20} -410Q{x} -410 {x} -390L{x} 0"
    )
    outline = edge + "L" + place(edge, angle=180)[1:] + "Z"
    lattice = line(hatch(outline, 45, 20) + hatch(outline, -45, 20), mix(tint, colour, 0.13), 1.3)
    return fill(outline, tint) + lattice + line(outline, colour, 4)


def court(half: str, colour: str, tint: str, boss: str, width: int = 630) -> str:
    """Two halves joined by a belt, with `boss` on its buckle."""
    halo = disc(-262j, 132, pale(tint, 0.75), 2, pale(BRONZE, 0.4)) + dots(oval(-262j, 124), GOLD, 4, 10)
    reach = width / 2 - 48
    return (
        _panel(width, colour, tint)
        + two_way("half", halo + half)
        + braid(f"M{-reach} 0L{reach} 0", 22, GOLD, colour)
        + disc(0, 43, GOLD, 2.4)
        + disc(0, 35, PAPER, 2)
        + boss
    )
