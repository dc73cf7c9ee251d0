"""Lists and mappings as one line of text: `4, 2..6` or `cards, {suit: suns}`."""

import re
from typing import Any

import yaml

from pot.errors import PotError

_TEMPLATE = re.compile(r"(?<![\w'\"/.-])([\w./-]*(?:\{[\w -]+\}[\w./-]*)+)(?=\s*(?:[,\]}]|$))")
_PLAIN = re.compile(r"(?:[\w.+]|-(?=\S))(?:[\w./+ -]|:(?=\w))*(?<! )")


def spelt(value: Any) -> str:
    if value is None:
        return ""
    return ", ".join(map(_flow, value)) if isinstance(value, list) else _flow(value)


def understood(text: str) -> Any:
    """Raises PotError."""
    try:
        items = yaml.load(f"[{_quoted(text)}]", yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        items = None
    if not isinstance(items, list) or re.search(r"(^|[\s,\[{])[&*]\w", re.sub(r"'[^']*'", "", text)):
        raise PotError("Put commas between the values, and close each bracket and quote.")
    return items[0] if len(items) == 1 and not isinstance(items[0], list) else items or None


def _quoted(text: str) -> str:
    """YAML would take a template for a mapping."""
    parts = re.split(r"('[^']*'|\"[^\"]*\")", text)
    return "".join(part if index % 2 else _TEMPLATE.sub(r"'\1'", part) for index, part in enumerate(parts))


def _flow(value: Any) -> str:
    if isinstance(value, list):
        return f"[{spelt(value)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    plain = _PLAIN.fullmatch(value) or _TEMPLATE.fullmatch(value)
    return str(value) if plain else "'" + value.replace("'", "''") + "'"
