"""Names that cannot pass for one another."""

import re
import unicodedata
from functools import cache

from pot.errors import PotError
from pot.protocol.lobby import MAX_NAME

GUEST_MARK = " (guest "
"""In every guest's name, and in no member's."""
_SIGNS = " ._-'"
# Letters and marks by their category, which draw nothing.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_ALIKE = str.maketrans({"i": "l", "1": "l", "|": "l", "0": "o", "m": "rn"})
_RESERVED = "admin", "administrator", "club", "notice", "moderator"


def checked(text: str) -> str:
    """A name as it is stored. Raises PotError."""
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise PotError(f"A name has 1 to {MAX_NAME} characters.")
    for each in name:
        if _UNSEEN.match(each) or not (unicodedata.category(each)[0] in "LMN" or each in _SIGNS):
            sign = f"“{each}”" if unicodedata.category(each)[0] in "PS" else f"U+{ord(each):04X}"
            raise PotError(f"A name has only letters, digits, spaces and . _ - ' and not {sign}.")
    if not name[0].isalnum() or "" in looks(name):
        raise PotError("A name starts with a letter or a digit.")
    return name


def checked_own(text: str) -> str:
    """As `checked`, for someone who is no admin."""
    name = checked(text)
    if any(looks(name) & looks(each) for each in _RESERVED):
        raise PotError("That name is kept for the club's own use.")
    return name


def folded(name: str) -> str:
    """What a name is looked up and sorted by."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def looks(name: str) -> set[str]:
    """Names that share one of these can be mistaken.

    There are two, since a capital may look like one letter and its small form like another.
    """
    return {_plain(_plain(text).casefold()).translate(_ALIKE) for text in (name, name.casefold())}


def _plain(text: str) -> str:
    letters = "".join(map(_prototype, unicodedata.normalize("NFKD", _UNSEEN.sub("", text))))
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", letters))
    return "".join(each for each in bare if unicodedata.category(each)[0] in "LMN" or each == "|")


def _prototype(letter: str) -> str:
    return letter if letter.isascii() else _prototypes().get(letter, letter)


@cache
def _prototypes() -> dict[str, str]:
    """Unicode's table of confusables. The library lists each pair both ways, and marks right-to-left ones."""
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    found = {}
    for marked, others in confusables_data.items():
        letter, other = marked.strip("\u200e"), others[0]["c"].strip("\u200e")
        if len(others) == 1:
            mutual = len(confusables_data.get(others[0]["c"], ())) == 1
            found[letter] = min(letter, other) if mutual else other
    return found
