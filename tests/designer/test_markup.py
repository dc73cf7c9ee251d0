"""Whatever a designer has typed shows as typed, in every part of every window."""

# ruff: noqa: F811

from pot_designer.editing import recents
from pot_designer.editing.document import Document
from pot_designer.editing.waiting import complain
from pot_designer.importing.dialog import ImportDialog
from pot_designer.printing.dialog import PrintDialog
from tests.designer.drafter import Drafter, app, no_errors_in_slots, studio  # noqa: F401
from tests.table.sitter import until
from tests.table.sweep import texts_in

TYPED = "zq<b>a&b&amp;<img src=x>"
"""Its first two letters tell where it is meant to stand."""
FILE = "zqa&b&amp;"
"""As much of it as every system allows in a file's name."""
GAME = """\
format: 1
name: "@"
about: "@"
players: 2
seats: ["@ 1", "@ 2"]
options: {mode: ["@", plain]}
written: rules.txt
pieces:
  "@ coin":
    size: 30
    in: "@ tray"
    marks: {life: 3}
    fields: {motto: "@"}
    faces: [{name: "@ up", text: "@"}, {name: "@ down", text: "{motto}"}]
  cards: {rows: cards.csv, in: deck, face: {text: "{name} {rules}"}, back: {text: "@"}}
grids:
  "@ row": {columns: 2, step: 70, at: [0, 100], attracts: "@ coin"}
containers:
  "@ tray": {at: [-100, 0]}
  deck: {label: "@ deck", facing: down}
setup: [{deal: 1, from: deck, to: hand}, {shuffle: "@ tray"}]
""".replace("@", TYPED)
SHEET = f"name,rules\n{TYPED} one,{TYPED}\n{TYPED} two,{TYPED}\n"
RULES = """\
variable word = "@"
move "@ play"
    choose card in hand
    say "@"
move "@ wait"
    require count(hand) > 1, or say "@"
""".replace("@", TYPED)


def sweep(window):
    """How many texts hold what was typed. Each must hold it whole."""
    found = [(widget, text.lower()) for widget, text in texts_in(window) if "zq" in text.lower()]
    assert not [each for each in found if "zq" in each[1].replace(TYPED, "").replace(FILE, "")]
    return len(found)


def test_the_designers_window_and_its_dialogs(studio, tmp_path):
    (folder := tmp_path / FILE).mkdir()
    for name, text in {"package.yaml": GAME, "cards.csv": SHEET, "rules.txt": RULES}.items():
        (folder / name).write_text(text)
    recents.note(folder)
    me = Drafter(window := studio.edit(Document(folder)))
    assert not me.document.faults
    coin, tray = ("pieces", f"{TYPED} coin"), ("containers", f"{TYPED} tray")
    for path in (), ("seats", 0), ("setup",), ("grids", f"{TYPED} row"), tray, ("pieces", "cards"), coin:
        me.document.select([path])
        me.rest()
        assert sweep(window.properties)
    for path in coin, ("pieces", "cards"):
        window.open_thing(path)
        window.faces.bench.choose([0])
        window.faces.settle()
        assert sweep(window.faces)
    window.show_rule(6)
    editor = window.rules.editor
    for tab in range(editor.tabs.count()):
        editor.tabs.setCurrentIndex(tab)
        until(lambda: not editor.busy)
        assert sweep(editor)

    printing = PrintDialog(window, me.document.package)
    until(printing.summary.text)
    assert sweep(printing) and sweep(complain(window, TYPED)) and sweep(studio.greet())
    with me.document.editing(f"Break {TYPED}") as edit:
        edit.set((*coin, "in"), f"{TYPED} lost")
    window.say(TYPED)
    window.close()
    me.rest()
    assert sweep(window.problems) and sweep(window)


def test_the_import_dialog(qapp, tmp_path):
    (sheet := tmp_path / f"{FILE}.csv").write_text(SHEET.replace("rules", TYPED))
    dialog = ImportDialog(None, sheet)
    until(dialog.preview.cards.count)
    assert sweep(dialog)
