"""The server as a process: by itself, or as the child of a player who hosts."""

import argparse
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from msgspec import structs
from twisted.internet import reactor as _reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure

from pot import package
from pot.cli.choices import chosen_options
from pot.errors import PotError
from pot.protocol.invite import Endpoint
from pot_server import journals, logs, operator_invites, sqlite
from pot_server.advice import advice
from pot_server.child import Child
from pot_server.club import moderation
from pot_server.club.club import Club
from pot_server.packages import Shelved
from pot_server.relay import Quotas
from pot_server.server import Server
from pot_server.settings import Settings, chosen
from pot_server.sql import SqlError
from pot_server.tuning import tuned

_LOOK_SECONDS = 0.5

_log = logging.getLogger(__name__)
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
    if not args.game and (args.seats or args.option):
        raise PotError("--seats and --option need a GAME.")
    settings = chosen(args)
    if args.child:
        # The disk is the player's own affair, and their tables are no club's.
        settings = structs.replace(settings, log="warning", free_mb=0, database="")
    logs.begin(settings.log)
    server = Server(reactor, settings.folder, settings.database, settings.peer)
    server.tables.limits = settings
    failures: list[Failure] = []

    def failed(failure: Failure) -> None:
        failures.append(failure)
        reactor.stop()

    reactor.addSystemEventTrigger("before", "shutdown", lambda: Deferred.fromCoroutine(server.stop()))
    reactor.callWhenRunning(lambda: Deferred.fromCoroutine(_start(server, settings, args)).addErrback(failed))
    with tuned(reactor, server):
        reactor.run()
    if failures:
        failures[0].raiseException()
    _log.info("Stopped")


async def _start(server: Server, settings: Settings, args: argparse.Namespace) -> None:
    game = package.load(args.game) if args.game else None
    await _check_peers(
        server, settings, game and (game.name, args.seats, sorted(chosen_options(args).items()))
    )
    table = ""
    if game:
        shelved = Shelved(game, game.zipped())
        table = await server.tables.open(
            shelved, args.seats or game.default_seats, chosen_options(args), True
        )
    endpoint = Endpoint.parse(settings.listen)
    if args.child:
        await server.listen(endpoint)
        Child(reactor, server)
        return
    with _explaining_the_clubs_file(settings):
        club = Club(reactor, server, settings)
    facts = _equip(server, settings)
    certificate = (Path(settings.certificate), Path(settings.key)) if settings.certificate else None
    await server.listen(endpoint, [*map(Endpoint.parse, settings.public)], certificate, settings.plain)
    await server.writer.store.db.run(journals.note_club)
    listening = Endpoint(endpoint.host, server.port)
    offer = operator_invites.Offer(server.endpoints, settings.relay, table)
    with _explaining_the_clubs_file(settings):
        lines = await club.db.run(partial(advice, settings, offer, args))
    sys.stdout.write("\n".join([f"Listening on {listening}, storing in {settings.place}", *lines, ""]))
    sys.stdout.flush()
    _log.info("Started", extra={"listen": listening, "access": settings.access, **facts})
    if not settings.database:
        await _check_sound(club.db.path)
        while not server.writer.adrift:
            await deferLater(reactor, _LOOK_SECONDS)
        # Else the lobby would go on taking accounts and bans that are stored nowhere.
        raise PotError(f"The data in {settings.folder} has gone. Put it back, or restore a backup.")


async def _check_peers(server: Server, settings: Settings, game: object) -> None:
    """Who gets in, and what invites say, must not depend on the process that a link happens to reach."""
    terms = {
        "access": settings.access,
        "public": settings.public,
        "plain": settings.plain,
        "certificate": bool(settings.certificate),
        "relay": settings.relay,
        "GAME": game,
    }
    if differing := await server.tables.owners.differing(terms):
        raise PotError(
            f"Other processes at {settings.place} differ from this one in: {', '.join(differing)}. "
            "Give it the same, or stop them all first."
        )


@contextmanager
def _explaining_the_clubs_file(settings: Settings) -> Iterator[None]:
    try:
        yield
    except SqlError as error:
        if settings.database:
            raise
        raise sqlite.unusable(settings.folder / moderation.FILE, error) from error


async def _check_sound(path: Path) -> None:
    """Unlike one damaged table, this would spoil the lobby for all. However large it is, no start waits."""
    if not await deferToThreadPool(reactor, reactor.getThreadPool(), sqlite.is_sound, path):
        raise sqlite.damaged(path)


def _equip(server: Server, settings: Settings) -> dict[str, object]:
    """Add what a player's own server does without. Gives fields for the log."""
    server.routes["/health"] = lambda line: _health(server)
    server.routes["/awake"] = lambda line: (HTTPStatus.OK, "ok\n")  # All that a proxy needs to know.
    if settings.relay:
        server.relay.quotas = Quotas(
            settings.relay_hosts,
            settings.relay_links,
            settings.relay_speed,
            settings.relay_host_mb,
            settings.relay_mb,
        )
    if not settings.metrics:
        return {}
    from pot_server.metrics import Metrics  # Slow to load, and most servers have none.

    wanted = Endpoint.parse(settings.metrics)
    return {"metrics": Endpoint(wanted.host, Metrics(reactor, server, wanted).port)}


def _health(server: Server) -> tuple[HTTPStatus, str]:
    trouble = server.writer.trouble or server.tables.owners.trouble
    return HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK, f"{trouble or 'ok'}\n"
