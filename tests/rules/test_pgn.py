"""PGN's tags and move text, whatever the game."""

from random import Random

import pytest

from pot.rules import pgn
from pot.rules.records import text_of


def read(text):
    return list(pgn.games(text, "[a-h][1-8]"))


def test_only_the_main_line_is_read():
    [game] = read("1.a1 {b1 (} 1... a2!? $3 (1... b2 (b3) {)} b4 1-0) ; b5\n% b6\n2. a3 {a {b7} c} 0-1")
    assert (game.moves, game.scores) == (["a1", "a2", "a3"], (0, 1))


@pytest.mark.parametrize(
    "text",
    [
        '[A "1"] a1 a2 [A "2"] b1',
        "a1 a2 1-0 b1",
        "1. a1 a2\n\n1. b1",
        'Our games\n\n[A "1"]\n\n[B "1"]\n1. a1 a2 * A fine game!\n[A "2"]\nb1 * The end',
    ],
)
def test_games_are_told_apart(text):
    assert [game.moves for game in read(text)] == [["a1", "a2"], ["b1"]]


def test_a_game_may_have_no_moves():
    assert [game.tags for game in read('[A "1"]\n\n[A "2"]')] == [{"A": "1"}, {"A": "2"}]


@pytest.mark.parametrize("bracket", "({")
def test_an_unclosed_bracket_shows_and_spares_the_next_game(bracket):
    first, second = read(f'[A "1"] a1 {bracket} a2\n[A "2"] b1 {{fine}} b2')
    assert (first.moves[:2], second.moves) == (["a1", bracket], ["b1", "b2"])


@pytest.mark.parametrize(
    ("result", "scores"),
    [("1-0", (1, 0)), ("21 - 43", (0, 1)), ("1/2-1/2", (0.5, 0.5)), ("½–½", (0.5, 0.5)), ("?", None)],
)
def test_a_result_gives_scores(result, scores):
    assert read(f'[result "{result}"]')[0].scores == scores


def test_a_tag_keeps_its_text_and_cannot_forge_another():
    tags = {"Red": 'A "B" \\ ] {', "Black": 'x"] [Result "1-0', "Event": "（１）", "Site": "two\nlines"}
    assert read(pgn.write_tags(tags))[0].tags == tags | {"Event": "（１）", "Site": "two lines"}
    assert read('[Red "A "B" C"]')[0].tags == {"Red": 'A "B" C'}


def test_any_text_is_read_without_an_error():
    rng, parts = Random(1), [*'(){}[]";*\\\n .', '[Result "', '"]', "a1", "1", "1/2", "-", "0", "½", ".5"]
    for _ in range(500):
        for game in read("".join(rng.choices(parts, k=30))):
            assert game.scores in (None, (1, 0), (0, 1), (0.5, 0.5))


def test_a_comment_may_hold_a_stray_brace():
    assert read('[A "1"] a1 {sad :-{ } a2 {fine} a3')[0].moves == ["a1", "a2", "a3"]


def test_a_tag_may_end_in_a_backslash_or_have_a_hyphen_in_its_name():
    [game] = read('[Site "C:\\"]\r\n[Time-Control "5"]\n1. a1')
    assert (game.tags, game.moves) == ({"Site": "C:\\", "Time-Control": "5"}, ["a1"])


def test_the_second_players_first_move_starts_no_new_game():
    assert [game.moves for game in read("1. a1 N 1... a2")] == [["a1", "N", "a2"]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_is_read_though_it_comes_late_in_a_large_file(encoding):
    text = '[White "Euwe"]\n1. e4 *\n' * 12_000 + '[White "Réti, Richard"]\n[Black "Grünfeld, Ernst"]\n'
    assert text_of(text.encode(encoding))[-60:] == text[-60:]


def test_a_percent_sign_hides_a_line_only_from_its_first_column():
    assert read("% a9\n1. a1 % a2\r% a3\n2. a4")[0].moves == ["a1", "%", "a2", "a4"]


def test_a_written_tag_has_no_tab():
    assert pgn.write_tags({"Site": "a\tb"}) == '[Site "a b"]\n'
