"""Opens a `.vmod` or a bare build file, within bounds."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from math import isfinite
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZipFile, ZipInfo

from pot.errors import PotError
from pot.package.archive import DAMAGE, entry_name, unzipped
from pot.package.faults import BadFile, printable
from pot.package.text import composed

Images = dict[str, Callable[[], bytes]]
"""By name, a way to read each picture. It raises BadFile."""

MAX_FILE = 64_000_000
MAX_DEPTH = 100
MAX_ELEMENTS = 300_000
_FOLDERS = "VASSAL.build.module.folder."
"""They only tidy the editor's tree: what is in one belongs to its parent."""


@contextmanager
def opened(path: Path, art: Path | None) -> Iterator[tuple[Element, Images]]:
    """Each element's tag is the last part of its Java class's name."""
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        try:
            if file.read(2) == b"PK":
                build, images = _unzipped(stack.enter_context(ZipFile(file)))
            else:
                build, images = _file(path), _folder(path.parent / "images")
            root = _parsed(build)
        except DAMAGE as error:
            raise PotError(f"Cannot import {path}: the zip is damaged or cut short.") from error
        except BadFile as error:
            raise PotError(printable(f"Cannot import {path}: it {error}.")) from error
        if art and not art.is_dir():
            raise PotError(f"There is no folder {art}.")
        yield root, (_folder(art / "images") | _folder(art) if art else {}) | images


def number(text: str | None, default: float = 0) -> float:
    """VASSAL itself falls back on a default where a number is spoilt."""
    try:
        value = float(text or "")
    except ValueError:
        return default
    return min(max(value, -100_000), 100_000) if isfinite(value) else default


def _unzipped(archive: ZipFile) -> tuple[bytes, Images]:
    members = {entry_name(entry): partial(_member, archive, entry) for entry in archive.infolist()}
    if not (build := members.get("buildFile.xml") or members.get("buildFile")):
        saved = "savedGame" in members
        raise BadFile("is a saved game, not a module" if saved else "is a zip with no VASSAL buildFile")
    return build(), {name[7:]: read for name, read in members.items() if name.startswith("images/")}


def _member(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.file_size > MAX_FILE:
        raise BadFile(f"unzips to more than {MAX_FILE:,} bytes")
    return unzipped(archive, entry)


def _folder(folder: Path) -> Images:
    """Listed, so that no name in a module is ever used as a path. Links are not followed."""
    paths = folder.iterdir() if folder.is_dir() and not folder.is_symlink() else ()
    files = (path for path in paths if path.is_file() and not path.is_symlink())
    return {composed(path.name): partial(_file, path) for path in files}


def _file(path: Path) -> bytes:
    if path.stat().st_size > MAX_FILE:
        raise BadFile(f"is larger than {MAX_FILE:,} bytes")
    return path.read_bytes()


def _parsed(data: bytes) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()
    depth = elements = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > MAX_DEPTH or elements > MAX_ELEMENTS:
            raise BadFile(f"has XML nested over {MAX_DEPTH} deep, or over {MAX_ELEMENTS:,} elements")
        if depth == 1 or not tag.startswith(_FOLDERS):
            builder.start(tag.rpartition(".")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        if depth == 0 or not tag.startswith(_FOLDERS):
            builder.end(tag.rpartition(".")[2])

    def doctype(*_: object) -> None:
        raise BadFile("has a DOCTYPE, which could declare XML entities; VASSAL writes none")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise BadFile(f"is not a VASSAL module, or its XML is damaged ({error})") from error
    root = builder.close()
    if root.tag == "ModuleExtension":
        raise BadFile("is an extension; import the module that it extends")
    if not root.tag.endswith("Module"):
        raise BadFile(f"is XML that starts with <{root.tag[:80]}>, not a VASSAL build file")
    return root
