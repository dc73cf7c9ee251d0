"""A room's widgets, each with what it inherits, and where it lies."""

from pathlib import Path
from typing import NoReturn

from pot.errors import PotError
from pot.model.geometry import turned
from pot_designer.importing.tabletop.looks import Entry, point
from pot_designer.importing.tabletop.loose import Loose, clamp
from pot_designer.importing.tabletop.tally import Tally
from pot_designer.importing.tabletop.widgets import centre, measured

_MAX_DEPTH = 32
_SIZES = {
    **{"card": (103, 160), "pile": (103, 160), "holder": (111, 168), "seat": (150, 40)},
    **{"label": (100, 20), "button": (80, 80), "spinner": (110, 110), "dice": (50, 50)},
}
_LAYERS = {"holder": -3, "label": -2, "basic": 1}
_NEVER_INHERITED = ("id", "type", "deck", "cardType", "inheritFrom")
_NEVER_FROM_DECKS = (*_NEVER_INHERITED, "activeFace")


def id_of(widget: Loose) -> str:
    return widget["id"].text()


def sort_of(widget: Loose) -> str:
    return widget["type"].text("basic")


def extent_of(widget: Loose) -> list[float]:
    return measured(widget, *_SIZES.get(sort_of(widget), (100, 100)))


class State:
    def __init__(self, file: Loose, path: Path, tally: Tally) -> None:
        self.written = {key: widget for key, widget in file.items() if key != "_meta" and widget.items()}
        self.widgets: dict[str, Loose] = {}
        self._path, self._tally = path, tally
        for key in self.written:
            self._whole(key, ())

    def __getitem__(self, key: Loose) -> Loose:
        return self.widgets.get(key.text(), Loose())

    def of(self, sort: str) -> list[Loose]:
        return [widget for widget in self.widgets.values() if sort_of(widget) == sort]

    def lineage(self, widget: Loose) -> list[Loose]:
        """The widget, its parent, and so on."""
        line = [widget]
        while parent := self[line[-1]["parent"]]:
            if len(line) > _MAX_DEPTH:
                self._refuse(f"its widgets lie inside themselves, or are nested over {_MAX_DEPTH} deep")
            line.append(parent)
        return line

    def height(self, widget: Loose) -> list[tuple[float, float]]:
        """A child lies on its parent, whatever their layers."""
        line = reversed(self.lineage(widget))
        return [(each["layer"].number(_LAYERS.get(sort_of(each), 0)), each["z"].number()) for each in line]

    def place(self, widget: Loose) -> tuple[Entry, float]:
        """Its place and angle on the table, and its scale."""
        x, y, angle, scale = 0.0, 0.0, 0.0, 1.0
        around: list[float] = []
        for each in reversed(self.lineage(widget)):
            extent = extent_of(each)
            across, down = centre(each, extent, (around[0], around[1])) if around else centre(each, extent)
            across, down = turned(across * scale, down * scale, angle)
            x, y, angle, around = x + across, y + down, angle + each["rotation"].number(), extent
            scale = clamp(scale * (abs(each["scale"].number(1)) or 1), 0.01, 100)
        return {"at": point(x, y), "angle": round(angle) % 360}, scale

    def _whole(self, key: str, heirs: tuple[str, ...]) -> Loose:
        """With what it takes from its deck and from other widgets, which may inherit in their turn."""
        if key in self.widgets or key in heirs or key not in self.written:
            return self.widgets.get(key) or self.written.get(key, Loose())
        if len(heirs) > _MAX_DEPTH:
            self._refuse(f"its widgets inherit from each other over {_MAX_DEPTH} deep")
        own, heirs = self.written[key], (*heirs, key)
        whole = {}
        sources = own["inheritFrom"].items() or [(own["inheritFrom"].text(), Loose("*"))]
        for source, wanted in reversed(sources):
            names = [name.text() for name in wanted.listed()]
            all_but = any(name == "*" or name.startswith("!") for name in names[:1])
            inherited = self._whole(source, heirs)
            self._tally.spend(len(inherited) * (1 + len(names) // 20))
            for name, value in inherited.items():
                if name not in _NEVER_INHERITED and (f"!{name}" not in names if all_but else name in names):
                    whole[name] = value.raw
        deck = self._whole(own["deck"].text(), heirs)
        for part in deck["cardDefaults"], deck["cardTypes"][own["cardType"].text()]:
            self._tally.spend(len(part))
            whole |= {name: value.raw for name, value in part.items() if name not in _NEVER_FROM_DECKS}
        self.widgets[key] = Loose(whole) | own | Loose({"id": key})
        return self.widgets[key]

    def _refuse(self, cause: str) -> NoReturn:
        raise PotError(f"Cannot import {self._path}: {cause}.")
