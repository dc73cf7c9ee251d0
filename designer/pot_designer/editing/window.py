"""The editor's window. It only puts the parts together; commands reach them through it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QMessageBox,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from pot.errors import PotError
from pot.package import Fault
from pot.package.tree import KeyPath
from pot.table.drops import accept_copy
from pot.table.theme import button, named, title_text
from pot.table.toast import Toast
from pot_designer.editing import browsing, recents
from pot_designer.editing.adding.palette import Palette
from pot_designer.editing.canvas.canvas import Canvas
from pot_designer.editing.canvas.desk import Desk
from pot_designer.editing.commands.editing import has_face
from pot_designer.editing.document import Document
from pot_designer.editing.drops import dropped
from pot_designer.editing.forms.editor import finish_around
from pot_designer.editing.forms.panel import Properties
from pot_designer.editing.layout.editor import LayoutEditor
from pot_designer.editing.menus import Menus
from pot_designer.editing.outline import Outline
from pot_designer.editing.playtest import Playtest
from pot_designer.editing.problems import Problems
from pot_designer.editing.sheets import SheetWatcher
from pot_designer.editing.text import TextTab
from pot_designer.editing.waiting import complain

if TYPE_CHECKING:
    from pot_designer.editing.rules import RulesTab
    from pot_designer.editing.studio import Studio

_BUTTON = QMessageBox.StandardButton


class DesignWindow(QMainWindow):
    closed = Signal()

    def __init__(self, document: Document, studio: Studio) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.document: Document = document
        self.studio: Studio = studio
        self.canvas = Canvas(document)
        self.desk: Desk = self.canvas.desk
        self.outline = Outline(document)
        self.additions = Palette(document, self.canvas.place)
        self.properties = Properties(document)
        self.face_tab = QStackedWidget()
        self.text = TextTab(document)
        self.rules_tab = QStackedWidget()
        self.problems = Problems(document)
        self.tabs = named(QTabWidget(documentMode=True), "Views of the game")
        self.toast = Toast(self.tabs)
        # Before the playtest hears of a save, as what it has to say matters more.
        document.saved.connect(self._tell_of_save)
        self.playtest = Playtest(document, studio.app)
        self.sheets = SheetWatcher(document)
        self.menus = Menus(self)
        self._leaving = False
        self._sheet_news = ""
        self._lay_out()
        for said in document.failed, self.desk.said:
            said.connect(self.say)
        self.sheets.said.connect(self._tell_of_sheet)
        self.playtest.said.connect(self._tell_of_table)
        for part in self.canvas, self.outline:
            part.menu_wanted.connect(self.menus.pop_up)
            part.opened.connect(self.open_thing)
        for changed in document.built, document.changed, document.saved:
            changed.connect(self._entitle)
        # So that the keys act on the new thing.
        self.additions.clicked.connect(lambda: _focus(self.tabs.currentWidget()))
        self.properties.layout_wanted.connect(self.open_thing)
        self.problems.line_wanted.connect(self._show_problem)
        self.problems.rule_wanted.connect(self.show_rule)
        self.tabs.currentChanged.connect(self._follow_tab)
        document.selected.connect(self._follow_selection)
        self._entitle()
        self.canvas.setFocus()

    @cached_property
    def faces(self) -> LayoutEditor:
        """Made when it is first wanted, which halves the time that the window takes to open."""
        self.face_tab.addWidget(editor := LayoutEditor(self.document))
        self.face_tab.setFocusProxy(editor)
        editor.bench.changed.connect(self.menus.refresh)
        return editor

    @cached_property
    def rules(self) -> RulesTab:
        """Likewise, as most games have no use for the language."""
        from pot_designer.editing.rules import RulesTab

        self.rules_tab.addWidget(tab := RulesTab(self.document))
        self.rules_tab.setFocusProxy(tab)
        tab.editor.checked.connect(self._share_problems)
        return tab

    @property
    def on_rules(self) -> bool:
        return self.tabs.currentWidget() is self.rules_tab

    @property
    def on_face(self) -> bool:
        """Whether the layout editor is in front."""
        return self.tabs.currentWidget() is self.face_tab

    def say(self, text: str) -> None:
        self.toast.say(text)
        self.toast.move(self.toast.x(), self.toast.y() - self.canvas.hint.height())

    def open_thing(self, path: KeyPath) -> None:
        """A piece's or a container's face, or else the thing's properties."""
        if has_face(path):
            self.tabs.setCurrentWidget(self.face_tab)
            self.faces.open(path)
            self.faces.setFocus()
        else:
            self.tabs.setCurrentWidget(self.canvas)
            _focus(self.properties)

    def show_line(self, line: int) -> None:
        self.tabs.setCurrentWidget(self.text)
        self.text.go_to(line)
        self.text.setFocus()

    def show_rule(self, line: int) -> None:
        self.tabs.setCurrentWidget(self.rules_tab)
        self.rules.editor.page.go_to(line)
        self.rules.setFocus()

    def flush(self) -> None:
        """Give the document what has just been typed."""
        self.text.flush()
        if self.on_rules:
            self.rules.flush()
        finish_around(self.focusWidget())

    def focus_next_panel(self) -> None:
        parts = self.outline.tree, self.additions, self.tabs.currentWidget(), self.problems, self.properties
        panels, focus = [each for each in parts if each.isVisible()], QApplication.focusWidget()
        here = next((n for n, each in enumerate(panels) if focus and each.isAncestorOf(focus)), -1)
        _focus(panels[(here + 1) % len(panels)])

    def save(self, elsewhere: bool = False, then: Callable[[], object] = lambda: None) -> None:
        def write(folder: Path) -> None:
            try:
                self.document.save_as(folder)
            except PotError as error:
                complain(self, str(error))
                return
            recents.note(folder.resolve())
            then()

        if self.document.folder and not elsewhere:
            write(self.document.folder)
        else:
            start = browsing.suggested(self, self.document.name)
            browsing.new_file(self, "Name a new folder for the game", start, "Folders (*)", write)

    def leave(self) -> None:
        """Close without asking."""
        self._leaving = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.flush()
        if self.document.modified and not self._leaving:
            event.ignore()
            self._ask_to_save()
            return
        if self.canvas.easel:
            self.canvas.easel.area.sprites.close()
        self.document.close()
        self.closed.emit()
        self.document.setParent(self)
        self.deleteLater()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.centralWidget():
            self.menus.draw_symbols()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event, dropped(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        if accept_copy(event):
            at = self.canvas.place(self.mapToGlobal(event.position().toPoint()))
            self.studio.take(dropped(event.mimeData()), self, at)

    def _tell_of_sheet(self, news: str) -> None:
        self._sheet_news = f"{news}\n"
        self.say(news)

    def _tell_of_table(self, news: str) -> None:
        """The table answers within moments of a sheet's news, which must stay to be read."""
        showing = self.toast.isVisible() and f"{self.toast.text()}\n".startswith(self._sheet_news)
        self.say(self._sheet_news * showing + news)

    def _tell_of_save(self) -> None:
        self.say(f"Saved in {self.document.folder}.")

    def _entitle(self) -> None:
        where = self.document.folder.name if self.document.folder else "not saved yet"
        self.setWindowTitle(title_text(f"{self.document.name} ({where})") + "[*] – POT designer")
        self.setWindowModified(self.document.modified)

    def _lay_out(self) -> None:
        # From the outside in, since each change of parent has Qt style a whole panel again.
        self.setCentralWidget(whole := _splitter(Qt.Orientation.Horizontal))
        left, middle = _splitter(Qt.Orientation.Vertical), _splitter(Qt.Orientation.Vertical)
        _fill(whole, {left: 250, middle: 700, self.properties: 330})
        _fill(left, {self.outline: 380, self.additions: 300})
        _fill(middle, {self.tabs: 560, self.problems: 120})
        for part, title in (self.canvas, "Table"), (self.face_tab, "Face"), (self.text, "YAML"):
            self.tabs.addTab(part, title)
        self.tabs.addTab(self.rules_tab, "Rules")
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setStyleSheet("QTabBar::tab { padding: 8px 16px; }")
        middle.setStretchFactor(0, 1)
        whole.setStretchFactor(1, 1)
        self.addToolBar(self.menus.toolbar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's own would hide the toolbar.
        self.resize(QSize(1500, 940).boundedTo(self.screen().availableSize() - QSize(20, 50)))

    def _follow_tab(self) -> None:
        # These editors have forms of their own, and need the room.
        for panel in self.properties, self.additions:
            panel.setVisible(not (self.on_face or self.on_rules))
        if self.on_rules:
            self.rules_tab.setCurrentWidget(self.rules)
        self._share_problems()
        if self.on_face:
            self.face_tab.setCurrentWidget(self.faces)
            first = [("pieces", key) for key in self.document.source.keys(("pieces",))[:1]]
            for path in [*filter(has_face, self.document.selection), *first][:1]:
                self.faces.open(path)
        self.menus.refresh()

    def _show_problem(self, fault: Fault, line: int) -> None:
        """Beside its field, if it has one, unless the YAML is what is being worked on."""
        if self.tabs.currentWidget() is self.text or not self.properties.claims(fault):
            self.show_line(line)
        else:
            self.tabs.setCurrentWidget(self.canvas)
            self.properties.go_to(fault)

    def _share_problems(self) -> None:
        reading = self.rules.editor.reading if self.on_rules else None
        self.problems.give_way(bool(reading and reading.problems))

    def _follow_selection(self) -> None:
        selection = self.document.selection
        if not self.on_face or not selection:
            return
        if has_face(selection[0]):
            self.faces.open(selection[0])
        elif self.outline.tree.hasFocus():
            self.tabs.setCurrentWidget(self.canvas)

    def _ask_to_save(self) -> None:
        question, buttons = f"Save the changes to {self.document.name}?", _BUTTON.Discard | _BUTTON.Cancel
        box = QMessageBox(QMessageBox.Icon.NoIcon, "POT", question, buttons, self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        save = button("Save", primary=True)
        save.setParent(box)  # Adding it does not keep it alive.
        box.addButton(save, QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(save)
        save.clicked.connect(lambda: self.save(then=self.leave))
        box.button(_BUTTON.Discard).clicked.connect(self.leave)
        browsing.opened(box)


def _splitter(way: Qt.Orientation) -> QSplitter:
    return QSplitter(way, childrenCollapsible=False, handleWidth=1)


def _fill(splitter: QSplitter, sizes: dict[QWidget, int]) -> None:
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setSizes(list(sizes.values()))


def _focus(panel: QWidget) -> None:
    """On the first part of it that takes the keyboard."""
    parts = [] if panel.focusProxy() or panel.inherits("QAbstractItemView") else panel.findChildren(QWidget)
    taking = (each for each in parts if each.isVisible() and each.focusPolicy() & Qt.FocusPolicy.TabFocus)
    next(taking, panel).setFocus(Qt.FocusReason.TabFocusReason)
