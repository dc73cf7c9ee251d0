"""Look after a club: its members, tables, invites and backups. The server may be running or not."""

import argparse
from pathlib import Path

from pot_server.settings import add_options


def configure(parser: argparse.ArgumentParser) -> None:
    tasks = parser.add_subparsers(title="tasks", metavar="TASK", dest="task", required=True)
    _add_common(parser)

    def task(name: str, about: str, *arguments: str) -> argparse.ArgumentParser:
        added = tasks.add_parser(name, help=about, description=about)
        for argument in arguments:
            added.add_argument(argument.lower(), metavar=argument, type=Path if argument == "FILE" else str)
        _add_common(added)
        return added

    task("users", "list the members and guests")
    task("bans", "list those who are banned")
    task("ban", "put someone out, and keep them out", "USER").add_argument(
        "--reason", default="", metavar="TEXT", help="they are told this"
    )
    task("unban", "lift a ban", "USER")
    task("reset", "print a code with which a member sets a new password", "USER")
    task("promote", "make a member an admin", "USER")
    task("demote", "make an admin an ordinary member", "USER")
    task("remove", "delete an account for good", "USER")
    task("tables", "list the tables, the newest first")
    task("close", "delete a table for good", "TABLE")
    task("notice", "tell everyone in the lobby and at the tables", "TEXT")
    invite = task("invite", "print an invite")
    invite.add_argument(
        "kind",
        nargs="?",
        choices=["club", "admin", "server", "relay", "host", "table"],
        default="club",
        help="admin makes one admin; server opens unlisted tables; host and table are for `pot serve GAME`",
    )
    invite.add_argument(
        "--renew", action="store_true", help="withdraw a club, server or relay invite, and make another"
    )
    task("backup", "write all of the server's data to one file", "FILE").add_argument(
        "--speed", type=float, default=20, metavar="MB", help="in a second; 0 is no limit (default: 20)"
    )
    task("restore", "bring back a backup, while the server is stopped", "FILE").add_argument(
        "--replace", action="store_true", help="move the present data aside, if there is any"
    )
    task("move", "copy a stopped club from its --data to an empty PostgreSQL --database")
    task("new-key", "replace a lost or leaked key.pem, which voids the invites; stop the server first")
    task("rekey", "give every table new randomness, after a restore by other means; stop the servers first")


def _add_common(parser: argparse.ArgumentParser) -> None:
    """These may come before the task or after it."""
    add_options(parser, "data", "database")
    parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")


def run(args: argparse.Namespace) -> int:
    from pot_server.admin_tasks import perform  # Slow to load, and `pot --help` does not need it.

    perform(args)
    return 0
