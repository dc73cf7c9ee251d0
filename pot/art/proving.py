"""Times a stranger's SVG in a child process: a few bytes can keep Qt busy for hours, past all stopping."""

import atexit
import logging
import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from hashlib import sha256
from math import inf, sqrt
from pathlib import Path
from threading import Lock
from time import process_time

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from pot import folders
from pot.art.drawings import Drawing
from pot.model.face import Picture
from pot.package.sources import installed

SECONDS = 2.0
"""Of the processor's time, to read a drawing and draw it PIXELS across."""
SECONDS_A_BYTE = 2e-6
"""More, so that a large and honest drawing passes on a slow machine."""
PIXELS = 600
_READY = b"ready"
_WARM_UP = b'<svg viewBox="0 0 9 9"><text y="9">A</text></svg>'
"""The first text waits for the system's fonts, which is not its drawing's fault."""
_MEMORY = 1 << 30
_SLIGHT = 500
"""Bytes. So few filled shapes cannot be slow."""
_MORE_THAN_SHAPES = re.compile(rb"stroke|text|use|style|\0", re.IGNORECASE)


class _Prover:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._can_start = True
        self._lock = Lock()
        self._times: dict[str, float] = {}
        """A failure is kept only here, and not on disk, as the machine may just have been busy."""
        atexit.register(self._dismiss)

    def seconds(self, data: bytes) -> float | None:
        """How long it took: 0 if it needs no trial, infinity if it failed, and None if it has had none."""
        if (len(data) <= _SLIGHT and not _MORE_THAN_SHAPES.search(data)) or _is_installed(data):
            return 0
        if (digest := sha256(data).hexdigest()) not in self._times:
            with suppress(OSError, ValueError):
                self._times[digest] = float(_note(digest).read_bytes())
        return self._times.get(digest)

    def passes(self, data: bytes) -> bool:
        """The first time, that may take seconds. Where no child can start, all pass untried."""
        if (seconds := self.seconds(data)) is None:
            digest = sha256(data).hexdigest()
            with self._lock:
                if digest not in self._times:
                    if not (child := self._running()):
                        return True
                    self._times[digest] = self._try(child, data)
                seconds = self._times[digest]
            if seconds < inf:
                with suppress(OSError):
                    _note(digest).parent.mkdir(parents=True, exist_ok=True)
                    _note(digest).write_bytes(b"%f" % seconds)
        return seconds < inf

    def affordable(self, data: bytes) -> float:
        """How many pixels across it is drawn in a second, if its time grows with its area."""
        seconds = self.seconds(data)
        return PIXELS / sqrt(seconds) if seconds else inf

    def _running(self) -> "subprocess.Popen[bytes] | None":
        if self._can_start and (not self._child or self._child.poll() is not None):
            self._dismiss()
            self._can_start = False
            with suppress(OSError):
                self._child = _start()
                assert self._child.stdout
                self._can_start = _READY in map(bytes.strip, self._child.stdout)
            if not self._can_start:
                logging.getLogger(__name__).warning("No child process starts, so drawings are not timed.")
                self._dismiss()
        return self._child

    def _try(self, child: "subprocess.Popen[bytes]", data: bytes) -> float:
        allowed = SECONDS + SECONDS_A_BYTE * len(data)
        with suppress(OSError, ValueError):
            assert child.stdin and child.stdout
            pickle.dump((data, allowed), child.stdin)
            child.stdin.flush()
            if (seconds := float(child.stdout.readline())) <= allowed:
                return seconds
        self._dismiss()
        return inf

    def _dismiss(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


PROVER = _Prover()


def serve() -> None:
    """The child's work, until its parent has gone."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is in force.
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    _fonts = QGuiApplication([])
    image = QImage(PIXELS, PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    # What Qt leaves out as too large at this size, it would draw at a smaller one, however long that took.
    qInstallMessageHandler(lambda _, __, said: os._exit(1) if re.search("too (big|long)", said) else None)

    def draw(data: bytes) -> None:
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            Drawing(data).draw(painter, Picture("", (0, 0, PIXELS, PIXELS)))

    drawer = ThreadPoolExecutor(1)
    drawer.submit(draw, _WARM_UP).result()
    print(_READY.decode(), flush=True)
    while True:
        data, allowed = pickle.load(sys.stdin.buffer)
        began, job = process_time(), drawer.submit(draw, data)
        # Never by the clock, which runs on while the computer is busy or asleep.
        while wait([job], 0.05).not_done:
            if process_time() - began > allowed:
                os._exit(1)
        job.result()
        print(process_time() - began, flush=True)


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        # -P keeps a file in the working folder from being taken for one of our modules.
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _note(digest: str) -> Path:
    return folders.cache() / "drawings" / digest


def _is_installed(data: bytes) -> bool:
    """Whether an installed game or set has it, in whatever package it comes."""
    return any(file.read_bytes() == data for file in _installed_by_size().get(len(data), ()))


@cache
def _installed_by_size() -> dict[int, list[Path]]:
    files: dict[int, list[Path]] = {}
    for folder in (*installed("pot.games").values(), *installed("pot.sets").values()):
        for file in folder.rglob("*.svg"):
            files.setdefault(file.stat().st_size, []).append(file)
    return files
