"""What each of the simulator's objects looks like as a flat piece."""

import re
from itertools import zip_longest

from pot.package.limits import MAX_SIDES
from pot_designer.importing.imported import Imported
from pot_designer.importing.tabletop.art import Art
from pot_designer.importing.tabletop.looks import (
    Entry,
    counter,
    described,
    labelled,
    missing_back,
    rgb,
    size,
    title,
    words,
)
from pot_designer.importing.tabletop.loose import Loose, clamp
from pot_designer.importing.tts.pose import UNIT, is_flipped, rolled, scale, snap_points

_FRENCH = [rank + suit for suit in "CDSH" for rank in ("A", *map(str, range(2, 11)), "J", "Q", "K")]
_FRENCH += ["joker-red", "joker-black"]
_FRENCH_GUESS = "The file does not name its built-in cards, so each one's rank and suit is a guess."
_CHIPS = {"10": "#3d7fd9", "50": "#3fa65b", "1000": "#e6b422"}
_MARKUP = re.compile(r"\[(/?(b|i|u|s|sub|sup)|[0-9a-f]{6}|-)\]", re.IGNORECASE)
_LANGUAGE = re.compile(r"\{([a-z]{2}(?:-[a-z]{2})?)\}", re.IGNORECASE)
_CARD_SHAPES: dict[int, Entry] = {
    1: {"corner": 0},
    2: {"outline": "hex"},
    3: {"outline": "hex"},
    4: {"outline": "round"},
}
# A save gives only scales. These are estimates of what it scales, in its units, by how the type begins.
_SPANS = {
    **{"Checker_Board": 15.5, "Chess_Board": 15.5, "Custom_Board": 17, "Custom_Tile": 2, "Custom_Token": 3},
    **dict.fromkeys(("Go_Board", "reversi_board", "backgammon_board", "Pachisi_board"), 17),
    **{"Chinese_Checkers_Board": 17, "CardBot_Board": 17, "Chess": 1.5, "go_game_piece": 0.8},
    **{"Checker": 1.4, "Notecard": 4, "Tablet": 8, "Bowl": 4, "Custom_PDF": 3, "Digital_Clock": 3},
    **{"Calculator": 3, "MP3_Player": 3},
}
_ROUND = (
    *("Checker_red", "Checker_black", "Checker_white", "CheckerStack", "Bowl", "Player"),
    *("go_game_piece", "backgammon_piece", "reversi_chip", "Chinese_Checkers_Piece"),
)
_UNNAMED = ("Checker", "Block", "go_game_piece", "backgammon_piece", "Chinese_Checkers_Piece")
_SHADES = {"black": "#26282c", "white": "#f3efe4", "brown": "#7a4a26"}
_CHESS = dict(zip(("King", "Queen", "Rook", "Bishop", "Knight", "Pawn"), "♚♛♜♝♞♟", strict=True))
_CHESS_GUESS = (
    "The file does not name the sides of its chess pieces, so each one's is a guess from its material."
)
_MESH_COIN, _MESH_BOARD, _MESH_CHIP = 3, 4, 5


def sort_of(thing: Loose) -> str:
    return thing["Name"].text("Card" if "CardID" in thing else "Object")[:40]


def plain(text: Loose) -> str:
    """Without its markup and, if it has translations, in English or else the first."""
    before, *tagged = _LANGUAGE.split(text.text())
    translations = {} if before else dict(zip(tagged[::2], tagged[1::2], strict=True))
    return _MARKUP.sub("", translations.get("en") or next(iter(translations.values()), text.text())).strip()


def is_board(thing: Loose) -> bool:
    return (
        sort_of(thing).lower().endswith("board") or thing["CustomMesh"]["TypeIndex"].integer() == _MESH_BOARD
    )


def name_of(thing: Loose) -> str:
    return plain(thing["Nickname"]) or sort_of(thing).removeprefix("Custom_").replace("_", " ")


def tint(thing: Loose) -> str:
    if shade := _SHADES.get(sort_of(thing).rpartition("_")[2]):
        return shade  # It is in the model, and the tint is left white.
    return rgb(*(thing["ColorDiffuse"][channel].number(1) for channel in "rgba"))


