"""A host's server before it has a table. `pot.client.standby` is the parent's side."""

import argparse
import json
import sys
from contextlib import suppress

from pot.cli.loading import loading
from pot.errors import PotError


def serve_when_told(args: argparse.Namespace) -> int:
    """The first line of input is the folder and the port, as JSON. Until then there is time to load."""
    with loading():
        from pot.package.modules import rules_of
        from pot_server.serving import serve

        with suppress(PotError):  # Opening the table will tell of it.
            rules_of(args.game or "")
    # Unbuffered, since later lines are for another reader.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as orders:
        if not (line := orders.readline()):
            return 0
    args.data, port = json.loads(line)
    args.game, args.listen = None, f"127.0.0.1:{port}"
    return serve(args)
