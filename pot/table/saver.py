"""Writes the table to a file, once the server has sent it."""

from __future__ import annotations

import re
from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from pot.client import saves
from pot.client.news import News
from pot.errors import PotError
from pot.protocol.messages import Saved
from pot.table.dialogs import ask_file
from pot.table.settings import remember, setting
from pot.table.work import Courier

if TYPE_CHECKING:
    from pot.table.window import TableWindow


class Saver(QObject):
    def __init__(self, ui: TableWindow) -> None:
        super().__init__(ui)
        self._ui = ui
        self._courier = Courier(self)
        ui.channel.heard.connect(self._hear)

    def _hear(self, news: News) -> None:
        if isinstance(news, Saved):
            self._ask_where(saves.Save(self._ui.channel.mirror.package, news.table))

    def _ask_where(self, save: saves.Save) -> None:
        name = " ".join([*re.findall(r"[\w-]+", save.package.name), f"{date.today()}{saves.SUFFIX}"])
        kinds = f"Saved tables (*{saves.SUFFIX})"
        ask_file(self._ui, "Save the table", setting("saves"), kinds, partial(self._write, save), name)

    def _write(self, save: saves.Save, name: str) -> None:
        path = Path(name if saves.is_save(name) else name + saves.SUFFIX)
        self._courier.later(partial(saves.write, path, save), partial(self._written, save, path))

    def _written(self, save: saves.Save, path: Path, outcome: Future[None]) -> None:
        try:
            outcome.result()
        except PotError as error:
            # The others have agreed once, and need not again.
            self._ui.confirm(str(error), "Save elsewhere…", lambda: self._ask_where(save))
        else:
            remember("saves", str(path.parent))
            self._ui.toast.say(f"Saved as {path.name}. Open it from the start window, on any machine.")
