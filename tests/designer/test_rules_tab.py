"""The Rules tab takes part in all that a document does."""

# ruff: noqa: F811

from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from pot.package import load
from pot_designer.editing.commands import balance
from tests.designer.drafter import app, dialog_of, draft, no_errors_in_slots, studio  # noqa: F401
from tests.designer.test_window import ART, GAME
from tests.table.sitter import LEFT, until


def rested(me):
    me.window.flush()
    until(lambda: not (me.document.busy or me.window.rules.editor.busy))
    return me.window.rules.editor


def test_the_first_edit_makes_the_file_which_is_undone_saved_and_played(draft, tmp_path):
    me = draft(GAME, ART)
    me.window.show_rule(1)
    QTest.mouseClick(rested(me).starters.buttons["A first move"], LEFT)
    editor = rested(me)
    rules = editor.text()
    assert "empty(squares)" in rules
    assert (me.get("written"), me.document.package.written_text) == ("rules.txt", rules)

    me.key("Ctrl+Z")
    assert (rested(me).text(), me.document.text, me.document.read("rules.txt")) == ("", GAME, None)
    me.key("Ctrl+Y")
    assert rested(me).text() == rules

    me.document.save_as(tmp_path / "game")
    editor.page.go_to(99)
    me.type("# Unflushed")
    me.key("Ctrl+S")
    assert load(me.document.folder).written_text == rules + "# Unflushed"

    me.key("F5")
    playtest = me.window.playtest
    until(lambda: not playtest.busy)
    assert playtest.visit.window.channel.mirror.standing.waiting == (1,)


def test_a_problem_leads_to_its_line_even_in_a_game_that_was_never_sound(draft):
    me = draft(
        GAME.replace("tray", "side-tray") + "written: rules.txt\n",
        ART | {"rules.txt": b"move Go\r\n    shuffle side-tray\r\n"},
    )
    problems = me.window.problems
    assert not me.document.package and problems.isVisible()
    problems.go_to_next()
    editor = me.window.rules.editor
    until(editor.flaws.cure.isVisible)
    assert (editor.page.line, problems.isVisible()) == (2, False)

    QTest.mouseClick(editor.flaws.cure, LEFT)
    rested(me)
    assert (me.document.faults, me.document.read("rules.txt")) == (
        (),
        b"move Go\r\n    shuffle side_tray\r\n",
    )


def test_bots_report_on_the_balance_of_an_unsaved_game_that_has_a_move(draft, tmp_path, monkeypatch):
    opened, quick = [], ("Play", "Report on the balance", "Quick, by simple bots…")
    monkeypatch.setattr(balance.QDesktopServices, "openUrl", opened.append)
    monkeypatch.setattr(balance, "GAMES", 2)
    monkeypatch.setattr(balance, "JOBS", 1)
    me = draft(GAME, ART)
    me.choose(None, *quick)
    assert me.said == "Bots need rules with a move. Write one in the Rules tab."

    with me.document.editing("Write rules") as edit:
        edit.write_file("rules.txt", b"move Win <b>\n    win\nmove Lose <i>\n    lose\n")
        edit.set(("written",), "rules.txt")
    me.choose(None, *quick)
    chooser = dialog_of(me.window)
    chooser.findChild(QLineEdit).setText(str(report := tmp_path / "report.html"))
    chooser.accept()
    assert Path(until(lambda: opened)[0].toLocalFile()) == report
    assert "2 games with the bot heuristic" in report.read_text(encoding="utf-8")


def test_long_lines_wrap_within_sight(draft):
    rules = b"move Win\n    win\n" + (b"#" + b" a" * 60 + b"\n") * 4
    me = draft(GAME + "written: rules.txt\n", ART | {"rules.txt": rules})
    me.key("Ctrl+2")
    me.window.show_rule(1)
    assert rested(me).page.horizontalScrollBar().maximum() == 0
