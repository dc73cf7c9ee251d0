"""How far a reader has got."""

from dataclasses import dataclass

from pot_designer.progress import Progress


@dataclass
class Tally:
    progress: Progress
    total: int
    done: int = 0

    def step(self) -> None:
        self.tell("Objects")
        self.done += 1

    def tell(self, what: str) -> None:
        self.progress(min(self.done, self.total), self.total, what)
