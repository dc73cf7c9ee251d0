"""The default look of a card, 63 by 88 mm: a template over the card's fields."""

from dataclasses import dataclass, field
from typing import Any

from pot_designer.importing.cards.art import Picture
from pot_designer.importing.cards.deck import Layers, literal

INKS = ("#2f5d8a", "#a23b34", "#2f7350", "#6b4796", "#a85a17", "#1f7378", "#9c3d6c", "#6b5a2e", "#4a5260")
"""Each is dark enough for white text."""
MOST_STATS = 6
_PAPER, _TINT, _DARK, _SOFT = "#fffdf7", "#efeadd", "#1f2328", "#5f5a54"
_LEFT, _WIDTH, _GAP = 4, 55, 1.5


@dataclass(frozen=True)
class Layout:
    """Each part is a template such as `{cost}`, and an empty one gives its room to the others."""

    title: str = "{name}"
    subtitle: str = ""
    text: str = ""
    note: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    """By label."""
    align: str = "centre"
    window: float = 0.5
    """A picture's share of the height that it divides with the text."""

    def face(self, picture: Picture | None = None, missing: str = "") -> Layers:
        """It uses the fields `ink` and, for a picture, `art`. `missing` labels a placeholder."""
        layers: Layers = [
            {"shape": "rect", "fill": "{ink}"},
            _box((2, 14, 59, 72), _PAPER, 2),
            _text(self.title, (_LEFT, 2, _WIDTH, 10.5), 5.2, "white", bold=True),
        ]
        top, bottom = 16.0, 84.0
        if self.subtitle:
            layers.append(_text(self.subtitle, (_LEFT, 15, _WIDTH, 5), 3, "{ink}", bold=True))
            top = 21
        if self.stats:
            bottom -= 12
            layers += self._stats(bottom + _GAP)
        if self.note:
            bottom -= 10
            layers.append(_text(self.note, (_LEFT, bottom + 1, _WIDTH, 9), 2.6, _SOFT))
        if picture or missing:
            height = (bottom - top) * (1 if not self.text else self.window if picture else 0.3)
            layers += _window((_LEFT, top, _WIDTH, height), picture, missing)
            top += height + _GAP
        elif not self.text:
            layers.append(_text(self.title, (_LEFT, top, _WIDTH, bottom - top), 9, "{ink}", bold=True))
        if self.text:
            layers.append(_text(self.text, (5, top, 53, bottom - top), 3.6, _DARK, align=self.align))
        return layers

    def _stats(self, top: float) -> Layers:
        step = min((_WIDTH + 1) / len(self.stats), 19)
        layers: Layers = []
        for place, (label, value) in enumerate(self.stats.items()):
            left, width = 32 + step * (place - len(self.stats) / 2), step - 1
            layers += [
                _box((left, top, width, 10.5), _TINT, 1.5),
                _text(literal(label.upper()), (left + 0.4, top + 0.5, width - 0.8, 3), 2, _SOFT),
                _text(value, (left + 0.4, top + 3.3, width - 0.8, 7), 5.5, "{ink}", bold=True),
            ]
        return layers


def whole(picture: Picture | None) -> Layers:
    """The face of a finished card, if the picture has a card's shape."""
    return [{"image": "{art}"}] if picture and 0.66 < picture.aspect < 0.77 else []


def back(title: str, colour: str = "#27344d") -> Layers:
    return [
        {"shape": "rect", "fill": colour},
        {"shape": "rect", "frame": [4, 4, 55, 80], "stroke": "#ffffff90", "line": 0.6, "corner": 2},
        _text(literal(title), (9, 24, 45, 40), 7, "white", bold=True),
    ]


def _window(frame: tuple[float, ...], picture: Picture | None, missing: str) -> Layers:
    left, top, width, height = frame
    if not picture:
        label = _text(f"No picture: {missing}", (left + 2, top + 1, width - 4, height - 2), 2.6, _SOFT)
        return [_box(frame, _TINT, 1.5), label]
    # An image is stretched over its frame, so the frame takes the image's shape.
    across, down = max(min(width, height * picture.aspect), 1), max(min(height, width / picture.aspect), 1)
    fitted = left + (width - across) / 2, top + (height - down) / 2, across, down
    return [{"image": "{art}", "frame": _rounded(fitted)}]


def _box(frame: tuple[float, ...], fill: str, corner: float) -> dict[str, Any]:
    return {"shape": "rect", "frame": _rounded(frame), "fill": fill, "corner": corner}


def _text(text: str, frame: tuple[float, ...], size: float, colour: str, **style: object) -> dict[str, Any]:
    return {"text": text, "frame": _rounded(frame), "size": size, "colour": colour, **style}


def _rounded(frame: tuple[float, ...]) -> list[float]:
    return [round(length, 1) for length in frame]
