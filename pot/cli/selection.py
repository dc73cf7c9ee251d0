"""The options by which a command picks out a card or a deck."""

import argparse
from collections import Counter
from collections.abc import Collection

from pot.errors import PotError, hint
from pot.model.game import Game, Kind
from pot.package.faults import printable


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--card", metavar="NAME", help="only the piece with this name or key")
    parser.add_argument("--deck", metavar="CONTAINER", help="only what starts in this container")
    parser.add_argument(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="only pieces with this value; repeat it for more fields, or for more values of one",
    )


def is_narrowed(args: argparse.Namespace) -> bool:
    return bool(args.card or args.deck or args.where)


def selected(game: Game, args: argparse.Namespace) -> dict[int, int]:
    """By each chosen kind's number, how many start in play. Raises PotError for an unknown name."""
    counts = Counter(start.kind for start in game.starts)
    kinds = dict(enumerate(game.kinds))
    if args.deck:
        decks = _named(args.deck, game.containers, "container")
        counts = Counter(start.kind for start in game.starts if start.place in decks)
        supplied = {game.containers[deck].supply for deck in decks}
        kinds = {n: kind for n, kind in kinds.items() if n in counts or n in supplied}
    if args.card:
        names = _named(args.card, [name for kind in game.kinds for name in (kind.name, kind.key)], "piece")
        kinds = {n: kind for n, kind in kinds.items() if names & {kind.name, kind.key}}
    known = dict.fromkeys(field for kind in game.kinds for field in _fields(kind))
    wanted: dict[frozenset[str], set[str]] = {}
    for field, value in args.where:
        wanted.setdefault(_named(field, known, "field"), set()).add(value.casefold())
    for fields, values in wanted.items():
        kinds = {
            n: kind
            for n, kind in kinds.items()
            if any(text.casefold() in values for field, text in _fields(kind).items() if field in fields)
        }
    return {n: counts[n] for n in kinds}


def _fields(kind: Kind) -> dict[str, str]:
    return {"name": kind.name, "key": kind.key} | kind.fields


def _named(word: str, known: Collection[str], what: str) -> frozenset[str]:
    """The name as typed, or else those that differ from it only in case."""
    if word in known:
        return frozenset([word])
    if alike := frozenset(name for name in known if name.casefold() == word.casefold()):
        return alike
    raise PotError(printable(f"The game has no {what} '{word}'{hint(word, known)}"))


def _condition(text: str) -> tuple[str, str]:
    field, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write FIELD=VALUE, not {text!r}")
    return field.strip(), value.strip()
