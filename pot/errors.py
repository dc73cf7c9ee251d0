"""The one kind of error that is shown to users as it is, and how it suggests a word."""

from collections.abc import Collection
from difflib import get_close_matches


class PotError(Exception):
    """Its message names the cause in a user's words, so it needs no traceback."""


def hint(word: str, known: Collection[str]) -> str:
    """The end of a message about a word that is not known."""
    folded = {each.casefold(): each for each in known}
    if close := get_close_matches(word.casefold(), folded, n=1):
        return f"; did you mean '{folded[close[0]]}'?"
    return f"; choose from {', '.join(known)}" if 0 < len(known) <= 16 else ""
