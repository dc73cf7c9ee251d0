"""A stranger's words, made fit for a package."""

import re
from collections import Counter

from pot.package import printable
from pot.package.limits import MAX_NAME
from pot.package.naming import portable


def line(text: str, most: int = MAX_NAME) -> str:
    return printable(" ".join(text.split()))[:most].strip()


def plain(text: str, most: int = MAX_NAME) -> str:
    """One line, whose braces name no field."""
    return line(text, most).replace("{", "{{").replace("}", "}}")


class Keys:
    """Distinct keys, which serve as file names too."""

    def __init__(self) -> None:
        self._taken = Counter(("table", "box", "hand"))

    def new(self, name: str) -> str:
        stem = portable("-".join(re.findall("[a-z0-9]+", name.lower()))[:60]) or "piece"
        key = stem
        while key in self._taken:
            self._taken[stem] += 1
            key = f"{stem}-{self._taken[stem]}"
        self._taken[key] = 1
        return key
