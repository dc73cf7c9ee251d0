"""What `pot admin` does. Each task gives its result as data, and in words."""

import argparse
import json
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec import structs

from pot.errors import PotError
from pot.package import printable
from pot_server import backup, data_folder, identity, journals, operator_invites, sqlite
from pot_server.club import moderation
from pot_server.processes import give_way
from pot_server.settings import MB, Settings, chosen
from pot_server.sql import Sql, SqlError

Rows = list[dict[str, Any]]
Result = tuple[object, str]


def perform(args: argparse.Namespace) -> None:
    settings = chosen(args)
    try:
        data, words = _result(args, settings)
    except SqlError as error:
        raise PotError(f"Cannot use {settings.place}: {error}.") from error
    except PermissionError as error:
        raise PotError(
            f"Cannot use {settings.place}: {error.strerror}. Run this as the server's user."
        ) from error
    print(json.dumps(data) if "json" in args else words)


def _result(args: argparse.Namespace, settings: Settings) -> Result:
    folder, url = settings.folder, settings.database
    if args.task == "restore":
        return _restore(args, settings)
    if args.task == "new-key":
        return _new_key(settings)
    if not url:
        data_folder.check_whole(folder)
        data_folder.check_not_moved(folder)
    if args.task == "move":
        return _move(settings)
    _need_club(settings)
    if args.task == "backup":
        return _back_up(args, settings)
    if args.task == "tables":
        return _listed(_tables(folder, url), "There are no tables.")
    if args.task == "rekey":
        with closing(journals.open_journals(folder, url)) as stored:
            count = stored.now(backup.mark_restored)
        return {"tables": count}, f"Each table takes a new key when it is next loaded. Tables: {count}."
    with closing(moderation.open_database(folder, url=url)) as club:
        return club.now(lambda sql: _moderate(sql, args, folder, url))


def _need_club(settings: Settings) -> None:
    if settings.database:
        from pot_server.moving import has_club  # It loads psycopg.

        found, option = has_club(settings.database), "--database"
    else:
        found, option = (settings.folder / journals.FILE).is_file(), "--data, --database"
    if not found:
        raise PotError(
            f"There is no server's data in {settings.place}. Give the {option} or --config of `pot serve`."
        )


def _moderate(sql: Sql, args: argparse.Namespace, folder: Path, url: str) -> Result:
    match args.task:
        case "users":
            return _listed(_users(sql), "Nobody has registered.")
        case "bans":
            return _listed([row for row in _users(sql) if row["ban"] is not None], "Nobody is banned.")
        case "invite":
            invite = str(operator_invites.invite(sql, folder, args.kind, args.renew, url))
            return {"kind": args.kind, "invite": invite}, invite
        case "reset":
            code = moderation.reset_password(sql, args.user)
            return {"code": code}, f"Give {args.user} this code, which works once and for a day: {code}"
        case "ban":
            moderation.ban(sql, args.user, args.reason)
            words = f"{args.user} is banned, and the club's invite is withdrawn. See `pot admin invite`."
        case "unban":
            moderation.unban(sql, args.user)
            words = f"{args.user} may come back."
        case "promote" | "demote":
            moderation.set_role(sql, args.user, "admin" if args.task == "promote" else "member")
            words = f"{args.user} is now {'an admin' if args.task == 'promote' else 'an ordinary member'}."
        case "remove":
            moderation.delete_user(sql, args.user)
            words = f"The account of {args.user} is deleted."
        case "close":
            with closing(journals.open_journals(folder, url)) as stored:
                if not stored.sql.execute("SELECT 1 FROM tables WHERE id = ?", [args.table]).fetchall():
                    raise PotError(f"There is no table {printable(args.table)}. See `pot admin tables`.")
            moderation.close_table(sql, args.table)
            words = f"Table {args.table} is closed."
        case _:
            moderation.announce(sql, args.text)
            words = "The notice is out."
    return {"done": args.task}, words


def _users(sql: Sql) -> Rows:
    return [
        {"name": user.name, "display": user.display, "role": user.role, "joined": _when(user.created),
         "seen": _when(user.seen), "ban": user.ban}
        for user in moderation.users(sql)
    ]  # fmt: skip


