"""Saved tables: the file, and the table in it. One that a server takes must be fit to play on."""

from base64 import b64decode, b64encode
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from pot.client import saves
from pot.client.words import Teller
from pot.engine import answering, refereeing, saving
from pot.engine.journal import Entry
from pot.engine.pressing import Press
from pot.engine.refereeing import Act
from pot.engine.sitting import Sitting
from pot.engine.undoing import Undo
from pot.errors import PotError
from pot.model.notes import POSITION
from pot.model.sight import whole_view
from pot.model.view import View
from pot.protocol.rulebook import referee_for
from pot_server import resuming
from pot_server.journals import Header
from tests.fuzz.calling import damaged
from tests.fuzz.mutate import mutate_bytes
from tests.randomplay import random_request
from tests.simulation.checks import check_pieces
from tests.simulation.evening import Evening

_STORED = sorted(Path(__file__).parents[1].glob("stored/*/*.potsave"))
_PLAYED = ("homely", False), ("hearts", True), ("chess", True), ("duel", False)


def case(random):
    if random.random() < 0.1:
        with TemporaryDirectory() as folder:
            path = Path(folder, "table.potsave")
            path.write_bytes(mutate_bytes(random, random.choice(_STORED).read_bytes()))
            package, table = saves.read(path)
            data = json.encode(table)
    else:
        package, table = _save(random.choices([*_STORED, *_PLAYED], [*[6] * len(_STORED), 9, 1, 1, 1])[0])
        data = _damaged(random, table)
    header = Header(package.hash, table.seats, package.chosen(table.options), bytes(32), False)
    snapshot = resuming.decoded(resuming.encoded_set_up(package, header, data))
    try:
        sitting = Sitting(package.game(header.seats, header.options), header.share, snapshot)
        sitting.referee = referee_for(package, header.seats, header.options)
        _play_on(random, sitting)
        saving.check(sitting.table.game, saving.saved(sitting, package.hash, header.options, 9))
    except PotError as error:
        raise AssertionError("it was taken, and then found wanting") from error


@cache
def _save(source):
    if isinstance(source, Path):
        return saves.read(source)
    with Evening(2, *source).under_way() as evening:
        evening.play_on(150)
        room = evening.server.tables.rooms[evening.table]
        return room.package, saving.saved(room.sitting, room.package.hash, room.header.options, room.clock())


def _damaged(random, table):
    """One part, so that each has its turn however many pieces there are."""
    tree = json.decode(json.encode(table))
    position = next((note for note in tree["notes"] if note["note"] == POSITION), None)
    if position and random.random() < 0.3:
        position["state"] = b64encode(damaged(random, json.decode(b64decode(position["state"])))).decode()
        return json.encode(tree)
    part = random.choice([*tree, *["pieces", "notes", "log", "piles"] * 3])
    rest = json.encode({key: value for key, value in tree.items() if key != part})
    return b'{"%b":%b,%b' % (part.encode(), damaged(random, getattr(table, part)), rest[1:])


def _play_on(random, sitting):
    table, game = sitting.table, sitting.table.game
    _apply(sitting, refereeing.recover(sitting, 0, 0))
    _apply(sitting, answering.join(sitting, "token", "Zed", "all", set(), 0))
    player = sitting.players.with_token("token")
    for now in range(8):
        _apply(sitting, refereeing.tick(sitting, now))
        seat = random.choice(player.seats or [1])
        requests = [(seat, each) for each in (random_request(table, random, seat)[1], Undo(), Press("Deal"))]
        legal = [
            (seat, Act(way)) for seat, each in refereeing.choices(sitting).items() for way in each.gestures
        ]
        _apply(
            sitting,
            answering.ask(
                sitting, player, now + 1, *random.choice(legal or requests + requests[:1] * 3), now
            ),
        )
    check_pieces(table)
    seen = whole_view(table, player.viewer, sitting.log)
    Teller(View(game, seen).game, player.seats).tell_all(seen.events)


def _apply(sitting, answer):
    if isinstance(answer, Entry):
        sitting.apply(answer)