class Pieces:
    def __init__(self, imported: Imported, art: Art) -> None:
        self._imported = imported
        self._art = art
        self._aspects: dict[str, list[float]] = {}

    def look(self, thing: Loose, deck: Loose) -> tuple[Entry, str | int, str]:
        """Its kind, the face that shows ("" for the first), and what of it is lost, if anything."""
        look, loss = self._form(thing, deck)
        shows: str | int = "back" if is_flipped(thing) and can_hide(look) else ""
        if look.get("set") == "dice":
            shows = min(rolled(thing), int(look["only"][1:]))
        elif look.get("die"):
            shows = min(rolled(thing), len(look["faces"]))
        if states := thing["States"].items():
            number = self._add_states(look, states, deck)
            shows = shows or number
        elif sort_of(thing) == "reversi_chip" and is_flipped(thing):
            shows = 2
        if "set" in look:
            own = any(thing[key].text() for key in ("Nickname", "Description"))
            self._imported.left["names and descriptions of built-in cards, dice and chips"] += own
        else:
            fields = {"description": plain(thing["Description"]), "notes": thing["GMNotes"].text()}
            if fields := {key: words(text) for key, text in fields.items() if text}:
                look["fields"] = fields
        return look, shows, loss

    def _add_states(self, look: Entry, states: list[tuple[str, Loose]], deck: Loose) -> int:
        """Returns the number of the present state, which is the one that is not listed."""
        others = {Loose(key).integer(): self._form(state, deck)[0] for key, state in states[: MAX_SIDES - 2]}
        faces = {number: other["face"] for number, other in others.items() if "face" in other}
        faces = faces if "face" in look and not any("marks" in other for other in others.values()) else {}
        self._imported.came["alternative states, as further faces"] += len(faces)
        self._imported.left["alternative states that cannot be faces"] += len(states) - len(faces)
        held = sum(len(state["ContainedObjects"].entries()) for _, state in states)
        self._imported.left["objects inside alternative states"] += held
        if not faces:
            return 0
        present = next(number for number in range(1, MAX_SIDES) if number not in others)
        faces[present] = look.pop("face")
        look["faces"] = [{"layers": faces[number]} for number in sorted(faces)]
        return sorted(faces).index(present) + 1

    def _form(self, thing: Loose, deck: Loose) -> tuple[Entry, str]:
        sort, name = sort_of(thing), name_of(thing)
        if "CardID" in thing or sort in ("Card", "CardCustom"):
            return self._card(thing, deck)
        if die := re.match(r"Die_(4|6|8|10|12|20)(_|$)", sort):
            shade = [thing["ColorDiffuse"][channel].number(1) for channel in "rgb"]
            tinted = max(shade) - min(shade) > 0.25 or max(shade) < 0.3
            if tinted and die[1] == "6":
                return _die(thing), ""  # Games tell such dice apart by their colours.
            return {"set": "dice", "only": f"d{die[1]}"}, "in our colour, not its own" if tinted else ""
        if glyph := sort.startswith("Chess_") and _CHESS.get(sort[6:]):
            self._guess(_CHESS_GUESS)
            side = "black" if thing["MaterialIndex"].integer() % 2 else "white"
            look = _flat(thing, "round") | {
                "name": title(plain(thing["Nickname"]), f"{side} {sort[6:].lower()}")
            }
            paper, label = labelled(glyph, look["size"], _SHADES[side], "round")
            return look | {"face": [paper, label | {"size": clamp(min(look["size"]) * 0.7, 2, 100)}]}, ""
        if sort == "reversi_chip":
            look = {key: value for key, value in _flat(thing).items() if key != "face"}
            sides = [labelled("", look["size"], _SHADES[side], "round") for side in ("white", "black")]
            return look | {"faces": [{"layers": layers} for layers in sides]}, ""
        if sort.startswith("Chip"):
            return _chip(sort.partition("_")[2] or thing["MeshIndex"].text()), ""
        if sort == "Counter":
            return counter(name, thing["Counter"]["value"].integer(), size(60, 40)), ""
        if sort in ("Quarter", "Custom_Dice") or (thing["RotationValues"] and "CustomImage" not in thing):
            return _die(thing), "" if sort == "Quarter" else "its faces show values, not pictures"
        if "CustomImage" in thing:
            return self._tile(thing), ""
        look = _flat(thing)
        if sort in ("Checker_Board", "Chess_Board"):
            return look | {"face": _chequered(look["size"], sort == "Checker_Board")}, ""
        whole = sort.startswith((*_UNNAMED, "Notecard", "3DText"))
        return look, "" if whole else "a flat piece with its name, colour and place"

    def _guess(self, guess: str) -> None:
        if guess not in self._imported.guesses:
            self._imported.guesses.append(guess)

    def _card(self, card: Loose, deck: Loose) -> tuple[Entry, str]:
        sheet, index = _sheet(card, deck)
        if not sheet and 0 <= (number := card["CardID"].integer(-1)) < len(_FRENCH):
            self._guess(_FRENCH_GUESS)
            return {"set": "french", "only": _FRENCH[number]}, ""
        # A deck's cards are all the shape of its first, or a back would tell which art is missing.
        first = _sheet(next(iter(cards_of(deck, 1)), card), deck)[0]
        aspect, shape = self._aspect(first), _CARD_SHAPES.get(first["Type"].integer(), {"corner": 3.5})
        across, down = scale(deck or card)
        extent = size(88 * aspect * across, 88 * down)
        name = plain(card["Nickname"]) or f"Card {card['CardID'].integer()}"
        front = self._cell(sheet["FaceURL"], _cut(sheet), index)
        own = bool(sheet["UniqueBack"])
        back = self._cell(sheet["BackURL"], _cut(sheet) if own else [1, 1], index if own else 0)
        look = {"name": title(name), "size": extent, **shape}
        look["face"] = front or described(name, plain(card["Description"]), extent)
        look["back"] = back or missing_back(extent)
        return look, "its own back tells it apart when face down" if own and back else ""

    def _aspect(self, sheet: Loose) -> float:
        columns, rows = _cut(sheet)
        picture = self._art.get(sheet["FaceURL"].text())
        return self._shared(sheet["BackURL"], picture.aspect * rows / columns if picture else 0, 63 / 88)

    def _shared(self, back: Loose, aspect: float, usual: float) -> float:
        """Pieces with one back get one shape, unless they plainly differ. An unknown `aspect` is 0."""
        known = self._aspects.setdefault(back.text(), [])
        for each in known:
            if not aspect or 0.85 < each / aspect < 1.15:
                return each
        known.append(aspect or usual)
        return known[-1]

    def _cell(self, link: Loose, cut: list[int], index: int) -> list[Entry]:
        if not (picture := self._art.get(link.text())):
            return []
        if cut == [1, 1]:
            return [{"image": picture.path}]
        if index >= cut[0] * cut[1]:
            self._imported.left["faces, shown as placeholders: each lies outside its sheet"] += 1
            return []
        return [{"image": picture.path, "sheet": cut, "cell": index + 1}]

    def _tile(self, thing: Loose) -> Entry:
        image = thing["CustomImage"]
        outline = {1: "hex", 2: "round"}.get(image["CustomTile"]["Type"].integer(), "rect")
        front = self._art.get(image["ImageURL"].text())
        aspect = front.aspect if front else image["WidthScale"].number()
        if image["ImageSecondaryURL"]:
            aspect = self._shared(image["ImageSecondaryURL"], aspect, 1)
        look = _flat(thing, outline, 1 if image["CustomTile"]["Stretch"].raw is False else aspect)
        if front:
            look["face"] = [{"image": front.path}]
        if link := image["ImageSecondaryURL"].text():
            back = self._art.get(link)
            look["back"] = back.path if back else missing_back(look["size"], outline)
        return look


