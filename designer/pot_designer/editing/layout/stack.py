"""The list of a side's layers, the top one first, with the buttons that add and arrange them."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QDropEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QMenu, QSizePolicy, QVBoxLayout, QWidget

from pot.table.theme import menu_text, named
from pot_designer.editing.forms.art import choose_picture
from pot_designer.editing.forms.choosing import menu_button
from pot_designer.editing.forms.editor import tool
from pot_designer.editing.layout import actions
from pot_designer.editing.layout.bench import Bench, Slot
from pot_designer.editing.layout.columns import any_text, brief, offer_columns
from pot_designer.editing.layout.legibility import Legibility
from pot_designer.editing.layout.properties import OUTLINES
from pot_designer.editing.layout.written import sort_of
from pot_designer.editing.values import is_picture


class _List(QListWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        named(self, "Layers, from the top")
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setStyleSheet("QListWidget::item { padding: 2px; }")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def dropEvent(self, event: QDropEvent) -> None:
        """The document moves the layers, and the list follows."""
        at = event.position().toPoint()
        index = self.indexAt(at)
        gap = (
            index.row() + (at.y() > self.visualRect(index).center().y()) if index.isValid() else self.count()
        )
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QListWidget.State.NoState)
        actions.move_before(self._bench, self.count() - gap)


class Stack(QWidget):
    def __init__(self, bench: Bench, legibility: Legibility) -> None:
        super().__init__()
        self._bench, self._legibility = bench, legibility
        self.adders = [
            menu_button("+ Text", "Add text", self._offer_text),
            menu_button("+ Image", "Add an image", self._offer_images),
            menu_button("+ Shape", "Add a shape", self._offer_shapes),
        ]
        self.list = _List(bench)
        self.tools = [
            tool("Up", "Bring the layer up (Ctrl+])", partial(actions.restack, bench, 1)),
            tool("Down", "Send the layer down (Ctrl+[)", partial(actions.restack, bench, -1)),
            tool("Duplicate", "Duplicate the layer (Ctrl+D)", partial(actions.duplicate, bench)),
            tool("Delete", "Delete the layer (Delete)", partial(actions.delete, bench)),
        ]
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 4)
        column.setSpacing(4)
        for buttons in self.adders, self.tools:
            column.addLayout(row := QHBoxLayout())
            for button in buttons:
                button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
                row.addWidget(button)
            if buttons is self.adders:
                column.addWidget(self.list)
        self.list.itemSelectionChanged.connect(self._selected)
        bench.changed.connect(self._follow)
        legibility.measured.connect(self._follow)
        self._follow()

    def _selected(self) -> None:
        self._bench.choose(self.list.count() - 1 - index.row() for index in self.list.selectedIndexes())

    def _follow(self) -> None:
        bench, view = self._bench, self.list
        count = len(bench.slots)
        with QSignalBlocker(view):
            while view.count() > count:
                view.takeItem(count)
            view.addItems([""] * (count - view.count()))
            for index, slot in enumerate(bench.slots):
                item = view.item(count - 1 - index)
                item.setText(self._title(slot))
                dim = self.palette().brush(QPalette.ColorRole.PlaceholderText)
                item.setData(Qt.ItemDataRole.ForegroundRole, None if slot.layer else dim)
            rows = [count - 1 - index for index in bench.chosen]
            if {index.row() for index in view.selectedIndexes()} != {*rows}:
                view.setCurrentRow(rows[0] if rows else -1)
                for row in range(count):
                    view.item(row).setSelected(row in rows)
        for button in self.adders:
            button.setEnabled(bool(bench.written))
        for button in self.tools:
            button.setEnabled(bool(bench.chosen))

    def _title(self, slot: Slot) -> str:
        spec, sort = slot.spec, sort_of(slot.spec)
        if sort == "shape":
            title = f"{OUTLINES.get(str(spec[sort]), 'Shape')}  {spec.get('fill') or spec.get('stroke', '')}"
        else:
            title = f"{sort.capitalize()}  {brief(str(spec[sort]), 30)}" if sort else "Unknown layer"
        if size := self._legibility.too_small(slot.layer):
            return f"{title}  ⚠ shrunk to {size:.1f} mm"
        return title if slot.layer else f"{title}  (not on this card)"

    def _offer_text(self, menu: QMenu) -> None:
        bench = self._bench
        menu.addAction("The same words on every card", partial(actions.add_text, bench, "Text"))
        for mark in bench.card.marks if bench.card else ():
            menu.addAction(menu_text(f"The mark “{mark}”"), partial(actions.add_text, bench, mark, "mark"))
        menu.addSection("From a column")
        offer_columns(menu, bench, any_text, partial(actions.add_text, bench))

    def _offer_images(self, menu: QMenu) -> None:
        def browse() -> None:
            if file := choose_picture(self):
                actions.add_file(self._bench, file)

        menu.addAction("From a file…", browse)
        menu.addSection("From a column")
        offer_columns(menu, self._bench, is_picture, partial(actions.add_image, self._bench))

    def _offer_shapes(self, menu: QMenu) -> None:
        for outline, name in OUTLINES.items():
            menu.addAction(name, partial(actions.add_shape, self._bench, outline))
