"""PlayingCards.io's exported rooms."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QColor

from pot.package.limits import MAX_SIDES
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.tabletop.art import Art, Folder
from pot_designer.importing.tabletop.looks import (
    PAPER,
    Entry,
    colour,
    counter,
    labelled,
    missing_back,
    size,
    title,
)
from pot_designer.importing.tabletop.loose import Loose, parse
from pot_designer.importing.tabletop.tally import Tally
from pot_designer.importing.tabletop.widgets import (
    CLOTH,
    PIXEL,
    Room,
    centre,
    disc,
    drawing,
    fields,
    lines_high,
    measured,
    writing,
)
from pot_designer.importing.tabletop.zipped import Zipped

_PILES = ("cardPile", "holder")
_MANY_SIDED = ("dice", "chooser")
_DESIGNED = ("card", "piece", *_MANY_SIDED)
_STYLES = ("mainBackground", "mainOutlines", "mainTextStyle", "mainBorderRadius")
_RULES = ("allowedDecks", "counterMin", "counterMax", "counterStep", "linkedSeat", "snapAngles")
_GAME_PIECES = {"checkers": (74, 74), "classic": (56, 56), "pin": (36, 36)}


def read(path: Path, choices: Choices) -> Imported:
    zipped = Zipped(path)
    if (data := zipped.read("widgets.json")) is None:
        zipped.refuse("with no widgets.json, it is not from PlayingCards.io")
    if not (widgets := parse(data, path).entries()):
        zipped.refuse("its widgets.json lists no widgets")
    return _room(path.stem, widgets, choices, lambda link: zipped.read(link.removeprefix("package://")))


def read_unzipped(path: Path, widgets: Loose, choices: Choices) -> Imported:
    """A widgets.json, with its pictures beside it."""
    name = path.resolve().parent.name if path.stem == "widgets" else path.stem
    return _room(name, widgets.entries(), choices, Folder(path.parent / "userassets").named)


def _room(name: str, widgets: list[Loose], choices: Choices, own: Callable[[str], bytes | None]) -> Imported:
    imported = Imported({"name": title(name), "table": {"colour": CLOTH}})
    tally = Tally(choices.progress, len(widgets))
    room = Room(imported, Art(imported, choices, own, tally), tally)
    _Widgets(room, widgets).lay()
    imported.manifest |= {"players": max(len(room.layout.seats), 2)} | room.layout.manifest()
    return imported


class _Widgets:
    def __init__(self, room: Room, widgets: list[Loose]) -> None:
        self._room = room
        self._widgets = sorted(widgets, key=lambda widget: widget["z"].number())
        self._by_id = {widget["id"].text(): widget for widget in widgets if widget["id"].text()}
        self._piles: dict[str, str] = {}
        self._homes = {deck["parent"].text() for deck in self._of("cardDeck")}
        self._labels = self._of("labelText")[:200]
        self._used: set[tuple[str, str]] = set()

    def lay(self) -> None:
        self._room.spend(2 * len(self._labels) * len(self._of("labelText")))
        self._room.spend(sum(map(self._work, self._of(*_DESIGNED))))
        for seat in sorted(self._of("seat"), key=lambda seat: seat["seatIndex"].number()):
            self._room.seat(seat["seatLabel"].text(), seat["seatColor"].text(), seat["seatedUser"].text())
        for pile in self._of(*_PILES):
            self._pile(pile)
        left = self._room.left
        left["further private zones, which are part of the one hand"] += len(self._of("hand")[1:])
        for widget in self._widgets:
            left["widgets without their fonts, outlines or backgrounds"] += _is_styled(widget)
            left["widgets without their limits or links to a seat"] += any(widget[key] for key in _RULES)
            if (sort := widget["type"].text("widget")) not in ("seat", *_PILES):
                self._room.count(sort, self._add(sort, widget))
        for deck in self._of("cardDeck"):
            unused = [
                key for key, _ in deck["cardTypes"].items() if (deck["id"].text(), key) not in self._used
            ]
            self._room.left["designs that no widget uses"] += len(unused)

    def _of(self, *sorts: str) -> list[Loose]:
        return [widget for widget in self._widgets if widget["type"].text() in sorts]

    def _work(self, widget: Loose) -> int:
        deck = self._by_id.get(widget["deck"].text(), Loose())
        designs = len(deck["cardTypes"]) if widget["type"].text() in _MANY_SIDED else 0
        faces = max(min(designs, MAX_SIDES), 1)
        return designs + faces * drawing(deck["faceTemplate"]) + drawing(deck["backTemplate"])

    def _pile(self, pile: Loose) -> None:
        extent, key = measured(pile, 111, 168), pile["id"].text()
        spread = pile["layoutType"].text("stack") not in ("stack", "pile")
        home = key in self._homes
        if spread and not home:
            # A container would hide all but its top card.
            face = [{"shape": "rect", "fill": "#00000018", "stroke": "#ffffff60", "corner": 4}]
            label = [writing(text, 16, "#ffffff")] if (text := pile["label"].text()) else []
            look = {"name": title(text, "space"), "size": extent, "board": True, "face": [*face, *label]}
            self._put(look, pile, locked=True)
            loss = "its pieces lie loose on a marked space"
        else:
            entry = _place(pile, extent) | {"size": extent}
            self._piles[key] = self._room.layout.container(pile["label"].text("Deck" if home else ""), entry)
            loss = "it stacks its cards, and does not spread them" if spread else ""
        self._room.count(pile["type"].text(), loss)

    def _add(self, sort: str, widget: Loose) -> str:
        """Returns what of the widget is lost, if anything."""
        name = widget["label"].text()
        if sort in ("hand", "cardDeck"):
            return ""  # Every seat has a hand, and a deck comes across in its cards.
        if "type" not in widget:
            return "with no type, it only styles another"
        if sort.endswith("Button") or sort == "timer":
            return "POT has no buttons or automation"
        if sort in _DESIGNED:
            return self._designed(sort, widget)
        if sort == "counter":
            extent = measured(widget, 140, 44)
            self._put(counter(name, widget["counterValue"].integer(), extent, name), widget)
        elif sort == "labelText":
            self._put(_label(widget, self._labels), widget, locked=True)
        elif sort == "separator":
            thin = widget["mainThickness"].number(1) * PIXEL
            width, height = measured(widget, 150, 150)
            extent = (
                size(width, thin) if widget["separatorType"].text() == "horizontal" else size(thin, height)
            )
            line = {
                "shape": "rect",
                "fill": colour(widget["mainBackground"]["fill"]["color"].text(), "#dddddd"),
            }
            self._put({"name": "line", "size": extent, "board": True, "face": line}, widget, locked=True)
        elif sort == "gamePiece" and (shape := widget["pieceType"].text()) in _GAME_PIECES:
            self._game_piece(shape, widget)
        elif sort == "board":
            extent = measured(widget, 400, 400)
            layers = self._room.picture(widget["boardImage"].text(), extent, "Board") or labelled(
                "Board", extent
            )
            self._put({"name": "board", "size": extent, "board": True, "face": layers}, widget, locked=True)
        elif sort == "spinner" and 1 < len(options := widget["options"].entries()) <= MAX_SIDES:
            extent = measured(widget, 110, 110)
            faces = [{"layers": labelled(option.text(), extent)} for option in options]
            self._put({"name": title(name, sort), "size": extent, "die": True, "faces": faces}, widget)
        else:
            name, extent = name or widget["pieceType"].text(sort), measured(widget, 60, 60)
            layers = labelled(name, extent, colour(widget["color"].text(), PAPER)[:7])
            self._put({"name": title(name), "size": extent, "face": layers}, widget)
            return "a flat piece with its name, colour and place"
        return ""

    def _game_piece(self, shape: str, widget: Loose) -> None:
        ink, extent = widget["color"].text("black"), measured(Loose(), *_GAME_PIECES[shape])
        marks = ["", "♛"] if shape == "checkers" else [""]
        look = {"name": title(f"{ink} {shape} piece"), "size": extent, "outline": "round"}
        look["faces"] = [{"layers": disc(ink, extent, mark)} for mark in marks]
        # Its place is the corner of a box of 90 pixels, in whose middle it stands.
        inset = 0 if shape == "pin" else (90 - _GAME_PIECES[shape][0]) / 2
        moved = widget | Loose({axis: widget[axis].number() + inset for axis in "xy"})
        self._put(look, moved, shows=len(marks) if widget["kinged"] else "")

    def _designed(self, sort: str, widget: Loose) -> str:
        deck = self._by_id.get(widget["deck"].text(), Loose())
        extent = measured(Loose({"width": deck["cardWidth"].raw, "height": deck["cardHeight"].raw}), 103, 160)
        chosen = (widget["cardType"] or widget["diceValue"] or widget["chooserChoice"]).text()
        design = deck["cardTypes"][chosen]
        self._room.spend(2 * len(design))
        keys = [key for key, _ in deck["cardTypes"].items()][:MAX_SIDES] if sort in _MANY_SIDED else []
        self._used.update((deck["id"].text(), key) for key in (chosen, *keys))
        paper = labelled("", extent, "#ffffff") if sort != "piece" else []

        def front(design: Loose) -> list[Entry]:
            label = design["label"].text(sort)
            layers = self._room.face(_objects(deck["faceTemplate"], design), extent, label)
            return paper + layers if layers else labelled(label, extent)

        shows: str | int = ""
        if len(keys) > 1:
            faces = [{"layers": front(deck["cardTypes"][key])} for key in keys]
            look = {"name": sort, "size": extent, "die": sort == "dice", "faces": faces}
            shows = keys.index(chosen) + 1 if chosen in keys else ""
        else:
            look = {"name": title(design["label"].text(sort)), "size": extent, "corner": 3}
            look |= {"fields": fields(design), "face": front(design)}
            if sort == "card" or deck["backTemplate"]:
                back = self._room.face(_objects(deck["backTemplate"], design), extent, None)
                look["back"] = paper + back if back else missing_back(extent)
                shows = (
                    ""
                    if widget["faceup"].raw is True or (sort != "card" and "faceup" not in widget)
                    else "back"
                )
        self._put(look, widget, shows=shows)
        return "" if design or keys else "its design is missing, so it is a placeholder"

    def _put(self, look: Entry, widget: Loose, **spot: object) -> None:
        parent = widget["parent"].text()
        if parent and parent in self._piles:
            spot["in"] = self._piles[parent]
        elif self._by_id.get(parent, Loose())["type"].text() == "hand" and widget["owner"]:
            spot = self._room.hand(widget["owner"].text())
        else:
            spot |= _place(widget, look["size"])
        self._room.layout.put(self._room.layout.kind(look), spot)


def _place(widget: Loose, extent: list[float]) -> Entry:
    return {"at": centre(widget, extent), "angle": round(widget["r"].number()) % 360}


def _label(widget: Loose, others: list[Loose]) -> Entry:
    text, style = widget["labelContent"].text(), widget["mainTextStyle"]
    pixels = style["size"].number(widget["textSize"].number(18))
    width = measured(widget, 200, 0)[0]
    ink, align = colour(style["mainFill"]["color"].text()), (style["align"] or widget["textAlign"]).text()
    ink = ink if QColor(ink[:7]).saturationF() > 0.3 else ""  # A grey for their white table is lost on ours.
    # A little smaller, since our font is wider than theirs.
    face = writing(text, pixels * 0.85, ink, align) | {"bold": bool(widget["bold"]), "valign": "top"}
    # It shrinks sooner than run into a label below it.
    across = [each for each in others if abs(each["x"].number() - widget["x"].number()) * PIXEL < width / 2]
    gaps = [gap for each in across if (gap := each["y"].number() - widget["y"].number()) > pixels]
    extent = size(width, min([lines_high(text, pixels * 0.85, width), *(gap * PIXEL for gap in gaps)]))
    return {"name": title(text, "label"), "size": extent, "board": True, "face": face}


def _is_styled(widget: Loose) -> bool:
    parts = (part for side in ("faceTemplate", "backTemplate") for part in widget[side]["objects"].entries())
    return any(widget[key] for key in _STYLES) or any(part["textFont"] for part in parts)


def _objects(template: Loose, design: Loose) -> list[Loose]:
    def filled(each: Loose) -> Loose:
        value = design[each["value"].text()] if each["valueType"].text() == "dynamic" else each["value"]
        return each | Loose({"value": value.raw, "width": each["w"].raw, "height": each["h"].raw})

    return [filled(each) for each in template["objects"].entries()]
