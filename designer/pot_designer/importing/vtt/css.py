"""The little of CSS and HTML that a flat piece can keep."""

import re
from html import unescape

from pot_designer.importing.tabletop.looks import colour
from pot_designer.importing.tabletop.loose import Loose

_READ = {"background", "background-color", "background-image", "color", "font-size", "text-align"}
_BLANK = re.compile(r"\$\{PROPERTY ([\w-]+)\}")


class Css:
    def __init__(self, css: Loose, widget: Loose) -> None:
        """It may be text, a mapping, or a mapping of either by selector, and may name properties."""
        own = css["default"] or css["inline"] or css
        pairs = [rule.partition(":")[::2] for rule in own.text().split(";") if rule.strip()]
        pairs += [(key, value.text()) for key, value in own.items()]
        self._rules = {
            key.strip(): filled(value, widget).replace("!important", "").strip() for key, value in pairs
        }
        unreadable = bool(self["background"]) and not (self.fill or self.image)
        self.is_partly_lost = (
            bool(self._rules.keys() - _READ)
            or (unreadable and self["background"] not in ("none", "transparent"))
            or (own is not css and len(css.items()) > 1)
        )

    def __getitem__(self, name: str) -> str:
        return self._rules.get(name, "")

    @property
    def fill(self) -> str:
        return colour(self["background-color"] or self["background"])

    @property
    def image(self) -> str:
        found = re.match(r"url\(['\"]?([^'\")]*)", self["background-image"] or self["background"])
        return found[1] if found else ""

    def pixels(self, default: float) -> float:
        return Loose(self["font-size"].removesuffix("px")).number(default)


def filled(text: str, widget: Loose) -> str:
    return _BLANK.sub(lambda blank: widget[blank[1]].text()[:2000], text[:20_000])


def unmarked(html: str) -> str:
    """Its words, with a line for each paragraph."""
    lines = re.sub(r"<(br|/p|/div|/li|/h\d)\b[^<>]*>", "\n", html, flags=re.IGNORECASE)
    return unescape(re.sub(r"</?(?!https?:)[a-zA-Z][^<>]*>", "", lines)).strip()
