"""A database that an earlier server wrote still resumes.

The fixture has the first schema, so the server must migrate it.
"""

import gzip
import json
from dataclasses import replace
from pathlib import Path

from pot.client import join
from pot.protocol.invite import Invite
from pot_server.credentials import Invitations
from tests.serving import Served

DATABASE = Path(__file__).with_name("format-1.sqlite.gz")
EXPECTED = Path(__file__).with_name("format-1.json")
TOKEN = "a token that opens a seat"


def picture(player):
    pieces = [f"{player.name_of(each)} {each.x:g},{each.y:g}" for each in player.hand + player.table]
    return {"seat": player.seat, "pieces": pieces, "deck": player.view.summaries["deck"].count}


def test_a_table_stored_in_format_1_is_migrated_and_resumes(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "pot.sqlite").write_bytes(gzip.decompress(DATABASE.read_bytes()))
    expected = json.loads(EXPECTED.read_text())
    with Served(tmp_path / "data") as served:
        [(key, table, size)] = served.sql("SELECT key, id, size FROM server, tables")
        assert size == served.sql("SELECT length(snapshot) FROM snapshots")[0][0]
        invite = replace(
            Invite.parse(served.invite), table=table, secret=Invitations(key).secret(table, "player")
        )
        with join(str(invite), token=TOKEN) as player:
            assert picture(player) == expected["picture"]
            assert player.draw("deck")
