"""What every reader of a package does to a stranger's text."""

import re
from unicodedata import category, is_normalized, normalize

from pot.package.limits import MAX_TEXT

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_HEAP_OF_ACCENTS = re.compile("(?:M.){31}")


def composed(text: str) -> str:
    """macOS may spell an accented letter in parts. A heap of accents stays: sorting it is quadratic."""
    if is_normalized("NFC", text) or len(text) > 4 * MAX_TEXT:
        return text
    return text if _HEAP_OF_ACCENTS.search("".join(map(category, text))) else normalize("NFC", text)
