import pytest

from pot.cli import main
from pot.errors import PotError
from pot.package import load
from pot_designer.importing.imported import Imported


def test_the_command_makes_a_package_and_reports(tmp_path, capsys):
    (tmp_path / "birds.csv").write_text("Bird,Flock\nOwl,3\n")
    columns = "--name-column", "bird", "--count-column", "flock"
    assert main(["import", str(tmp_path / "birds.csv"), "-o", str(tmp_path / "out"), *columns]) == 0
    assert "3  cards" in capsys.readouterr().out
    assert {"deck", "discards"} <= set(load(tmp_path / "out").game().containers)


@pytest.mark.parametrize(("name", "cause"), [("notes.doc", "POT reads"), ("gone.csv", "No such file")])
def test_a_file_that_cannot_be_read_leaves_no_folder(tmp_path, capsys, name, cause):
    assert main(["import", str(tmp_path / name), "-o", str(tmp_path / "out")]) != 0
    assert cause in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_faulty_package_leaves_no_folder(tmp_path):
    with pytest.raises(PotError):
        Imported({"name": "No pieces"}).write(tmp_path / "out")
    assert not any(tmp_path.iterdir())


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(PotError, match="not empty"):
        Imported({"name": "A", "pieces": {"a": {}}}).write(tmp_path)
