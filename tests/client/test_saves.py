"""A table is saved to a file, and goes on elsewhere. The file is a stranger's.

`python -m tests.client.test_saves` writes the fixture anew, which is right only while no release reads it.
"""

import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from pot.client import RefusedError, background, host, join, saves
from pot.client.opening import open_table
from pot.client.words import Teller
from pot.engine import saving
from pot.engine.journal import Snapshot
from pot.engine.players import Sit
from pot.engine.sitting import Sitting
from pot.errors import PotError
from pot.model import requests
from pot.model.sight import whole_view
from pot.model.state import EVERYONE
from pot.protocol.invite import Invite
from tests.serving import write_game

FIXTURE = Path(__file__).with_name("format-1.potsave")


def play(ann):
    ann.deal("deck", 2)
    ann.ask(requests.Draw("deck", 2, "table", (-300, 300)))
    ann.ask(requests.Group([card.handle for card in ann.table[-2:]]))
    ann.ask(requests.Draw("chips", 2, "table"))
    ann.ask(requests.Seal([ann.hand[0].handle]))
    for request in requests.SetClocks(60), requests.WriteScore(0, 2, 26), requests.WriteLabel("Pot", 0, 200):
        ann.ask(request)


def picture(player):
    view = player.view
    pieces = [
        (player.name_of(piece), piece.x, piece.y, piece.details) for piece in player.table + player.hand
    ]
    return player.seat, pieces, view.summaries, view.piles, view.notes


def saved(ann, bob, path, agree=True):
    with ThreadPoolExecutor() as pool:
        voting = pool.submit(bob.vote, agree)
        try:
            ann.save(path)
        finally:
            voting.result()


def test_a_saved_table_goes_on_at_another_server_with_each_player_in_their_seat(invite, tmp_path):
    path = tmp_path / "evening.potsave"
    with join(invite, "Ann") as ann, join(invite, "Bob") as bob:
        play(ann)
        with pytest.raises(RefusedError, match="did not agree"):
            saved(ann, bob, path, agree=False)
        assert not path.exists()
        saved(ann, bob, path)
        assert bob.log[-1] == "South saved the table, with all its secrets"

        with host(path, name="bob") as north, join(north.invite, "Cy") as cy, join(cy.invite, "Ann") as south:
            assert (picture(south), picture(north), cy.seat) == (picture(ann), picture(bob), 0)
            assert south.view.pieces.keys().isdisjoint(ann.view.pieces)
            assert "North was played by Bob when this table was saved" in south.log
            north.ask(requests.Seal())
            assert north.log[-1].startswith("South chose")
            assert north.draw("deck")


def test_a_friend_under_another_name_watches_until_they_choose_their_seat(server):
    with host(FIXTURE, name="Robert", server=server.invite) as bob:
        assert (bob.seat, bob.hand) == (0, [])
        bob.ask(Sit(2))
        assert len(bob.hand) == 2


def test_a_save_of_format_1_opens(server):
    with host(FIXTURE, name="Ann", server=server.invite) as ann:
        assert (ann.seat, len(ann.hand), ann.view.summaries["deck"].count) == (1, 1, 2)
        assert [summary.count for name, summary in ann.view.summaries.items() if name in ann.view.piles] == [
            2
        ]
        assert {key.partition(":")[0] for key in ann.view.notes} == {"clocks", "score", "label", "ready"}
        assert [ann.name_of(piece) for piece in ann.table].count("chip") == 3


def test_no_key_or_token_travels_so_each_copy_has_its_own_luck(server):
    table = json.loads(ZipFile(FIXTURE).read("table.json"))
    assert list(table) == list(saving.SavedTable.__struct_fields__)
    assert [set(each) for each in table["players"]] == [{"name", "seats"}] * 2
    deals = set()
    for _ in range(3):
        with host(FIXTURE, name="Ann", server=server.invite) as ann:
            ann.ask(requests.Reset())
            deals.add(tuple(card.face for card in ann.draw("deck", 8)))
    assert len(deals) > 1


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "table.potsave"
    path.write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PotError, match="No space left"):
        saves.write(path, saves.read(FIXTURE))
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"earlier")


def test_death_during_a_save_leaves_the_earlier_file_whole(tmp_path):
    path = tmp_path / "table.potsave"
    path.write_bytes(b"earlier")
    script = """
import os, sys, pathlib, pot.client.saves as saves
save = saves.read(pathlib.Path(sys.argv[1]))
type(save.package).zipped = lambda self: os._exit(9)
saves.write(pathlib.Path(sys.argv[2]), save)
"""
    assert subprocess.run([sys.executable, "-c", script, FIXTURE, path]).returncode == 9
    assert path.read_bytes() == b"earlier"


