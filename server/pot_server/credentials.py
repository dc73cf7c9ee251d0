"""The secrets that let people in. None is stored: invites derive from a key, and tokens are hashed."""

import hmac
from hashlib import sha256

from pot.engine.doors import Role
from pot.protocol.messages import Invites
from pot.protocol.passes import Pass


class Invitations:
    def __init__(self, key: bytes) -> None:
        self._key = key

    def secret(self, table: str, role: Role, generation: int = 0) -> str:
        claim = str(Pass(role, generation))
        return claim + derive(self._key, f"invite {table} {claim}")[:32]

    def check(self, table: str, secret: str) -> Pass | None:
        """What a genuine secret grants. Only the table knows whether it has been withdrawn since."""
        claim = Pass.claimed_by(secret)
        genuine = claim and hmac.compare_digest(self.secret(table, *claim).encode(), secret.encode())
        return claim if genuine else None

    def of(self, table: str, generation: int) -> Invites:
        return Invites(self.secret(table, "player", generation), self.secret(table, "spectator", generation))


def operator_secret(key: bytes, renewal: str = "") -> str:
    return derive(key, f"invite {renewal}")[:32]


def derive(key: bytes, purpose: str) -> str:
    return hmac.digest(key, purpose.encode(), "sha256").hex()


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()
