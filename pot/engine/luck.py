"""The key behind a table's luck. The server and each seated player have a share in it."""

from collections.abc import Iterable
from hashlib import blake2b, sha256

from msgspec import Struct
from msgspec.structs import replace

from pot.model.game import Game
from pot.model.notes import Standing
from pot.model.state import Changes, Event


class Share(Struct, frozen=True, array_like=True):
    player: int
    pledge: str
    secret: str
    """Empty if the player did not reveal it."""


class Keying(Struct, frozen=True, array_like=True):
    """What makes a key, besides the server's share."""

    round: int = 0
    shares: tuple[Share, ...] = ()

    @property
    def players(self) -> set[int]:
        return {share.player for share in self.shares if share.secret}

    def key(self, server_share: bytes) -> bytes:
        secrets = " ".join(share.secret for share in self.shares if share.secret)
        return blake2b(secrets.encode(), key=server_share, digest_size=32).digest()


class Ending(Struct, frozen=True, array_like=True):
    """The journal up to an entry, and the keys up to a round, are no secret from these players."""

    index: int
    round: int
    players: tuple[int, ...]


class Luck(Struct, frozen=True):
    keying: Keying = Keying()
    draws: dict[str, int] = {}
    """How often each sort of luck has been drawn with this key."""
    dealt: bool = False
    """Whether the table began with a set-up that took luck, and not with a save."""
    ending: Ending | None = None

    def next(self, sort: str) -> str:
        """Names a draw. The entry's number has no part in it, or hidden moves could steer the luck."""
        return f"{sort} {self.draws.get(sort, 0)}"

    def after(self, sort: str) -> "Luck":
        return replace(self, draws=self.draws | {sort: self.draws.get(sort, 0) + 1})

    def keyed(self, keying: Keying) -> "Luck":
        return replace(self, keying=keying, draws={})

    def ended(self, index: int, players: tuple[int, ...]) -> "Luck":
        """The key is about to be shown, so it is retired."""
        last = self.keying.round
        return replace(self.keyed(Keying(last + 1)), ending=Ending(index, last, players))


def server_share(table_key: bytes, round: int) -> bytes:
    """Showing some tells nothing of the table's key, or of the others."""
    return blake2b(f"share {round}".encode(), key=table_key, digest_size=32).digest()


def pledge_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def is_choice(game: Game, changes: Changes) -> bool:
    """Whether the log says that pieces left a hand, where others may not have seen which."""
    for event in changes.events:
        if event.verb == "seal" or (event.source in game.private and event.verb not in ("say", "roll")):
            return True
    return False


def tells_of_end(events: Iterable[Event], notes: Iterable[object]) -> bool:
    """Whether they show that a game has ended, by consent or by its rules."""
    agreed = any((event.verb, event.text) == ("agreed", "end") for event in events)
    return agreed or any(isinstance(note, Standing) and note.scores for note in notes)


def oath(key: bytes, entry: bytes) -> str:
    """Binds the server to an encoded entry, and tells nothing of it until the key is shown."""
    return blake2b(entry, key=key, person=b"oath", digest_size=32).hexdigest()
