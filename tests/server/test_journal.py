"""What anyone has heard of is on disk, whatever becomes of the server.

For a long run: `POT_TEST_KILLS=200 pytest -s --timeout 0 tests/server/test_journal.py -k kills_under_load`
"""

import ctypes
import os
import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Event
from time import sleep

import pytest

from pot.client import join
from pot.errors import PotError
from pot.model import requests
from pot.protocol.invite import Invite
from pot_server.room import SNAPSHOT_EVERY
from pot_server.store import Store
from tests.serving import Bare, Closed, Served, ask, eventually, serve_command

KILLS = int(os.environ.get("POT_TEST_KILLS", 3))

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it limits a process as only Linux can")


def chips(player):
    return [piece for piece in player.table if player.name_of(piece) == "chip"]


def test_kills_under_load_lose_no_move_and_double_none(own_server, game):
    stop, answered = Event(), []

    def play(player):
        """Each draw leaves one more chip on the table, so a lost one or a doubled one shows."""
        hand, drawn, seen = player.draw("deck", 2), 0, set()
        while not stop.is_set():
            player.ask(requests.Draw("chips", to="table", at=(300, 300)))
            drawn += 1
            answered.append(player)
            now = {piece.handle for piece in list(player.view.pieces.values())}
            assert seen <= now, "something that was broadcast has gone"
            seen = now
            sleep(0.002)
        assert player.hand == hand
        return drawn

    invites = [own_server.open(game, 2) for _ in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        players = [stack.enter_context(join(invite)) for invite in invites for _ in range(2)]
        stack.callback(stop.set)
        counts = [pool.submit(play, player) for player in players]
        try:
            for _ in range(KILLS):
                answered.clear()  # No kill counts until everyone is back and playing.
                eventually(lambda: all(answered.count(player) > 4 for player in players), 30)
                sleep(random.uniform(0, 0.2))
                own_server.restart()
        finally:
            stop.set()
        drawn = [count.result() for count in counts]
        for number, player in enumerate(players):
            expected = 1 + drawn[number] + drawn[number ^ 1]
            player.wait_until(lambda player=player, expected=expected: len(chips(player)) == expected, 5)
    print(f"{sum(drawn)} moves were acknowledged over {KILLS} kills, and each is on its table once.")
    assert min(drawn) > 10
    assert own_server.log == ""


def test_after_a_kill_tokens_open_hands_in_any_order_and_names_open_nothing(own_server, game):
    invite = own_server.open(game, 2)
    draw = ask(1, 2, "draw", source="deck", count=3)
    with join(invite, "Ann") as ann, Bare(invite) as bob:
        hand = ann.draw("deck", 2)
        bob.hello(token="b" * 32, name="Bob")
        bob.send(draw, ask(2, 2, "draw", source="nowhere"), ask(3, 2, "shuffle", what="deck"))
        assert [bob.until("done", "refused")["is"] for _ in range(3)] == ["done", "refused", "done"]
    own_server.restart()

    with join(invite, "Ann") as impostor, Bare(invite) as bob:
        assert impostor.seat == 0
        assert all(piece.place == "table" for piece in impostor.view.pieces.values())
        assert bob.hello(token="b" * 32)["seq"] == 3
        bob.send(draw, ask(2, 2, "draw", source="deck"))
        assert [bob.until("done", "refused")["is"] for _ in range(2)] == ["done", "refused"]
        with join(invite, "Another name", token=ann.token) as back:
            assert (back.seat, back.hand) == (1, hand)
            assert back.view.summaries["hand:2"].count == 3


@linux_only
def test_a_full_disk_tells_nobody_of_the_move_and_play_goes_on_once_there_is_room(own_server, game):
    import resource

    invite = own_server.open(game, 2)
    limits = resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE)
    with join(invite) as player, Bare(invite) as other:
        other.hello(wish="watch")  # A second player would bring a new key, stored at any moment.
        full = (own_server.folder / "pot.sqlite-wal").stat().st_size
        resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (full, limits[1]))
        with pytest.raises(TimeoutError):
            player.ask(requests.Draw("deck"), timeout=0.3)
        with pytest.raises(Closed, match=r"4001.*cannot store moves"):
            other.receive()
        assert player.hand == []

        resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, limits)
        player.ask(requests.Shuffle("deck"))
        assert len(player.hand) == 1
    assert "Could not store a move" in own_server.log


