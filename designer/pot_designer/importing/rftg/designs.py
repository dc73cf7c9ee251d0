"""Parses `cards.txt`: `N:` starts a design, and the lines after it describe it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from pot.errors import PotError
from pot.package import printable
from pot.package.limits import MAX_KINDS

LEVELS = ({0}, {0, 1}, {0, 1, 2}, {0, 1, 2, 3}, {0, 4}, {0, 5})
"""For each expansion, those that it is played with."""
_FORMS = {
    "T": r"T:[12]:\d{1,3}:-?\d{1,3}",
    "E": r"E(@\d:-?\d{1,3})+|E(:\d{1,3}){1,6}",
    "G": r"G:\w+",
    "F": r"F:[\w |]+",
    "P": r"P:[1-5]:[\w |]+:-?\d{1,3}:\d{1,3}",
    "V": r"V:-?\d{1,3}:\w+:.+",
}


@dataclass
class Design:
    name: str
    line: int
    type: str = ""
    cost: str = ""
    vp: str = ""
    good: str = ""
    copies: dict[int, int] = field(default_factory=dict)
    """How many each expansion adds, or takes away."""
    flags: list[str] = field(default_factory=list)
    powers: list[str] = field(default_factory=list)
    """Each as `phase:codes:value:times`."""
    bonuses: list[str] = field(default_factory=list)
    """Each as `value:type:name`."""

    def count(self, expansion: int) -> int:
        return max(sum(self.copies.get(level, 0) for level in LEVELS[expansion]), 0)


def designs(path: Path) -> list[Design]:
    found: list[Design] = []
    lines = path.read_text("utf-8-sig", "replace").splitlines()
    for number, line in enumerate((printable(each).strip() for each in lines), 1):
        if not line or line.startswith("#"):
            continue
        if line.startswith("N:") and line[2:]:
            if len(found) == MAX_KINDS:
                raise PotError(f"{path}, line {number}: a game has at most {MAX_KINDS:,} designs.")
            found.append(Design(line[2:].strip(), number))
        elif not found:
            break
        elif line[0] in _FORMS and re.fullmatch(_FORMS[line[0]], line):
            _describe(found[-1], line)
        else:
            raise PotError(f"{path}, line {number}: '{line[:60]}' is not a line of a cards.txt.")
    if not found:
        raise PotError(
            f"{path} is not Race for the Galaxy's cards.txt. If it is a spreadsheet, name it .csv."
        )
    for design in found:
        if not (design.type and design.copies):
            raise PotError(f"{path}, line {design.line}: {design.name[:60]} lacks its T: or E line.")
    return found


def _describe(design: Design, line: str) -> None:
    rest = line[2:]
    match line[0]:
        case "T":
            kind, design.cost, design.vp = rest.split(":")
            design.type = "world" if kind == "1" else "development"
        case "E" if line[1] == ":":  # Older files give each expansion's total.
            design.copies = {}
            for level, total in enumerate(map(int, rest.split(":"))):
                if more := total - design.count(level):
                    design.copies[level] = more
            design.copies = design.copies or {0: 0}
        case "E":
            design.copies = {int(level): int(n) for level, n in re.findall(r"(\d):(-?\d+)", rest)}
        case "G":
            design.good = rest.lower()
        case "F":
            design.flags += re.findall(r"\w+", rest)
        case "P":
            design.powers.append(rest.replace(" ", ""))
        case "V":
            design.bonuses.append(rest)