def can_hide(look: Entry) -> bool:
    return "back" in look or look.get("set") == "french"


def cards_of(deck: Loose, most: int | None = None) -> list[Loose]:
    """A deck that a script wrote may list only its cards' numbers."""
    lists = [deck[key].raw for key in ("ContainedObjects", "DeckIDs")]
    cards, numbers = (each[:most] if isinstance(each, list) else [] for each in lists)
    pairs = zip_longest(numbers, cards)
    return [Loose({"CardID": number}) | Loose(card) for number, card in pairs]


def _sheet(card: Loose, deck: Loose) -> tuple[Loose, int]:
    key, index = divmod(card["CardID"].integer(), 100)
    # A card that has been in another deck may keep its one sheet under an old number.
    own = [sheet for _, sheet in card["CustomDeck"].items()]
    return card["CustomDeck"][str(key)] or deck["CustomDeck"][str(key)] or next(iter(own), Loose()), index


def _cut(sheet: Loose) -> list[int]:
    return [
        int(clamp(sheet[key].integer(usual), 1, 200)) for key, usual in (("NumWidth", 10), ("NumHeight", 7))
    ]


def _flat(thing: Loose, outline: str = "", aspect: float = 0) -> Entry:
    sort, name = sort_of(thing), name_of(thing)
    disc = sort.startswith(_ROUND) or thing["CustomMesh"]["TypeIndex"].integer() in (_MESH_COIN, _MESH_CHIP)
    outline = outline or ("round" if disc else "rect")
    span = UNIT * next((span for start, span in _SPANS.items() if sort.startswith(start)), 1)
    across, down = scale(thing)
    width, height = max(span * across * (aspect or 1), 10), max(span * down, 10)
    if not aspect:
        # With no picture its shape is unknown, but it reaches at least to its snap points.
        for x, y in snap_points(thing):
            width, height = max(width, 2 * abs(x) + UNIT), max(height, 2 * abs(y) + UNIT)
    extent = size(width, height)
    label = plain(thing["Nickname"]) if sort.startswith(_UNNAMED) else name
    if sort in ("Notecard", "3DText"):
        label = plain(thing["Text"]["Text"]) or f"{name}\n{plain(thing['Description'])}"
    face = labelled(label, extent, tint(thing), outline)
    return {"name": title(name), "size": extent, "outline": outline, "face": face}


