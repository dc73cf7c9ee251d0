"""Real files, cut down or repeated to any size. Each repeat has a name of its own."""

import json
import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar
from xml.etree import ElementTree
from zipfile import ZipFile

from tests.bench import CannotMeasure

T = TypeVar("T")

_SAMPLES = Path(__file__).parents[4] / "shared" / "samples"


def sample(name: str) -> Path:
    if not (path := _SAMPLES / name).exists():
        raise CannotMeasure(f"the sample {name} is not beside the checkout")
    return path


def record(name: str, folder: Path, games: int) -> Path:
    """Of the games in the samples that fit a pattern."""
    within, _, pattern = name.partition("/")
    files = sorted(sample(within).glob(pattern))
    each = [
        game for file in files for game in re.split(rb"(?m)^(?=\[Event )", file.read_bytes()) if game.strip()
    ]
    path = folder / f"games{files[0].suffix}"
    path.write_bytes(b"\n".join(islice(cycle(game for game in each if game[:1] != b"%"), games)))
    return path


def tts(folder: Path, objects: int) -> Path:
    save = json.loads(sample("tts/large-board-game.json").read_bytes())
    save["ObjectStates"] = [
        each | {"Nickname": f"{each.get('Nickname', '')} {number}", "GUID": f"{number:06x}"}
        for number, each in _repeated(save["ObjectStates"], objects)
    ]
    (path := folder / "save.json").write_text(json.dumps(save))
    return path


def room(name: str, folder: Path, cards: int) -> Path:
    """Of PlayingCards.io or VirtualTabletop.io. Each card has a design of its own."""
    path = folder / Path(name).name
    with ZipFile(sample(name)) as old, ZipFile(path, "w") as new:
        for member in old.namelist():
            data = old.read(member)
            new.writestr(member, _with_cards(json.loads(data), cards) if member.endswith(".json") else data)
    return path


def vassal(folder: Path, pieces: int) -> Path:
    tree = ElementTree.parse(sample("vassal/bushido-buildFile.xml"))
    slots = [(parent, each) for parent in tree.iter() for each in parent if each.tag.endswith("Slot")]
    for parent, slot in slots:
        parent.remove(slot)
    for number, (parent, slot) in _repeated(slots, pieces):
        parent.append(copy := deepcopy(slot))
        name = slot.get("entryName", "")
        copy.attrib |= {"entryName": f"{name} {number}", "gpid": str(number)}
        copy.text = (slot.text or "").replace(f";{name}/", f";{name} {number}/")
    tree.write(path := folder / "buildFile.xml")
    return path


def rftg(folder: Path, designs: int) -> Path:
    _, *each = re.split(r"(?m)^N:", sample("rftg/cards.txt").read_text())
    base = [design for design in each if "E@0:" in design and "PROMO" not in design]
    (path := folder / "cards.txt").write_text(
        "".join(f"N:{n} {text}" for n, text in _repeated(base, designs))
    )
    return path


def _with_cards(state: dict | list, count: int) -> str:
    widgets = state if isinstance(state, dict) else {each["id"]: each for each in state}
    cards = [widgets.pop(key) for key, each in list(widgets.items()) if each.get("type") == "card"]
    for number, card in _repeated(cards, count):
        designs, key = widgets[card["deck"]]["cardTypes"], f"card{number}"
        designs[key] = designs[card["cardType"]] | {"label": key}
        widgets[key] = card | {"id": key, "cardType": key, "z": number}
    return json.dumps(widgets if isinstance(state, dict) else list(widgets.values()))


def _repeated(things: Iterable[T], count: int) -> Iterator[tuple[int, T]]:
    return enumerate(islice(cycle(things), count))
