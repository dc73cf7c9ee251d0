"""VirtualTabletop.io's games."""

import re
from pathlib import Path

from pot.model.geometry import turned
from pot.package.limits import MAX_SIDES
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.tabletop.art import Art
from pot_designer.importing.tabletop.looks import Entry, colour, counter, labelled, missing_back, point, title
from pot_designer.importing.tabletop.loose import Loose, clamp, parse
from pot_designer.importing.tabletop.widgets import CLOTH, Room, centre, fields, measured, writing
from pot_designer.importing.tabletop.zipped import Zipped

_MAX_VARIANTS = 16
_MAX_DEPTH = 32
_SIZES = {
    **{"card": (103, 160), "pile": (103, 160), "holder": (111, 168), "seat": (150, 40)},
    **{"label": (100, 20), "button": (80, 80), "spinner": (110, 110), "dice": (50, 50)},
}
_LAYERS = {"holder": -3, "label": -2}


def read(path: Path, choices: Choices) -> Imported:
    zipped = Zipped(path)
    names = [name for name in zipped.entries if name.endswith(".json") and "/" not in name]
    states = [parse(zipped.read(name) or b"", f"{name!r} in {path}") for name in names[:_MAX_VARIANTS]]
    if not (states := [state for state in states if any(key != "_meta" for key, _ in state.items())]):
        zipped.refuse("with no JSON file of widgets, it is not from VirtualTabletop.io")
    info = states[0]["_meta"]["info"]
    imported = Imported({"name": title(info["name"].text(path.stem)), "table": {"colour": CLOTH}})
    imported.left["JSON files that are empty, or past the limit on variants"] += len(names) - len(states)
    if credit := info["attribution"].text():
        imported.files["credits.md"] = credit[:40_000].encode(errors="replace")
        imported.manifest["aids"] = {"Credits": "credits.md"}
    art = Art(imported, choices, zipped.read)
    tables = {}
    for number, state in enumerate(states, 1):
        room = Room(imported, art)
        _Widgets(room, state, zipped).lay()
        label = " ".join(re.findall(r"\w+", state["_meta"]["info"]["variant"].text()[:60]))
        tables[f"{number} {label}".strip()] = room.layout.manifest()
    imported.manifest["players"] = max(2, *(len(table.get("seats", ())) for table in tables.values()))
    if len(tables) == 1:
        imported.manifest |= tables.popitem()[1]
    else:
        imported.came["variants, as an option of the game"] += len(tables)
        variants = [{"when": {"variant": label}} | table for label, table in tables.items()]
        imported.manifest |= {"options": {"variant": list(tables)}, "pieces": {}, "variants": variants}
    return imported


