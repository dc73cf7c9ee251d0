"""A database that an earlier server wrote still resumes.

`python -m tests.server.test_format` writes it anew, which is right only while no release has its format.
"""

import gzip
import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pot.client import join
from pot.engine.players import Sit
from pot.model import requests
from pot.protocol.invite import Endpoint, Invite
from tests.serving import Served, write_game

DATABASE = Path(__file__).with_name("format-1.sqlite.gz")
EXPECTED = Path(__file__).with_name("format-1.json")
TOKEN = "a token that opens a seat"


def picture(player):
    pieces = [f"{player.name_of(each)} {each.x:g},{each.y:g}" for each in player.hand + player.table]
    return {"seat": player.seat, "pieces": pieces, "deck": player.view.summaries["deck"].count}


def test_a_table_stored_in_format_1_resumes(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "pot.sqlite").write_bytes(gzip.decompress(DATABASE.read_bytes()))
    expected = json.loads(EXPECTED.read_text())
    with Served(tmp_path / "data") as served:
        invite = replace(Invite.parse(expected["invite"]), endpoints=(Endpoint("127.0.0.1", served.port),))
        with join(str(invite), token=TOKEN) as player:
            assert picture(player) == expected["picture"]
            assert player.draw("deck")


def write(folder):
    with Served(folder / "data") as served:
        invite = served.open(write_game(folder / "game"), 2)
        with join(invite, token=TOKEN) as player:
            player.ask(Sit(2))
            player.shuffle("deck")
            player.deal("deck", 3)
            player.move(player.hand[0], -200, 200, "down")
            player.ask(requests.Draw("chips", 2, "table"))
            EXPECTED.write_text(json.dumps({"invite": invite, "picture": picture(player)}, indent=1) + "\n")
        served.stop()
    DATABASE.write_bytes(gzip.compress((folder / "data" / "pot.sqlite").read_bytes(), mtime=0))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        write(Path(scratch))
