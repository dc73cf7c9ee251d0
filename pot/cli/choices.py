"""The options by which several commands choose a game, and a variant of it."""

import argparse


def add_game(parser: argparse.ArgumentParser, saved: bool = False) -> None:
    last = ", a URL or a saved table" if saved else " or a URL"
    parser.add_argument("game", metavar="GAME", help=f"a name from `pot games`, a folder, a .pot file{last}")


def add_game_choices(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seats", type=int, metavar="N", help="the number of players")
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=CHOICE",
        help="one of the game's options, as `pot inspect` lists them",
    )


def chosen_options(args: argparse.Namespace) -> dict[str, str]:
    return dict(args.option)


def _option(text: str) -> tuple[str, str]:
    name, equals, choice = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=CHOICE, not {text!r}")
    return name.strip(), choice.strip()
