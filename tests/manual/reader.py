"""Someone who types in a page's examples, one after another, in the working folder."""

import io
import re
import runpy
import shlex
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest

from pot import cli
from pot_server import settings
from tests.manual.pages import Block

SHORTER = dict.fromkeys(["match", "playtest", "train"], ("--games", "2", "--jobs", "1"))
"""Added to a command that would take minutes. Of two values for an option, the last counts."""


class Reader:
    def __init__(self) -> None:
        self.swaps: dict[str, str] = {"0.0.0.0:7654": "127.0.0.1:0"}
        """What the reader types in place of the page's words: a real invite, or loopback for a network."""
        self.names: dict[str, object] = {}
        """Python's variables, which last from block to block."""
        self.special = {}
        """By its first words, a function that takes the text of a block which is only a fragment."""

    def follow(self, block: Block) -> None:
        text = block.text
        for printed, typed in self.swaps.items():
            text = text.replace(printed, typed)
        if special := next((way for start, way in self.special.items() if text.startswith(start)), None):
            special(text)
        elif block.language == "diff":
            _insert(Path(block.title), text)
        elif block.title:
            Path(block.title).parent.mkdir(parents=True, exist_ok=True)
            Path(block.title).write_text(text, encoding="utf-8")
        elif block.language == "python":
            exec(compile("\n" * block.line + text, block.page, "exec"), self.names)
        elif block.language == "yaml":
            _load(text)
        elif block.language == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                assert self.type(line)[1] == shown
        else:
            assert block.language in ("", "sh"), f"nothing here runs {block.language}"
            for line in filter(None, text.splitlines()):
                assert self.type(line)[0] == 0, line

    def type(self, line: str) -> tuple[int, str]:
        """The command's status and output. Optional parts, in brackets, are given."""
        words = shlex.split(re.sub(r"[][]", "", line), comments=True)
        assert not any(map(_is_outside, words)), "swap this address or path, in the page's scene"
        match words:
            case ["pot", "serve", *arguments]:
                return _serve(arguments)
            case ["pot", *arguments]:
                return pot(arguments)
            case ["python", "-m", module, *arguments] if module.startswith("tests."):
                return _parse_only(module, arguments)
        raise AssertionError(f"nothing here runs `{line}`")


def _is_outside(word: str) -> bool:
    """A test may reach only loopback, and pytest's own folders."""
    if "://" in word:
        return urlsplit(word).hostname != "127.0.0.1"
    return word.startswith("/") and not Path(word).is_relative_to(Path.cwd().parent)


def pot(arguments: list[str]) -> tuple[int, str]:
    from pot.table.app import App

    shorter = [*SHORTER.get(arguments[0], ()), *(["--think", "0.001"] if "--think" in arguments else [])]
    with redirect_stdout(io.StringIO()) as printed, patch.object(App, "run", _glance):
        return cli.main([*arguments, *shorter]), printed.getvalue()


def _glance(app) -> int:
    """Wait for the window, and close it."""
    from PySide6.QtWidgets import QApplication, QMessageBox

    from tests.table.sitter import until

    def windows():
        return [each for each in QApplication.topLevelWidgets() if each.isVisible()]

    until(lambda: app._failure or (windows() and all(visit.window for visit in app.visits)))
    assert not app._failure
    assert [each.text() for each in windows() if isinstance(each, QMessageBox)] == []
    for visit in list(app.visits):
        visit.window.leave()
    for window in windows():
        window.hide()
        window.deleteLater()
    return 0


def _serve(arguments: list[str]) -> tuple[int, str]:
    """Until it has logged its start."""
    assert "127.0.0.1:0" in arguments, "a test may listen only on a free port of loopback"
    command = [sys.executable, "-m", "pot", "serve", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        first = server.stderr.readline()
        server.terminate()
        assert '"listen"' in first, first
        printed, _ = server.communicate()
    return server.returncode, printed


def _parse_only(module: str, arguments: list[str]) -> tuple[int, str]:
    """Benchmarks, fuzzers and simulations take minutes. `--help` stops one once its line is accepted."""
    with patch.object(sys, "argv", [module, *arguments, "--help"]), pytest.raises(SystemExit) as stop:
        runpy.run_module(module, run_name="__main__")
    return stop.value.code, ""


def _load(text: str) -> None:
    """A server's settings."""
    Path("pot.yaml").write_text(text, encoding="utf-8")
    settings.add_options(parser := ArgumentParser())
    settings.chosen(parser.parse_args(["--config", "pot.yaml"]))


def _insert(file: Path, diff: str) -> None:
    [place] = re.findall(r"^ (.+\n)", diff, re.MULTILINE)
    lines = file.read_text(encoding="utf-8").splitlines(keepends=True)
    assert lines.count(place) == 1, f"{file} must have this line once: {place}"
    lines[lines.index(place)] = re.sub(r"(?m)^[ +]", "", diff)
    file.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    sys.exit(pot(sys.argv[1:])[0])
