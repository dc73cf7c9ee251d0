"""What the two tabletops on the web have in common: widgets measured in pixels, and card templates."""

import re

from pot.package.limits import MAX_FIELDS, MAX_LAYERS
from pot_designer.importing.imported import Imported
from pot_designer.importing.tabletop.art import Art, Swaps
from pot_designer.importing.tabletop.layout import Layout
from pot_designer.importing.tabletop.looks import (
    PAPER,
    Entry,
    colour,
    labelled,
    missing_back,
    point,
    size,
    words,
)
from pot_designer.importing.tabletop.loose import Loose, clamp
from pot_designer.importing.tabletop.tally import Tally

PIXEL = 0.55
"""In millimetres, which makes their cards as tall as ours."""
CLOTH = "#8fa39b"
"""Their black lettering and our white can both be read on it."""
_DRAWING = 15
"""The work of one part of a face."""
_FRENCH = "sets/french/art/{}.svg"
_SITE_CARDS = (
    re.compile(r"/img/cards[\w-]*/(?P<suit>[cdhs])(lubs|iamonds|earts|pades)-(?P<rank>[2-9ajqk]|10)\.svg"),
    re.compile(r"/i/cards-default/(?P<rank>[2-9TAJQK])(?P<suit>[CDHS])\.svg"),
)
_SITE_OTHERS = {
    r"/img/cardbacks/.*|/i/cards-default/\dB\.svg": "back",
    r"/img/cards[\w-]*/joker-red\.svg|/i/cards-default/1J\.svg": "joker-red",
    r"/img/cards[\w-]*/joker-\w+\.svg|/i/cards-default/2J\.svg": "joker-black",
}
_SITE_PIECE = re.compile(r"/img/pieces/(?:\w+/)?(?P<colour>[a-z]+)(?P<king>-kinged)?[\w-]*\.svg")
_SUITS = {"clubs": ("♣", "black"), "diamonds": ("♦", "red"), "hearts": ("♥", "red"), "spades": ("♠", "black")}
_SITE_SUIT = re.compile(rf"/img/cards-suits/({'|'.join(_SUITS)})\.svg")
_PAINTS = {
    **{"red": "#d63b3b", "blue": "#3d7fd9", "green": "#3fa65b", "yellow": "#e6c322", "purple": "#8e55c9"},
    **{"orange": "#e88a2a", "teal": "#2aa9a5", "brown": "#8a5a2e", "peach": "#f0a58f", "black": "#33363b"},
}


def measured(widget: Loose, width: float, height: float) -> list[float]:
    return size(widget["width"].number(width) * PIXEL, widget["height"].number(height) * PIXEL)


def centre(widget: Loose, extent: list[float], room: tuple[float, float] = (880, 550)) -> list[float]:
    """From the centre of what it lies in, which is the room of 1,600 x 1,000 pixels unless told."""
    x, y = widget["x"].number() * PIXEL, widget["y"].number() * PIXEL
    return point(x + (extent[0] - room[0]) / 2, y + (extent[1] - room[1]) / 2)


def writing(text: str, pixels: float, ink: str = "", align: str = "") -> Entry:
    layer = {"text": words(text), "size": round(clamp(pixels * PIXEL, 0.5, 1000), 1)}
    return layer | ({"colour": ink} if ink else {}) | ({"align": align} if align in ("left", "right") else {})


