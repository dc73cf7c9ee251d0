"""What `pot serve` tells its operator once it is listening."""

import argparse
import os
import shlex
import sys
from functools import partial
from ipaddress import ip_address
from subprocess import list2cmdline

from pot.protocol.invite import Endpoint
from pot_server import operator_invites
from pot_server.club import moderation
from pot_server.settings import Settings
from pot_server.sql import Sql


def advice(
    settings: Settings, offer: operator_invites.Offer, args: argparse.Namespace, sql: Sql
) -> list[str]:
    """After the first start, invites are printed only for a person, and so stay out of a service's log."""
    first = operator_invites.note(sql, offer)
    invite = partial(operator_invites.invite, sql, settings.folder, url=settings.database)
    as_typed = list2cmdline if sys.platform == "win32" else shlex.join
    admin = as_typed(["pot", "admin", *_whereabouts(settings, args)])
    lines = []
    if first or args.print_invites or sys.stdout.isatty():
        lines.append(f"To open unlisted tables here: pot play GAME --server {invite('server')}")
        if offer.table:
            lines.append(f"To be the host of its own table (keep this one): pot join {invite('host')}")
            lines.append(f"For that table's other players: pot join {invite('table')}")
        if offer.relay:
            lines.append(f"For players who host through this relay: {invite('relay')}")
        lines.append(f"\nThe invite to {settings.name}, to hand out:\n  pot join {invite('club')}")
    if first:
        lines.append(
            f"To be its admin, register with this one, which works once:\n  pot join {invite('admin')}"
        )
        if not settings.database:
            lines.append(
                f"This club is new. If one was lost, stop, and run: {admin} restore BACKUP --replace"
            )
    elif not moderation.has_admin(sql):
        lines.append(f"The club has no admin. For an invite that makes one: {admin} invite admin")
    lines.append(f"To see the club's invite again: {admin} invite")
    if offer.relay:
        lines.append(f"To see the relay's: {admin} invite relay")
    if all(_is_loopback(each.host) for each in offer.endpoints):
        if settings.public:
            remedy = "give --public an address that they can reach"
        elif _is_loopback(Endpoint.parse(settings.listen).host):
            remedy = "add --listen 0.0.0.0:7654"
        else:
            remedy = "connect it to a network and start again, or give --public an address"
        lines.append(f"Only this machine can reach the club. To let others in, {remedy}")
    return lines


def _whereabouts(settings: Settings, args: argparse.Namespace) -> list[str]:
    """The options that lead `pot admin` to this club, with no password."""
    options = ["--config", str(args.config)] if "config" in args else []
    if settings.database:
        from_file = options and "database" not in args and not os.environ.get("POT_DATABASE")
        return options if from_file else ["--database", settings.place]
    return ["--data", settings.data] if "data" in args else options


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
