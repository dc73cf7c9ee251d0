import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from pot import package
from pot.errors import PotError
from pot.package.sources import installed
from pot_designer.editing.disk import write_new
from pot_designer.editing.document import Document
from pot_designer.editing.recovery import Unsaved, Work, unsaved

TEXT = "# Mine.\nformat: 1\nname: Pegs\npieces:\n  peg: {size: 10, count: 2}  # small\n"
SVG = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="%s"/></svg>'
)
COUNT = ("pieces", "peg", "count")


pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/package.yaml").write_text(TEXT)
    return tmp_path / "game"


@pytest.fixture
def document(folder):
    document = Document(folder)
    document.settle()
    yield document
    document.close()


def edit(document, path, value, merge=None):
    with document.editing("Edit", merge) as change:
        change.set(path, value)
    document.settle()


def until(condition):
    for _ in range(2000):
        if condition():
            return
        QTest.qWait(5)
    raise TimeoutError


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_save_changes_only_what_was_edited(folder, encoding, newline):
    (folder / "package.yaml").write_text(TEXT, encoding, newline=newline)
    document = Document(folder)
    edit(document, COUNT, 3)
    document.save()
    document.close()
    assert (folder / "package.yaml").read_bytes() == TEXT.replace("2", "3").replace("\n", newline).encode(
        encoding
    )


def test_a_copy_of_a_bundled_game_saves_as_the_same_game(tmp_path):
    chess = package.load("chess")
    document = Document.untitled(chess.files)
    document.save_as(tmp_path / "mine")
    document.close()
    assert package.load(tmp_path / "mine").hash == chess.hash
    assert (tmp_path / "mine/package.yaml").read_bytes() == (
        installed("pot.games")["chess"] / "package.yaml"
    ).read_bytes()


def test_undo_takes_back_text_files_and_selection_and_repeats_are_one_step(document):
    with document.editing("Add") as change:
        change.set(("pieces", "tile"), {"face": change.add_file("art/My Tile.SVG", SVG % b"red")})
        change.select([("pieces", "tile")])
    for count in 3, 4, 5:
        edit(document, COUNT, count, merge="count")
    assert len(document.game.starts) == 6 and "art/my-tile.svg" in document.package.files
    document.undo_stack.undo()
    document.undo_stack.undo()
    assert (document.text, document.selection, document.modified) == (TEXT, [], False)
    assert document.read("art/my-tile.svg") is None


def test_an_added_file_replaces_no_other(document):
    with document.editing("Add") as change:
        paths = [change.add_file("art/a.svg", SVG % colour) for colour in (b"red", b"blue", b"red")]
    assert paths == ["art/a.svg", "art/a-2.svg", "art/a.svg"]


def test_a_fault_leaves_the_last_sound_package_on_show_and_leads_to_its_place(document):
    edit(document, COUNT, "many")
    assert len(document.game.starts) == 2
    assert [document.path_at(fault.line) for fault in document.faults] == [("pieces", "peg")]


def test_a_change_on_disk_arrives_by_itself_and_unsaved_edits_stay(document, folder):
    edit(document, COUNT, 7)
    for name in "Nails", "Screws":
        (folder / "new").write_text(TEXT.replace("Pegs", name))
        (folder / "new").replace(folder / "package.yaml")
        until(lambda name=name: document.package.name == name and not document.busy)
    assert document.text == TEXT.replace("Pegs", "Screws").replace("2", "7") and document.modified


def test_a_save_on_a_full_disk_leaves_the_package_whole(document, folder):
    edit(document, ("about",), "x" * 150)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(PotError, match="Cannot write"):
            document.save()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.read_text() for path in folder.iterdir()] == [TEXT] and document.modified


def test_death_during_a_save_leaves_the_package_whole(folder):
    script = """
import pathlib, resource, signal, sys
from pot_designer.editing.disk import write_into
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # The system kills it as it writes the 101st byte.
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
write_into(pathlib.Path(sys.argv[1]), {"package.yaml": b"#" * 200, "peg.svg": b"<svg/>"})
"""
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == -signal.SIGXFSZ
    assert (folder / "peg.svg").exists()
    assert (folder / "package.yaml").read_text() == TEXT
    assert package.load(folder).name == "Pegs"