def lines_high(text: str, pixels: float, width: float) -> float:
    """About how many millimetres the text takes when it is wrapped."""
    return (
        sum(1 + len(line) * pixels * PIXEL * 0.6 // width for line in text.split("\n"))
        * pixels
        * PIXEL
        * 1.35
    )


def disc(css: str, extent: list[float], text: str = "") -> list[Entry]:
    """In place of the sites' own pawns, pins and checkers."""
    return labelled(text, extent, _PAINTS.get(css) or colour(css, _PAINTS["black"])[:7], "round")


def fields(design: Loose) -> Entry:
    named = {re.sub(r"\W+", "-", key)[:40].strip("-"): value.text() for key, value in design.items()}
    return {key: words(text) for key, text in list(named.items())[: MAX_FIELDS - 1] if key and text}


def drawing(template: Loose) -> int:
    """The work of making one face from it."""
    return _DRAWING * (1 + len(template["objects"]))


class Room:
    """A table in the making, and the report on it."""

    def __init__(self, imported: Imported, art: Art, tally: Tally) -> None:
        self.layout = Layout(imported)
        self.left = imported.left
        self._came = imported.came
        self._art = art
        self._tally = tally
        self.spend = tally.spend
        self._owners: dict[str, int] = {}

    def count(self, sort: str, loss: str = "") -> None:
        self._tally.step()
        if loss:
            self.left[f"{sort[:40]}: {loss}"] += 1
        else:
            self._came[sort[:40]] += 1

    def seat(self, name: str, css: str, player: str) -> int:
        """Its number, or 0 if the table is full."""
        number = self.layout.seat(name, _PAINTS.get(css) or colour(css)[:7])
        if number and player:
            self._owners[player] = number
        self.count("seat", "" if number else "a table has eight seats at most")
        return number

    def hand(self, owner: str) -> Entry:
        """Where the cards of a player go, who may not have taken a seat."""
        if owner not in self._owners:
            free = set(range(1, len(self.layout.seats) + 1)) - set(self._owners.values())
            self._owners[owner] = min(free) if free else self.layout.seat("")
        if not self._owners[owner]:
            self.left["cards of a ninth hand, which are in the box"] += 1
        return {"in": f"hand:{self._owners[owner]}" if self._owners[owner] else "box"}

    def picture(self, link: str, extent: list[float], label: str | None, swaps: Swaps = ()) -> list[Entry]:
        """`label` is for the placeholder, and None on a back."""
        if not link:
            return []
        if card := _french(link):
            return [{"image": _FRENCH.format(card)}]
        if piece := _SITE_PIECE.fullmatch(link):
            return disc(piece["colour"], extent, "♛" if piece["king"] else "")
        if suit := _SITE_SUIT.fullmatch(link):
            return [writing(_SUITS[suit[1]][0], extent[1] / PIXEL, _SUITS[suit[1]][1])]
        if found := self._art.get(link, swaps):
            return [{"image": found.path}]
        # Where only a colour tells one side's pieces from the other's, the placeholder keeps it.
        if swaps and label is not None:
            return labelled(label, extent, swaps[0][1][:7])
        return missing_back(extent) if label is None else labelled(label, extent, colour(label, PAPER)[:7])

    def face(self, objects: list[Loose], extent: list[float], label: str | None) -> list[Entry]:
        """The layers for a template's objects, whose values have been looked up."""
        layers: list[Entry] = []
        for each in objects:
            left, top = point(each["x"].number() * PIXEL, each["y"].number() * PIXEL)
            box = measured(each, (extent[0] - left) / PIXEL, (extent[1] - top) / PIXEL)
            sort, value = each["type"].text("text"), each["value"].text()
            fill = colour(each["color"].text() if sort == "image" else each["background"].text())
            drawn: list[Entry] = [{"shape": "rect", "fill": fill}] if fill else []
            if sort == "image":
                drawn += self.picture(value, box, label, swaps_of(each))
            elif sort != "text":
                self.left["parts of faces that are neither text nor a picture"] += 1
            elif value:
                ink, align = colour(each["color"].text()), each["textAlign"].text("left")
                drawn.append(writing(value, each["fontSize"].number(16), ink, align) | {"valign": "top"})
            self.left["turned parts of faces, which are drawn upright"] += bool(
                value and each["rotation"].number() % 360
            )
            for layer in drawn:
                x, y, *inner = layer.pop("frame", [0, 0, *box])
                frame = [*point(left + x, top + y), *inner]
                layers.append(layer if frame == [0, 0, *extent] else layer | {"frame": frame})
        self.left["layers past the limit of a face"] += len(layers[MAX_LAYERS - 1 :])
        return layers[: MAX_LAYERS - 1]


def swaps_of(part: Loose) -> Swaps:
    inks = ((word, colour(ink.text())) for word, ink in part["swaps"].items())
    return tuple((word, ink) for word, ink in inks if word and ink)


def _french(link: str) -> str:
    """Our name for one of the sites' own playing cards, whose art is not in their files."""
    for pattern in _SITE_CARDS:
        if card := pattern.fullmatch(link):
            return (card["rank"].replace("T", "10") + card["suit"]).upper()
    return next((name for pattern, name in _SITE_OTHERS.items() if re.fullmatch(pattern, link)), "")
