"""One look for every window, light or dark, and labels that show users' text as typed."""

from html import escape
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

W = TypeVar("W", bound=QWidget)

ACCENT = "#2f7fd8"
HIGHLIGHT = "#ffd34d"
"""What is selected on the felt."""

_DARK = {
    "window": "#202429",
    "base": "#171a1e",
    "raised": "#30363d",
    "line": "#444c56",
    "text": "#e8eaed",
    "dim": "#a3abb5",
}
_LIGHT = {
    "window": "#f2f1ee",
    "base": "#ffffff",
    "raised": "#ffffff",
    "line": "#c9c7c1",
    "text": "#1f2328",
    "dim": "#5c636b",
}
_STYLE = """
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0 }}
/* They would type a file's address, and accept a move, after which a file manager may delete the file. */
QLineEdit, QPlainTextEdit {{ qproperty-acceptDrops: false }}
QPushButton {{ background: {raised}; border: 1px solid {line}; border-radius: 6px; padding: 6px 14px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:disabled {{ color: {dim}; background: {window}; }}
QPushButton#primary {{ font-weight: 600; }}
QPushButton#primary:enabled, QPushButton:checked {{
    background: #2368b5; border-color: #2368b5; color: white;
}}
QLabel#hint {{
    background: #fff3c4; color: #26221a; border: 1px solid #c9a83c; border-radius: 8px; padding: 9px 12px;
}}
QTabBar::tab {{ padding: 6px 7px; border: none; border-bottom: 2px solid transparent; color: {dim}; }}
QTabBar::tab:selected {{ border-bottom-color: {accent}; color: {text}; }}
QTabBar::tab:focus {{ background: {raised}; }}
QPushButton#primary:hover, QPushButton#primary:focus {{ background: {accent}; border-color: {text}; }}
QLineEdit {{ background: {base}; border: 1px solid {line}; border-radius: 6px; padding: 6px; }}
QLineEdit:focus {{ border-color: {accent}; }}
QLabel#title {{ font-size: 20px; font-weight: 600; }}
QLabel#heading {{ font-weight: 600; }}
QLabel#dim {{ color: {dim}; }}
QLabel#toast {{
    background: #14171b; color: #f4f5f7; border: 1px solid #5b6470; border-radius: 8px; padding: 9px 16px;
}}
QCheckBox::indicator:unchecked {{ border: 1px solid {dim}; border-radius: 2px; background: {base}; }}
QCheckBox::indicator:checked {{
    border: 1px solid {accent}; border-radius: 2px; background: {accent}; image: url("{arrows}/tick.svg");
}}
QScrollBar:vertical {{ background: transparent; width: 10px; }}
QScrollBar::handle:vertical {{ background: {line}; border-radius: 4px; min-height: 30px; margin: 1px; }}
QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical {{ height: 0; }}
QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical {{ background: none; }}
QMenuBar {{ border: none; background: transparent; }}
QMenuBar::item {{ padding: 5px 9px; background: transparent; border-radius: 4px; }}
QMenuBar::item:selected {{ background: {line}; }}
QTableView {{ gridline-color: {line}; }}
QSplitter::handle {{ background: {line}; }}
QMenu {{ border: 1px solid {line}; padding: 4px; }}
QComboBox, QAbstractSpinBox {{
    background: {base}; border: 1px solid {line}; border-radius: 6px; padding: 5px 6px;
}}
QComboBox {{ combobox-popup: 0; }}
QComboBox:focus, QAbstractSpinBox:focus {{ border-color: {accent}; }}
QComboBox:disabled, QAbstractSpinBox:disabled, QLineEdit:disabled {{ background: {window}; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: 16px; }}
QAbstractSpinBox::up-button {{ margin-top: 3px; }}
QAbstractSpinBox::down-button {{ margin-bottom: 3px; }}
QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{ image: url("{arrows}/down.svg"); width: 9px; }}
QAbstractSpinBox::up-arrow {{ image: url("{arrows}/up.svg"); width: 9px; }}
QAbstractItemView QLineEdit {{ border-radius: 0; padding: 0 2px; }}
QToolBar {{ border: none; padding: 3px 6px; spacing: 2px; }}
QToolBar::separator {{ background: {line}; width: 1px; margin: 6px 5px; }}
QToolButton {{ background: transparent; border: 1px solid transparent; border-radius: 6px; padding: 4px; }}
QToolButton:hover, QToolButton:pressed {{ background: rgba(128, 128, 128, 45); }}
QToolButton:checked {{ background: rgba(47, 127, 216, 60); }}
QToolButton:focus, QToolButton:checked {{ border-color: {accent}; }}
QToolButton::menu-indicator {{ image: none; }}
#backButton, #forwardButton, #toParentButton {{ background: #b9bfc7; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {line}; }}
QTreeView, QTableView {{ border: 1px solid {line}; }}
QTreeView {{ outline: none; }}
QTreeView::item:focus {{ background: rgba(47, 127, 216, 60); }}
QTreeView::item {{ padding: 3px 0; }}
QTreeView::item:selected {{ background: {accent}; color: white; }}
QHeaderView::section {{
    background: {window}; border: none; border-bottom: 1px solid {line}; padding: 4px 6px;
}}
QScrollBar:horizontal {{ background: transparent; height: 10px; }}
QScrollBar::handle:horizontal {{ background: {line}; border-radius: 4px; min-width: 30px; margin: 1px; }}
QScrollBar::add-line:horizontal, QScrollBar::sub-line:horizontal {{ width: 0; }}
QScrollBar::add-page:horizontal, QScrollBar::sub-page:horizontal {{ background: none; }}
"""
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_ARROWS = (Path(__file__).parent / "arrows").as_posix()


