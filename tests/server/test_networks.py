"""Real processes on networks of their own: a relay, a host behind no open port, and guests near and far.

    far --- relay --- host --- near (IPv4)
                        '----- six (IPv6 alone)

Nothing forwards, so what `far` sends towards the host is dropped in silence, as at a home router.
"""

import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from pot.protocol.invite import Invite
from pot.protocol.tls import PINNED_NAME

# It writes down all that it passes on, as it is once the relay's own TLS and WebSocket are taken off.
RELAY = """
import sys
from pot.cli import main
from pot_server.line import Line
tap, send = open(sys.argv.pop(1), "wb", buffering=0), Line.send_binary
Line.send_binary = lambda line, data: (tap.write(data), send(line, data))
main()
"""
HOST = """
import sys
from pot.client import host
from pot.protocol.invite import Invite
with host(sys.argv[1], 4) as player:
    for meeting in sys.argv[2:]:
        ways = player.server.use_relay(Invite.parse(meeting))
    print(Invite.parse(player.invite).reached_as(ways), flush=True)
    sys.stdin.read()
"""
GUEST = """
import sys
from pot.client import background, join, wire
from pot.protocol.invite import Invite
wire.HEAD_START = float(sys.argv[2])
with join(sys.argv[1], "Far and away", token="the seat's own token") as player:
    player.draw("deck")
    way = background.run(lambda: wire.dial(background.reactor(), Invite.parse(sys.argv[1]))).result()
    print(len(player.hand), f"relay {way.relay.host}" if way.relay else f"direct {way.endpoint.host}")
"""


@pytest.fixture
def start():
    """Starts Python in one of the networks."""
    prefix = f"pot-{secrets.token_hex(4)}-"

    def ip(name, *commands):
        subprocess.run(
            ["ip", "-n", prefix + name, "-batch", "-"], input="\n".join(commands), text=True, check=True
        )

    def start(name, *arguments):
        command = ["ip", "netns", "exec", prefix + name, sys.executable, "-c", *map(str, arguments)]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        stack.enter_context(process)
        if name != "host":  # That one ends with its input, and clears up.
            stack.callback(process.kill)
        return process

    if not shutil.which("ip"):
        pytest.skip("network namespaces need Linux and iproute2")
    with ExitStack() as stack:
        for name in "relay", "host", "far", "near", "six":
            made = subprocess.run(["ip", "netns", "add", prefix + name], capture_output=True, text=True)
            if made.returncode:
                pytest.skip(f"network namespaces cannot be made here: {made.stderr.strip()}")
            stack.callback(subprocess.run, ["ip", "netns", "delete", prefix + name], check=True)
            ip(name, "link set lo up")
        for one, other, address in [
            ("relay", "far", "10.1.0.{}/24"),
            ("relay", "host", "10.2.0.{}/24"),
            ("host", "near", "10.3.0.{}/24"),
            ("host", "six", "2001:db8::{}/64 nodad"),
        ]:
            ip(one, f"link add to-{other} type veth peer name to-{one} netns {prefix}{other}")
            for number, (here, there) in enumerate([(one, other), (other, one)], 1):
                ip(here, f"address add {address.format(number)} dev to-{there}", f"link set to-{there} up")
        ip("far", "route add default via 10.1.0.1")
        ip("host", "route add default via 10.2.0.1")
        ip("near", "route add default via 10.3.0.1")
        yield start


def test_one_invite_lets_in_guests_near_and_far_and_the_relay_reads_nothing(start, game, tmp_path):
    tap = tmp_path / "tap"
    where = ["--listen", "10.1.0.1:0", "--data", tmp_path / "relay"]
    relay = start("relay", RELAY, tap, "serve", "--relay", "--log", "warning", *where)
    meetings = [next(line for line in relay.stdout if kind in line) for kind in ("/relay/", "/club/")]
    text = start("host", HOST, game, *meetings).stdout.readline()
    invite = Invite.parse(text)

    def guest(name, head_start):
        return start(name, GUEST, text, head_start).communicate(timeout=60)[0].strip()

    # The head start is long for these two, so that a busy machine cannot make the direct way late.
    assert guest("near", 5) in ("1 direct 10.3.0.1", "1 direct 10.2.0.2")
    assert guest("six", 5) == "2 direct 2001:db8::1"
    assert tap.read_bytes() == b""
    assert guest("far", 0.4) == "3 relay 10.1.0.1"

    seen = tap.read_bytes()
    assert PINNED_NAME.encode() in seen  # The tap can read what is in the clear: TLS's first words.
    for secret in (
        invite.secret,
        invite.table,
        "own token",
        "Far and away",
        "HTTP/1.1",
        '"is":',
        "welcome",
        "deck",
    ):
        assert secret.encode() not in seen