def test_resuming_needs_only_the_last_snapshot_and_what_follows(own_server, game):
    invite = own_server.open(game, 2)
    with join(invite) as player:
        player.draw("deck", 2)
        player.ask(requests.Draw("chips", SNAPSHOT_EVERY, to="table"))
        player.ask(requests.Rotate([chip.handle for chip in chips(player)], 90))
        player.move(player.hand[0], 10, 20)
        before = player.view.pieces, player.view.summaries, player.log
    assert own_server.stop() == 0
    assert own_server.sql("SELECT idx FROM snapshots") == [(0,), (4,)]
    own_server.sql("DELETE FROM entries WHERE idx <= 4")
    own_server.start()
    with join(invite, token=player.token) as back:
        assert (back.view.pieces, back.view.summaries, back.log) == before


def test_a_damaged_table_says_so_and_the_others_play_on(own_server, game):
    invites = [own_server.open(game, 2) for _ in range(3)]
    for invite in invites:
        with join(invite) as player:
            player.draw("deck"), player.draw("deck")
    own_server.kill()
    own_server.sql("UPDATE entries SET entry = x'c1' WHERE tab = 1 AND idx = 2")
    own_server.sql("DELETE FROM entries WHERE tab = 2 AND idx = 2")
    own_server.start()
    for invite in invites[:2]:
        with pytest.raises(PotError, match="record of this table is damaged"):
            join(invite)
    with join(invites[2]) as player:
        assert player.view.summaries["deck"].count == 6


def test_a_served_game_keeps_its_table_and_invite(tmp_path, game):
    with Served(tmp_path / "data", str(game), "--seats", "4") as served:
        invite = str(Invite.parse(served.printed[2]))
        with join(invite) as player:
            hand = player.draw("deck")
            served.stop()
            player.wait_until(lambda: player.mirror.status.state == "lost")
            served.start()
            assert invite in served.printed[2]
            assert hand + player.draw("deck") == player.hand


def complaint(folder, port=0, **options):
    done = subprocess.run(
        serve_command(folder, port=port), capture_output=True, text=True, timeout=20, **options
    )
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_second_server_is_told_what_is_in_use(server, tmp_path):
    assert "Another server is using" in complaint(server.folder)
    assert f"Cannot listen on 127.0.0.1:{server.port}" in complaint(tmp_path, server.port)


def heed_permissions():
    """Root writes anywhere, unless it gives up CAP_DAC_OVERRIDE."""
    if os.getuid() == 0:
        ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)


@linux_only
def test_a_read_only_folder_is_named(tmp_path):
    tmp_path.chmod(0o500)
    assert complaint(tmp_path, preexec_fn=heed_permissions) == f"Cannot use {tmp_path}: Permission denied.\n"


@pytest.mark.parametrize(
    ("harm", "reason"),
    [
        (lambda data: b"not a database" * 99, "file is not a database"),
        (lambda data: data[:100] + bytes(len(data) - 100), "malformed"),
        ("PRAGMA application_id = 1", "not a POT database"),
        ("PRAGMA user_version = 99", "newer POT"),
        ("DELETE FROM server", "lost the server's key"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_alone(tmp_path, harm, reason):
    Store(tmp_path).close()
    path = tmp_path / "pot.sqlite"
    if callable(harm):
        path.write_bytes(harm(path.read_bytes()))
    else:
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(harm)
    harmed = path.read_bytes()
    with pytest.raises(PotError, match=f"pot.sqlite.*{reason}"):
        Store(tmp_path)
    assert path.read_bytes() == harmed


def test_an_index_is_stored_once_and_a_commit_is_whole(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.append([(1, 1, b"a")], [])
        for count in 2, 1000:
            with pytest.raises(sqlite3.IntegrityError):
                store.append([*((2, index, b"b") for index in range(count)), (1, 1, b"c")], [])
        store.append([(2, index, b"b") for index in range(1000)], [])
