"""PGN's tags and move text, whatever the game."""

from random import Random

import pytest

from pot.rules import pgn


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
