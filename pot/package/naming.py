"""The names that every system can give to a package's files, when it is unzipped or copied as a folder."""

import re

_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>"|?*]')


def portable(stem: str) -> str:
    """A file's name that Windows does not take for a device, as it does con.png."""
    return f"{stem}_" if _DEVICE.fullmatch(stem) else stem


class Names:
    def __init__(self) -> None:
        self._files: dict[str, str] = {}

    def fault(self, path: str) -> str:
        """Why some system cannot hold this file beside those that were asked about before; or ""."""
        for name in path.split("/"):
            if _DEVICE.match(name):
                return f"cannot be a file on Windows, which takes '{name}' for a device; rename it"
            if _FORBIDDEN.search(name) or name.endswith((".", " ")):
                return 'cannot be a file on Windows; use none of < > " | ? *, nor a last dot or space'
        if (other := self._files.setdefault(path.lower(), path)) != path:
            return f"and '{other}' would be one file on Windows and macOS; rename one"
        return ""
