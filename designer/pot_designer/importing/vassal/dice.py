"""Dice, from the buttons that roll them."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pot.package.limits import MAX_SIDES
from pot_designer.importing.imported import Imported
from pot_designer.importing.vassal.art import Art
from pot_designer.importing.vassal.module import number
from pot_designer.importing.vassal.pieces import Entry
from pot_designer.importing.vassal.words import plain

_BODY = {"shape": "rect", "fill": "white", "stroke": "#5f5a54"}
_INSET = [1.5, 1.5, 13, 13]


def read_dice(root: Element, art: Art, imported: Imported) -> Iterator[Entry]:
    """An entry for each die, so that each has its own place."""
    for button in root.iter("DiceButton"):
        count, sides = int(number(button.get("nDice"), 2)), int(number(button.get("nSides"), 6))
        if not (2 <= sides <= MAX_SIDES and 1 <= count <= 100):
            imported.left[f"dice buttons beyond 1 to 100 dice of 2 to {MAX_SIDES} sides"] += 1
            continue
        imported.came["dice buttons, as dice"] += 1
        imported.left["dice buttons without the number that they add"] += any(
            number(button.get(name)) for name in ("plus", "addToTotal")
        )
        faces = {"each": {"n": f"1..{sides}"}, "name": "{n}", "layers": [_BODY, _label("{n}")]}
        yield from (_die(button, faces) for _ in range(count))
    for button in root.iter("SpecialDiceButton"):
        imported.came["symbolic dice buttons, as dice"] += 1
        for die in button.findall("SpecialDie"):
            if 2 <= len(listed := die.findall("SpecialDieFace")) <= MAX_SIDES:
                yield _die(button, [_face(each, art) for each in listed])
            else:
                imported.left[f"symbolic dice without 2 to {MAX_SIDES} faces"] += 1


def _die(button: Element, faces: object) -> Entry:
    name = plain(button.get("name", "")) or "Die"
    return {"name": name, "die": True, "size": [16, 16], "corner": 2, "faces": faces}


def _face(face: Element, art: Art) -> Entry:
    name = plain(face.get("text", "")) or plain(face.get("value", "")) or "Blank"
    icon = art.get(face.get("icon", ""))
    return {"name": name, "layers": [_BODY, {"image": icon.file, "frame": _INSET} if icon else _label(name)]}


def _label(text: str) -> Entry:
    return {"text": text, "frame": _INSET, "size": 9, "bold": True}
