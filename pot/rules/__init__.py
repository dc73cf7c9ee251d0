"""What a rule module is, and what it may build on. docs/writing-rules.md is its manual."""

from pot.rules.contract import BadOption, Gesture, Laid, Layout, Option, Rng, Rules, Scores, Seat, Step

__all__ = ["BadOption", "Gesture", "Laid", "Layout", "Option", "Rng", "Rules", "Scores", "Seat", "Step"]
