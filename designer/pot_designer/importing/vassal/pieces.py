"""What a piece looks like: first in pixels, and then as an entry of a package."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from pot.model.geometry import MAX_LENGTH
from pot.package.limits import MAX_FIELDS, MAX_LAYERS, MAX_SIDES, MAX_SIZE
from pot_designer.importing.vassal.art import Art, Image
from pot_designer.importing.vassal.module import number
from pot_designer.importing.vassal.traits import Trait, split
from pot_designer.importing.vassal.words import line, plain

Entry = dict[str, Any]
Size = tuple[float, float]

_BACK = "#b9c7dd"
_BUILT_IN = {"piece", "delete", "clone", "rotate", "immob", "basicName", "cmt"}
"""What the table offers for every piece."""
_LOST = {
    "label": "text labels",
    "nonRect": "irregular outlines",
    "PROP": "changing properties",
    "hide": "invisibility",
    **dict.fromkeys(
        (
            "macro",
            "globalkey",
            "globalhotkey",
            "button",
            "report",
            "setprop",
            "translate",
            "sendto",
            "return",
        ),
        "commands and automation",
    ),
    **dict.fromkeys(("restrict", "submenu", "hideCmd", "menuSeparator"), "menus and restrictions"),
}


@dataclass(frozen=True, slots=True)
class Level:
    """One picture that a layer can show. With no name and no image, it shows nothing."""

    name: str = ""
    image: Image | None = None
    wanted: str = ""
    """The picture's name, for a placeholder."""
    offset: Size = (0, 0)


@dataclass
class Piece:
    name: str
    size: Size
    layers: list[list[Level]]
    """From the bottom up, each with the level that shows at the start first."""
    back: Level | None = None
    fields: dict[str, str] = field(default_factory=dict)
    locked: bool = False
    masked: bool = False
    angle: int = 0

    @property
    def weight(self) -> int:
        """About how many layers its faces have in all."""
        showing = sum(bool(layer[0].wanted) for layer in self.layers)
        return len(self.layers) + (showing + 1) * sum(len(layer) - 1 for layer in self.layers)

    def entry(self, scale: float) -> Entry:
        """A face for each level of each layer, with the other layers as they start."""
        start = [layer[0] for layer in self.layers]
        faces: list[Any] = [self._face(start, scale)]
        for at, layer in enumerate(self.layers):
            for level in layer[1:][: MAX_SIDES - 1 - len(faces)]:
                layers = self._face([*start[:at], level, *start[at + 1 :]], scale)
                faces.append(
                    {"name": plain(level.name), "layers": layers} if level.name else {"layers": layers}
                )
        entry: Entry = {"name": plain(self.name), "size": millimetres(self.size, scale)}
        entry |= {"face": faces[0]} if len(faces) == 1 else {"faces": [{"layers": faces[0]}, *faces[1:]]}
        if self.back:
            # Stretched, and without the piece's name: backs must be alike.
            label = self.back.wanted or "Back"
            entry["back"] = (
                self.back.image.file if self.back.image else placeholder(label, entry["size"], _BACK)
            )
        return entry | ({"fields": self.fields} if self.fields else {})

    def _face(self, levels: list[Level], scale: float) -> list[Any]:
        layers: list[Any] = []
        for level in levels:
            if image := level.image:
                size = image.width, image.height
                corner = [round(((self.size[i] - size[i]) / 2 + level.offset[i]) * scale, 2) for i in (0, 1)]
                frame = [*corner, *millimetres(size, scale)]
                layers.append(image.file if size == self.size else {"image": image.file, "frame": frame})
        missing = [each.wanted for each in levels if each.wanted and not each.image]
        if layers and not missing:
            return layers
        # The paper goes beneath the pictures that were found, and the label above them.
        paper, label = placeholder(self.name, millimetres(self.size, scale), note=" ".join(missing))
        return [paper, *layers, label]


def millimetres(size: Size, scale: float) -> list[float]:
    return [min(max(round(length * scale, 2), 0.1), MAX_SIZE) for length in size]


def within_reach(offset: float) -> float:
    return round(min(max(offset, -MAX_LENGTH), MAX_LENGTH), 2)


def placeholder(label: str, size: list[float], fill: str = "#f4efe2", note: str = "") -> list[Entry]:
    text = f"{plain(label, 200)}\n{plain(note, 200)}".strip()
    frame = [round(max(length * share, 0.1), 2) for share in (0.06, 0.88) for length in size]
    return [
        {"shape": "rect", "fill": fill, "stroke": "#5f5a54"},
        {"text": text, "frame": frame, "size": round(min(max(min(size) / 5, 2), 16), 1)},
    ]


