"""Every link is TLS, and a client says nothing to a server that has not proved who it is."""

import random
import socket
import sys
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from types import SimpleNamespace

import certifi
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from twisted.internet.task import Clock

from pot.client import background, join
from pot.errors import PotError
from pot.protocol import tls
from pot.protocol.invite import Endpoint
from pot.protocol.tls import Cipher
from pot_server import addresses, line
from pot_server.identity import KEY_FILE, OwnKey
from pot_server.strangers import Strangers
from tests.server.inside import on_reactor, running, table_at
from tests.serving import Bare, eventually, frame, secured


def issue(name, issuer=None, days=9):
    """A key and its certificate: an authority's, or with `issuer` a host's."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject, now = x509.Name.from_rfc4514_string(f"CN={name}"), datetime.now(UTC)
    signer, signed_by = (issuer[0], issuer[1].subject) if issuer else (key, subject)
    valid = now - timedelta(9), now + timedelta(days)
    builder = x509.CertificateBuilder(
        signed_by, subject, key.public_key(), x509.random_serial_number(), *valid
    )
    what = x509.SubjectAlternativeName([x509.DNSName(name)]) if issuer else x509.BasicConstraints(True, None)
    return key, builder.add_extension(what, critical=False).sign(signer, hashes.SHA256())


@pytest.fixture
def certify(tmp_path, monkeypatch):
    """Writes a certificate from an authority that clients trust, and gives its files."""
    authority = issue("Trusted")
    (tmp_path / "roots.pem").write_bytes(authority[1].public_bytes(Encoding.PEM))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))

    def certify(name="localhost", issuer=authority, days=9):
        key, certificate = issue(name, issuer, days)
        files = tmp_path / "chain.pem", tmp_path / "private.pem"
        files[0].write_bytes(certificate.public_bytes(Encoding.PEM))
        files[1].write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
        return files

    return certify


def plays(invite):
    with join(str(invite), seat="watch") as watcher:
        return watcher.mirror.status.state == "connected"


def paths_asked(server):
    asked = []
    server.routes = {"(.*)": lambda line, path: asked.append(path) or (HTTPStatus.NOT_FOUND, "")}
    return asked


def test_the_key_is_private_and_kept(tmp_path):
    assert OwnKey(tmp_path).pin == OwnKey(tmp_path).pin
    assert [each.name for each in tmp_path.iterdir()] == [KEY_FILE]
    assert sys.platform == "win32" or (tmp_path / KEY_FILE).stat().st_mode & 0o777 == 0o600


def test_a_damaged_key_is_named_and_left_alone(tmp_path):
    (tmp_path / KEY_FILE).write_text("half a key")
    with pytest.raises(PotError, match=f"{KEY_FILE} is damaged"):
        OwnKey(tmp_path)
    assert (tmp_path / KEY_FILE).read_text() == "half a key"


def test_a_server_with_another_key_is_told_nothing_and_spoils_no_other_way(tmp_path, game):
    with running(tmp_path / "a") as server, running(tmp_path / "b") as other:
        invite, asked = table_at(server, game), paths_asked(other)
        stale = other.endpoints[0]._replace(key=invite.key)
        with pytest.raises(PotError, match=f"{stale} does not have the key that the invite names"):
            plays(replace(invite, endpoints=(stale,)))
        assert plays(replace(invite, endpoints=(stale, *invite.endpoints)))
        assert asked == []


def test_a_real_certificate_is_renewed_in_place_and_breaks_no_invite(tmp_path, game, certify, caplog):
    with running(tmp_path / "data") as server:
        pinned = table_at(server, game)
    with running(tmp_path / "data", server.port, certificate=certify(days=-1)) as server:
        trusted = server.invite(pinned.table)
        assert trusted.endpoints == (Endpoint("localhost", server.port),)
        with pytest.raises(PotError, match="expired"):
            plays(trusted)
        chain, _ = certify()
        on_reactor(server.sweep)
        assert plays(trusted)
        chain.write_text("half written")
        on_reactor(server.sweep)
        assert "earlier certificate stays" in caplog.text
        assert plays(trusted)
        assert plays(pinned)


@pytest.mark.parametrize(
    ("how", "cause"), [({"name": "elsewhere.test"}, "mismatch"), ({"issuer": issue("Unknown")}, "issuer")]
)
def test_a_wrong_certificate_is_told_nothing(tmp_path, game, certify, how, cause):
    with running(tmp_path / "data", certificate=certify(**how)) as server:
        invite, asked = table_at(server, game), paths_asked(server)
        with pytest.raises(PotError, match=f"cannot be trusted .*{cause}"):
            plays(replace(invite, endpoints=(Endpoint("localhost", server.port),)))
        assert asked == []


def test_a_python_with_no_roots_of_its_own_trusts_the_usual_ones(tmp_path, game, certify, monkeypatch):
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "roots.pem"))
    for name in "SSL_CERT_FILE", "SSL_CERT_DIR":
        monkeypatch.setenv(name, str(tmp_path / "nothing"))
    tls._trusting.cache_clear()
    with running(tmp_path / "data", certificate=certify()) as server:
        assert plays(table_at(server, game))


def test_what_cannot_be_served_is_explained(tmp_path, certify):
    chain, key = certify("*.club.test")
    for how, words in [
        ({"certificate": (chain, key)}, "give the server's public address"),
        ({"certificate": (key, chain)}, "must be a PEM certificate"),
        ({"certificate": (chain, tmp_path / "none")}, "No such file"),
        ({"plain": True}, "needs a public address"),
    ]:
        with pytest.raises(PotError, match=words), running(tmp_path / "data", **how):
            pass


@pytest.mark.parametrize(("plain", "address"), [(True, b"2001:db8::7"), (False, b"127.0.0.1")])
def test_a_forwarded_address_is_believed_only_behind_a_proxy(tmp_path, plain, address):
    with running(tmp_path, public=[Endpoint("Club.test", 443)], plain=plain) as server:
        assert server.endpoints == (Endpoint("club.test", 443, "" if plain else server.key.pin),)
        server.routes["/who"] = lambda line: (HTTPStatus.OK, line.address)
        raw = socket.create_connection(("127.0.0.1", server.port), 5)
        with raw if plain else secured(raw) as link, link.makefile("rb") as heard:
            link.sendall(b"GET /who HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1, 2001:DB8::7\r\n\r\n")
            assert heard.read().endswith(b"\r\n\r\n" + address)


@pytest.mark.parametrize(("said", "answer"), [(b"GET / HTTP/1.1\r\n\r\n", b"only TLS"), (bytes(99), b"")])
def test_what_is_not_tls_is_turned_away(server, said, answer):
    with socket.create_connection(("127.0.0.1", server.port), 5) as link, link.makefile("rb") as heard:
        link.sendall(said)
        assert answer in heard.read()


def test_strangers_make_way_for_players_and_go_in_time(tmp_path, game):
    with running(tmp_path) as server, ExitStack() as links:
        server.strangers = Strangers(background.reactor(), links=10)
        invite = table_at(server, game)
        player = links.enter_context(join(str(invite)))
        for _ in range(20):
            link = links.enter_context(socket.create_connection(("127.0.0.1", server.port), 5))
            link.sendall(b"\x16\x03\x01\x02")
        assert plays(invite)
        eventually(lambda: len(server.lines) == 1 + 4)
        for each in on_reactor(list, server.lines):
            on_reactor(each.check, each.heard + line.GREETING_SECONDS + 1)
        eventually(lambda: (len(server.lines), len(server.strangers)) == (1, 0))
        assert player.draw("deck")


def test_the_most_crowded_address_pays_and_an_ipv6_network_is_one():
    strangers, cut = Strangers(Clock(), links=10, per_address=3), []
    comers = ["192.0.2.1", *(f"2001:db8::{n}" for n in range(1, 5)), "2001:db8:0:1::1", "::ffff:192.0.2.1"]
    for address in comers:
        strangers.add(address, address, lambda address=address: cut.append(address))
    assert cut == ["2001:db8::1", "2001:db8::2"]
    assert len(strangers) == 5


def test_handshakes_take_a_turn_each_and_none_is_made_for_one_who_has_left():
    turns, made = [], []
    strangers = Strangers(SimpleNamespace(callLater=lambda delay, turn: turns.append(turn)), 10)
    for link in "abc":
        strangers.queue(link, lambda link=link: made.append(link))
    strangers.discard("b")
    assert ["".join(made) for turn in turns if not turn()] == ["a", "ac", "ac"]


def test_the_addresses_offered_are_those_that_others_can_reach(monkeypatch):
    cards = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "eth0": ["192.168.1.5", ("fe80::1", 0, 2), ("fd00::5", 0, 0), ("2a00::5", 0, 0)],
        "docker0": ["172.17.0.1"],
        "tailscale0": ["100.64.0.9"],
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in cards.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert addresses.own_addresses(4) == ["192.168.1.5", "100.64.0.9"]
    assert addresses.own_addresses(6) == ["192.168.1.5", "100.64.0.9", "2a00::5", "fd00::5"]


@pytest.mark.parametrize("seed", range(5))
def test_all_that_is_sealed_comes_out_however_it_is_cut_up(tmp_path, seed):
    rng, own = random.Random(seed), OwnKey(tmp_path)
    client, server = Cipher.to(Endpoint("a", 1, own.pin)), Cipher(own.context)
    while not server.ready:
        client.open(server.reply())
        server.open(client.reply())
    assert client.peer_key == own.pin
    said = [rng.randbytes(rng.choice([1, 200, 1 << 14, 50_000])) for _ in range(20)]
    sealed, heard = b"".join(map(client.seal, said)) + client.close() + b"after the end", b""
    while sealed:
        size = rng.choice([1, 4, 300, 70_000])
        heard, sealed = heard + server.open(sealed[:size]), sealed[size:]
    assert (heard, server.ended) == (b"".join(said), True)


def test_a_stranger_gets_no_more_room_by_greeting(server):
    with Bare(server.invite, path="/lobby") as bare:
        bare.send({"is": "knock", "version": 1})
        bare.until("about")
        bare.socket.sendall(frame(bytes(900_000))[:200_000])
        bare.socket.settimeout(3)
        assert "too long" in bare.closed().reason
