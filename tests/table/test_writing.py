"""The editor of written rules, at the keyboard and the mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from pot.package import load
from pot.rules.written.parsing import parse, walk
from pot.table.writing import drafting
from pot.table.writing.editor import RulesEditor
from pot.table.writing.reading import Subject, read
from tests.table.sitter import LEFT, until

KEY = Qt.Key
RULES = """\
variable drops = 0 for each seat
move Drop
    choose slot in empty(slots)
    require slot.down is not empty, or say "It <b>falls</b>."  # Gravity.
    move top(red_discs if me = 1 else yellow_discs) to slot
    raise drops by 1
when drops = 2
    win "with two"
"""
BUTTON = """\
variable drops = 0
button Drop
    require drops = 0, or say "Only once."
    move top(red_discs) to first(slots)
    raise drops by 1
"""


@pytest.fixture(scope="module")
def game():
    return load("four-in-a-row")


@pytest.fixture
def edit(qapp, game):
    editors = []

    def edit(text, tab="words"):
        editors.append(editor := RulesEditor(game, text))
        editor.tabs.setCurrentWidget(getattr(editor, tab))
        editor.resize(1000, 600)
        editor.show()
        return rested(editor)

    yield edit
    for editor in editors:
        editor.close()
        editor.deleteLater()


def rested(editor):
    until(lambda: not editor.busy)
    return editor


def type_in(widget, text):
    """Keys go to the suggestions while those are open, as a window system's do."""
    for each in text:
        key = {"\n": KEY.Key_Return, "\t": KEY.Key_Tab, "\b": KEY.Key_Backspace}.get(each, each)
        QTest.keyClick(QApplication.activePopupWidget() or widget, key)


def rows(view):
    return [view.item(at).text() for at in range(view.count())]


def click(editor, view, start):
    item = view.item(next(at for at, text in enumerate(rows(view)) if text.startswith(start)))
    view.scrollToItem(item)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualItemRect(item).center())
    rested(editor)


def test_lines_are_indented_and_words_completed_as_one_types(edit):
    editor, changes = edit(""), []
    editor.changed.connect(lambda: changes.append(editor.text()))
    type_in(editor.page, "move Drop\ncho\tslot in empty(slo\n)\nif slot.piec\n\nwin\n\bpause\n\nsetup")
    lines = ["move Drop", "    choose slot in empty(slots)", "    if slot.pieces", "        win", "    pause"]
    assert editor.text() == changes[-1] == "\n".join([*lines, "", "setup"])


def test_a_misspelt_name_is_listed_and_mended_by_one_click(edit):
    editor = edit(RULES.replace("(slots)", "(slotz)").replace("raise", "rase"))
    assert rows(editor.flaws.list)[0] == "Line 3: there is no name 'slotz'; did you mean 'slots'?"
    assert [each.cursor.selectedText() for each in editor.page.extraSelections()[1:3]] == ["slotz", "rase"]
    for _ in range(2):
        QTest.mouseClick(editor.flaws.cure, LEFT)
        rested(editor)
    assert (editor.text(), editor.flaws.title.text()) == (RULES, "No problems")
    assert "told “It <b>falls</b>.”" in editor.words.toPlainText()


def test_a_form_changes_the_line_at_the_cursor_and_adds_others_where_they_belong(edit):
    editor = edit(RULES, "filling")
    form = editor.filling

    def add(line, usage, *values):
        editor.page.go_to(line)
        form.statements.setCurrentText(usage)
        form.statements.activated.emit(form.statements.currentIndex())
        assert not form.add.isEnabled()
        for field, value in zip(form.fields.values(), values, strict=False):
            field.setText(value)
        QTest.mouseClick(form.add, LEFT)
        rested(editor)

    editor.page.go_to(4)
    condition, message = form.fields.values()
    assert (condition.text(), message.text()) == ("slot.down is not empty", "It <b>falls</b>.")
    message.selectAll()
    type_in(message, "Too high!\n")
    editor.page.go_to(5)
    assert "to" in [each.text() for each in form.findChildren(QLabel)]
    add(3, "say TEXT", "Plop")
    add(4, "when CONDITION", "drops = 9")
    add(9, "skip SEAT", "me")
    assert editor.text().splitlines()[3:10] == [
        '    require slot.down is not empty, or say "Too high!"  # Gravity.',
        '    say "Plop"',
        *RULES.splitlines()[4:6],
        "",
        "when drops = 9",
        "    skip me",
    ]
    assert not editor.reading.problems


@pytest.mark.parametrize("name", ["checkers", "duel", "crazy-eights", "pig"])
def test_a_form_that_is_left_as_it_is_gives_the_same_statement(name):
    def words(text):
        return [word for word in text.replace(",", " ").replace("==", "=").split() if word != "the"]

    for sentence in walk(parse(load(name).written_text).sentences):
        assert words(drafting.written(sentence.form, drafting.filling_of(sentence))) == words(sentence.text)


