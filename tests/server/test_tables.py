"""Tables, seats, holds and packages, on a real server."""

import socket
from contextlib import ExitStack
from dataclasses import replace

import pytest
from websockets.frames import Frame, Opcode

from pot import package
from pot.client import RefusedError, host, join
from pot.engine.players import Sit, Unseat
from pot.errors import PotError
from pot.protocol.invite import Invite
from pot.protocol.messages import CHUNK
from tests.serving import Bare, Closed, ask, write_game


def test_many_tables_keep_apart(server, game):
    with ExitStack() as stack:
        hosts = [stack.enter_context(host(game, server=server.invite)) for _ in range(8)]
        for count, player in enumerate(hosts, 1):
            player.draw("deck", count)
        assert [player.view.summaries["deck"].count for player in hosts] == [7, 6, 5, 4, 3, 2, 1, 0]


def test_it_listens_on_loopback_alone(server):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.port))


def test_an_invite_opens_its_own_table_and_nothing_else(server, game, invite):
    mine, other = Invite.parse(invite), Invite.parse(server.open(game))
    with pytest.raises(PotError, match="does not know that invite"):
        join(str(replace(other, secret=mine.secret)))
    with pytest.raises(PotError, match="does not know that invite"):
        host(game, server=str(replace(mine, table="")))


def test_of_two_who_draw_the_last_card_one_is_told_that_the_deck_is_empty(invite):
    with Bare(invite) as south, Bare(invite) as north:
        south.hello(), north.hello()
        south.send(ask(1, 1, "draw", source="deck", count=7))
        south.until("done")
        south.send(ask(2, 1, "draw", source="deck"))
        north.send(ask(1, 2, "draw", source="deck"))
        answers = [each.until("done", "refused").get("reason", "") for each in (south, north)]
    assert sorted(answers) == ["", "Deck is empty."]


def test_a_crowd_that_comes_at_once_is_at_one_table(invite):
    with ExitStack() as stack:
        crowd = [stack.enter_context(Bare(invite)) for _ in range(150)]
        for number, each in enumerate(crowd):
            token = f"{number:032}"
            each.send(
                {"is": "hello", "version": 1, "secret": each.invite.secret, "token": token, "name": "A"}
            )
        numbers = [each.until("welcome")["you"] for each in crowd]
    assert sorted(numbers) == list(range(1, 151))


def test_a_seat_is_held_by_its_token_and_the_later_window_has_it(invite):
    with join(invite, "Ann") as ann:
        hand = ann.draw("deck", 2)
        with pytest.raises(PotError, match="Seat 1 is taken"):
            join(invite, "Ann", seat=1)
        with join(invite, "Anyone", token=ann.token) as again:
            assert again.hand == hand
            again.draw("deck")
            with pytest.raises(PotError, match="another window"):
                ann.wait_until(lambda: False)


def test_a_freed_seat_goes_to_a_spectator_with_its_hand(invite):
    with join(invite) as south, join(invite) as north, join(invite) as watcher:
        hand = north.draw("deck", 2)
        with pytest.raises(RefusedError, match="Spectators only watch"):
            watcher.draw("deck")
        south.ask(Unseat(2))
        watcher.ask(Sit(2))
        assert (watcher.seat, watcher.hand) == (2, hand)
        north.wait_until(lambda: north.seat == 0)
        assert all(piece.place == "table" for piece in north.view.pieces.values())


def test_a_piece_has_one_holder_until_that_link_drops(invite):
    with join(invite, "Ann") as ann, Bare(invite) as first, Bare(invite) as second:
        chip = next(piece for piece in ann.table if ann.name_of(piece) == "chip")
        ann.shuffle("deck")
        first.hello(name="Bob")
        ann.ask(Unseat(1))
        second.hello()
        grab = {"is": "grab", "x": 0, "y": 0, "pieces": [chip.handle]}
        first.send(grab | {"seat": 2})
        assert second.until("held")["pieces"] == [chip.handle]
        second.send(grab | {"seat": 1}, ask(1, 1, "move", spots=[[chip.handle, 5, 5]]))
        assert "pieces" not in second.until("held")
        assert second.until("refused")["reason"] == "Bob is holding that."

        first.socket.close()
        assert second.until("held") == {"is": "held", "player": first.welcome["you"]}
        second.send(ask(2, 1, "move", spots=[[chip.handle, 5, 5]]))
        assert second.until("done", "refused")["is"] == "done"


def test_a_package_goes_up_once_and_comes_down_by_its_hash(server, tmp_path, home):
    large = package.load(write_game(tmp_path, ballast=600_000))
    zipped = large.zipped()
    assert len(zipped) > 2 * CHUNK
    invite = server.open(large)
    with Bare(server.invite) as opener:
        opener.send(opening(opener, large.hash, len(zipped)))
        assert opener.receive()["is"] == "opened"

    cached = home / "cache" / "packages" / f"{large.hash}.pot"
    with join(invite) as guest:
        assert guest.mirror.package.files == large.files
    written = cached.stat()
    with join(invite):
        assert cached.stat().st_ino == written.st_ino
    cached.write_bytes(zipped[:1000])
    with join(invite):
        assert cached.read_bytes() == zipped


@pytest.mark.parametrize(
    ("size", "sent", "reason"),
    [(4, b"junk", "zip"), (4, b"", "wrong size"), (10**9, None, "at most"), (None, "game", "hash")],
)
def test_a_bad_upload_is_refused(server, game, size, sent, reason):
    sent = package.load(game).zipped() if sent == "game" else sent
    with Bare(server.invite) as opener:
        opener.send(opening(opener, "0" * 64, size or len(sent)))
        if sent is not None:
            opener.until("fetch")
            opener.socket.sendall(Frame(Opcode.BINARY, sent).serialize(mask=True))
        with pytest.raises(Closed, match=reason):
            opener.receive()


def test_a_number_of_seats_that_the_game_lacks_is_refused(server, game):
    with pytest.raises(PotError, match="2 or 4 players"):
        server.open(game, 3)


def opening(opener, content_hash, size):
    secret = opener.invite.secret
    return {"is": "open", "version": 1, "secret": secret, "package": content_hash, "size": size, "seats": 2}
