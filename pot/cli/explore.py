"""Search a game for a win, a dead end or any position, or count its sequences of moves."""

import argparse
import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pot.bots.levels import Level
from pot.cli.choices import add_game, add_game_choices, chosen_options
from pot.cli.display import need_display
from pot.cli.output import check_output, say
from pot.cli.progress import on_terminal
from pot.cli.replay import show_record
from pot.errors import PotError
from pot.rules.words import counted

if TYPE_CHECKING:
    from pot.runner.loading import Variant
    from pot.runner.searching import Question

MAX_DEPTH = 100
"""Of a count."""
_BOT = Level("default", iterations=32)
_LEAST = {"depth": 0, "states": 1, "seconds": 0.001, "megabytes": 1, "luck": 0}
_MOST = 10**9


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser, saved=True)
    goal = parser.add_argument_group("the question").add_mutually_exclusive_group(required=True)
    goal.add_argument("--win", action="store_true", help="can the seat win?")
    goal.add_argument("--over", action="store_true", help="can the game end?")
    goal.add_argument("--stuck", action="store_true", help="can a seat have no move, or the game no end?")
    goal.add_argument("--where", metavar="CONDITION", help="can this be true? (for written rules)")
    goal.add_argument("--count", type=int, metavar="DEPTH", help="how many sequences of so many moves?")
    add_game_choices(parser)
    add = parser.add_argument
    add(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="for the deal, and for luck that is not tried in every way",
    )
    add("--turn", type=int, metavar="N", help="start at that turn of a game among bots; -1 is its last")
    add("--seat", help="whose win, turn and point of view, by name or number (default: the one to move)")
    add("--this-turn", action="store_true", help="only that seat moves")
    order = parser.add_mutually_exclusive_group().add_argument
    order("--order", choices=("breadth", "depth", "best"), help="of the search (default: breadth)")
    order("--best", metavar="NUMBER", help="best first, by this phrase of written rules")
    add("-o", "--output", type=Path, metavar="FILE.potline", help="the replay (default: GAME.potline)")
    add("--show", action="store_true", help="open the replay in a window")
    add("--json", action="store_true", help="print JSON, and write a replay only with -o or --show")
    add = parser.add_argument_group("limits").add_argument
    add("--depth", type=int, metavar="N", help="actions in a line (default: any number)")
    add("--states", type=int, metavar="N", help="different positions (default: 1,000,000)")
    add("--seconds", type=float, metavar="N", help="of searching (default: 60)")
    add("--megabytes", type=int, metavar="N", help="of memory (default: 1,000)")
    add("--luck", type=int, metavar="N", help="falls of an action's luck to try; 0 avoids luck (default: 36)")


def run(args: argparse.Namespace) -> int:
    from pot.runner.exploring import count

    if args.count is None:
        return _search(args)
    if not 0 <= args.count <= MAX_DEPTH:
        raise PotError(f"The depth is from 0 to {MAX_DEPTH}, not {args.count}.")
    searching = *_LEAST, "seat", "order", "best", "output"
    if args.this_turn or args.show or any(getattr(args, name) is not None for name in searching):
        raise PotError("--count counts every sequence, so it takes no limits, seat, order or replay.")
    loaded, start, _ = _opening(args)
    with on_terminal() as show:
        found = count(loaded.rules, args.count, args.seed, lambda done, of: show(done, of, "Openings"), start)
    print(
        json.dumps({"count": found, "depth": args.count}) if args.json else f"{found:,} at depth {args.count}"
    )
    return 0


