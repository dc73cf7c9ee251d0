"""Chess in PGN."""

from collections import Counter

import chess
import pytest

from pot.runner.records import RecordFile
from pot_packages.chess import records
from pot_packages.chess.position import move_of
from tests.designer.samples import sample
from tests.packages.playing import Game

SAMPLES = {
    "kasparov-deep-blue-1997": (
        {"plies": 519, "castlings": 11, (1, 0): 3, (0.5, 0.5): 3},
        "r1k4r/p2nb1p1/2b4p/1p1n1p2/2PP4/3Q1NB1/1P3PPP/R5K1 b - - 0 19",
    ),
    "molinari-bordais-1979": (
        {"plies": 10, "mates": 1, (0, 1): 1},
        "r1bqkb1r/pp1ppppp/5n2/2p5/2P1P3/2Nn2P1/PP1PNP1P/R1BQKB1R w KQkq - 1 6",
    ),
    "nepomniachtchi-liren-game1": (
        {"plies": 97, "castlings": 2, (0.5, 0.5): 1},
        "8/3b1kp1/5p2/1p5p/1BpN1P1P/P1P1K1P1/8/2n5 b - - 2 49",
    ),
    "anastasian-lewis": (
        {"plies": 84, "castlings": 2, (1, 0): 1},
        "5rk1/2p1R2p/p5pb/2PPR3/8/2Q2B2/5P2/4K2q w - - 3 43",
    ),
    "stockfish-learning": (
        {"plies": 154, "castlings": 2, (1, 0): 1},
        "8/2p2k2/1pR3p1/1P1P4/p1P2P2/P4K2/8/5r2 w - - 7 78",
    ),
    "utf8-bom": ({None: 2}, chess.STARTING_FEN),
    "chessbase-empty-line": (
        {"plies": 134, "castlings": 2, (0, 1): 1},
        "8/8/R2bk3/6p1/1Pr3P1/8/5K2/8 w - - 12 68",
    ),
    "lichess-100": (
        {"plies": 6193, "castlings": 134, "passant": 4, "promotions": 18, "mates": 30}
        | {(1, 0): 55, (0, 1): 43, (0.5, 0.5): 2},
        "8/6kp/p4bp1/2p5/2Q4P/1P3N2/P4PPK/3q4 b - - 1 28",
    ),
}


def read(text):
    return list(records.read(text.encode()))


def moves(record):
    return " ".join(move_of(action).uci() for _, action in record.plays)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_replays_with_its_facts(name):
    facts = Counter()
    for record in RecordFile(sample(f"chess/{name}.pgn")):
        assert not record.fault
        board = chess.Board()
        for move in (move_of(action) for _, action in record.plays):
            facts.update(plies=1, castlings=board.is_castling(move), passant=board.is_en_passant(move))
            facts["promotions"] += bool(move.promotion)
            board.push(move)
        facts.update({record.scores: 1, "mates": Game.of("chess", record).status == "by checkmate"})
    assert (+facts, board.fen()) == SAMPLES[name]
    (again,) = read(records.write(record))
    assert again[1:] == record[1:]
    assert again.tags.items() >= record.tags.items()


@pytest.mark.parametrize(
    "text",
    [
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Nf6 4.O-O",
        "1. e4 {best (by test)\n\n[%clk 1:00]} 1... e5 $1 (1... c5 (1... e6) 2. Nf3)\n\n2. Nf3!? ; so\nNc6 "
        "3. Bc4 += Nf6 N 4. 0-0 +-",
        "1. e2-e4 e7-e5 2. ♘f3 ♞c6 3. Bf1-c4 g8f6 4. o-o *",
    ],
)
def test_moves_are_read_however_they_are_set_out(text):
    (record,) = read(text)
    assert (moves(record), record.fault) == ("e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1", "")


@pytest.mark.parametrize("promotion", ["bxa8=Q", "bxa8Q", "bxa8(Q)", "b:a8/Q"])
def test_old_ways_to_write_a_pawns_deeds(promotion):
    (record,) = read(
        f"1. e4 h6 2. e5 d5 3. exd6 e.p. h5 4. dxc7 h4 5. cxb8=N b5 "
        f"6. a4 a6 7. axb5 h3 8. b6 a5 9. b7 a4 10. {promotion}"
    )
    assert (moves(record)[-5:], record.fault) == ("b7a8q", "")


@pytest.mark.parametrize(
    ("text", "played", "fault"),
    [
        ("1. e4 e5 2. Ke3", 2, "2. Ke3: No king can go to e3."),
        ("1. e4 f5 2. Qh5+ Nf6", 3, "2... Nf6: Your king would still be in check."),
        ("1. e4 f5 2. Qh5+ --", 3, "cannot pass while in check"),
        ("1. O-O", 0, "bishop on f1 is in the way"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", 4, "More than one knight can go to d2."),
        ("1. e4 e5 2. Sf3", 2, "2. Sf3: That is not a move"),
        ("1. e4 e9 2. d4", 1, "1... e9: That is not a move"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", 4, "The game ended by checkmate."),
        ('[FEN "8/8 w"]\n1. e4', 0, "That FEN cannot be read"),
        ('[Variant "Atomic"]\n1. e4', 0, "only standard chess"),
    ],
)
def test_a_fault_is_named_and_the_next_game_is_still_read(text, played, fault):
    faulty, sound = read(f'[Event "A"]\n{text} *\n[Event "B"]\n1. d4 1-0')
    assert faulty.moves == played and fault in faulty.fault
    assert (moves(sound), sound.fault, sound.scores) == ("d2d4", "", (1, 0))


@pytest.mark.parametrize(("rounds", "options"), [(3, {}), (5, {"draws": "claimed"})])
def test_a_record_may_play_on_past_a_draw(rounds, options):
    (record,) = read("1. " + "Nf3 Nf6 Ng1 Ng8 " * rounds + "e4 1-0")
    assert (record.moves, record.fault, record.options) == (4 * rounds + 1, "", options)
    assert Game.of("chess", record).seat == 2


def test_a_game_from_a_position_keeps_its_move_numbers():
    (record,) = read('[White "A \\"B\\""]\n[FEN "4k3/8/8/8/8/8/4P3/4K3 b KQkq - 0 30"]\n30... Kd7 31. e4 *')
    assert record.options == {"fen": "4k3/8/8/8/8/8/4P3/4K3 b - - 0 30"}
    assert "30... Kd7 31. e4 *" in records.write(record)
    assert read(records.write(record))[0][1:] == record[1:]


def test_a_double_forfeit_is_no_castling():
    (record,) = records.read(b'[White "A"]\n[Result "0-0"]\n\n0-0\n')
    assert (record.plays, record.fault) == ([], "")


def test_an_endless_game_is_refused_and_the_next_is_read():
    endless, short = records.read(b'[White "A"]\n' + b"-- " * 20_001 + b'*\n[White "B"]\n1. e4 *')
    assert (endless.fault, short.moves) == ("A game may have 20,000 moves at most.", 1)


def test_the_seven_tags_are_written_first_and_the_rest_in_order():
    (record,) = read('[Opening "?"]\n[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n[ECO "A00"]\n1. e4 *')
    names = [line[1:].split()[0] for line in records.write(record).splitlines() if line.startswith("[")]

    assert " ".join(names) == "Event Site Date Round White Black Result ECO FEN Opening SetUp"
