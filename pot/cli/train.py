"""Train a bot by Q-learning, and write a policy that can be given as a bot's name."""

import argparse
import json
import sys
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from pot.bots.levels import LEVELS, Level
from pot.cli.choices import add_game, add_game_choices, chosen_options
from pot.cli.effort import add_seed_and_jobs, check_counts
from pot.cli.output import check_output, say
from pot.errors import PotError
from pot.whole import write_whole

if TYPE_CHECKING:
    from pot.runner.loading import Variant
    from pot.runner.policies import Policy

SECONDS, COMBINE, ITERATIONS = 60, 2, 20


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="the policy (default: GAME.json)")
    add_game_choices(parser)
    parser.add_argument("--games", type=int, metavar="N", help="stop after so many")
    parser.add_argument(
        "--seconds", type=float, help=f"stop after so long (default: {SECONDS}, with no --games)"
    )
    parser.add_argument("--against", metavar="BOT", help="the bot in the other seats (default: self)")
    parser.add_argument(
        "--combine",
        type=int,
        choices=range(5),
        metavar="N",
        help=f"features to a key, up to 4, or 0 for exact states (default: {COMBINE})",
    )
    again = parser.add_mutually_exclusive_group()
    again.add_argument("--resume", action="store_true", help="go on training the policy in FILE")
    again.add_argument("--force", action="store_true", help="replace FILE and its plot")
    parser.add_argument(
        "--plot", type=Path, metavar="FILE.svg", help="the learning curve (default: beside FILE)"
    )
    add_seed_and_jobs(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from msgspec.json import encode

    from pot.runner.loading import Kept, short_name, variant
    from pot.runner.matches import Fixture
    from pot.runner.training import SELF, plot, train

    check_counts(args, "games", "seconds", "jobs")
    game = Kept(args.game)
    loaded = variant(game.package, args.seats, chosen_options(args))
    path: Path = args.output or Path(f"{short_name(loaded.package)}.json")
    check_output(path)
    policy = _policy(args, path, loaded)
    if (drawing := args.plot or path.with_suffix(".svg")).resolve() == path.resolve():
        raise PotError(f"The policy and its plot cannot both be {path}.")
    check_output(drawing, ".svg")
    if drawing.exists() and not (args.plot or args.resume or args.force):
        raise PotError(f"{drawing} exists. Name another --plot, or replace it by --force.")
    yardstick = "random" if policy.against == SELF else policy.against
    level = LEVELS.get(yardstick) or Level(yardstick, iterations=ITERATIONS)
    fixture = Fixture(game, (level,), args.seats, policy.options, args.seed)
    start, seconds, saved = monotonic(), args.seconds or (0 if args.games else SECONDS), None
    with suppress(KeyboardInterrupt):
        for point in train(policy, fixture, args.games or sys.maxsize // 2, args.jobs):
            write_whole(path, encode(policy))
            write_whole(drawing, plot(policy, yardstick).encode())
            saved, spent = point, monotonic() - start
            score = f"score {point.score:,.3f} ± {point.margin:,.3f}"
            print(
                f"{spent:4.0f} s {point.games:11,} games  {score}  exploring {point.explored:.0%}",
                file=sys.stderr,
            )
            if 0 < seconds <= spent:
                break
    if not saved:
        return 130
    if args.json:
        files = {"policy": str(path), "plot": str(drawing)}
        print(json.dumps(files | {"games": saved.games, "score": saved.score, "margin": saved.margin}))
    else:
        say(f"Wrote {path} after {saved.games:,} games, and its curve against {yardstick} in {drawing}.")
    return 0


def _policy(args: argparse.Namespace, path: Path, loaded: "Variant") -> "Policy":
    from pot.runner.policies import read, untrained
    from pot.runner.training import SELF

    against = args.against or SELF
    if not args.resume:
        if path.exists() and not args.force:
            raise PotError(f"{path} exists. Go on with it by --resume, or replace it by --force.")
        return untrained(loaded, COMBINE if args.combine is None else args.combine, against)
    policy = deepcopy(read(path, loaded))
    if args.combine not in (None, policy.combine):
        raise PotError(f"{path} was trained with --combine {policy.combine}, which cannot change.")
    # A bot's name can run code, so it is never taken from the file.
    if not args.against and policy.against != SELF:
        raise PotError(f"{path} was trained against {policy.against!r:.80}. Say --against again.")
    policy.against = against
    policy.options |= chosen_options(args)
    return policy