def altered(folder, change, method=ZIP_DEFLATED):
    with ZipFile(FIXTURE) as old, ZipFile(folder / "altered.potsave", "w", method) as new:
        table = json.loads(old.read("table.json"))
        change(table)
        new.writestr("table.json", json.dumps(table))
        new.writestr("package.pot", old.read("package.pot"))
    return folder / "altered.potsave"


def piece(field, value):
    """Change the last piece, which is a chip on the table."""
    return lambda table: table["pieces"][-1].__setitem__(saving.Piece.__struct_fields__.index(field), value)


FAULTS = {
    "newer POT": lambda table: table.update(format=2),
    "not the one that it was played with": lambda table: table.update(package="0" * 64),
    "players, not 3": lambda table: table.update(seats=3),
    "Expected `array`": lambda table: table.update(pieces=None),
    "piece 0 is missing": lambda table: table["pieces"].pop(0),
    "piece 0 is there twice": lambda table: table["pieces"].append(table["pieces"][0]),
    "not of this game": piece("kind", 0),
    "where no piece can be": piece("place", "chips"),
    "no side -1": piece("side", -1),
    "off the table": piece("x", 1e30),
    "seat that the game lacks": piece("shown", 1),
    "nobody's sealed choice": piece("sealed", 2),
    "cannot have 1 for 'life'": piece("marks", {"life": 1}),
    "no name for a pile": lambda table: table["piles"][0].update(name="pile:x"),
    "'turn' is out of range": lambda table: table["notes"].append({"note": "turn", "seat": 5}),
    "names what the game lacks": lambda table: table["log"].append(
        {"verb": "move", "seat": 1, "faces": [99]}
    ),
    "serialize ints": lambda table: table["notes"].append({"note": "variables", "values": {"a": [2**64]}}),
    "seat 1 is there twice": lambda table: table["players"][1].update(seats=[1]),
    "over 24 MB": lambda table: table.update(padding=" " * saving.MAX_SAVED),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_save_is_refused_with_the_cause(fault, tmp_path):
    with pytest.raises(PotError, match=fault):
        saves.read(altered(tmp_path, FAULTS[fault]))


def test_a_file_that_is_no_save_is_refused(tmp_path):
    with pytest.raises(PotError, match="compressed in an unusual way"):
        saves.read(altered(tmp_path, len, ZIP_BZIP2))
    path, data, rng = tmp_path / "cut.potsave", FIXTURE.read_bytes(), Random(0)
    with pytest.raises(PotError, match="No such file"):
        saves.read(path)
    path.write_bytes(data[:-30])
    with pytest.raises(PotError, match="cut short"):
        saves.read(path)
    for at in [*range(60), *range(len(data) - 140, len(data))]:
        path.write_bytes(data[:at] + rng.randbytes(1) + data[at + 1 :])
        with suppress(PotError):
            saves.read(path)


def test_whatever_passes_the_check_can_be_shown_and_told():
    package, _ = saves.read(FIXTURE)
    text, game, rng = ZipFile(FIXTURE).read("table.json"), package.game(2), Random(0)
    values = [
        -1,
        0,
        1,
        2,
        3,
        999,
        2**63,
        1e300,
        None,
        "",
        "deck",
        "hand:2",
        "pile:1",
        "undo",
        "undo:",
        [],
        [9],
    ]
    for _ in range(3000):
        holder = table = json.loads(text)
        key = rng.choice(["pieces", "piles", "notes", "log", "players"])
        while holder[key] and isinstance(holder[key], list | dict):
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice(values)
        with suppress(PotError):
            snapshot = saving.restored(game, saving.decode(json.dumps(table).encode()), b"key")
            sitting = Sitting(game, b"key", msgpack.decode(msgpack.encode(snapshot), type=Snapshot))
            assert all(map(Teller(game, [1]).tell, whole_view(sitting.table, EVERYONE, sitting.log).events))


def test_the_server_checks_a_save_for_itself(server):
    package, table = saves.read(FIXTURE)
    for seats, sent, fault in (2, replace(table, pieces=table.pieces[1:]), "missing"), (4, table, "another"):
        opening = partial(open_table, background.reactor(), Invite.parse(server.invite), package, seats, {})
        with pytest.raises(PotError, match=fault):
            background.run(partial(opening, sent)).result()


def test_pot_play_tells_what_is_wrong_with_a_save(tmp_path):
    path = altered(tmp_path, FAULTS["piece 0 is missing"])
    done = subprocess.run([sys.executable, "-m", "pot", "play", path], capture_output=True, text=True)
    assert done.returncode and "piece 0 is missing" in done.stderr and "Traceback" not in done.stderr


if __name__ == "__main__":
    with (
        TemporaryDirectory() as scratch,
        host(write_game(Path(scratch)), 2, name="Ann") as first,
        join(first.invite, "Bob") as second,
    ):
        play(first)
        saved(first, second, FIXTURE)
