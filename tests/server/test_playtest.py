"""Playtests on a real server, through the Python client."""

from contextlib import closing

import pytest
from websockets.frames import Frame, Opcode

from pot.client import RefusedError, host, join
from pot.errors import PotError
from pot.model.requests import Reset
from pot.model.view import View
from pot.package import load
from pot.protocol.messages import CHUNK
from pot_server.zips import Zips
from tests.package.making import svg
from tests.serving import Bare, Closed, write_game


def edit(folder, old, new):
    text = (folder / "package.yaml").read_text()
    assert old in text
    (folder / "package.yaml").write_text(text.replace(old, new))
    return folder


def names(player):
    return [player.name_of(card) for card in player.hand]


def test_a_playtest_is_revised_for_everyone_and_outlives_a_restart(own_server, tmp_path):
    folder = write_game(tmp_path / "game", ballast=CHUNK)
    first = load(folder)
    with host(folder, server=own_server.invite, playtest=True) as ann, join(ann.invite, "Bob") as bob:
        assert bob.mirror.playtest and "This is a playtest" in bob.log[-2]
        ann.deal("deck", 2)
        bob.wait_until(lambda: bob.hand)
        bob.move(bob.hand[0], 200, 200)
        hand, held, told = [card.handle for card in bob.hand], names(bob), bob.log

        (folder / "nine.svg").write_text(svg(f"<desc>{'9' * CHUNK}</desc>"))
        ann.revise(edit(folder, "kinds: {", "kinds: {nine: {count: 2}, "))
        bob.wait_until(lambda: "added" in bob.log[-1])
        assert bob.log == [*told, "The host revised the game", "The revision added 2 × nine"]
        assert ([card.handle for card in bob.hand], names(bob)) == (hand, held)
        assert bob.view.summaries["deck"].count == 6
        with pytest.raises(RefusedError, match="nothing to undo"):
            bob.undo()
        bob.draw("deck")
        ann.revise(edit(folder, "name: Trial", "name: Second trial"))

        own_server.kill()
        with closing(Zips(own_server.folder)) as zips:
            [(stored,)] = zips.db.sql.execute("SELECT sum(size) FROM packages")
        assert stored == len(first.zipped())
        own_server.start()
        with join(ann.invite, "Cy", "watch") as cy:
            assert cy.mirror.package.hash == load(folder).hash
            early, late = cy.replay(2), cy.replay(3)
        assert (early.package.hash, len(late.game.starts)) == (first.hash, len(first.game().starts) + 2)
        [played] = (each for each in View(early.game, early.view).pieces.values() if each.x == 200)
        assert told[-1] == f"You played {early.game.traits[played.face].label}"

        ann.revise(first)
        ann.ask(Reset())
        assert ann.view.summaries["deck"].count == 8
    assert own_server.log == ""


def test_a_revised_table_is_saved_with_its_present_package(server, tmp_path):
    folder = write_game(tmp_path / "game")
    with host(folder, server=server.invite, seat="all", playtest=True) as ann:
        ann.deal("deck", 4)
        ann.move(ann.hand[0], 200, 200)
        edit(folder, "ace: {}, ", "")
        ann.revise(edit(folder, "table: {", "options: {speed: [slow, fast]}\ntable: {"))
        ann.save(tmp_path / "a.potsave")
        with host(tmp_path / "a.potsave", server=server.invite) as again:
            assert names(again) == names(ann)
            assert "The revision removed ace" in again.log
            assert not again.mirror.playtest


def test_only_the_host_of_a_playtest_revises_it_and_only_with_a_package_that_fits(server, tmp_path):
    folder = write_game(tmp_path / "game")
    with (
        host(folder, server=server.invite) as ordinary,
        host(folder, server=server.invite, playtest=True) as ann,
        join(ann.invite) as bob,
    ):
        first = ann.mirror.package.hash
        edit(folder, "name: Trial", "name: Other")
        with pytest.raises(RefusedError, match="opened as a playtest"):
            ordinary.revise(folder)
        with pytest.raises(RefusedError, match="Only the host"):
            bob.revise(folder)
        with pytest.raises(RefusedError, match="no longer offers this table"):
            ann.revise(edit(folder, "[2, 4]", "[4]"))
        with pytest.raises(PotError, match="missing"):
            ann.revise(edit(folder, "back.svg", "lost.svg"))

        for patch, base, reason in [
            (b"\xc1", first, "malformed"),
            (b"\x80", first, "another package"),
            (b"\x80", "0" * 64, "never had"),
            (b"\x81\xa8back.svg\xc0", first, "back.svg"),
        ]:
            with Bare(ann.invite) as bare:
                fields = {"token": ann.token, "package": "new", "base": base, "size": len(patch)}
                bare.send({"is": "revise", "version": 1, "secret": bare.invite.secret} | fields)
                bare.until("fetch")
                bare.socket.sendall(Frame(Opcode.BINARY, patch).serialize(mask=True))
                assert reason in bare.until("refused")["reason"]
        with Bare(ann.invite) as bare, pytest.raises(Closed, match="never had"):
            assert "revision" not in bare.hello()
            bare.send({"is": "fetch", "offset": 0, "patch": [first, "0" * 64]})
            bare.until()
        assert bob.draw("deck") and bob.mirror.package.hash == first
