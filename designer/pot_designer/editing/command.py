"""Design a game."""

import argparse
from pathlib import Path

from pot.cli.display import need_display
from pot.cli.loading import loading


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="?",
        metavar="GAME",
        help="a folder to edit, a bundled name or a .pot file to copy, or a file to import",
    )


def run(args: argparse.Namespace) -> int:
    need_display()
    with loading():
        from pot.table.app import App
        from pot_designer.editing.studio import Studio

        studio = Studio(App())
        studio.begin(args.game)
    return studio.app.run()


def imports(path: Path) -> bool:
    """Whether the start window should pass this file on."""
    from pot_designer.importing.dialog import can_import

    return can_import(path)
