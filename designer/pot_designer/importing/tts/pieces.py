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
    missing_back,
    size,
    title,
    words,
)
from pot_designer.importing.tabletop.loose import Loose, clamp
from pot_designer.importing.tts.models import (
    CHESS,
    UNNAMED,
    chequered,
    chessman,
    chip,
    flat,
    name_of,
    plain,
    plain_die,
    reversible,
    sort_of,
)
from pot_designer.importing.tts.pose import is_flipped, rolled, scale

_FRENCH = """
    KC QC JC AC 10C KD QD JD AD 10D 9C 8C 7C 6C 5C 9D 8D 7D 6D 5D 4C 3C 2C 3D 2D 4D 5S 4S 3S 2S
    KH QH JH AH 10H KS QS JS AS 10S 9H 8H 7H 6H 5H 9S 8S 7S 6S 4H 3H 2H joker-red joker-black
""".split()  # noqa: SIM905
"""The built-in cards by number, as the simulator's own blackjack table names the first 52."""
_CHESS_GUESS = (
    "The file does not name the sides of its chess pieces, so each one's is a guess from its material."
)
_CARD_SHAPES: dict[int, Entry] = {
    1: {"corner": 0},
    2: {"outline": "hex"},
    3: {"outline": "hex"},
    4: {"outline": "round"},
}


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
            name = re.sub(r"^\w+ of (Clubs|Diamonds|Hearts|Spades)$", "", thing["Nickname"].text())
            own = bool(name or thing["Description"])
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
                return plain_die(thing), ""  # Games tell such dice apart by their colours.
            return {"set": "dice", "only": f"d{die[1]}"}, "in our colour, not its own" if tinted else ""
        if sort.startswith("Chess_") and sort[6:] in CHESS:
            if _CHESS_GUESS not in self._imported.guesses:
                self._imported.guesses.append(_CHESS_GUESS)
            return chessman(thing), ""
        if sort == "reversi_chip":
            return reversible(thing), ""
        if sort.startswith("Chip"):
            return chip(sort.partition("_")[2] or thing["MeshIndex"].text()), ""
        if sort == "Counter":
            return counter(name, thing["Counter"]["value"].integer(), size(60, 40)), ""
        if sort in ("Quarter", "Custom_Dice") or (thing["RotationValues"] and "CustomImage" not in thing):
            return plain_die(thing), "" if sort == "Quarter" else "its faces show values, not pictures"
        if "CustomImage" in thing:
            return self._tile(thing), ""
        look = flat(thing)
        if sort in ("Checker_Board", "Chess_Board"):
            return look | {"face": chequered(look["size"], sort == "Checker_Board")}, ""
        whole = sort.startswith((*UNNAMED, "Notecard", "3DText"))
        return look, "" if whole else "a flat piece with its name, colour and place"

    def _card(self, card: Loose, deck: Loose) -> tuple[Entry, str]:
        sheet, index = _sheet(card, deck)
        if not sheet and 0 <= (number := card["CardID"].integer(-1)) < len(_FRENCH):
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
        look = flat(thing, outline, 1 if image["CustomTile"]["Stretch"].raw is False else aspect)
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
