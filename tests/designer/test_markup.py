"""Whatever a designer has typed shows as typed, in every part of every window."""

# ruff: noqa: F811

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QTextEdit,
    QWidget,
)

from pot_designer.editing import recents
from pot_designer.editing.document import Document
from pot_designer.editing.waiting import complain
from pot_designer.importing.dialog import ImportDialog
from pot_designer.printing.dialog import PrintDialog
from tests.designer.drafter import Drafter, app, no_errors_in_slots, studio  # noqa: F401
from tests.table.sitter import until

TYPED = "zq<b>a&b&amp;<img src=x>"
"""Its first two letters tell where it is meant to stand."""
FILE = "zqa&b&amp;"
"""As much of it as every system allows in a file's name."""
GAME = """\
format: 1
name: "@"
about: "@"
players: 2
seats: ["@ 1", "@ 2"]
options: {mode: ["@", plain]}
written: rules.txt
pieces:
  "@ coin":
    size: 30
    in: "@ tray"
    marks: {life: 3}
    fields: {motto: "@"}
    faces: [{name: "@ up", text: "@"}, {name: "@ down", text: "{motto}"}]
  cards: {rows: cards.csv, in: deck, face: {text: "{name} {rules}"}, back: {text: "@"}}
grids:
  "@ row": {columns: 2, step: 70, at: [0, 100], attracts: "@ coin"}
containers:
  "@ tray": {at: [-100, 0]}
  deck: {label: "@ deck", facing: down}
setup: [{deal: 1, from: deck, to: hand}, {shuffle: "@ tray"}]
""".replace("@", TYPED)
SHEET = f"name,rules\n{TYPED} one,{TYPED}\n{TYPED} two,{TYPED}\n"
RULES = """\
variable word = "@"
move "@ play"
    choose card in hand
    say "@"
move "@ wait"
    require count(hand) > 1, or say "@"
""".replace("@", TYPED)


def as_markup(text):
    return QTextDocumentFragment.fromHtml(text).toPlainText() if GuiQt.mightBeRichText(text) else text


def without_mnemonic(text):
    return re.sub("&(.)", r"\1", text)


def texts_of(widget):
    """As Qt shows them."""
    yield as_markup(widget.toolTip())
    if isinstance(widget, QLabel):
        text = widget.text() if widget.textFormat() == Qt.TextFormat.PlainText else as_markup(widget.text())
        yield without_mnemonic(text) if widget.buddy() else text
    elif isinstance(widget, QAbstractButton):
        yield without_mnemonic(widget.text())
    elif isinstance(widget, QTabBar):
        yield from (without_mnemonic(widget.tabText(at)) for at in range(widget.count()))
    elif isinstance(widget, QMenu) and widget.parentWidget().isVisible():
        widget.aboutToShow.emit()
        # What follows a tab stands where a shortcut would, and is drawn by the same rule.
        yield from (without_mnemonic(action.text()) for action in widget.actions())
    elif isinstance(widget, QLineEdit):
        yield widget.text()
    elif isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    elif (
        isinstance(widget, QAbstractItemView)
        and (model := widget.model())
        and not widget.inherits("QHeaderView")
    ):
        every = Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive
        for index in model.match(model.index(0, 0), Qt.ItemDataRole.DisplayRole, "", -1, every):
            yield str(index.data() or "")
            yield as_markup(index.data(Qt.ItemDataRole.ToolTipRole) or "")


def sweep(window):
    """How many texts hold what was typed. Each must hold it whole."""
    found = 0
    for widget in window, *window.findChildren(QWidget):
        for text in texts_of(widget):
            rest = text.lower().replace(TYPED, "").replace(FILE, "")
            assert "zq" not in rest, (widget, text)
            found += "zq" in text.lower()
    return found


def test_the_designers_window_and_its_dialogs(studio, tmp_path):
    (folder := tmp_path / FILE).mkdir()
    for name, text in {"package.yaml": GAME, "cards.csv": SHEET, "rules.txt": RULES}.items():
        (folder / name).write_text(text)
    recents.note(folder)
    me = Drafter(window := studio.edit(Document(folder)))
    assert not me.document.faults
    coin, tray = ("pieces", f"{TYPED} coin"), ("containers", f"{TYPED} tray")
    for path in (), ("seats", 0), ("setup",), ("grids", f"{TYPED} row"), tray, ("pieces", "cards"), coin:
        me.document.select([path])
        me.rest()
        assert sweep(window.properties)
    for path in coin, ("pieces", "cards"):
        window.open_thing(path)
        window.faces.bench.choose([0])
        window.faces.settle()
        assert sweep(window.faces)
    window.show_rule(6)
    editor = window.rules.editor
    for tab in range(editor.tabs.count()):
        editor.tabs.setCurrentIndex(tab)
        until(lambda: not editor.busy)
        assert sweep(editor)

    printing = PrintDialog(window, me.document.package)
    until(printing.summary.text)
    assert sweep(printing) and sweep(complain(window, TYPED)) and sweep(studio.greet())
    with me.document.editing(f"Break {TYPED}") as edit:
        edit.set((*coin, "in"), f"{TYPED} lost")
    window.say(TYPED)
    window.close()
    me.rest()
    assert sweep(window.problems) and sweep(window)


def test_the_import_dialog(qapp, tmp_path):
    (sheet := tmp_path / f"{FILE}.csv").write_text(SHEET.replace("rules", TYPED))
    dialog = ImportDialog(None, sheet)
    until(dialog.preview.cards.count)
    assert sweep(dialog)
