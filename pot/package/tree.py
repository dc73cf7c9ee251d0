"""YAML as a tree of text that remembers its lines. The schema gives the types, so `no` and `007` survive."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct

from pot.package.faults import Report
from pot.package.limits import MAX_DEPTH, MAX_NAME, MAX_VALUES, MAX_YAML
from pot.package.text import CONTROL, composed

# libyaml is ten times as fast, but PyYAML can be built without it.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

KeyPath = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""
Gist = tuple[str, tuple[str, ...]]
"""A digest of what a node says, and the names of its blanks."""


class Node(Struct, eq=False, gc=False):
    content: "str | list[Node] | dict[str, Node] | None"
    """None stands for a key that was left out."""
    file: str
    line: int
    gist: Gist | None = None
    gists: dict[tuple[str, ...], Gist] | None = None
    """Of some of its keys. Both are worked out by `gist` when it is first asked."""

    def child(self, key: str) -> "Node | None":
        return self.content.get(key) if isinstance(self.content, dict) else None


class Unreadable(Exception):
    """The line and the reason."""


def parse(data: bytes, file: str, report: Report) -> Node | None:
    """The file's tree, or None if a fault leaves nothing to go on."""
    try:
        if len(data) > MAX_YAML:
            raise Unreadable(0, f"the file is larger than {MAX_YAML:,} bytes")
        return _Parser(yaml.parse(data, _LOADER), file, report).document()
    except Unreadable as error:
        report.add(file, *error.args)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 0
        start = f" from line {error.context_mark.line + 1}" if error.context_mark else ""
        context = f", {error.context}{start}" if error.context else ""
        report.add(file, line, f"not valid YAML: {error.problem}{context}{_advice(data, line, context)}")
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        report.add(file, line, f"not readable as text ({error.reason}); save the file as UTF-8")
    return None


def _advice(data: bytes, line: int, context: str) -> str:
    """The usual causes, which PyYAML does not name and an editor does not show."""
    near = b"\n".join(data.splitlines()[max(line - 2, 0) : line])
    if b"\t" in near:
        return ". Indent with spaces, not tabs"
    if "\xa0".encode() in near:
        return ". Replace the no-break space on this line or the one before with an ordinary one"
    if b"```" in near:
        return ". Remove the ``` lines"
    if "flow" in context and re.search(rb":\s+#[0-9a-fA-F]{3}", near):
        return ". Quote the colour on this line or the one before, since # starts a comment"
    return ". Inside [ ] or { }, quote text that has {braces}" if "flow" in context else ""


def merged(base: Node, over: Node, report: Report) -> Node:
    """`base` with the changes in `over`: mappings merge, `none` removes a key, and the rest replaces."""
    if not isinstance(base.content, dict) or not isinstance(over.content, dict):
        return over
    report.spend(len(base.content) // 10 + len(over.content))
    content = dict(base.content)
    for key, node in over.content.items():
        if node.content == "none":
            content.pop(key, None)
        else:
            content[key] = merged(content[key], node, report) if key in content else node
    return Node(content, base.file, base.line)


class _Parser:
    def __init__(self, events: Iterator[Any], file: str, report: Report) -> None:
        self._events = events
        self._file = file
        self._report = report
        self._values = 0

    def document(self) -> Node:
        next(self._events)
        if isinstance(next(self._events), yaml.StreamEndEvent):
            raise Unreadable(1, "the file is empty")
        root = self._node(next(self._events), 1)
        next(self._events)
        if not isinstance(event := next(self._events), yaml.StreamEndEvent):
            raise Unreadable(event.start_mark.line + 1, "a second YAML document starts here")
        if not isinstance(root.content, dict):
            raise Unreadable(root.line, "expected lines of 'key: value'")
        return root

    def _node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        self._values += 1
        if self._values > MAX_VALUES:
            raise Unreadable(line, f"more than {MAX_VALUES:,} keys and values")
        if isinstance(event, yaml.AliasEvent):
            raise Unreadable(line, "YAML aliases are not allowed; share keys with 'kinds' or 'each'")
        if event.tag:
            self._report.add(self._file, line, "YAML tags are not allowed; quote text that starts with '!'")
        if isinstance(event, yaml.ScalarEvent):
            text, controls = CONTROL.subn("", composed(event.value))
            if controls:
                self._report.add(self._file, line, "text may not hold control characters")
            return Node(text, self._file, line)
        if depth > MAX_DEPTH:
            raise Unreadable(line, f"nested more than {MAX_DEPTH} deep")
        children = []
        while not isinstance(child := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(child, depth + 1))
        is_list = isinstance(event, yaml.SequenceStartEvent)
        return Node(children if is_list else self._mapping(children), self._file, line)

    def _mapping(self, children: list[Node]) -> dict[str, Node]:
        mapping: dict[str, Node] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            name = key.content
            if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME:
                self._report.add(self._file, key.line, f"a key must be text of 1 to {MAX_NAME} characters")
            elif name in mapping:
                message = f"'{name}' is given twice, first on line {mapping[name].line}"
                self._report.add(self._file, key.line, message)
            else:
                value.line = key.line
                mapping[name] = value
        return mapping
