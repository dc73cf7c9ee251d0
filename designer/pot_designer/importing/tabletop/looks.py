"""A stranger's words, colours and lengths, as values that a package accepts."""

import re
from colorsys import hls_to_rgb
from typing import Any

from PySide6.QtGui import QColor

from pot.package.limits import MAX_NAME, MAX_SIZE, MAX_TEXT
from pot_designer.importing.tabletop.loose import clamp

Entry = dict[str, Any]
"""A mapping in package.yaml."""

PAPER = "#fffdf7"
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def words(text: str, limit: int = MAX_TEXT) -> str:
    """With its braces doubled, so that they are not read as blanks."""
    room = min(limit, max(MAX_TEXT // 2, MAX_TEXT - text.count("{") - text.count("}")))
    text = text if len(text) <= room else text[: room - 1] + "…"
    return _UNPRINTABLE.sub(" ", text).replace("{", "{{").replace("}", "}}")


def title(text: str, default: str = "piece") -> str:
    return words(" ".join(text.split()), MAX_NAME).strip() or default


def colour(css: str, default: str = "") -> str:
    css = css.strip().lower()
    if re.fullmatch(r"#[0-9a-f]{4}", css):
        return "#" + "".join(digit * 2 for digit in css[1:])
    if re.fullmatch(r"#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})", css):
        return css
    if len(parts := [float(each) for each in re.findall(r"\d{0,3}\.?\d{1,9}", css[:80])]) in (3, 4):
        if css.startswith("rgb"):
            return rgb(*(part / 255 for part in parts[:3]), *parts[3:])
        if css.startswith("hsl"):
            return rgb(*hls_to_rgb(parts[0] / 360, parts[2] / 100, parts[1] / 100), *parts[3:])
    known = css.isalpha() and css != "transparent" and QColor.isValidColorName(css)
    return QColor(css).name() if known else default


def rgb(*channels: float) -> str:
    return "#" + "".join(f"{round(clamp(channel, 0, 1) * 255):02x}" for channel in channels)


def size(width: float, height: float) -> list[float]:
    return [round(clamp(length, 0.1, MAX_SIZE), 2) for length in (width, height)]


def point(x: float, y: float) -> list[float]:
    return [round(clamp(length, -MAX_SIZE, MAX_SIZE), 2) for length in (x, y)]


def _ink(fill: str) -> str:
    return "#1f2328" if QColor(fill[:7]).valueF() > 0.6 and QColor(fill[:7]).greenF() > 0.45 else "#ffffff"


def labelled(text: str, extent: list[float], fill: str = PAPER, outline: str = "rect") -> list[Entry]:
    """The layers of a placeholder. The label of a back must not depend on its piece."""
    height = round(clamp(min(extent) / (2.5 if len(text) < 5 else 6), 2, 14), 1)
    layers: list[Entry] = [{"shape": outline, "fill": fill, "stroke": "#5f5a54"}]
    frame = _part(extent, 0.08, 0.08, 0.84, 0.84)
    label = {"text": words(text), "frame": frame, "size": height, "colour": _ink(fill)}
    return [*layers, label] if text else layers


def described(name: str, text: str, extent: list[float]) -> list[Entry]:
    """The placeholder of a card that has words of its own."""
    if not text:
        return labelled(name, extent)
    height = round(clamp(min(extent) / 10, 2, 14), 1)
    heading = {
        "text": words(name),
        "frame": _part(extent, 0.08, 0.05, 0.84, 0.2),
        "size": height,
        "bold": True,
    }
    body = {
        "text": words(text),
        "frame": _part(extent, 0.08, 0.28, 0.84, 0.64),
        "size": round(height * 0.7, 1),
    }
    return [*labelled("", extent), heading, body]


def _part(extent: list[float], left: float, top: float, width: float, height: float) -> list[float]:
    return [*point(extent[0] * left, extent[1] * top), *size(extent[0] * width, extent[1] * height)]


def missing_back(extent: list[float], outline: str = "rect") -> list[Entry]:
    return labelled("Back (no art)", extent, "#39527d", outline)


def counter(name: str, value: int, extent: list[float], caption: str = "") -> Entry:
    mark = {"mark": "value", "size": round(clamp(extent[1] * 0.6, 2, 100), 1)}
    face = [*labelled("", extent), mark]
    if caption:
        mark["frame"] = _part(extent, 0, 0.34, 1, 0.66)
        face.append({"text": words(caption), "frame": _part(extent, 0.04, 0.03, 0.92, 0.34), "size": 7})
    return {"name": title(name, "counter"), "size": extent, "marks": {"value": value}, "face": face}


def scaled(look: Entry, factor: float) -> Entry:
    """The same kind, larger or smaller."""

    def grown(key: str, value: Any) -> Any:
        if key == "frame":
            return [*point(*(each * factor for each in value[:2])), *grown("size", value[2:])]
        if key == "size" and isinstance(value, list):
            return size(*(each * factor for each in value))
        if key == "size":
            return round(clamp(value * factor, 0.5, 1000), 1)
        if key in ("face", "faces", "back", "layers"):
            return [scaled(each, factor) for each in value]
        return value

    return look if factor == 1 else {key: grown(key, value) for key, value in look.items()}
