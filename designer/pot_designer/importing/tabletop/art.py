"""Finds the pictures that a file links to, and admits those that a package may hold."""

import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from time import monotonic
from urllib.parse import quote, unquote, unquote_to_bytes

from pot.errors import PotError
from pot.package.faults import BadFile
from pot.package.images import pixels
from pot.package.limits import MAX_CONTENT, MAX_PIXELS_IN_ALL
from pot.package.svg import weight
from pot.package.text import composed
from pot_designer.importing.imported import Choices, Imported
from pot_designer.importing.raster import read_raster
from pot_designer.importing.tabletop.public import download_public
from pot_designer.importing.tabletop.tally import Tally

DOWNLOAD_SECONDS = 900.0
"""No download starts later than this into an import."""
_ROOM = MAX_CONTENT * 9 // 10  # The rest is for package.yaml and the shared sets.
_MAX_SWAPS = 20
_FORMATS = {b"\x89PNG": "png", b"\xff\xd8": "jpg", b"GIF8": "gif", b"RIFF": "webp", b"BM": "bmp"}

Swaps = tuple[tuple[str, str], ...]
"""Words in an SVG, and the colours that replace them."""


@dataclass(frozen=True)
class Picture:
    path: str
    aspect: float = 1
    """Width over height."""


class Art:
    def __init__(
        self, imported: Imported, choices: Choices, own: Callable[[str], bytes | None], tally: Tally
    ) -> None:
        """`own` looks a link up where the other program keeps its pictures."""
        if choices.art and not choices.art.is_dir():
            raise PotError(f"Cannot read the art: {choices.art} is not a folder.")
        self._imported = imported
        self._download = choices.download
        self._own = own
        self._tally = tally
        self._folder = Folder(choices.art)
        self._known: dict[tuple[str, Swaps], Picture | None] = {}
        self._bytes = self._pixels = 0
        self._deadline = monotonic() + DOWNLOAD_SECONDS

    def get(self, link: str, swaps: Swaps = ()) -> Picture | None:
        """None if the picture cannot be had, for which the report gets the reason."""
        if link and (link, swaps) not in self._known:
            try:
                self._known[link, swaps] = self._admit(self._fetch(link), swaps)
                self._imported.came["pictures"] += 1
            except BadFile as error:
                self._known[link, swaps] = None
                self._imported.left[f"pictures, shown as placeholders: each {error}"] += 1
        return self._known.get((link, swaps))

    def _fetch(self, link: str) -> bytes:
        if link.startswith("data:"):
            return _embedded(link)
        if data := self._folder.cached(link) or self._own(link) or self._folder.named(link):
            return data
        url = _untagged(link)
        if not url.lower().startswith(("http://", "https://")):
            raise BadFile("is not in the file (try --art)")
        if not self._download:
            raise BadFile("is only a link (try --art or --download)")
        if monotonic() > self._deadline or self._bytes >= _ROOM:
            raise BadFile("is past the limit on downloads")
        self._tally.tell("Downloading the pictures of objects")
        return download_public(quote(url, safe="%/:?&=#+,;@[]!$'()*", errors="replace"))

    def _admit(self, data: bytes, swaps: Swaps) -> Picture:
        suffix = next((name for start, name in _FORMATS.items() if data.startswith(start)), "svg")
        aspect, area = 1.0, 0
        if suffix != "svg":
            data, suffix, aspect = _raster(data, suffix)
            area = pixels(data, suffix)
        elif b"<svg" in data[:4096]:
            if table := {word.encode(errors="replace"): ink.encode() for word, ink in swaps[:_MAX_SWAPS]}:
                data = re.sub(b"|".join(map(re.escape, table)), lambda word: table[word[0]], data)
            weight(data)
        else:
            raise BadFile("is not a picture that POT can read")
        path = f"art/{sha256(data).hexdigest()[:16]}.{suffix}"
        if path not in self._imported.files:
            self._bytes += len(data)
            self._pixels += area
            if self._bytes > _ROOM or self._pixels > MAX_PIXELS_IN_ALL:
                raise BadFile("would make the package too large")
            self._imported.files[path] = data
        return Picture(path, aspect)


class Folder:
    """Links are matched against a listing, so none can lead outside the folders."""

    def __init__(self, *folders: Path | None) -> None:
        files = [file for folder in folders if folder for file in sorted(folder.rglob("*"))]
        self._stems = {_stem(file.stem): file for file in files}
        self._names = {_folded(file.name): file for file in files}

    def cached(self, link: str) -> bytes | None:
        """Under the name that Tabletop Simulator's cache gives it."""
        return _read(self._stems.get(_stem(_untagged(link))))

    def named(self, link: str) -> bytes | None:
        name = re.split(r"[/\\]", unquote(_untagged(link).partition("?")[0]))[-1]
        return _read(self._names.get(_folded(name)))


def _folded(name: str) -> str:
    return composed(name).casefold()


def _untagged(link: str) -> str:
    """The simulator puts orders for its cache in braces, and a language before each of several links."""
    return next((part.strip() for part in re.split(r"\{[^{}]*\}", link) if part.strip()), "")


def _embedded(link: str) -> bytes:
    head, _, body = link.partition(",")
    try:
        return b64decode(unquote_to_bytes(body)) if head.endswith(";base64") else unquote_to_bytes(body)
    except ValueError as error:
        raise BadFile("is damaged") from error


def _stem(text: str) -> str:
    # Steam has served the same paths from several hosts.
    return re.sub(r"^https?\w{0,20}steamusercontent\w{0,20}?ugc", "ugc", re.sub(r"[\W_]", "", text.lower()))


def _read(file: Path | None) -> bytes | None:
    if file is None or not file.is_file():
        return None
    if file.stat().st_size > _ROOM:
        raise BadFile("would make the package too large")
    return file.read_bytes()


def _raster(data: bytes, suffix: str) -> tuple[bytes, str, float]:
    """As a PNG or a JPEG, with its aspect."""
    try:
        data, suffix, (width, height) = read_raster(data, suffix, to_png=suffix not in ("png", "jpg"))
    except BadFile as error:
        raise BadFile("is not a picture that POT can read") from error
    return data, suffix, width / height