def read_piece(slot: Element, traits: list[Trait], art: Art, usual: Size, left: Counter[str]) -> Piece:
    """`usual` is its size if neither a picture nor the slot gives one."""
    basic = next((trait for trait in traits if trait[0] == "piece"), None)
    if basic is None:
        left["pieces whose definition is unreadable, shown by name"] += 1
        basic = Trait([], "")
    renamed = next((trait[1] for trait in traits if trait[0] == "basicName"), "")
    name = line(slot.get("entryName", "")) or line(renamed) or line(basic[4]) or "Piece"
    piece = Piece(name, usual, [[Level("", art.get(basic[3]), basic[3])]])
    lost = set()
    properties = dict(pair for trait in reversed(traits) for pair in _properties(trait))
    for trait in reversed(traits):
        if trait[0] in ("emb", "emb2") and len(piece.layers) < MAX_LAYERS - 2:
            piece.layers.append(_layer(trait, art, properties))
        elif trait[0] == "rotate":
            # With one facing it turns freely, and its state is degrees anticlockwise.
            facings, state = number(trait[1], 1), number(trait.state)
            piece.angle = round(piece.angle + (state * 360 / facings if facings > 1 else -state)) % 360
        elif trait[0] == "obs":
            piece.back = Level("", art.get(trait[2]), trait[2])
            piece.masked |= trait.state.partition(";")[0] not in ("", "null")  # Who has masked it.
        elif trait[0] == "mark" and len(piece.fields) < MAX_FIELDS:
            fields = {line(key): plain(value, 900) for key, value in _properties(trait) if line(key)}
            piece.fields = dict(list((piece.fields | fields).items())[:MAX_FIELDS])
        elif trait[0] not in _BUILT_IN:
            lost.add(_LOST.get(trait[0]) or f"trait '{line(trait[0], 30)}'")
        piece.locked |= trait[0] == "immob" and ("V" in trait[2] if trait[2] else "n" in trait[1])
    if sum(len(layer) > 1 for layer in piece.layers) > 1:
        lost.add("combinations of layers (each face changes one layer)")
    if sum(len(layer) - 1 for layer in piece.layers) > MAX_SIDES - 2:
        lost.add(f"faces beyond {MAX_SIDES - 1}")
    left.update(f"pieces without their {what}" for what in sorted(lost))
    extents = [_extent(level.image, level.offset) for layer in piece.layers for level in layer if level.image]
    if not extents or (basic[3] and not art.get(basic[3])):
        stated = number(slot.get("width")), number(slot.get("height"))
        extents.append(stated if min(stated) > 0 else usual)
    piece.size = max(width for width, _ in extents), max(height for _, height in extents)
    return piece


def _extent(image: Image, offset: Size) -> Size:
    """Of a piece that holds the image, since offsets are from its centre."""
    return image.width + 2 * abs(offset[0]), image.height + 2 * abs(offset[1])


def _properties(trait: Trait) -> Iterable[tuple[str, str]]:
    """Those of a marker, or a changing property as it starts."""
    if trait[0] == "mark":
        return zip(split(trait[1], ","), split(trait.state, ","), strict=False)
    return [(trait[1], trait.state)] if trait[0] == "PROP" else []


def _layer(trait: Trait, art: Art, properties: dict[str, str]) -> list[Level]:
    if trait[0] == "emb":
        offset, always_on = (number(trait[7]), number(trait[8])), not trait[1].partition(";")[0]
        pairs = [[*split(each, ","), ""][:2] for each in trait.fields[9:] or [""]]
    else:
        offset = number(trait[14]), number(trait[15])
        always_on = trait[22] == "true" or (trait[26] == "true" if number(trait[25]) else not trait[3])
        images = split(trait[16], ",")
        pairs = [list(pair) for pair in zip(images, split(trait[17], ",") + [""] * len(images), strict=False)]
    zoom = min(max(number(trait[31], 1), 0.01), 100) if trait[0] == "emb2" else 1
    levels = []
    for file, name in pairs[:MAX_SIDES]:
        if image := art.get(file):
            image = Image(image.file, image.width * zoom, image.height * zoom)
        levels.append(Level(line(name.strip("+")), image, file, offset))
    # The state is the level from 1, and negative while the layer is off.
    state = int(number(trait.state.partition(";")[0], 1))
    level = abs(state)
    if trait[0] == "emb2" and trait[22] == "true" and (followed := properties.get(trait[23].strip("{$} "))):
        level = int(number(followed) - number(trait[24], 1)) + 1
    first = min(max(level, 1), len(levels)) - 1
    levels = levels[first:] + levels[:first]
    if always_on:
        return levels
    return [*levels, Level()] if state > 0 else [Level(), *levels]
