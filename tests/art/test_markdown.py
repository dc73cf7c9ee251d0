"""The limits on what is set as Markdown."""

from PySide6.QtGui import QFont

from pot.art import typeset


def test_a_page_with_too_many_items_is_left_as_typed(qapp):
    page = "- a\n\n>1. b\n\n" * 2000

    assert typeset(page, QFont()).toPlainText().startswith("a")
    assert typeset(page + "* c", QFont()).toPlainText().startswith("- a")


def test_a_table_with_too_many_cells_is_left_as_typed(qapp):
    page = "|a|b|c|d|\n|-|-|-|-|\n" + "\n" * 998

    assert "|" not in typeset(page, QFont()).toPlainText()
    assert "|" in typeset(page + "\n", QFont()).toPlainText()