def test_unsaved_work_survives_a_crash(folder):
    script = f"""
import os, pathlib
from PySide6.QtWidgets import QApplication
from pot_designer.editing.document import Document
app, document = QApplication([]), Document(pathlib.Path({str(folder)!r}))
with document.editing("Add") as edit:
    edit.set(("pieces", "peg", "face"), edit.add_file("art/peg.svg", {SVG % b"red"!r}))
document.settle()
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], env=os.environ).returncode == 9
    (work,) = [each for each in unsaved() if each.folder == Path(folder)]
    document = Document.recovered(work)
    assert work not in unsaved()
    document.save()
    document.close()
    assert "art/peg.svg" in package.load(folder).files
    assert not work.home.exists()


def test_unsaved_comments_and_order_outlive_a_change_on_disk(document, folder):
    with document.editing("Type") as change:
        change.set_text(TEXT.replace("pieces:\n", "pieces:\n  # To do: paint.\n  hat: {size: 4}\n"))
    (folder / "package.yaml").write_text(TEXT.replace("# Mine.", "# Ours."))
    document.save()
    assert (folder / "package.yaml").read_text() == TEXT.replace("# Mine.", "# Ours.").replace(
        "pieces:\n", "pieces:\n  # To do: paint.\n  hat: {size: 4}\n"
    )


def test_a_change_on_disk_that_cannot_be_merged_is_told(document, folder):
    said = []
    document.failed.connect(said.append)
    with document.editing("Type") as change:
        change.set_text(TEXT.replace("Pegs", "[Pegs"))
    (folder / "package.yaml").write_text(TEXT.replace("Pegs", "Pins"))
    document.refresh()
    assert ("[Pegs" in document.text, "Undo" in said[0]) == (True, True)
    document.undo_stack.undo()
    assert document.get(("name",)) == "Pins"


def test_a_save_does_not_replace_a_file_that_it_could_not_take_in(document, folder):
    edit(document, COUNT, 3)
    (folder / "package.yaml").write_bytes(theirs := TEXT.replace("Mine", "Café").encode("cp1252"))
    with pytest.raises(PotError, match="UTF-8"):
        document.save()
    assert (folder / "package.yaml").read_bytes() == theirs


def test_a_saved_file_follows_the_disk_after_undo_and_redo(document, folder):
    with document.editing("Add") as change:
        change.add_file("a.svg", SVG % b"red")
    document.save()
    document.undo_stack.undo()
    document.undo_stack.redo()
    (folder / "a.svg").write_bytes(SVG % b"blue")
    document.save()
    assert (folder / "a.svg").read_bytes() == SVG % b"blue"


def test_a_new_line_does_not_slip_into_another_entry_when_its_own_is_deleted_on_disk(document, folder):
    text = "format: 1\nname: Pegs\npieces:\n  peg:\n    size: 10\n  hat:\n    size: 4\n"
    (folder / "package.yaml").write_text(text)
    document.refresh()
    edit(document, ("pieces", "hat", "count"), 3)
    (folder / "package.yaml").write_text(text.partition("  hat")[0])
    document.refresh()
    assert document.get(("pieces",)) == {"peg": {"size": "10"}, "hat": {"size": "4", "count": "3"}}


def test_undoing_a_recovered_untitled_game_leaves_its_art(tmp_path):
    text = TEXT.replace("size: 10", "face: peg.svg")
    (tmp_path / "kept").write_bytes(SVG % b"red")
    work = Work("Pegs", "", text, text.replace("count: 2", "count: 3"), {"peg.svg": "kept"})
    document = Document.recovered(Unsaved(tmp_path, work, 0))
    assert document.get(COUNT) == "3"
    document.undo_stack.setIndex(0)
    document.settle()
    assert (document.get(COUNT), document.faults, document.modified) == ("2", (), True)
    document.close()


def test_a_change_on_disk_to_a_file_with_unsaved_edits_is_merged_or_told(folder):
    rules, said = "move One\n    win\n\nmove Two\n    lose\n", []
    (folder / "package.yaml").write_text(TEXT.replace("size: 10", "in: box") + "written: rules.txt\n")
    (file := folder / "rules.txt").write_bytes(rules.encode())
    document = Document(folder)
    document.failed.connect(said.append)
    with document.editing("Type") as change:
        change.write_file("rules.txt", rules.replace("One", "Mine").encode())
    document.settle()

    file.write_bytes(rules.replace("Two", "Theirs").encode())
    until(
        lambda: document.read("rules.txt") == rules.replace("One", "Mine").replace("Two", "Theirs").encode()
    )
    assert not said

    file.write_bytes(theirs := rules.replace("One", "Ours").encode())
    document.save()
    assert b"Mine" in file.read_bytes() and "another program wrote in rules.txt" in said[0]
    document.undo_stack.undo()
    assert document.read("rules.txt") == theirs
    document.settle()
    document.close()


def test_two_files_that_a_disk_takes_for_one_are_not_saved_over_each_other(folder, tmp_path):
    (folder / "K.svg").write_bytes(SVG)
    (folder / "k.svg").symlink_to("K.svg")  # As a disk that ignores case behaves.
    with pytest.raises(PotError, match=r"K\.svg and k\.svg"):
        write_new(tmp_path / "new", {"K.svg": SVG % b"red", "k.svg": SVG % b"blue"}, folder)
    assert not (tmp_path / "new").exists()
