"""An honest game is not called forged because it was played with another version than verifies it."""

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from pot import package
from pot.client import host, join, verifying
from pot.client.proofs import write
from pot.client.verifying import verify
from pot.engine.refereeing import Resign, Resume
from pot.errors import PotError
from pot.model.view import Update
from pot.release import release
from pot_server import briefing
from tests.client.test_verify import journal_of
from tests.server.inside import running

RULES = package.load("tic-tac-toe").module


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("versions")) as server:
        yield server


@pytest.fixture
def open_table(server):
    return lambda game="tic-tac-toe": host(game, 2, {"rules": "on"}, server=str(server.invite()))


def move(*players):
    for player in players:
        player.wait_until(lambda player=player: player.moves)
        player.play(player.moves[0])


def proof_after_resigning(player):
    player.ask(Resign())
    player.wait_until(lambda: player.mirror.proved)
    return player.mirror.proved.path


def played(open_table):
    with open_table() as ann, join(ann.invite) as bob:
        move(ann, bob)
        return proof_after_resigning(bob)


def be_another_version(patch):
    welcome = briefing.welcome
    patch.setattr(briefing, "welcome", lambda *whom: replace(welcome(*whom), pot="9.1"))


def play_otherwise(patch):
    patch.setattr(RULES, "forfeit", lambda *_: (2.0, 0.0))


def test_other_words_are_a_doubt(open_table, monkeypatch):
    path = played(open_table)
    assert verify(path).fair
    for method in "notation", "tell", "status":
        monkeypatch.setattr(RULES, method, lambda *_: "otherwise")
    verdict = verify(path)
    [doubt] = verdict.doubts
    assert not verdict.fault and "nor 1 more. The move and its luck are right" in doubt


def test_other_words_do_not_keep_a_deal_from_being_proven(open_table, monkeypatch):
    with open_table("holdem") as ann, join(ann.invite) as bob:
        path, rules = proof_after_resigning(bob), bob.mirror.package.module
    lucky = verify(path).lucky
    monkeypatch.setattr(rules, "status", lambda *_: "otherwise")
    verdict = verify(path)
    assert (verdict.fault, verdict.lucky, len(verdict.doubts)) == ("", lucky, 1) and lucky


def test_other_play_is_a_forgery_unless_the_server_was_another_version(open_table, monkeypatch):
    same = played(open_table)
    be_another_version(monkeypatch)
    other = played(open_table)
    assert verify(other).fair
    play_otherwise(monkeypatch)
    assert "forged" in verify(same).fault
    verdict = verify(other)
    assert not verdict.fault and f"is POT {release()}, but the game was played with 9.1," in verdict.doubts[0]


def test_a_server_may_be_updated_and_the_game_end_while_a_player_is_away(open_table, monkeypatch):
    with open_table() as ann:
        with join(ann.invite) as bob:
            move(ann, bob)
        with monkeypatch.context() as patch:
            be_another_version(patch)
            play_otherwise(patch)
            ann.ask(Resign())
            with join(ann.invite, token=bob.token) as bob:
                bob.wait_until(lambda: bob.mirror.proved)
    verdict = verify(bob.mirror.proved.path)
    assert not verdict.fault and "9.1" in verdict.doubts[0]


def test_notes_that_an_earlier_version_took_of_other_views_are_a_doubt(open_table, monkeypatch):
    path = played(open_table)
    monkeypatch.setattr(verifying, "view_of", lambda *_: Update(notes_gone=["new"]))
    assert verify(path).fault
    monkeypatch.setattr(verifying, "release", lambda: "9.1")
    verdict = verify(path)
    assert not verdict.fault and "does not agree with what you were shown" in verdict.doubts[0]


def test_what_was_played_before_a_player_came_may_be_of_any_version(open_table, monkeypatch):
    with open_table() as ann:
        with monkeypatch.context() as patch:
            patch.setattr(RULES, "notation", lambda *_: "")
            move(ann)
        with join(ann.invite) as bob:
            move(bob)
            verdict = verify(proof_after_resigning(bob))
    assert not verdict.fault and "before you came" in verdict.doubts[0]


def test_rules_that_failed_only_on_the_server_are_a_doubt(open_table, monkeypatch):
    with open_table() as ann, join(ann.invite) as bob:
        with monkeypatch.context() as patch:
            patch.setattr(RULES, "apply", None)
            move(ann)
        ann.ask(Resume())
        verdict = verify(proof_after_resigning(bob))
    assert not verdict.fault and "paused the game" in verdict.doubts[0]


def test_rules_of_another_version_are_not_tried(open_table, monkeypatch):
    path = played(open_table)
    monkeypatch.setattr(RULES, "version", 2)
    with pytest.raises(PotError, match="needs version 1 of its rules, not 2"):
        verify(path)


def test_a_forged_key_is_a_forgery_in_any_version(open_table, monkeypatch, tmp_path):
    be_another_version(monkeypatch)
    proof, journal = journal_of(played(open_table))
    journal.shares[:] = [bytes(32) for _ in journal.shares]
    write(replace(proof, journal=msgpack.encode(journal)), path := tmp_path / "a.potproof")
    assert "not made of the shares" in verify(path).fault
