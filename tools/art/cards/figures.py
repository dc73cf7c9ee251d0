"""Puts a court figure together, and frames it double-headed."""

from dataclasses import dataclass

from .costumes import COSTUMES, lace_collar, veil
from .faces import Face, features, mouth, neck
from .geometry import hatch, oval, place
from .hair import STYLES, beard, moustache
from .hats import HATS
from .ornament import braid
from .props import PROPS, arm
from .svg import BRONZE, GOLD, PAPER, disc, dots, fill, group, line, mix, pale, two_way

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
    backdrop = {"gown": lace_collar(), "dress": veil(who.second)}.get(who.costume, "")
    behind = STYLES[who.hair](who.hair_colour)[0]
    at, size = -252j, 1.06
    clothes = COSTUMES[who.costume](who.main, who.second, skin)
    throat = group(neck(who.face), at, size)
    # The far hair hangs behind the neck and shoulders, while the beard lies over the collar.
    body = backdrop + group(behind, at, size)
    body += clothes + throat if who.face.kind == "woman" and who.costume != "silk" else throat + clothes
    body += group(head(who).removeprefix(behind), at, size)
    hands = group(PROPS[who.prop] + arm(who.second, skin), (150 if prop_left else 164) - 98j)
    if who.off_hand:
        hands += group(PROPS[who.off_hand] + arm(who.second, skin), -140 - 76j, 0.85, mirror=True)
    return group(body, mirror=who.looks_right) + group(hands, mirror=prop_left)


def panel(width: int, colour: str, tint: str, drop: int = -160) -> str:
    """A picture field that steps in at two corners, down to `drop`, to leave the indices on bare paper."""
    x, step = width / 2 - 36, -width * 0.265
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
        panel(width, colour, tint)
        + two_way("half", halo + half)
        + braid(f"M{-reach} 0L{reach} 0", 22, GOLD, colour)
        + disc(0, 43, GOLD, 2.4)
        + disc(0, 35, PAPER, 2)
        + boss
    )
