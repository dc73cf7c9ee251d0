"""Line drawings for buttons and lists, in the colour of the theme's text."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

_PATHS = {
    "new": "M5 2.5h6.5l3.5 3.5v11.5h-10z M11.5 2.5v3.5h3.5",
    "open": "M2.5 16v-12h5l2 2h6v3 M2.5 16l2.5-7h13l-2.5 7z",
    "save": "M3 3h11l3 3v11h-14z M6.5 3v4h6v-4 M6 17v-6h8v6",
    "import": "M10 2.5v10 M6 9l4 4l4-4 M3 13v4h14v-4",
    "print": "M6 7v-4h8v4 M6 14h-3v-7h14v7h-3 M6 11h8v6h-8z",
    "undo": "M7 4l-4 4l4 4 M3 8h9a4.2 4.2 0 0 1 0 8.4h-3",
    "redo": "M13 4l4 4l-4 4 M17 8h-9a4.2 4.2 0 0 0 0 8.4h3",
    "duplicate": "M7 7h10v10h-10z M13 4v-1h-10v10h1",
    "delete": "M3.5 5.5h13 M8 5v-2h4v2 M5 6l1 11h8l1-11 M8.5 9v5 M11.5 9v5",
    "left": "M3 2.5v15 M6 5h11v3.5h-11z M6 11.5h6v3.5h-6z",
    "centres": "M10 2v3 M10 8.5v3 M10 15v3 M4 5h12v3.5h-12z M6.5 11.5h7v3.5h-7z",
    "right": "M17 2.5v15 M3 5h11v3.5h-11z M8 11.5h6v3.5h-6z",
    "top": "M2.5 3h15 M5 6v11h3.5v-11z M11.5 6v6h3.5v-6z",
    "middles": "M2 10h3 M8.5 10h3 M15 10h3 M5 4v12h3.5v-12z M11.5 6.5v7h3.5v-7z",
    "bottom": "M2.5 17h15 M5 3v11h3.5v-11z M11.5 8v6h3.5v-6z",
    "across": "M3 3v14 M17 3v14 M8 6h4v8h-4z",
    "down": "M3 3h14 M3 17h14 M6 8v4h8v-4z",
    "seats": "M8 2h4v3h-4z M8 15h4v3h-4z M2 8h3v4h-3z M15 8h3v4h-3z M10 9.5v1",
    "points": "M3 14h2.5v2.5h-2.5z M3 6h2.5v2.5h-2.5z M12 14h2.5v2.5h-2.5z M13.2 3v8 M9.2 7h8",
    "fit": "M3 7v-4h4 M13 3h4v4 M17 13v4h-4 M7 17h-4v-4",
    "play": "M6 3.5l10.5 6.5l-10.5 6.5z",
    "game": "M3 6.5l7-3.5l7 3.5v7.5l-7 3.5l-7-3.5z M3 6.5l7 3.5l7-3.5 M10 10v7.5",
    "area": "M5 5h10a3 3 0 0 1 3 3v4a3 3 0 0 1-3 3h-10a3 3 0 0 1-3-3v-4a3 3 0 0 1 3-3z",
    "seat": "M10 3a3 3 0 0 0 0 6a3 3 0 0 0 0-6z M4 17a6 5.5 0 0 1 12 0z",
    "piece": "M6.5 3h7q1.5 0 1.5 1.5v11q0 1.5-1.5 1.5h-7q-1.5 0-1.5-1.5v-11q0-1.5 1.5-1.5z",
    "family": "M8 6h8v11.5h-8z M12 3h-8v11.5h1",
    "sheet": "M3 4h14v12h-14z M3 8h14 M3 12h14 M8 4v12",
    "grid": "M7 3v14 M13 3v14 M3 7h14 M3 13h14",
    "container": "M3 11l2.5-7h9l2.5 7v5h-14z M3 11h4l1 2h4l1-2h4",
    "setup": "M8 5h9 M8 10h9 M8 15h9 M3.5 5h1 M3.5 10h1 M3.5 15h1",
    "problem": "M10 3l8 14h-16z M10 8.5v4 M10 14.7v.1",
}


def symbol(name: str, colour: str = "") -> QIcon:
    return _drawn(name, colour or QApplication.palette().text().color().name())


@cache
def _drawn(name: str, colour: str) -> QIcon:
    icon = QIcon()
    for mode, ink in (
        (QIcon.Mode.Normal, colour),
        (QIcon.Mode.Selected, "white"),
        (QIcon.Mode.Disabled, "gray"),
    ):
        pen = f'stroke="{ink}" stroke-width="1.4" stroke-linecap="round" stroke-linejoin="round"'
        path = f'<path d="{_PATHS[name]}" fill="{ink if name == "play" else "none"}" {pen}/>'
        renderer = QSvgRenderer(f'<svg viewBox="0 0 20 20">{path}</svg>'.encode())
        for side in 16, 20, 32, 40:
            pixmap = QPixmap(side, side)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setOpacity(0.6 if mode == QIcon.Mode.Disabled else 1)
                renderer.render(painter)
            icon.addPixmap(pixmap, mode)
    return icon