def _tables(folder: Path, url: str) -> Rows:
    with (
        closing(moderation.open_database(folder, url=url)) as club,
        closing(journals.open_journals(folder, url)) as stored,
    ):
        # Not by `now`, which would keep the server from writing while a long list is read.
        listings = {each.table: each for each in moderation.tables(club.sql)}
        rows = []
        for table, entries, size in journals.census(stored.sql):
            row = {"table": table, "entries": entries, "bytes": size, "privacy": "unlisted"}
            if each := listings.get(table):
                row |= {"privacy": each.privacy, "game": each.game_name, "title": each.title}
                row |= {"host": each.host_name, "players": each.players, "played": _when(each.played)}
            rows.append(row)
        return rows


def _back_up(args: argparse.Namespace, settings: Settings) -> Result:
    def progress(done: int, total: int) -> None:
        if sys.stderr.isatty():
            print(f"{100 * done // total}%", end="\r", file=sys.stderr, flush=True)

    if not args.speed >= 0:
        raise PotError("--speed must be 0 or more.")
    give_way()
    folder, url = settings.folder, settings.database
    moderation.open_database(folder, url=url).close()  # A player's own server has had none.
    backup.back_up(folder, args.file, args.speed, progress, settings.free_mb * MB, url)
    size = args.file.stat().st_size
    megabytes = max(size / MB, 0.1)
    words = (
        f"Wrote {args.file} ({megabytes:.1f} MB). It holds the server's keys and every hand: keep it safe."
    )
    return {"file": str(args.file), "bytes": size}, words


def _move(settings: Settings) -> Result:
    from pot_server.moving import move  # It loads psycopg.

    if not settings.database:
        raise PotError("Give the database to move to: --database postgresql://USER@HOST/NAME")
    _need_club(structs.replace(settings, database=""))
    tables, members, rows = move(settings.folder, settings.database)
    note = settings.folder / data_folder.MOVED
    try:
        note.write_text(f"{settings.place}\n", encoding="utf-8")
    except OSError as error:
        raise PotError(f"The club is moved, but {note} could not be written: {error.strerror}.") from error
    words = (
        f"Moved to {settings.place}. Tables: {tables}. Accounts: {members}. Rows checked: {rows}.\n"
        "From now on, give `pot serve` and `pot admin` that --database. "
        f"To go back to the club as it was, delete {note}."
    )
    return {"tables": tables, "users": members, "rows": rows}, words


def _new_key(settings: Settings) -> Result:
    if settings.database:
        raise PotError("That is for a club in a data folder. In PostgreSQL, the key is in the database.")
    _need_club(settings)
    with closing(sqlite.lock_folder(settings.folder, "Stop it first.")):
        identity.make_key(settings.folder / identity.KEY_FILE)
    words = "Start the server, and hand out `pot admin invite`. Members log in there with their passwords."
    return {"done": "new-key"}, f"The server has a new key. {words}"


def _restore(args: argparse.Namespace, settings: Settings) -> Result:
    if not settings.database:
        tables, members, aside = backup.restore(args.file, settings.folder, args.replace)
    elif args.replace:
        raise PotError("Nothing in PostgreSQL is replaced. Restore to a new database, without --replace.")
    else:
        tables, members, aside = backup.restore_shared(args.file, settings.database)
    words = f"Restored to {settings.place}. Tables: {tables}. Accounts: {members}."
    data = {"tables": tables, "users": members, "replaced": aside and str(aside)}
    words += f" The earlier data is in {aside}." if aside else ""
    return data, f"{words}\nStart the server. Bans and passwords are as they were at the backup."


def _listed(rows: Rows, none: str) -> Result:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    lines = [
        [name.upper() for name in columns],
        *([_cell(row.get(name)) for name in columns] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return rows, "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines) or none


def _cell(value: object) -> str:
    return "-" if value is None else printable(", ".join(value) if isinstance(value, list) else str(value))


def _when(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%MZ}"