class _Widgets:
    def __init__(self, room: Room, state: Loose, zipped: Zipped) -> None:
        self._room = room
        self._zipped = zipped
        self._state = state
        self._widgets = {key: self._whole(key, widget) for key, widget in state.items() if key != "_meta"}
        self._piles: dict[str, str] = {}
        self._points: list[list[float]] = []

    def lay(self) -> None:
        widgets = sorted(self._widgets.values(), key=_height)
        for seat in sorted(self._of("seat"), key=lambda seat: seat["index"].number(1)):
            self._room.seat("", "", seat["player"].text())
        for holder in self._of("holder"):
            self._holder(holder)
        for widget in widgets:
            self._room.left["routines"] += sum(
                key.endswith("Routine") for key, _ in self._state[_id(widget)].items()
            )
            if (sort := _sort(widget)) not in ("seat", "holder"):
                self._room.count(sort, self._add(sort, widget))
        self._room.layout.grid(self._points, 30)
        used = {(card["deck"].text(), card["cardType"].text()) for card in self._of("card")}
        designs = {(_id(deck), key) for deck in self._of("deck") for key, _ in deck["cardTypes"].items()}
        self._room.left["designs that no widget uses"] += len(designs - used)

    def _of(self, sort: str) -> list[Loose]:
        return [widget for widget in self._widgets.values() if _sort(widget) == sort]

    def _whole(self, key: str, widget: Loose) -> Loose:
        """With what it takes from its deck, or from another widget."""
        deck, model = self._state[widget["deck"].text()], widget["inheritFrom"]
        taken = (
            self._state[model.text()] | deck["cardDefaults"] | deck["cardTypes"][widget["cardType"].text()]
        )
        for source, wanted in model.items():
            names = [name.text() for name in wanted.entries()]
            taken |= Loose({name: self._state[source][name].raw for name in names}) or self._state[source]
        return taken | widget | Loose({"id": key, "type": widget["type"].raw, "parent": widget["parent"].raw})

    def _lineage(self, widget: Loose) -> list[Loose]:
        """The widget, its parent, and so on."""
        line = [widget]
        while (parent := self._widgets.get(line[-1]["parent"].text())) is not None:
            if len(line) > _MAX_DEPTH:
                self._zipped.refuse(
                    f"its widgets lie inside themselves, or are nested over {_MAX_DEPTH} deep"
                )
            line.append(parent)
        return line

    def _place(self, widget: Loose) -> Entry:
        x = y = angle = 0.0
        around: list[float] = []
        for each in reversed(self._lineage(widget)):
            extent = _extent(each)
            across, down = centre(each, extent, (around[0], around[1])) if around else centre(each, extent)
            across, down = turned(across, down, angle)
            x, y, angle, around = x + across, y + down, angle + each["rotation"].number(), extent
        return {"at": point(x, y), "angle": round(angle) % 360}

    def _holder(self, holder: Loose) -> None:
        extent, place, loss = _extent(holder), self._place(holder), ""
        aligns = holder["alignChildren"].raw is not False
        takes_cards = "dropTarget" not in holder or bool(holder["dropTarget"])
        if holder["childrenPerOwner"]:
            pass  # Every seat has a hand.
        elif aligns and takes_cards and not (holder["stackOffsetX"] or holder["stackOffsetY"]):
            entry = place | {"size": extent}
            if "activeFace" in holder["onEnter"]:
                entry["facing"] = "up" if holder["onEnter"]["activeFace"] else "down"
            self._piles[_id(holder)] = self._room.layout.container(holder["text"].text(_id(holder)), entry)
        else:
            # A square of a board, or a region: what lies on it stays in sight.
            if layers := self._surface(holder, extent):
                look = {"name": "space", "size": extent, "board": True, "face": layers}
                self._room.layout.put(self._room.layout.kind(look), place | {"locked": True})
            if aligns and not takes_cards:
                self._points.append(place["at"])
            else:
                loss = "its pieces lie loose on the table"
        self._room.count("holder", loss)

    def _add(self, sort: str, widget: Loose) -> str:
        """Returns what of the widget is lost, if anything."""
        extent, name = _extent(widget), title(_id(widget))
        if sort in ("deck", "pile"):
            return ""  # They come across in their cards.
        if sort == "card":
            return self._card(widget, extent)
        if sort in ("button", "timer", "scoreboard", "canvas") or (
            widget["clickRoutine"] and widget["movable"].raw is False and not widget["image"]
        ):
            return "POT has no such controls"
        if sort == "label" and widget["editable"] and re.fullmatch(r"-?\d{1,9}", widget["text"].text("0")):
            self._put(counter(_id(widget), widget["text"].integer(), extent), widget)
        elif sort in ("dice", "spinner"):
            listed = (widget["faces"] or widget["options"] or Loose([1, 2, 3, 4, 5, 6])).entries()[:MAX_SIDES]
            values = [(each["value"] or each).text(str(number)) for number, each in enumerate(listed, 1)] or [
                ""
            ]
            faces = [{"layers": labelled(value, extent)} for value in values]
            self._put({"name": name, "size": extent, "die": len(faces) > 1, "faces": faces}, widget)
            return "its faces show values, not pictures" if any(each.items() for each in listed) else ""
        else:
            fixed = widget["movable"].raw is False or (sort == "label" and not widget["movable"])
            layers = self._surface(widget | next(iter(widget["faces"].entries()), Loose()), extent)
            if fixed and not layers:
                return "it shows nothing"
            look = {"name": name, "size": extent, "face": layers or labelled(_id(widget), extent)}
            self._put(look | ({"board": True} if fixed else {}), widget, locked=fixed)
            if len(widget["faces"].entries()) > 1:
                return "only its first face"
        return "" if sort in ("basic", "label", "dice", "spinner") else "a flat piece with its name and place"

    def _surface(self, widget: Loose, extent: list[float]) -> list[Entry]:
        css = _css(widget)
        layers: list[Entry] = [{"shape": "rect", "fill": fill}] if (fill := _background(css)) else []
        layers += self._room.picture(widget["image"].text(), extent, _id(widget))
        if text := widget["text"].text():
            pixels = Loose(css.get("font-size", "").removesuffix("px")).number(16)
            layers.append(writing(text, pixels, colour(css.get("color", ""))))
        return layers

    def _card(self, card: Loose, extent: list[float]) -> str:
        deck = self._state[card["deck"].text()]
        name = card["cardType"].text("card")
        templates = deck["faceTemplates"].entries()[:MAX_SIDES]
        backed = len(templates) > 1
        faces = [
            self._room.face(_objects(template, card), extent, None if backed and not number else name)
            for number, template in enumerate(templates)
        ]
        faces = [labelled("", extent, "#ffffff") + layers for layers in faces]
        design = deck["cardTypes"][name]
        look = {"name": title(name), "size": extent, "corner": 3, "fields": fields(design)}
        if not faces:
            faces, backed = [missing_back(extent), labelled(name, extent)], True
        active = int(clamp(card["activeFace"].integer(), 0, len(faces) - 1))
        if backed:
            look["back"] = faces.pop(0)
        look |= {"faces": [{"layers": layers} for layers in faces]} if faces[1:] else {"face": faces[0]}
        self._put(look, card, shows=active or ("back" if backed else ""))
        return "" if templates else "its design is missing, so it is a placeholder"

    def _put(self, look: Entry, widget: Loose, **spot: object) -> None:
        line = self._lineage(widget)
        holder = next((each for each in line[1:] if _sort(each) != "pile"), Loose())
        owner = next((each["owner"].text() for each in line if each["owner"].text()), "")
        if any(each["scale"].number(1) == 0 or each["display"].raw is False for each in line):
            self._room.left["hidden widgets, which are in the box"] += 1
            spot = {"in": "box"}
        elif owner:
            spot = self._room.hand(owner)
        elif _id(holder) in self._piles and not look.get("board"):
            spot["in"] = self._piles[_id(holder)]
        else:
            spot |= self._place(widget)
        self._room.layout.put(self._room.layout.kind(look), spot)


