"""The server's log: a line of JSON for each event, on standard error.

Log with `extra={"name": value}` for fields. Whatever looks like a secret is blotted out, as a last defence.
"""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

from twisted.logger import STDLibLogObserver, globalLogBeginner

from pot_server.sql import SqlError

_SECRET = re.compile(r"pot\d+://\S+|[0-9a-fA-F]{32,}")
_USUAL = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_LONGEST = 1000


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "source": record.name,
            "message": record.getMessage(),
        }
        fields: dict[str, Any] = {name: value for name, value in vars(record).items() if name not in _USUAL}
        if record.exc_info and (error := record.exc_info[1]):
            # Other errors tend to quote the value at fault, which may be a card or a line of chat.
            words = f": {error}" if isinstance(error, OSError | SqlError) else ""
            frames = traceback.extract_tb(record.exc_info[2])[-8:]
            fields["error"] = type(error).__name__ + words
            fields["trace"] = " < ".join(f"{each.filename}:{each.lineno}" for each in reversed(frames))
        # In ASCII alone, so that a client's text can neither start a line nor steer a terminal.
        return json.dumps({name: _safe(value) for name, value in (line | fields | line).items()})


def _safe(value: object) -> object:
    if isinstance(value, int | float | None):
        return value
    return _SECRET.sub("[hidden]", str(value))[:_LONGEST]


def begin(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("pot_server").setLevel(level.upper())
    observer: Any = STDLibLogObserver()
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)
