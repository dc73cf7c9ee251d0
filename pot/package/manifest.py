"""A package.yaml: what it says of itself, and the game that each of its variants makes."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod

from pot.model.game import MAX_SEATS
from pot.package.builder import SECTIONS, Built, build
from pot.package.faults import BadFile, Report, refuse
from pot.package.files import Files
from pot.package.limits import MAX_AIDS, MAX_COMBINATIONS
from pot.package.memo import Memo
from pot.package.pieces import Pieces
from pot.package.skins import read_skins
from pot.package.sources import MANIFEST, installed
from pot.package.tree import Node, merged
from pot.package.values import Value

_HEADING = (
    *("format", "name", "about", "rules", "referee", "written"),
    *("aids", "skins", "players", "options", "variants"),
)


class Manifest:
    """Raises PackageError if there is no tree to read. Other faults are left in the report."""

    def __init__(self, files: Files, report: Report, earlier: "Manifest | None" = None) -> None:
        self._files = files
        memo = Memo(files, earlier.memo if earlier else None)
        self.memo: Memo = memo
        self._pieces = Pieces(memo)
        self._sets: dict[str, Node | None] = {}
        try:
            if (data := files.take(MANIFEST)) is None:
                raise BadFile("is missing")
        except BadFile as error:
            refuse(MANIFEST, f"the file {error}")
        tree = memo.tree(data, MANIFEST, report)
        root = Value(tree or Node(None, MANIFEST, 0), MANIFEST, {}, report)
        if not root or not _known_format(root):
            report.finish()
        root.allow(_HEADING + SECTIONS)
        root.require("name", "pieces")
        self._tree = root.node
        self.name = root["name"].name()
        self.about = root["about"].name(limit=200)
        self.rules = files.page(root["rules"])
        self.referee = root["referee"].name()
        self.written, self.text = files.text(root["written"])
        root.one_of("referee", "written")
        self.aids = _aids(root["aids"], files)
        self.players = _players(root["players"])
        """The default comes first."""
        self.options = _options(root["options"])
        if len(self.players) * prod(map(len, self.options.values())) > MAX_COMBINATIONS:
            root["options"].fault(f"the player counts and options make over {MAX_COMBINATIONS} combinations")
            report.finish()
        self._check_conditions(root["variants"])

    def combinations(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Every number of players with every choice of options; the default first."""
        for players, choices in product(self.players, product(*self.options.values())):
            yield players, dict(zip(self.options, choices, strict=True))

    def game(self, players: int, options: Mapping[str, str], report: Report) -> Built:
        scope = {**options, "players": str(players)}
        root = _varied(Value(self._tree, MANIFEST, scope, report), SECTIONS)
        sets: dict[str, Value] = {}

        def find_set(value: Value) -> Value:
            if not (tree := self._set(name := value.name(), value)):
                return value.holding(Node(None, MANIFEST, 0))
            if name not in sets:
                sets[name] = _varied(root.holding(tree), ("pieces",))
            return sets[name]

        return build(self.name, root, players, self._pieces, find_set)

    def skins(self, report: Report) -> dict[str, dict[str, str]]:
        """The package's own, and those of the sets that its games have used."""
        trees = filter(None, (self._tree, *self._sets.values()))
        return read_skins((Value(tree, MANIFEST, {}, report)["skins"] for tree in trees), self._files)

    def _set(self, name: str, value: Value) -> Node | None:
        if name and name not in self._sets:
            path = f"sets/{name}/set.yaml"
            value.report.spend(100)
            try:
                data = self._files.take(path)
            except BadFile as error:
                value.fault(f"'{path}' {error}")
                return None
            if data is None:
                value.fault(f"there is no set '{name}'", name, installed("pot.sets"))
                return None
            value.report.spend(len(data) // 4)
            tree = self._sets[name] = self.memo.tree(data, path, value.report)
            if tree and _known_format(root := value.holding(tree)):
                root.allow(("format", "about", "pieces", "skins", "variants"))
        return self._sets.get(name)

    def _check_conditions(self, variants: Value) -> None:
        """A variant that can never apply would otherwise go unchecked and unnoticed."""
        known = {"players": tuple(map(str, self.players)), **self.options}
        for variant in variants.entries():
            variant.require("when")
            variant["when"].allow(known)
            for name, wanted in variant["when"].items():
                for word in wanted.words() if name in known else ():
                    if word not in known[name]:
                        wanted.fault(f"'{name}' is never '{word}'", word, known[name])


def with_key(manifest: bytes, pair: str) -> bytes:
    """A sound package.yaml with one more key at its top."""
    head = re.match(
        rb"(?:\xef\xbb\xbf)?(?:[ \t\r]*+(?:[#%].*|---[ \r]*+(?:#.*)?)?\n)*+(?:--- +)?( *)(\{?)", manifest
    )
    assert head
    end = b", " if head[2] else b"\n" + head[1]
    return manifest[: head.end()] + pair.encode() + end + manifest[head.end() :]


def _varied(root: Value, sections: tuple[str, ...]) -> Value:
    """The tree with every variant that applies merged in, in order."""
    tree = root.node
    for variant in root["variants"].entries():
        variant.allow(("when", *sections))
        conditions = variant["when"].items()
        if variant.is_mapping and all(root.scope.get(name) in each.words() for name, each in conditions):
            tree = merged(tree, variant.node, root.report)
    return root.holding(tree)


def _known_format(root: Value) -> bool:
    if root.require("format") and (number := root["format"].name("1")) != "1":
        root["format"].fault(f"this is format '{number}', and this version of POT reads only format 1")
        return False
    return True


def _aids(value: Value, files: Files) -> dict[str, str]:
    entries = value.items()
    if len(entries) > MAX_AIDS:
        value.fault(f"there may be at most {MAX_AIDS} aids")
    return {
        title: (files.page(entry) if files.path(entry).lower().endswith(".md") else files.picture(entry))
        or ""
        for title, entry in entries[:MAX_AIDS]
    }


def _players(value: Value) -> tuple[int, ...]:
    counts = {str(count): count for count in range(1, MAX_SEATS + 1)}
    words = value.words()
    if value and not (words and set(words) <= set(counts)):
        value.fault(f"'players' must be numbers from 1 to {MAX_SEATS}, such as 2, [2, 4] or 2..5")
    return tuple(dict.fromkeys(counts[word] for word in words if word in counts)) or (2,)


def _options(value: Value) -> dict[str, tuple[str, ...]]:
    options = {}
    for name, entry in value.items():
        choices = tuple(entry.words())
        if name in ("players", "index", "key", "name", "seat"):
            entry.fault(f"an option cannot be called '{name}'")
        elif len(choices) < 2 or len(set(choices)) < len(choices):
            entry.fault(f"the option '{name}' needs two or more choices, all different")
        else:
            options[name] = choices
    return options
