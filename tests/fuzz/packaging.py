"""What the fuzzers of packages share: all that is done with one that has been accepted."""

import os
from contextlib import contextmanager, suppress

from PySide6.QtGui import QGuiApplication

from pot.art import Painter
from pot.engine.referee import Referee, position_in
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.draft import Draft
from pot.model.sight import whole_view
from pot.package import PackageError
from pot.rules.coding import encode
from pot.rules.contract import RuleError


def application():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    return QGuiApplication.instance() or QGuiApplication([])


@contextmanager
def told():
    """A refusal must name a file and a cause, in words that any terminal can show."""
    try:
        yield
    except PackageError as error:
        assert error.faults and all(fault.file and fault.message for fault in error.faults)
        assert all(line.encode() and len(line) < 3000 for line in str(error).split("\n")), str(error)[:500]
        raise


def use(package, random):
    """Sets it up for every number of seats, sends and draws it, and plays its written rules a little."""
    options = {name: random.choice(choices) for name, choices in package.options.items()}
    for seats in package.seats:
        game = package.game(seats, options)
        encode(whole_view(set_up(game, Chance(b"", 0)), 2))
    painter = Painter(package, random.choice(["", *package.skins]))
    for face in random.sample(game.faces, min(len(game.faces), 4)):
        assert not painter.image(face, 100 / max(face.width, face.height)).isNull()
    if package.written and package.module:
        referee(package, seats, random)


def referee(package, seats, random):
    """A few moves at a table. Only a RuleError may end it early."""
    table, judge = set_up(package.game(seats), Chance(b"", 0)), Referee(package.module)
    with suppress(RuleError):
        table.apply(judge.begin(table, package.chosen({}), Chance(b"", 0)))
        for number in range(1, 9):
            if position_in(table).steps:
                judge.step(draft := Draft(table, 1, Chance(b"", number)))
            elif choices := [each for each in judge.choices(table).items() if each[1].gestures]:
                seat, (_, gestures, _) = choices[0]
                judge.act(draft := Draft(table, seat, Chance(b"", number)), random.choice(gestures), ())
            else:
                return
            table.apply(draft.changes())
