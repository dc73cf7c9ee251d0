"""Xiangqi's notations, and its PGN."""

from functools import reduce
from random import Random

import pytest

from pot.rules import pgn
from pot_packages.xiangqi import records
from pot_packages.xiangqi.board import legal_moves
from pot_packages.xiangqi.notation import MOVE, chinese, iccs, meanings, wxf
from pot_packages.xiangqi.rules import State, Xiangqi
from tests.designer.samples import sample

OPENING = ["h2e2", "h9g7", "h0g2", "i9h9"]
CHARIOTS = "3k5/9/9/R8/9/R8/9/9/9/4K4"
THREE = "3k5/9/2P6/2P6/2P6/9/9/9/9/4K4"
PAIRS = "3k5/9/9/2P3P2/2P3P2/9/9/9/9/4K4"
HORSES = "3k5/9/2n6/9/2n6/9/9/9/9/4K4 b"


def read(text, encoding="utf-8"):
    return list(records.read(text.encode(encoding)))


def replayed(name):
    path = sample(f"xiangqi/{name}.pgn")
    games = list(records.read(path.read_bytes()))
    assert records.likeness(path.read_bytes()) == 1
    assert not any(game.fault for game in games)
    return games


def moves(record):
    return [iccs(move) for _, move in record.plays]


def ending(record):
    rules = Xiangqi(2, record.options)
    end = reduce(State.after, (move for _, move in record.plays), rules.first)
    return "" if rules.actors(end) else rules.status(end)


def test_the_masters_games_replay():
    games = replayed("masters-200-iccs")
    assert (len(games), sum(len(game.plays) for game in games)) == (200, 19659)
    assert sum(ending(game).endswith("mate") for game in games) == 2
    assert not any(game.scores for game in games)


def test_an_engines_game_in_algebraic_notation_ends_in_mate():
    [game] = replayed("engine-mate-san")
    assert (len(game.plays), ending(game), game.scores) == (55, "by checkmate", (1, 0))
    assert game.players == ("WukongJS 1.0 (UCI2WB)", "MaxQi 4.8F")


@pytest.mark.parametrize(
    ("number", "facts"),
    [
        (1, (61, "h2e2", "h2h9", (1, 0), "徐健秒")),
        (2, (69, "h2e2", "d6e6", (0.5, 0.5), "火車頭於幼華")),
        (3, (161, "c3c4", "d7d8", (1, 0), "上海萬春林")),
    ],
)
def test_games_in_chinese_replay_and_survive_writing(number, facts):
    [game] = replayed(f"chinese-notation-{number}")
    assert (len(game.plays), moves(game)[0], moves(game)[-1], game.scores, game.players[1]) == facts
    assert not ending(game)
    [again] = read(records.write(game))
    assert again[1:] == game[1:]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1. h2e2 h9g7 2. h0g2 i9h9", "utf-8"),
        ("1.H2-E2 H9-G7\r\n2.H0-G2 I9-H9 *", "utf-16"),
        ("h3e3 h10g8 h1g3 i10h10", "utf-8"),
        ("1. Che2 Hg7 2. Hg2 Rh9", "utf-8"),
        ("1. Che3 Nhg8 2. Nhg3 Rih10", "utf-8"),
        ("1. C2=5 H8+7 {usual} 2. H2+3! (2. P7+1 P7+1) R9=8 $1", "utf-8"),
        ("1. Ｃ２＝５Ｈ８＋７ 2. Ｈ２＋３Ｒ９＝８", "utf-8"),
        ("1. C2.5 n8+7 2. N2+3 r9.8", "utf-8"),
        ("1. 炮二平五 馬８進７\n2. 馬二進三 車９平８", "big5"),
        ("1. 炮二平五 馬８進７\n2. 馬二進三 車９平８", "gbk"),
        ("1. 炮二平五 马８进７\n2. 马二进三 车９平８", "gbk"),
        ("1. 炮二平五 马8进7\n2. 马二进三 车9平8", "gbk"),
        ("1．砲二平五　馬8進7　2．傌二進三　車9平8", "utf-8-sig"),
        ("炮二平五马 8 进 7，马二进三车9平8。", "utf-8"),
        ("1. 炮二平五 马8进7 2. 马二进三 车9平8 （红先胜）", "utf-8"),
    ],
)
def test_every_notation_is_read(text, encoding):
    [game] = read(text, encoding)
    assert (moves(game), game.fault) == (OPENING, "")
    assert records.likeness(text.encode(encoding)) > 0.5


