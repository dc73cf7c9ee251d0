"""The server as a process: by itself, or as the child of a player who hosts."""

import argparse
import gc
import logging
import os
import sys
from threading import Thread
from typing import Any

from twisted.internet import reactor as _reactor
from twisted.internet.defer import Deferred
from twisted.logger import STDLibLogObserver, globalLogBeginner
from twisted.python.failure import Failure

from pot import folders, package
from pot.cli.choices import chosen_options
from pot.errors import PotError
from pot.protocol.invite import Endpoint
from pot_server.server import Server
from pot_server.tables import Shelved

reactor: Any = _reactor


def serve(args: argparse.Namespace) -> int:
    try:
        _run(args)
    except PotError as error:
        if not args.child:
            raise
        print(error, flush=True)  # The parent reads either an invite or the reason for none.
        return 1
    return 0


def _run(args: argparse.Namespace) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    observer: Any = STDLibLogObserver()
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)
    if not args.game and (args.seats or args.option):
        raise PotError("--seats and --option need a GAME.")
    endpoint = Endpoint.parse(args.listen)
    server = Server(reactor, args.data or folders.data() / "server")
    failures: list[Failure] = []

    def failed(failure: Failure) -> None:
        failures.append(failure)
        reactor.stop()

    reactor.addSystemEventTrigger("before", "shutdown", lambda: Deferred.fromCoroutine(server.stop()))
    reactor.callWhenRunning(lambda: Deferred.fromCoroutine(_start(server, endpoint, args)).addErrback(failed))
    gc.freeze()  # What is loaded by now stays, so collections need not look at it.
    gc.set_threshold(20_000)  # A move makes no cycles, and its garbage goes as soon as it is stored.
    reactor.run()
    if failures:
        failures[0].raiseException()


async def _start(server: Server, endpoint: Endpoint, args: argparse.Namespace) -> None:
    table = ""
    if args.game:
        game = package.load(args.game)
        shelved = Shelved(game, game.zipped())
        table = await server.tables.open(
            shelved, args.seats or game.default_seats, chosen_options(args), True
        )
    await server.listen(endpoint)
    if args.child:
        print(server.invite(), flush=True)
        Thread(target=_obey_parent, args=[server], daemon=True).start()
        return
    listening = Endpoint(endpoint.host, server.endpoints[0].port)
    print(f"Listening on {listening}, storing in {server.writer.store.path}")
    print(f"To open tables here: pot play GAME --server {server.invite()}")
    if table:
        print(f"To join the table of {game.name}: pot join {server.invite(table)}")
    sys.stdout.flush()


def _obey_parent(server: Server) -> None:
    """Input asks to let other machines in, and its end stops the server. A thread can wait on any OS."""
    while os.read(sys.stdin.fileno(), 100):
        reactor.callFromThread(Deferred.fromCoroutine, _let_others_in(server))
    reactor.callFromThread(reactor.stop)


async def _let_others_in(server: Server) -> None:
    port = server.endpoints[0].port
    try:
        await server.listen(Endpoint("0.0.0.0", port))
    except PotError as error:
        await server.listen(Endpoint("127.0.0.1", port))
        print(error, flush=True)
    else:
        print(server.invite(), flush=True)
