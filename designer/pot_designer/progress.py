"""How long work says how far it has got, and learns that it should stop."""

from collections.abc import Callable

from pot.errors import PotError

Progress = Callable[[int, int, str], None]
"""Takes how many are done, of how many, and what they are. It may raise Cancelled."""


class Cancelled(PotError):
    def __init__(self) -> None:
        super().__init__("Cancelled.")


def unwatched(done: int, total: int, what: str) -> None:
    pass
