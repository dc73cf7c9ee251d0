"""Gives a part of a YAML tree a new value, and keeps as much of its text as that allows."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from pot_designer.editing.syntax import Group, Item, Node, Plain, Word

WIDTH = 110
_BARE = re.compile(r"(?:\w|[-+.]\w)(?:[\w .'/()+-]|(?<=\w):(?=\w))*(?<! )")
_BLOCK_HEADER = re.compile(r"[|>]\S*")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def as_plain(value: object) -> Plain:
    """As it will read back. A mapping's None is left out."""
    if isinstance(value, Mapping):
        return {str(key): as_plain(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [as_plain(each) for each in value]
    if isinstance(value, float):
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
    return str(value).lower() if isinstance(value, bool) else str(value)


def word(text: str) -> Word:
    if _BARE.fullmatch(text):
        return Word(text, text)
    quoted = json.dumps(text, ensure_ascii=False)
    return Word(text, _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted))


def new_item(key: str | None, value: Plain, indent: int | None) -> Item:
    """An entry for a group of this indent: on one line if it fits, and else as a block."""
    sign = ":" if key is not None else "" if indent is None else "-"
    item = Item("", None if key is None else word(key), sign, " " * len(sign), _bracketed(value))
    section = indent == 0 and key is not None and any(not isinstance(each, str) for each in _values(value))
    if indent is None or not _values(value) or (indent + len(item.text) <= WIDTH and not section):
        return item
    items = tuple(new_item(name, each, indent + 2) for name, each in _entries(value))
    block = Group(items, isinstance(value, dict), indent + 2, "" if key is None else "\n")
    return replace(item, gap="" if block.opening else " ", value=block)


def rewritten(item: Item, value: Plain, indent: int | None) -> Item:
    """The entry of a group of this indent, with another value."""
    old = item.value
    if isinstance(old, Word):
        return item if old.plain == value else _replaced(item, value, indent)
    if not isinstance(value, dict if old.keyed else list):
        return _replaced(item, value, indent)
    if isinstance(value, dict):
        sources = [old.places.get(key) for key in value]
    else:
        sources = _matches([each.value.plain for each in old.items], _values(value))
    items = [
        new_item(key, each, old.indent) if at is None else rewritten(old.items[at], each, old.indent)
        for at, (key, each) in zip(sources, _entries(value), strict=True)
    ]
    return regrouped(item, items, sources, indent)


def regrouped(item: Item, items: Sequence[Item], sources: Sequence[int | None], indent: int | None) -> Item:
    """The entry of a group, with these items in it. `sources` says which old one each takes the place of."""
    old = item.value
    assert isinstance(old, Group)
    items, closing = list(items), old.closing
    if list(sources) != list(range(len(old.items))):
        # A comment above an entry may head all that follow, so it outlives the entry.
        heirs = {at: place for place, at in enumerate(sources) if at is not None}
        orphans = ""
        for at, each in enumerate(old.items):
            if at not in heirs:
                orphans += each.above if "#" in each.above else ""
            elif orphans:
                items[heirs[at]] = replace(items[heirs[at]], above=orphans + items[heirs[at]].above)
                orphans = ""
        if old.indent is None:
            items = _spaced(old, items)
            closing = orphans + (closing if items else re.sub(r"^\s*,", "", closing))
        elif orphans:
            closing = "\n" + orphans.removesuffix("\n") + closing
        items = fenced(old, items, sources)
    new = replace(old, items=tuple(items), closing=closing)
    if new.indent is None and not new.opening and len(items) != 1:
        new = replace(new, opening="{", closing="}")
    if new.indent is not None and not items:
        emptied = _replaced(item, new.plain, indent)
        return replace(emptied, tail=emptied.tail + closing)
    return refitted(item, new, indent)


def fenced(old: Group, items: Sequence[Item], sources: Sequence[int | None]) -> list[Item]:
    """Text under a `|` or `>` runs on into blank lines and comments, so it is quoted where those change."""
    kept = list(items)
    for place, (at, after) in enumerate(pairwise([*sources, len(old.items)])):
        if at is not None and after != at + 1:
            kept[place] = _fenced(items[place], items[place + 1].above if place + 1 < len(items) else None)
    return kept


def _fenced(item: Item, following: str | None) -> Item:
    """`following` is None at a group's end, after which anything may stand."""
    value = item.value
    if isinstance(value, Group):
        if value.indent is None:
            return item
        return replace(item, value=value.holding(len(value.items) - 1, _fenced(value.items[-1], following)))
    if not (header := _BLOCK_HEADER.match(value.text)):
        return item
    ending = value.plain.removeprefix(value.plain.rstrip())
    whole = "+" not in header[0] and ending == ("" if "-" in header[0] else "\n")
    return (
        item
        if whole and following is not None and " #" not in following
        else replace(item, value=word(value.plain))
    )


def refitted(item: Item, new: Group, indent: int | None) -> Item:
    """The entry of a group, with this group instead. A line that has grown too long becomes a block."""
    old, changed = item.value, replace(item, value=new)
    assert isinstance(old, Group)
    if indent is not None and new.indent is None and "\n" not in old.text:
        outgrown = indent + len(item.text) <= WIDTH < indent + len(changed.text)
        if outgrown or (new.items and not old.items):
            return _replaced(item, new.plain, indent)
    return changed


def _replaced(item: Item, value: Plain, indent: int | None) -> Item:
    new = new_item(item.key.plain if item.key else None, value, indent)
    new = replace(new, above=item.above, key=item.key)
    if indent is None:
        return replace(new, gap=item.gap or new.gap, tail=item.tail)
    remark = (item.gap.rstrip() if "#" in item.gap else "") + item.tail
    if isinstance(new.value, Word) or new.value.indent is None:
        return replace(new, gap=new.gap if item.gap.strip(" ") else item.gap or new.gap, tail=remark)
    if "#" in remark:
        return replace(new, gap=remark, value=replace(new.value, opening="\n"))
    return new


def _spaced(old: Group, items: list[Item]) -> list[Item]:
    """Between brackets, the first entry is spaced as the first was, and newcomers as the last."""
    first, later = (old.items[at].above if len(old.items) > at else " " * at for at in (0, 1))
    first, later = (re.sub(r"(?s).*\n", "\n", each) for each in (first, later))
    return [
        item
        if "#" in item.above or (place and item.above)
        else replace(item, above=later if place else first)
        for place, item in enumerate(items)
    ]


def _matches(old: list[Plain], new: list[Plain]) -> list[int | None]:
    """For each new entry of a list, the old one that it is: an equal one, or else the one in its place."""
    waiting: defaultdict[str, list[int]] = defaultdict(list)
    same = {at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was == now}
    for at in reversed(range(len(old))):
        if at not in same:
            waiting[repr(old[at])].append(at)
    found = [
        at if at in same else equals.pop() if (equals := waiting[repr(each)]) else None
        for at, each in enumerate(new)
    ]
    free = set(range(len(old))).difference(found)
    return [place if at is None and place in free else at for place, at in enumerate(found)]


def _bracketed(value: Plain) -> Node:
    if isinstance(value, str):
        return word(value)
    items = (
        replace(new_item(key, each, None), above=" " * bool(place))
        for place, (key, each) in enumerate(_entries(value))
    )
    keyed = isinstance(value, dict)
    return Group(tuple(items), keyed, None, "{" if keyed else "[", "}" if keyed else "]")


def _entries(value: Plain) -> list[tuple[str | None, Plain]]:
    if isinstance(value, dict):
        return list(value.items())
    return [(None, each) for each in value] if isinstance(value, list) else []


def _values(value: Plain) -> list[Plain]:
    return [each for _, each in _entries(value)]
