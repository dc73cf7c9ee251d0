"""The invites that a server's operator hands out. The server notes its addresses, for `pot admin invite`."""

from contextlib import closing
from pathlib import Path

from msgspec import Struct, json, structs

from pot.errors import PotError
from pot.protocol.invite import Endpoint, Invite
from pot_server.club import moderation
from pot_server.club.schema import fact, set_fact
from pot_server.credentials import Invitations, operator_secret
from pot_server.identity import own_key
from pot_server.journals import open_journals, server_key
from pot_server.relay import relay_secret
from pot_server.sql import Sql


class Offer(Struct, frozen=True):
    """What the server offered at its last start."""

    endpoints: tuple[Endpoint, ...]
    relay: bool
    table: str
    """That of `pot serve GAME`."""


def note(sql: Sql, offer: Offer) -> bool:
    """Gives whether this is the club's first start."""
    earlier = fact(sql, "offer")
    set_fact(sql, "offer", json.encode(offer).decode())
    return not earlier


def invite(sql: Sql, folder: Path, kind: str, renew: bool = False, url: str = "") -> Invite:
    """Of the kind "club", "admin", "server", "relay", or for the server's own table "host" or "table"."""
    if not (noted := fact(sql, "offer")):
        raise PotError("Start `pot serve` once, so that invites can name its address.")
    ways, relay, table = structs.astuple(json.decode(noted, type=Offer))
    if renew and kind not in ("club", "server", "relay"):
        raise PotError("Only the club's, the server's and the relay's invites can be renewed here.")
    if kind in ("club", "admin"):
        secret = moderation.club_secret(sql, renew) if kind == "club" else moderation.admin_secret(sql)
        return Invite(ways, "", secret, "club")
    if kind == "relay" and not relay:
        raise PotError("This server is not a relay. Start it with --relay.")
    with closing(open_journals(folder, url)) as journals:
        if kind == "relay":
            return Invite(
                ways, "", relay_secret(own_key(journals), moderation.renewal(sql, kind, renew)), "relay"
            )
        key = server_key(journals)
    if kind == "server":
        return Invite(ways, "", operator_secret(key, moderation.renewal(sql, kind, renew)))
    if not table:
        raise PotError("This server keeps no table of its own. Start it with `pot serve GAME`.")
    return Invite(ways, table, Invitations(key).secret(table, "host" if kind == "host" else "player"))
