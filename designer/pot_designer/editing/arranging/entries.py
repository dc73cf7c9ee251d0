"""Finds where a value is written: in an entry, in one of its families, or in a variant."""

from collections.abc import Iterator
from typing import Any

from pot.errors import PotError
from pot.package.faults import Report
from pot.package.tree import KeyPath, Node
from pot.package.values import NUMBER, Value
from pot_designer.editing.document import Document
from pot_designer.editing.values import as_list, as_mapping

Changes = dict[KeyPath, Any]
"""New values by their paths. None removes one."""


def is_number(value: object) -> bool:
    return isinstance(value, str) and bool(NUMBER.fullmatch(value))


def is_template(value: object) -> bool:
    return (
        any(map(is_template, value)) if isinstance(value, list) else isinstance(value, str) and "{" in value
    )


def tidy(number: float, places: int = 2) -> float:
    """A number as a person would write it."""
    number = round(number, places)
    return int(number) if number == int(number) else number


def lineage(path: KeyPath) -> list[KeyPath]:
    """An entry, and then each family that it inherits from."""
    return [path[:length] for length in range(len(path), 1, -2)] or [path]


class Entries:
    """The document's entries, for the number of players and the options that are on show."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._scope = {name: choices[0] for name, choices in self._options()}
        self._scope |= {**document.options, "players": str(document.seats)}
        variants = document.get(("variants",))
        paths: list[KeyPath] = [("variants", index) for index in range(len(as_list(variants)))]
        self.every_layer: list[KeyPath] = [(), *([("variants",)] if isinstance(variants, dict) else paths)]
        self.layers = [layer for layer in self.every_layer if not layer or self._applies(layer)]
        """The top level, and then each variant that is merged over it."""

    def has(self, path: KeyPath) -> bool:
        return any(self.document.get(layer + path) is not None for layer in self.layers)

    def find(self, path: KeyPath, *keys: str | int) -> KeyPath | None:
        """Where the value that an entry has for a key is written."""
        for entry in lineage(path):
            for layer in reversed(self.layers):
                if self.document.get(found := (*layer, *entry, *keys)) is not None:
                    return found
        return None

    def source(self, path: KeyPath, key: str) -> KeyPath:
        """The entry or the family that gives a key its value, or () if none does."""
        found = self.find(path, key)
        return found[len(self.layer_of(found)) : -1] if found else ()

    def value(self, path: KeyPath, *keys: str | int) -> Any:
        found = self.find(path, *keys)
        value = None if found is None else self.document.get(found)
        return None if value == "none" else value

    def numbers(self, path: KeyPath, key: str) -> list[float]:
        """Raises PotError if they come from a template, which a number in its place would destroy."""
        values = as_list(self.value(path, key))
        if not all(map(is_number, values)):
            raise self.by_template(path, key)
        return [float(each) for each in values]

    def by_template(self, path: KeyPath, key: str) -> PotError:
        line = self.document.line_of(self.find(path, key) or path)
        return PotError(
            f"The '{key}' of {path[1]} comes from a template. Change it on line {line} of the YAML."
        )

    def home(self, path: KeyPath, *keys: str | int) -> KeyPath:
        """Where to write a value for this entry alone, so that no variant on show hides it."""
        holders = [layer for layer in self.layers if self._holds(layer, path)]
        if not holders:
            raise PotError("That is no longer in the game.")
        # A variant replaces a list whole, but only adds to a mapping.
        layer = holders[-1 if any(isinstance(step, int) for step in path) else 0]
        if found := self.find(path, *keys):
            layer = max(layer, self.layer_of(found), key=self.layers.index)
        return (*layer, *path, *keys)

    def removal(self, path: KeyPath, key: str) -> Changes:
        """Leave an entry without a key, which it may inherit."""
        if self.value(path, key) is None:
            return {}
        home = self.home(path, key)
        others = (layer + entry + (key,) for entry in lineage(path) for layer in self.layers)
        inherited = any(each != home and self.document.get(each) is not None for each in others)
        return {home: "none" if inherited else None}

    def is_row(self, path: KeyPath) -> bool:
        return path[2:3] == ("kinds",) and path[-2] == "kinds" and self.value(path[:-2], "rows") is not None

    def layer_of(self, path: KeyPath) -> KeyPath:
        return next(layer for layer in reversed(self.every_layer) if path[: len(layer)] == layer)

    def condition(self, changes: Changes) -> str:
        """When the changes hold, if they are made in a variant."""
        for layer in filter(None, map(self.layer_of, changes)):
            when = self._when(layer).items()
            return "; ".join(f"{name}: {' or '.join(map(str, _choices(each)))}" for name, each in when)
        return ""

    def _holds(self, layer: KeyPath, path: KeyPath) -> bool:
        entry = (*path[:-2], "rows") if self.is_row(path) else path
        return self.document.get(layer + entry) not in (None, "none")

    def _options(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        yield from self.document.package.options.items() if self.document.package else ()

    def _when(self, layer: KeyPath) -> dict[str, Any]:
        return as_mapping(self.document.get((*layer, "when")))

    def _applies(self, layer: KeyPath) -> bool:
        return all(self._scope.get(name) in words(each) for name, each in self._when(layer).items())


def words(value: Any) -> list[str]:
    """A list of names, with runs such as `2..5` written out."""
    nodes = [Node(each, "", 0) for each in _choices(value) if isinstance(each, str)]
    return Value(Node(nodes, "", 0), "", {}, Report()).words()


def _choices(value: Any) -> list[Any]:
    """An option may well have one that is called `none`."""
    return [value] if isinstance(value, str) else as_list(value)
