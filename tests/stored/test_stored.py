"""What an earlier POT stored opens whole, and play goes on. If one of these fails, mend POT, not the file."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pot import package as packages
from pot.client import host, join
from pot.client.club import Lobby, log_in
from pot.client.verifying import verify
from pot.errors import PotError
from pot.protocol import lobby
from pot.protocol.invite import Invite
from pot_server import backup
from tests.club.clubhouse import PASSWORD
from tests.server.inside import running
from tests.serving import Served
from tests.stored.make import contents, picture, play

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
assert FOLDERS, "the stored files have gone"


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_text())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("stored")) as server:
        yield str(server.invite())


def test_a_package_opens_and_is_played(folder, expected, server):
    assert contents(packages.load(folder / "orchard.pot")) == expected["package"]
    with host(folder / "orchard.pot", server=server, seat="all") as both:
        both.play(both.moves[0])
        assert len(both.hand) == 2


@pytest.mark.parametrize("kind", ["free", "written", "python"])
def test_a_save_opens_and_is_played_on(folder, expected, server, kind):
    with host(folder / f"{kind}.potsave", name="Ann", server=server) as ann, join(ann.invite, "Bob") as bob:
        assert {"Ann": picture(ann), "Bob": picture(bob)} == expected[kind]
        if kind == "free":
            assert {key.partition(":")[0] for key in bob.view.notes} >= {"score", "label"}
            assert bob.draw("deck")
        else:
            play([ann, bob])
            assert ann.mirror.standing.scores


def test_a_proof_still_proves(folder):
    verdict = verify(folder / "over.potproof", packages.load(folder / "orchard.pot"))
    assert verdict.fair and verdict.lucky


def test_a_backup_restores(folder, tmp_path):
    assert backup.restore(folder / "backup.zip", tmp_path / "data") == (3, 3, None)


def test_a_clubs_folder_is_served_with_its_members_and_games(folder, expected, tmp_path):
    shutil.unpack_archive(folder / "data.zip", tmp_path / "data")
    club, old = expected["club"], Invite.parse(expected["club"]["invite"])
    with Served(tmp_path / "data") as served:
        invite = str(replace(old, endpoints=(old.endpoints[0]._replace(port=served.port),)))
        with pytest.raises(PotError, match="Spam"):
            log_in(invite, "Cyril", PASSWORD).result()
        logins = [log_in(invite, name, PASSWORD).result() for name in ("Ann", "Bob")]
        with Lobby(logins[0]) as ann, Lobby(logins[1]) as bob:
            assert (ann.me.role, ann.chat[-1].text) == ("admin", "Who is for a game?")
            assert [each.name for each in bob.ask(lobby.ListPeople("friends"))] == ["Ann"]
            assert "Orchard" in [game.name for game in bob.ask(lobby.ListShelf()).games]
            assert [each.rating for each in ann.ask(lobby.ListResults(ann.me.id))] == [club["rating"]]
            tables = {each.title: each.table for each in ann.ask(lobby.ListTables(mine=True))}
            for title, seen in club["tables"].items():
                with ann.join(tables[title]) as first, bob.join(tables[title]) as second:
                    assert {"Ann": picture(first), "Bob": picture(second)} == seen
                    assert first.replay(1).steps >= len(seen["Ann"]["moves"])
                    play([first, second])
                    assert first.mirror.standing.scores
        assert served.log == ""
