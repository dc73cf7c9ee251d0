"""What is on the canvas and what is selected there, kept in step with the document."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, Signal

from pot.errors import PotError
from pot.model.game import COMMON, hand
from pot.package.tree import KeyPath
from pot.table.work import Courier
from pot_designer.editing.arranging.entries import Changes, Entries, lineage
from pot_designer.editing.arranging.moving import Move
from pot_designer.editing.arranging.placing import Placing
from pot_designer.editing.arranging.stage import Stage, Thing
from pot_designer.editing.document import Document

_MANY = 2000
"""More pieces than this are laid out off the window's thread."""


class Desk(QObject):
    staged = Signal(bool)
    """There is a new stage, or another area is on show. True if the camera should fit it."""
    stirred = Signal(list)
    """These things were moved."""
    marked = Signal()
    """The selection or the tool changed."""
    said = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.stage: Stage | None = None
        self.area = COMMON
        self.selected: list[Thing] = []
        """With their twins at the other seats."""
        self.adding_points = False
        self.point = ""
        """The point of the selected grid that was last touched."""
        self.holding = False
        """A drag is under way, so the stage must stay."""
        self._picked: dict[tuple[KeyPath, int], int] = {}
        """For a selection that was made here: each entry's positions, with the seat whose copy was taken."""
        self._own_edit = False
        self._awaited: object = None
        self._courier = Courier(self)
        document.built.connect(self.restage)
        document.selected.connect(self._follow_selection)

    @property
    def things(self) -> list[Thing]:
        return [thing for thing in self.stage.things if thing.area == self.area] if self.stage else []

    @property
    def leaders(self) -> list[Thing]:
        """Of each selected thing, one seat's copy."""
        seats = dict(self._picked)
        return [
            each for each in self.selected if seats.setdefault((each.path, each.spot), each.seat) == each.seat
        ]

    @property
    def only(self) -> Thing | None:
        """The one thing that has handles."""
        leaders = self.leaders
        return leaders[0] if len(leaders) == 1 else None

    @property
    def listed_grid(self) -> Thing | None:
        grid = self.only
        return grid if grid and grid.grid and Entries(self.document).value(grid.path, "points") else None

    def show_area(self, private: bool) -> None:
        if self.stage and (area := hand(1) if private else COMMON) != self.area:
            self.area = area
            self._reselect()
            self.staged.emit(True)

    def restage(self) -> None:
        document = self.document
        if not (package := document.package) or not (game := document.game) or self._ahead:
            return
        build = self._awaited = partial(Stage, package, document.seats, document.options)
        if len(game.starts) <= _MANY:
            self._take(build())
        else:
            self._courier.later(build, partial(self._take_built, build))

    def _take_built(self, build: object, outcome: Future[Stage]) -> None:
        if build is self._awaited:
            self._take(outcome.result())

    @property
    def _ahead(self) -> bool:
        """Whether the table shows a move that the package does not have yet."""
        return self.holding or (self.document.busy and self._own_edit)

    def _take(self, stage: Stage) -> None:
        if self._ahead:
            return
        old, self.stage = self.stage, stage
        if self.area not in self.stage.game.areas:
            self.area = COMMON
        resized = not old or old.game.areas.get(self.area) != self.stage.game.areas[self.area]
        own, self._own_edit = self._own_edit, False
        self._reselect()
        self.staged.emit(resized and not own)

    def pick(self, things: Iterable[Thing]) -> None:
        self._picked = {(thing.path, thing.spot): thing.seat for thing in things}
        self.document.select(path for path, _ in self._picked)
        self._reselect()

    def grab(self, thing: Thing) -> None:
        """Keep the selection, but lead it by the copies at this thing's seat."""
        for each in self.selected:
            if each.seat == thing.seat:
                self._picked[each.path, each.spot] = thing.seat

    def add_points(self, adding: bool) -> None:
        self.adding_points = adding and self.listed_grid is not None
        self.marked.emit()

    def placing(self) -> Placing:
        """Raises PotError while the table is not a picture of the text."""
        if self.document.faults or not self.stage:
            raise PotError("The table shows the game as it was before the problem below. Mend that, or undo.")
        return Placing(self.stage, Entries(self.document))

    def move(self) -> Move:
        return Move(self.placing(), self.leaders, self.stirred.emit)

    def finish(self, move: Move, verb: str, merge: object = None) -> None:
        names = [thing.name for thing in move.start]
        text = f"{verb} {names[0] if len(names) == 1 else f'{len(names)} things'}"
        if not self.write(text, move.changes, merge):
            move.cancel()

    def arrange(self, verb: str, change: Callable[[Move], object], merge: object = None) -> None:
        """Move the selection in one step. Raises PotError."""
        if (move := self.move()).start:
            change(move)
            self.finish(move, verb, merge and (merge, tuple(self._picked), tuple(self.document.selection)))

    def write(self, text: str, changes: Callable[[], Changes], merge: object = None) -> bool:
        """Whether the document changed. A refusal is told."""
        document, before = self.document, self.document.source
        with document.editing(text, merge) as edit:
            for path, value in (made := changes()).items():
                edit.set(path, value)
            if condition := Entries(document).condition(made):
                self.said.emit(f"Changed only in the variant for {condition}.")
        self._own_edit |= (changed := document.source is not before)
        return changed

    def _follow_selection(self) -> None:
        selection = self.document.selection
        if {path for path, _ in self._picked} != set(selection):
            self._picked = {}
        areas = [thing.area for thing in self._named()]
        if areas and self.area not in areas:
            self.area = areas[0]
            self.staged.emit(True)
        elif selection in ([("hand",)], [("table",)]):
            self.show_area(selection == [("hand",)])
        self.point, self.adding_points = "", False
        self._reselect()

    def _named(self) -> list[Thing]:
        wanted = set(self.document.selection)
        things = self.stage.things if self.stage and wanted else []
        return [thing for thing in things if not wanted.isdisjoint(lineage(thing.path))]

    def _reselect(self) -> None:
        named = [thing for thing in self._named() if thing.area == self.area]
        picked = {path for path, _ in self._picked}.issuperset(self.document.selection)
        narrowed = [thing for thing in named if (thing.path, thing.spot) in self._picked] if picked else []
        self.selected = narrowed or named
        seats = {(thing.path, thing.spot, thing.seat) for thing in self.selected}
        self._picked = {key: seat for key, seat in self._picked.items() if (*key, seat) in seats}
        self.marked.emit()
