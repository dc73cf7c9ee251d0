"""Gives each widget a place on our table and a line in the report."""

import re
from collections import Counter

from pot_designer.importing.tabletop.looks import Entry, counter, labelled, scaled
from pot_designer.importing.tabletop.loose import Loose
from pot_designer.importing.tabletop.widgets import Room
from pot_designer.importing.vtt import looks
from pot_designer.importing.vtt.state import State, extent_of, id_of, sort_of

_CONTROLS = ("button", "timer", "scoreboard", "canvas")
_UNREAD = {"grid": "grids that single widgets snap to", "icon": "icons", "dropLimit": "limits of holders"}


class Table:
    def __init__(self, room: Room, state: State) -> None:
        self._room = room
        self._state = state
        self._piles: dict[str, str] = {}
        self._seats: dict[str, int] = {}
        self._points: list[list[float]] = []
        self._targets: dict[str, bool] = {}

    def lay(self) -> None:
        room, state = self._room, self._state
        self._reckon()
        for seat in sorted(state.of("seat"), key=lambda seat: seat["index"].number(1)):
            self._seats[id_of(seat)] = room.seat("", "", seat["player"].text())
        for widget in sorted(state.widgets.values(), key=state.height):
            written = state.written[id_of(widget)]
            room.left["routines"] += sum(key.endswith("Routine") for key, _ in written.items())
            room.left.update(what for key, what in _UNREAD.items() if written[key])
            room.left["widgets without some of their CSS"] += looks.is_styled(written)
            if (sort := sort_of(widget)) != "seat":
                room.count(sort, self._holder(widget) if sort == "holder" else self._add(sort, widget))
        room.layout.grid(self._points, 30)
        used = {(card["deck"].text(), card["cardType"].text()) for card in state.of("card")}
        designs = {(id_of(deck), key) for deck in state.of("deck") for key, _ in deck["cardTypes"].items()}
        room.left["designs that no widget uses"] += len(designs - used)

    def _reckon(self) -> None:
        state = self._state
        for deck, cards in Counter(card["deck"].text() for card in state.of("card")).items():
            self._room.spend(cards * looks.card_work(state[Loose(deck)]))
        for widget in state.widgets.values():
            if sort_of(widget) not in ("card", "deck", "pile"):
                self._room.spend(looks.work(widget))
        targets = {repr(holder["dropTarget"]): holder["dropTarget"].listed() for holder in state.of("holder")}
        self._room.spend(len(state.widgets) * sum(1 + len(each) for each in targets.values()))

    def _holder(self, holder: Loose) -> str:
        """Returns what of it is lost, if anything."""
        if holder["childrenPerOwner"]:
            return ""  # Every seat has a hand.
        place, scale = self._state.place(holder)
        stacks = holder["alignChildren"].raw is not False and holder["layout"].text("pile") in (
            "pile",
            "custom",
        )
        stacks = stacks and not (holder["stackOffsetX"] or holder["stackOffsetY"])
        if stacks and self._is_for_cards(holder):
            entry = scaled(place | {"size": extent_of(holder)}, scale)
            if "activeFace" in holder["onEnter"]:
                entry["facing"] = "up" if holder["onEnter"]["activeFace"] else "down"
            self._piles[id_of(holder)] = self._room.layout.container(
                holder["text"].text(id_of(holder)), entry
            )
            return ""
        # A square of a board, or a region: what lies on it stays in sight.
        if layers := looks.surface(self._room, holder):
            self._put({"name": "space", "size": extent_of(holder), "board": True, "face": layers}, holder)
        if stacks:
            self._points.append(place["at"])
        return "" if stacks else "its pieces lie loose on the table"

    def _is_for_cards(self, holder: Loose) -> bool:
        """One that takes anything, or pieces that are not cards, is a square of a board."""
        targets = holder["dropTarget"].listed()
        if (key := repr(targets)) not in self._targets:
            self._targets[key] = all(targets) and not any(
                all(piece[name] == value for name, value in target.items())
                for piece in self._state.of("basic")
                for target in targets
            )
        return self._targets[key]

    def _add(self, sort: str, widget: Loose) -> str:
        """Returns what of the widget is lost, if anything."""
        room = self._room
        fixed = widget["movable"].raw is False or (sort == "label" and not widget["movable"])
        if sort in ("deck", "pile"):
            return ""  # They come across in their cards.
        if sort == "card":
            deck = self._state[widget["deck"]]
            look, shows = looks.card(room, widget, deck, self._state.written[id_of(widget)])
            self._put(look, widget, shows)
            return "" if deck["faceTemplates"] else "its design is missing, so it is a placeholder"
        if sort in _CONTROLS or (
            widget["clickRoutine"] and widget["movable"].raw is False and not widget["image"]
        ):
            return "POT has no such controls"
        if sort == "label" and widget["editable"] and re.fullmatch(r"-?\d{1,9}", widget["text"].text()):
            self._put(counter(id_of(widget), widget["text"].integer(), extent_of(widget)), widget)
            return ""
        look, number = (looks.die if sort in ("dice", "spinner") else looks.basic)(room, widget)
        if "face" not in look and "faces" not in look:
            if fixed:
                return "it shows nothing"
            look["face"] = labelled(id_of(widget), look["size"])
        if fixed and sort not in ("dice", "spinner"):
            look["board"] = True
        self._put(look, widget, number if number > 1 else "")
        if sort == "label" and widget["editable"]:
            return "its text cannot be changed in play"
        return "" if sort in ("basic", "label", "dice", "spinner") else "a flat piece with its name and place"

    def _put(self, look: Entry, widget: Loose, shows: int | str = "") -> None:
        line = self._state.lineage(widget)
        place, scale = self._state.place(widget)
        holder = next((each for each in line[1:] if sort_of(each) != "pile"), Loose())
        owner = next((name.text() for each in line for name in each["owner"].listed()), "")
        viewers = next((each["onlyVisibleForSeat"] for each in line if "onlyVisibleForSeat" in each), None)
        seats = (
            [seat for each in viewers.listed() if (seat := self._seats.get(each.text()))] if viewers else []
        )
        hidden = any(each["scale"].number(1) == 0 or each["display"].raw is False for each in line)
        hidden |= any(each["owner"].raw == [] for each in line)
        spot: Entry
        if hidden or (viewers is not None and not seats):
            self._room.left["hidden widgets, which are in the box"] += 1
            spot = {"in": "box"}
        elif owner:
            spot = self._room.hand(owner)
        elif len(seats) == 1 and not look.get("board"):
            spot = {"in": f"hand:{seats[0]}"}
        else:
            self._room.left["widgets for some seats only, which all can now see"] += bool(seats)
            piled = id_of(holder) in self._piles and not look.get("board")
            spot = {"in": self._piles[id_of(holder)]} if piled else place | {"locked": look.get("board")}
            spot["shows"] = shows
        self._room.layout.put(self._room.layout.kind(scaled(look, scale)), spot)
