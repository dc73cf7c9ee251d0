"""Lays side by side what VASSAL shows in separate windows."""

from dataclasses import dataclass, field
from math import sqrt

from pot_designer.importing.vassal.pieces import Entry, within_reach


@dataclass
class Block:
    """Entries that move together, each with an `at` in millimetres from the block's top left corner."""

    width: float = 0
    height: float = 0
    entries: list[Entry] = field(default_factory=list)

    def put(self, entry: Entry, x: float, y: float) -> None:
        entry["at"] = [x, y]
        self.entries.append(entry)
        self.width = max(self.width, x + entry["size"][0] / 2)
        self.height = max(self.height, y + entry["size"][1] / 2)

    def centre(self) -> None:
        for entry in self.entries:
            at = entry["at"][0] - self.width / 2, entry["at"][1] - self.height / 2
            entry["at"] = [within_reach(length) for length in at]


def alone(entry: Entry) -> Block:
    block = Block()
    block.put(entry, entry["size"][0] / 2, entry["size"][1] / 2)
    return block


def shelved(blocks: list[Block], gap: float) -> Block:
    """In rows, in order, and about as wide for its height as a screen."""
    area = sum((block.width + gap) * (block.height + gap) for block in blocks)
    room = sqrt(2 * area)
    whole = Block()
    left = top = 0.0
    for block in blocks:
        if left and left + block.width / 2 > room:
            left, top = 0, whole.height + gap
        for entry in block.entries:
            whole.put(entry, left + entry["at"][0], top + entry["at"][1])
        left += block.width + gap
    return whole
