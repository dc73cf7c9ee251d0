"""Puts a module's maps, palettes and dice on one table."""

from collections import defaultdict
from statistics import median
from typing import Any
from xml.etree.ElementTree import Element

from pot.errors import PotError
from pot.model.game import BOX, COMMON, MAX_SEATS, hand
from pot.package.limits import MAX_CONTAINERS, MAX_GRIDS, MAX_KINDS, MAX_POINTS, MAX_SIZE
from pot_designer.importing.imported import Imported
from pot_designer.importing.vassal.art import Art
from pot_designer.importing.vassal.boards import STACKS, Board, position, read_boards
from pot_designer.importing.vassal.dice import read_dice
from pot_designer.importing.vassal.grids import GRIDS, drawn, read_grids
from pot_designer.importing.vassal.module import Images, number
from pot_designer.importing.vassal.pieces import (
    Entry,
    Level,
    Piece,
    Size,
    millimetres,
    placeholder,
    read_piece,
)
from pot_designer.importing.vassal.shelves import Block, alone, shelved
from pot_designer.importing.vassal.traits import Traits
from pot_designer.importing.vassal.words import Keys, line, plain
from pot_designer.progress import Progress

_MAPS = ("Map", "WidgetMap", "PrivateMap", "PlayerHand")
_SLOTS = ("PieceSlot", "CardSlot")
_READ = {
    *(*_MAPS, *_SLOTS, *STACKS, *GRIDS, "Board", "BoardPicker", "setup", "Region", "ZonedGrid", "Zone"),
    *("PlayerRoster", "entry", "PrototypesContainer", "PrototypeDefinition", "PieceWindow"),
    *("DiceButton", "SpecialDiceButton", "SpecialDie", "SpecialDieFace", "PredefinedSetup"),
}
_ONLOOKERS = ("Solitaire", "Solo", "Moderator", "Referee")
_COUNTER = 60, 60
_MAX_LAYERS = 2_000_000


