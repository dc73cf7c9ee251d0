"""A screen reader can name the controls of the editor."""

# ruff: noqa: F811

from tests.designer.drafter import draft, studio  # noqa: F401
from tests.table.test_keyboard import nameless


def test_the_editor(draft):
    assert nameless(draft("format: 1\nname: Pegs\npieces: {peg: {size: 10}}\n").window) == []
