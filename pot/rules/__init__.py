"""What a rule module is, and what it may build on. docs/writing-rules.md is its manual."""

from pot.rules.contract import (
    BadOption,
    Gesture,
    Laid,
    Layout,
    Line,
    Option,
    Picture,
    Rng,
    Rules,
    Scores,
    Seat,
    Seen,
    Step,
)

__all__ = [
    "BadOption",
    "Gesture",
    "Laid",
    "Layout",
    "Line",
    "Option",
    "Picture",
    "Rng",
    "Rules",
    "Scores",
    "Seat",
    "Seen",
    "Step",
]
