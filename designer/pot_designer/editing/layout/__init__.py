"""The editor of a card's layout."""

from pot_designer.editing.layout.editor import LayoutEditor

__all__ = ["LayoutEditor"]
