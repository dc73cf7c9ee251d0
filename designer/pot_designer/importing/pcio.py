"""PlayingCards.io's exported rooms."""

from pathlib import Path

from pot.package.limits import MAX_SIDES
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.tabletop.art import Art
from pot_designer.importing.tabletop.looks import (
    PAPER,
    Entry,
    colour,
    counter,
    labelled,
    missing_back,
    title,
)
from pot_designer.importing.tabletop.loose import Loose, parse
from pot_designer.importing.tabletop.widgets import CLOTH, Room, centre, fields, measured, writing
from pot_designer.importing.tabletop.zipped import Zipped

_PILES = ("cardPile", "holder")


def read(path: Path, choices: Choices) -> Imported:
    zipped = Zipped(path)
    if (data := zipped.read("widgets.json")) is None:
        zipped.refuse("with no widgets.json, it is not from PlayingCards.io")
    if not (widgets := parse(data, path).entries()):
        zipped.refuse("its widgets.json lists no widgets")
    imported = Imported({"name": title(path.stem), "table": {"colour": CLOTH}})
    room = Room(imported, Art(imported, choices, lambda link: zipped.read(link.removeprefix("package://"))))
    _Widgets(room, widgets).lay()
    imported.manifest |= {"players": max(len(room.layout.seats), 2)} | room.layout.manifest()
    return imported


class _Widgets:
    def __init__(self, room: Room, widgets: list[Loose]) -> None:
        self._room = room
        self._widgets = sorted(widgets, key=lambda widget: widget["z"].number())
        self._by_id = {widget["id"].text(): widget for widget in widgets if widget["id"].text()}
        self._piles: dict[str, str] = {}
        self._used: set[tuple[str, str]] = set()

    def lay(self) -> None:
        for seat in sorted(self._of("seat"), key=lambda seat: seat["seatIndex"].number()):
            self._room.seat(seat["seatLabel"].text(), seat["seatColor"].text(), seat["seatedUser"].text())
        for pile in self._of(*_PILES):
            self._pile(pile)
        for widget in self._widgets:
            if (sort := widget["type"].text("widget")) not in ("seat", *_PILES):
                self._room.count(sort, self._add(sort, widget))
        for deck in self._of("cardDeck"):
            unused = [
                key for key, _ in deck["cardTypes"].items() if (deck["id"].text(), key) not in self._used
            ]
            self._room.left["designs that no widget uses"] += len(unused)

    def _of(self, *sorts: str) -> list[Loose]:
        return [widget for widget in self._widgets if widget["type"].text() in sorts]

    def _pile(self, pile: Loose) -> None:
        extent = measured(pile, 111, 168)
        entry = {"at": centre(pile, extent), "size": extent}
        self._piles[pile["id"].text()] = self._room.layout.container(pile["label"].text(), entry)
        spread = pile["layoutType"].text("stack") not in ("stack", "pile")
        self._room.count(
            pile["type"].text(), "it stacks its cards, and does not spread them" if spread else ""
        )

    def _add(self, sort: str, widget: Loose) -> str:
        """Returns what of the widget is lost, if anything."""
        name = widget["label"].text()
        if sort in ("hand", "cardDeck"):
            return ""  # Every seat has a hand, and a deck comes across in its cards.
        if sort.endswith("Button"):
            return "POT has no buttons or automation"
        if sort in ("card", "piece", "dice", "chooser"):
            return self._designed(sort, widget)
        if sort == "counter":
            self._put(counter(name, widget["counterValue"].integer(), measured(widget, 140, 44)), widget)
        elif sort == "labelText":
            text, pixels = widget["labelContent"].text(), widget["textSize"].number(18)
            look = {"name": title(text, "label"), "size": measured(widget, 200, pixels * 1.6), "board": True}
            face = writing(text, pixels, align=widget["textAlign"].text()) | {"bold": bool(widget["bold"])}
            self._put(look | {"face": face}, widget, locked=True)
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

    def _designed(self, sort: str, widget: Loose) -> str:
        deck = self._by_id.get(widget["deck"].text(), Loose())
        extent = measured(Loose({"width": deck["cardWidth"].raw, "height": deck["cardHeight"].raw}), 103, 160)
        chosen = (widget["cardType"] or widget["diceValue"] or widget["chooserChoice"]).text()
        design = deck["cardTypes"][chosen]
        keys = (
            [key for key, _ in deck["cardTypes"].items()][:MAX_SIDES] if sort in ("dice", "chooser") else []
        )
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
            spot |= {"at": centre(widget, look["size"]), "angle": round(widget["r"].number()) % 360}
        self._room.layout.put(self._room.layout.kind(look), spot)


def _objects(template: Loose, design: Loose) -> list[Loose]:
    def filled(each: Loose) -> Loose:
        value = design[each["value"].text()] if each["valueType"].text() == "dynamic" else each["value"]
        return each | Loose({"value": value.raw, "width": each["w"].raw, "height": each["h"].raw})

    return [filled(each) for each in template["objects"].entries()]
