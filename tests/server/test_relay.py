"""A relay joins guests to hosts, within its quotas, and keeps each host's place for its key alone."""

from contextlib import ExitStack
from dataclasses import replace
from threading import Thread
from types import SimpleNamespace

import pytest
from twisted.internet.defer import succeed
from websockets.frames import Frame, Opcode

from pot.client import background, host, join
from pot.client.wire import Lost, dial
from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from pot.protocol.messages import VERSION, encode
from pot.protocol.relay import Call, Claim, claim_words
from pot_server.identity import OwnKey
from pot_server.relay import DAY, TRIALS_MB, Bill, Place, Quotas
from pot_server.relay_client import RelayClient
from tests.client.test_links import closed_port
from tests.server.inside import on_reactor, running, table_at
from tests.serving import Bare, eventually

AMPLE = Quotas(hosts=9, links=9, kb_per_second=10**6, mb_per_day=999, total_mb_per_day=999)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def hub(tmp_path, stack):
    server = stack.enter_context(running(tmp_path / "hub"))
    server.relay.quotas = AMPLE
    return server


@pytest.fixture
def hosted(tmp_path, stack, hub, game):
    """A server at the relay, and an invite to it whose direct way is shut."""
    server, states = stack.enter_context(running(tmp_path / "home")), []
    client = on_reactor(RelayClient, background.reactor(), server, hub.relay.invite(), states.append)
    stack.callback(on_reactor, client.leave)
    eventually(lambda: states)
    both = replace(table_at(server, game), relay=hub.endpoints)
    shut = stack.enter_context(closed_port())._replace(key=both.key)
    return SimpleNamespace(server=server, states=states, both=both, invite=replace(both, endpoints=(shut,)))


@pytest.fixture
def greet(stack, hub):
    def greet(path, greeting):
        link = stack.enter_context(Bare(str(hub.relay.invite()), small_buffer=True, path=path))
        link.send(encode(greeting))
        return link

    return greet


def claim(hub, key):
    return Claim(VERSION, hub.relay.invite().secret, key.public, key.sign(claim_words(hub.endpoints[0])))


def dialled(invite, stack):
    wire = on_reactor(dial, background.reactor(), invite)
    stack.callback(on_reactor, wire.close)
    return wire


def test_a_guest_goes_direct_when_it_can_and_else_through_the_relay(hosted, hub, stack, monkeypatch):
    monkeypatch.setattr(
        "pot.client.wire.HEAD_START", 60
    )  # Nor does it wait once the direct ways have failed.
    assert dialled(hosted.both, stack).relay is None
    assert dialled(hosted.invite, stack).relay == hub.endpoints[0]


def test_the_hosts_own_words_come_through_the_relay(hosted):
    with pytest.raises(PotError, match="not know that invite"):
        join(str(replace(hosted.invite, secret="0" * 32)))


def test_a_relay_cannot_pass_itself_off_as_the_host(hosted, hub):
    line = hosted.server.line
    hosted.server.line = lambda address, tls: line(address, hub.key.context)
    with pytest.raises(PotError, match=r"at the relay .* does not have the key"):
        join(str(hosted.invite))


def test_play_goes_on_when_the_relay_has_cut_every_link(hosted, hub):
    with join(str(hosted.invite)) as player:
        hand = player.draw("deck")
        on_reactor(lambda: [line.transport.abortConnection() for line in hub.lines])
        player.shuffle("deck")
        assert player.hand == hand
    assert [each.state for each in hosted.states] == ["connected", "lost", "connected"]
    eventually(lambda: (len(hub.lines), len(hosted.server.lines)) == (1, 0))


