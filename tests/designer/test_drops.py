"""A file from a file manager is only ever copied: after a move, the manager may delete it."""

# ruff: noqa: F811

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from pot import package
from tests.designer.drafter import app, dialog_of, draft, no_errors_in_slots, studio  # noqa: F401
from tests.table.sitter import LEFT, Sitter, until

COPY, MOVE = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction
GAME = "format: 1\nname: Test\npieces: {coin: {size: 30, face: {text: Heads}}}\n"


def pictures(folder, *names):
    for size, name in enumerate(names, 1):
        (folder / name).write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{size}"/></svg>'
        )
    return [folder / name for name in names]


def move(files, onto, offered=COPY | MOVE):
    """Drag and drop with a move proposed. Returns the actions that were accepted on the way."""
    data, window = QMimeData(), onto.window()
    data.setUrls([QUrl.fromLocalFile(file) for file in files])
    data.setText(str(files[0]))
    at, accepted = onto.mapTo(window, QPoint(9, onto.height() // 2)), []
    for sort in QDragEnterEvent, QDragMoveEvent, QDropEvent:
        event = sort(QPointF(at), offered, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
        if accepted:  # As Qt does, each event starts from the last answer.
            event.setDropAction(accepted[-1])
            event.accept()
        QApplication.sendEvent(window.windowHandle(), event)
        if not event.isAccepted():
            QApplication.sendEvent(window.windowHandle(), QDragLeaveEvent())
            break
        accepted.append(event.dropAction())
    return set(accepted)


def test_the_table_and_every_text_box_take_a_copy(draft, tmp_path):
    me = draft(GAME)
    boxes = [box for box in me.window.findChildren(QLineEdit) if not box.visibleRegion().isEmpty()]
    assert len(boxes) > 3
    for count, target in enumerate([*reversed(boxes), me.easel], 2):
        assert move(pictures(tmp_path, "gem.svg"), target) == {COPY}
        until(lambda count=count: len(me.get("pieces")) == count)
        me.document.select([])
        me.rest()
    assert me.get("name") == "Test"


def test_a_face_takes_a_copy_of_each_picture(draft, tmp_path):
    me = draft(GAME)
    me.window.open_thing(("pieces", "coin"))
    me.window.faces.settle()
    assert move(pictures(tmp_path, "sun.svg", "moon.svg"), me.window.faces.easel) == {COPY}
    assert [each.get("image") for each in me.get("pieces", "coin", "face")[1:]] == [
        "art/sun.svg",
        "art/moon.svg",
    ]


def test_the_first_page_takes_a_copy_and_its_dialog_nothing(studio, tmp_path):
    (sheet := tmp_path / "cards.csv").write_text("name,text\nAce,High\n")
    welcome = studio.greet()
    assert not move([sheet], welcome, offered=MOVE) and not dialog_of(welcome)
    assert move([sheet], welcome) == {COPY}
    dialog = until(lambda: dialog_of(welcome))
    until(dialog.preview.cards.count)
    for box in *dialog.findChildren(QLineEdit), *dialog.findChildren(QPlainTextEdit):
        assert not move([sheet], box)
    dialog.reject()


def test_no_text_box_of_a_table_or_of_the_start_window_takes_a_move(app, tmp_path):
    app.show_start()
    until(lambda: not app.start.gallery.loading)
    [file] = pictures(tmp_path, "sun.svg")
    assert move([file], app.start.invite) == {COPY}
    ann = Sitter(app.play(package.load("dice"), 1, {}, False))
    ann.window.panel.setCurrentWidget(ann.window.panel.notepad)
    assert not move([file], ann.window.panel.notepad)
    assert not any(box.acceptDrops() for box in ann.window.findChildren(QLineEdit) if box.isVisible())
