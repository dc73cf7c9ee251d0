"""All the words of a window, as Qt would show them, to check that users' text stays text."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QGraphicsSimpleTextItem,
    QGraphicsTextItem,
    QGraphicsView,
    QGroupBox,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

_SIGN = "¤"
_SHOWN, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole


def typed(name=""):
    """A name with every kind of markup in it, and a sign by which to find what is left of it."""
    return f"{name}{_SIGN}<b>x</b>&amp;a&b<img src=x>[*]"


def sweep(window):
    """Requires that each `typed` name shows whole. Gives the texts that have one."""
    found = [(widget, text) for widget, text in texts_in(window) if _SIGN in text]
    spoilt = [(widget, text) for widget, text in found if not _whole(text)]
    assert not spoilt, "\n".join(f"{type(widget).__name__}: {text}" for widget, text in spoilt)
    return {text for _, text in found}


def texts_in(window):
    """Each with its widget."""
    for menu in window.findChildren(QMenu):
        if not isinstance(parent := menu.parent(), QMenu) and parent.isVisibleTo(window):
            menu.aboutToShow.emit()  # Menus are filled as they open.
    for widget in window, *window.findChildren(QWidget):
        yield from ((widget, text.replace("\xa0", " ")) for text in _texts(widget))


def _texts(widget):
    yield _guessed(widget.toolTip())
    if widget.isWindow():
        yield widget.windowHandle().title() if widget.windowHandle() else ""
    for action in widget.actions():
        yield _unmarked(action.text())
    match widget:
        case QLabel():  # Message boxes have these too.
            read = {Qt.TextFormat.PlainText: str, Qt.TextFormat.RichText: _rich}.get(
                widget.textFormat(), _guessed
            )
            yield _unmarked(read(widget.text())) if widget.buddy() else read(widget.text())
        case QAbstractButton():
            yield _unmarked(widget.text())
        case QGroupBox():
            yield _unmarked(widget.title())
        case QTabBar():
            for tab in range(widget.count()):
                yield from (_unmarked(widget.tabText(tab)), _guessed(widget.tabToolTip(tab)))
        case QLineEdit():
            yield from (widget.text(), widget.placeholderText())
        case QTextEdit() | QPlainTextEdit():
            yield from widget.toPlainText().splitlines()
        case QComboBox():
            yield from _cells(widget.model())
        case QAbstractItemView() if widget.model():
            yield from _cells(widget.model())
        case QGraphicsView():
            for item in widget.scene().items():
                yield _guessed(item.toolTip())
                if isinstance(item, QGraphicsSimpleTextItem):
                    yield item.text().replace("\n", " ")
                elif isinstance(item, QGraphicsTextItem):
                    yield item.toPlainText()


def _cells(model, parent=QModelIndex()):  # noqa: B008
    columns = next(column for column in range(1, 1000) if not model.hasIndex(0, column, parent))
    for way, count in (Qt.Orientation.Horizontal, columns), (Qt.Orientation.Vertical, model.rowCount(parent)):
        for section in range(count):
            yield from (
                str(model.headerData(section, way)),
                _guessed(model.headerData(section, way, _TIP) or ""),
            )
    for row in range(model.rowCount(parent)):
        for column in range(columns):
            index = model.index(row, column, parent)
            yield from (str(index.data(_SHOWN)), _guessed(index.data(_TIP) or ""))
            if model.hasIndex(0, 0, index) and model.index(0, 0, index) != model.index(0, 0, parent):
                yield from _cells(model, index)


def _rich(text):
    return QTextDocumentFragment.fromHtml(text).toPlainText()


def _guessed(text):
    return _rich(text) if GuiQt.mightBeRichText(text) else text


def _unmarked(text):
    """One & marks a key, and two show as one."""
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def _whole(text):
    """Or, for lack of room, cut short with an ellipsis."""
    mark = typed().removeprefix(_SIGN)
    return all(
        rest.startswith(mark) or ("…" in rest and mark.startswith(rest.partition("…")[0]))
        for rest in text.split(_SIGN)[1:]
    )
