"""`pot replay` and `pot explore`, and a record as a film."""

import json
from random import Random

import pytest

from pot.cli import main
from pot.errors import PotError
from pot.model.view import View
from pot.runner.film import Film
from pot.runner.records import RecordFile, is_record, recognise
from tests.designer.samples import sample

CLUB = """[White "Ann"]
[Black "Bob"]

1. f3 e5 2. g4 Qh4# *

[White "Cy"]
[Black "<b>Di"]

1. e4 e5 2. Ke3 *

[White "Eve"]
[Event "Open"]

1. d4 d5 2. c4 dxc4 1-0
"""
DEALT = {"shuffles": [[9, 1, 2, 8, 3, 4, 5, 6, 7], [7, 6, 5, 4, 3, 2, 1, 8, 9]], "players": ["Ann", "Bob"]}
HIGH = json.dumps(DEALT | {"cards": [9, 2, 1, 8, 7, 5, 6, 4]})


@pytest.fixture
def pot(capsys):
    def pot(*arguments):
        status = main([str(each) for each in arguments])
        return status, *capsys.readouterr()

    return pot


def test_an_illegal_move_is_named_and_the_other_games_are_still_read(pot, tmp_path):
    (path := tmp_path / "club.pgn").write_text(CLUB)
    status, out, _ = pot("replay", path)
    first, second, third, last = out.splitlines()
    assert (status, first) == (1, "Game 1, Ann – Bob: 4 moves, 0 : 1")
    assert second.startswith("Game 2, Cy – <b>Di: move 3: ") and "Ke3" in second
    assert (third, last) == ("Game 3, Eve – Black, Open: 4 moves, 1 : 0", "Chess: 3 games, 1 with a fault")
    lines = [json.loads(line) for line in pot("replay", path, "--json")[1].splitlines()]
    assert [[line[key] for key in ("game", "moves", "legal", "scores")] for line in lines] == [
        ["chess", 4, True, [0, 1]],
        ["chess", 2, False, None],
        ["chess", 4, True, [1, 0]],
    ]


@pytest.mark.parametrize("game", ["chess", "go", "othello", "xiangqi"])
def test_each_sample_is_recognised_though_games_share_a_suffix(game, tmp_path):
    found = {recognise(tmp_path / "game.pgn", path.read_bytes()) for path in sample(game).iterdir()}
    assert found == {game}


def test_what_is_no_record_is_refused_with_the_cause(pot, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Buy milk.")
    (noise := tmp_path / "noise.pgn").write_bytes(Random(0).randbytes(500))
    (empty := tmp_path / "empty.sgf").touch()
    assert not is_record(str(notes))
    for arguments, cause in (
        ([tmp_path / "gone.pgn"], "No such file"),
        ([tmp_path], "Is a directory"),
        ([notes], "is not a record"),
        ([noise], "is not a record"),
        ([empty, "--game", "chess"], "holds no game of Chess"),
        ([empty, "--game", "dice"], "has no format"),
    ):
        status, out, error = pot("replay", *arguments)
        assert (status, out) == (1, "") and cause in error


def test_a_card_games_record_is_dealt_as_it_says_and_a_failing_reader_names_the_game(
    pot, high_card, tmp_path
):
    (path := tmp_path / "two.high").write_text(f"{HIGH}\nnonsense")
    status, out, error = pot("replay", path)
    assert (status, out) == (1, "Game 1, Ann – Bob: 8 moves, 3 : 1\n")
    assert "game 2: its reader failed" in error


def test_a_film_winds_both_ways_with_every_hand_in_sight(high_card, tmp_path):
    (path := tmp_path / "one.high").write_text(HIGH)
    film = Film(next(iter(RecordFile(path))), high_card)
    view, rng, seen = View(film.game, film.view), Random(0), {}
    assert [film.game.traits[card.face].label for card in view.contents("hand:2")] == ["card 2", "card 8"]
    assert (len(film.frames), film.after(3)) == (12, 4)
    for _ in range(200):
        view.apply(film.step(film.position == 0 or (film.position < 12 and rng.random() < 0.6)))
        assert (
            view.pieces
            == View(film.game, film.view).pieces
            == seen.setdefault(film.position, dict(view.pieces))
        )
    assert len(seen) == 13


def test_explore_counts_sequences(pot):
    counts = [
        json.loads(pot("explore", "tic-tac-toe", "--count", depth, "--json")[1])["count"]
        for depth in range(7)
    ]
    assert counts == [1, 9, 72, 504, 3024, 15120, 54720]
    assert "not -1" in pot("explore", "tic-tac-toe", "--count", -1)[2]
    assert "has no option 'size'" in pot("explore", "tic-tac-toe", "--count", 1, "--option", "size=4")[2]


def test_the_size_of_a_record(tmp_path, monkeypatch):
    (path := tmp_path / "club.pgn").write_bytes(CLUB.encode())
    monkeypatch.setattr("pot.runner.records.MAX_RECORD", len(CLUB))
    assert len([*RecordFile(path)]) == 3

    path.write_bytes(CLUB.encode() + b" ")
    with pytest.raises(PotError, match="Split it first"):
        RecordFile(path)
