"""Checks that an SVG is a plain drawing. QtSvg opens any file that one names, and no option stops it."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from pot.package.faults import BadFile, Undrawable
from pot.package.limits import MAX_SVG, MAX_SVG_DEPTH, MAX_SVG_MATCHES, MAX_SVG_WEIGHT

_FOREIGN = {"image", "feimage", "script", "foreignobject", "video", "audio", "animation", "handler"}
# Each of these is drawn again for every shape, corner or letter that uses it, and they nest.
_COSTLY = {"pattern", "mask", "marker", "filter", "font"}
_OUTSIDE = re.compile(r"""url\s*\((?![\s'"]*#)|@import""", re.IGNORECASE)
_DEEPEST = 2 * MAX_SVG_DEPTH
"""Down to here a drawing is checked to its end, so that a package can hold it undrawn."""
_TOO_DEEP = f"nests or links its elements more than {MAX_SVG_DEPTH} deep"


@dataclass(slots=True, eq=False)
class _Element:
    tag: str
    size: int = 100
    """In characters, with 100 for being there at all."""
    children: list["_Element"] = field(default_factory=list)
    links: list[str] = field(default_factory=list)


def weight(data: bytes) -> int:
    """How much there is to draw. Raises BadFile if it is too much, or the drawing refers to anything else."""
    if len(data) > MAX_SVG:
        raise BadFile(f"is larger than {MAX_SVG:,} bytes")
    return _Drawing(data).weight()


class _Drawing:
    def __init__(self, data: bytes) -> None:
        self._open = [_Element("")]
        self._named: dict[str, list[_Element]] = {}
        self._weighed: dict[_Element, tuple[int, int]] = {}
        self._style: list[str] = []
        self._elements = self._svgs = 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._doctype
        parser.ProcessingInstructionHandler = self._instruction
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, ValueError, LookupError) as error:
            raise BadFile(f"is not a plain SVG drawing: {error}") from error
        _check_style(style := "".join(self._style))
        # Every selector may be tried on every element.
        if (style.count("{") + style.count(",")) * self._elements > MAX_SVG_MATCHES:
            raise BadFile("has too large a style sheet for so many elements; save its styles as attributes")

    def weight(self) -> int:
        root = self._open[0].children[0]
        if root.tag != "svg":
            raise BadFile("is not an SVG drawing, whatever its name says")
        size, levels = self._weigh(root, 1)
        if levels > MAX_SVG_DEPTH:
            raise Undrawable(_TOO_DEEP, size // 100)
        if self._svgs > 1:
            why = "has an <svg> within another, which is not supported; export it as a PNG"
            raise Undrawable(why, size // 100)
        return size // 100

    def _weigh(self, element: _Element, depth: int) -> tuple[int, int]:
        """Its size and its levels, with links followed. A loop of links ends as too deep."""
        size, levels = self._weighed.get(element, (element.size, 1))
        if depth + levels - 1 > _DEEPEST:
            raise BadFile(_TOO_DEEP)
        if element in self._weighed:
            return size, levels
        parts = list(element.children)
        for link in element.links:
            if link not in self._named:
                raise BadFile(f"links to #{link[:40]}, which it does not have")
            parts += self._named[link]
        for part in parts:
            more, below = self._weigh(part, depth + 1)
            size, levels = size + more, max(levels, below + 1)
            if size // 100 > MAX_SVG_WEIGHT:
                raise BadFile(f"draws more than {MAX_SVG_WEIGHT:,} elements")
        self._weighed[element] = size, levels
        return size, levels

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        # Prefixes are dropped, since Qt goes by the local name whatever the namespace.
        element = _Element(name.rpartition(":")[2].lower())
        if element.tag in _FOREIGN:
            raise BadFile(f"has an <{element.tag}> element; a drawing may hold only shapes and text")
        if element.tag in _COSTLY:
            raise BadFile(f"has a <{element.tag}> element, which is not supported; export it as a PNG")
        self._svgs += element.tag == "svg"
        self._elements += 1
        if self._elements > MAX_SVG_WEIGHT:
            raise BadFile(f"draws more than {MAX_SVG_WEIGHT:,} elements")
        if len(self._open) > _DEEPEST:
            raise BadFile(_TOO_DEEP)
        for key, text in attributes.items():
            local = key.rpartition(":")[2].lower()
            if local == "id":
                self._named.setdefault(text.strip(), []).append(element)
            elif local == "href":
                if not text.startswith("#"):
                    raise BadFile(f"refers to '{text[:40]}', outside itself")
                element.links.append(text[1:].strip())
            elif local == "style" or "(" in text:
                _check_style(text, escapes=local == "style")
            if local in ("d", "points", "style", "transform"):
                element.size += len(text)
        self._open[-1].children.append(element)
        self._open.append(element)

    def _text(self, text: str) -> None:
        self._open[-1].size += len(text.strip())
        if any(element.tag == "style" for element in self._open):
            self._style.append(text)

    def _doctype(self, name: str, system: str | None, public: str | None, has_subset: bool) -> None:
        # Drawing programs write a bare DOCTYPE, and nothing fetches it.
        if has_subset:
            raise BadFile("declares XML entities in its DOCTYPE; save it as plain SVG")

    def _instruction(self, target: str, data: str) -> None:
        if target.lower() == "xml-stylesheet":
            raise BadFile("refers to a style sheet outside itself")


def _check_style(text: str, escapes: bool = True) -> None:
    if _OUTSIDE.search(text) or (escapes and "\\" in text):
        raise BadFile("has a style that refers outside itself, with url(), @import or an escape")
