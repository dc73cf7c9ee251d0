"""Benchmarks. Each module here that has `run(quick)`, yielding cases, is one."""

from typing import NamedTuple


class Case(NamedTuple):
    """One figure of ours, beside a peer's if there is one."""

    case: str
    unit: str
    ours: float
    peer: float | None = None
    peer_name: str | None = None
    target: float | None = None
    """The least ratio that will do."""
    more_is_better: bool = False

    @property
    def ratio(self) -> float | None:
        """Above 1 when we lead."""
        if self.peer is None:
            return None
        top, bottom = (self.ours, self.peer) if self.more_is_better else (self.peer, self.ours)
        return round(top / bottom, 2) if bottom > 0 else None

    @property
    def in_words(self) -> str:
        line = f"{self.case:42} {self.ours:9g} {self.unit:4}"
        if self.ratio is not None:
            line += f" {self.peer_name:>18} {self.peer:9g}  ratio {self.ratio:6g}"
            if self.target:
                line += f"  target {self.target:g}: {'MISSED' if self.ratio < self.target else 'met'}"
        return line.rstrip()


class CannotMeasure(Exception):
    """Its message says what is missing, or what went wrong."""
