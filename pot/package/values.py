"""Typed reading of the tree. A wrong value is reported and replaced by a default, so reading goes on."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import product
from math import prod
from typing import TypeVar

from msgspec import Struct

from pot.model.geometry import MAX_LENGTH, Point
from pot.package.faults import Report
from pot.package.limits import MAX_FIELDS, MAX_KINDS, MAX_NAME, MAX_SIZE, MAX_TEXT
from pot.package.sheets import Row
from pot.package.tree import Node

Word = TypeVar("Word", bound=str)

NUMBER = re.compile(r"[-+]?([0-9]{1,12}(\.[0-9]{0,20})?|\.[0-9]{1,20})")
BLANK = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_RANGE = re.compile(r"([0-9]{1,9})\.\.([0-9]{1,9})|([a-z])\.\.([a-z])|([A-Z])\.\.([A-Z])")
_COLOUR = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
COLOURS = {
    "red": "#d9453c",
    "blue": "#3d7fd9",
    "yellow": "#e6b422",
    "green": "#3fa65b",
    "purple": "#9a5fd0",
    "orange": "#e8832e",
    "teal": "#2bb3b1",
    "pink": "#e573ab",
    "brown": "#8a5a34",
    "grey": "#8a8f98",
    "black": "#000000",
    "white": "#ffffff",
}


class Value(Struct, gc=False):
    """A node, with the names that its `{blanks}` may use. It is false if it was left out."""

    node: Node
    key: str
    scope: Mapping[str, str]
    report: Report
    row: Row | None = None
    """The row of a sheet that it is read for."""

    def __bool__(self) -> bool:
        return self.node.content is not None

    def __getitem__(self, key: str) -> "Value":
        node = self.node
        child = node.content.get(key) if isinstance(node.content, dict) else None
        return Value(child or Node(None, node.file, node.line), key, self.scope, self.report, self.row)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.node.content, dict) and key in self.node.content

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node.content, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.node.content, list)

    def fault(self, message: str, word: str = "", known: Collection[str] = ()) -> None:
        """Blames the sheet if the value comes from cells of its row."""
        file, line, content = self.node.file, self.node.line, self.node.content
        if self.row and isinstance(content, str):
            cells = self.row.cells
            names = dict.fromkeys(BLANK.findall(content[:MAX_TEXT]))
            if columns := [name for name in names if name in cells and cells[name] == self.scope[name]]:
                file, line = self.row.file, self.row.line
                message = f"column '{columns[0]}': {message}"
        self.report.add(file, line, message, word, known)

    def miswritten(self, message: str, word: str = "", known: Collection[str] = ()) -> None:
        """A fault that no cell can be the cause of."""
        self.report.add(self.node.file, self.node.line, message, word, known)

    def holding(self, node: Node) -> "Value":
        return Value(node, self.key, self.scope, self.report, self.row)

    def knowing(self, names: Mapping[str, str]) -> "Value":
        self.report.spend(2)
        return Value(self.node, self.key, {**self.scope, **names}, self.report, self.row)

    def items(self) -> list[tuple[str, "Value"]]:
        return [(key, self[key]) for key in self._keys()]

    def allow(self, keys: Collection[str]) -> None:
        """Report any other key."""
        for key in self._keys():
            if key not in keys:
                self[key].miswritten(f"unknown key '{key}'", key, keys)

    def require(self, *keys: str) -> bool:
        missing = [key for key in keys if key not in self]
        for key in missing:
            self.fault(f"'{key}' is missing")
        return not missing

    def one_of(self, *keys: str) -> str:
        """Which of these keys is given, or "" for none. More than one is a fault."""
        given = [key for key in keys if key in self]
        if len(given) > 1:
            self[given[1]].miswritten(f"give either '{given[0]}' or '{given[1]}', not both")
        return given[0] if given else ""

    def entries(self) -> list["Value"]:
        """A list's entries. Anything else is a list of one."""
        content = self.node.content
        if not isinstance(content, list):
            return [self] if self else []
        self.report.spend(len(content))
        return [self.holding(node) for node in content]

    def words(self) -> list[str]:
        """A list of names, with ranges such as `2..10` and `h..a` written out."""
        words: list[str] = []
        for entry in self.entries():
            word = entry.name()
            run = _run(word)
            if len(words) + (len(run) if run else 1) > MAX_KINDS:
                entry.fault(f"'{self.key}' lists more than {MAX_KINDS:,} values")
                break
            if run:
                self.report.spend(len(run))
                words += map(str if word[0].isdigit() else chr, run)
            elif word:
                words.append(word)
        return words

    def text(self, default: str = "", limit: int = MAX_TEXT) -> str:
        content = self.node.content
        if content is None:
            return default
        if not isinstance(content, str):
            quote = "; quote text that starts with a brace" if self.is_mapping else ""
            self.fault(f"'{self.key}' must be a single value{quote}")
            return default
        self.report.spend(1 + len(content) // 50)
        if len(content) <= MAX_TEXT and ("{" in content or "}" in content):
            content = BLANK.sub(self._fill, content)
        if len(content) > limit:
            self.fault(f"'{self.key}' is longer than {limit:,} characters")
            return default
        return content

    def name(self, default: str = "", limit: int = MAX_NAME) -> str:
        """Text on one line, and not empty."""
        if self.node.content == "":
            self.fault(f"'{self.key}' has no value")
        return " ".join(self.text(default, limit).split()) or default

    def number(self, default: float = 0, low: float = -MAX_LENGTH, high: float = MAX_LENGTH) -> float:
        return self._number(default, low, high, "a number")

    def integer(self, default: int, low: int, high: int) -> int:
        return int(self._number(default, low, high, "a whole number"))

    def flag(self, default: bool = False) -> bool:
        if self.node.content is None:
            return default
        text = self.name()
        if text and text.lower() not in _FLAGS:
            self.fault(f"'{self.key}' must be true or false, not '{text}'")
        return _FLAGS.get(text.lower(), default)

    def choice(self, choices: tuple[Word, ...], default: Word) -> Word:
        text = default if self.node.content is None else self.name(default)
        if text in choices:
            return choices[choices.index(text)]
        self.fault(f"'{self.key}' cannot be '{text}'", text, choices)
        return default

    def colour(self, default: str = "") -> str:
        if self.node.content == "":
            self.fault(f"'{self.key}' has no value; quote a colour, since # starts a comment")
        text = self.text(default, MAX_NAME).lower()
        if _COLOUR.fullmatch(text):
            digits = "".join(digit * 2 for digit in text[1:]) if len(text) == 4 else text[1:]
            return f"#{digits[:6]}{digits[6:].removesuffix('ff')}"
        if text and text not in COLOURS:
            self.fault(f"'{text}' is not a colour's name or \"#rrggbb\"", text, COLOURS)
        return COLOURS.get(text, default)

    def parts(self, *names: str) -> list["Value"]:
        """The entries of a list such as [x, y]; none if it is left out or is not of that length."""
        entries = self.entries()
        if self and len(entries) != len(names):
            self.fault(f"'{self.key}' must be [{', '.join(names)}]")
            return []
        return entries

    def point(self) -> Point:
        x, y = [part.number() for part in self.parts("x", "y")] or (0, 0)
        return x, y

    def size(self, default: Point) -> Point:
        """One length for both ways, or [width, height]."""
        if not self:
            return default
        parts = self.parts("width", "height") if self.is_list else [self, self]
        if not parts:
            return default
        return parts[0].number(default[0], 0.1, MAX_SIZE), parts[1].number(default[1], 0.1, MAX_SIZE)

    def fields(self) -> dict[str, str]:
        items = self.items()
        if len(items) > MAX_FIELDS:
            self.fault(f"more than {MAX_FIELDS} fields")
        return {name: value.text() for name, value in items[:MAX_FIELDS]}

    def combinations(self, limit: int) -> Iterator[tuple[str, dict[str, str]]]:
        """Every way to take one value from each list of an `each`: a key for it, and its fields."""
        axes: list[list[tuple[str, dict[str, str]]]] = []
        for name, values in self.items():
            if values.is_mapping:
                axes.append([(word, {name: word, **more.fields()}) for word, more in values.items()])
            else:
                axes.append([(word, {name: word}) for word in values.words()])
            if not axes[-1]:
                values.fault(f"'{name}' lists no values")
            if len(axes) > MAX_FIELDS or prod(map(len, axes)) > limit:
                self.fault(f"'each' makes more than {limit:,} combinations, or has over {MAX_FIELDS} lists")
                return
        for choice in product(*axes):
            fields = {name: text for _, some in choice for name, text in some.items()}
            self.report.spend(1 + len(fields))
            yield "-".join(word for word, _ in choice), fields

    def _keys(self) -> Collection[str]:
        content = self.node.content
        if isinstance(content, dict):
            self.report.spend(1 + len(content) // 4)
            return content
        if content:
            self.miswritten(f"'{self.key}' must hold 'key: value' pairs")
        return ()

    def _fill(self, blank: re.Match[str]) -> str:
        # A plain look-up: str.format would let a package walk attributes, and pad without end.
        name = blank[1]
        if name is None:
            return blank[0][0]
        if name not in self.scope:
            self.miswritten(f"{{{name}}} is not a field or an option", name, self.scope)
        text = self.scope.get(name, "")
        self.report.spend(1 + len(text) // 50)
        return text

    def _number(self, default: float, low: float, high: float, what: str) -> float:
        if self.node.content is None or not (text := self.name()):
            return default
        if NUMBER.fullmatch(text):
            number = float(text)
            if low <= number <= high and (what == "a number" or number.is_integer()):
                return number
        self.fault(f"'{self.key}' must be {what} from {low:,.12g} to {high:,.12g}, not '{text}'")
        return default


def _run(word: str) -> range | None:
    if not (match := _RANGE.fullmatch(word)):
        return None
    first, last = (int(end) if end.isdigit() else ord(end) for end in match.groups() if end)
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)
