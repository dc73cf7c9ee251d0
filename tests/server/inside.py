"""The real server on real sockets, but in this process, so that a test can look inside it."""

import inspect
from contextlib import contextmanager

from pot import package
from pot.client import background
from pot.protocol.invite import Endpoint
from pot_server.packages import Shelved
from pot_server.server import Server


def on_reactor(work, *arguments, **options):
    async def call():
        result = work(*arguments, **options)
        return await result if inspect.isawaitable(result) else result

    return background.run(call).result(20)


@contextmanager
def running(folder, port=0, database="", **how):
    server = on_reactor(Server, background.reactor(), folder, database)
    try:
        on_reactor(server.listen, Endpoint("127.0.0.1", port), **how)
        yield server
    finally:
        on_reactor(server.stop)


def table_at(server, game):
    loaded = package.load(game)
    return server.invite(on_reactor(server.tables.open, Shelved(loaded, loaded.zipped()), 2, {}))
