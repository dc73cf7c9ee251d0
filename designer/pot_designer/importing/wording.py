"""A line of an import's report. The number follows its heading, so no verb has to agree with it."""

import re

_FOREIGN = {
    r"die (\d+)": r"\1-sided dice",
    r"die (\d+) (\w+)": r"\2 \1-sided dice",
    r"chip (\d+)": r"chips of \1",
    r"checker (black|red|white)": r"\1 checkers",
    r"block (\w+)": r"\1 blocks",
    r"(card|deck) custom": r"custom \1s",
    r"basic": "plain widgets",
    r"label text": "labels",
    r"hand trigger": "hands",
    r"dice": "dice",
    r"(.*[^s])": r"\1s",
}
"""Other programs' names for sorts of object, once they are in words, and their plurals."""


def counted(what: str, count: int) -> str:
    """`what` is a plural or another program's name for a sort, and may go on with `: ` and a remark."""
    sort, _, remark = what.partition(": ")
    sort = sort if " " in sort else _plural(sort)
    return f"  {sort[:1].upper()}{sort[1:]}: {count:,}{f' ({remark})' if remark else ''}"


def _plural(name: str) -> str:
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).split()
    name = " ".join(word if word.isupper() else word.lower() for word in words) or "object"
    matches = (
        found.expand(plural) for sort, plural in _FOREIGN.items() if (found := re.fullmatch(sort, name))
    )
    return next(matches, name)
