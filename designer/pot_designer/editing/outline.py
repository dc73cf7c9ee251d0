"""The outline: everything in the game as a tree, in step with the selection."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from pot.package.tree import KeyPath
from pot.table.theme import named, tip
from pot_designer.editing.arranging.entries import lineage
from pot_designer.editing.document import Document
from pot_designer.editing.symbols import symbol
from pot_designer.editing.twigs import Twig, Twigs

_PAGE = 200
"""Rows of one branch that are listed at a time."""


class _Row(QTreeWidgetItem):
    path: KeyPath = ()
    is_more = False
    """It stands for the rest of the branch at `path`."""


class Outline(QWidget):
    menu_wanted = Signal(QPoint)
    opened = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.filter = named(
            QLineEdit(placeholderText="Filter", clearButtonEnabled=True), "Filter the outline"
        )
        self.tree = tree = named(QTreeWidget(columnCount=2), "Outline")
        self.rows: dict[KeyPath, _Row] = {}
        self._document = document
        self._twigs: list[Twig] = []
        self._open: set[KeyPath] = {("pieces",), ("grids",), ("containers",)}
        self._pages: dict[KeyPath, int] = {}
        self._filling = False
        tree.setHeaderHidden(True)
        tree.setIndentation(14)
        tree.setUniformRowHeights(True)
        tree.setExpandsOnDoubleClick(False)
        tree.setStyleSheet("QTreeView { border: none; background: transparent; }")
        tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tree.header().setStretchLastSection(False)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        tree.header().resizeSection(1, self.fontMetrics().horizontalAdvance("×12,000") + 8)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 6, 6, 0)
        column.addWidget(self.filter)
        column.addWidget(tree)
        self.filter.textChanged.connect(self._fill)
        self.filter.returnPressed.connect(tree.setFocus)
        tree.itemSelectionChanged.connect(self._select)
        tree.itemExpanded.connect(lambda row: None if self._filling else self._open.add(row.path))
        tree.itemCollapsed.connect(lambda row: self._open.discard(row.path))
        tree.itemActivated.connect(self._activate)
        tree.itemClicked.connect(lambda row: self._activate(row) if row.is_more else None)
        tree.customContextMenuRequested.connect(
            lambda at: self.menu_wanted.emit(tree.viewport().mapToGlobal(at))
        )
        document.built.connect(self._read)
        document.selected.connect(self._follow)
        self._read()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._fill()

    def _read(self) -> None:
        if (self._document.source.readable or not self._twigs) and (
            twigs := Twigs(self._document).all()
        ) != self._twigs:
            self._twigs = twigs
            self._fill()

    def _fill(self) -> None:
        words, scroll = self.filter.text().casefold().split(), self.tree.verticalScrollBar().value()
        twigs = [found for twig in self._twigs if (found := twig.matching(words))] if words else self._twigs
        wanted = {entry for path in self._document.selection[:_PAGE] for entry in lineage(path)}
        self._filling = True
        self.rows.clear()
        self.tree.clear()
        self._add(self.tree.invisibleRootItem(), (), twigs, wanted)
        for path, row in self.rows.items():
            if row.childCount():
                row.setExpanded(bool(words) or path in self._open)
        self.tree.doItemsLayout()
        self.tree.verticalScrollBar().setValue(scroll)
        self._filling = False
        self._mark()

    def _add(
        self, parent: QTreeWidgetItem, path: KeyPath, twigs: Sequence[Twig], wanted: set[KeyPath]
    ) -> None:
        limit, dim = _PAGE * self._pages.get(path, 1), self.palette().placeholderText()
        shown = [*twigs[:limit], *(twig for twig in twigs[limit:] if twig.path in wanted)]
        for twig in shown:
            row = self.rows[twig.path] = _Row(parent, [twig.text, twig.note])
            row.path = twig.path
            row.setForeground(1, dim)
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            if twig.symbol:
                row.setIcon(0, symbol(twig.symbol))
                row.setToolTip(0, tip(twig.text))
            else:
                font = self.font()
                font.setBold(True)
                row.setFont(0, font)
                row.setFlags(Qt.ItemFlag.ItemIsEnabled)
            if twig.children:
                self._add(row, twig.path, twig.children, wanted)
        if rest := len(twigs) - len(shown):
            more = _Row(parent, [f"{rest:,} more…"])
            more.path, more.is_more = path, True
            more.setForeground(0, self.palette().link())
            more.setFlags(Qt.ItemFlag.ItemIsEnabled)

    def _chosen(self) -> list[KeyPath]:
        return [row.path for row in self.tree.selectedItems() if isinstance(row, _Row)]

    def _select(self) -> None:
        if not self._filling:
            self._document.select(self._chosen())

    def _follow(self) -> None:
        if set(selection := self._document.selection) != set(self._chosen()):
            self._mark() if all(path in self.rows for path in selection) else self._fill()

    def _mark(self) -> None:
        rows = [self.rows[path] for path in self._document.selection if path in self.rows]
        self._filling = True
        self.tree.clearSelection()
        for row in rows:
            row.setSelected(True)
        self._filling = False
        if rows:
            self.tree.setCurrentItem(rows[0], 0, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.tree.scrollToItem(rows[0])

    def _activate(self, row: _Row) -> None:
        if row.is_more:
            self._pages[row.path] = self._pages.get(row.path, 1) + 1
            self._fill()
        elif row.flags() & Qt.ItemFlag.ItemIsSelectable:
            self.opened.emit(row.path)
        else:
            row.setExpanded(not row.isExpanded())