def apply_theme(app: QApplication, scheme: str = "system") -> None:
    hints = app.styleHints()
    hints.setColorScheme(_SCHEMES.get(scheme, Qt.ColorScheme.Unknown))  # For the system's frames and dialogs.
    dark = _SCHEMES.get(scheme, hints.colorScheme()) != Qt.ColorScheme.Light
    colours = _DARK if dark else _LIGHT
    if (style := _STYLE.format(accent=ACCENT, arrows=_ARROWS, **colours)) == app.styleSheet():
        return  # Setting it again would polish every widget.
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours["raised"]), QColor(colours["window"]))
    for roles, colour in (
        ((role.Base, role.ToolTipBase), colours["base"]),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), colours["text"]),
        ((role.AlternateBase,), colours["window"]),
        ((role.PlaceholderText,), colours["dim"]),
        ((role.Highlight, role.Link, role.Accent), ACCENT),
        ((role.HighlightedText,), "#ffffff"),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in role.Text, role.WindowText, role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#7d858f"))
    app.setWindowIcon(_icon())
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(style)


def _icon() -> QIcon:
    """Two cards on felt."""
    pixmap = QPixmap(128, 128)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#6f492d"), 8))
        painter.setBrush(QColor("#2e7b57"))
        painter.drawRoundedRect(4, 4, 120, 120, 24, 24)
        painter.setPen(QPen(QColor("#fffdf6"), 3))
        painter.translate(64, 130)
        for angle, colour in (-14, "#2a4a8c"), (26, "#fffdf6"):
            painter.rotate(angle)
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(-25, -104, 50, 72, 6, 6)
        painter.setBrush(QColor("#c9212d"))
        painter.drawPolygon([QPoint(0, -92), QPoint(18, -68), QPoint(0, -44), QPoint(-18, -68)])
    return QIcon(pixmap)


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    made = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    made.setObjectName(style)
    return made


def button(text: str, primary: bool = False) -> QPushButton:
    made = QPushButton(menu_text(text), autoDefault=False)
    made.setObjectName("primary" if primary else "")
    return made


def named(widget: W, name: str) -> W:
    """The widget, with the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    return widget


def row(first: QWidget, *rest: QWidget) -> QHBoxLayout:
    """Widgets side by side. The first takes the spare room."""
    layout = QHBoxLayout()
    layout.setSpacing(6)
    layout.addWidget(first, 1)
    for widget in rest:
        layout.addWidget(widget)
    return layout


def stack(parent: QWidget, *widgets: QWidget, growing: QWidget | None = None) -> QVBoxLayout:
    """Widgets above one another, which fill the parent to its edges."""
    layout = QVBoxLayout(parent)
    layout.setSpacing(0)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget, widget is growing)
    return layout


def tip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess whether it is markup."""
    return f"<qt>{escape(text)}</qt>" if text else ""


def menu_text(text: str) -> str:
    """Text for a menu or a button, where & and a tab have meanings."""
    return text.replace("&", "&&").replace("\t", " ")


def title_text(text: str) -> str:
    """Text for a window's title, where [*] stands for the mark of unsaved changes."""
    return text.replace("[*]", "[*][*]")


def ink_on(colour: QColor) -> QColor:
    brightness = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()
    return QColor("#15181c" if brightness > 0.55 else "#ffffff")
