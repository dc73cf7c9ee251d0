"""The default look of a card: one template over the fields of all the rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pot.package.looks import CARD
from pot_designer.importing.cards.deck import Layers, literal
from pot_designer.importing.imported import Line

INKS = ("#2f5d8a", "#a23b34", "#2f7350", "#6b4796", "#a85a17", "#1f7378", "#9c3d6c", "#6b5a2e", "#4a5260")
"""Each is dark enough for white text."""
MOST_STATS = 6
_PAPER, _TINT, _DARK, _SOFT = "#fffdf7", "#efeadd", "#1f2328", "#5f5a54"
_LEFT, _WIDTH, _GAP = 4, 55, 1.5


@dataclass(frozen=True)
class Layout:
    """Each part is a template such as `{cost}`, and an empty one gives its room to the others."""

    subtitle: tuple[str, ...] = ()
    """One in the middle, or one on each side."""
    text: str = ""
    note: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    """By label."""
    shared: tuple[str, ...] = ()
    """The labels of stats that take one place, as no card has two of them."""
    align: str = ""
    window: float = 0.5
    """A picture's share of the height that it divides with the text."""
    size: tuple[float, float] = CARD

    def face(self, aspects: Sequence[float] = (), missing: str = "", may_fill: bool = False) -> Layers:
        """It uses the fields `ink` and, if there are pictures with `aspects` or a `missing` label, `art`.

        With `may_fill`, pictures of the card's own shape are taken for finished cards.
        """
        layers = [
            Line(shape="rect", fill="{ink}"),
            _box((2, 14, 59, 72), _PAPER, 2),
            _text("{name}", (_LEFT, 2, _WIDTH, 10.5), 5.2, "white", bold=True),
        ]
        top, bottom = 21.0 if self.subtitle else 16.0, 84.0
        width = _WIDTH / max(len(self.subtitle), 1)
        for place, part in enumerate(self.subtitle):
            side = {"align": ("left", "right")[place]} if len(self.subtitle) == 2 else {}
            layers.append(_text(part, (_LEFT + place * width, 15, width, 5), 3, "{ink}", bold=True, **side))
        if self.stats:
            bottom -= 12
            layers += self._stats(bottom + _GAP)
        if self.note:
            bottom -= 10
            layers.append(_text(self.note, (_LEFT, bottom + 1, _WIDTH, 9), 2.6, _SOFT, italic=True))
        fills = may_fill and _mostly_near(aspects, self.size[0] / self.size[1], 1.08)
        layers += self._middle(top, bottom, () if fills else aspects, missing)
        if fills:
            layers = [layer for layer in layers if "image" not in layer]
            layers.append(Line(image="{art}", fit="cover"))
        return _scaled(layers, self.size)

    def _middle(self, top: float, bottom: float, aspects: Sequence[float], missing: str) -> Layers:
        if self.text:
            side = {"align": self.align} if self.align else {}
            words = _text(self.text, (5, top, 53, bottom - top), 3.6, _DARK, **side)
        else:
            words = _text("{name}", (_LEFT, top, _WIDTH, bottom - top), 9, "{ink}", bold=True)
        if not (aspects or missing):
            return [words]
        height = (bottom - top) * (self.window if self.text else 1)
        frame = _LEFT, top, _WIDTH, height
        # Cropping a little looks better than bare margins, but cropping much loses the subject.
        shape = _WIDTH / height * (self.size[0] / CARD[0]) / (self.size[1] / CARD[1])
        fit = "cover" if _mostly_near(aspects, shape, 1.3) else "contain"
        layers = [Line(image="{art}", frame=list(frame), fit=fit)]
        below = Line(words, frame=[5, top + height + _GAP, 53, bottom - top - height - _GAP])
        if missing:
            label = _text(f"No picture: {missing}", (_LEFT + 2, top + 1, _WIDTH - 4, height - 2), 2.6, _SOFT)
            layers += [Line(each, unless="{art}") for each in (_box(frame, _TINT, 1.5), label)]
        else:
            layers.append(Line(words, unless="{art}"))
            below["if"] = "{art}"
        return [*layers, below] if self.text else layers

    def _stats(self, top: float) -> Layers:
        places = [label for label in self.stats if label not in self.shared[1:]]
        step = min((_WIDTH + 1) / len(places), 19)
        layers: Layers = []
        for label, value in self.stats.items():
            place = places.index(label if label in places else self.shared[0])
            left, width = 32 + step * (place - len(places) / 2), step - 1
            box = _box((left, top, width, 10.5), _TINT, 1.5)
            heading = _text(literal(label.upper()), (left + 0.4, top + 0.5, width - 0.8, 3), 2, _SOFT)
            layers += [Line(each | {"if": value}) for each in (box, heading)]
            layers.append(_text(value, (left + 0.4, top + 3.3, width - 0.8, 7), 5.5, "{ink}", bold=True))
        return layers


def back(title: str, colour: str = "#27344d", size: tuple[float, float] = CARD) -> Layers:
    layers = [
        Line(shape="rect", fill=colour),
        Line(shape="rect", frame=[4, 4, 55, 80], stroke="#ffffff90", line=0.6, corner=2),
        _text(literal(title), (9, 24, 45, 40), 7, "white", bold=True),
    ]
    return _scaled(layers, size)


def tidy(length: float) -> float:
    """As a person would write it: 4, and not 4.0."""
    return round(length) if round(length, 1) == round(length) else round(length, 1)


def _mostly_near(aspects: Sequence[float], shape: float, factor: float) -> bool:
    return sum(1 / factor < aspect / shape < factor for aspect in aspects) > len(aspects) / 2


def _scaled(layers: Layers, size: tuple[float, float]) -> Layers:
    """From the lengths of a standard card."""
    scales = size[0] / CARD[0], size[1] / CARD[1]
    for layer in layers:
        if "frame" in layer:
            layer["frame"] = [
                tidy(length * by) for length, by in zip(layer["frame"], scales * 2, strict=True)
            ]
        if "size" in layer:
            layer["size"] = tidy(max(layer["size"] * sum(scales) / 2, 0.5))
    return layers


def _box(frame: tuple[float, ...], fill: str, corner: float) -> Line:
    return Line(shape="rect", frame=list(frame), fill=fill, corner=corner)


def _text(text: str, frame: tuple[float, ...], size: float, colour: str, **style: object) -> Line:
    return Line(text=text, frame=list(frame), size=size, colour=colour, **style)
