"""Between a table and its stored bytes. It is slow, and so is done off the reactor."""

from msgspec import DecodeError, msgpack
from msgspec.structs import replace

from pot.engine import saving
from pot.engine.journal import Entry, Snapshot
from pot.engine.sitting import Sitting, first_snapshot
from pot.errors import PotError
from pot.model.notes import Ruleset
from pot.package import Package
from pot.protocol.rulebook import referee_for
from pot_server.journals import Header
from pot_server.store import Damaged, Stored


def encoded_set_up(package: Package, header: Header, saved: bytes) -> bytes:
    game = package.game(header.seats, header.options)
    if not saved:
        module = package.module if header.options.get("rules") == "on" else None
        return msgpack.encode(first_snapshot(game, header.key, module, header.options))
    table = saving.decode(saved)
    options = package.chosen(table.options)  # A revision may have added some.
    if (table.package, table.seats, options) != (header.package, header.seats, header.options):
        raise PotError("That saved table is of another game than the one that was named.")
    # A rule module trusts its options, so it is given only those that have been checked.
    notes = [replace(note, options=options) if isinstance(note, Ruleset) else note for note in table.notes]
    return msgpack.encode(saving.restored(game, replace(table, notes=notes), header.key))


def decoded(snapshot: bytes) -> Snapshot:
    try:
        return msgpack.decode(snapshot, type=Snapshot)
    except (DecodeError, UnicodeError) as error:
        raise Damaged(error) from error


def resumed(package: Package, stored: Stored, snapshot: Snapshot) -> Sitting:
    header = stored.header
    game = package.game(header.seats, header.options)
    try:
        sitting = Sitting(game, header.share, snapshot)
        sitting.referee = referee_for(package, header.seats, header.options)
        for entry in stored.entries:
            sitting.apply(msgpack.decode(entry, type=Entry))
    except (DecodeError, UnicodeError, LookupError) as error:
        raise Damaged(error) from error
    return sitting