@pytest.mark.parametrize(
    ("fen", "move", "spellings"),
    [
        (CHARIOTS, "a6b6", "+R=8 前俥平八 R+.8 前车九平八 车前平八 R6b6 Rb6"),
        (CHARIOTS, "a4a0", "-R-4 後俥退四 R--4 后车退四 车九退四"),
        (THREE, "c6d6", "=P=6 中兵平六 二兵平六 P==6"),
        (PAIRS, "c6c7", "+7+1 前七進一 三兵进一 前兵七进一 17+1"),
        (PAIRS, "g5f5", "-3=4 後三平四 二兵平四 后兵平四"),
        (HORSES, "c5e4", "+H+5 前馬進５ 前马进五"),
        (HORSES, "c7b9", "-H-2 後馬退２"),
    ],
)
def test_men_on_one_file_are_told_apart(fen, move, spellings):
    for text in spellings.split():
        [game] = read(f'[FEN "{fen}"] {text}')
        assert moves(game) == [move], game.fault
    board, (_, action) = Xiangqi(2, game.options).first.board, game.plays[0]
    assert [wxf(board, action), chinese(board, action)] == spellings.split()[:2]


@pytest.mark.parametrize("fen", ["", PAIRS, "3k5/2P6/2P6/2P6/2P6/2pp5/2pp5/3p5/9/4K4"])
def test_whatever_the_move_list_says_reads_back(fen):
    rng, state = Random(1), Xiangqi(2, {"fen": fen}).first
    for _ in range(30):
        legal = legal_moves(state.board, state.seat)
        for move in legal:
            for text in wxf(state.board, move), chinese(state.board, move), iccs(move):
                [word] = next(pgn.games(text, MOVE)).moves
                assert [each for each in meanings(state.board, state.seat, word) if each in legal] == [move]
        state = state.after(rng.choice(legal)) if legal else state


def test_a_plus_between_moves_that_are_run_together_is_the_front_man():
    [game] = read(f'[FEN "{HORSES[:-2]}"] 1. Ｋ５＋１＋Ｈ＋５')
    assert moves(game) == ["e0e1", "c5e4"]


@pytest.mark.parametrize(
    ("words", "scores"), [("红胜", (1, 0)), ("紅先負", (0, 1)), ("黑方胜", (0, 1)), ("和棋", (0.5, 0.5))]
)
def test_a_result_may_be_in_words(words, scores):
    [game] = read(f"1. 炮二平五 {words}")
    assert (game.scores, game.fault) == (scores, "")


def test_a_faulty_move_is_reported_and_later_games_are_read():
    faults = {
        "1. h2e2 h9f8": (1, "h9f8: The horse's leg is blocked."),
        "1. 炮三平五": (0, "炮三平五: Red has no cannon there."),
        "1. R1-1": (0, "R1-1: That is off the board."),
        "1. Ce2": (0, "Ce2: More than one man can make that move."),
        "1. h2e2 oops": (1, "oops: That is not a move in ICCS, WXF, Chinese or algebraic notation."),
        "1. h2e2 b2c2": (1, "b2c2: It is Black's move."),
        '[FEN "4k4/9/9/9/9/9/9/9/9/3K1R3"] f0f8 e9e8': (1, "e9e8: The game has ended by stalemate."),
        '[FEN "9/9"] h2e2': (0, "A xiangqi FEN has 10 ranks with / between them, not 2."),
        "1. h2e2": (1, ""),
    }
    games = read("".join(f'[Event "?"]\n{text}\n' for text in faults))
    assert [(len(game.plays), game.fault) for game in games] == list(faults.values())


def test_it_is_written_in_iccs():
    [game] = read(f'[White "A"] [Format "WXF"] [Fen "{HORSES}"] 1... +H+5 2. K5+1 0-1')
    assert records.write(game).splitlines() == [
        '[Game "Chinese Chess"]',
        '[Red "A"]',
        '[Black "?"]',
        '[Result "0-1"]',
        f'[FEN "{HORSES}"]',
        '[Format "ICCS"]',
        "",
        "1. ... C5-E4",
        "2. E0-E1",
        "0-1",
        "",
    ]
    assert read(records.write(game))[0][1:] == game[1:]


@pytest.mark.parametrize("text", ["", "1. e4 e5 2. Nf3 Nc6", "1. e2e4 e7e5", "c4e3f6e6", "(;B[c4])"])
def test_other_games_are_not_taken_for_it(text):
    assert records.likeness(text.encode()) == 0


def test_a_game_of_too_many_moves_is_not_cut_short_in_silence(monkeypatch):
    monkeypatch.setattr("pot.rules.pgn.MAX_MOVES", 2)
    (within,), (beyond,) = (records.read(b"1. h2e2 h9g7" + more) for more in (b"", b" 2. h0g2 i9h9"))

    assert (within.fault, beyond.fault) == ("", "A game may have 2 moves at most.")
