"""A stranger's words, colours and lengths, as values that a package accepts."""

import re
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
    if re.fullmatch(r"#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})", css):
        return css
    if css.startswith("rgb") and len(parts := re.findall(r"\d{0,3}\.?\d{1,9}", css[:80])) in (3, 4):
        return rgb(*(float(part) / 255 for part in parts[:3]), *map(float, parts[3:]))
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
    return [*layers, {"text": words(text), "size": height, "colour": _ink(fill)}] if text else layers


def missing_back(extent: list[float], outline: str = "rect") -> list[Entry]:
    return labelled("Back (no art)", extent, "#39527d", outline)


def counter(name: str, value: int, extent: list[float]) -> Entry:
    face = [*labelled("", extent), {"mark": "value", "size": round(clamp(extent[1] * 0.6, 2, 100), 1)}]
    return {"name": title(name, "counter"), "size": extent, "marks": {"value": value}, "face": face}
