"""The files that a package refers to. Only these are read, checked, hashed and sent to guests."""

from dataclasses import dataclass
from hashlib import sha256

from pot.package.faults import BadFile, Undrawable
from pot.package.images import pixels
from pot.package.limits import (
    MAX_CONTENT,
    MAX_FILES,
    MAX_PAGE,
    MAX_PATH,
    MAX_PIXELS_IN_ALL,
    MAX_SVG_WEIGHT,
    MAX_SVG_WEIGHT_IN_ALL,
)
from pot.package.naming import Names
from pot.package.sheets import Row, read_sheet
from pot.package.sources import Folder, Held, Source, installed
from pot.package.svg import weight
from pot.package.text import composed
from pot.package.values import Value


@dataclass(slots=True)
class _File:
    """With what has been worked out about it, which holds for every revision that has it."""

    data: bytes
    cost: int = 0
    """A sound image's pixels or elements."""
    undrawable: str = ""
    """Why, if it is."""
    digest: bytes = b""

    def measured(self, suffix: str) -> int:
        """Its cost as an image. Raises BadFile."""
        try:
            self.cost = self.cost or (weight(self.data) if suffix == "svg" else pixels(self.data, suffix))
        except Undrawable as error:
            self.cost, self.undrawable = error.cost, str(error)
        return self.cost


def path_fault(path: str) -> str:
    """Why this is not a path inside a package, on every system; or "" if it is one."""
    if len(path.encode()) > MAX_PATH:
        return f"is longer than {MAX_PATH} bytes"
    if {"", ".", ".."} & set(path.split("/")) or "\\" in path or ":" in path or min(path) < " ":
        return "must be a path inside the package, such as art/board.svg"
    return ""


def beside(value: Value, name: str) -> str:
    """A name as a path in the package. It is written from the folder of the file that holds the value."""
    folder, slash, _ = value.node.file.rpartition("/")
    return composed(folder + slash + name.removeprefix("./").removesuffix("/"))


