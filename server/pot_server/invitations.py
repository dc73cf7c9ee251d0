"""The secrets in tables' invites. Each is signed with the server's key, so none is stored."""

import hmac

from pot.engine.doors import Role
from pot.protocol.messages import Invites
from pot.protocol.passes import Pass


class Invitations:
    def __init__(self, key: bytes) -> None:
        self._key = key

    def secret(self, table: str, role: Role, generation: int = 0) -> str:
        claim = str(Pass(role, generation))
        return claim + hmac.digest(self._key, f"invite {table} {claim}".encode(), "sha256").hex()[:32]

    def check(self, table: str, secret: str) -> Pass | None:
        """What a genuine secret grants. Only the table knows whether it has been withdrawn since."""
        claim = Pass.claimed_by(secret)
        genuine = claim and hmac.compare_digest(self.secret(table, *claim).encode(), secret.encode())
        return claim if genuine else None

    def of(self, table: str, generation: int) -> Invites:
        return Invites(self.secret(table, "player", generation), self.secret(table, "spectator", generation))
