"""The layout editor: layers and their properties, the face, and all the cards, side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSplitter, QTabBar, QVBoxLayout, QWidget

from pot.package.tree import KeyPath
from pot.table.theme import button, label, menu_text, named, row, tip
from pot.table.work import wait_while
from pot_designer.editing.document import Document
from pot_designer.editing.layout import actions
from pot_designer.editing.layout.bench import Bench
from pot_designer.editing.layout.cards import BACK
from pot_designer.editing.layout.drawings import Art
from pot_designer.editing.layout.easel import Easel
from pot_designer.editing.layout.legibility import Legibility
from pot_designer.editing.layout.proofs import Proofs
from pot_designer.editing.layout.properties import LayerProperties
from pot_designer.editing.layout.stack import Stack

_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


class LayoutEditor(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        bench = self.bench = Bench(document, self)
        art = self._art = Art(self)
        bench.loaded.connect(self._loaded)
        self._legibility = Legibility(art, self)
        self.stack, self.properties = Stack(bench, self._legibility), LayerProperties(bench)
        self.sides = named(QTabBar(expanding=False, drawBase=False), "Side")
        self.safe_area = QCheckBox("Safe margin")
        self.safe_area.setChecked(True)
        self.safe_area.setToolTip(tip("Keep text inside the dashed line: a printer's cut may stray"))
        self.easel = Easel(bench, art)
        self.fault, self.note, self.sharing = label("", "hint", True), label("", "dim", True), button("")
        self.proofs = Proofs(bench, art, self._legibility)
        self._arrange()
        self._keys: dict[str, Callable[[], object]] = {
            "Del": partial(actions.delete, bench),
            "Backspace": partial(actions.delete, bench),
            "Ctrl+D": partial(actions.duplicate, bench),
            "Ctrl+]": partial(actions.restack, bench, 1),
            "Ctrl+[": partial(actions.restack, bench, -1),
            "Ctrl+A": lambda: bench.choose(range(len(bench.slots))),
            "Return": self.properties.start_editing,
            "+": partial(self.easel.zoom, 1.25),
            "=": partial(self.easel.zoom, 1.25),
            "-": partial(self.easel.zoom, 0.8),
            "0": self.easel.fit,
            "PgDown": partial(self.proofs.step, 1),
            "PgUp": partial(self.proofs.step, -1),
        }
        for widget in self.easel, self.stack.list:
            widget.installEventFilter(self)
        self.setFocusProxy(self.easel)
        self.easel.edit_wanted.connect(self.properties.start_editing)
        self.safe_area.toggled.connect(self.easel.show_safe_area)
        self.sides.currentChanged.connect(lambda index: bench.turn(bench.sides[index]))
        self.sharing.clicked.connect(self._share)
        bench.changed.connect(self._follow)
        document.built.connect(self._follow)
        self._follow()

    def open(self, path: KeyPath) -> None:
        """An entry of `pieces` or `containers`. A path within one also picks the card."""
        if path == self.bench.path and self.bench.card and self.bench.card.is_of(path):
            return
        self.proofs.search.clear()
        self.proofs.only_cramped.setChecked(False)
        self.bench.open(path)
        self.easel.fit()

    def settle(self) -> None:
        """Wait until everything in sight is drawn, and every card is checked."""
        self.bench.document.settle()
        parts = self.bench, self._legibility, self.easel.drawings, self.proofs.drawings
        QCoreApplication.processEvents()
        wait_while(lambda: any(part.busy for part in parts))

    def showEvent(self, event: QEvent) -> None:
        self.bench.sleep(False)

    def hideEvent(self, event: QEvent) -> None:
        self.bench.sleep(True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """These keys act on layers here, though the window has them for pieces."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        # Most keyboards need Shift for a plus.
        key = "+" if event.text() == "+" else QKeySequence(event.keyCombination()).toString()
        action = self._keys.get(key.removeprefix("Num+"))
        if event.type() == QEvent.Type.ShortcutOverride:
            if action or event.key() in _ARROWS or (event.key() == Qt.Key.Key_Escape and self.bench.chosen):
                event.accept()
        elif action:
            action()
        return bool(action)

    def _arrange(self) -> None:
        layers = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        layers.addWidget(self.stack)
        layers.addWidget(self.properties)
        layers.setSizes([230, 470])
        layers.setContentsMargins(6, 6, 6, 6)
        layers.setMinimumWidth(300)
        column = QVBoxLayout(middle := QWidget())
        column.setContentsMargins(8, 2, 8, 6)
        column.addLayout(row(self.sides, self.safe_area))
        column.addWidget(self.fault)
        column.addWidget(self.easel, 1)
        column.addLayout(row(self.note, self.sharing))
        parts = QSplitter(childrenCollapsible=False, handleWidth=1)
        for widget in layers, middle, self.proofs:
            parts.addWidget(widget)
        parts.setStretchFactor(1, 1)
        parts.setSizes([310, 400, 268])
        whole = QHBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(parts)
        # The window makes room when it shows the editor, and must not keep that room while it does not.
        self.setMinimumWidth(480)

    def _loaded(self) -> None:
        if self.bench.package:
            self._art.use(self.bench.package)

    def _follow(self) -> None:
        bench, tabs = self.bench, self.sides
        labels = [menu_text(side.label) for side in bench.sides]
        with QSignalBlocker(tabs):
            if labels != [tabs.tabText(index) for index in range(tabs.count())]:
                while tabs.count():
                    tabs.removeTab(0)
                for text in labels:
                    tabs.addTab(text)
            tabs.setCurrentIndex(bench.sides.index(bench.side) if bench.sides else -1)
        faults = [fault for fault in bench.document.faults if not self.properties.form.row_for(fault)]
        self.fault.setText(f"The other cards wait until this is mended. {faults[0]}" if faults else "")
        self.fault.setVisible(bool(faults))
        note, offer = self._situation()
        self.note.setText(note)
        self.sharing.setText(offer)
        self.sharing.setVisible(bool(offer))

    def _situation(self) -> tuple[str, str]:
        """Whom an edit affects, and what the button beside that would do about it."""
        bench = self.bench
        card, written = bench.card, bench.written
        if card and card.from_set:
            files = card.face(bench.side.number).files
            advice = (
                f" To change this picture, put your own at {files[0]} in the game's folder." if files else ""
            )
            return (
                f"{card.name} comes from the shared set “{card.from_set}”, so its layout is fixed.{advice}",
                "",
            )
        if not card or not written:
            if not bench.path:
                return "Choose a piece or a container to lay out.", ""
            waiting = bench.busy or bench.document.busy
            return "Loading…" if waiting else f"The game on show has nothing of “{bench.path[1]}”.", ""
        if not bench.slots:
            hides = " With a back, the piece can be hidden." if bench.side.number == BACK else ""
            return f"This side is empty. Add text, an image or a shape, or drop a picture here.{hides}", ""
        alone = sum(each.path == card.path for each in bench.cards) == 1
        if written.owner == card.path:
            whom = card.name if alone else f"all of “{written.owner[-1]}”"
            return f"Changes apply to {whom}.", "Use the shared layout" if written.overrides else ""
        offer = "Lay out this one alone" if alone else f"Lay out “{menu_text(str(card.path[-1]))}” alone"
        return f"Showing {card.name}. Changes apply to all of “{written.owner[-1]}”.", offer

    def _share(self) -> None:
        bench = self.bench
        if bench.card and (written := bench.written):
            own = written.owner == bench.card.path
            with bench.document.editing("Use the shared layout" if own else "Lay out a card alone") as edit:
                (written.rejoin if own else written.detach)(edit)