class Files:
    """Reads from a package's source, and under sets/NAME/ from the installed sets too."""

    def __init__(self, source: Source, earlier: "Files | None" = None, strict: bool = False) -> None:
        self.taken: dict[str, bytes] = {}
        self.pictures: dict[str, str] = {}
        """For each image's path, the first one with the same content."""
        self.asked: list[tuple[str, str]] | None = None
        """While this is a list, it gets each path that `picture` is asked for, with the answer."""
        self.undrawable: set[str] = set()
        self._source, self._strict, self._names = source, strict, Names()
        self._files: dict[str, _File] = {}
        self._earlier: dict[str, _File] = earlier._files if earlier else {}
        self._bytes = self._pixels = self._weight = self._words = 0
        self._first: dict[bytes, str] = {}
        self._refused: dict[str, str] = {}
        self._unreadable: dict[str, str] = {}
        self._sheets: dict[str, list[Row]] = {}
        self._listings: dict[str, list[str]] = {}
        self._sets: dict[str, Folder] = {}

    def take(self, path: str) -> bytes | None:
        """None if there is no such file. Raises BadFile."""
        if path in self.taken:
            return self.taken[path]
        known = self._earlier.get(path)
        if fault := self._unreadable.get(path) or ("" if known else path_fault(path)):
            raise BadFile(fault)
        if self._bytes > MAX_CONTENT or len(self.taken) == MAX_FILES:
            raise BadFile(f"is past the limit of {MAX_FILES:,} files or {MAX_CONTENT:,} bytes")
        try:
            data = self._source.read(path)
        except BadFile as error:
            # Remembered, or each mention of a large, damaged file would unzip it again.
            self._unreadable[path] = str(error)
            raise
        if data is None and (shared := self._in_set(path)):
            data = shared[0].read(shared[1])
        if data is not None:
            if self._strict and (fault := self._names.fault(path)):
                self._unreadable[path] = fault
                raise BadFile(fault)
            self._bytes += len(data)
            if self._bytes > MAX_CONTENT:
                raise BadFile(f"makes the package larger than {MAX_CONTENT:,} bytes")
            file = self._files[path] = known if known and known.data == data else _File(data)
            self.taken[path] = file.data
        return data

    def close(self) -> None:
        """Lets go of the earlier revision and the source, which may be a whole zip. What was taken stays."""
        self._source, self._earlier, self._sets = Held({}), {}, {}

    def digest(self, path: str) -> bytes:
        """The SHA-256 of a file that was taken."""
        file = self._files[path]
        file.digest = file.digest or sha256(file.data).digest()
        return file.digest

    def has(self, path: str) -> bool:
        """True also for a file that is refused, so that whoever asks for it next is told why."""
        try:
            return self.take(path) is not None
        except BadFile:
            return True

    def path(self, value: Value) -> str:
        """The path that a value names, or "" if it is empty."""
        return beside(value, name) if (name := value.name(limit=2 * MAX_PATH)) else ""

    def picture(self, value: Value, path: str = "") -> str:
        """The path of the image that a value names. Files with the same content get the same path."""
        if not (path := path or self.path(value)):
            return ""
        if (shared := self.shared(path)) is None:
            missing = self._refused[path] == "is missing"
            value.fault(f"'{path}' {self._refused[path]}", path, self._beside(path) if missing else ())
        elif self.asked is not None:
            self.asked.append((path, shared))
        return shared or path

    def shared(self, path: str) -> str | None:
        """The first path with this image's content, or None if it is refused."""
        if path not in self.pictures and path not in self._refused:
            try:
                self.pictures[path] = self._checked(path)
            except BadFile as error:
                self._refused[path] = str(error)
        return self.pictures.get(path)

    def page(self, value: Value) -> str | None:
        """The path of the Markdown text that a value names."""
        path, text = self._text(value, (".md",), "a Markdown file, ending in .md")
        self._words += len(text.encode())
        if text and self._words > MAX_PAGE:
            value.fault(f"'{path}' makes the rules and aids larger than {MAX_PAGE:,} bytes")
        return path or None

    def text(self, value: Value) -> tuple[str, str]:
        """The path of the plain text that a value names, and that text."""
        return self._text(value, (".txt",), "a text file, ending in .txt")

    def sheet(self, value: Value) -> list[Row]:
        """The rows of the sheet that a value names."""
        if (path := self.path(value)) and path not in self._sheets:
            data = self._named(value, path, (".csv", ".tsv"), "a .csv or .tsv file")
            if data is not None:
                self._sheets[path] = read_sheet(data, path, value.report)
        return self._sheets.get(path, [])

    def _text(self, value: Value, suffixes: tuple[str, ...], sort: str) -> tuple[str, str]:
        if (path := self.path(value)) and (data := self._named(value, path, suffixes, sort)) is not None:
            try:
                return path, data.decode()
            except UnicodeDecodeError:
                value.fault(f"'{path}' must be saved as UTF-8")
        return "", ""

    def _named(self, value: Value, path: str, suffixes: tuple[str, ...], sort: str) -> bytes | None:
        """None, with a fault at the value, if it is of another sort or cannot be had."""
        try:
            if not path.lower().endswith(suffixes):
                raise BadFile(f"must be {sort}")
            if (data := self.take(path)) is not None:
                return data
            value.fault(f"'{path}' is missing", path, self._beside(path))
        except BadFile as error:
            value.fault(f"'{path}' {error}")
        return None

    def _checked(self, path: str) -> str:
        suffix = path.rpartition(".")[2].lower()
        if suffix not in ("svg", "png", "jpg", "jpeg"):
            raise BadFile(path_fault(path) or "must be an .svg, .png or .jpg image")
        if self._pixels > MAX_PIXELS_IN_ALL or self._weight > MAX_SVG_WEIGHT_IN_ALL:
            raise BadFile("was not read, as the package has too much art already")
        if self.take(path) is None:
            raise BadFile("is missing")
        file = self._files[path]
        data = file.data
        if suffix == "svg":
            # Charged in advance, so that drawings which are refused use up the allowance too.
            advance = min(len(data) // 4, MAX_SVG_WEIGHT)
            self._weight += advance
            self._weight += file.measured(suffix) - advance
        else:
            self._pixels += file.measured(suffix)
        if file.undrawable:
            if self._strict:
                raise BadFile(file.undrawable)
            self.undrawable.add(path)
        if self._pixels > MAX_PIXELS_IN_ALL:
            raise BadFile(f"brings the images to more than {MAX_PIXELS_IN_ALL:,} pixels in all")
        if self._weight > MAX_SVG_WEIGHT_IN_ALL:
            raise BadFile(f"brings the drawings to more than {MAX_SVG_WEIGHT_IN_ALL:,} elements in all")
        return self._first.setdefault(data, path)

    def _beside(self, path: str) -> list[str]:
        folder = path.rpartition("/")[0]
        if folder not in self._listings and len(self._listings) < 100:
            self._listings[folder] = self._source.beside(path)
            if shared := self._in_set(path):
                top = path.removesuffix(shared[1])
                self._listings[folder] += [top + each for each in shared[0].beside(shared[1])]
        return self._listings.get(folder, [])

    def _in_set(self, path: str) -> tuple[Folder, str] | None:
        """The installed set that a path lies in, and the path within it."""
        match path.split("/", 2):
            case ["sets", name, rest] if name in installed("pot.sets"):
                if name not in self._sets:
                    self._sets[name] = Folder(installed("pot.sets")[name])
                return self._sets[name], rest
        return None