def test_a_players_server_has_the_same_place_after_it_is_killed(hub, game, stack):
    with host(game, 2) as south:
        server = south.server
        with pytest.raises(PotError, match="not know that invite"):
            server.use_relay(replace(hub.relay.invite(), secret="0" * 32))
        assert (server.relay, server.relay_state.state) == (None, "unused")
        invite = Invite.parse(south.invite).reached_as(server.use_relay(hub.relay.invite()))
        assert server.relay_state.state == "connected"
        shut = stack.enter_context(closed_port())._replace(key=invite.key)
        with join(str(replace(invite, endpoints=(shut,)))) as north:
            hand = north.draw("deck")
            server.process.kill()
            north.shuffle("deck")
            assert north.hand == hand
        assert server.use_relay(None).relay == ()
        eventually(lambda: not hub.relay.places[invite.key].host)


def test_a_place_needs_its_key_and_a_claim_made_to_this_relay(hosted, hub, greet):
    honest, key = claim(hub, hosted.server.key), hosted.server.key
    elsewhere = key.sign(claim_words(Endpoint("other.test", 1)))
    for public, signature in (key.public, claim(hub, hub.key).signature), (key.public, elsewhere), (b"", b""):
        assert (
            "not signed" in greet("/relay", Claim(VERSION, honest.secret, public, signature)).closed().reason
        )
    assert "no longer waiting" in greet(f"/relay/{key.pin}", Call(VERSION, "guess")).closed().reason
    assert len(hosted.states) == 1
    greet("/relay", honest).until("placed")
    eventually(lambda: hosted.states[-1].state == "refused")


def test_who_may_have_a_place(hub, greet, tmp_path):
    async def club_secret():
        return "the club's"

    def refusal(greeting):
        return greet("/relay", greeting).closed().reason

    proper = claim(hub, hub.key)
    members = Claim(VERSION, "the club's", proper.key, proper.signature)
    assert "not know that invite" in refusal(members)
    hub.club = SimpleNamespace(secret=club_secret, renewal=lambda kind: succeed(""))
    hub.relay.quotas = AMPLE._replace(hosts=1)
    greet("/relay", members).until("placed")
    assert "The relay is full" in refusal(claim(hub, OwnKey(tmp_path)))
    hub.relay.quotas = None
    assert "not a relay" in refusal(proper)


def test_a_guest_is_told_why_the_relay_cannot_help(hosted, hub, stack):
    away = replace(hosted.invite, endpoints=(hosted.invite.endpoints[0]._replace(key="a" * 26),))
    with pytest.raises(Lost, match="Through the relay: The host is not there"):
        dialled(away, stack)
    hub.relay.quotas = AMPLE._replace(links=1)
    dialled(hosted.invite, stack)
    with pytest.raises(Lost, match="all are in use"):
        dialled(hosted.invite, stack)


def test_one_address_cannot_keep_all_of_a_hosts_links(hosted, hub, stack):
    hub.relay.quotas = AMPLE._replace(links=2)
    hogs = [dialled(hosted.invite, stack) for _ in range(2)]
    for guest in hub.relay.places[hosted.invite.key].guests.values():
        guest.line.address = "127.0.0.9"
    dialled(hosted.invite, stack)
    with pytest.raises(Lost, match="too many links"):
        on_reactor(hogs[1].receive)
    with pytest.raises(Lost, match="all are in use"):
        dialled(hosted.invite, stack)


@pytest.mark.parametrize("quota", ["mb_per_day", "total_mb_per_day"])
def test_a_days_quota_stops_play_with_its_reason_until_the_next(hosted, hub, stack, quota):
    hub.relay.quotas = AMPLE._replace(**{quota: 1})
    wire = dialled(hosted.invite, stack)
    [line] = hosted.server.lines
    on_reactor(line.send_binary, bytes(2 << 20))
    with pytest.raises(Lost, match=r"its 1 MB .*for today"):
        on_reactor(wire.receive)
    eventually(lambda: "for today" in hosted.states[-1].words)
    with pytest.raises(Lost, match="for today"):
        dialled(hosted.invite, stack)
    hub.relay._reactor = SimpleNamespace(seconds=lambda: background.reactor().seconds() + DAY)
    eventually(lambda: hosted.states[-1].state == "connected")
    dialled(hosted.invite, stack)


