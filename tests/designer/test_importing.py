import pytest

from pot.cli import main
from pot.errors import PotError
from pot.package import load
from pot_designer.importing.imported import Imported
from pot_designer.importing.wording import counted


def test_the_command_makes_a_package_and_reports(tmp_path, capsys):
    (tmp_path / "birds.csv").write_text("Bird,Flock\nOwl,3\n")
    columns = "--name-column", "bird", "--count-column", "flock", "--size", "70x120", "--heading-row", "1"
    assert main(["import", str(tmp_path / "birds.csv"), "-o", str(tmp_path / "out"), *columns]) == 0
    assert "Cards: 3" in capsys.readouterr().out
    assert {"deck", "discards"} <= set(load(tmp_path / "out").game().containers)


@pytest.mark.parametrize(
    ("name", "cause"), [("notes.doc", "POT reads"), ("notes", "POT reads"), ("gone.csv", "No such file")]
)
def test_a_file_that_cannot_be_read_leaves_no_folder(tmp_path, capsys, name, cause):
    assert main(["import", str(tmp_path / name), "-o", str(tmp_path / "out")]) != 0
    assert cause in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_faulty_package_leaves_no_folder(tmp_path):
    with pytest.raises(PotError):
        Imported({"name": "No pieces"}).write(tmp_path / "out")
    assert not any(tmp_path.iterdir())


def test_a_game_that_came_from_no_sheet_is_not_imported_over(tmp_path, capsys):
    Imported({"name": "A", "pieces": {"a": {}}}).write(tmp_path / "out")
    (tmp_path / "birds.csv").write_text("Name\nOwl\n")
    assert main(["import", str(tmp_path / "birds.csv"), "-o", str(tmp_path / "out")]) == 1
    assert "would lose any edits" in capsys.readouterr().err
    assert load(tmp_path / "out").name == "A"


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(PotError, match="not empty"):
        Imported({"name": "A", "pieces": {"a": {}}}).write(tmp_path)
    with pytest.raises(PotError, match=r"mine\.txt is a file"):
        Imported({"name": "A", "pieces": {"a": {}}}).write(tmp_path / "mine.txt" / "game")


@pytest.mark.parametrize(
    ("what", "line"),
    [
        ("cardDeck", "Card decks: 1"),
        ("Die_6", "6-sided dice: 1"),
        ("Custom_PDF: a flat piece", "Custom PDFs: 1 (a flat piece)"),
        ("pictures that no piece shows", "Pictures that no piece shows: 1"),
    ],
)
def test_a_report_counts_in_plain_words(what, line):
    assert counted(what, 1).strip() == line


def test_the_current_folder_takes_an_import_if_it_is_empty(tmp_path, monkeypatch):
    (tmp_path / "birds.csv").write_text("Name\nOwl\n")
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    assert main(["import", "../birds.csv", "-o", "."]) == 0
    assert load(tmp_path / "here").name == "Birds"


def test_a_game_past_a_packages_limits_is_refused_in_terms_of_its_file(tmp_path, capsys):
    stack = '{"Name": "ChipStack", "Number": 60000}'
    (tmp_path / "save.json").write_text(f'{{"ObjectStates": [{stack}, {stack}]}}')
    assert main(["import", str(tmp_path / "save.json"), "-o", str(tmp_path / "out")]) == 1
    assert "save.json, as a package cannot hold it: " in capsys.readouterr().err
