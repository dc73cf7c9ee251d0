"""However a link fails, the user is told the cause within ten seconds."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from queue import SimpleQueue
from select import select
from socketserver import ThreadingTCPServer
from threading import Event, Thread
from time import monotonic

import pytest

from pot.client import background, host, join
from pot.client.connection import Connection
from pot.client.news import Seated, Status
from pot.errors import PotError
from pot.model import requests
from pot.protocol import messages
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.messages import Done


@contextmanager
def listening(handle):
    """An endpoint on loopback whose every link is given to `handle`."""
    with ThreadingTCPServer(("127.0.0.1", 0), lambda link, *_: handle(link)) as server:
        server.daemon_threads = True
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield Endpoint(*server.server_address)
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield Endpoint(*taken.getsockname())


def say_nothing(link):
    with suppress(OSError):
        while link.recv(1000):
            pass


def via(invite, *endpoints):
    invite = Invite.parse(invite)
    return str(replace(invite, endpoints=tuple(each._replace(key=invite.key) for each in endpoints)))


def failure(invite):
    start = monotonic()
    with pytest.raises(PotError) as caught:
        join(invite)
    assert monotonic() - start < 10
    return str(caught.value)


def test_a_closed_port(invite):
    with closed_port() as endpoint:
        assert failure(via(invite, endpoint)).startswith(f"No server is running at {endpoint}.")


def test_a_wrong_secret(invite):
    assert "does not know that invite" in failure(str(replace(Invite.parse(invite), secret="0" * 32)))


def test_an_older_protocol(invite, monkeypatch):
    monkeypatch.setattr(messages, "VERSION", 0)
    assert failure(invite) == "The server speaks protocol 1, not 0: update your POT."


def test_each_kind_of_invite_in_the_others_place(server, invite, game):
    assert "names no table" in failure(server.invite)
    with pytest.raises(PotError, match="invite to a table"):
        host(game, server=invite)


@pytest.mark.parametrize(
    "answer",
    [
        b"SSH-2.0-Other\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n",
        b"HTTP/1.0 404 No\r\n\r\nNo",
        b"",
    ],
)
def test_a_server_of_something_else(invite, answer):
    with listening(lambda link: (link.recv(1000), link.sendall(answer))) as endpoint:
        assert "not a POT server" in failure(via(invite, endpoint))


def test_the_one_way_that_works_is_found_among_several(invite):
    with closed_port() as closed, listening(say_nothing) as mute:
        start = monotonic()
        with join(via(invite, closed, mute, *Invite.parse(invite).endpoints)) as player:
            assert player.draw("deck")
        assert monotonic() - start < 3


def test_links_that_go_silent(invite):
    """Together, as each takes eight seconds: a mute host, a link that dies in play, and a quiet one."""
    deaf = Event()

    def relay(near):
        with socket.create_connection(Invite.parse(invite).endpoints[0].address) as far, suppress(OSError):
            while data := (source := select([near, far], [], [])[0][0]).recv(1 << 16):
                if source is near or not deaf.is_set():
                    (far if source is near else near).sendall(data)

    with (
        listening(say_nothing) as mute,
        listening(relay) as relayed,
        ThreadPoolExecutor() as pool,
        join(via(invite, relayed)) as player,
    ):
        quiet_news = SimpleQueue()
        quiet = Connection(background.reactor(), Invite.parse(invite), "q" * 16, "Q", "any", quiet_news.put)
        never_answered = pool.submit(failure, via(invite, mute))
        deaf.set()
        with pytest.raises(TimeoutError):
            player.ask(requests.Draw("deck"), timeout=0)
        player.wait_until(lambda: player.mirror.status.state == "lost", 10)
        assert "does not answer" in player.mirror.status.reason
        deaf.clear()
        player.shuffle("deck")
        assert len(player.hand) == 1
        assert str(mute) in never_answered.result()
        quiet.close()
    heard = [quiet_news.get() for _ in range(quiet_news.qsize())]
    assert not [each for each in heard if isinstance(each, Status) and each.state != "connecting"]


def test_a_burst_of_requests_is_not_taken_for_a_flood(invite):
    news = SimpleQueue()
    connection = Connection(background.reactor(), Invite.parse(invite), "b" * 16, "B", "any", news.put)
    while not isinstance(news.get(timeout=10), Seated):
        pass
    asked = [connection.ask(1, requests.Draw("chips", to="box")) for _ in range(1700)]
    done = []
    while len(done) < len(asked):
        heard = news.get(timeout=10)
        assert not isinstance(heard, Status)
        done += [heard.seq] if isinstance(heard, Done) else []
    connection.close()
    assert done == asked


def test_a_player_who_has_left_is_told_so(invite):
    with join(invite) as player:
        pass
    with pytest.raises(PotError, match="has left"):
        player.draw("deck")
