"""Whether a window can be shown. Qt aborts the process where it cannot, so we ask first."""

import os
import sys

from pot.errors import PotError


def need_display() -> None:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(os.environ.get(name) for name in screens):
        raise PotError("There is no display to open a window on. `pot serve GAME` hosts a table without one.")
