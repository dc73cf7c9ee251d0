"""What the editor has on show: an entry's cards, one card, one of its sides, and some of its layers."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce

from PySide6.QtCore import QObject, Signal

from pot.model.face import Frame, Layer
from pot.package import Package, PackageError
from pot.package.files import Files, beside
from pot.package.layers import read_frame, read_layer
from pot.package.limits import MAX_LAYERS
from pot.package.sources import Held
from pot.package.tree import KeyPath
from pot.package.values import Value
from pot.table.work import Courier
from pot_designer.editing.arranging.entries import Entries
from pot_designer.editing.document import Document
from pot_designer.editing.edit import Edit
from pot_designer.editing.forms.entry import merged
from pot_designer.editing.layout.cards import Card, read_cards, value_of
from pot_designer.editing.layout.written import Side, Spec, Written, sides
from pot_designer.editing.values import is_picture


@dataclass(frozen=True)
class Slot:
    """One written layer, and what it comes to on this card."""

    spec: Spec
    frame: Frame
    layer: Layer | None


class _Checked(Files):
    """The pictures that a build has passed. Any other is left out until one does."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(Held({}))
        self._checked_files = files

    def picture(self, value: Value, path: str = "") -> str:
        path = beside(value, value.text())
        return path if is_picture(path) and path in self._checked_files else ""


class Bench(QObject):
    """The side on show is read straight from the text, so it never waits for all the cards to be built."""

    loaded = Signal()
    """The cards, and the package that they come from."""
    changed = Signal()
    """Anything else."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.path: KeyPath = ()
        self.package: Package | None = None
        self.cards: list[Card] = []
        self.card: Card | None = None
        self.sides: list[Side] = []
        self.side = Side(0, "", "face")
        self.written: Written | None = None
        """None if there is nothing to edit."""
        self.slots: list[Slot] = []
        self.chosen: list[int] = []
        self.busy = False
        self._asleep = True
        self._asked: object = None
        self._courier = Courier(self)
        document.changed.connect(self._read)
        document.built.connect(self._load)

    def open(self, path: KeyPath) -> None:
        if path[:2] != self.path[:2]:
            self.cards, self._asked = [], None
        self.path, self.card, self.chosen, self.side = path, None, [], Side(0, "", "face")
        self._take_card()
        self._load()

    def sleep(self, asleep: bool) -> None:
        """Out of sight, it leaves the processor to the rest of the window."""
        self._asleep = asleep
        self._read()
        self._load()

    def pick(self, card: Card) -> None:
        self.card = card
        self._read()

    def turn(self, side: Side) -> None:
        self.side, self.chosen = side, []
        self._read()

    def choose(self, indexes: Iterable[int]) -> None:
        if (chosen := sorted({*indexes} & {*range(len(self.slots))})) != self.chosen:
            self.chosen = chosen
            self.changed.emit()

    def change(self, title: str, changes: Mapping[int, Spec], merge: object = None) -> None:
        """Set keys of some layers, as one step to undo."""
        if written := self.written:
            with self.document.editing(title, merge) as edit:
                for index, keys in changes.items():
                    written.change(edit, index, keys)

    def rewrite(self, title: str, layers: Callable[[Edit], list[Spec]], chosen: Iterable[int]) -> None:
        """`layers` takes the edit, to which it may add files."""
        if written := self.written:
            with self.document.editing(title) as edit:
                written.write(edit, layers(edit))
            self.choose(chosen)

    def _load(self) -> None:
        document, top = self.document, self.path[:2]
        asked = document.package, document.seats, document.options, top
        if self.busy or self._asleep or not top or not document.package or asked == self._asked:
            return
        entry = reduce(merged, (document.get(layer + top) for layer in Entries(document).layers))
        self.busy, self._asked = True, asked
        job = partial(read_cards, document.package, document.seats, document.options, top, entry or {})
        self._courier.later(job, partial(self._take, document.package, top))

    def _take(self, package: Package, top: KeyPath, outcome: Future[list[Card]]) -> None:
        self.busy = False
        if top == self.path[:2]:
            with suppress(PackageError):
                self.cards, self.package = outcome.result(), package
            self._take_card()
        self._load()

    def _take_card(self) -> None:
        """The card that was on show, or else the first of those that were asked for."""
        key = self.card and self.card.key
        same = (card for card in self.cards if card.key == key)
        within = (card for card in self.cards if card.is_of(self.path))
        self.card = next(same, None) or next(within, None) or next(iter(self.cards), None)
        self._read(tell=False)
        self.loaded.emit()
        self.changed.emit()

    def _read(self, tell: bool = True) -> None:
        if self._asleep:
            return
        before = self.written and self.written.home
        self.sides, self.written, self.slots = [], None, []
        with suppress(PackageError):
            if card := self.card:
                self._read_side(card)
        # Layers of another layout are other layers.
        same = self.written and self.written.home == before
        self.chosen = [index for index in self.chosen if same and index < len(self.slots)]
        if tell:
            self.changed.emit()

    def _read_side(self, card: Card) -> None:
        entries = Entries(self.document)
        self.sides = sides(entries, card)
        self.side = next((side for side in self.sides if side.number == self.side.number), self.sides[0])
        if card.from_set or not self.package or not entries.has(card.entry):
            return
        family = self.path if len(self.path) <= len(card.entry) else card.entry
        written = Written(entries, card, self.side, family)
        files, body, slots = _Checked(self.package.files), card.body, []
        for spec in written.layers(self.document.get)[:MAX_LAYERS]:
            value = value_of(spec, {**card.scope, **self.side.fields})
            drawn = body.face(read_layer(value, body, files)).layers
            slots.append(Slot(spec, read_frame(value["frame"], body), next(iter(drawn), None)))
        self.written, self.slots = written, slots
