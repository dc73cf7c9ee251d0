"""The canvas, with the choice of what it shows: an area, a number of players and the options."""

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from pot.model.game import COMMON
from pot.table.theme import label, named, tip
from pot_designer.editing.canvas.desk import Desk
from pot_designer.editing.canvas.easel import Easel
from pot_designer.editing.canvas.gestures import Gestures
from pot_designer.editing.canvas.overlay import Overlay
from pot_designer.editing.document import Document


class Canvas(QWidget):
    menu_wanted = Signal(QPoint)
    opened = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.desk = Desk(document)
        self.desk.setParent(self)
        self.easel: Easel | None = None
        """None until the package has once been built without fault."""
        self.overlay: Overlay | None = None
        self.players = named(QComboBox(), "Number of players on show")
        self.options: dict[str, QComboBox] = {}
        self.bar = QHBoxLayout()
        self.hint = label("", "dim")
        self._document = document
        self._offered: object = None
        self._areas = QButtonGroup(self)
        self._blank = label("Opening the game…", "dim", wrap=True)
        self._blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addLayout(self.bar)
        self._column.addWidget(self._blank, 1)
        self._column.addWidget(self.hint)
        self.hint.setContentsMargins(10, 5, 10, 5)
        self.hint.setMinimumWidth(1)
        self._fill_bar()
        self.desk.staged.connect(self._present)
        self.desk.marked.connect(self._advise)
        document.built.connect(self._offer)
        self.desk.restage()
        self._offer()

    def place(self, point: QPoint | None = None) -> tuple[str, float, float]:
        """Where to put something new: at a point of the screen if that is on the table, or in its middle."""
        area = COMMON if self.desk.area == COMMON else "hand"
        if not (easel := self.easel):
            return area, 0, 0
        local = point and easel.viewport().mapFromGlobal(point)
        if local is not None and easel.isVisible() and easel.viewport().rect().contains(local):
            spot = easel.to_area(QPointF(local))
            return area, round(spot.x()), round(spot.y())
        return area, round(easel.camera.x), round(easel.camera.y)

    def offer_keys(self, action: QAction) -> None:
        """Its keys work while the table has the focus."""
        self.addAction(action)
        if self.easel:
            self.easel.addAction(action)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.easel and event.reason() == QContextMenuEvent.Reason.Keyboard:
            thing = self.desk.only
            self._ask_menu(self.easel.to_screen(QPointF(*thing.pose[:2] if thing else self.place()[1:])))

    def _fill_bar(self) -> None:
        self.bar.setContentsMargins(8, 5, 8, 5)
        self.bar.setSpacing(4)
        for text, about in (
            ("Common area", "What everyone sees"),
            ("Private area", "What each player has to themselves"),
        ):
            button = QToolButton()
            button.setText(text)
            button.setCheckable(True)
            button.setToolTip(tip(about))
            self._areas.addButton(button, len(self._areas.buttons()))
            self.bar.addWidget(button)
        self._areas.idClicked.connect(lambda private: self.desk.show_area(bool(private)))
        self.bar.addSpacing(10)
        self.bar.addWidget(self.players)
        self.bar.addStretch()
        self.players.activated.connect(self._choose)

    def _present(self, refit: bool) -> None:
        desk = self.desk
        assert desk.stage
        if not self.easel:
            easel = self.easel = Easel(desk.stage)
            easel.setAcceptDrops(False)  # The window takes them.
            easel.viewport().setAcceptDrops(False)
            self.overlay = Overlay(desk, easel)
            gestures = Gestures(desk, easel, self.overlay)
            gestures.menu_wanted.connect(self._ask_menu)
            gestures.opened.connect(self.opened)
            desk.stirred.connect(easel.follow)
            self._column.replaceWidget(self._blank, easel)
            self._blank.hide()
            easel.addActions(self.actions())
            focused = self.window().focusWidget() is self
            self.setFocusProxy(easel)
            if focused:
                easel.setFocus()
        assert self.overlay
        self.overlay.seat_angles.clear()
        self.overlay.hovered = None
        elsewhere = self.easel.area.area.name != desk.area
        self.easel.present(desk.stage, desk.area, elsewhere or (refit and self.easel.fitted))
        self._areas.button(int(desk.area != COMMON)).setChecked(True)
        self._advise()

    def _ask_menu(self, point: QPointF) -> None:
        assert self.easel
        self.menu_wanted.emit(self.easel.viewport().mapToGlobal(point.toPoint()))

    def _offer(self) -> None:
        document = self._document
        self.players.setVisible(document.package is not None)
        if not (package := document.package):
            if document.faults:
                self._blank.setText("The table will show once the problems below are mended.")
            return
        if (offered := (package.seats, package.options)) != self._offered:
            self._offered = offered
            self.players.clear()
            for count in package.seats:
                self.players.addItem("1 player" if count == 1 else f"{count} players", count)
            for box in self.options.values():
                box.deleteLater()
            self.options = {name: named(QComboBox(), name) for name in package.options}
            for place, (name, box) in enumerate(self.options.items(), self.bar.indexOf(self.players) + 1):
                for choice in package.options[name]:
                    box.addItem(f"{name}: {choice}", choice)
                box.setMinimumWidth(60)
                box.activated.connect(self._choose)
                self.bar.insertWidget(place, box)
        self.players.setCurrentIndex(self.players.findData(document.seats))
        for name, box in self.options.items():
            box.setCurrentIndex(box.findData(document.options[name]))
        self._advise()

    def _choose(self) -> None:
        options = {name: box.currentData() for name, box in self.options.items()}
        self._document.show(self.players.currentData(), options)

    def _advise(self) -> None:
        desk, thing = self.desk, self.desk.only
        if self._document.faults:
            text = "This is the game as it last was without problems."
        elif desk.adding_points:
            text = "Click to add points. Esc when done."
        elif desk.listed_grid:
            text = "Drag a point, or click it and press Delete. P adds points."
        elif thing and thing.grid and thing.board:
            text = "Drag each corner to the middle of the board's corner cell. L draws the grid for players."
        elif thing and thing.grid:
            text = "Drag a corner to stretch the grid. Shift keeps the cells' shape."
        elif thing and thing.seat:
            text = "This is repeated for every seat: move one, and all follow."
        elif desk.selected:
            text = "Drag to move; Alt stops snapping. Arrows nudge, Q and E rotate, and Enter opens the face."
        elif desk.things:
            text = "Click or drag to select. The wheel zooms, and the right button pans."
        elif desk.area != COMMON:
            text = "Each player gets a copy of what you put here, and only they see it."
        else:
            text = "Add something from the palette, or drop pictures or a spreadsheet here."
        self.hint.setText(text)
        if self.easel:
            where = f"{thing.name} at {thing.pose.x:.0f}, {thing.pose.y:.0f}. " if thing else ""
            self.easel.setAccessibleDescription(where + text)
