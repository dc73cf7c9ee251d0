"""The text of a package.yaml, read and changed by the keys that lead to a value."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pot.errors import PotError
from pot.package.tree import KeyPath
from pot_designer.editing.rewriting import as_plain, fenced, new_item, refitted, regrouped, rewritten, word
from pot_designer.editing.syntax import Group, Item, Plain, Unreadable, parse

_Change = Callable[[Item, int | None], Item]
"""Takes an entry, and the indent of the group that it is in."""


@dataclass(frozen=True, eq=False)
class Source:
    """An edit gives a new one, which shares all that it did not touch."""

    _whole: Item | str

    @classmethod
    def of(cls, text: str) -> "Source":
        with suppress(Unreadable):
            return cls(parse(text))
        return cls(text)

    @property
    def readable(self) -> bool:
        return not isinstance(self._whole, str)

    @cached_property
    def text(self) -> str:
        return self._whole if isinstance(self._whole, str) else self._whole.text

    def get(self, path: KeyPath) -> Any:
        """Text, a list or a mapping; None if it is absent."""
        item = self._find(path)
        return item and item.value.plain

    def keys(self, path: KeyPath) -> list[str]:
        """Those of a mapping, without the cost of its values."""
        item = self._find(path)
        items = item.value.items if item and isinstance(item.value, Group) else ()
        return [each.key.plain for each in items if each.key]

    def line_of(self, path: KeyPath) -> int:
        """From 1. For a value that is absent, the line of the nearest that holds it."""
        if isinstance(item := self._whole, str):
            return 1
        line = 1
        for step in path:
            if not isinstance(group := item.value, Group) or (place := _place(item, step)) is None:
                if step == 0:
                    continue
                break
            earlier = (group.before(at) + group.items[at].text for at in range(place))
            line += "".join((item.head, group.opening, *earlier, group.before(place))).count("\n")
            item = group.items[place]
        return line

    def path_at(self, line: int) -> KeyPath:
        """The outermost entry that starts on a line, or else the innermost that covers it."""
        if isinstance(item := self._whole, str):
            return ()
        path: KeyPath = ()
        at = 1
        while isinstance(group := item.value, Group):
            at += (item.head + group.opening).count("\n")
            for place, item in enumerate(group.items):
                at += group.before(place).count("\n")
                if line <= at + item.text.count("\n"):
                    step = item.key.plain if item.key else place
                    break
                at += item.text.count("\n")
            else:
                return path
            if line <= at:
                return (*path, step) if line == at else path
            path = (*path, step)
        return path

    def set(self, path: KeyPath, value: object) -> "Source":
        """None removes it. What is missing on the way is made."""
        if value is None:
            return self._without(path)
        plain = as_plain(value)
        if self._find(path):
            return self._changed(path, lambda item, indent: rewritten(item, plain, indent))
        *above, step = path
        holder = self._find(tuple(above))
        if holder and isinstance(group := holder.value, Group) and group.keyed == isinstance(step, str):
            if isinstance(step, int) and step > len(group.items):
                return self.set((*above, step - 1), {}).set(path, plain)
            return self._with(tuple(above), len(group.items), step, plain)
        if not above:
            raise _unreadable()
        if isinstance(step, str):
            return self.set(tuple(above), {step: plain})
        entries: list[Plain] = [holder.value.plain] if holder and holder.value.text else []
        return self.set(tuple(above), [*entries, *[{}] * (step - len(entries)), plain])

    def insert(self, path: KeyPath, value: object) -> "Source":
        """Before the entry of a list that the path names."""
        *above, step = path
        assert isinstance(step, int)
        if not (holder := self._find(tuple(above))) or not holder.value.text:
            return self.set(tuple(above), [value])
        if isinstance(group := holder.value, Group) and not group.keyed:
            return self._with(tuple(above), min(step, len(group.items)), step, as_plain(value))
        only = holder.value.plain
        return self.set(tuple(above), [only, value] if step else [value, only])

    def rename(self, path: KeyPath, key: str) -> "Source":
        if key != path[-1] and self._find((*path[:-1], key)):
            raise PotError(f"There is another '{key}' already.")

        def rekey(item: Item, _: int | None) -> Item:
            # Only a quoted key may do without the space after its colon.
            return replace(item, key=word(key), gap=item.gap or " " * bool(item.value.text[:1].strip()))

        return self._changed(path, rekey) if self._find(path) else self

    def move(self, path: KeyPath, place: int) -> "Source":
        """An entry to another place among its neighbours, with its comments."""
        if not (holder := self._find(path[:-1])) or (old := _place(holder, path[-1])) is None:
            return self

        def shift(item: Item, indent: int | None) -> Item:
            group = item.value
            assert isinstance(group, Group)
            sources = list(range(len(group.items)))
            sources.insert(place, sources.pop(old))
            items = fenced(group, [group.items[at] for at in sources], sources)
            if group.indent is None:  # Between brackets, the spacing belongs to the place.
                places = zip(items, group.items, strict=True)
                items = [replace(now, above=was.above, tail=was.tail) for now, was in places]
            return refitted(item, replace(group, items=tuple(items)), indent)

        return self._changed(path[:-1], shift)

    def merged(self, base: Any, changed: Any, path: KeyPath = ()) -> "Source":
        """With what differs between two values of another copy of the text."""
        if base == changed:
            return self
        if not (isinstance(base, dict) and isinstance(changed, dict) and self._find(path)):
            return self.set(path, changed)
        source = self
        for key in base | changed:
            source = source.merged(base.get(key), changed.get(key), (*path, key))
        return source

    def _find(self, path: KeyPath) -> Item | None:
        if isinstance(item := self._whole, str):
            return None
        for step in path:
            if isinstance(item.value, Group) and (place := _place(item, step)) is not None:
                item = item.value.items[place]
            elif not _is_only_entry(item, step):
                return None
        return item

    def _with(self, path: KeyPath, place: int, step: str | int, value: Plain) -> "Source":
        def add(item: Item, indent: int | None) -> Item:
            group = item.value
            assert isinstance(group, Group)
            new = new_item(step if isinstance(step, str) else None, value, group.indent)
            items = [*group.items[:place], new, *group.items[place:]]
            return regrouped(item, items, [*range(place), None, *range(place, len(group.items))], indent)

        return self._changed(path, add)

    def _without(self, path: KeyPath) -> "Source":
        if not (self._find(path) and (holder := self._find(path[:-1]))):
            return self
        if (place := _place(holder, path[-1])) is None:
            return self._without(path[:-1])

        def drop(item: Item, indent: int | None) -> Item:
            group = item.value
            assert isinstance(group, Group)
            sources = [at for at in range(len(group.items)) if at != place]
            return regrouped(item, [group.items[at] for at in sources], sources, indent)

        return self._changed(path[:-1], drop)

    def _changed(self, path: KeyPath, change: _Change) -> "Source":
        def descend(item: Item, indent: int | None, rest: KeyPath) -> Item:
            if not rest:
                return change(item, indent)
            if not isinstance(group := item.value, Group) or (place := _place(item, rest[0])) is None:
                return descend(item, indent, rest[1:])
            changed = descend(group.items[place], group.indent, rest[1:])
            return refitted(item, group.holding(place, changed), indent)

        if isinstance(self._whole, str):
            raise _unreadable()
        return Source(descend(self._whole, None, path))


def _place(item: Item, step: str | int) -> int | None:
    if not isinstance(group := item.value, Group):
        return None
    if isinstance(step, str):
        return group.places.get(step)
    return step if not group.keyed and 0 <= step < len(group.items) else None


def _is_only_entry(item: Item, step: str | int) -> bool:
    """A list of one needs no brackets."""
    return step == 0 and (item.value.keyed if isinstance(item.value, Group) else bool(item.value.text))


def _unreadable() -> PotError:
    return PotError("The game's YAML cannot be read. Mend it in the YAML tab first.")