def test_the_try_out_plays_explains_and_outlasts_an_edit(edit):
    editor = edit(RULES, "tryout")
    tryout = editor.tryout
    assert (tryout.heading.text(), tryout.allowed.count()) == ("Red to play", 7)
    click(editor, tryout.refused, "Drop: a2 (and 34 more)\nLine 4: It <b>falls</b>.")
    assert editor.page.line == 4
    for slot in "a1", "a2", "b1":
        click(editor, tryout.allowed, f"Drop: {slot}")
    assert tryout.heading.text() == "The game is over, with two: Red 1, Yellow 0"
    assert rows(tryout.matched) == ["Line 2: move Drop", "Line 7: when drops = 2"]
    assert len(tryout.tabletop.channel.view.contents("table")) == 4  # With the frame.

    editor.set_text("move Wait\n" + RULES.replace("= 2", "= 3"))
    assert (rested(editor).tryout.heading.text(), tryout.variables.text()) == (
        "Yellow to play",
        "drops = 2 | 1",
    )
    QTest.mouseClick(tryout.back, LEFT)
    assert rested(editor).tryout.variables.text() == "drops = 1 | 1"

    editor.set_text(RULES + "while drops > 0\n    raise drops by 0\n")
    assert "'while drops > 0'" in rested(editor).tryout.note.text()
    assert tryout.variables.text() == "drops = 0 | 0"


@pytest.mark.parametrize("name", ["crazy-eights", "four-in-a-row", "checkers", "pig", "hearts"])
def test_the_starting_points_suit_the_game(name):
    package = load(name)
    examples = read("", Subject(package, package.default_seats, {})).examples
    deal = ["A Deal button"] * (name in ("crazy-eights", "hearts"))
    assert [*examples] == [*deal, "A house rule", "A first move"]


def test_the_deal_button_of_a_deck_builder_keeps_each_seats_cards_its_own(tmp_path):
    (tmp_path / "package.yaml").write_text("""\
format: 1
name: Hamlet
pieces:
  copper: {count: 7, in: deck, per-seat: true, back: {text: b}}
  gold: {count: 9, in: stock, back: {text: b}}
grids: {market: {columns: 5, step: 70}}
containers: {stock: {}, deck: {per-seat: true}, discards: {per-seat: true}}
""")
    assert read("", Subject(load(tmp_path), 2, {})).examples["A Deal button"] == (
        "button Deal\n    for each seat\n        move hand to discards\n        draw 5 from deck\n"
        "    deal 1 from stock to empty(market)\n"
    )


@pytest.mark.parametrize(("moves", "last"), [(300, "Bid: 300"), (301, "… and 1 more")])
def test_the_try_out_lists_three_hundred_moves(edit, moves, last):
    assert rows(edit(f"move Bid\n    choose n in 1 to {moves}\n", "tryout").tryout.allowed)[-1] == last


def test_the_buttons_of_a_free_table_are_tried_too(edit):
    editor = edit(BUTTON, "tryout")
    tryout = editor.tryout
    click(editor, tryout.allowed, "Drop")
    assert (tryout.variables.text(), rows(tryout.refused)) == ("drops = 1", ["Drop\nLine 2: Only once."])
    assert len(tryout.tabletop.channel.view.contents("table")) == 2


def test_the_house_rules_of_a_free_table_are_tried_too(edit):
    editor = edit('forbid drawing if count(hand) >= 1, saying "One is enough."\n', "tryout")
    tryout = editor.tryout
    click(editor, tryout.allowed, "Draw one from")
    assert not any(text.startswith("Draw") for text in rows(tryout.allowed))
    assert rows(tryout.refused)[0].endswith("One is enough.")


@pytest.mark.parametrize(
    "manifest",
    [
        "  format: 1\n  name: D\n  'referee':\n    hearts\n  pieces: {stone: {size: 9, face: {text: a}}}\n",
        '{format: 1, name: "Dice 🎲", referee: hearts, pieces: {stone: {size: 9, face: {text: a}}}}',
    ],
)
def test_a_refereed_game_offers_its_names_however_its_manifest_is_laid_out(manifest, tmp_path):
    (tmp_path / "package.yaml").write_text(manifest, encoding="utf-8")
    package = load(tmp_path)
    assert "stone" in [word.name for word in read("", Subject(package, package.default_seats, {})).names]


def test_the_list_of_problems_does_not_cover_the_line_that_is_being_typed(edit):
    page = (editor := edit(RULES + "# A note.\n" * 80)).page
    page.moveCursor(QTextCursor.MoveOperation.End)
    height = page.height()
    QTest.keyClicks(page, "when (")
    until(lambda: not editor.busy and page.height() < height)
    assert page.viewport().rect().contains(page.cursorRect().center())