def _search(args: argparse.Namespace) -> int:
    from pot.runner import answers, lines
    from pot.runner.loading import short_name
    from pot.runner.records import RecordFile
    from pot.runner.searching import Limits, Search

    given = {name: value for name in _LEAST if (value := getattr(args, name)) is not None}
    for name, value in given.items():
        if not _LEAST[name] <= value <= _MOST:
            raise PotError(f"--{name} is from {_LEAST[name]} to {_MOST:,}, not {value}.")
    if args.output:
        if not lines.is_line(args.output):
            raise PotError(f"Cannot write {args.output}: name a {lines.SUFFIX} file.")
        check_output(args.output, lines.SUFFIX)
    if args.show:
        need_display()
    (loaded, start, dealt), limits = _opening(args), Limits(**given)
    question, wanted = _question(args, loaded, start)
    with on_terminal() as show:
        answer = Search(loaded.rules, question, limits, args.seed).run(start, lambda n: show(n, 0, "States"))
    if args.stuck and answer.verdict == "found":
        wanted = "the game can no longer end" if answer.trapped else "a seat has no move"
    headline, path = answers.headline(answer, wanted, limits), None
    if answer.verdict in ("found", "fault") and (args.output or args.show or not args.json):
        path = args.output or Path(short_name(loaded.package) + lines.SUFFIX)
        title = f"a line in which {'the rules then fail' if answer.fault else wanted}"
        lines.write_line(path, loaded, title, start, answer.line)
    notes = answers.cautions(loaded, question, limits, answer, dealt)
    told = [*zip(answer.line, lines.told(loaded, start, answer.line), strict=True)]
    if args.json:
        line = [{"seat": play.seat, "words": words, "luck": play.luck} for play, words in told]
        more = {"line": line, "answer": headline, "notes": notes, "replay": path and str(path)}
        print(json.dumps(answer._asdict() | more | {"limits": limits._asdict()}))
    else:
        say(headline)
        for number, (play, words) in enumerate(told, 1):
            say(
                f"{number:3}. {loaded.game.seats[play.seat - 1].name} {words}"
                + " (by luck)" * bool(play.luck)
            )
        reach = f"{counted(answer.states, 'state')}, to depth {answer.depth:,}"
        work = f"Searched {reach}, in {answer.seconds:.1f} s."
        say(*notes, work, *([f"Wrote {path}. To watch it: pot replay {path} --show"] if path else []))
    return show_record(RecordFile(path)) if args.show and path else int(answer.verdict == "fault")


def _opening(args: argparse.Namespace) -> tuple["Variant", Any, str]:
    """The game, the state to start from, and a word on the luck that chose it."""
    from pot.client import saves
    from pot.runner.loading import variant
    from pot.runner.matches import Fixture
    from pot.runner.questions import at_turn, is_dealt, saved_state

    package, seats, options, saved = saves.load(args.game, args.seats, chosen_options(args))
    if saved and args.turn is not None:
        raise PotError("A saved table is searched from where it stands, so it takes no --turn.")
    if saved:
        return *saved_state(package, saved), ""
    if args.turn == 0:
        raise PotError("Turns count from 1, or back from -1.")
    loaded, turn = variant(package, seats, options), args.turn or 1
    start = at_turn(Fixture(args.game, (_BOT,), seats, options, args.seed), loaded, turn)
    if turn != 1:
        return loaded, start, f"It starts in the bots' game of --seed {args.seed}, at --turn {turn}."
    return (
        loaded,
        start,
        f"It starts from one deal only, that of --seed {args.seed}." * is_dealt(loaded.rules),
    )


def _question(args: argparse.Namespace, loaded: "Variant", start: Any) -> tuple["Question", str]:
    from pot.runner import questions
    from pot.runner.searching import Question

    rules, actors = loaded.rules, loaded.rules.actors(start)
    seat = questions.seat_named(loaded, args.seat) if args.seat else next(iter(actors), 1)
    name = loaded.game.seats[seat - 1].name
    if args.this_turn and actors and seat not in actors:
        raise PotError(f"It is not the turn of seat {seat}.")
    if args.where is not None:
        goal, wanted = questions.asked(loaded, args.where, "yes/no", seat), f"`{args.where}` holds for {name}"
    elif args.win:
        goal, wanted = partial(questions.has_won, rules, seat), f"{name} wins"
    elif args.over:
        goal, wanted = partial(questions.is_over, rules), "the game is over"
    else:
        goal, wanted = partial(questions.is_stuck, rules), "the game is stuck"
    worth = None
    if args.best is not None:
        worth = questions.asked(loaded, args.best, "number", seat)
    elif args.order == "best":
        worth = questions.guessed(loaded, seat, start)
    question = Question(
        goal, "best" if worth else args.order or "breadth", worth, seat * args.this_turn, args.stuck
    )
    return question, wanted + " this turn" * args.this_turn + " without luck" * (args.luck == 0)
