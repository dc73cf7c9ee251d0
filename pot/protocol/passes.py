"""What the secret in a table's invite says of itself. The rest of it is the server's signature."""

import re
from typing import NamedTuple, get_args

from pot.engine.doors import Role

_ROLES: tuple[Role, ...] = get_args(Role)


class Pass(NamedTuple):
    role: Role
    generation: int

    @classmethod
    def claimed_by(cls, secret: str) -> "Pass | None":
        found = re.fullmatch(r"([0-2])([0-9a-f]{7})[0-9a-f]{32}", secret)
        return cls(_ROLES[int(found[1])], int(found[2], 16)) if found else None

    def __str__(self) -> str:
        return f"{_ROLES.index(self.role)}{self.generation:07x}"
