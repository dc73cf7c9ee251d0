"""All that the editor learns from one version of the text. It is slow, and needs no window."""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from pot.errors import PotError, hint
from pot.package import Package, printable
from pot.package.faults import Report
from pot.package.sources import MANIFEST
from pot.package.tree import parse as parse_yaml
from pot.rules.written.flaws import Flaw
from pot.rules.written.limits import MAX_FILE
from pot.rules.written.names import offered
from pot.rules.written.parsing import Tree, parse
from pot.rules.written.program import Program
from pot.rules.written.vocabulary import Word
from pot.rules.written.wording import plain
from pot.table.writing.examples import starting_points


class Subject(NamedTuple):
    """The game that the rules are for."""

    package: Package
    seats: int
    options: Mapping[str, str]

    def flaws(self, text: str) -> list[Flaw]:
        return self.package.check_rules(text, self.seats, self.options)


class Problem(NamedTuple):
    flaw: Flaw
    text: str
    cure: str
    """The word that was probably meant, if the flaw is in the text itself."""


class Reading(NamedTuple):
    text: str
    subject: Subject | None
    tree: Tree
    problems: list[Problem]
    program: Program | None
    names: list[Word]
    sentences: list[tuple[int, str]]
    examples: dict[str, str]
    """By title, while there is no statement. Each is sound in this game."""


def read(text: str, subject: Subject | None) -> Reading:
    """Without a game, only the grammar can be checked."""
    within = text if len(text) <= MAX_FILE else ""
    tree, program = parse(within), None
    flaws = subject.flaws(text) if subject else tree.flaws
    if subject and (old := _with_rules(subject.package).program(subject.seats, subject.options)):
        program = Program(tree, old.setting.parts)
    names = [*offered(program.book)] if program else []
    examples = starting_points(program.setting) if program and not (tree.sentences or flaws) else {}
    sound = {title: each for title, each in examples.items() if subject and not subject.flaws(each)}
    return Reading(text, subject, tree, [*map(_problem, flaws)], program, names, plain(within), sound)


@lru_cache(1)
def _with_rules(package: Package) -> Package:
    """Only a package that has rules says what it gives them."""
    if package.written:
        return package
    try:
        return (_unrefereed(package) if package.referee else package).rewritten("")
    except PotError:
        return package


def _unrefereed(package: Package) -> Package:
    """Nobody reads its manifest, so that is written anew as JSON, which is YAML too."""
    root = parse_yaml(package.files[MANIFEST], MANIFEST, Report())
    assert root and isinstance(root.content, dict)
    del root.content["referee"]
    manifest = json.dumps(root, default=lambda node: node.content, ensure_ascii=False)
    return package.revised({MANIFEST: manifest.encode()})


def _problem(flaw: Flaw) -> Problem:
    source = flaw.source
    place = f"{source.file}, line {source.row}, under {source.heading}" if source.row else f"Line {flaw.line}"
    close = [] if source.row else get_close_matches(flaw.word, flaw.known, n=1)
    advice = "" if close else hint(flaw.word, flaw.known)
    return Problem(flaw, printable(f"{place}: {flaw.cause}{advice}"), "".join(close))
