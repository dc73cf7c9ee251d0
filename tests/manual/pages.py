"""The manual's pages, and the blocks of code in them."""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}

_FENCED = r'^ *```(?P<language>\w*)(?: title="(?P<title>.+)")?.*\n(?P<fenced>(?s:.*?))^ *```'
_INDENTED = r"(?<=\n\n)(?P<indented>(?: {4}.*\n)+)"


class Block(NamedTuple):
    page: str
    line: int
    language: str
    title: str
    """The name of the file that it belongs in, if it has one."""
    text: str


def blocks(page: Path) -> list[Block]:
    text = PAGES[page]
    return [
        Block(
            page.name,
            text.count("\n", 0, found.start()) + 1,
            found["language"] or "",
            found["title"] or "",
            dedent(found["indented"]) if found["indented"] else found["fenced"],
        )
        for found in re.finditer(f"{_FENCED}|{_INDENTED}", text, re.MULTILINE)
    ]
