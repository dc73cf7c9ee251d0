"""YAML as a tree that keeps every character, so that a part can be replaced and the rest stay as typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from unicodedata import normalize

import yaml

from pot.package.limits import MAX_DEPTH

Plain = str | list["Plain"] | dict[str, "Plain"]

_BLANK = r"(?:\s|#[^\n]*+)*+"
_COMMA, _COLON, _DASH = (re.compile(f"({_BLANK}){sign}") for sign in ",:-")
_REST_OF_LINE = re.compile(r"[^\n]*")


class Unreadable(Exception):
    """The text is no YAML, or uses what packages do not: aliases, and keys that are not plain text."""


@dataclass(frozen=True)
class Word:
    plain: str
    text: str


@dataclass(frozen=True)
class Item:
    """An entry of a list or a mapping. Its text is its fields', in their order."""

    above: str
    """In a block, whole lines of comments; between brackets, all that follows the comma."""
    key: Word | None
    sign: str
    """The colon or the dash."""
    gap: str
    value: "Node"
    tail: str = ""
    """The comment at the end of its line, or all that precedes the comma."""

    @cached_property
    def head(self) -> str:
        return (self.key.text if self.key else "") + self.sign + self.gap

    @cached_property
    def text(self) -> str:
        return self.head + self.value.text + self.tail


@dataclass(frozen=True)
class Group:
    """A list or a mapping."""

    items: tuple[Item, ...]
    keyed: bool
    indent: int | None
    """The column of a block's entries, or None between brackets."""
    opening: str = ""
    """A bracket; a line break for a block that starts on a line of its own; or nothing."""
    closing: str = ""

    @cached_property
    def places(self) -> dict[str, int]:
        """The loader keeps the first of two equal keys."""
        return {item.key.plain: place for place, item in reversed(list(enumerate(self.items))) if item.key}

    @property
    def plain(self) -> Plain:
        if self.keyed:
            return {key: self.items[place].value.plain for key, place in reversed(self.places.items())}
        return [item.value.plain for item in self.items]

    def holding(self, place: int, item: Item) -> "Group":
        """With another entry in one place."""
        group = replace(self, items=(*self.items[:place], item, *self.items[place + 1 :]))
        if item.key is self.items[place].key:
            vars(group)["places"] = self.places  # Else each edit of a long mapping would index it anew.
        return group

    @cached_property
    def text(self) -> str:
        parts = (self.before(place) + item.text for place, item in enumerate(self.items))
        return self.opening + "".join(parts) + self.closing

    def before(self, place: int) -> str:
        """All that stands between an entry and the one before."""
        above = self.items[place].above
        if self.indent is None:
            return "," * bool(place) + above
        lead = above + " " * self.indent
        return "\n" + lead if place else lead if self.opening else lead.lstrip(" ")


Node = Word | Group


def parse(text: str) -> Item:
    """The whole file, as an entry with no key. Raises Unreadable."""
    try:
        events = yaml.parse(text, yaml.CSafeLoader)
        first = [next(events) for _ in range(3)][-1]
        root, start, end = _Parser(text, events).node(first, 0)
        list(events)
    except (yaml.YAMLError, StopIteration, UnicodeError) as error:
        raise Unreadable from error
    whole = Item("", None, "", text[:start], root, text[end:])
    if not (isinstance(root, Group) and root.keyed and whole.text == text):
        raise Unreadable
    return whole


class _Parser:
    def __init__(self, text: str, events: Iterator[Any]) -> None:
        self._text = text
        self._events = events

    def node(self, event: Any, depth: int) -> tuple[Node, int, int]:
        """With where its text starts and ends."""
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.ScalarEvent):
            text = self._text[start:end].rstrip(" \t\r\n")
            return Word(normalize("NFC", event.value), text), start, start + len(text)
        column = event.start_mark.column
        if not isinstance(event, yaml.CollectionStartEvent) or event.anchor or depth > MAX_DEPTH:
            raise Unreadable
        keyed = isinstance(event, yaml.MappingStartEvent)
        if event.flow_style:
            return self._bracketed(keyed, start, end, depth)
        return self._block(keyed, start, column, depth)

    def _bracketed(self, keyed: bool, start: int, at: int, depth: int) -> tuple[Node, int, int]:
        text, items = self._text, list[Item]()
        # A single pair in a list needs no braces.
        opening = text[start:at]
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            if items:
                comma = self._find(_COMMA, at)
                last = items.pop()
                items.append(Item(last.above, last.key, last.sign, last.gap, last.value, comma[1]))
                at = comma.end()
            above, key, sign = text[at : event.start_mark.index], None, ""
            at = event.start_mark.index
            if keyed:
                key, sign, at = self._key(event)
                event = next(self._events)
            value, first, end = self.node(event, depth + 1)
            if not value.text:  # The space after a colon goes wherever the entry does.
                first = end = at + text[at : at + 1].isspace()
            items.append(Item(above, key, sign, text[at:first], value))
            at = end
        end = event.end_mark.index if opening and event.end_mark else at
        return Group(tuple(items), keyed, None, opening, text[at:end]), start, end

    def _block(self, keyed: bool, start: int, indent: int, depth: int) -> tuple[Node, int, int]:
        text, items, at = self._text, list[Item](), start
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            if keyed:
                above = text[at + 1 : event.start_mark.index - indent] if items else ""
                key, sign, at = self._key(event)
                event = next(self._events)
            else:
                dash = self._find(_DASH, at)
                above, key, sign, at = (
                    text[at + 1 : dash.end(1) - indent] if items else "",
                    None,
                    "-",
                    dash.end(),
                )
            value, first, end = self.node(event, depth + 1)
            gap, end = (text[at:first], end) if value.text else ("", at)
            if isinstance(value, Group) and value.indent is not None and "\n" in gap:
                gap, _, lines = gap.partition("\n")
                value = _on_its_own_line(value, lines[: len(lines) - value.indent])
            at = self._find(_REST_OF_LINE, end).end()
            items.append(Item(above, key, sign, gap, value, text[end:at]))
        return Group(tuple(items), keyed, indent), start, at

    def _key(self, event: Any) -> tuple[Word, str, int]:
        key, _, end = self.node(event, 0)
        if not isinstance(key, Word):
            raise Unreadable
        colon = self._find(_COLON, end)
        return key, colon[0], colon.end()

    def _find(self, pattern: re.Pattern[str], at: int) -> re.Match[str]:
        if not (found := pattern.match(self._text, at)):
            raise Unreadable
        return found


def _on_its_own_line(block: Group, above: str) -> Group:
    first = block.items[0]
    first = Item(above, first.key, first.sign, first.gap, first.value, first.tail)
    return Group((first, *block.items[1:]), block.keyed, block.indent, "\n")
