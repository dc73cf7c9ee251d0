"""Runs `pot` with these arguments, or with none of its code an empty window, and prints when it is ready.

It loads nothing ahead of the program, as the order of the program's imports is part of what is measured.
"""

import os
import sys
import time


def playable(window):
    return window.inherits("QMainWindow") and not window.tabletop.busy and bool(window.play.legal.all)


def gallery_shows(window):
    return window.gallery.count() > 0


def gallery_is_full(window):
    return not window.gallery.loading


def shown(window):
    return True


def watch(ready):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    def look():
        window = QApplication.activeWindow()
        if window and ready(window):
            QApplication.sendPostedEvents()  # What is due to be painted.
            print(f'{{"at": {time.monotonic()}, "cpu": {1000 * time.process_time()}}}', flush=True)
            os._exit(0)

    def watched(*_):
        timer = QTimer(interval=2, timeout=look)
        timer.start()
        return run()

    run, QApplication.exec = QApplication.exec, watched


class Lookout:
    """Begins to watch once the program has loaded Qt by itself."""

    def find_spec(self, name, *_):
        if name == "pot.table.work":
            sys.meta_path.remove(self)
            watch(globals()[sys.argv[1]])


if __name__ == "__main__":
    if sys.argv[1] == "empty":
        from PySide6.QtWidgets import QApplication, QWidget

        app, empty = QApplication([]), QWidget()
        watch(shown)
        empty.show()
        app.exec()
    else:
        sys.meta_path.insert(0, Lookout())
        from pot.cli import main

        sys.exit(main(sys.argv[2:]))
