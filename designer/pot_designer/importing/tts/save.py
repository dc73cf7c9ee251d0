"""Walks a save's objects, and gives each a place on our table and a line in the report."""

from math import atan2, degrees
from pathlib import Path

from platformdirs import user_documents_path

from pot.errors import PotError
from pot.model.game import MAX_PIECES
from pot_designer.importing import pcio, vtt
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.tabletop.art import Art, Folder
from pot_designer.importing.tabletop.layout import Layout
from pot_designer.importing.tabletop.looks import Entry, colour, labelled, size, title
from pot_designer.importing.tabletop.loose import MAX_JSON, Loose, clamp, parse
from pot_designer.importing.tabletop.tally import Tally
from pot_designer.importing.tts.models import is_board, name_of, plain, sort_of, tint
from pot_designer.importing.tts.pieces import Pieces, can_hide, cards_of
from pot_designer.importing.tts.pose import (
    UNIT,
    is_flipped,
    is_level,
    is_over,
    placed,
    position,
    scale,
    snap_points,
)

_MAX_DEPTH = 32
_MAX_NOTES = 40_000
_REACH = 15
_SIGNS = ("Transform", "GUID", "ContainedObjects", "CustomDeck")
"""Of an object that was saved alone."""
_EXTRAS = {
    "LuaScript": "scripts",
    "XmlUI": "scripted panels",
    "CustomMesh": "meshes",
    "CustomAssetbundle": "asset bundles",
    "CustomPDF": "PDF documents",
    "AttachedDecals": "sets of decals",
    "Decals": "sets of decals",
    "VectorLines": "drawings",
    "AttachedVectorLines": "drawings",
    "DrawImage": "drawings",
    "SkyURL": "pictures of the sky",
    **dict.fromkeys(("JointFixed", "JointHinge", "JointSpring"), "joints between objects"),
    "TableURL": "pictures of the table",
}


def read(path: Path, choices: Choices) -> Imported:
    with path.open("rb") as file:
        save = parse(file.read(MAX_JSON + 1), path)
    if "ObjectStates" not in save:
        # The other two tabletops' files are JSON too, once they are unzipped.
        if "_meta" in save:
            return vtt.read_unzipped(path, save, choices)
        if any("id" in each and "type" in each and "x" in each for each in save.entries()):
            return pcio.read_unzipped(path, save, choices)
        things = save.listed()
        if not things or not all("Name" in each and any(key in each for key in _SIGNS) for each in things):
            raise PotError(
                f"Cannot import {path}: with no ObjectStates, it is not a Tabletop Simulator save."
            )
        save = Loose({"SaveName": save["Nickname"].raw, "ObjectStates": [each.raw for each in things]})
    if not save["ObjectStates"].entries():
        raise PotError(f"Cannot import {path}: the save has no objects.")
    imported = Imported({"name": title(plain(save["SaveName"]) or path.stem)})
    # Windows may keep Documents elsewhere, such as in OneDrive.
    homes = user_documents_path() / "My Games", Path.home() / "Library", Path.home() / ".local/share"
    cache = Folder(*(home / "Tabletop Simulator/Mods/Images" for home in homes))
    tally = Tally(choices.progress, _total(save["ObjectStates"].entries()))
    _Table(imported, Art(imported, choices, cache.cached, tally), tally, path).lay(save)
    return imported


