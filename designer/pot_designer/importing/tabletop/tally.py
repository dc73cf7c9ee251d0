"""How far a reader has got, and how much more work it may take."""

from dataclasses import dataclass

from pot.errors import PotError
from pot.model.game import MAX_PIECES
from pot_designer.progress import Progress

MAX_WORK = 5_000_000
"""A small file can have thousands of pieces each use thousands of parts."""


@dataclass
class Tally:
    progress: Progress
    total: int
    done: int = 0
    spent: int = 0

    def __post_init__(self) -> None:
        if self.total > MAX_PIECES:
            raise PotError(f"The file has more than {MAX_PIECES:,} objects, which is the most for a game.")

    def step(self) -> None:
        self.tell("Objects")
        self.done += 1

    def tell(self, what: str) -> None:
        self.progress(min(self.done, self.total), self.total, what)

    def spend(self, work: int) -> None:
        """One for each look at a property; more for what is drawn or measured.

        Slow work is spent in one sum before any of it is done, so that a refusal comes at once.
        """
        self.spent += work
        if self.spent > MAX_WORK:
            raise PotError("The file is too much work to import: too many objects each use too many parts.")