class Table:
    def __init__(self, root: Element, images: Images, file_name: str, progress: Progress) -> None:
        self._pieces: Entry = {}
        self._grids: Entry = {}
        self._containers: Entry = {}
        self._setup: list[Entry] = []
        self.imported = Imported({"name": plain(root.get("name", "")) or plain(file_name) or "Module"})
        self._came, self._left = self.imported.came, self.imported.left
        self._art, self._keys = Art(images, self.imported), Keys()
        self._areas: defaultdict[str, list[Block]] = defaultdict(list)
        self._points = 0
        self._sides = self._read_sides(root)
        maps = {each: read_boards(each, self._art) for each in root.iter() if _is_map(each)}
        self._read_slots(root, progress)
        self._scale = self._guess_scale([board for boards in maps.values() for board in boards])
        for window, boards in maps.items():
            self._map(window, boards)
        self._palette(list(self._slots))
        dice = [alone(self._add(die)) for die in read_dice(root, self._art, self.imported)]
        self._areas[COMMON].append(shelved(dice, 6))
        self._finish(root)

    def _read_sides(self, root: Element) -> list[str]:
        names = (line(each.text or "") for each in root.findall("PlayerRoster/entry"))
        listed = list(dict.fromkeys(filter(None, names)))
        sides = [side for side in listed if side not in _ONLOOKERS] or listed
        self._left["sides for a referee or for playing alone, which need no seat"] = len(listed) - len(sides)
        self._came["sides, as seats"] = len(sides[:MAX_SEATS])
        self._left[f"sides beyond {MAX_SEATS}"] = len(sides[MAX_SEATS:])
        if not sides:
            self.imported.guesses.append("The module names no sides, so the table has 2 seats.")
        return sides[:MAX_SEATS]

    def _read_slots(self, root: Element, progress: Progress) -> None:
        """Each is taken from `_slots` as it is placed. Those that remain are the palette."""
        slots = [each for each in root.iter() if each.tag in _SLOTS]
        if len(slots) > MAX_KINDS:
            raise PotError(f"The module has {len(slots):,} pieces; a package holds {MAX_KINDS:,} kinds.")
        traits = Traits(root, self._left)
        usual = {slot: _deck_size(deck) for deck in root.iter("DrawPile") for slot in deck}
        self._slots: dict[Element, Piece] = {}
        layers = 0
        for done, slot in enumerate(slots):
            progress(done, len(slots), "Pieces")
            size = usual.get(slot, _COUNTER)
            piece = self._slots[slot] = read_piece(slot, traits.of(slot), self._art, size, self._left)
            if (layers := layers + piece.weight) > _MAX_LAYERS:
                raise PotError(f"The faces of the module's pieces have more than {_MAX_LAYERS:,} layers.")
        self._came.update("cards" if slot.tag == "CardSlot" else "pieces" for slot in slots)
        self._came["prototypes, written into their pieces"] = len(list(root.iter("PrototypeDefinition")))

    def _guess_scale(self, boards: list[Board]) -> float:
        """Millimetres to a pixel. A module knows only pixels."""
        cards = [min(piece.size) for slot, piece in self._slots.items() if slot.tag == "CardSlot"]
        sizes = [piece.size for piece in self._slots.values()]
        scale = 63 / median(cards) if cards else 25 / median(map(min, sizes or [_COUNTER]))
        longest = max(map(max, [_COUNTER, *sizes, *(board.size for board in boards)]))
        scale = round(min(max(scale, 0.1), 1, 0.99 * MAX_SIZE / longest), 4)
        self.imported.guesses.append(f"A module has no real sizes, so a pixel was taken as {scale:g} mm.")
        return scale

    def _add(self, entry: Entry, area: str = COMMON) -> Entry:
        if len(self._pieces) == MAX_KINDS:
            raise PotError(f"The module has more than {MAX_KINDS:,} boards, pieces and dice.")
        self._pieces[self._keys.new(entry["name"])] = entry
        if area != COMMON:
            entry["in"] = area
        return entry

    def _map(self, window: Element, boards: list[Board]) -> None:
        area, private = COMMON, window.tag in ("PrivateMap", "PlayerHand")
        if owners := [each for each in map(line, window.get("side", "").split(",")) if each in self._sides]:
            area = hand(self._sides.index(owners[0]) + 1) if private else COMMON
        self._came["private maps and hands" if private else "maps"] += 1
        self._left["private maps that belong to no seat, laid on the table"] += private and not owners
        self._left["private maps of several sides, given to the first"] += private and len(owners) > 1
        block = Block()
        for board in boards:
            # A hand is a fan of cards, which a backdrop would only be in the way of.
            self._board(board, BOX if window.tag == "PlayerHand" or not board.corner else area, block)
        named = {board.name: board for board in reversed(boards) if board.name}
        first = next((board for board in boards if board.corner), None)
        for stack in window:
            if stack.tag in STACKS:
                spot = self._spot(stack, window, named.get(stack.get("owningBoard", "")), first)
                place = self._deck if stack.tag == "DrawPile" else self._stack
                for entry in place(stack, area if spot else BOX):
                    if spot:
                        block.put(entry, spot[0] * self._scale, spot[1] * self._scale)
        self._areas[area].append(block)

    def _board(self, board: Board, area: str, block: Block) -> None:
        self._came["boards"] += 1
        size, name = millimetres(board.size, self._scale), line(board.name) or "Board"
        face: list[Any] = [{"shape": "rect", "fill": board.colour}]
        if board.image:
            face = [board.image.file]
        elif wanted := board.element.get("image"):
            face = placeholder(name, size, "#d8d2bf", wanted)
        entry = self._add({"name": plain(name), "size": size, "face": face, "board": True}, area)
        if area == BOX or board.corner is None:
            self._left["boards not in use, put in the box without their grids"] += 1
            return
        entry |= {"locked": True} | ({"angle": 180} if board.reversed else {})
        block.put(entry, *(board.corner[i] * self._scale + size[i] / 2 for i in (0, 1)))
        key = next(reversed(self._pieces))
        for sort, grid in read_grids(board.element, board.size, self._scale, self._left):
            points = len(grid["points"]) if "points" in grid else grid["columns"] * grid["rows"]
            if self._points + points > MAX_POINTS or len(self._grids) == MAX_GRIDS:
                self._left[f"{sort} beyond a package's limits"] += 1
                continue
            self._points += points
            self._came[sort] += 1
            self._grids[self._keys.new(f"{key} grid")] = {"on": key} | grid
            if sort == GRIDS["SquareGrid"] and board.element.find("SquareGrid[@visible='true']") is not None:
                face.append(f"art/lines/{key}.svg")
                self.imported.files[face[-1]] = drawn(grid, size)
        hexes = board.element.findall(".//HexGrid[@visible='true']")
        self._left["hex grids whose lines are not drawn"] += len(hexes)

    def _spot(self, stack: Element, window: Element, board: Board | None, first: Board | None) -> Size | None:
        """On its map, or None if its board is not in use."""
        x, y = position(stack)
        if stack.get("useGridLocation") == "true":
            home = board or first
            if home and (point := home.places.get(line(stack.get("location", "")))):
                board, (x, y) = home, point
            else:
                self._left["stacks placed by their stored position, not by their cell's name"] += 1
        if board is None:
            return x - number(window.get("edgeWidth")), y - number(window.get("edgeHeight"))
        if board.reversed:
            x, y = board.size[0] - x, board.size[1] - y
        return (board.corner[0] + x, board.corner[1] + y) if board.corner else None

    def _stack(self, stack: Element, area: str) -> list[Entry]:
        self._came["set-up stacks"] += 1
        self._left["stacks and decks of boards not in use, put in the box"] += area == BOX
        pieces = [self._slots.pop(slot) for slot in stack if slot in self._slots]
        entries = []
        for each in pieces:
            start = {"locked": each.locked, "angle": each.angle, "shows": each.masked and "back"}
            start = {key: value for key, value in start.items() if value and area != BOX}
            entries.append(self._add(each.entry(self._scale) | start, area))
        return entries

    def _deck(self, deck: Element, area: str) -> list[Entry]:
        if area == BOX or len(self._containers) == MAX_CONTAINERS:
            return self._stack(deck, area)
        name = line(deck.get("name", "")) or "Deck"
        key, down = self._keys.new(name), deck.get("faceDown", "Always") != "Never"
        cards = [self._slots.pop(slot) for slot in deck if slot in self._slots]
        for card in cards:
            card.back = card.back or (Level() if down else None)
            self._add(card.entry(self._scale), key)
        size = millimetres(cards[0].size if cards else _deck_size(deck), self._scale)
        entry: Entry = {"label": plain(name), "in": area, "size": size, "facing": "down" if down else "up"}
        if deck.get("shuffle") == "Always":
            entry["order"] = "random"
        # Every player has the package, so an order that it fixed would be no secret.
        if down or "order" in entry:
            self._setup.append({"shuffle": key})
        self._containers[key] = entry
        self._came["decks"] += 1
        self._left["decks without their command to reshuffle into another"] += (
            deck.get("reshufflable") == "true"
        )
        return [entry]

    def _palette(self, slots: list[Element]) -> None:
        supplies = []
        for slot in slots:
            full = len(self._containers) == MAX_CONTAINERS
            entry = self._add(self._slots.pop(slot).entry(self._scale), BOX if full else COMMON)
            if full:
                self._left[f"palette entries beyond {MAX_CONTAINERS:,} supplies, one of each in the box"] += 1
                continue
            key = next(reversed(self._pieces))
            supply = {"label": entry["name"], "supply": key, "size": entry["size"]}
            self._containers[self._keys.new(f"{key} supply")] = supply
            supplies.append(alone(supply))
        self._came["supplies, one for each of the pieces in a palette"] = len(supplies)
        self._areas[COMMON].append(shelved(sorted(supplies, key=lambda block: -block.height), 18))

    def _finish(self, root: Element) -> None:
        if not self._pieces:
            raise PotError("The module has no boards, pieces or dice.")
        for blocks in self._areas.values():
            shelved([block for block in blocks if block.entries], 25).centre()
        furnished = any(
            each.get("board") and each.get("in", "").startswith("hand:") for each in self._pieces.values()
        )
        parts = {
            "about": plain(root.get("description", ""), 200),
            "players": len(self._sides) or 2,
            "seats": [plain(side) for side in self._sides],
            "upright": True,
            "hand": {"fanned": False} if furnished else None,
            "pieces": self._pieces,
            "grids": self._grids,
            "containers": self._containers,
            "setup": self._setup,
        }
        self.imported.manifest |= {key: value for key, value in parts.items() if value}
        self._left["zones, of which only the grids are kept"] = len(list(root.iter("Zone")))
        self._left["pictures that no board, piece or die shows"] = self._art.unused()
        scenarios = root.findall(".//PredefinedSetup[@useFile='true']")
        self._left["predefined set-ups, which are saved games: their pieces are not set out"] = len(scenarios)
        others = [each.tag for each in root.iter() if each is not root and each.tag not in _READ]
        names = ", ".join(sorted({line(tag) for tag in others})[:100])
        self._left[f"windows, help pages, settings and automation: {names}"] = len(others)


def _is_map(element: Element) -> bool:
    """A module's own Java class may stand in for a map."""
    return element.tag in _MAPS or element.find("BoardPicker") is not None


def _deck_size(deck: Element) -> Size:
    return max(number(deck.get("width"), 200), 20), max(number(deck.get("height"), 280), 20)