def _chip(value: str) -> Entry:
    if value in ("1", "5", "25", "100", "500"):
        return {"set": "chips", "only": f"chip-{value}"}
    face = labelled(value, size(39, 39), _CHIPS.get(value, "#8a8f98"), "round")
    return {"name": title(f"{value} chip"), "size": size(39, 39), "outline": "round", "face": face}


def _die(thing: Loose) -> Entry:
    coin = sort_of(thing) == "Quarter"
    sides = dict(enumerate((4, 6, 8, 10, 12, 20))).get(
        thing["CustomImage"]["CustomDice"]["Type"].integer(1), 6
    )
    values = [each["Value"].text(str(n)) for n, each in enumerate(thing["RotationValues"].entries(), 1)]
    values = values[: MAX_SIDES - 1]
    if len(values) < 2:
        values = ["Heads", "Tails"] if coin else [str(number + 1) for number in range(sides)]
    outline, extent = "round" if coin else "rect", size(24, 24)
    faces = [
        {"name": title(value), "layers": labelled(value, extent, tint(thing), outline)} for value in values
    ]
    return {"name": title(name_of(thing)), "size": extent, "outline": outline, "die": True, "faces": faces}


def _chequered(extent: list[float], checkers: bool) -> list[Entry]:
    """The simulator sets checkers out on the squares that are light in chess."""
    width, height = extent[0] / 8, extent[1] / 8
    dark = [(column, row) for row in range(8) for column in range(8) if (row + column) % 2 != checkers]
    frames = [
        [round(column * width, 2), round(row * height, 2), *size(width, height)] for column, row in dark
    ]
    squares = [{"shape": "rect", "fill": "#a97d55", "frame": frame} for frame in frames]
    return [*labelled("", extent, "#efdcb8"), *squares]