def test_callers_whom_the_host_does_not_serve_spend_their_own_quota_and_not_its(hosted, hub, greet, stack):
    hub.relay.quotas = AMPLE._replace(mb_per_day=1)
    control, path = greet("/relay", claim(hub, hub.key)), f"/relay/{hub.key.pin}"
    control.until("placed")
    stranger = greet(path, Call(VERSION))
    host_end = greet(path, Call(VERSION, control.until("knock")["ticket"]))
    for end in stranger, host_end:
        end.until("joined")
    part = Frame(Opcode.BINARY, bytes(1 << 15)).serialize(mask=True)
    for _ in range(40):
        stranger.socket.sendall(part)
        host_end.receive()
    assert hub.relay.places[hub.key.pin].carried == 0
    on_reactor(hub.relay.trials.spend, "127.0.0.1", (TRIALS_MB - 2) << 20)
    dialled(hosted.invite, stack)
    on_reactor(hub.relay.trials.spend, "127.0.0.1", 1 << 20)
    stranger.socket.sendall(part)
    for refused in stranger, greet(path, Call(VERSION)):
        assert "Your address has used its 64 MB" in refused.closed().reason
    assert hub.relay.places[hub.key.pin].host


def test_a_call_becomes_the_hosts_to_pay_once_it_has_sent_512_kb(hub):
    bill = Bill(hub.relay, place := Place(), "a guest")
    bill.add(TRIALS_MB << 20, from_host=False)
    bill.add(512 << 10, from_host=True)
    assert (place.carried, hub.relay.trials.allows("a guest")) == (0, False)
    bill.add(1, from_host=True)
    assert (place.carried, hub.relay.trials.allows("a guest")) == ((TRIALS_MB << 20) + (512 << 10) + 1, True)


def test_a_host_has_a_seconds_worth_at_once_and_then_waits(hub):
    hub.relay.quotas, place = AMPLE._replace(kb_per_second=100), Place()
    hub.relay._reactor = SimpleNamespace(seconds=lambda: 50)
    assert [hub.relay.pace(place, 50 << 10) for _ in range(4)] == [-0.5, 0, 0.5, 1]


@pytest.mark.parametrize("hindrance", ["a slow guest", "a slow host", "the quota"])
def test_the_sender_is_held_back_and_loses_nothing(hub, greet, hindrance):
    control, path = greet("/relay", claim(hub, hub.key)), f"/relay/{hub.key.pin}"
    control.until("placed")
    guest = greet(path, Call(VERSION))
    ends = [guest, greet(path, Call(VERSION, control.until("knock")["ticket"]))]
    for end in ends:
        end.until("joined")
    reader, sender = ends if hindrance == "a slow guest" else reversed(ends)
    parts = [bytes([n]) * 60_000 for n in range(150)]
    if hindrance == "the quota":
        hub.relay.quotas, parts = AMPLE._replace(kb_per_second=400), parts[:12]
    data = b"".join(Frame(Opcode.BINARY, part).serialize(mask=True) for part in parts)
    Thread(target=sender.socket.sendall, args=[data]).start()
    eventually(lambda: on_reactor(lambda: any(line._held for line in hub.lines)))
    assert on_reactor(lambda: max(line.output.backlog for line in hub.lines)) < 200_000
    assert [reader.receive() for _ in parts] == parts


def test_a_host_knows_when_its_guest_lags_behind_the_relay(hosted, stack):
    wire = dialled(hosted.invite, stack)
    [line] = hosted.server.lines
    on_reactor(line.send_binary, b"first")
    assert not line.lagging
    parts = [bytes([n]) * 200_000 for n in range(5)]
    assert on_reactor(lambda: [line.send_binary(part) for part in parts] and line.lagging)
    assert [on_reactor(wire.receive) for _ in range(6)] == [b"first", *parts]
    eventually(lambda: not line.lagging)