def _id(widget: Loose) -> str:
    return widget["id"].text()


def _sort(widget: Loose) -> str:
    return widget["type"].text("basic")


def _height(widget: Loose) -> tuple[float, float]:
    return widget["layer"].number(_LAYERS.get(_sort(widget), 1)), widget["z"].number()


def _extent(widget: Loose) -> list[float]:
    return measured(widget, *_SIZES.get(_sort(widget), (100, 100)))


def _css(widget: Loose) -> dict[str, str]:
    """It may be text, a mapping, or a mapping of either by selector."""
    css = widget["css"]["default"] or widget["css"]
    pairs = [rule.partition(":")[::2] for rule in css.text().split(";")]
    pairs += [(key, value.text()) for key, value in css.items()]
    return {key.strip(): value.strip() for key, value in pairs}


def _background(css: dict[str, str]) -> str:
    return colour(css.get("background-color") or css.get("background", ""))


def _objects(template: Loose, card: Loose) -> list[Loose]:
    def filled(each: Loose) -> Loose:
        bound = {key: card[field.text()].raw for key, field in each["dynamicProperties"].items()}
        if each["valueType"].text() == "dynamic":
            bound["value"] = card[each["value"].text()].raw
        return each | Loose(bound | {"background": _background(_css(each))})

    objects = [filled(each) for each in template["objects"].entries()]
    return [each for each in objects if each["display"].raw is not False]
