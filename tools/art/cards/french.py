"""The French-suited deck, with its jokers and four-colour variant."""

from collections.abc import Iterator

from .backs import french_back
from .faces import DEEP, HAZEL, TAN, UMBER, Face
from .figures import AUBURN, BLACK, BLOND, CHESTNUT, GREY, WHITE, Figure, bust, court
from .geometry import oval, place, ring, star, symmetric
from .joker import jester
from .lettering import column, index
from .ornament import LEAF, SPARK, beads, rays, scroll
from .pips import pips
from .svg import (
    BLUE,
    BRONZE,
    GOLD,
    GREEN,
    INK,
    NAVY,
    PAPER,
    RED,
    TEAL,
    WINE,
    card,
    disc,
    dots,
    fill,
    four_way,
    group,
    line,
    pale,
    shape,
    two_way,
)

SIGNS = {
    "S": symmetric("M0 -54C12 -32 46 -14 46 12C46 38 14 42 4 22Q6 44 19 52L0 52"),
    "H": symmetric("M0 -25C6 -56 48 -54 48 -18C48 8 14 26 0 52"),
    "D": symmetric("M0 -56Q18 -24 43 0Q18 24 0 56"),
    "C": symmetric("M0 -52C24 -52 31 -26 14 -10C34 -22 50 -6 50 11C50 38 14 44 4 17Q5 44 19 52L0 52"),
}
_COLOURS = {"S": INK, "H": RED, "D": RED, "C": INK}
_FOUR_COLOUR = {"D": "#1560c4", "C": "#12803c"}
# fmt: off
_COURTS = {
    "KS": Figure(Face("man", "stern", old=True), "rolled", WHITE, "spiked", "robe", NAVY, RED, "sword",
                 "long", "drooping"),
    "QS": Figure(Face("woman", "calm", "straight", build=0.95, eyes=0.9), "flowing", BLACK, "tiara", "gown",
                 NAVY, WINE, "sceptre", looks_right=True),
    "JS": Figure(Face("profile"), "page", CHESTNUT, "helmet", "armour", BLUE, RED, "lance",
                 moustache="curled", looks_right=True),
    "KH": Figure(Face("man", "merry", old=True, build=1.07), "rolled", BLOND, "arched", "cape", RED, BLUE,
                 "sword", "round", "curled"),
    "QH": Figure(Face("woman", "merry", "small", eyes=1.08), "flowing", BLOND, "fleurons", "dress", RED, BLUE,
                 "rose"),
    "JH": Figure(Face("profile", iris=HAZEL), "curly", BLOND, "beret", "doublet", RED, NAVY, "axe"),
    "KD": Figure(Face("profile", iris=UMBER, skin=TAN), "page", GREY, "fleurons", "robe", RED, TEAL, "axe",
                 "long", "curled"),
    "QD": Figure(Face("woman", "calm", "small", HAZEL), "coiled", AUBURN, "hood", "gown", RED, TEAL, "tulip",
                 off_hand="fan"),
    "JD": Figure(Face("man", "merry", iris=UMBER, skin=TAN), "bob", BLACK, "toque", "doublet", TEAL, RED,
                 "halberd", moustache="curled", looks_right=True),
    "KC": Figure(Face("man", "calm", "hooked", UMBER, DEEP, True), "curly", BLACK, "arched", "robe", GREEN,
                 WINE, "sceptre", "forked", "curled", "orb", True),
    "QC": Figure(Face("woman", "merry", "small", UMBER, TAN), "plaits", CHESTNUT, "spiked", "dress", GREEN,
                 WINE, "daisy", looks_right=True),
    "JC": Figure(Face("man", "merry", "small", HAZEL, build=0.95), "curly", AUBURN, "hunter", "jerkin", GREEN,
                 WINE, "arrow"),
}
# fmt: on


def _ace_of_spades() -> str:
    spade = place(SIGNS["S"], -20j, 3.9)
    vines = group(scroll(GOLD, 4.5), 2 + 30j, 0.84, -14) + group(scroll(GOLD, 5), 4 + 4j, 0.66, -62)
    vines += group(scroll(INK), 8 + 240j, 0.9, -4) + group(scroll(BRONZE), 6 - 262j, 0.8, 22)
    return (
        fill(place(rays(60, 120, 232), -10j), pale(GOLD, 0.5))
        + shape(spade, PAPER, 22, PAPER)
        + shape(spade, INK, 8, BRONZE)
        + line(place(symmetric("M0 -54C12 -32 46 -14 46 12C46 36 14 40 0 14"), -22j, 3.5), GOLD, 2.5)
        + vines
        + group(vines, mirror=True)
        + fill("".join(place(LEAF, -92j, k, a) for k, a in ((2, 0), (1.15, 50), (1.15, -50))), GOLD)
        + disc(-6j, 30, INK, 3, GOLD)
        + fill(place(star(8, 25, 10), -6j), PAPER)
        + dots("M0 70L0 170", GOLD, 6, 16)
        + fill(place(SPARK, 240j, 2.4) + place(SPARK, -282j, 2.4), BRONZE)
    )


def _ace(suit: str, colour: str) -> str:
    wreath = line(oval(0, 172), BRONZE, 2) + beads(161, 5, BRONZE)
    curls = four_way("curl", group(scroll(BRONZE, 3.5), 4 - 214j, 0.78, 22))
    return (
        wreath
        + curls
        + fill(ring(place(SPARK, scale=2), 2, 222), colour)
        + fill(place(SIGNS[suit], scale=2.3), colour)
    )


def _face(rank: str, suit: str, colour: str) -> str:
    sign = fill(SIGNS[suit], colour)
    if rank == "A":
        art = _ace_of_spades() if suit == "S" else _ace(suit, colour)
    elif rank.isdigit():
        art = pips(int(rank), sign, 1.3)
    else:
        frame, tint = (NAVY, "#e3e9f1") if colour == INK else (colour, pale(colour, 0.87))
        art = court(bust(_COURTS[rank + suit]), frame, tint, group(sign, scale=0.5))
    return card(art + two_way("index", index(rank, colour, sign)))


def _joker(colour: str, main: str, second: str) -> str:
    corner = column("JOKER", colour, -250 - 402j, 0.56) + fill(place(star(5, 30, 13), -250 + 10j), colour)
    return card(jester(main, second, SIGNS) + two_way("index", corner))


def deck() -> Iterator[tuple[str, str]]:
    for rank in ("A", *map(str, range(2, 11)), "J", "Q", "K"):
        for suit, colour in _COLOURS.items():
            yield rank + suit, _face(rank, suit, colour)
        for suit, colour in _FOUR_COLOUR.items():
            yield f"four-colour/{rank}{suit}", _face(rank, suit, colour)
    yield "joker-red", _joker(RED, RED, TEAL)
    yield "joker-black", _joker(INK, "#33303f", "#8a93a8")
    yield "back", french_back()
