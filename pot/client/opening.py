"""Sends a package to a server, to open a table with it or to revise one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pot.client.shelf import in_thread
from pot.client.wire import dial
from pot.engine.saving import SavedTable
from pot.errors import PotError
from pot.package import Package
from pot.protocol import messages
from pot.protocol.invite import Invite
from pot.protocol.messages import (
    Open,
    Opened,
    Revise,
    ToClient,
)


async def open_table(
    reactor: Any,
    server: Invite,
    package: Package,
    seats: int,
    options: Mapping[str, str],
    saved: SavedTable | None = None,
    playtest: bool = False,
) -> Invite:
    """Open a table on a server, set up anew or as it was saved. The package is sent if it is asked for."""
    if server.table:
        raise PotError("That is an invite to a table. Opening one needs the invite that the server printed.")
    zipped = await in_thread(reactor, package.zipped)
    state = messages.encode(saved) if saved else b""
    request = Open(
        messages.VERSION, server.secret, package.hash, len(zipped), seats, dict(options), len(state), playtest
    )
    opened = await upload(reactor, server, request, zipped, state)
    if not isinstance(opened, Opened):
        raise PotError("The server did not open the table.")
    return replace(server, table=opened.table, secret=opened.secret)


async def upload(
    reactor: Any, invite: Invite, greeting: Open | Revise, package: bytes, saved: bytes = b""
) -> ToClient | bytes:
    """Greet the server on a link of its own, send what it fetches, and give its answer."""
    wire = await dial(reactor, invite)
    try:
        answer: ToClient | bytes = await wire.offer(greeting, lambda fetch: saved if fetch.saved else package)
        return answer
    finally:
        wire.close()
