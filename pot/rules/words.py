"""Small turns of phrase that many games need."""


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def dotted(*parts: str) -> str:
    """For a badge or a status. Empty parts are left out."""
    return " · ".join(filter(None, parts))


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves `K♠` alone."""
    return words[:1].upper() + words[1:]
