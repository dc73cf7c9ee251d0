"""The German-suited deck of 32."""

from collections.abc import Iterator

from .backs import german_back
from .faces import HAZEL, TAN, UMBER, Face
from .figures import AUBURN, BLACK, BLOND, CHESTNUT, GREY, WHITE, Figure, bust, court
from .geometry import both, flip, hatch, oval, place, symmetric
from .hats import HATS
from .lettering import index
from .ornament import LEAF, beads, blossom, rays, scroll
from .svg import (
    BLUE,
    BRONZE,
    BROWN,
    GOLD,
    GREEN,
    INK,
    NAVY,
    PAPER,
    RED,
    TEAL,
    WINE,
    card,
    cord,
    dark,
    define,
    disc,
    dots,
    fill,
    group,
    line,
    shape,
    two_way,
    use,
)
from .woodland import boar, landscape, owl, squirrel, swan

_WIDTH = 560
_PAPER = "#fffaec"
_LIME = "#9cc63f"
_HEART = "M0 -26C8 -58 50 -54 50 -16C50 12 16 28 0 52"
_BLADE = "M0 -58C10 -36 47 -20 47 10C47 40 14 44 0 26"
_NUT = "M0 -56C20 -50 29 -24 27 10L0 10"
_CUP = "M-33 6Q0 -6 33 6C36 32 16 42 0 42C-16 42 -36 32 -33 6Z"

_SIGNS = {
    "hearts": fill(symmetric(_HEART), "#dc2630")
    + fill(_HEART + "Z", "#ad1526")
    + line("M-38 -18Q-36 -36 -22 -36", "#f7a19a", 4)
    + line(symmetric(_HEART), INK, 2.6),
    "bells": line(oval(-47j, 8), INK, 4)
    + disc(47j, 8, RED, 2.4)
    + disc(0, 44, "#f9c929")
    + fill("M22 -38C52 -20 52 30 10 43Q42 6 22 -38Z", "#df9a1a")
    + shape("M-40 18Q0 32 40 18C26 52 -26 52 -40 18Z", GREEN, 2)
    + shape("M-44 -4Q0 10 44 -4L40 16Q0 30 -40 16Z", RED, 2)
    + dots("M-34 8Q0 19 38 7", PAPER, 5.5, 11.4)
    + line("M-31 -16Q-26 -30 -12 -34", PAPER, 4.5)
    + line(oval(0, 44) + "M0 28L0 43", INK, 2.6),
    "leaves": cord("M0 24Q0 46 -8 54", GREEN, 4)
    + fill(symmetric(_BLADE), GREEN)
    + fill(flip(_BLADE) + "Z", _LIME)
    + line(both("M0 20Q20 26 35 14M0 6Q18 8 31 -5M0 -9Q12 -8 21 -19M0 -24L10 -31"), dark(GREEN, 0.5), 1.8)
    + line(symmetric(_BLADE) + "M0 -50L0 26", INK, 2.6),
    "acorns": cord("M0 40Q0 50 7 55M0 -54L0 -58", BROWN, 4)
    + fill(symmetric(_NUT), "#f0ae2e")
    + fill(_NUT + "Z", "#c4431f")
    + line("M-17 -8Q-18 -28 -10 -40", PAPER, 3.5)
    + line(symmetric(_NUT), INK, 2.6)
    + fill(_CUP, "#4f8a35")
    + line(hatch(_CUP, 45, 9) + hatch(_CUP, -45, 9), dark(GREEN, 0.5), 1.4)
    + line(_CUP, INK, 2.6)
    + cord("M-32 6Q0 -5 32 6", _LIME, 5),
}
_COLOURS = {"hearts": RED, "bells": "#a8620a", "leaves": GREEN, "acorns": "#4d2c17"}
_TINTS = {"hearts": "#fbe0d6", "bells": "#fbeebb", "leaves": "#e1eecb", "acorns": "#efe0c8"}
_LETTERS = {"under": "U", "over": "O", "king": "K", "ace": "A"}
_OCHRE = "#d08a1e"
# fmt: off
_COURTS = {
    "king-hearts": Figure(Face("man", "merry", old=True, build=1.06), "rolled", WHITE, "arched", "robe", RED,
                          BLUE, "sceptre", "round", "curled", looks_right=True),
    "king-bells": Figure(Face("man", "calm", "hooked", UMBER, old=True), "bob", CHESTNUT, "spiked", "cape",
                         BLUE, RED, "sceptre", "forked", "drooping", "orb"),
    "king-leaves": Figure(Face("man", "stern", iris=HAZEL), "curly", AUBURN, "fleurons", "cape", GREEN, WINE,
                          "sceptre", "long", "curled", looks_right=True),
    "king-acorns": Figure(Face("man", "stern", "hooked", UMBER, TAN, True), "rolled", GREY, "fleurons",
                          "robe", WINE, GREEN, "sword", "long", "drooping", "orb"),
    "over-hearts": Figure(Face("man", "calm"), "swept", BLOND, "shako", "hussar", RED, NAVY, "sabre",
                          moustache="curled"),
    "over-bells": Figure(Face("man", "stern", "hooked", UMBER), "rolled", WHITE, "tricorn", "hussar", BLUE,
                         RED, "sword", looks_right=True),
    "over-leaves": Figure(Face("profile", iris=HAZEL), "page", CHESTNUT, "tricorn", "hussar", GREEN, WINE,
                          "sabre", moustache="curled", looks_right=True),
    "over-acorns": Figure(Face("man", "stern", iris=UMBER), "curly", AUBURN, "helmet", "armour", BROWN,
                          GREEN, "lance", "goatee", "drooping", looks_right=True),
    "under-hearts": Figure(Face("man", "merry", "small"), "curly", CHESTNUT, "beret", "jerkin", RED, NAVY,
                           "tulip", looks_right=True),
    "under-bells": Figure(Face("man", "merry", iris=HAZEL, build=1.08), "bob", AUBURN, "beret", "doublet",
                          _OCHRE, BLUE, "tankard", moustache="curled"),
    "under-leaves": Figure(Face("man", "calm", "small", build=0.95), "bob", BLOND, "hunter", "jerkin", GREEN,
                           RED, "fife", looks_right=True),
    "under-acorns": Figure(Face("profile", iris=UMBER, skin=TAN), "curly", BLACK, "hunter", "jerkin", BROWN,
                           TEAL, "arrow", looks_right=True),
}
# fmt: on


