"""One press, move and release of the pointer on the face, in millimetres."""

from PySide6.QtCore import QPointF, QRectF

from pot.model.face import Frame
from pot_designer.editing.layout import actions
from pot_designer.editing.layout.bench import Bench
from pot_designer.editing.layout.snapping import WHOLE, Grip, around, dragged, in_proportion

_GROUND = 0.7
"""A layer over this share of the face is dragged only once it is chosen, as others lie on it."""


def layer_at(bench: Bench, at: QPointF) -> int | None:
    """The smallest, so that a layer over the whole face hides no other from the pointer."""
    hits = [
        (slot.frame[2] * slot.frame[3], index not in bench.chosen, -index)
        for index, slot in enumerate(bench.slots)
        if (slot.layer or index in bench.chosen) and QRectF(*slot.frame).contains(at)
    ]
    return -min(hits)[2] if hits else None


class Drag:
    """It moves layers, resizes one, or pulls a band round some. If it never moves, it is a click."""

    def __init__(self, bench: Bench, start: QPointF, grip: Grip, adding: bool) -> None:
        self.frames: dict[int, Frame] = {}
        """Where the layers have got to."""
        self.guides: tuple[float | None, float | None] = None, None
        self.band: QRectF | None = None
        self._bench, self._start, self._grip, self._adding = bench, start, grip, adding
        self._hit = hit = layer_at(bench, start)
        under = (index for index in bench.chosen if QRectF(*bench.slots[index].frame).contains(start))
        self._holds = grip != WHOLE or any(index == hit or not self._is_ground(index) for index in under)
        if not (self._holds or adding or hit is None or self._is_ground(hit)):
            bench.choose([hit])
            self._holds = True

    def move(self, to: QPointF, reach: float, lines: list[Frame] | None, keep_shape: bool) -> None:
        """It snaps to the edges and middles of `lines` and of the other layers, or with None to nothing."""
        by, slots, chosen = to - self._start, self._bench.slots, self._bench.chosen
        if not self.frames and self.band is None and by.manhattanLength() < reach * 0.7:
            return
        if not self._holds:
            self.band = QRectF(self._start, to).normalized()
            return
        others = [slot.frame for index, slot in enumerate(slots) if index not in chosen]
        before = around([slots[index].frame for index in chosen])
        after = dragged(before, self._grip, (by.x(), by.y()), [] if lines is None else lines + others, reach)
        self.guides = after.guides
        if self._grip == WHOLE:
            across, down = after.frame[0] - before[0], after.frame[1] - before[1]
            for index in chosen:
                left, top, width, height = slots[index].frame
                self.frames[index] = left + across, top + down, width, height
        elif keep_shape:
            self.frames, self.guides = (
                {chosen[0]: in_proportion(before, after.frame, self._grip)},
                (None, None),
            )
        else:
            self.frames = {chosen[0]: after.frame}

    def end(self) -> None:
        bench = self._bench
        kept = {*bench.chosen} if self._adding else set()
        if self.frames:
            actions.reframe(bench, self.frames, self._grip != WHOLE)
        elif (band := self.band) is not None:
            bench.choose(
                kept | {at for at, slot in enumerate(bench.slots) if band.contains(QRectF(*slot.frame))}
            )
        elif self._grip == WHOLE:
            bench.choose(kept if self._hit is None else kept ^ {self._hit})

    def _is_ground(self, index: int) -> bool:
        card, (*_, width, height) = self._bench.card, self._bench.slots[index].frame
        return card is not None and width * height > _GROUND * card.body.width * card.body.height
