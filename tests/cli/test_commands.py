import errno
import filecmp
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from pot import package
from pot.cli import main


def pot(*arguments, without=(), python=(), stdout=subprocess.PIPE):
    environment = {name: value for name, value in os.environ.items() if name not in without}
    command = [sys.executable, *python, "-m", "pot", *arguments]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, text=True, env=environment, timeout=60
    )


NO_DISPLAY = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"


@pytest.mark.parametrize(
    ("command", "words", "spared"),
    [("--help", "Run a club", "pot.package"), ("games", "Corner the other king", "pot.rules.written")],
)
def test_a_list_loads_neither_qt_nor_twisted(command, words, spared):
    done = pot(command, python=["-X", "importtime"])
    assert words in done.stdout
    assert not [name for name in ("PySide6", "twisted", "pot.engine", spared) if name in done.stderr]


def test_the_list_of_games_knows_which_have_written_moves():
    ruled = {each["name"]: each["rules"] for each in json.loads(pot("games", "--json").stdout)}
    assert (ruled["checkers"], ruled["cards"], ruled["chess"], ruled["dice"]) == (True, False, True, False)


def test_render_needs_no_display(tmp_path):
    done = pot("render", "chess", "-o", str(tmp_path / "chess.png"), without=NO_DISPLAY)
    assert (done.returncode, done.stderr) == (0, "")
    assert QImage(str(tmp_path / "chess.png")).width() == 1600


@pytest.mark.parametrize("game", package.bundled())
def test_every_game_looks_different_to_a_seat_and_to_a_spectator(game, tmp_path, qapp):
    pictures = [tmp_path / "0.bmp", tmp_path / "1.bmp"]  # Packing a PNG takes longer than drawing it.
    for seat, picture in enumerate(pictures):
        assert main(["render", game, "-o", str(picture), "--seat", str(seat)]) == 0
    assert not filecmp.cmp(*pictures, shallow=False)
    for picture in pictures:
        picture.unlink()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["render", "chess", "-o", "x.png", "--seat", "3"], "seats 1 to 2"),
        (["render", "chess", "-o", "missing/x.png"], "Cannot write"),
        (["play", "chess", "--seats", "5"], "2 players"),
        (["play", "go", "--option", "size=7"], "not '7'"),
        (["join", "nonsense"], "not an invite"),
    ],
)
def test_a_fault_is_told_in_words(arguments, words, capsys, qapp):
    assert main(arguments) == 1
    assert words in capsys.readouterr().err


def test_joining_a_closed_port_names_the_cause():
    done = pot("join", f"pot1://127.0.0.1:1/{'0' * 16}/{'0' * 32}")
    assert done.returncode == 1
    assert done.stderr.startswith("No server is running at 127.0.0.1:1.")


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 and Wayland can be absent")
def test_a_window_needs_a_display():
    done = pot(without=NO_DISPLAY)
    assert done.returncode == 1
    assert "no display" in done.stderr


@pytest.mark.parametrize(
    ("line", "file", "words"),
    [
        ("render pig -o notes.txt", "notes.txt", "only a .png file"),
        ("playtest pig -o rules.txt", "rules.txt", "only a .html file"),
        ("verify any.potproof --export notes.txt", "notes.txt", "only a .potproof file"),
        ("train pig --games 1 --plot rules.txt", "rules.txt", "only a .svg file"),
        ("train pig --games 1", "pig.svg", "pig.svg exists"),
    ],
)
def test_a_slip_costs_no_file(line, file, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path(file).write_text("a week's work")
    assert main(line.split()) != 0
    assert words in capsys.readouterr().err
    assert Path(file).read_text() == "a week's work"


def test_the_systems_refusal_is_told_in_words(capsys):
    assert main(["train", "pig", "-o", "x" * 300]) == 1
    assert capsys.readouterr().err.endswith("x: File name too long.\n")


def test_a_reader_that_has_gone_is_not_complained_of():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = pot("games", stdout=pipe, without=["PYTHONUNBUFFERED"])
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize(("file", "told"), [(None, ""), ("a?", "a?: Invalid argument.\n")])
def test_nor_is_one_on_windows_where_the_error_is_that_of_a_bad_name(monkeypatch, capsys, file, told):
    def fail(args):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr("pot.cli.games.run", fail)
    assert (main(["games"]), capsys.readouterr().err) == (1, told)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_to_a_full_disk_is_told_in_words():
    with Path("/dev/full").open("w") as full:
        done = pot("games", stdout=full, without=["PYTHONUNBUFFERED"])
    assert (done.returncode, done.stderr) == (1, "pot: No space left on device.\n")


def test_a_command_runs_with_nowhere_to_print(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["check", "dice"]) == 0


def test_suits_can_be_told_apart_on_a_terminal_without_their_signs(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), "latin-1"))
    assert main(["inspect", "hearts", "--where", "rank=Q"]) == 0
    assert {b"QS", b"QH", b"QD", b"QC"} <= set(printed.getvalue().split())


def test_ctrl_c_while_a_command_loads_is_quiet(monkeypatch):
    def interrupted(name):
        raise KeyboardInterrupt

    monkeypatch.setattr("pot.cli.import_module", interrupted)
    assert main(["games"]) == 130
