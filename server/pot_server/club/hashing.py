"""The process that hashes passwords: a line of JSON in, a line out. It ends when its input does.

In a thread at low priority it would keep the interpreter's lock from the reactor whenever it was put aside.
"""

import json
import os
import sys

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

_HASHER = PasswordHasher(time_cost=2, memory_cost=19 << 10, parallelism=1)


def _answer(password: str, stored: str | None, decoy: str) -> str | bool:
    """With nothing `stored`, the password's hash. An empty one takes as long to fail as any other."""
    if stored is None:
        return _HASHER.hash(password)
    try:
        return _HASHER.verify(stored or decoy, password) and bool(stored)
    except (VerificationError, InvalidHashError):
        return False


def _serve() -> None:
    decoy = _HASHER.hash(os.urandom(16))
    for line in sys.stdin:
        password, stored = json.loads(line)
        print(json.dumps(_answer(password, stored, decoy)), flush=True)


if __name__ == "__main__":
    _serve()