class _Table:
    def __init__(self, imported: Imported, art: Art, tally: Tally, path: Path) -> None:
        self._tally = tally
        self._imported = imported
        self._path = path
        self._layout = Layout(imported)
        self._pieces = Pieces(imported, art)
        self._seats: dict[str, int] = {}
        self._hands: list[Loose] = []
        self._screens: list[Loose] = []

    def lay(self, save: Loose) -> None:
        things = sorted(save["ObjectStates"].entries(), key=_height)
        hands = [thing for thing in things if sort_of(thing) == "HandTrigger"]
        self._hands = sorted(hands or save["Hands"]["HandTransforms"].entries(), key=_bearing)
        self._screens = [thing for thing in things if sort_of(thing) == "FogOfWarTrigger"]
        zones = len(self._screens) + len(self._hands)
        self._tally.spend(4 * zones * (len(things) - len(hands) - len(self._screens)))
        for hand in self._hands:
            self._seat(hand)
        for thing in things:
            if sort_of(thing) != "HandTrigger":
                self._add(thing, placed(thing) | {"locked": bool(thing["Locked"])}, Loose(), 0)
        self._snap([position(each["Position"], "x", "z") for each in save["SnapPoints"].entries()], "")
        self._extras(save)
        self._imported.left["grids that cover the table"] += bool(save["Grid"]["Snapping"])
        self._imported.left["pieces of music"] += len(save["MusicPlayer"]["AudioLibrary"].entries())
        self._notebook(save)
        if not self._seats:
            self._layout.centre()  # Saved objects remember their places on a table that is not here.
        self._imported.manifest |= {"players": len(self._layout.seats) or 2} | self._layout.manifest()

    def _seat(self, hand: Loose) -> None:
        name = _owner(hand)
        number = name not in self._seats and self._layout.seat(name, colour(name))
        if number:
            self._seats[name] = number
        sort = "HandTrigger" if "Name" in hand else "hands"
        self._count(sort, "" if number else "a table has eight seats at most, with one hand each")

    def _add(self, thing: Loose, spot: Entry, deck: Loose, depth: int) -> None:
        if depth > _MAX_DEPTH:
            raise PotError(f"Cannot import {self._path}: its bags are nested over {_MAX_DEPTH} deep.")
        sort = sort_of(thing)
        self._extras(thing)
        if sort.endswith(("Trigger", "Zone")) or sort.startswith("FogOfWar"):
            self._count(sort, "POT has no such zones")
        elif sort.startswith("go_game_bowl"):
            stone = {"Name": sort.replace("bowl", "piece")}
            bowl = thing | Loose({"Name": "Infinite_Bag", "Nickname": "Bowl", "ContainedObjects": [stone]})
            self._container(bowl, spot, depth)
        elif _holds(thing):
            self._imported.left["alternative states of bags and decks"] += len(thing["States"].items())
            self._container(thing, spot, depth)
            self._imported.left["snap points on bags and decks"] += len(snap_points(thing))
        else:
            self._piece(thing, spot, deck)

    def _piece(self, thing: Loose, spot: Entry, deck: Loose) -> str:
        look, shows, loss = self._pieces.look(thing, deck)
        self._count(sort_of(thing), loss)
        count = int(clamp(thing["Number"].integer(1), 1, MAX_PIECES)) if "Stack" in sort_of(thing) else 1
        self._imported.came["pieces in stacks"] += count if count > 1 else 0
        if "at" not in spot:
            # The deck or the bag says which way up its cards lie.
            shows = "" if shows == "back" else shows
            shows = "back" if spot.get("shows") and can_hide(look) else shows
        elif place := self._hiding(thing, held=not spot["locked"] and can_hide(look)):
            spot, shows = {"in": place}, "" if shows == "back" else shows
        points = snap_points(thing)
        flat = "at" in spot and "set" not in look and count == 1
        if flat and sort_of(thing).startswith("Chess_") and not is_board(thing):
            spot["angle"] = 0
        elif flat and not points and not any(key in thing for key in ("CardID", "CustomImage")):
            spot["angle"] = (spot["angle"] + 90) % 180 - 90  # The same outline, with its label upright.
        if flat and (points or is_board(thing) or (spot["locked"] and min(look["size"]) > 50)):
            look["board"] = True
        kind = self._layout.kind(look, single=flat and bool(points))
        if flat:
            self._snap(points, kind)
        else:
            self._imported.left["snap points on pieces that are not boards"] += len(points)
        if spot:
            self._layout.put(kind, spot | {"shows": shows}, count)
        return kind

    def _container(self, thing: Loose, spot: Entry, depth: int) -> None:
        sort, name, held = sort_of(thing), name_of(thing), cards_of(thing)
        entry = {key: spot[key] for key in ("at", "angle") if spot.get(key)}
        loss = "" if "at" in spot else "taken out of its bag, and set below the table's other things"
        deck = thing if sort.startswith("Deck") else Loose()
        if deck:
            hidden = is_flipped(thing) or "at" not in spot or bool(self._hiding(thing, held=True))
            across, down = scale(thing)
            entry |= {"size": size(63 * across, 88 * down), "facing": "down" if hidden else "up"}
            # The list begins with the card whose back is outermost.
            held = held[::-1] if hidden else held
        else:
            hidden = True
            extent = size(*(clamp(length, 0.6, 3) * 2 * UNIT for length in scale(thing)))
            entry.pop("angle", None)
            entry |= {
                "size": extent,
                "outline": "round",
                "background": labelled("", extent, tint(thing), "round"),
            }
            if "Infinite" in sort and len(held) == 1 and not _holds(held[0]):
                self._extras(held[0])
                entry["supply"] = self._piece(held.pop(), {}, deck)
            else:
                order = {1: "fifo", 2: "random"}.get(thing["Bag"]["Order"].integer(), "filo")
                entry |= {"facing": "down", "order": order}
                if "Infinite" in sort and held:
                    loss = "its deck or bag is there once, not without end"
        self._count(sort, loss)
        key = self._layout.container(name, entry)
        for each in held:
            self._add(each, {"in": key, "shows": "back" if hidden else ""}, deck, depth + 1)

    def _hiding(self, thing: Loose, held: bool) -> str:
        """Where a thing goes that lies in a hidden zone or, if it can be `held`, in a hand; or else ""."""
        zones = [zone for zone in self._screens if is_level(thing, zone)] + (self._hands if held else [])
        if (zone := next((zone for zone in zones if is_over(thing, zone)), None)) is None:
            return ""
        if not zone["FogReverseHiding"] and (seat := self._seats.get(_owner(zone))):
            return f"hand:{seat}"
        self._imported.left["hidden objects that no one seat sees: in the box, or face down if decks"] += 1
        return "box"

    def _snap(self, points: list[list[float]], board: str) -> None:
        self._layout.grid(points, _REACH, board)
        self._imported.came["snap points on boards" if board else "snap points on the table"] += len(points)

    def _notebook(self, save: Loose) -> None:
        pages = [f"# {key}\n\n{text}" for key in ("Note", "Rules") if (text := plain(save[key]))]
        for _, tab in save["TabStates"].items():
            if body := plain(tab["body"]):
                if tab["color"].text("Grey") == "Grey":
                    pages.append(f"# {plain(tab['title'])}\n\n{body}")
                else:
                    self._imported.left["private pages of the notebook"] += 1
        if text := "\n\n".join(pages):
            self._imported.files["rules.md"] = text[:_MAX_NOTES].encode(errors="replace")
            self._imported.manifest["rules"] = "rules.md"
            self._imported.came["pages of notes, as the rules"] += len(pages)
            self._imported.left["characters at the end of the notes"] += len(text[_MAX_NOTES:])

    def _extras(self, thing: Loose) -> None:
        self._imported.left.update(what for key, what in _EXTRAS.items() if thing[key])
        self._imported.left["objects attached to others"] += _total(thing["ChildObjects"].entries())

    def _count(self, sort: str, loss: str) -> None:
        self._tally.step()
        if loss:
            self._imported.left[f"{sort}: {loss}"] += 1
        else:
            self._imported.came[sort] += 1


def _owner(zone: Loose) -> str:
    return zone["FogColor"].text() or zone["Color"].text()


def _total(things: list[Loose]) -> int:
    """With all that they hold."""
    total = len(things)
    while things:
        total += sum(max(len(thing["ContainedObjects"]), len(thing["DeckIDs"])) for thing in things)
        things = [held for thing in things for held in thing["ContainedObjects"].entries()]
    return total


def _holds(thing: Loose) -> bool:
    sort = sort_of(thing)
    return (
        sort.startswith("Deck") or "Bag" in sort or (bool(thing["ContainedObjects"]) and "Stack" not in sort)
    )


def _height(thing: Loose) -> tuple[bool, float]:
    """Scenery goes by size, largest first: a mesh may lie well above its own origin."""
    across, down = scale(thing)
    return (False, -across * down) if thing["Locked"] else (True, thing["Transform"]["posY"].number())


def _bearing(hand: Loose) -> int:
    """Clockwise from the near edge. Only the order is kept, since our seats are spaced evenly."""
    x, y = position(hand["Transform"])
    return round(degrees(atan2(-x, y))) % 360
