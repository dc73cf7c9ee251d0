"""All that the editor's menus, keys and toolbar can do, in the order of the menus."""

from importlib import import_module

from pot_designer.editing.commands.registry import COMMANDS, Command

__all__ = ["COMMANDS", "Command"]

for _name in "files", "balance", "editing", "adding", "arranging", "viewing":
    import_module(f"{__name__}.{_name}")