def _number(rank: str, suit: str) -> str:
    """The signs grow in pairs on a tree, with the odd one at its top."""
    count = int(rank)
    rows = (count + 1) // 2
    ys = [-338 + i * 520 / (rows - 1) for i in range(rows)]
    pairs = ys[count % 2 :]
    twigs = "".join(both(f"M0 {y + 92}C4 {y + 56} 74 {y + 90} 80 {y + 44}") for y in pairs)
    leaves = "".join(both(place(LEAF, 1j * (y + 58), 0.9, 34)) for y in pairs)
    top = ys[0] + (40 if count % 2 else 10)
    size = 1.12 if rows == 5 else 1.26
    spots = [complex(x, y) for y in pairs for x in (-80, 80)] + [ys[0] * 1j] * (count % 2)
    return (
        define("pip", _SIGNS[suit])
        + line(twigs, "#6b8a3a", 3.5)
        + shape(leaves, _LIME, 1.5, dark(GREEN))
        + shape(symmetric(f"M0 {top}L2 {top}L5 340Q6 364 16 374"), "#8a6a35", 1.6)
        + ("" if count % 2 else group(blossom(RED), 1j * top, 0.42))
        + group(landscape(rank, BLUE), 396j, 0.98)
        + "".join(use("pip", p, size) for p in spots)
    )


def _court(rank: str, suit: str) -> str:
    """Players tell the knaves apart by the sign: beside the head on an Over, at the waist on an Under."""
    at = 178 - (80j if rank == "under" else 346j)
    plaque = disc(at, 62, PAPER, 4, BRONZE) if rank == "under" else ""
    figure = group(bust(_COURTS[f"{rank}-{suit}"], prop_left=True), 6, 0.96)
    half = figure + plaque + group(_SIGNS[suit], at, 0.96 if plaque else 1.02)
    return court(half, _COLOURS[suit], _TINTS[suit], group(blossom(_COLOURS[suit]), 0, 0.8), _WIDTH)


def _daus(suit: str) -> str:
    """The ace was once the two, and still carries two signs."""
    animal = {"hearts": swan(), "bells": boar(), "leaves": owl(), "acorns": squirrel(_SIGNS["acorns"])}[suit]
    colour, middle = _COLOURS[suit], 36j
    vines = group(scroll(GREEN), 4 + 306j, 0.82, -14) + group(scroll(BRONZE), 4 + 352j, 0.72, 2)
    return (
        vines
        + group(vines, mirror=True)
        + disc(middle, 200, colour, 3)
        + group(beads(190, 9, GOLD), middle)
        + disc(middle, 180, _TINTS[suit], 3)
        + fill(place(rays(24, 0, 178), middle), PAPER, 0.6)
        + group(animal, middle, 1.02)
        + group(HATS["fleurons"](colour, GREEN), -2 - 124j, 0.8)
        + group(blossom(RED), 312j, 0.8)
        + "".join(group(_SIGNS[suit], x - 312j, 1.3) for x in (-72, 72))
    )


def deck() -> Iterator[tuple[str, str]]:
    for suit, sign in _SIGNS.items():
        for rank in ("7", "8", "9", "10", *_LETTERS):
            art = (
                _number(rank, suit)
                if rank.isdigit()
                else _daus(suit)
                if rank == "ace"
                else _court(rank, suit)
            )
            corner = index(_LETTERS.get(rank, rank), _COLOURS[suit], sign, _WIDTH)
            yield f"{rank}-{suit}", card(art + two_way("index", corner), _WIDTH, _PAPER)
    yield (
        "back",
        german_back(
            shape(symmetric(_BLADE), GOLD) + line("M0 -44L0 54" + both("M0 16L28 6M0 -4L20 -14"), BROWN, 3)
        ),
    )
