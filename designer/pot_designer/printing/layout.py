"""Where each cutout lies on which page. Lengths are millimetres from a page's top left corner."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import ceil

from pot.model.face import Face, Frame
from pot_designer.printing.cutouts import Cutout

Size = tuple[float, float]

_POINT = 25.4 / 72
PAPERS = {"a4": (595 * _POINT, 842 * _POINT), "letter": (612 * _POINT, 792 * _POINT)}
"""In whole points, as the PDF states them, so that a back is the exact mirror of its front."""
MAX_BLEED = 5
MARGIN = 6
"""No piece comes nearer to the paper's edge, which printers cannot reach. Its bleed may."""
_TILE_MARGIN = 14
"""With room for a caption."""


@dataclass(frozen=True, slots=True)
class Placed:
    cutout: Cutout
    face: Face
    part: Frame
    """Of the face: all of it, unless it is tiled."""
    box: Frame
    """Where that part is cut from the page."""
    turn: int
    """Degrees clockwise."""


@dataclass(frozen=True, slots=True)
class Page:
    placed: tuple[Placed, ...] = ()
    caption: str = ""


def pages(cutouts: Iterable[Cutout], paper: Size, bleed: float) -> list[Page]:
    """If anything has a back, every second page is the reverse of the one before it, even if blank."""
    groups: dict[tuple[bool, float, float], list[Cutout]] = {}
    for each in cutouts:
        groups.setdefault((each.back is None, each.front.width, each.front.height), []).append(each)
    # Two-sided pieces first, and then the tallest, so that short rows fill the pages' ends.
    ordered = [groups[key] for key in sorted(groups, key=lambda key: (key[0], -key[2]))]
    small = [group for group in ordered if _capacity(group[0].front, paper, bleed)[0]]
    large = [each for group in ordered if not _capacity(group[0].front, paper, bleed)[0] for each in group]
    fronts = [*_packed(small, paper, bleed), *(page for each in large for page in _tiled(each, paper))]
    if all(one_sided for one_sided, _, _ in groups):
        return fronts
    return [side for page in fronts for side in (page, _reverse(page, paper))]


def _capacity(face: Face, paper: Size, bleed: float) -> tuple[int, int, int]:
    """How many fit a page, how many of them side by side, and the turn that makes it so."""

    def fit(room: float, length: float) -> int:
        return int((room - 2 * MARGIN + 2 * bleed) / (length + 2 * bleed))

    upright, turned = fit(paper[0], face.width), fit(paper[0], face.height)
    ways = (
        (upright * fit(paper[1], face.height), upright, 0),
        (turned * fit(paper[1], face.width), turned, 90),
    )
    return max(ways, key=lambda way: way[0])


def _packed(groups: list[list[Cutout]], paper: Size, bleed: float) -> Iterator[Page]:
    """In rows of one size each, so that every cut is straight."""
    placed: list[Placed] = []
    top: float = MARGIN
    for group in groups:
        face = group[0].front
        whole = 0, 0, face.width, face.height
        _, columns, turn = _capacity(face, paper, bleed)
        width, height = (face.height, face.width) if turn else (face.width, face.height)
        step = width + 2 * bleed
        left = (paper[0] - columns * step) / 2 + bleed
        for first in range(0, len(group), columns):
            if placed and top + height > paper[1] - MARGIN + 1e-6:
                yield _centred(placed, paper)
                placed, top = [], MARGIN
            for column, each in enumerate(group[first : first + columns]):
                placed.append(
                    Placed(each, each.front, whole, (left + column * step, top, width, height), turn)
                )
            top += height + 2 * bleed
    if placed:
        yield _centred(placed, paper)


def _centred(placed: list[Placed], paper: Size) -> Page:
    _, top, _, height = placed[-1].box
    drop = (paper[1] - MARGIN - top - height) / 2
    return Page(tuple(replace(each, box=(each.box[0], each.box[1] + drop, *each.box[2:])) for each in placed))


def _tiled(cutout: Cutout, paper: Size) -> Iterator[Page]:
    """In equal tiles, on as few pages as may be."""
    face = cutout.front
    across, down = (length - 2 * _TILE_MARGIN for length in paper)
    ways = (
        (ceil(face.width / across), ceil(face.height / down), 0),
        (ceil(face.width / down), ceil(face.height / across), 90),
    )
    columns, rows, turn = min(ways, key=lambda way: way[0] * way[1])
    width, height = face.width / columns, face.height / rows
    size = (height, width) if turn else (width, height)
    box = (paper[0] - size[0]) / 2, (paper[1] - size[1]) / 2, *size
    for row, column in product(range(rows), range(columns)):
        tile = Placed(cutout, face, (column * width, row * height, width, height), box, turn)
        yield Page((tile,), f"{cutout.name}: row {row + 1} of {rows}, column {column + 1} of {columns}")


def _reverse(page: Page, paper: Size) -> Page:
    """The sheet turned over its long edge."""
    return Page(
        tuple(
            Placed(
                each.cutout,
                back,
                _mirrored(each.part, back.width),
                _mirrored(each.box, paper[0]),
                -each.turn,
            )
            for each in page.placed
            if (back := each.cutout.back)
        )
    )


def _mirrored(frame: Frame, within: float) -> Frame:
    left, top, width, height = frame
    return within - left - width, top, width, height
